package script

import (
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

const (
	// repeatTicks is what the repeats in the middle of a program may take, and maxLastRepeats how often one run is repeated at its end.
	repeatTicks    = 10_000
	maxLastRepeats = 3
)

// timing says when code runs, given where it is walked.
type timing uint8

const (
	atOnce timing = iota
	// whenAskedFor is that of a generator or an async function, which is over once all its results have been taken.
	whenAskedFor
	atAnyTime
)

// late walks code again once something that it has read changes, since a callback, a generator
// or an async function runs later than it is walked. What it cannot walk again leaves a gap.
type late struct {
	ev *evaluator
	// open counts the calls and generators that are being walked, and read holds all that they have read.
	open int
	read []thingRead
	// latest holds the runs of the last expression that started any for later.
	latest []*lateRun
	// due holds the runs to repeat at the next chance, and repeating is the one that is under way.
	due       []*lateRun
	repeating *lateRun
	// ticks is the work of all repeats, which does not make a program large.
	ticks int
}

// lateRun is one call, or one generator expression.
type lateRun struct {
	// start is the expression that started it, and began the evaluator's clock at that time.
	start  *syntax.Node
	began  int
	timing timing
	repeat func() *value
	// result is the digest of what it gave, which the code around it has gone on with.
	result               uint64
	isDue, isDueAtTheEnd bool
	lastRepeats          int
}

// readers is a list of the runs that have read a variable, a list or an object.
type readers struct {
	run  *lateRun
	next *readers
}

type thingRead struct {
	readers    **readers
	born       int
	isVariable bool
}

func (l *late) isOn() bool { return !l.ev.isLarge() && !l.ev.doubt.Has(event.Untaken) }

// noteRead is told of each variable, list and object that is read.
func (l *late) noteRead(read thingRead) {
	if l.open > 0 && l.isOn() {
		l.read = append(l.read, read)
	}
}

// watch walks some code, and makes it a reader of all that it has read. describe is asked only once that has happened.
func (l *late) watch(start *syntax.Node, walk func() (*value, timing), describe func() (repeat func() *value)) *value {
	ev := l.ev
	ev.clock++
	first, began, effects := len(l.read), ev.clock, ev.unit.at.Effects
	l.open++
	result, when := walk()
	l.open--
	switch {
	case l.repeating != nil, when == atOnce && ev.unit.at.Effects == effects:
	case l.isOn():
		l.add(&lateRun{start: start, began: began, timing: when, repeat: describe(), result: ev.digestOf(result).exact}, l.read[first:])
	case when != atOnce:
		ev.gap(nil, "holds too much code to follow what runs later with the values that it then has")
	}
	if l.open == 0 {
		l.read = l.read[:0]
	}
	return result
}

func (l *late) add(run *lateRun, reads []thingRead) {
	l.ev.meter.total += len(reads) / 16
	for _, read := range reads {
		isOwn, list := read.born >= run.began, read.readers
		// Only a variable can be changed from outside the run that made it, or matter to one that is over.
		matters := !isOwn && run.timing != atOnce || read.isVariable && (!isOwn || run.timing != atOnce)
		if matters && (*list == nil || (*list).run != run) {
			*list = &readers{run, *list}
		}
	}
	if run.timing == whenAskedFor {
		if len(l.latest) > 0 && l.latest[0].start != run.start {
			l.latest = l.latest[:0]
		}
		l.latest = append(l.latest, run)
	}
}

// drain is told of a call that, in Python, takes all the results of its first argument, as list(…) does.
func (l *late) drain(call *syntax.Node) {
	argument := call.Kid(1)
	if argument.Is(syntax.Spread) {
		argument = argument.Kid(0)
	}
	if l.ev.language == known.LangPython && len(l.latest) > 0 && l.latest[0].start == argument {
		for _, run := range l.latest {
			run.timing = atOnce
		}
		l.latest = l.latest[:0]
	}
}

// noteChange is told of a new value in something that has readers.
func (l *late) noteChange(changed thingRead) {
	ev := l.ev
	if ev.doubt.Has(event.Untaken) {
		return
	}
	for list, count := *changed.readers, 1; list != nil; list, count = list.next, count+1 {
		if count%16 == 0 {
			ev.meter.total++
			l.ticks++
		}
		switch run := list.run; {
		case run == l.repeating:
		case run.timing == atOnce:
			// It is over, but code whose caller is not seen may have come before it.
			if changed.isVariable && l.repeating == nil && ev.frame.isGuess && run.began < ev.frame.outermost && changed.born < run.began {
				l.repeatAtTheEnd(run)
			}
		case changed.born >= run.began:
			l.miss() // A repeat would make a variable of its own.
		case l.repeating != nil:
			l.repeatAtTheEnd(run)
		case !run.isDue:
			run.isDue, l.due = true, append(l.due, run)
		}
	}
}

// repeatDue comes after each assignment and statement, since a value may be set back before the end.
func (l *late) repeatDue() {
	if len(l.due) == 0 || l.repeating != nil {
		return
	}
	due := l.due
	l.due = nil
	for _, run := range due {
		if run.isDue = false; l.ticks < repeatTicks {
			l.repeat(run)
		} else if !run.isDueAtTheEnd {
			l.miss()
			l.repeatAtTheEnd(run)
		}
	}
}

func (l *late) repeatAtTheEnd(run *lateRun) {
	switch {
	case run.isDueAtTheEnd:
	case run.lastRepeats == maxLastRepeats:
		l.miss()
	default:
		run.isDueAtTheEnd, run.lastRepeats = true, run.lastRepeats+1
		l.ev.functions.later = append(l.ev.functions.later, func() {
			run.isDueAtTheEnd = false
			l.repeat(run)
		})
	}
}

func (l *late) repeat(run *lateRun) {
	ev := l.ev
	before := ev.meter.total - l.ticks
	ev.names.epoch++ // No earlier call may stand in for this one.
	l.repeating = run
	result := run.repeat()
	l.repeating, l.ticks = nil, ev.meter.total-before
	if run.timing != atOnce && ev.digestOf(result).exact != run.result {
		l.miss()
	}
}

func (l *late) miss() {
	l.ev.gap(nil, "changes a value before the code that uses it has run")
}

// generator evaluates Python's generator expression where it is written, which is the soonest that it can run.
func (l *late) generator(n *syntax.Node) *value {
	ev, where := l.ev, l.ev.position
	return l.watch(n, func() (*value, timing) { return ev.statements.block(n), whenAskedFor }, func() func() *value {
		return func() (result *value) {
			outer := ev.position
			ev.position = where
			ev.frame = &frame{isGuess: true}
			ev.doubting(event.Optional, func() { ev.branches.aside(func() { result = ev.statements.block(n) }) })
			ev.position = outer
			return result
		}
	})
}
