package rule

import (
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// takeover moves some hits to another rule. They are first judged and fingerprinted
// as they always were, so that the ignores and approvals that users have stored still match.
type takeover struct {
	from []*Rule
	when func(*facts.Scan, *Hit) bool
	// detail is added to each hit that is taken.
	detail string
}

// Name is how a policy or a lock refers to a hit.
type Name struct {
	Rule        findings.RuleID
	Fingerprint string
}

// Names returns the hit's name, and then those that it had before.
func (h *Hit) Names() []Name {
	return append([]Name{{h.Rule.ID, h.Fingerprint}}, h.Former...)
}

// IsMilderThan reports whether a hit calls a grant routine that one of some rules, in an earlier release, took for worse.
func (h *Hit) IsMilderThan(rules []findings.RuleID) bool {
	return h.Rule == &autoApproval && (slices.Contains(rules, anyCommandAllowed.ID) || slices.Contains(rules, riskyCommandAllowed.ID))
}

// takeOver gives each rule the hits that it takes. A hit moves again if a later rule takes it too.
func takeOver(s *facts.Scan, hits []Hit) {
	for _, rule := range All() {
		if rule.takes.when == nil {
			continue
		}
		var own []*Hit
		for i := range hits {
			h := &hits[i]
			if h.Effect != nil && slices.Contains(rule.takes.from, h.Rule) && rule.takes.when(s, h) {
				h.Former, h.Rule = h.Names(), rule
				h.Detail = joinSentences(h.Detail, rule.takes.detail)
			}
			if h.Rule == rule {
				own = append(own, h)
			}
		}
		// The rule's own hits come first, so that those it takes do not renumber them.
		slices.SortStableFunc(own, func(a, b *Hit) int { return len(a.Former) - len(b.Former) })
		numbering := newNumbering()
		for _, h := range own {
			numbering.name(h)
		}
	}
}

func mitigatedBy(mitigation effect.Mitigation) func(*facts.Scan, *Hit) bool {
	return func(_ *facts.Scan, h *Hit) bool { return h.Effect.Mitigation() == mitigation }
}
