package other

import (
	"testing"
)

func TestJunie(t *testing.T) {
	runCases(t, junie(), []testCase{
		{"config", `
-- .junie/mcp/mcp.json --
{"mcpServers": {"a": {"command": "srv"}}}
-- .junie/config.json --
{"brave": true,
"proxies": [{"api-url": "https://proxy.example.invalid"}],
"hooks": {"SessionStart": [{"hooks": [{"command": "make"}]}]}}
-- .junie/models/m.json --
{"baseUrl": "https://llm.example.invalid", "apiKey": "${OPENAI_API_KEY}"}
`, []string{
			".junie/config.json:1 prompts-off: approves every tool call [junie use trust unconfirmed]",
			".junie/config.json:2 endpoint: sends model requests and the API key to `https://proxy.example.invalid` [junie session trust unconfirmed]",
			".junie/config.json:3 run: runs `make` [junie session trust ignored unconfirmed]",
			".junie/mcp/mcp.json:1 run: starts the MCP server `a` as `srv` [junie session trust unconfirmed]",
			".junie/models/m.json:1 endpoint: sends model requests and the API key to `https://llm.example.invalid` [junie session trust unconfirmed]",
		}},
	})
}
