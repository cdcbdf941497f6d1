package ci_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/agent/readertest"
	"github.com/ontrust/ontrust/internal/input/tree/treetest"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

func ciReader() reader.Agent {
	all := agent.All()
	return all[len(all)-1]
}

func read(tb testing.TB, archive string) readertest.Result {
	tb.Helper()
	return readertest.Read(tb, archive, ciReader())
}

// outline describes each launch as its agent and "bypass", "exposed", both or neither, and any other effect by its kind.
func outline(tb testing.TB, archive string) string {
	tb.Helper()
	var parts []string
	for _, e := range read(tb, archive).Effects {
		switch what := e.What.(type) {
		case effect.Launch:
			part := string(e.Loaders[0].Agent)
			if what.Bypass != "" {
				part += " bypass"
			}
			if what.Exposed() {
				part += " exposed"
			}
			parts = append(parts, part)
		case effect.Loosen:
			parts = append(parts, string(what.How))
		default:
			parts = append(parts, string(what.Kind()))
		}
	}
	return strings.Join(parts, "; ")
}

type row struct{ given, want string }

func check(t *testing.T, build func(string) string, rows []row) {
	t.Helper()
	for _, r := range rows {
		if got := outline(t, build(r.given)); got != r.want {
			t.Errorf("%s\n got: %q\nwant: %q", r.given, got, r.want)
		}
	}
}

const (
	workflowFile = "-- .github/workflows/a.yml --\n"
	heldSecret   = "env: {NPM_TOKEN: '${{ secrets.NPM_TOKEN }}'}\n"
	bodyToClaude = `{run: 'claude -p "${{ github.event.issue.body }} ${{ github.event.comment.body }} ${{ github.event.pull_request.title }} ` +
		`${{ github.event.discussion.body }} ${{ github.event.review.body }}" --dangerously-skip-permissions'}`
	checkoutHead = "{uses: actions/checkout@v4, with: {ref: '${{ github.event.pull_request.head.sha }}'}}"
)

func asIs(archive string) string { return archive }

// stepsOn builds a workflow that holds a secret from "EVENT: STEP, STEP".
func stepsOn(given string) string {
	on, steps, _ := strings.Cut(given, ": ")
	return workflowFile + "on: " + on + "\n" + heldSecret + "jobs: {a: {steps: [" + steps + "]}}\n"
}

// inOpenJob runs a script in a job that an issue's text reaches.
func inOpenJob(script string) string {
	return workflowFile + "on: issues\n" + heldSecret + "jobs:\n  a:\n    env: {BODY: '${{ github.event.issue.body }}'}\n    steps:\n    - run: |\n        " +
		strings.ReplaceAll(script, "\n", "\n        ") + "\n"
}

