package walk

import (
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/judge"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/model/behaviour"
)

// Walk is the state of following one command.
type Walk struct {
	*Repository
	// Root and PluginRoot are absolute.
	Root, PluginRoot string
	Reply            judge.Reply
	// InputUses counts the times that something has looked at the hook's input.
	InputUses int
	// Stops counts the places at which code could not be followed, and Effects the events that could do harm.
	Stops, Effects int
	// Limited is set once a bound has left something unread.
	Limited bool
	// Search is set while files are read one by one, after a bound has been passed.
	Search *Search

	judge      *judge.Judge
	budget     int
	allowance  int
	spent      int
	paidFor    map[string]bool
	record     record
	recordings []*Recording
	replayed   map[*Recording]bool
}

// Start begins the walk of one command. root and pluginRoot start at the top of the tree.
func (r *Repository) Start(root, pluginRoot string) *Walk {
	allowance := max(min(r.stepsOfACommand(), r.stepsLeft), reserveSteps)
	return &Walk{
		Repository: r, Root: partial.InTree(root), PluginRoot: partial.InTree(pluginRoot), Reply: judge.NewReply(),
		judge: judge.New(r.Holes, r.Library, r.Terms, r.Names, r.isAgentConfig), budget: allowance, allowance: allowance, replayed: map[*Recording]bool{},
	}
}

// Finish ends the walk and returns what it found.
func (w *Walk) Finish() behaviour.Trail {
	w.settle()
	if approval := w.Reply.Approves(); approval != nil {
		w.judge.Hear(approval)
	}
	return w.judge.Trail()
}

// settle takes what has been spent from the scan's steps.
func (w *Walk) settle() {
	w.stepsLeft -= w.allowance - w.budget
	w.allowance = w.budget
}

// HasBudget reports whether the walk may go on.
func (w *Walk) HasBudget() bool { return w.budget > 0 }

// Spent returns the steps that the walk has taken.
func (w *Walk) Spent() int { return w.spent }

// payFor adds to the budget for the size of a file, once, if the scan has steps left.
func (w *Walk) payFor(realPath string, size int) {
	if w.paidFor[realPath] || w.Search != nil || w.budget <= 0 || w.Ration != nil && len(w.paidFor) >= w.Ration.Files {
		return
	}
	if w.paidFor == nil {
		w.paidFor = map[string]bool{}
	}
	w.paidFor[realPath] = true
	w.settle()
	grant := max(min(size/sourceBytesPerStep, w.stepsLeft-w.budget), 0)
	w.budget, w.allowance = w.budget+grant, w.allowance+grant
}

func (w *Walk) hear(e *event.Event) {
	if mayHarm(e) {
		w.Effects++
	}
	if !judge.Matters(e) {
		return
	}
	for _, recording := range w.recordings {
		recording.add(e)
	}
	w.judge.Hear(e)
}

// mayHarm reports whether an event, with other values, could be part of an attack.
func mayHarm(e *event.Event) bool {
	switch e.Kind {
	case event.Read:
		return e.Object == event.File
	case event.NotUnderstood:
		return false
	default:
		return e.Object != event.Source && e.Object != event.Program
	}
}
