package script

import (
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/walk"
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
	// whenAskedFor is that of a generator or an async function, whose result the program goes on with.
	whenAskedFor
	// atAnyTime is that of a timer or a handler.
	atAnyTime
	// drained is that of a generator that has been used up.
	drained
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
	// start is the expression in code that started it, and began the evaluator's clock at that time.
	start  *syntax.Node
	code   *walk.Code
	began  int
	timing timing
	repeat func() *value
	// result is the digest of what it gave, which the code around it has gone on with.
	result               uint64
	isDue, isDueAtTheEnd bool
	lastRepeats          int
	lastChange           repeatedChange
}

// repeatedChange is what the repeat of another run has stored, and where.
type repeatedChange struct {
	in    **readers
	value uint64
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

// watch walks some code. If that runs later, or acts, it becomes a reader of all that it has read, and repeater is asked how to repeat it.
func (l *late) watch(start *syntax.Node, body func() (*value, timing), repeater func() func() *value) *value {
	ev := l.ev
	ev.clock++
	first, began, effects := len(l.read), ev.clock, ev.unit.at.Effects
	l.open++
	result, when := body()
	l.open--
	if l.repeating == nil && (when != atOnce || ev.unit.at.Effects > effects) {
		if l.isOn() {
			l.add(&lateRun{start: start, code: ev.code, began: began, timing: when, repeat: repeater(), result: ev.digestOf(result).exact}, l.read[first:])
		} else if when != atOnce {
			ev.gap(nil, "holds too much code to follow what runs later with the values that it then has")
		}
	}
	if l.open == 0 {
		l.read = l.read[:0]
	}
	return result
}

func (l *late) add(run *lateRun, reads []thingRead) {
	l.ev.meter.total += len(reads) / 16
	for _, read := range reads {
		if list := read.readers; run.dependsOn(read) && (*list == nil || (*list).run != run) {
			*list = &readers{run, *list}
		}
	}
	if run.timing == whenAskedFor {
		if len(l.latest) > 0 && l.latest[0].start != run.start {
			l.latest = nil
		}
		l.latest = append(l.latest, run)
	}
}

// dependsOn reports whether a later change to something that the run has read could matter.
func (run *lateRun) dependsOn(read thingRead) bool {
	isOwn := read.born >= run.began
	if run.timing == atOnce {
		return read.isVariable && !isOwn
	}
	return read.isVariable || !isOwn
}

// generators returns the runs that a Python expression has just left to be asked for their results.
func (l *late) generators(n *syntax.Node) []*lateRun {
	if n.Is(syntax.List) && len(n.Kids) == 1 && n.Kid(0).Is(syntax.Spread) {
		n = n.Kid(0) // One in brackets.
	}
	if n.Is(syntax.Spread) && n.Kid(0).Is(syntax.Block) {
		n = n.Kid(0)
	}
	if l.ev.language != known.LangPython || len(l.latest) == 0 || l.latest[0].start != n {
		return nil
	}
	return l.latest
}

// drain is told of generators that nothing can ask again, such as the one in list(…).
func drain(runs []*lateRun) {
	for _, run := range runs {
		run.timing = drained
	}
}

// noteChange is told of a new value in something that has readers.
func (l *late) noteChange(changed thingRead, v *value) {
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
		case run == l.repeating, run.timing == drained:
		case run.timing == atOnce:
			// This call is over, but the language or the agent may call the function again unseen.
			if l.repeating == nil && (v.detail() > 0 || v.origins.Has(telling)) {
				l.repeatAtTheEnd(run)
			}
		case changed.born >= run.began:
			// A repeat would make a variable of its own.
			if l.repeating == nil {
				l.miss(run)
			}
		case l.repeating != nil:
			// Handlers that set each other's flags would never come to an end.
			if change := (repeatedChange{changed.readers, ev.digest(v).exact}); change != run.lastChange {
				run.lastChange = change
				l.repeatAtTheEnd(run)
			}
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
			l.miss(run)
			l.repeatAtTheEnd(run)
		}
	}
}

func (l *late) repeatAtTheEnd(run *lateRun) {
	switch {
	case run.isDueAtTheEnd:
	case run.lastRepeats == maxLastRepeats:
		l.miss(run)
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
	if run.timing == whenAskedFor && ev.digestOf(result).exact != run.result {
		l.miss(run)
	}
}

func (l *late) miss(run *lateRun) {
	ev, here := l.ev, l.ev.code
	ev.code = run.code
	ev.gap(run.start, "starts code that runs later, with values that were not all followed")
	ev.code = here
}

// generator evaluates Python's generator expression where it is written, which is the soonest that it can run.
func (l *late) generator(n *syntax.Node) *value {
	ev, where := l.ev, l.ev.position
	block := func() *value { return ev.statements.block(n) }
	return l.watch(n, func() (*value, timing) { return block(), whenAskedFor }, func() func() *value {
		return func() *value { return ev.guessing(where, 0, block) }
	})
}