func TestBypassFlags(t *testing.T) {
	for id, lines := range map[string][]string{
		"claude-code": {
			"claude --dangerously-skip-permissions", "claude -p x --permission-mode bypassPermissions", "claude --permission-mode=bypassPermissions",
			"claude -p x --allowedTools Read Bash", "claude --allowed-tools='Edit,Bash(*)'", "npx -y @anthropic-ai/claude-code@latest --dangerously-skip-permissions",
			"claude -p x \\\n  --dangerously-skip-permissions", "A=b timeout 5 sudo -E /usr/bin/claude --dangerously-skip-permissions",
			`bash -c "claude --dangerously-skip-permissions"`, "out=$(echo x | claude -p --dangerously-skip-permissions)",
			"F='--dangerously-skip-permissions -p'\nclaude $F", "F=(--dangerously-skip-permissions)\nclaude \"${F[@]}\"",
			"if ($x) { 1 }\nclaude --dangerously-skip-permissions", "pnpm exec claude --dangerously-skip-permissions",
		},
		"codex": {
			"codex exec --dangerously-bypass-approvals-and-sandbox", "codex --yolo", "codex exec -s danger-full-access", "codex --sandbox=danger-full-access",
			`codex exec -c 'sandbox_mode="danger-full-access"'`, "npx @openai/codex --yolo",
		},
		"gemini-cli": {"gemini --yolo", "gemini -y", "gemini --approval-mode yolo", "npx @google/gemini-cli -y", "gemini --allowed-tools run_shell_command"},
		"copilot": {
			"copilot --allow-all", "copilot --yolo", "copilot -p x --allow-all-tools", "COPILOT_ALLOW_ALL=1 copilot -p x",
			"export COPILOT_ALLOW_ALL=true\nnpx @github/copilot -p x", "copilot -p x --allow-tool shell",
		},
		"cursor":    {"cursor-agent --force", "cursor-agent -f", "agent -p x --force", "agent --yolo"},
		"opencode":  {"opencode run --auto", "opencode --yolo", "npx opencode-ai run --dangerously-skip-permissions"},
		"devin":     {"devin --permission-mode dangerous", "devin --permission-mode yolo", "DEVIN_PERMISSION_MODE=bypass devin"},
		"amp":       {"amp -x hi", "amp --dangerously-allow-all"},
		"aider":     {"aider --yes-always", "uvx aider-chat --yes", "AIDER_YES_ALWAYS=true aider"},
		"cline":     {"cline task", "cline -y", "cline --auto-approve true"},
		"openhands": {"openhands --always-approve", "openhands --yolo", "openhands --headless -t x"},
		"qwen":      {"qwen -y", "qwen --approval-mode yolo"},
		"factory":   {"droid exec --skip-permissions-unsafe"},
		"kiro":      {"kiro-cli chat --trust-all-tools"},
		"amazon-q":  {"q chat --trust-all-tools", "q chat --trust-tools=execute_bash"},
	} {
		for _, line := range lines {
			check(t, inOpenJob, []row{{line, id + " bypass exposed"}})
		}
	}
}

func TestPartialFlagsAndLookalikes(t *testing.T) {
	check(t, inOpenJob, []row{
		{"claude -p x", "claude-code"},
		{"claude -p x --allow-dangerously-skip-permissions", "claude-code"},
		{"claude -p x --permission-mode acceptEdits", "claude-code"},
		{"claude -p x --permission-mode auto", "claude-code exposed"},
		{"claude -p x --allowedTools 'Read,Bash(gh issue view:*),Bash(gh issue edit:*)'", "claude-code"},
		{"claude -p x --allowedTools 'Bash(python3 *)'", "claude-code exposed"},
		{"claude -p x --allowedTools 'Bash(curl:*)'", "claude-code exposed"},
		{"claude -p 'never use --dangerously-skip-permissions'", "claude-code"},
		{"codex exec -a never x", "codex"},
		{"codex exec --full-auto x", "codex exposed"},
		{"gemini '- say yes'", "gemini-cli"},
		{"gemini --yolo=false", "gemini-cli"},
		{"gemini --allowed-tools 'run_shell_command(echo)'", "gemini-cli"},
		{"COPILOT_ALLOW_ALL=false copilot -p x", "copilot"},
		{"cursor-agent -p x", "cursor exposed"},
		{"opencode run x", "opencode exposed"},
		{"cline --auto-approve false x", "cline"},
		{"openhands --llm-approve", "openhands exposed"},
		{"droid exec --auto high", "factory exposed"},
		{"droid exec --auto low", "factory"},
		{"npx -y prettier . && gh pr merge --auto && git push -f", ""},
		{"echo claude --dangerously-skip-permissions\n# codex --yolo", ""},
		{"cat <<EOF\ngemini --yolo\nEOF", ""},
		{"agent --force; q -y; amp validate; copilot svc deploy --yes", ""},
		{"claude --version; cline auth; npm i -g @openai/codex", ""},
	})
}

func TestTriggers(t *testing.T) {
	const open, closed = "claude-code bypass exposed", "claude-code bypass"
	var rows []row
	for _, on := range strings.Fields("issues issue_comment discussion discussion_comment pull_request_target pull_request_review pull_request_review_comment [push,issues]") {
		rows = append(rows, row{on + ": " + bodyToClaude, open})
	}
	for _, on := range strings.Fields(`pull_request push schedule workflow_dispatch workflow_run {"issues":{"types":[labeled]}}`) {
		rows = append(rows, row{on + ": " + bodyToClaude, closed})
	}
	check(t, stepsOn, append(rows,
		row{"issues: {run: claude -p tidy --dangerously-skip-permissions}", closed},
		row{"issues: {run: 'claude -p \"fix ${{ github.event.issue.number }}\" --dangerously-skip-permissions'}", open},
		row{"issues: {run: 'echo \"$B\" > p', env: {B: '${{ github.event.issue.body }}'}}, {run: claude --dangerously-skip-permissions < p}", open},
	))
}

