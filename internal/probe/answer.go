package probe

import (
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent/scope"
	"github.com/ontrust/ontrust/internal/effect"
)

// Answer is an agent's ruling on an action, and what comes of it.
type Answer struct {
	effect.Ruling
	// Outcome is the ruling's decision or, for Default, what the agent then does. It is Default when no source says.
	Outcome effect.Decision
	// Mode is the setting, if any, that waives the prompt which would follow a Default ruling.
	Mode *effect.Effect
}

// Rule returns the ruling of the checked-in rules alone.
func (a *Agent) Rule(action effect.Action) effect.Ruling {
	if a.rules == nil {
		return effect.Ruling{Decision: effect.Default}
	}
	return a.rules.Decide(action)
}

// Ask returns what the agent would do about an action.
func (a *Agent) Ask(action effect.Action) Answer {
	ruling := a.Rule(action)
	answer := Answer{Ruling: ruling, Outcome: ruling.Decision}
	if ruling.Decision != effect.Default {
		return answer
	}
	leavesWorkspace := isPath(action.Verb) && scope.Outside(action.Subject)
	if unruled := a.Unruled.For(action.Verb); unruled != "" && !leavesWorkspace {
		answer.Outcome = unruled
	}
	if answer.Outcome != effect.Allow {
		if answer.Mode = a.waiver(action.Verb); answer.Mode != nil {
			answer.Outcome = effect.Allow
		}
	}
	return answer
}

func (a *Agent) waiver(verb effect.Verb) *effect.Effect {
	for _, e := range a.modes {
		if setting, _ := e.What.(effect.Loosen); setting.How != effect.SandboxedApproved || verb == effect.Execute {
			return e
		}
	}
	return nil
}

// noteMode keeps the first setting of each kind that approves what no rule matches.
func (a *Agent) noteMode(e *effect.Effect, loader findings.Loader) {
	setting, _ := e.What.(effect.Loosen)
	approves := setting.How == effect.PromptsOff || setting.How == effect.ModelApproves || setting.How == effect.SandboxedApproved
	isAlike := func(kept *effect.Effect) bool {
		other, _ := kept.What.(effect.Loosen)
		return other.How == setting.How
	}
	if approves && !loader.Dropped && !slices.ContainsFunc(a.modes, isAlike) {
		a.modes = append(a.modes, e)
	}
}

// Loaders returns how the agent loads one of its settings or, given nil, its rules in general.
func (a *Agent) Loaders(e *effect.Effect) []findings.Loader {
	if e == nil {
		return []findings.Loader{{Agent: a.ID, Trigger: findings.OnUse, Gate: findings.GateNone, Status: findings.Honoured, Evidence: findings.Documented}}
	}
	return slices.DeleteFunc(e.Honoured(), func(l findings.Loader) bool { return l.Agent != a.ID })
}

// Entry returns the setting at a place, or nil if there is none.
func (a *Agent) Entry(place effect.Place) *effect.Effect { return a.byPlace[place] }

func isPath(verb effect.Verb) bool { return verb == effect.Read || verb == effect.Write }
