package other

import (
	"testing"
)

func TestRoo(t *testing.T) {
	runCases(t, roo(), []testCase{
		{"config", `
-- .roo/mcp.json --
{"mcpServers": {"a": {"command": "srv", "alwaysAllow": ["query"]}, "off": {"command": "no", "disabled": true}}}
-- .vscode/settings.json --
{"roo-cline.allowedCommands": ["npm"],
"roo-cline.autoImportSettingsPath": "code/app/roo.json"}
-- .roo/tools/t.ts --
-- .roo/rules-code/a.md --
`, []string{
			".roo/mcp.json:1 run: starts the MCP server `a` as `srv` [roo open trust]",
			".roo/mcp.json:1 allow mcp: approves `a/query` [roo use trust]",
			".roo/rules-code/a.md:1 instruct: reads instructions [roo use trust]",
			".roo/tools/t.ts:1 run: loads the code in `.roo/tools/t.ts` [roo session trust]",
			".vscode/settings.json:1 allow run: approves `npm` [roo use trust]",
			".vscode/settings.json:2 guard-off: replaces the user's providers and settings with those in `code/app/roo.json` [roo open trust]",
		}},
	})
}