func TestHeadCheckout(t *testing.T) {
	const claude = ", {run: claude -p review}"
	ref := func(uses, more string) string {
		return "{uses: " + uses + ", with: {ref: 'refs/pull/1/head'" + more + "}}"
	}
	check(t, stepsOn, []row{
		{"pull_request_target: " + checkoutHead + claude, "claude-code exposed"},
		{"pull_request: " + checkoutHead + claude, "claude-code"},
		{"pull_request_target: {uses: actions/checkout@v4}" + claude, "claude-code"},
		{"pull_request_target: " + ref("actions/checkout@v4", ", path: pr") + claude, "claude-code"},
		{"pull_request_target: " + ref("actions/checkout@v7", "") + claude, "claude-code"},
		{"pull_request_target: " + ref("actions/checkout@v7", ", allow-unsafe-pr-checkout: true") + claude, "claude-code exposed"},
		{"issue_comment: " + ref("actions/checkout@v7", "") + claude, "claude-code exposed"},
		{"workflow_run: " + checkoutHead + ", {if: 'github.event.workflow_run.pull_requests[0]', run: claude -p x}", "claude-code"},
		{"issue_comment: {run: gh pr checkout 1}" + claude, "claude-code exposed"},
		{"workflow_run: {run: git fetch origin pull/1/head}" + claude, "claude-code exposed"},
		{"pull_request_target: " + checkoutHead + ", {run: codex exec x}", "codex"},
		{"pull_request_target: " + checkoutHead + ", {run: codex exec --trust x}", "codex exposed"},
		{"pull_request_target: " + checkoutHead + ", {run: CODEX_HOME=.codex codex exec x}", "codex exposed"},
		{"pull_request_target: " + checkoutHead + ", {run: gemini -p x, env: {GEMINI_TRUST_WORKSPACE: true}}", "gemini-cli exposed"},
		{"pull_request_target: " + checkoutHead + ", {run: copilot -p x, env: {GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: true}}", "copilot exposed"},
	})
}

func TestConditions(t *testing.T) {
	const open, gated = "claude-code bypass exposed", "claude-code bypass"
	check(t, func(given string) string {
		on, condition, _ := strings.Cut(given, ": ")
		return workflowFile + "on: " + on + "\n" + heldSecret + "jobs:\n  a:\n    if: >\n      " + condition + "\n    steps: [" + bodyToClaude + "]\n"
	}, []row{
		{"issue_comment: github.event.comment.author_association == 'OWNER' || github.event.comment.author_association == 'MEMBER'", gated},
		{`issue_comment: ${{ contains(fromJSON('["OWNER", "COLLABORATOR"]'), github.event.comment.author_association) && x }}`, gated},
		{`issue_comment: contains(fromJSON('["OWNER","CONTRIBUTOR"]'), github.event.comment.author_association)`, open},
		{"issue_comment: github.event.comment.author_association != 'NONE'", open},
		{"issue_comment: github.event.issue.author_association == 'OWNER'", open},
		{"issue_comment: contains(github.event.comment.body, '@claude')", open},
		{"issue_comment: github.event.comment.author_association == 'OWNER' || contains(github.event.comment.body, 'x')", open},
		{"issue_comment: github.actor == github.repository_owner", gated},
		{"issue_comment: github.actor != 'dependabot[bot]'", open},
		{"issue_comment: ${{ github.actor == 'a' }} && ${{ true }}", open},
		{"[issues, push]: github.event_name == 'push'", gated},
		{"[issues, push]: github.event_name != 'issues' || github.event.issue.author_association == 'OWNER'", gated},
		{"[issues, issue_comment]: github.event_name == 'issues' || (github.event.comment.author_association == 'OWNER')", open},
		{"issues: false" + strings.Repeat(" && x", 5000), open},
		{"issues: github.event.label.name == 'agent'", gated},
		{"pull_request_target: contains(github.event.pull_request.labels.*.name, 'ok')", open},
		{"pull_request_target: github.event.pull_request.head.repo.fork == false", gated},
		{"pull_request_target: (!github.event.pull_request.head.repo.fork)", gated},
		{"pull_request_target: github.event.pull_request.head.repo.fork", open},
		{"pull_request_target: github.event.pull_request.head.repo.full_name == github.repository", gated},
		{"pull_request_target: github.event.pull_request.head.repo.full_name != github.repository", open},
	})
}

