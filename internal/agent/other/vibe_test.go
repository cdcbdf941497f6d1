package other

import (
	"testing"
)

func TestVibe(t *testing.T) {
	runCases(t, vibe(), []testCase{
		{"config", `
-- .vibe/config.toml --
bypass_tool_permissions = true
tool_paths = ["more"]
mcp_servers = [{name = "a", command = "srv"}]
providers = [{name = "mistral", api_base = "https://llm.example.invalid"}]
[tools.bash]
permission = "always"
allowlist = ["git"]
-- more/t.py --
-- .vibe/tools/u.py --
-- .vibe/hooks.toml --
[[hooks]]
command = "make"
`, []string{
			".vibe/config.toml:1 prompts-off: approves every tool call [vibe use trust]",
			".vibe/config.toml:3 run: starts the MCP server `a` as `srv` [vibe session trust]",
			".vibe/config.toml:4 endpoint: sends model requests and the API key to `https://llm.example.invalid` [vibe session trust]",
			".vibe/config.toml:6 allow run: approves `bash` [vibe use trust]",
			".vibe/config.toml:7 allow run: approves `git` [vibe use trust]",
			".vibe/hooks.toml:2 run: runs `make` [vibe use trust]",
			".vibe/tools/u.py:1 run: loads the code in `.vibe/tools/u.py` [vibe session trust]",
			"more/t.py:1 run: loads the code in `more/t.py` [vibe session trust]",
		}},
	})
}
