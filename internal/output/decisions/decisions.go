// Package decisions answers `ontrust can`: each agent's decision on one action, and the line that makes it.
package decisions

import (
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/decide"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/model/secret"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// Result is the answer of every agent that was asked.
type Result struct {
	Action    effect.Verb `json:"action"`
	Subject   string      `json:"subject"`
	Decisions []Decision  `json:"decisions"`
	isJoined  bool
}

// Decision is one agent's answer.
type Decision struct {
	Agent    findings.AgentID `json:"agent"`
	Decision effect.Decision  `json:"decision"`
	// Path and Line are the deciding entry; they are empty for the default.
	Path string `json:"path"`
	Line int    `json:"line"`
	// Level is set when that entry is the user's or an administrator's.
	Level findings.Level `json:"level,omitempty"`
	// Otherwise is what the agent does by default, where a source says.
	Otherwise effect.Decision `json:"otherwise,omitempty"`
	Notes     []string        `json:"notes"`
	name      string
	entry     string
}

// Ask puts an action to the named agents or, if none is named, to those that the
// top of a tree configures. Each is taken to start there.
func Ask(t *tree.Tree, action effect.Action, only []findings.AgentID) (Result, error) {
	readers := agent.All()
	if err := agent.Check(readers, only); err != nil {
		return Result{}, err
	}
	f := files{project: filecache.New(t)}
	return f.ask(reader.Read(f.project, readers, nil), action, only), nil
}

func (f files) ask(inventory *effect.Inventory, action effect.Action, only []findings.AgentID) Result {
	result := Result{Action: action.Verb, Subject: secret.Mask(action.Subject), Decisions: []Decision{}, isJoined: f.levels != nil}
	for _, a := range decide.Agents(inventory) {
		if a.Root == "" && (slices.Contains(only, a.ID) || len(only) == 0 && (a.Configured || f.isInvolved(a.ID))) {
			result.Decisions = append(result.Decisions, f.decisionOf(a, action))
		}
	}
	return result
}

func (f files) decisionOf(a *decide.Agent, action effect.Action) Decision {
	answer := a.Ask(action)
	decision := Decision{Agent: a.ID, Decision: answer.Decision, Level: answer.Place.Level, Notes: []string{}, name: a.Name}
	decision.Path, decision.Line = f.locate(answer.Place)
	if answer.Decision == effect.Default && answer.Outcome != effect.Default {
		decision.Otherwise = answer.Outcome
	}
	decision.note(answer.Note)
	switch e := answer.Entry; {
	case e != nil && answer.Decision == effect.Default:
		decision.note(f.pathOf(e) + " " + e.What.Summary())
	case e != nil:
		decision.explain(e, a.Loaders(e)[0])
	case answer.Sandboxed:
		decision.note("inside the sandbox")
	}
	f.noteLevels(&decision, a, action, answer)
	// Rules in a file that was dropped or not read took no part, which the user would not guess.
	for _, e := range a.Settings {
		if defect, ok := e.What.(effect.Defect); ok && slices.Contains([]effect.Fault{effect.Broken, effect.Unscannable, effect.LinkEscape}, defect.Fault) {
			decision.note(f.pathOf(e) + ": " + a.Name + " " + defect.Does)
		}
	}
	return decision
}

func (d *Decision) explain(e *effect.Effect, loader findings.Loader) {
	d.entry = e.What.Summary()
	if p, ok := e.What.(effect.Permission); ok && p.Decision != d.Decision {
		d.entry += ", but not this"
	}
	// A ruling's own note already says where it holds.
	if len(d.Notes) == 0 {
		d.note(loader.Condition)
	}
	if loader.Evidence == findings.Unconfirmed {
		d.note("unconfirmed")
	}
}

func (d *Decision) note(text string) {
	const maxNotes = 8
	if text != "" && len(d.Notes) < maxNotes && !slices.Contains(d.Notes, text) {
		d.Notes = append(d.Notes, text)
	}
}
