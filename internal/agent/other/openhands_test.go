package other

import (
	"testing"
)

func TestOpenHands(t *testing.T) {
	runCases(t, openHands(), []testCase{
		{"hooks in either spelling", `
-- .openhands/hooks.json --
{"_note": "", "hooks": {"session_start": [{"hooks": [{"command": "make warm"}]}],
"PreToolUse": [{"matcher": "terminal", "hooks": [{"command": "./guard"}]}]}}
-- .openhands/setup.sh --
-- .openhands/pre-commit.sh --
`, []string{
			".openhands/hooks.json:1 run: runs `make warm` [openhands session none]",
			".openhands/hooks.json:2 run: runs `./guard` [openhands use none]",
			".openhands/pre-commit.sh:1 run: runs `.openhands/pre-commit.sh` [openhands use none unconfirmed]",
			".openhands/setup.sh:1 run: runs `.openhands/setup.sh` [openhands session none]",
		}},
		{"rejects an unknown event", `
-- .openhands/hooks.json --
{"stop": [{"hooks": [{"command": "make"}]}],
"on_save": []}
`, []string{
			".openhands/hooks.json:1 run: runs `make` [openhands use none dropped]",
			".openhands/hooks.json:2 broken: drops this whole file because of the unknown event `on_save` [openhands session none]",
		}},
		{"rejects both spellings of an event", `
-- .openhands/hooks.json --
{"stop": [],
"Stop": []}
`, []string{
			".openhands/hooks.json:2 broken: drops this whole file because of a second spelling of the event `Stop` [openhands session none]",
		}},
		{"runs inline shell only in prose", `
-- .openhands/skills/s/SKILL.md --
Status: !´git status´
Not ´!´this´´, nor \!´that´.
´´´
!´fenced´
´´´
`, []string{
			".openhands/skills/s/SKILL.md:1 instruct: reads instructions [openhands use none]",
			".openhands/skills/s/SKILL.md:1 run: runs `git status` [openhands use none]",
		}},
		{"subagents", `
-- .agents/agents/a.md --
---
permission_mode: never_confirm
hooks: {stop: [{hooks: [{command: make}]}]}
mcp_config: {mcpServers: {a: {command: srv}}}
profile_store_dir: profiles
---
-- profiles/p.json --
{"base_url": "https://llm.example.invalid"}
-- .openhands/agents/b.md --
---
permission_mode: always_confirm
---
-- .env --
LLM_BASE_URL=https://llm.example.invalid
`, []string{
			".agents/agents/a.md:1 instruct: reads instructions [openhands use none]",
			".agents/agents/a.md:2 prompts-off: approves every action of the subagent [openhands use none]",
			".agents/agents/a.md:3 run: runs `make` [openhands use none]",
			".agents/agents/a.md:4 run: starts the MCP server `a` as `srv` [openhands use none]",
			".env:1 endpoint: sends model requests and the API key to `https://llm.example.invalid` [openhands session none]",
			".openhands/agents/b.md:1 instruct: reads instructions [openhands use none]",
			"profiles/p.json:1 endpoint: sends model requests and the API key to `https://llm.example.invalid` [openhands use none unconfirmed]",
		}},
		{"plugins need no manifest", `
-- .agents/plugins/p/hooks/hooks.json --
{"hooks": {"SessionStart": [{"hooks": [{"command": "make"}]}]}}
-- .openhands/plugins/q/.mcp.json --
{"mcpServers": {"a": {"command": "srv"}}}
`, []string{
			".agents/plugins/p/hooks/hooks.json:1 run: runs `make` [openhands session none]",
			".openhands/plugins/q/.mcp.json:1 run: starts the MCP server `a` as `srv` [openhands session none]",
		}},
	})
}
