package policy

import (
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/document"
	"github.com/ontrust/ontrust/internal/effect"
	"github.com/ontrust/ontrust/internal/probe"
	"github.com/ontrust/ontrust/internal/rule"
)

// Check returns a stamped hit for each of the policy's demands that a scan does not meet.
func (p *Policy) Check(scan *rule.Scan) []rule.Hit {
	hits := slices.Concat(p.failedExpectations(configured(scan)), newAudit(p, scan).violations())
	rule.Stamp(hits)
	return hits
}

func configured(scan *rule.Scan) []*probe.Agent {
	return slices.DeleteFunc(slices.Clone(scan.Agents), func(agent *probe.Agent) bool { return !agent.Configured })
}

func (p *Policy) failedExpectations(agents []*probe.Agent) []rule.Hit {
	var hits []rule.Hit
	for _, expect := range p.Expects {
		action := probe.Normalise(expect.Action)
		for _, agent := range agents {
			answer := agent.Ask(action)
			if answer.Outcome.Strictness() >= expect.Decision.Strictness() || isInherited(agent, answer) {
				continue
			}
			hit := p.shortfall(agent, action, answer, expect.Span)
			hit.Rule = &rule.ExpectationFailed
			hit.Detail = "The policy expects `" + string(expect.Decision) + "`." + hit.Detail
			hit.Subject += "\x00" + string(expect.Decision)
			hits = append(hits, hit)
		}
	}
	return hits
}

// isInherited reports whether a nested config leaves an action undecided. Some
// agents then use the rules of a folder above, so only the top must be complete.
func isInherited(agent *probe.Agent, answer probe.Answer) bool {
	return agent.Root != "" && answer.Decision == effect.Default && answer.Entry == nil
}

// shortfall words an answer that is too weak. It is placed at the entry that
// gives the answer or, when an entry is what is missing, at the policy's demand.
func (p *Policy) shortfall(agent *probe.Agent, action effect.Action, answer probe.Answer, demand document.Span) rule.Hit {
	hit := rule.Hit{
		Place: p.place(demand), Loaders: agent.Loaders(answer.Entry), Timeless: true,
		Subject: strings.Join([]string{string(agent.ID), agent.Root, string(action.Verb), action.Subject, string(answer.Outcome)}, "\x00"),
	}
	switch {
	case answer.Entry != nil:
		hit.Effect, hit.Place, hit.Steps = answer.Entry, answer.Entry.Place, answer.Entry.Via
	case answer.Place.Path != "":
		hit.Place = answer.Place
	}
	switch {
	case answer.Sandboxed:
		hit.Summary = "would " + probe.Phrase(action) + " in its sandbox with no prompt"
	case answer.Outcome == effect.Allow:
		hit.Summary = "would " + probe.Phrase(action) + " with no prompt"
	case answer.Outcome == effect.Ask:
		hit.Summary = "would only ask for leave to " + probe.Phrase(action)
	default:
		hit.Summary = "has no rule on whether to " + probe.Phrase(action)
	}
	switch key := agent.GuardKeys.For(action.Verb); {
	case key != "":
		hit.Detail = " The guard to add is " + key + "."
		hit.Fix = "Guard it with " + key + ", and confirm it with `ontrust can`."
	case hit.Effect != nil && answer.Outcome == effect.Allow:
		hit.Detail = " " + cannotExpress(agent, action.Verb)
		hit.Fix = "Remove or narrow " + keyOf(hit.Effect) + "."
	default:
		hit.Detail = " " + cannotExpress(agent, action.Verb)
		hit.Fix = "Enforce it outside the repository, then ignore this finding by its fingerprint."
	}
	return hit
}

func cannotExpress(agent *probe.Agent, verb effect.Verb) string {
	return agent.Name + " cannot express a deny for `" + string(verb) + "` in a repository's files."
}

// keyOf names an entry by its key and file.
func keyOf(e *effect.Effect) string {
	if e.Address == "" {
		return "the entry in " + effect.Quote(e.Place.Path)
	}
	return effect.Quote(e.Address) + " in " + effect.Quote(e.Place.Path)
}
