// Package ci finds the agents that workflows and scripts launch, and works out
// whose input reaches them and what they hold.
package ci

import (
	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/document"
)

const (
	workflowFolders = "{.github,.gitea,.forgejo}/workflows/"
	pipelines       = "{.gitlab-ci.yml,.gitlab/**/*.yml,.circleci/config.yml,azure-pipelines.yml,bitbucket-pipelines.yml," +
		".buildkite/*.yml,.travis.yml,.drone.yml,.woodpecker.yml,.woodpecker/*.yml}"
	scripts       = "{scripts,script,bin,tools,ci,hack,.github}/**/*.sh"
	devContainers = "{.devcontainer.json,.devcontainer/devcontainer.json,.devcontainer/*/devcontainer.json}"
)

// Agent returns the pseudo-agent that claims workflows and scripts. Each
// effect that it finds belongs to the launched agent, which is one of all.
func Agent(all []reader.Agent) reader.Agent {
	with := func(read func(*survey, *reader.File)) func(*reader.File) {
		return func(f *reader.File) {
			s := reader.Gathered[survey](f.Root)
			s.agents = all
			read(s, f)
		}
	}
	return reader.Agent{
		Profile: profile(),
		Claims: []reader.Claim{
			{
				Glob: workflowFolders + "*.{yml,yaml}", Holds: "workflows",
				TopOnly: true, Ahead: []document.Format{document.YAML}, Read: with((*survey).readWorkflow),
			},
			{Glob: ".github/workflows/*.md", Holds: "sources of agentic workflows (gh-aw)", TopOnly: true, Read: with((*survey).readAgentic)},
			{
				Glob: "{action.yml,action.yaml,.github/actions/**/action.yml,.github/actions/**/action.yaml}", Holds: "composite actions",
				TopOnly: true, Read: with((*survey).readAction),
			},
			{Glob: pipelines, Holds: "pipelines of other CI services", TopOnly: true, Read: with((*survey).readPipeline)},
			{Glob: "Jenkinsfile", Holds: "a Jenkins pipeline", TopOnly: true, Read: with((*survey).readJenkinsfile)},
			{Glob: "*.sh", Holds: "scripts that launch an agent", TopOnly: true, Read: with((*survey).readLooseScript)},
			{Glob: scripts, Holds: "scripts that launch an agent", TopOnly: true, Read: with((*survey).readLooseScript)},
			{Glob: "package.json", Holds: "scripts that launch an agent", Read: with((*survey).readManifest)},
			{Glob: makefiles, Holds: "recipes that launch an agent", Read: with((*survey).readMakefile)},
			{Glob: "{.vscode,.zed}/tasks.json", Holds: "editor tasks that launch an agent", Read: with((*survey).readTasks)},
			{Glob: "*.code-workspace", Holds: "editor tasks that launch an agent", Read: with((*survey).readTasks)},
			{Glob: devContainers, Holds: "dev container commands that launch an agent", Read: with((*survey).readDevContainer)},
		},
		Conclude: func(r *reader.Root) { reader.Gathered[survey](r).readUncalled() },
	}
}

func profile() effect.Profile {
	return effect.Profile{
		ID: "ci", Name: "CI", Checked: "the vendors' actions and command lines of 2026",
		Source:   "https://github.com/anthropics/claude-code-action/blob/main/docs/security.md",
		Gate:     findings.GateNone,
		Trust:    "No prompt protects a job; only its triggers, its conditions and an action's own check say who can start it.",
		Headless: "Every run is headless.",
		Remark:   "This is no agent of its own: a launch is reported under the agent that it starts.",
		Terms:    effect.Terms{ProjectRoot: []string{"GITHUB_WORKSPACE"}},
	}
}

func inCI() reader.Loading { return reader.On(findings.OnCI, findings.GateNone).In(findings.Cloud) }

func onDemand() reader.Loading { return reader.On(findings.OnDemand, findings.GateNone) }
