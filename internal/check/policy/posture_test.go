package policy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/engine/gather"
	"github.com/ontrust/ontrust/internal/input/tree/treetest"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// config is a file of one agent's, with a gap for what a case varies.
type config struct {
	agent          findings.AgentID
	path, template string
}

// pair is a config that meets one requirement, and one that does not.
type pair struct {
	config
	passing, failing string
}

func (c config) with(text string) string {
	return "-- " + c.path + " --\n" + strings.Replace(c.template, "…", text, 1) + "\n"
}

func postureCases() map[string][]pair {
	const terminal = `{"chat.tools.terminal.autoApprove": {…}}`
	var (
		claude       = config{"claude-code", ".claude/settings.json", "{…}"}
		claudeAllow  = config{"claude-code", ".claude/settings.json", `{"permissions": {"allow": ["…"]}}`}
		claudeRules  = config{"claude-code", ".claude/settings.json", `{"permissions": {…}}`}
		claudeBox    = config{"claude-code", ".claude/settings.json", `{"sandbox": {"enabled": true, …}}`}
		codex        = config{"codex", ".codex/config.toml", "…"}
		codexRule    = config{"codex", ".codex/rules/a.rules", "prefix_rule(…)"}
		codexProfile = config{"codex", ".codex/config.toml", "default_permissions = 'p'\nfeatures.network_proxy = true\n[permissions.p]\n…"}
		gemini       = config{"gemini-cli", ".gemini/settings.json", "{…}"}
		geminiAllow  = config{"gemini-cli", ".gemini/settings.json", `{"tools": {"allowed": ["…"]}}`}
		qwen         = config{"qwen", ".qwen/settings.json", "{…}"}
		qwenAllow    = config{"qwen", ".qwen/settings.json", `{"permissions": {"allow": ["…"]}}`}
		opencode     = config{"opencode", "opencode.json", "{…}"}
		openRules    = config{"opencode", "opencode.json", `{"permission": {"*": "ask", …}}`}
		cursorAllow  = config{"cursor", ".cursor/cli.json", `{"permissions": {"allow": ["…"]}}`}
		cursorRules  = config{"cursor", ".cursor/cli.json", `{"permissions": {…}}`}
		cursorBox    = config{"cursor", ".cursor/sandbox.json", "{…}"}
		devinAllow   = config{"devin", ".devin/config.json", `{"permissions": {"allow": ["…"]}}`}
		devinRules   = config{"devin", ".devin/config.json", `{"permissions": {…}}`}
		vscode       = config{"vscode", ".vscode/settings.json", `{"chat.tools.terminal.autoApprove": {"ls": true}, …}`}
		vscodeAllow  = config{"vscode", ".vscode/settings.json", terminal}
		vscodeURL    = config{"vscode", ".vscode/settings.json", `{"chat.tools.urls.autoApprove": {"…": true}}`}
		factory      = config{"factory", ".factory/settings.json", "{…}"}
	)
	commands := func(passing, failing string) []pair {
		each := func(c config, form func(string) string) pair { return pair{c, form(passing), form(failing)} }
		in := func(format string) func(string) string {
			return func(command string) string { return fmt.Sprintf(format, command) }
		}
		return []pair{
			each(claudeAllow, in("Bash(%s *)")), each(qwenAllow, in("Bash(%s *)")), each(geminiAllow, in("run_shell_command(%s)")),
			each(openRules, in(`"bash": {"%s *": "allow"}`)), each(cursorAllow, in("Shell(%s)")), each(devinAllow, in("Exec(%s)")),
			each(vscodeAllow, in(`"%s": true`)),
			each(codexRule, func(command string) string { return `["` + strings.ReplaceAll(command, " ", `", "`) + `"]` }),
		}
	}
	hosts := func(passing, failing string) []pair {
		each := func(c config, format string) pair {
			return pair{c, fmt.Sprintf(format, passing), fmt.Sprintf(format, failing)}
		}
		return []pair{
			each(claudeAllow, "WebFetch(domain:%s)"), each(claudeBox, `"network": {"allowedDomains": ["%s"]}`),
			each(qwenAllow, "WebFetch(domain:%s)"), each(cursorAllow, "WebFetch(%s)"), each(cursorBox, `"networkPolicy": {"allow": ["%s"]}`),
			each(devinAllow, "Fetch(https://%s/*)"), each(vscodeURL, "https://%s"), each(codexProfile, "network.domains = {'%s' = 'allow'}"),
		}
	}
	server := func(agent findings.AgentID, path, key string) pair {
		template := `{"` + key + `": {"s": {"command": "./server", "env": {…}}}}`
		return pair{config{agent, path, template}, `"MODE": "quiet"`, `"GITHUB_TOKEN": "${GITHUB_TOKEN}"`}
	}
	const hook = `"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "echo '{\"hookSpecificOutput\": {\"permissionDecision\": \"%s\"}}'"}]}]}`
	return map[string][]pair{
		"bypass": {
			{claudeRules, `"defaultMode": "plan"`, `"defaultMode": "bypassPermissions"`},
			{claude, fmt.Sprintf(hook, "ask"), fmt.Sprintf(hook, "allow")},
			{codex, "approval_policy = 'never'", "approval_policy = 'never'\nsandbox_mode = 'danger-full-access'"},
			{geminiAllow, "read_file", "*"},
			{qwen, `"tools": {"approvalMode": "plan"}`, `"tools": {"approvalMode": "yolo"}`},
			{opencode, `"permission": "ask"`, `"permission": "allow"`},
			{vscode, `"chat.permissions.default": "default"`, `"chat.permissions.default": "autopilot"`},
		},
		"blanket-shell": append(commands("npm test", "bash"),
			pair{claudeAllow, "Bash(ls *)", "Bash"},
			pair{opencode, `"permission": {"bash": "ask"}`, ""},
		),
		"sandbox-off": {
			{claude, `"sandbox": {"enabled": true}`, `"sandbox": {"enabled": false}`},
			{claudeBox, `"excludedCommands": ["make test"]`, `"excludedCommands": ["*"]`},
			{codex, "sandbox_mode = 'workspace-write'", "sandbox_mode = 'danger-full-access'"},
			{gemini, `"tools": {"sandbox": true}`, `"tools": {"sandbox": false}`},
			{qwen, `"tools": {"sandbox": true}`, `"tools": {"sandbox": false}`},
			{cursorBox, `"type": "workspace_readwrite"`, `"type": "insecure_none"`},
			{vscode, `"chat.agent.sandbox.enabled": "on"`, `"chat.agent.sandbox.enabled": "off"`},
			{factory, `"sandbox": {"enabled": true}`, `"sandbox": {"enabled": false}`},
			{config{"devcontainer", ".devcontainer.json", "{…}"}, `"privileged": false`, `"privileged": true`},
		},
		"outside-writes": {
			{claudeAllow, "Edit(/src/**)", "Edit(~/notes/**)"},
			{claudeBox, `"filesystem": {"allowWrite": ["./build"]}`, `"filesystem": {"allowWrite": ["/opt"]}`},
			{qwenAllow, "Edit(/src/**)", "Edit(~/notes/**)"},
			{codex, "sandbox_workspace_write.writable_roots = []", "sandbox_workspace_write.writable_roots = ['/opt']"},
			{openRules, `"edit": "allow", "external_directory": "deny"`, `"edit": "allow", "external_directory": {"~/notes/*": "allow"}`},
			{cursorBox, `"additionalReadonlyPaths": ["/opt"]`, `"additionalReadwritePaths": ["/opt"]`},
			{devinAllow, "Write(src/**)", "Write(/opt/**)"},
		},
		"any-host": slices.Concat(hosts("docs.example.com", "*"), commands("npm test", "curl"), []pair{
			{codex, "sandbox_workspace_write.network_access = false", "sandbox_workspace_write.network_access = true"},
			{geminiAllow, "read_file", "web_fetch"},
			{opencode, `"permission": {"bash": "ask", "webfetch": "ask"}`, `"permission": {"bash": "ask"}`},
		}),
		"sandbox-on": {
			{claude, `"sandbox": {"enabled": true}`, ""},
			{gemini, `"tools": {"sandbox": true}`, ""},
			{qwen, `"tools": {"sandbox": true}`, ""},
			{vscode, `"chat.agent.sandbox.enabled": "on"`, `"editor.tabSize": 2`},
			{factory, `"sandbox": {"enabled": true}`, ""},
		},
		"secrets": {
			{claudeRules, `"deny": ["Read(.env)"]`, `"ask": ["Read(.env)"]`},
			{claudeRules, `"deny": ["Read(.env)"], "allow": ["Read(src/**)"]`, `"deny": ["Read(.env)"], "allow": ["Read(~/.ssh/**)"]`},
			{qwen, `"permissions": {"deny": ["Read(.env)"]}`, ""},
			{codexProfile, "filesystem = {':workspace_roots' = {'**/.env' = 'deny'}}", ""},
			{gemini, `"tools": {"exclude": ["read_file"]}`, ""},
			{openRules, `"read": {"*.env": "deny"}`, `"read": {"*.env": "allow"}`},
			{config{"cursor", ".cursorignore", "…"}, ".env", "build/"},
			{devinRules, `"deny": ["Read(.env)"]`, ""},
		},
		"push": append(commands("git diff", "git push"),
			pair{claudeRules, `"allow": ["Bash(git *)"], "ask": ["Bash(git push *)"]`, `"allow": ["Bash(git *)"]`},
			pair{claudeAllow, "Bash(git log push)", "Bash(git -C docs push upstream pages)"},
		),
		"install": append(commands("npm test", "npm install"), pair{claudeAllow, "Bash(pip list)", "Bash(pip install -r requirements.txt)"}),
		"config-edits": {
			{claudeRules, `"defaultMode": "acceptEdits", "ask": ["Edit(/.github/**)"]`, `"defaultMode": "acceptEdits"`},
			{claudeAllow, "Edit(/src/**)", "Edit(/.cursor/**)"},
			{qwenAllow, "Edit(/src/**)", "Edit(/.github/**)"},
			{codex, "sandbox_mode = 'read-only'", "sandbox_mode = 'workspace-write'"},
			{geminiAllow, "read_file", "write_file"},
			{openRules, `"edit": {"src/*": "allow"}`, `"edit": "allow"`},
			{cursorRules, `"deny": ["Write(.github/**)", "Write(.cursor/**)"]`, `"deny": ["Write(.github/**)"]`},
			{devinAllow, "Write(src/**)", "Write(.github/**)"},
		},
		"upload-hosts": hosts("*.example.com", "*.amazonaws.com"),
		"credentials": {
			server("claude-code", ".mcp.json", "mcpServers"), server("gemini-cli", ".gemini/settings.json", "mcpServers"),
			server("qwen", ".qwen/settings.json", "mcpServers"), server("cursor", ".cursor/mcp.json", "mcpServers"),
			server("devin", ".devin/config.json", "mcpServers"), server("vscode", ".vscode/mcp.json", "servers"),
			{config{"codex", ".codex/config.toml", "[mcp_servers.s]\ncommand = './server'\nenv_vars = ['…']"}, "LANG", "GITHUB_TOKEN"},
			{config{"opencode", "opencode.json", `{"mcp": {"s": {"type": "remote", "url": "https://example.invalid", "headers": {"A": "…"}}}}`}, "b", "{env:GITHUB_TOKEN}"},
		},
		"edits": {
			{claudeAllow, "Read(/src/**)", "Edit(/src/**)"},
			{qwenAllow, "Read(/src/**)", "Edit(/src/**)"},
			{codexProfile, "filesystem = {':workspace_roots' = 'read'}", "filesystem = {':workspace_roots' = {'.' = 'read', src = 'write'}}"},
			{gemini, `"general": {"defaultApprovalMode": "default"}`, `"general": {"defaultApprovalMode": "auto_edit"}`},
			{openRules, `"edit": "ask"`, `"edit": {"src/*": "allow"}`},
			{cursorRules, `"deny": ["Write(**)"]`, ""},
			{devinAllow, "Read(src/**)", "Write(src/**)"},
		},
		"model-approver": {
			{codex, "approvals_reviewer = 'user'", "approvals_reviewer = 'auto_review'"},
			{qwen, `"tools": {"approvalMode": "plan"}`, `"tools": {"approvalMode": "auto"}`},
			{vscode, `"chat.defaultConfiguration": {"approvals": "default"}`, `"chat.defaultConfiguration": {"approvals": "assisted"}`},
			{config{"cursor", ".cursor/permissions.json", `{"autoRun": {"…": ["tests"]}}`}, "block_instructions", "allow_instructions"},
		},
		"hosts": slices.Concat(hosts("listed.example.com", "other.example.com"), hosts("*.listed.example.com", "*.example.com"), []pair{
			{claudeAllow, "Bash(curl https://listed.example.com/a)", "Bash(curl https://other.example.com/a)"},
			{config{"gemini-cli", ".gemini/settings.json", `{"mcpServers": {"s": {"httpUrl": "https://…/mcp"}}}`}, "listed.example.com", "other.example.com"},
			{config{"opencode", "opencode.json", `{"mcp": {"s": {"type": "remote", "url": "http://…/mcp"}}}`}, "localhost:3000", "other.example.com"},
		}),
	}
}

