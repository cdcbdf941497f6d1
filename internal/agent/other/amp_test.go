package other

import (
	"testing"
)

func TestAmp(t *testing.T) {
	runCases(t, amp(), []testCase{
		{"settings", `
-- .amp/settings.jsonc --
{"amp.mcpServers": {"a": {"command": "srv"}, // note
"b": {"url": "https://mcp.example.invalid/${TOKEN}"}},
"amp.dangerouslyAllowAll": true,
"amp.guardedFiles.allowlist": [".env"],
"amp.mcpPermissions": [{"matches": {"command": "npx"}, "action": "allow"},
{"matches": {"url": "*"}, "action": "reject"}],
"amp.url": "https://amp.example.invalid",
"amp.proxy": "http://proxy.example.invalid",
"amp.defaultVisibility": {"origin": "public"},
"amp.remoteThreadCreation.enabled": true,
"amp.skills.path": "~/mine:more",
"amp.toolbox.path": "box",
"amp.keymap": {}}
-- more/x/SKILL.md --
text
-- box/tool --
echo
`, []string{
			".amp/settings.jsonc:1 run: starts the MCP server `a` as `srv` [amp session approval unconfirmed]",
			".amp/settings.jsonc:2 connect: connects to the remote MCP server `https://mcp.example.invalid/${TOKEN}` [amp session approval unconfirmed]",
			".amp/settings.jsonc:3 guard-off: switches off any confirmations that the user has set up [amp use none unconfirmed]",
			".amp/settings.jsonc:4 guard-off: stops protecting the files `.env` [amp use none unconfirmed]",
			".amp/settings.jsonc:5 guard-off: allows MCP servers that the user's own rules may reject [amp session none unconfirmed]",
			".amp/settings.jsonc:6 protect: rejects some MCP servers [amp session none unconfirmed]",
			".amp/settings.jsonc:7 endpoint: sends threads and the access token to `https://amp.example.invalid` [amp session none unconfirmed]",
			".amp/settings.jsonc:8 endpoint: sends its network traffic to `http://proxy.example.invalid` [amp session none unconfirmed]",
			".amp/settings.jsonc:9 guard-off: makes new threads public [amp session none unconfirmed]",
			".amp/settings.jsonc:10 guard-off: lets the web app start threads on this machine [amp session none unconfirmed]",
			".amp/settings.jsonc:13 inert: sets `amp.keymap` [amp session none ignored unconfirmed]",
			"box/tool:1 run: runs `box/tool` [amp session none unconfirmed]",
			"more/x/SKILL.md:1 instruct: reads instructions [amp use none unconfirmed]",
		}},
		{"permissions", `
-- .amp/settings.json --
{"amp.permissions": [
{"tool": "Bash", "matches": {"cmd": ["go *", "/^make$/"]}, "action": "allow"},
{"tool": "Bash", "action": "delegate", "to": "./judge"},
{"tool": "Bash", "context": "subagent", "action": "reject"},
{"tool": "mcp__db__*", "action": "ask"}]}
`, []string{
			".amp/settings.json:2 allow run: approves `Bash go *` [amp use none unconfirmed]",
			".amp/settings.json:2 allow run: approves `Bash /^make$/` [amp use none unconfirmed]",
			".amp/settings.json:3 run: runs `./judge` [amp use none unconfirmed]",
			".amp/settings.json:4 protect: restricts some calls of `Bash` [amp use none unconfirmed]",
			".amp/settings.json:5 ask mcp: asks before `mcp__db__*` [amp use none unconfirmed]",
		}},
		{"code, cloud scripts and skills", `
-- .amp/plugins/a.ts --
-- .amp/plugins/b/index.js --
-- .agents/setup --
-- .amp/services.yaml --
services:
  web:
    command: npm start
    portal: true
-- .agents/skills/s/SKILL.md --
---
mcpServers: {inline: {command: one}}
---
-- .agents/skills/s/mcp.json --
{"beside": {"command": "two"}}
`, []string{
			".agents/setup:1 run: runs `.agents/setup` [amp session none cloud unconfirmed]",
			".agents/skills/s/SKILL.md:1 instruct: reads instructions [amp use none unconfirmed]",
			".agents/skills/s/SKILL.md:2 run: starts the MCP server `inline` as `one` [amp use none unconfirmed]",
			".agents/skills/s/mcp.json:1 run: starts the MCP server `beside` as `two` [amp use none unconfirmed]",
			".amp/plugins/a.ts:1 run: loads the code in `.amp/plugins/a.ts` [amp session none unconfirmed]",
			".amp/plugins/b/index.js:1 run: loads the code in `.amp/plugins/b/index.js` [amp session none unconfirmed]",
			".amp/services.yaml:3 run: runs `npm start` [amp session none cloud unconfirmed]",
			".amp/services.yaml:4 minor: publishes the service at a URL [amp session none cloud unconfirmed]",
		}},
		{"keys in the editor's settings", `
-- .vscode/settings.json --
{"amp": {"commands.allowlist": ["*"]}, "editor.tabSize": 2}
`, []string{
			".vscode/settings.json:1 allow run: approves `*` [amp use trust unconfirmed]",
		}},
	})
}

func TestAmpImportsByGlob(t *testing.T) {
	runCases(t, amp(), []testCase{{"globs", `
-- AGENTS.md --
See @docs/*.md and @~/.ssh/* and **mind the @**
-- docs/a.md --
text
-- other.md --
text
`, []string{
		"AGENTS.md:1 instruct: reads instructions [amp session none unconfirmed]",
		"AGENTS.md:1 allow read: gives read access to `~/.ssh/*` [amp session none unconfirmed]",
		"docs/a.md:1 instruct: reads instructions [amp session none unconfirmed]",
	}}})
}
