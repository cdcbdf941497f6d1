package reader

import (
	"path"
	"strings"

	"github.com/ontrust/ontrust/findings"
)

// startedIn is one agent in one folder.
type startedIn struct {
	agent findings.AgentID
	dir   string
}

// LayeredRules is Rules for an agent that also loads the config of each folder above
// the one it starts in, up to the top of the repository. Their rules on commands
// come first. Those on paths are not carried over, since each starts at its own root.
func (r *Root) LayeredRules(grammar Grammar) *Rules {
	here := startedIn{r.agent.ID, r.Dir}
	rules := r.Rules("", grammar)
	// Config that a workflow hands to an agent is no folder's layer.
	if r.launch == nil && r.scan.layers[here] == nil {
		rules.outer = r.outerLayer()
		r.scan.layers[here] = rules
	}
	return rules
}

// outerLayer returns the nearest layer above the root. Shallow roots are read first, so it is complete.
func (r *Root) outerLayer() *Rules {
	for dir := r.Dir; dir != ""; {
		if len(r.scan.entriesNamed(dir, ".git")) > 0 {
			return nil
		}
		dir, _ = path.Split(dir)
		dir = strings.TrimSuffix(dir, "/")
		if rules := r.scan.layers[startedIn{r.agent.ID, dir}]; rules != nil {
			return rules
		}
	}
	return nil
}
