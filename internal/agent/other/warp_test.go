package other

import (
	"testing"
)

func TestWarp(t *testing.T) {
	runCases(t, warp(), []testCase{
		{"servers", `
-- .mcp.json --
{"mcpServers": {"a": {"command": "one"}}}
-- .codex/config.toml --
mcp_servers.b.command = "two"
-- .warp/.mcp.json --
{"mcpServers": {"c": {"command": "three"}}}
`, []string{
			".codex/config.toml:1 run: starts the MCP server `b` as `two` [warp session approval]",
			".mcp.json:1 run: starts the MCP server `a` as `one` [warp session approval]",
			".warp/.mcp.json:1 run: starts the MCP server `c` as `three` [warp session approval unconfirmed]",
		}},
	})
}
