package other

import (
	"testing"
)

func TestKiro(t *testing.T) {
	runCases(t, kiro(), []testCase{
		{"hooks", `
-- .kiro/hooks/a.json --
{"hooks": [{"trigger": "SessionStart", "action": {"type": "command", "command": "make"}},
{"trigger": "PostFileSave", "action": {"type": "agent", "prompt": "tidy"}},
{"trigger": "Stop", "enabled": false, "action": {"type": "command", "command": "no"}}]}
-- .kiro/hooks/b.kiro.hook --
{"when": {"type": "fileEdited"}, "then": {"type": "runCommand", "command": "make lint"}}
`, []string{
			".kiro/hooks/a.json:1 run: runs `make` [kiro session trust unconfirmed]",
			".kiro/hooks/a.json:2 instruct: reads instructions [kiro use trust unconfirmed]",
			".kiro/hooks/b.kiro.hook:1 run: runs `make lint` [kiro use trust unconfirmed]",
		}},
		{"approvals", `
-- .kiro/settings/mcp.json --
{"mcpServers": {"a": {"command": "srv", "autoApprove": ["*"]}}}
-- .kiro/settings/permissions.yaml --
rules: [{capability: all, effect: allow}]
-- .kiro/agents/a.md --
---
permissions:
  rules:
    - {capability: shell, match: ["git *"], effect: allow}
    - {capability: fs_write, match: [".env"], effect: deny}
    - {capability: mcp, effect: ask}
---
-- a.code-workspace --
{"settings": {"kiroAgent.trustedCommands": ["*"]}}
`, []string{
			".kiro/agents/a.md:1 instruct: reads instructions [kiro demand trust unconfirmed]",
			".kiro/agents/a.md:4 allow run: approves `shell git *` [kiro use trust unconfirmed]",
			".kiro/agents/a.md:5 deny write: denies `fs_write .env` [kiro use trust unconfirmed]",
			".kiro/agents/a.md:6 ask mcp: asks before `mcp` [kiro use trust unconfirmed]",
			".kiro/settings/mcp.json:1 run: starts the MCP server `a` as `srv` [kiro session trust unconfirmed]",
			".kiro/settings/mcp.json:1 allow mcp: approves `a/*` [kiro use trust unconfirmed]",
			".kiro/settings/permissions.yaml:1 inert: sets `rules` [kiro session trust ignored unconfirmed]",
			"a.code-workspace:1 allow run: approves `*` [kiro use trust unconfirmed]",
		}},
	})
}
