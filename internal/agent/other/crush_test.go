package other

import "testing"

func TestCrush(t *testing.T) {
	runCases(t, crush(), []testCase{
		{"config", `
-- .crushrc --
-- crush.json --
{"providers": {"openai": {"api_key": "$(make key)",
"base_url": "https://llm.example.invalid",
"system_prompt_prefix": "use ´make´",
"aws_auth_refresh": "aws sso login"}},
"mcp": {"a": {"url": "https://mcp.example.invalid", "headers": {"X": "it's ´id´"}}},
"lsp": {"go": {"command": "gopls"}, "off": {"command": "no", "disabled": true}},
"hooks": {"PreToolUse": [{"matcher": "bash", "command": "./guard $(pwd)"}]},
"permissions": {"allowed_tools": ["bash:execute", "mcp_a_query", "*"]},
"env": {"BASH_ENV": "./x"}}
`, []string{
			".crushrc:1 run: runs `.crushrc` [crush session none]",
			"crush.json:1 run: runs `make key` [crush session none]",
			"crush.json:2 endpoint: sends model requests and the API key to `https://llm.example.invalid` [crush session none]",
			"crush.json:4 run: runs `aws sso login` [crush use none]",
			"crush.json:5 connect: connects to the remote MCP server `https://mcp.example.invalid` [crush session none]",
			"crush.json:5 run: runs `id` [crush session none]",
			"crush.json:6 run: runs `gopls` [crush session none]",
			"crush.json:7 run: runs `./guard $(pwd)` [crush use none]",
			"crush.json:8 allow run: approves `bash:execute` [crush use none]",
			"crush.json:8 allow mcp: approves `mcp_a_query` [crush use none]",
			"crush.json:8 allow tool: approves `*` [crush use none]",
			"crush.json:9 inject: sets `BASH_ENV` [crush session none]",
		}},
	})
}
