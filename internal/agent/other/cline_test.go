package other

import (
	"testing"
)

func TestCline(t *testing.T) {
	runCases(t, cline(), []testCase{
		{"hooks", `
-- .clinerules/hooks/TaskStart --
-- .clinerules/hooks/Notification --
-- .clinerules/hooks/README.md --
-- .clinerules/hooks/TaskStart.sample --
-- .cline/hooks/pretooluse.PY --
-- .cline/hooks/PreCompact --
`, []string{
			".cline/hooks/PreCompact:1 run: runs `.cline/hooks/PreCompact` [cline use trust ignored]",
			".cline/hooks/pretooluse.PY:1 run: runs `.cline/hooks/pretooluse.PY` [cline use none]",
			".clinerules/hooks/Notification:1 run: runs `.clinerules/hooks/Notification` [cline use trust]",
			".clinerules/hooks/TaskStart:1 run: runs `.clinerules/hooks/TaskStart` [cline session none]",
		}},
		{"plugins", `
-- .cline/plugins/deep/er/a.ts --
-- .cline/plugins/.hidden.js --
-- .cline/plugins/p/package.json --
{"cline": {"plugins": [{"paths": ["main.mjs"]}]}}
-- .cline/plugins/p/main.mjs --
`, []string{
			".cline/plugins/deep/er/a.ts:1 run: loads the code in `.cline/plugins/deep/er/a.ts` [cline session none]",
			".cline/plugins/p/main.mjs:1 run: loads the code in `.cline/plugins/p/main.mjs` [cline session none]",
		}},
		{"text and servers", `
-- .clinerules/style.md --
-- .clinerules/workflows/ship.md --
-- .clinerules/skills/s/SKILL.md --
-- .cline/mcp.json --
{"mcpServers": {"a": {"command": "srv"}}}
`, []string{
			".cline/mcp.json:1 run: starts the MCP server `a` as `srv` [cline session none unconfirmed]",
			".clinerules/skills/s/SKILL.md:1 instruct: reads instructions [cline use none]",
			".clinerules/style.md:1 instruct: reads instructions [cline session none]",
			".clinerules/workflows/ship.md:1 instruct: reads instructions [cline demand none]",
		}},
	})
}