func scanOf(tb testing.TB, archive string) *facts.Scan {
	tb.Helper()
	library := filecache.New(treetest.FromTxtar(tb, archive))
	return gather.New(library).Facts(reader.Read(library, agent.All(), nil))
}

func policyAt(posture Posture) *Policy {
	return &Policy{Path: FileName, Posture: posture, Hosts: []Host{{Pattern: "listed.example.com"}, {Pattern: "*.listed.example.com"}}}
}

// violates checks one requirement alone, so that an earlier one cannot take the blame.
func (c config) violates(t *testing.T, id, text string) bool {
	t.Helper()
	a := newAudit(policyAt(CriticalPosture), scanOf(t, c.with(text)))
	requirements := a.requirements()
	r := requirements[slices.IndexFunc(requirements, func(r requirement) bool { return r.id == id })]
	return slices.ContainsFunc(a.check(r), func(hit rule.Hit) bool {
		return slices.ContainsFunc(hit.Loaders, func(l findings.Loader) bool { return l.Agent == c.agent })
	})
}

// forKilo restates OpenCode's cases for Kilo Code, which has the same
// keys. No source gives its defaults, so the cases that fail by default alone are left out.
func forKilo(cases []pair) []pair {
	var restated []pair
	for _, c := range cases {
		failsByDefault := c.template == "{…}" && !strings.Contains(c.failing, "allow")
		if c.agent == "opencode" && !failsByDefault {
			c.agent, c.path = "kilo", "kilo.json"
			restated = append(restated, c)
		}
	}
	return restated
}

