package other

import (
	"testing"
)

func TestTrae(t *testing.T) {
	runCases(t, trae(), []testCase{
		{"config", `
-- .trae/hooks.json --
{"hooks": {"Stop": [{"hooks": [{"command": "own"}]}]}}
-- .claude/settings.json --
{"hooks": {"Stop": [{"hooks": [{"command": "imported"}]}]}}
-- .trae/mcp.json --
{"mcpServers": {"a": {"command": "srv"}}}
`, []string{
			".claude/settings.json:1 run: runs `imported` [trae use approval unconfirmed]",
			".trae/hooks.json:1 run: runs `own` [trae use approval unconfirmed]",
			".trae/mcp.json:1 run: starts the MCP server `a` as `srv` [trae session approval unconfirmed]",
		}},
	})
}
