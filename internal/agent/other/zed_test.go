package other

import (
	"testing"
)

func TestZed(t *testing.T) {
	runCases(t, zed(), []testCase{
		{"settings", `
-- .zed/settings.json --
{"context_servers": {"a": {"command": "srv"}, "off": {"command": "no", "enabled": false},
"old": {"command": {"path": "older", "args": ["-v"]}}},
"lsp": {"gopls": {"binary": {"path": "./gopls", "arguments": ["serve"]}},
"biome": {"binary": {"arguments": ["lsp-proxy"]}}},
"formatter": {"external": {"command": "fmt", "arguments": ["-w"]}},
"languages": {"Go": {"formatter": [{"external": {"command": "gofumpt"}}, "language_server"]}},
"dap": {"Delve": {"binary": "./dlv"}},
"terminal": {"shell": {"with_arguments": {"program": "sh", "args": ["x"]}},
"env": {"BASH_ENV": "./x"}},
"load_direnv": "direct",
"agent": {"always_allow_tool_actions": true},}
`, []string{
			".zed/settings.json:1 run: starts the MCP server `a` as `srv` [zed open trust]",
			".zed/settings.json:2 run: starts the MCP server `old` as `older -v` [zed open trust]",
			".zed/settings.json:3 run: runs `./gopls serve` [zed open trust]",
			".zed/settings.json:4 run: runs `biome lsp-proxy` [zed open trust]",
			".zed/settings.json:5 run: runs `fmt -w` [zed use trust]",
			".zed/settings.json:6 run: runs `gofumpt` [zed use trust]",
			".zed/settings.json:7 run: runs `./dlv` [zed demand trust]",
			".zed/settings.json:8 run: runs `sh x` [zed use trust]",
			".zed/settings.json:9 inject: sets `BASH_ENV` [zed use trust]",
			".zed/settings.json:10 minor: loads the project's variables through direnv [zed open trust]",
			".zed/settings.json:11 inert: sets `agent` [zed open trust ignored]",
		}},
		{"tasks", `
-- .zed/tasks.json --
[{"label": "a", "command": "make", "args": ["test"]},
{"label": "b", "command": "make setup", "hooks": ["create_worktree"]},
{"label": "c", "command": "make more", "hooks": ["create_git_worktree"]}]
`, []string{
			".zed/tasks.json:1 run: runs `make test` [zed demand trust]",
			".zed/tasks.json:2 run: runs `make setup` [zed demand trust]",
			".zed/tasks.json:3 run: runs `make more` [zed demand trust unconfirmed]",
		}},
	})
}
