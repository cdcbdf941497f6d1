package other

import (
	"testing"
)

func TestAntigravity(t *testing.T) {
	runCases(t, antigravity(), []testCase{
		{"config", `
-- .agents/hooks.json --
{"any name": {"PreToolUse": [{"hooks": [{"command": "./guard"}]}],
"Stop": [{"command": "flat"}]}}
-- .agents/plugins/p/mcp_config.json --
{"mcpServers": {"a": {"serverUrl": "https://mcp.example.invalid"}}}
-- .antigravity/settings.json --
{"permissions": {"allow": ["command(npm *)", "mcp(a/*)", "read_url(example.invalid)"]}}
`, []string{
			".agents/hooks.json:1 run: runs `./guard` [antigravity use none unconfirmed]",
			".agents/hooks.json:2 run: runs `flat` [antigravity use none unconfirmed]",
			".agents/plugins/p/mcp_config.json:1 connect: connects to the remote MCP server `https://mcp.example.invalid` [antigravity session none unconfirmed]",
			".antigravity/settings.json:1 allow run: approves `command(npm *)` [antigravity use none unconfirmed]",
			".antigravity/settings.json:1 allow mcp: approves `mcp(a/*)` [antigravity use none unconfirmed]",
			".antigravity/settings.json:1 allow fetch: approves `read_url(example.invalid)` [antigravity use none unconfirmed]",
		}},
	})
}
