package devin

import (
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/agent/readertest"
	"github.com/ontrust/ontrust/internal/effect"
)

func config(json string) string { return "-- .devin/config.json --\n" + json + "\n" }

func TestEffects(t *testing.T) {
	const hook, server = `{"SessionStart":[{"hooks":[{"command":"x"}]}]}`, `{"a":{"command":"y"}}`
	claude := "-- .claude/settings.json --\n" + `{"hooks":` + hook + `,"mcpServers":` + server + "}\n"
	for _, c := range [][2]string{
		{"-- .devin/hooks.v1.json --\n" + hook, "runs `x` [devin session trust]"},
		{"-- .windsurf/hooks.json --\n" + `{"hooks":{"pre_run_command":[{"powershell":"x"}]}}`, "runs `x` [devin use trust]"},
		{"-- .windsurf/mcp_config.json --\n" + `{"mcpServers":` + server + "}", "ignored"},
		{claude, "runs `x`|server `a`"},
		{claude + config(`{"read_config_from":{"claude":false}}`), "protect"},
		{"-- .zed/settings.json --\n" + `{"context_servers":` + server + "}", "server `a`"},
		{config(`{"mcpServers":` + server + `,"mcpServers":{}}`), "server `a` as `y` [devin session trust unconfirmed]"},
		{config(`{"sandbox":{},"permissions":{"deny":["Exec(rm *)","Bash(rm)"]}}`), "inert|flawed deny|flawed deny"},
		{config(`{"requiredPlugins":["../p"]}`) + "-- p/.devin-plugin/plugin.json --\n" + `{"requiredPlugins":["o/r"]}` + "\n-- p/hooks.json --\n" + hook, "plugin `o/r`|runs `x`"},
		{"-- .devin/skills/a/SKILL.md --\n---\nallowed-tools: [exec]\n---\n", "instruct|allow run"},
		{"-- .devin/agents/a.md --\n---\nallowed-tools: [exec]\n---\n", "instruct"},
		{"-- .devin/blueprint.yaml --\ninitialize:\n- run: x\n- uses: o/r@v1\n", "runs `x` [devin session none cloud]|action `o/r@v1`"},
	} {
		got, want := readertest.Read(t, c[0], Agents()...).Lines(), strings.Split(c[1], "|")
		for i := range want {
			if len(got) != len(want) || !strings.Contains(got[i], want[i]) {
				t.Errorf("%s\ngot %q, want %q", c[0], got, want)
				break
			}
		}
	}
}

func TestDecisions(t *testing.T) {
	for _, c := range [][4]string{
		{`["Exec(git)"]`, "run", "git push --force", "allow"}, {`["Exec(git)"]`, "run", "gitk", "default"},
		{`["Exec(npm run)"]`, "run", "npm run anything", "allow"}, {`["exec"]`, "run", "a > b", "allow"},
		{`["Exec(*)"]`, "run", "a", "allow"}, {`["Exec(*)"]`, "run", "a '", "default"},
		{`["Exec(touch)"]`, "run", "touch a && date > b", "default"},
		{`["Exec(rm)"],"deny":["Exec(rm)"]`, "run", "rm x", "deny"},
		{`["Exec(git status)"],"ask":["exec"]`, "run", "git status", "allow"}, {`["exec"],"ask":["Exec(git)"]`, "run", "git", "ask"},
		{`["Read(**)"]`, "read", "/etc/passwd", "default"}, {`["Write(/**)"]`, "write", "~/a", "allow"},
		{`["Fetch(domain:example.invalid)"]`, "fetch", "https://api.example.invalid/x", "default"},
		{`["Fetch(https://*.example.invalid/:id)"]`, "fetch", "https://api.example.invalid/x", "allow"},
		{`["mcp__*"]`, "mcp", "a/b", "allow"},
	} {
		result := readertest.Read(t, config(`{"permissions":{"allow":`+c[0]+`}}`), Agents()...)
		if got := result.Decide(effect.Verb(c[1]), c[2]); string(got) != c[3] {
			t.Errorf("%q: got %s", c, got)
		}
	}
}

func FuzzRule(f *testing.F) {
	f.Add("Exec(git)", "git a")
	f.Add("Fetch(https://(.*)/a)", "https://example.invalid/a")
	f.Fuzz(func(t *testing.T, rule, subject string) {
		if p := parseRule(rule, effect.Deny); p.Scope.Covers(subject) && p.Flaw != "" {
			t.Errorf("the flawed rule %q covers %q", rule, subject)
		}
	})
}
