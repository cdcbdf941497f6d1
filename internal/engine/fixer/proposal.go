package fixer

import (
	"cmp"
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/edit"
	"github.com/ontrust/ontrust/internal/engine"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/model/mend"
	"github.com/ontrust/ontrust/internal/parse/document"
)

// proposal is the hits on one place that have one remedy, and the mends that are still to try, the best first.
type proposal struct {
	hits  []*rule.Hit
	mends []mend.Mend
}

func (p *proposal) place() effect.Place { return p.hits[0].Place }

// Selection says which fixes are wanted.
type Selection struct {
	// Unsafe also takes those that could break someone's work.
	Unsafe bool
	// Rules limits them to some rules.
	Rules []findings.RuleID
}

func (s Selection) takes(r *rule.Rule) bool {
	return r.Remedy != rule.NoRemedy && (s.Unsafe || !r.Remedy.IsUnsafe()) && (len(s.Rules) == 0 || slices.Contains(s.Rules, r.ID))
}

// proposals returns what the rules offer for the hits that nothing excuses, from the back of each file.
func (t *trial) proposals(wanted Selection) []*proposal {
	kept, excused := t.settings.Excuse(t.base.Scan, t.base.Hits)
	accepted := map[string][]document.Span{}
	for _, e := range excused {
		if e.Rule.Remedy != rule.NoRemedy {
			accepted[e.Place.Path] = append(accepted[e.Place.Path], e.Place.Span)
		}
	}
	type key struct {
		effect.Place
		rule.Remedy
	}
	var all []*proposal
	byKey := map[key]*proposal{}
	for i := range kept {
		if hit := &kept[i]; hit.Effect != nil && wanted.takes(hit.Rule) {
			k := key{hit.Place, hit.Rule.Remedy}
			if byKey[k] == nil {
				byKey[k] = &proposal{}
				all = append(all, byKey[k])
			}
			byKey[k].hits = append(byKey[k].hits, hit)
		}
	}
	if len(all) == 0 {
		return nil
	}
	entries, menders := newEntries(t.base), map[findings.AgentID]mend.Mender{}
	for _, known := range agent.New() {
		menders[known.ID] = known.Mender
	}
	cost := 0
	for _, p := range all {
		entry, ok := entries.of(p.hits)
		// Half of the budget is kept for trying again.
		if !ok || !t.affords(1, 2*(cost+len(entry.Text.Content))) {
			continue
		}
		cost += len(entry.Text.Content)
		p.mends = p.hits[0].Rule.Remedy.Mends(t.base.Scan, p.hits, entry, menders[p.hits[0].Loaders[0].Agent])
		// A better mend that needs --unsafe must not be forestalled by a worse one.
		if i := slices.IndexFunc(p.mends, func(m mend.Mend) bool { return m.Unsafe }); i >= 0 && !wanted.Unsafe {
			p.mends = p.mends[:i]
		}
		p.mends = slices.DeleteFunc(p.mends, func(m mend.Mend) bool {
			return slices.ContainsFunc(accepted[entry.Place.Path], func(span document.Span) bool { return overlap(span, m.Span) })
		})
	}
	all = slices.DeleteFunc(all, func(p *proposal) bool { return len(p.mends) == 0 })
	slices.SortStableFunc(all, func(a, b *proposal) int {
		return cmp.Or(cmp.Compare(a.place().Path, b.place().Path), b.place().Span.Start-a.place().Span.Start, cmp.Compare(a.hits[0].Rule.Remedy, b.hits[0].Rule.Remedy))
	})
	return all
}

func overlap(a, b document.Span) bool { return a.Start < b.End && b.Start < a.End }

// entries finds the node and the neighbours of a hit's place.
type entries struct {
	*engine.Analysis
	effects map[string][]*effect.Effect
	nodes   map[string]map[nodeKey]*document.Node
}

// nodeKey has the address because an alias shares the span of its anchor.
type nodeKey struct {
	span    document.Span
	address string
}

func newEntries(a *engine.Analysis) entries {
	all := entries{Analysis: a, effects: map[string][]*effect.Effect{}, nodes: map[string]map[nodeKey]*document.Node{}}
	for _, e := range a.Effects {
		all.effects[e.Place.Path] = append(all.effects[e.Place.Path], e)
	}
	return all
}

func (all entries) of(hits []*rule.Hit) (mend.Entry, bool) {
	place := hits[0].Place
	text, err := all.Library.Text(place.Path)
	if err != nil || place.Text != nil || len(hits[0].Loaders) == 0 {
		return mend.Entry{}, false
	}
	if doc := all.Library.Parsed(place.Path, edit.Formats()...); doc != nil && all.nodes[place.Path] == nil {
		all.nodes[place.Path] = map[nodeKey]*document.Node{}
		for n := range doc.Root.Walk() {
			all.nodes[place.Path][nodeKey{n.Entry(), n.Address()}] = n
		}
	}
	entry := mend.Entry{Place: place, Text: text, InFile: all.effects[place.Path], Node: all.nodes[place.Path][nodeKey{place.Span, hits[0].Effect.Address}]}
	for _, hit := range hits {
		entry.Faults = append(entry.Faults, hit.Effect)
	}
	return entry, true
}