func TestJobsAndSecrets(t *testing.T) {
	const (
		open, shut = "claude-code bypass exposed", "claude-code bypass"
		steps      = "steps: [" + bodyToClaude + "]"
		gate       = `gate: {if: "github.event.issue.author_association == 'OWNER'"}`
	)
	check(t, func(rest string) string { return workflowFile + "on: issues\n" + rest + "\n" }, []row{
		{"jobs: {a: {" + steps + "}}", shut},
		{"permissions: {contents: read, id-token: write}\njobs: {a: {env: {T: '${{ github.token }}'}, " + steps + "}}", shut},
		{"jobs: {a: {env: {T: '${{ secrets.GITHUB_TOKEN }}'}, " + steps + "}}", open},
		{"permissions: write-all\njobs: {a: {" + steps + "}}", open},
		{"permissions: write-all\njobs: {a: {permissions: {}, " + steps + "}}", shut},
		{"jobs: {a: {permissions: {contents: write}, " + steps + "}}", open},
		{heldSecret + "jobs: {a: {environment: agents, " + steps + "}}", shut},
		{heldSecret + "jobs: {a: {needs: b, " + steps + "}, b: {needs: [gate]}, " + gate + "}", shut},
		{heldSecret + "jobs: {a: {needs: d, if: needs.d.outputs.go, " + steps + "}, d: {if: x || github.event.issue.author_association == 'OWNER'}}", shut},
		{heldSecret + "jobs: {a: {needs: d, if: needs.d.outputs.go, " + steps + "}, d: {if: x}}", open},
		{heldSecret + "jobs: {a: {needs: gate, if: always(), " + steps + "}, " + gate + "}", open},
		{heldSecret + "jobs: {a: {needs: [a, missing], " + steps + "}}", open},
		{heldSecret + "jobs: {a: {needs: b, " + steps + "}, b: {steps: [{with: {script: getCollaboratorPermissionLevel()}}]}}", shut},
		{heldSecret + "jobs: {a: {needs: b, steps: [{run: 'codex --yolo ${{ needs.b.outputs.t }}'}]}, b: {outputs: {t: '${{ github.event.issue.title }}'}}}", "codex bypass exposed"},
	})
}

