package ci

import (
	"strings"

	"github.com/ontrust/ontrust/findings"
)

// program is an agent's command line. Its lists hold switches with blanks between:
// "--flag", "--flag=value", "$VARIABLE", "$VARIABLE=value", or always.
type program struct {
	id findings.AgentID
	// valued lists the flags that take a value.
	valued string
	// verbs, if set, lists the subcommands of which one must be given.
	verbs string
	// proof is for a name that other tools share: one of these switches, or a bypass flag, must be given.
	proof string
	// bypass approves everything, acts lets commands run all the same, and edits approves edits.
	bypass, acts, edits string
	// grants lists the flags that approve tools by name.
	grants string
	// trusts loads the checkout's hooks and servers.
	trusts      string
	unconfirmed bool
}

// always is the switch that is on by default.
const always = "*"

// programNamed knows each agent by its command and by its package.
func programNamed(name string) (program, bool) {
	switch name {
	case "claude", "claude-code":
		return claudeProgram(), true
	case "codex":
		return codexProgram(), true
	case "gemini", "gemini-cli":
		return geminiProgram(), true
	case "qwen", "qwen-code":
		qwen := geminiProgram()
		qwen.id, qwen.unconfirmed, qwen.trusts = "qwen", true, ""
		qwen.acts, qwen.edits = "--approval-mode=auto", "--approval-mode=auto-edit"
		return qwen, true
	case "copilot":
		return program{
			id: "copilot", valued: "-p --prompt -i --model --agent", proof: "-p --prompt -i --interactive --autopilot",
			bypass: "--allow-all --yolo --allow-all-tools $COPILOT_ALLOW_ALL", acts: "--allow-all-urls", edits: "--allow-all-paths",
			grants: "--allow-tool",
			trusts: "--trust-folder $COPILOT_ALLOW_ALL=true $GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true " +
				"$GITHUB_COPILOT_PROMPT_MODE_WORKSPACE_MCP=true $GITHUB_COPILOT_PROMPT_MODE_EXTENSIONS=true",
		}, true
	case "cursor-agent":
		return cursorProgram(""), true
	case "agent":
		return cursorProgram("-p --print --yolo --approve-mcps"), true
	case "opencode", "opencode-ai":
		return program{
			id: "opencode", valued: "-m --model --agent --prompt -f --file",
			bypass: "--auto --yolo --dangerously-skip-permissions", acts: always, trusts: always,
		}, true
	case "devin":
		return program{
			id: "devin", valued: "--permission-mode --respect-workspace-trust --model",
			bypass: "--permission-mode=dangerous --permission-mode=yolo --permission-mode=bypass " +
				"$DEVIN_PERMISSION_MODE=dangerous $DEVIN_PERMISSION_MODE=yolo $DEVIN_PERMISSION_MODE=bypass",
			trusts: "--respect-workspace-trust=false",
		}, true
	case "amp":
		return program{id: "amp", proof: "-x --execute --dangerously-allow-all", bypass: "--dangerously-allow-all " + always}, true
	case "aider", "aider-chat":
		return program{id: "aider", valued: "-m --message --model", bypass: "--yes-always --yes $AIDER_YES_ALWAYS", trusts: always}, true
	case "cline":
		return program{id: "cline", valued: "--auto-approve -m --model", bypass: "--yolo -y --auto-approve=true " + always}, true
	case "openhands":
		return program{id: "openhands", valued: "-t --task -f --file", bypass: "--always-approve --yolo --headless", acts: "--llm-approve"}, true
	case "droid":
		return program{
			id: "factory", valued: "--auto -m --model -f", verbs: "exec",
			bypass: "--skip-permissions-unsafe", acts: "--auto=medium --auto=high", edits: "--auto=low",
		}, true
	case "kiro-cli":
		return program{id: "kiro", verbs: "chat", bypass: "--trust-all-tools", grants: "--trust-tools", unconfirmed: true}, true
	case "q":
		return program{id: "amazon-q", verbs: "chat", bypass: "--trust-all-tools", grants: "--trust-tools"}, true
	default:
		return program{}, false
	}
}

func claudeProgram() program {
	return program{
		id: "claude-code", valued: "--permission-mode --model --settings --mcp-config --append-system-prompt --system-prompt --output-format",
		bypass: "--dangerously-skip-permissions --permission-mode=bypassPermissions",
		acts:   "--permission-mode=auto", edits: "--permission-mode=acceptEdits",
		grants: "--allowedTools --allowed-tools", trusts: always,
	}
}

func codexProgram() program {
	return program{
		id: "codex", valued: "-s --sandbox -a --ask-for-approval -c --config -m --model -C --cd -o -p --profile",
		bypass: "--dangerously-bypass-approvals-and-sandbox --yolo -s=danger-full-access --sandbox=danger-full-access " +
			"-c=sandbox_mode=danger-full-access --config=sandbox_mode=danger-full-access",
		acts: "--full-auto --approve-for-me -s=workspace-write --sandbox=workspace-write " +
			"-c=sandbox_mode=workspace-write --config=sandbox_mode=workspace-write",
		trusts: "--trust --dangerously-bypass-hook-trust",
	}
}

func geminiProgram() program {
	return program{
		id: "gemini-cli", valued: "-p --prompt -i --prompt-interactive -m --model --approval-mode -e -o",
		bypass: "--yolo -y --approval-mode=yolo", edits: "--approval-mode=auto_edit", grants: "--allowed-tools",
		trusts: "--skip-trust $GEMINI_CLI_TRUST_WORKSPACE=true $GEMINI_TRUST_WORKSPACE=true",
	}
}

func cursorProgram(proof string) program {
	return program{
		id: "cursor", valued: "--sandbox -m --model --output-format --api-key", proof: proof,
		bypass: "--force -f --yolo", acts: "-p --print --sandbox=disabled", trusts: "--trust --approve-mcps",
	}
}

// namesAgent is the cheap test that spares nearly every file from being parsed.
func namesAgent(text string) bool {
	for start, word := range words(text) {
		if start > 0 && text[start-1] == '\\' {
			// In JSON, an escape can stand before a name or spell it.
			if strings.HasPrefix(word, "u006") || strings.HasPrefix(word, "u007") {
				return true
			}
			if _, ok := programNamed(word[1:]); ok {
				return true
			}
		}
		if _, ok := programNamed(word); ok {
			return true
		}
	}
	return false
}
