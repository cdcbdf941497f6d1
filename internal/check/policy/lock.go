package policy

import (
	"cmp"
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/output/terminal"
	"github.com/ontrust/ontrust/internal/parse/document"
)

// LockName is where a repository keeps its approvals.
const LockName = ".ontrust.lock"

// Lock is a set of approvals, each bound to content.
type Lock struct {
	Path      string
	Approvals []Approval
	layout    lockLayout
}

// Approval lets some rules pass on one entry, for as long as its content stays the same.
type Approval struct {
	// Only Rules and Content are matched. The rest is for a reviewer, and to explain a lapse.
	Path    string            `toml:"path"`
	Does    string            `toml:"does"`
	Reason  string            `toml:"reason,omitempty"`
	Rules   []findings.RuleID `toml:"rules"`
	Content string            `toml:"content"`
	// Reaches holds a short digest of each file or entry that Content covers.
	Reaches map[string]string `toml:"reaches,omitempty"`
	// listed is what older locks have in place of Reaches: the names alone.
	listed []string
	span   document.Span
	// comments stood above the entry. written is its own text, for as long as it has not changed.
	comments, written string
}

// NewLock approves a scan's hits. It leaves out those whose content cannot be read.
func NewLock(scan *facts.Scan, hits []rule.Hit) *Lock {
	lock := &Lock{Path: LockName}
	position, binder := map[string]int{}, newBinder(scan)
	for _, hit := range hits {
		bound, ok := binder.bind(&hit)
		if !ok {
			continue
		}
		content := bound.content()
		i, seen := position[content]
		if !seen {
			entry := entryOf(&hit)
			i, position[content] = len(lock.Approvals), len(lock.Approvals)
			lock.Approvals = append(lock.Approvals, Approval{Path: entry.path, Does: entry.does, Reaches: bound.reaches(), Content: content})
		}
		lock.Approvals[i].allow(hit.Rule.ID)
	}
	slices.SortFunc(lock.Approvals, compareApprovals)
	return lock
}

func compareApprovals(a, b Approval) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Does, b.Does), cmp.Compare(a.Content, b.Content))
}

func (a *Approval) allow(rules ...findings.RuleID) {
	for _, id := range rules {
		if !slices.Contains(a.Rules, id) {
			a.Rules = append(a.Rules, id)
		}
	}
}

// entry is how a lock describes what it approves.
type entry struct{ path, does string }

func (a *Approval) entry() entry { return entry{a.Path, a.Does} }

func entryOf(hit *rule.Hit) entry {
	if hit.Effect != nil {
		return entryOfEffect(hit.Effect)
	}
	return entry{terminal.Escape(hit.Place.Path), terminal.Escape(hit.Summary)}
}

func entryOfEffect(e *effect.Effect) entry {
	return entry{terminal.Escape(e.Place.Path), terminal.Escape(e.What.Summary())}
}

// covers reports whether an approval lists a hit's rule, or took a routine grant for worse. Any approval covers
// a diff's news about that very content, since no scan raises those rules.
func (a *Approval) covers(hit *rule.Hit) bool {
	return hit.Rule.Is(&rule.ReachedCodeChanged) || hit.Rule.Is(&rule.DownloadAdded) || hit.Rule.Is(&rule.CapabilityAdded) || hit.IsMilderThan(a.Rules) ||
		slices.ContainsFunc(hit.Names(), func(name rule.Name) bool { return slices.Contains(a.Rules, name.Rule) })
}

func (l *Lock) place(approval Approval) effect.Place {
	return effect.Place{Path: l.Path, Span: approval.span}
}