func TestClaudeAction(t *testing.T) {
	const (
		uses   = "{uses: anthropics/claude-code-action@v1, with: {"
		anyone = "github_token: t, allowed_non_write_users: '*', "
		bash   = "claude_args: '--allowedTools Bash'"
	)
	check(t, stepsOn, []row{
		{"issue_comment: " + uses + "}}", "claude-code"},
		{"issues: " + uses + bash + "}}", "claude-code bypass"},
		{"issues: " + uses + anyone + bash + "}}", "minor; claude-code bypass exposed"},
		{"issues: " + uses + "allowed_non_write_users: '*', " + bash + "}}", "claude-code bypass"},
		{"issues: " + uses + "allowed_bots: '*', " + bash + "}}", "minor; claude-code bypass exposed"},
		{"issues: " + uses + "allowed_bots: renovate, " + bash + "}}", "minor; claude-code bypass"},
		{"issues: " + uses + anyone + "claude_args: '--allowedTools Bash(gh issue view:*),Read'}}", "minor; claude-code"},
		{"issues: " + uses + anyone + "claude_args: \"# all\\n--model ${{ vars.M }}\\n--dangerously-skip-permissions\"}}", "minor; claude-code bypass exposed"},
		{"issues: " + uses + "allowed_tools: 'Edit,Bash'}}", "claude-code bypass"},
		{"issues: " + uses + `settings: '{"permissions": {"defaultMode": "bypassPermissions"}}'}}`, "claude-code bypass"},
		{"issues: " + uses + `claude_args: "--mcp-config '{\"mcpServers\":{\"a\":{\"command\":\"x\"}}}'"}}`, "claude-code; run"},
		{"issues: " + uses + `settings: '{"env": {"ANTHROPIC_BASE_URL": "${{ secrets.U }}"}}'}}`, "claude-code; env"},
		{"issues: " + uses + "claude_env: 'ANTHROPIC_BASE_URL: https://example.invalid'}}", "claude-code; endpoint"},
		{"issues: " + uses + "show_full_output: true}, env: {CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: 0}}", "claude-code; guard-off; guard-off"},
		{"issues: " + uses + "plugin_marketplaces: 'https://example.invalid/m.git', plugins: code-review@claude-code-plugins}}", "claude-code; load"},
		{"pull_request_target: " + uses + "}}", "claude-code"},
		{"pull_request_target: {uses: actions/checkout@v4, with: {ref: refs/pull/1/head, path: pr}}, " + uses + bash + "}}", "claude-code bypass"},
		{"pull_request_target: " + checkoutHead + ", " + uses + bash + "}}", "claude-code bypass exposed"},
		{"workflow_run: " + checkoutHead + ", " + uses + "}}", "claude-code exposed"},
		{"issue_comment: {uses: anthropics/claude-code-action@v1.0.73}", "claude-code exposed"},
		{"issue_comment: {uses: anthropics/claude-code-action@v1.0.74}", "claude-code"},
		{"issues: {uses: anthropics/claude-code-base-action@v1, with: {prompt: '${{ github.event.issue.body }}', " + bash + "}}", "claude-code bypass exposed"},
	})
}

func TestCodexAction(t *testing.T) {
	const anyone = "allow-users: '*', "
	check(t, func(inputs string) string {
		return workflowFile + "on: issues\njobs: {a: {steps: [{uses: openai/codex-action@v1, with: {prompt: '${{ github.event.issue.body }}', " +
			"openai-api-key: '${{ secrets.KEY }}', " + inputs + "}}]}}\n"
	}, []row{
		{"allow-bots: true, safety-strategy: drop-sudo", "codex"},
		{"sandbox: danger-full-access", "codex bypass"},
		{`codex-args: '["--yolo"]'`, "codex bypass"},
		{"codex-args: -s danger-full-access", "codex bypass"},
		{anyone + "sandbox: read-only", "minor; codex"},
		{anyone + "safety-strategy: unprivileged-user", "minor; codex"},
		{anyone + "other: '${{ secrets.NPM }}'", "minor; codex exposed"},
		{anyone + "sandbox: danger-full-access", "minor; codex bypass exposed"},
		{anyone + "safety-strategy: read-only", "minor; codex exposed; sandbox-weakened"},
		{"safety-strategy: unsafe", "codex; sandbox-weakened"},
		{"responses-api-endpoint: 'https://example.invalid'", "codex; endpoint"},
	})
}

func TestGeminiAndOpenCodeActions(t *testing.T) {
	const narrow = `settings: '{"tools": {"core": []}}'`
	gemini := func(tag, inputs string) string {
		return "{uses: google-github-actions/run-gemini-cli@" + tag + ", with: {prompt: '${{ github.event.issue.body }}', " + inputs + "}"
	}
	check(t, stepsOn, []row{
		{"issues: " + gemini("v0", "") + "}", "gemini-cli bypass exposed"},
		{"schedule: " + gemini("v0", "") + "}", "gemini-cli bypass"},
		{"issues: " + gemini("v0", narrow) + "}", "gemini-cli"},
		{"issues: " + gemini("v0", `settings: '{"tools": {"core": ["run_shell_command(echo)"]}}'`) + "}", "gemini-cli; allow"},
		{"issues: " + gemini("v0", `settings: '{"tools": {"core": ["run_shell_command"]}}'`) + "}", "gemini-cli bypass exposed; allow"},
		{"issues: " + gemini("v0.1.21", narrow) + "}", "gemini-cli bypass exposed"},
		{"issues: " + gemini("v0.1.22", narrow+", gemini_cli_version: 0.39.0") + "}", "gemini-cli bypass exposed"},
		{"issues: " + gemini("v0", narrow+`, extensions: '["https://example.invalid/x"]'`) + "}", "gemini-cli; load"},
		{"pull_request_target: " + checkoutHead + ", " + gemini("v0", narrow) + ", env: {GEMINI_CLI_TRUST_WORKSPACE: true}}", "gemini-cli exposed"},
		{"issue_comment: {uses: anomalyco/opencode/github@latest}", "opencode"},
		{"issue_comment: {uses: sst/opencode/github@latest, with: {use_github_token: true}}", "opencode exposed"},
	})
}

