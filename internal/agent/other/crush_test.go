package other

import (
	"slices"
	"strings"
	"testing"
)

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

func TestSubstitutions(t *testing.T) {
	for value, want := range map[string][]string{
		"$(a) and $(b $(c))":        {"a", "b $(c)"},
		"it's $(a ')') \"":          {"a ')'"},
		"${KEY:-$(a)}":              {"a"},
		"`(a)`":                     {"(a)"},
		"x\nVALUE_END\n'$(hidden)'": {"hidden"},
		"$(open":                    {"open"},
		`\$(escaped) $((1+2)) $()`:  nil,
		"a stray `":                 nil,
	} {
		if got := substitutions(value); !slices.Equal(got, want) {
			t.Errorf("substitutions(%q) = %q, want %q", value, got, want)
		}
	}
}

func FuzzSubstitutions(f *testing.F) {
	for _, seed := range []string{"$(a $(b))", "`a`", "$(", "${x:-$(y)}", "\\\n$(a)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		for _, line := range substitutions(value) {
			if !strings.Contains(value, line) {
				t.Errorf("%q is no part of %q", line, value)
			}
		}
	})
}
