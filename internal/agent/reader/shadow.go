package reader

import (
	"slices"
	"sort"

	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/document"
)

// reportShadows reports the duplicate keys that matter: a person reads the
// first value and the agent takes the last.
func (s *scan) reportShadows() {
	var starts map[string][]int
	// One large value can shadow many small ones.
	winners := map[*document.Node]string{}
	canonical := func(n *document.Node) string {
		if _, ok := winners[n]; !ok {
			winners[n] = n.Canonical()
		}
		return winners[n]
	}
	for _, file := range s.parsed {
		for _, shadow := range file.doc.Shadowed {
			if starts == nil {
				starts = s.wideningStarts()
			}
			owner := file.readers[0]
			hides := containsOffset(starts[owner.Path], shadow.Winner) || file.config && holdsGuard(shadow.Lost)
			if hides && shadow.Lost.Canonical() != canonical(shadow.Winner) {
				does := "takes the last of several " + effect.Quote(shadow.Winner.Key) + " keys, so the earlier value is a decoy"
				for _, f := range file.listedReaders() {
					f.AddAt(shadow.Winner.KeySpan, shadow.Winner.Address(), effect.Defect{Fault: effect.Ambiguous, Does: does}, f.Root.defaultLoading())
				}
			}
		}
	}
}

// wideningStarts returns, for each file, the sorted offsets of the entries that run or widen something.
func (s *scan) wideningStarts() map[string][]int {
	starts := map[string][]int{}
	for _, e := range s.effects.list {
		if widens(e) {
			starts[e.Place.Path] = append(starts[e.Place.Path], e.Place.Span.Start)
		}
	}
	for _, offsets := range starts {
		slices.Sort(offsets)
	}
	return starts
}

func widens(e *effect.Effect) bool {
	switch what := e.What.(type) {
	case effect.Defect, effect.Inert, effect.Instructions, effect.Secret:
		return false
	case effect.Run:
		return !what.Manual
	case effect.Variable:
		return what.Injects != ""
	case effect.Loosen:
		return what.How != effect.Minor
	default:
		return !e.IsGuard() && e.IsHonoured()
	}
}

func containsOffset(sorted []int, member *document.Node) bool {
	i := sort.SearchInts(sorted, member.KeySpan.Start)
	return i < len(sorted) && sorted[i] < member.Span.End
}

// holdsGuard reports whether a discarded value looks as if it denied something.
func holdsGuard(lost *document.Node) bool {
	for n := range lost.Walk() {
		if (n.Key == "deny" || n.Key == "ask") && len(n.Children) > 0 || n.Text == "deny" {
			return true
		}
	}
	return false
}