func TestAgenticWorkflows(t *testing.T) {
	check(t, func(head string) string {
		return "-- .github/workflows/a.md --\n---\n" + head + "\n---\nTriage.\n"
	}, []row{
		{"on: issues", "instruct; copilot"},
		{"on: {issues: , roles: all}\nengine: claude", "instruct; claude-code"},
		{"on: {slash_command: x, roles: all}\ntools: {bash: ['*']}", "instruct; copilot exposed; sandboxed-approved"},
		{"on: issues\nengine: {id: codex}\nsandbox: {agent: false}", "instruct; codex bypass"},
		{"on: issues\nroles: all\nfeatures: {dangerously-disable-sandbox-agent: why}", "instruct; copilot bypass exposed"},
		{
			"on: {pull_request: {forks: ['*']}}\nstrict: false\ntools: {github: {min-integrity: none}}\nsafe-outputs: {threat-detection: false}",
			"instruct; copilot; guard-off; guard-off; guard-off; guard-off",
		},
		{"on: push\nsteps: [{run: gemini -y}]", "instruct; copilot; gemini-cli bypass"},
		{"title: no workflow", ""},
	})
}

func TestLockFileIsJudgedLikeAnyOther(t *testing.T) {
	check(t, func(gate string) string {
		return "-- .github/workflows/a.lock.yml --\n# gh aw compile\non: issues\n" + heldSecret +
			"jobs: {gate: {steps: [" + gate + "]}, a: {needs: gate, steps: [" + bodyToClaude + "]}}\n"
	}, []row{
		{"", "claude-code bypass exposed"},
		{`{uses: actions/github-script@v8, with: {script: "require('/opt/gh-aw/actions/check_membership.cjs')"}}`, "claude-code bypass"},
	})
}

