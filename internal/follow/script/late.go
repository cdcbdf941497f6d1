package script

import (
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// late walks code again once something that it has read changes, since a callback, a generator
// or an async function runs later than it is walked. A large program goes without.
type late struct {
	ev *evaluator
	// open counts the calls and generators that are being walked, and read holds all that they have read.
	open int
	read []thingRead
	// due holds the runs to repeat after the current statement, and isRepeating is set while they are.
	due         []*lateRun
	isRepeating bool
}

// lateRun is a call, or a generator expression, that has acted.
type lateRun struct {
	state  *function
	repeat func()
	// isLazy is set if it surely runs after it is walked, and so may see any value that comes later, not only the last.
	isLazy, isDue bool
}

// reader is a list of the runs that have read a variable, a list or an object.
type reader struct {
	run  *lateRun
	next *reader
}

type thingRead struct {
	readers **reader
	born    int
}

func (l *late) isOn() bool { return !l.ev.isLarge() && !l.ev.doubt.Has(event.Untaken) }

// noteRead is told of each variable, list and object that is read.
func (l *late) noteRead(readers **reader, born int) {
	if l.open > 0 && l.isOn() {
		l.read = append(l.read, thingRead{readers, born})
	}
}

// watch walks some code. If that acts, it becomes a reader of all that it has read, through the run that it then describes.
func (l *late) watch(walk func(), describe func() *lateRun) {
	l.ev.clock++
	start, clock, effects := len(l.read), l.ev.clock, l.ev.unit.at.Effects
	l.open++
	walk()
	if l.open--; l.ev.unit.at.Effects > effects && l.isOn() && !l.isRepeating {
		run := describe()
		l.ev.meter.total += (len(l.read) - start) / 16
		for _, read := range l.read[start:] {
			// What the code has made itself, it would make again.
			if readers := read.readers; read.born < clock && (*readers == nil || (*readers).run != run) {
				*readers = &reader{run, *readers}
			}
		}
	}
	if l.open == 0 {
		l.read = l.read[:0]
	}
}

// noteChange is told of a new value in what some runs have read.
func (l *late) noteChange(readers *reader, v *value) {
	if readers == nil || v == nil || v.detail() == 0 && !v.origins.Has(telling) || !l.isOn() {
		return
	}
	for count := 1; readers != nil; readers, count = readers.next, count+1 {
		run := readers.run
		if count%16 == 0 {
			l.ev.meter.total++
		}
		if run.state.active > 0 {
			continue
		}
		if !run.state.isDeferred {
			run.state.isDeferred, l.ev.functions.later = true, append(l.ev.functions.later, run.repeat)
		}
		if run.isLazy && !run.isDue && !l.isRepeating && l.ev.digest(v).notable != 0 {
			run.isDue, l.due = true, append(l.due, run)
		}
	}
}

// repeatDue comes after each statement.
func (l *late) repeatDue() {
	if len(l.due) == 0 || l.isRepeating {
		return
	}
	l.isRepeating = true
	for _, run := range l.due {
		run.isDue = false
		run.repeat()
	}
	l.due, l.isRepeating = nil, false
}

// generator evaluates Python's generator expression where it is written, which is the soonest that it can run.
func (l *late) generator(n *syntax.Node) (result *value) {
	ev, where := l.ev, l.ev.position
	l.watch(func() { result = ev.statements.block(n) }, func() *lateRun {
		return &lateRun{state: &function{}, isLazy: true, repeat: func() {
			outer := ev.position
			ev.position = where
			ev.frame = &frame{isGuess: true}
			ev.doubting(event.Optional, func() { ev.branches.aside(func() { ev.statements.block(n) }) })
			ev.position = outer
		}}
	})
	return result
}