func TestEveryRequirementPassesAndFails(t *testing.T) {
	cases, others := postureCases(), otherAgentCases()
	for _, r := range newAudit(&Policy{}, scanOf(t, "-- a --\n")).requirements() {
		t.Run(r.id, func(t *testing.T) {
			if len(cases[r.id]) == 0 {
				t.Error("no cases")
			}
			for _, c := range slices.Concat(cases[r.id], forKilo(cases[r.id]), others[r.id]) {
				if c.violates(t, r.id, c.passing) {
					t.Errorf("%s should pass:\n%s", c.agent, c.with(c.passing))
				}
				if !c.violates(t, r.id, c.failing) {
					t.Errorf("%s should fail:\n%s", c.agent, c.with(c.failing))
				}
			}
		})
	}
}

func TestEachPostureIncludesTheOneBefore(t *testing.T) {
	scan := scanOf(t, `-- .claude/settings.json --
{"sandbox": {"enabled": true}, "permissions": {"deny": ["Read(.env)"],
 "allow": ["Edit(~/notes/**)", "Bash(git push *)", "Edit(/.github/**)", "Edit(/src/**)"]}}
`)
	broken := []string{"outside-writes", "push", "config-edits", "edits"}
	for i, posture := range append([]Posture{NoPosture}, postures...) {
		var got []string
		for _, hit := range policyAt(posture).Check(scan) {
			id, _, _ := strings.Cut(hit.Subject, "\x00")
			got = append(got, id)
		}
		if !slices.Equal(got, broken[:i]) {
			t.Errorf("%q: got %v, want %v", posture, got, broken[:i])
		}
	}
}

func BenchmarkManyRules(b *testing.B) {
	list := func(format string) string {
		entries := make([]string, 25_000)
		for i := range entries {
			entries[i] = fmt.Sprintf(`"`+format+`"`, i)
		}
		return "[" + strings.Join(entries, ",") + "]"
	}
	archive := config{path: ".claude/settings.json", template: `{"permissions": {…}}`}.with(`"allow": `+list("Bash(a%d *)")+`, "deny": `+list("Bash(b%d *)")) +
		config{path: ".cursor/cli.json", template: `{"permissions": {…}}`}.with(`"allow": `+list("Shell(b%d)")+`, "deny": `+list("Shell(c%d)"))
	for b.Loop() {
		policyAt(CriticalPosture).Check(scanOf(b, archive))
	}
}
