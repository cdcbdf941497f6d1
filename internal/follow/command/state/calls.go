package state

import (
	"slices"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/walk"
)

// Calls holds the unfinished calls of each function, script and target of one command. Its zero value is empty.
type Calls struct {
	active map[string]activation
	// repeats counts the unfinished calls that are inside another of the same name.
	repeats int
}

type activation struct {
	calls int
	args  []string
	// leaveOut is told when a further call is not followed.
	leaveOut func()
}

// Skips reports whether a call of this name is unfinished, for a caller that then makes no other.
func (c *Calls) Skips(name string) bool {
	outer := c.active[name]
	if outer.calls > 0 {
		outer.leaveOut()
	}
	return outer.calls > 0
}

// Recursing reports whether code is running inside itself, so that no test can be decided.
func (c *Calls) Recursing() bool { return c.repeats > 0 }

// Enter runs a body unless it is recursing to no purpose. The second call takes every branch. A third that is not
// working through its arguments gets them merged, which stands for any order that later calls could put them in.
func (c *Calls) Enter(at *walk.Cursor, name string, args []string, body func(args []string) string) string {
	outer := c.active[name]
	if outer.calls > 1 && len(args) >= len(outer.args) {
		if outer.calls > 2 || slices.Equal(args, outer.args) {
			outer.leaveOut()
			at.NotUnderstood(event.NoRow, "calls itself more often than is followed", "")
			return at.Holes.FromUser("…")
		}
		args = slices.Repeat([]string{at.Choice(args...)}, len(args))
	}
	if c.active == nil {
		c.active = map[string]activation{}
	}
	repeats, leaveOut := c.repeats, outer.leaveOut
	if outer.calls == 0 {
		w, since := at.Walk, at.Recordings()
		leaveOut = func() { w.LeaveOut(since) }
	}
	c.active[name], c.repeats = activation{outer.calls + 1, args, leaveOut}, repeats+outer.calls
	defer func() { c.active[name], c.repeats = outer, repeats }()
	return body(args)
}