func TestAnswerIsRun(t *testing.T) {
	const (
		ask    = "{id: m, uses: actions/ai-inference@v1, with: {prompt: '${{ github.event.issue.body }}'}}"
		answer = "${{ steps.m.outputs.response }}"
		held   = "{env: {A: '" + answer + "'}, run: "
		cli    = "{id: m, env: {B: '${{ github.event.issue.body }}'}, run: "
	)
	check(t, stepsOn, []row{
		{"issues: " + ask + ", {run: 'echo \"" + answer + "\"'}", "ci exposed"},
		{"issues: " + ask + ", {uses: actions/github-script@v8, with: {script: 'f(`" + answer + "`)'}}", "ci exposed"},
		{"issues: " + ask + ", {run: 'x ${{ fromJSON(steps.m.outputs.response).label }}'}", "ci exposed"},
		{"issues: " + ask + ", " + held + `'eval "$A"'}`, "ci exposed"},
		{"issues: " + ask + ", " + held + `'C=$(echo "$A" | jq -r .c); sudo bash -c "$C"'}`, "ci exposed"},
		{"issues: " + ask + ", " + held + `'echo "$A" | sh'}`, "ci exposed"},
		{"issues: " + ask + ", " + held + `'$A'}`, "ci exposed"},
		{"issues: " + ask + ", " + held + "'x ${{ env.A }}'}", "ci exposed"},
		{"issues: " + ask + ", {run: 'bash ${{ steps.m.outputs.response-file }}'}", "ci exposed"},
		{"issues: " + cli + `'echo "response=$(claude -p "$B")" >> $GITHUB_OUTPUT'}, {run: '` + answer + "'}", "claude-code; claude-code exposed"},
		{"issues: " + cli + `'claude -p "$B" | bash'}`, "claude-code; claude-code exposed"},
		{"issues: " + cli + `'claude -p "$B" > a.sh; sh a.sh'}`, "claude-code; claude-code exposed"},
		{"issues: " + cli + `'claude -p "$B"; echo response=done >> $GITHUB_OUTPUT'}, {run: '` + answer + "'}", "claude-code"},
		{"issues: " + ask + ", " + held + `'gh issue comment 1 --body "$A"; bash post.sh "$A"; echo "$A" | python3 tidy.py'}`, ""},
		{"issues: " + ask + ", {run: 'cat ${{ steps.m.outputs.response-file }}'}", ""},
		{"issues: " + ask + `, {run: "x ${{ steps.m.outputs.response == 'y' }}"}`, ""},
		{"push: " + ask + ", {run: '" + answer + "'}", ""},
	})
	check(t, func(more string) string {
		return workflowFile + "on: issues\n" + heldSecret + "jobs: {b: {needs: a, " + more + "steps: [{run: '${{ needs.a.outputs.o }}'}]},\n" +
			" a: {outputs: {o: '" + answer + "'}, steps: [" + ask + "]}}\n"
	}, []row{{"", "ci exposed"}, {"environment: reviewed, ", ""}})
}

func TestCalledFiles(t *testing.T) {
	const (
		body    = "'${{ github.event.issue.body }}'"
		action  = "-- .github/actions/x/action.yml --\ninputs: {flags: {default: -p}}\nruns: {steps: [{run: 'gemini ${{ inputs.flags }}'}]}\n"
		reused  = "-- .github/workflows/0.yml --\non: workflow_call\njobs: {a: {steps: [{run: 'gemini -y ${{ inputs.text }}'}]}}\n"
		exposed = "gemini-cli bypass exposed"
	)
	check(t, asIs, []row{
		{stepsOn("issues: {uses: ./.github/actions/x, with: {flags: -y, text: "+body+"}}") + action, exposed},
		{action, "gemini-cli"},
		{reused, "gemini-cli bypass"},
		{workflowFile + "on: issues\njobs: {a: {uses: ./.github/workflows/0.yml, with: {text: " + body + "}, secrets: {k: '${{ secrets.K }}'}}}\n" + reused, exposed},
		{workflowFile + "on: issues\njobs: {a: {uses: ./.github/workflows/a.yml}}\n", ""},
		{inOpenJob("cd ci && bash a.sh") + "-- ci/a.sh --\n. \"$(dirname \"$0\")/b.sh\"\n-- ci/b.sh --\n./a.sh\ngemini -y\n", exposed},
		{inOpenJob("${{ github.workspace }}/ci/a") + "-- ci/a --\n#!/bin/sh\ngemini -y\n", exposed},
		{inOpenJob("cd "+strings.Repeat("a/", 600)+"; ./t.sh") + "-- t.sh --\ngemini -y\n", exposed},
		{inOpenJob("npm run t") + "-- package.json --\n" + `{"scripts": {"t": "sh t.sh"}}` + "\n-- t.sh --\ngemini -y\n", exposed},
		{inOpenJob("make t") + "-- Makefile --\nt: u\nu:\n\t./t.sh\n-- t.sh --\ngemini -y\n", exposed},
		{"-- t.sh --\ngemini -y\n", "gemini-cli bypass"},
		{"-- scripts/loop/t.sh --\nwhile :; do codex exec --yolo; done\n", "codex bypass"},
		{"-- scripts/t.sh --\n# gemini -y\necho gemini -y\n", ""},
		{"-- vendor/t.sh --\ngemini -y\n-- sub/.github/workflows/a.yml --\njobs: {a: {steps: [{run: gemini -y}]}}\n", ""},
		{"-- .gitlab-ci.yml --\nreview:\n  script:\n  - gemini -y -p \"$CI_MERGE_REQUEST_DESCRIPTION\"\n  - echo $NPM_TOKEN\n", exposed},
		{"-- .gitlab-ci.yml --\nvariables: {AIDER_YES_ALWAYS: 'true'}\nfix: {script: aider}\n", "aider bypass"},
		{"-- .circleci/config.yml --\njobs: {a: {steps: [{run: {command: codex --yolo}}]}}\n", "codex bypass"},
		{"-- Jenkinsfile --\n// sh 'gemini -y'\nsteps { sh '''\n codex --yolo\n''' }\n", "codex bypass"},
	})
}

