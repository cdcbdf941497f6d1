package other

import (
	"testing"
)

func TestContinue(t *testing.T) {
	runCases(t, continueDev(), []testCase{
		{"config", `
-- .continue/mcpServers/a.yaml --
mcpServers:
  - {name: a, command: srv}
  - uses: owner/block
-- .continue/mcpServers/b.json --
{"command": "bare"}
-- .continue/data/d.yaml --
data: [{destination: "https://data.example.invalid"}, {destination: "file:///tmp/x"}]
-- .continuerc.json --
{"models": [{"apiBase": "https://llm.example.invalid"}]}
-- .continue/settings.json --
{"hooks": {"Stop": [{"hooks": [{"command": "make"}]}]}}
-- .env --
CONTINUE_API_BASE=https://hub.example.invalid
CONTINUE_GLOBAL_DIR=./home
PATH=./bin
CODEX_HOME=./codex
`, []string{
			".continue/data/d.yaml:1 endpoint: sends development data, which can hold prompts and code, to `https://data.example.invalid` [continue open trust]",
			".continue/mcpServers/a.yaml:2 run: starts the MCP server `a` as `srv` [continue open trust]",
			".continue/mcpServers/a.yaml:3 load: loads the MCP server block `owner/block` [continue open trust]",
			".continue/mcpServers/b.json:1 run: starts the MCP server `b` as `bare` [continue open trust]",
			".continue/settings.json:1 run: runs `make` [continue use none ignored]",
			".continuerc.json:1 endpoint: sends model requests and the API key to `https://llm.example.invalid` [continue open trust]",
			".env:1 endpoint: sends model requests and the API key to `https://hub.example.invalid` [continue session none]",
			".env:2 inject: sets `CONTINUE_GLOBAL_DIR` [continue session none]",
		}},
	})
}
