// Package agent lists the reader of every coding agent that ontrust knows.
package agent

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent/ci"
	"github.com/ontrust/ontrust/internal/agent/claude"
	"github.com/ontrust/ontrust/internal/agent/codex"
	"github.com/ontrust/ontrust/internal/agent/copilot"
	"github.com/ontrust/ontrust/internal/agent/cursor"
	"github.com/ontrust/ontrust/internal/agent/devcontainer"
	"github.com/ontrust/ontrust/internal/agent/devin"
	"github.com/ontrust/ontrust/internal/agent/gemini"
	"github.com/ontrust/ontrust/internal/agent/opencode"
	"github.com/ontrust/ontrust/internal/agent/other"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/agent/vscode"
)

// All returns every reader, the most widely used agents first. Callers must not change the list.
func All() []reader.Agent { return all() }

var all = sync.OnceValue(New)

// New is All for a caller that uses the agents' menders, which remember the last file that they were given.
func New() []reader.Agent {
	agents := Local()
	return slices.Clip(append(agents, ci.Agent(agents)))
}

// Local is New without the reader of the workflows and scripts that launch an agent.
func Local() []reader.Agent {
	return slices.Concat(
		claude.Agents(), codex.Agents(), gemini.Agents(), opencode.Agents(), vscode.Agents(), cursor.Agents(),
		copilot.Agents(), devcontainer.Agents(), devin.Agents(), other.Agents(),
	)
}

// Check returns an error that lists the choices if an id names none of the agents.
func Check(agents []reader.Agent, only []findings.AgentID) error {
	for _, id := range only {
		if !slices.ContainsFunc(agents, func(a reader.Agent) bool { return a.ID == id }) {
			var ids []string
			for i := range agents {
				ids = append(ids, string(agents[i].ID))
			}
			slices.Sort(ids)
			return fmt.Errorf("unknown agent %q; choose from %s", id, strings.Join(slices.Compact(ids), ", "))
		}
	}
	return nil
}
