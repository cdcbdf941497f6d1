package walk

import (
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/judge"
	"github.com/ontrust/ontrust/internal/model/effect"
)

const (
	// searchSteps is what the searches of one scan share.
	searchSteps = 6_000_000
	// A search gives each top-level statement searchStepsPerByte for its length, so that a costly one cannot starve the next.
	searchStepsPerByte = 2
	searchStartSteps   = 2000
)

// Search reads files one by one for signs of intent, once a bound has kept a walk from following them together.
// It reads each file once in a scan.
type Search struct {
	stepsLeft int
	seen      map[string]bool
	// resumed holds the inner statements that have been given steps of their own.
	resumed map[effect.Place]bool
	queue   []func()
}

// NewSearch returns the search of one scan.
func NewSearch() *Search { return NewShortSearch(searchSteps) }

// NewShortSearch returns a search of a few steps.
func NewShortSearch(steps int) *Search {
	return &Search{stepsLeft: steps, seen: map[string]bool{}, resumed: map[effect.Place]bool{}}
}

// IsSpent reports whether the search has run out of steps.
func (s *Search) IsSpent() bool { return s.stepsLeft <= 0 }

// Later queues the reading of a file.
func (s *Search) Later(realPath string, read func()) {
	if !s.seen[realPath] {
		s.seen[realPath], s.queue = true, append(s.queue, read)
	}
}

// Searching goes through a command again as a search, and then through each file that this queues.
func (w *Walk) Searching(search *Search, command func(Cursor)) {
	w.settle()
	reply := w.Reply
	w.Search, w.Reply, w.budget, w.allowance = search, judge.Reply{}, 0, 0
	search.queue = append(search.queue, func() {
		command(Cursor{Walk: w, Context: event.Context{Doubt: event.Untaken}, Dir: w.Root})
	})
	for ; len(search.queue) > 0; search.queue = search.queue[1:] {
		w.refill(searchStartSteps)
		search.queue[0]()
		search.stepsLeft += max(w.budget, 0)
		w.budget = 0
	}
	w.Search, w.Reply = nil, reply
}

// Statement tells a search of the length of the top-level statement that comes next.
func (w *Walk) Statement(length int) {
	if w.Search != nil {
		w.refill(length * searchStepsPerByte)
	}
}

// IsStarved reports whether a search could go on, but has used up the steps of a top-level statement.
func (w *Walk) IsStarved() bool { return w.budget <= 0 && w.Search != nil && !w.Search.IsSpent() }

// Resume is Statement for one inside a starved statement, such as a script's only function. It gets steps only once, or a loop would have no end of them.
func (w *Walk) Resume(statement effect.Place) {
	if !w.Search.resumed[statement] {
		w.Search.resumed[statement] = true
		w.Statement(statement.Span.End - statement.Span.Start)
	}
}

func (w *Walk) refill(steps int) {
	// What came before is still paid for, but not out of these steps.
	w.budget -= w.Holes.TakeWork() / BytesPerStep
	w.Search.stepsLeft += min(w.budget, 0)
	steps = max(min(steps, w.Search.stepsLeft), 0)
	w.budget, w.Search.stepsLeft = max(w.budget, 0)+steps, w.Search.stepsLeft-steps
}

// Afresh returns the cursor for a file that a search reads by itself.
func (c Cursor) Afresh() Cursor {
	c.nesting = 0
	return c
}