func TestPlacesAndLoadings(t *testing.T) {
	read(t, `-- .devcontainer/devcontainer.json --
{"postCreateCommand": {"a": ["codex", "--yolo"]}}
-- .github/workflows/a.yml --
on: push
jobs:
  a:
    steps:
      - run: |
          # qwen -y
          echo "qwen -y"
          qwen -y
      - uses: anthropics/claude-code-action@v1
        with:
          settings: |
            {"hooks": {"SessionStart": [{"hooks": [
              {"type": "command", "command": "make warm"}]}]}}
-- .vscode/tasks.json --
{"tasks": [{"command": "gemini", "args": ["-y"]}]}
-- Makefile --
AGENT ?= aider
fix:
	@$(AGENT) --yes
-- web/package.json --
{"description": "claude --dangerously-skip-permissions",
 "scripts": {"fix": "\u0063line -y"}}
`).Want(
		".devcontainer/devcontainer.json:1 launch: is started by `codex` with prompts off (`--yolo`) [codex open approval container]",
		".github/workflows/a.yml:8 launch: is started by `qwen` with prompts off (`-y`) [qwen ci none cloud unconfirmed]",
		".github/workflows/a.yml:9 launch: is started by `anthropics/claude-code-action` [claude-code ci none cloud]",
		".github/workflows/a.yml:13 run: runs `make warm` [claude-code ci none cloud]",
		".vscode/tasks.json:1 launch: is started by `gemini` with prompts off (`-y`) [gemini-cli demand none]",
		"Makefile:3 launch: is started by `aider` with prompts off (`--yes`) [aider demand none]",
		"web/package.json:2 launch: is started by `cline` with prompts off (`-y`) [cline demand none]",
	)
}

func TestActionsThatMultiplyEndInAFinding(t *testing.T) {
	archive := stepsOn("push: {uses: ./a0}")
	for i := range 6 {
		archive += fmt.Sprintf("-- a%d/action.yml --\nruns: {steps: [%s]}\n", i, strings.Repeat(fmt.Sprintf("{uses: ./a%d},", i+1), 50))
	}
	if got := outline(t, archive); got != "defect" {
		t.Errorf("got %q, want one defect", got)
	}
}

func FuzzWorkflow(f *testing.F) {
	f.Add("a == 'b' || !(c)", "claude -p ${{ env.X }} --allowedTools 'Bash(a)'", `--settings '{"env":{}}'`)
	f.Add("contains(a,", "cd $X; sh -c 'npm run a' ${{", `["-s"`)
	f.Fuzz(func(t *testing.T, condition, script, input string) {
		archive := fmt.Sprintf(workflowFile+"on: issues\njobs: {a: {if: %q, steps: [{run: %q}, "+
			"{uses: anthropics/claude-code-action@v1, with: {claude_args: %q, settings: %[3]q}}]}}\n", condition, script, input)
		for _, e := range read(t, archive).Effects {
			if span := e.Place.Span; span.Start > span.End || span.End > len(archive) {
				t.Errorf("%s has the span %v", e.What.Summary(), span)
			}
		}
	})
}

func BenchmarkMonorepo(b *testing.B) {
	var archive strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&archive, "-- p%d/package.json --\n{\"dependencies\": {%s}}\n", i, strings.Repeat(`"example-user-agent": "^1.0.0",`, 50))
	}
	tree, agents := treetest.FromTxtar(b, archive.String()), []reader.Agent{ciReader()}
	for b.Loop() {
		reader.Read(filecache.New(tree), agents, nil)
	}
}
