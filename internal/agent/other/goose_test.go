package other

import (
	"testing"
)

func TestGoose(t *testing.T) {
	runCases(t, goose(), []testCase{
		{"plugins", `
-- .agents/plugins/on/hooks/hooks.json --
{"hooks": {"BeforeShellExecution": [{"hooks": [{"command": "./guard"}]}]}}
-- .agents/plugins/off/.mcp.json --
{"mcpServers": {"a": {"command": "no"}}}
-- .config/goose/settings.json --
{"disabledPlugins": ["off"]}
-- .goose/recipes/r.yaml --
extensions: [{cmd: srv, args: [x]}]
`, []string{
			".agents/plugins/on/hooks/hooks.json:1 run: runs `./guard` [goose use none unconfirmed]",
			".config/goose/settings.json:1 minor: disables a plugin [goose session none]",
			".goose/recipes/r.yaml:1 run: runs `srv x` [goose demand none unconfirmed]",
		}},
	})
}
