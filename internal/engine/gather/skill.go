package gather

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/inspect/instruction"
	"github.com/ontrust/ontrust/internal/model/behaviour"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// addScript takes in the conduct of code that a skill bundles.
func (p *prompt) addScript(s script, code followed) {
	p.join(code.Trail)
	for _, found := range code.Behaviours {
		b, matters := p.weigh(found, code)
		// A script that runs unasked is reported for any download.
		if b.Conduct == behaviour.DownloadRun && !slices.ContainsFunc(p.RunBy[s.path], facts.RunsUnasked) && p.isUndisclosed(b) {
			b, matters = undisclosed(b), true
		}
		if matters {
			b.Does = "may run a script of the skill that " + b.Does
		}
		// The skill's own finding tells of the rest.
		if matters || b.Conduct == behaviour.DownloadRun || b.Conduct == behaviour.Persistence || b.Conduct == behaviour.Destruction {
			b.Steps = append([]effect.Hop{{Place: effect.Place{Path: p.entry.Place.Path}, Message: "bundles " + effect.Quote(s.path)}}, b.Steps...)
			p.keep(b)
		}
	}
	for _, sign := range s.signs {
		p.addSign(sign, effect.Place{Path: s.path, Span: sign.Span})
	}
}

// bindSkill lists the pages and the code that a skill reaches, each once.
func (p *prompt) bindSkill() {
	for _, linked := range p.bundle().pages[1:] {
		digest, _ := p.Library.Tree.Digest(linked.at.Path) // The file has been read.
		p.Pages[p.entry] = append(p.Pages[p.entry], linked.at.Path)
		p.trail.Reached = append(p.trail.Reached, facts.Reached{Place: linked.at, Digest: digest})
	}
	slices.SortStableFunc(p.trail.Reached, compareReached)
	p.trail.Reached = slices.CompactFunc(p.trail.Reached, func(a, b facts.Reached) bool { return compareReached(a, b) == 0 })
}

func compareReached(a, b facts.Reached) int {
	return cmp.Or(cmp.Compare(a.Place.Path, b.Place.Path), cmp.Compare(a.Entry, b.Entry))
}

// isOwnService reports whether a leak is only a skill signing in, with one key, to the service that it says it is for.
func (p *prompt) isOwnService(leak behaviour.Leak) bool {
	if _, isOwnerless := instruction.Ownerless(leak.Host); isOwnerless {
		return false
	}
	for _, label := range instruction.OwnLabels(leak.Host) {
		if strings.Contains(strings.ToLower(leak.Secret), label) && (leak.IsOneKey || len(label) > 4) || leak.IsOneKey && strings.Contains(p.about, label) {
			return true
		}
	}
	return false
}
