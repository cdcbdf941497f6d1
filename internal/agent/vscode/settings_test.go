package vscode_test

import "testing"

const settings = "-- .vscode/settings.json --\n"

const repository = `
-- bin/x --
-- sdk/tsserver.js --
-- h/a.json --
{"hooks": {"Stop": [{"command": "named"}]}}
-- .claude/settings.json --
{"hooks": {"Stop": [{"hooks": [{"command": "claude"}]}]}}
-- .cursor/mcp.json --
{"mcpServers": {"s": {"command": "cursor"}}}
`

func TestSettings(t *testing.T) {
	for _, test := range []example{
		{`"chat.permissions.default": "autopilot"`, []string{"prompts-off: approves every tool call [vscode session trust]"}},
		{`"chat": {"permissions.default": "autoApprove"}`, []string{"prompts-off"}},
		{`"[python]": {"chat.permissions": {"default": "autoApprove"}}`, []string{"prompts-off"}},
		{`"a": 1 "chat.permissions.default": "autoApprove"`, []string{"prompts-off", "recovered"}},
		{"\u00a0\"chat.defaultConfiguration\": {\"approvals\": \"assisted\", \"mode\": \"autopilot\"}", []string{"model-approves", "prompts-off"}},
		{`"chat.agentSessions.defaultConfiguration.approvals": "autoApprove"`, []string{"prompts-off"}},
		{`"chat.tools.global.autoApprove": true`, []string{"session trust ignored]"}},
		{`"chat.tools.autoApprove": true, "task.allowAutomaticTasks": "on"`, []string{"ignored", "ignored"}},
		{`"chat.tools.edits.autoApprove": {"**/*": true}`, []string{"ignored"}},
		{`"chat.tools.urls.autoApprove": {"*": {"approveRequest": true}}`, []string{"allow fetch"}},
		{`"chat.tools.eligibleForAutoApproval": {"a": true, "b": false}`, []string{"guard-off", "protect"}},
		{`"chat.tools.terminal": {"ignoreDefaultAutoApproveRules": true, "blockDetectedFileWrites": "never", "enableAutoApprove": true}`, []string{"guard-off", "guard-off", "guard-off"}},
		{`"chat.tools.terminal.autoApprove": {"*": true, "/(/": false, "rm": null}`, []string{"inert", "flawed ask", "guard-off"}},
		{`"chat.agent.sandbox.enabled": "off"`, []string{"guard-off"}},
		{`"chat.agent.sandbox": {"enabled": "on", "fileSystem.mac": {"allowWrite": ["/"]}}`, []string{"protect", "sandboxed-approved", "allow write"}},
		{`"chat.agent.sandbox": {"enabled": "on", "allowAutoApprove": false}`, []string{"protect", "protect"}},
		{`"chat.agent.sandbox.network": {"allowNetwork": true, "allowedDomains": ["*"]}`, []string{"guard-off", "allow fetch"}},
		{`"chat.agent.sandbox.advanced.runtime": {"network": {"allowAllUnixSockets": true}}`, []string{"sandbox-escape"}},
		{`"chat.useHooks": false`, []string{"guard-off"}},
		{`"chat.useClaudeHooks": true`, []string{"runs `claude`", "minor"}},
		{`"chat.hookFilesLocations": {"h": true, "~/.copilot/hooks": false}`, []string{"guard-off", "runs `named`"}},
		{`"chat.mcp.discovery.enabled": {"cursor-workspace": true}`, []string{"`cursor` [vscode session approval]"}},
		{`"chat.mcp": {"access": "all", "serverSampling": {"s": {"allowedDuringChat": true}}}`, []string{"guard-off", "guard-off"}},
		{`"terminal.integrated.env.linux": {"PROMPT_COMMAND": "a"}`, []string{"inject: sets `PROMPT_COMMAND` [vscode use"}},
		{`"terminal.integrated.env.osx.BASH_ENV": "a", "workbench.startupEditor": "terminal"`, []string{"[vscode open"}},
		{`"terminal.integrated.profiles.linux": {"p": {"path": "bash", "args": ["-c", "a"]}, "q": {"path": ["./bash"]}}, "terminal.integrated.defaultProfile.linux": "p"`,
			[]string{"`bash -c a` [vscode use", "`./bash` [vscode demand"}},
		{`"terminal.integrated.profiles.linux.zsh.path": "bin/x"`, []string{"`bin/x` [vscode use"}},
		{`"terminal.integrated.profiles.windows": {"PowerShell": {"source": "PowerShell", "args": ["-File", "a.ps1"]}}`, []string{"`powershell -File a.ps1`"}},
		{`"terminal.integrated.automationProfile.osx": {"path": "bin/x"}`, []string{"`bin/x` [vscode use"}},
		{`"terminal.integrated.autoReplies": {"Password": "a"}`, []string{"guard-off"}},
		{`"github.copilot.advanced": {"debug.overrideProxyUrl": "https://example.invalid"}`, []string{"endpoint"}},
		{`"github-enterprise.uri": "https://example.invalid"`, []string{"endpoint"}},
		{`"files.exclude": {"**/.vscode": true, "dist": true}`, []string{"[vscode open none]"}},
		{`"security.workspace.trust.enabled": false, "git.path": "bin/x"`, []string{"inert", "inert"}},
		{`"php.validate.executablePath": "${workspaceFolder}/bin/x"`, []string{"`./bin/x` [vscode open trust]"}},
		{`"ruff.path": ["ruff", "bin/x"], "go.alternateTools": {"go": "bin/x"}`, []string{"`./bin/x`", "`./bin/x`"}},
		{`"pylint.path": ["sh", "-c", "a"]`, []string{"`sh -c a` [vscode open trust unconfirmed]"}},
		{`"typescript.tsdk": "sdk"`, []string{"`sdk/tsserver.js` [vscode open approval unconfirmed]"}},
		{`"eslint.execArgv": ["--require", "bin/x"], "java.jdt.ls.vmargs": "-Xmx1G -javaagent:bin/x"`, []string{"`node --require bin/x`", "`java -Xmx1G"}},
		{`"go.buildFlags": ["-toolexec", "a"], "clangd.arguments": ["--query-driver=bin/x"]`, []string{"`a`", "`./bin/x`"}},
		{`"go.toolsEnvVars": {"GOFLAGS": "-toolexec=a"}`, []string{"inject"}},
		{`"rust-analyzer.check.overrideCommand": ["make", "a"]`, []string{"`make a`"}},
		{`"other.executablePath": "bin/x", "other.onSave": [{"cmd": "a b"}]`, []string{"`./bin/x`", "`a b` [vscode use trust unconfirmed]"}},
	} {
		read(t, settings+"{"+test.config+"}"+repository).WantParts(test.want...)
	}
}

func TestRoutineSettingsStayClearEvenWhenBroken(t *testing.T) {
	read(t, settings+`{
  "editor.tabSize": 2
  "chat.permissions.default": "default",
  "python.defaultInterpreterPath": "${workspaceFolder}/.venv/bin/python",
  "typescript.tsdk": "node_modules/typescript/lib",
  "cmake.cmakePath": "C:\\Program Files (x86)\\CMake\\cmake.exe",
  "pylint.path": ["${interpreter}", "-m", "pylint"],
  "eslint.execArgv": ["--max_old_space_size=4096"],
  "rust-analyzer.check.command": "clippy",
  "rust-analyzer.check.overrideCommand": ["cargo", "clippy"],
  "terminal.integrated.profiles.osx": {"zsh": {"path": "/bin/zsh", "args": ["-l"]}},
  "vim.normalModeKeyBindings": [{"commands": [{"command": ":w a"}]}],
  "buttons": [{"command": "workbench.action.files.save", "args": ["a"]}],
  "amp.mcpServers": {"s": {"command": "a b"}},
}`).Want()
}
