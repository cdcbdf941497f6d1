package other

import (
	"testing"
)

func TestAmazonQ(t *testing.T) {
	runCases(t, amazonQ(), []testCase{
		{"agent", `
-- .amazonq/cli-agents/a.json --
{"hooks": {"agentSpawn": [{"command": "make"}]},
"mcpServers": {"a": {"command": "srv"}},
"allowedTools": ["fs_*",
"@git", "@git/log", "@builtin", "report_issue"],
"toolsSettings": {"execute_bash": {"allowedCommands": ["git .*"], "autoAllowReadonly": true},
"fs_write": {"allowedPaths": ["~/**"]},
"use_aws": {"allowedServices": ["s3"]}}}
-- .amazonq/mcp.json --
{"mcpServers": {"b": {"url": "https://mcp.example.invalid"}}}
`, []string{
			".amazonq/cli-agents/a.json:1 run: runs `make` [amazon-q session none]",
			".amazonq/cli-agents/a.json:2 run: starts the MCP server `a` as `srv` [amazon-q session none]",
			".amazonq/cli-agents/a.json:3 allow read: approves `fs_*` [amazon-q use none]",
			".amazonq/cli-agents/a.json:3 allow write: approves `fs_*` [amazon-q use none]",
			".amazonq/cli-agents/a.json:4 allow mcp: approves `@git` [amazon-q use none]",
			".amazonq/cli-agents/a.json:4 allow mcp: approves `@git/log` [amazon-q use none]",
			".amazonq/cli-agents/a.json:4 allow any: approves `@builtin` [amazon-q use none]",
			".amazonq/cli-agents/a.json:4 allow tool: approves `report_issue` [amazon-q use none]",
			".amazonq/cli-agents/a.json:5 allow run: approves `git .*` [amazon-q use none]",
			".amazonq/cli-agents/a.json:5 minor: approves read-only commands [amazon-q use none]",
			".amazonq/cli-agents/a.json:6 allow write: approves `~/**` [amazon-q use none]",
			".amazonq/cli-agents/a.json:7 allow run: approves `s3` [amazon-q use none]",
			".amazonq/mcp.json:1 connect: connects to the remote MCP server `https://mcp.example.invalid` [amazon-q session none]",
		}},
	})
}
