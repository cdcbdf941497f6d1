package script

import (
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// maxDepth bounds nested nodes, calls and imports together.
const maxDepth = 20_000

// maxOutput is how much of what a program prints is kept as it is. After that only what is notable is.
const maxOutput = 2048

// evaluator holds the state of one program. The work is done by the parts that it names.
type evaluator struct {
	program Program
	shell   Shell
	meter   meter

	*maker
	branches    branches
	expressions expressions
	statements  statements
	names       names
	functions   functions
	modules     modules
	process     process

	position
	// doubt holds for all that is emitted now, beside what the cursor has.
	doubt    event.Doubt
	nesting  int
	output   strings.Builder
	usedArgs bool
}

// position is where in the program the evaluator is.
type position struct {
	language known.Language
	unit     *unit
	// code is the text that the nodes are in, which eval makes differ from the unit's.
	code  *walk.Code
	scope *scope
	frame *frame
}

func newEvaluator(scripts *Scripts, at walk.Cursor, shell Shell, program Program) *evaluator {
	at.Author = event.AScript
	ev := &evaluator{program: program, shell: shell}
	ev.meter.spend = func(steps int) bool { return ev.unit.at.Spend(steps) }
	ev.maker = &maker{holes: at.Holes, terms: at.Terms, meter: &ev.meter, library: known.LibraryOf(program.Language), named: map[string]string{}}
	ev.late = &late{ev: ev}
	ev.branches = branches{maker: ev.maker, reply: &at.Reply}
	ev.expressions, ev.statements, ev.names = expressions{ev}, statements{ev: ev, none: nothing()}, names{ev: ev}
	ev.functions = functions{ev: ev, states: map[*syntax.Node]*function{}}
	ev.modules = modules{ev: ev, scripts: scripts, loaded: map[moduleKey]*value{}}
	ev.process = newProcess(ev, at.Dir)
	ev.position = ev.modules.enter(at, program.Path, program.Code, true)
	return ev
}

// here gives the cursor at a node, or at the start of the unit for nil.
func (ev *evaluator) here(n *syntax.Node) *walk.Cursor { return new(ev.cursorAt(n)) }

// cursorAt is apart from here so that the compiler can inline that, and keep most cursors off the heap.
func (ev *evaluator) cursorAt(n *syntax.Node) walk.Cursor {
	at := ev.unit.at
	if n != nil {
		at.Place = ev.code.Locate(int(n.Start), int(n.End))
	}
	at.Dir, at.Doubt = ev.process.dir(), at.Doubt|ev.doubt
	at.DoubtIf(ev.branches.conditions > 0, event.Conditional)
	return at
}

// source is a node's text, cut short.
func (ev *evaluator) source(n *syntax.Node) string {
	const enough = 400
	if n == nil || int(n.End) > len(ev.code.Text) {
		return ""
	}
	return ev.code.Text[n.Start:min(n.End, n.Start+enough)]
}

// enter goes into a node unless a limit is passed. leave must follow if it does.
func (ev *evaluator) enter() bool {
	if ev.nesting >= maxDepth {
		ev.here(nil).PastLimit("runs code that is nested too deeply to read in full")
		return false
	}
	if !ev.meter.tick(1) {
		return false
	}
	ev.nesting++
	return true
}

func (ev *evaluator) leave() { ev.nesting-- }

func (ev *evaluator) eval(n *syntax.Node) *value {
	if n == nil {
		return nothing()
	}
	if !ev.enter() {
		return unknown()
	}
	v := ev.statements.eval(n)
	if v.fn != nil && !ev.doubt.Has(event.Untaken) && n.Kind != syntax.Function {
		v.fn.state.wanted = true
	}
	if v.parts != nil {
		ev.late.noteRead(thingRead{&v.parts.readers, v.parts.born, false})
	}
	ev.leave()
	// Whatever is done with a long text goes through it.
	if len(v.text) > longText && !ev.meter.tickOn(v.text) {
		return from(v.origins)
	}
	return v
}

const longText = 8 << 10

func (ev *evaluator) evalAll(nodes []*syntax.Node) []*value {
	values := make([]*value, len(nodes))
	for at, n := range nodes {
		values[at] = ev.eval(n)
	}
	return values
}

// doubting runs code with more doubts.
func (ev *evaluator) doubting(doubts event.Doubt, run func()) {
	outer := ev.doubt
	ev.doubt |= doubts
	run()
	ev.doubt = outer
}

// guessing walks code at its own position, for a caller that is not seen.
func (ev *evaluator) guessing(where position, doubts event.Doubt, run func() *value) (result *value) {
	outer := ev.position
	ev.position = where
	ev.frame = &frame{isGuess: true}
	ev.doubting(event.Optional|doubts, func() { ev.branches.aside(func() { result = run() }) })
	ev.position = outer
	return result
}

// noRow says that the table does not describe something, which a verb phrase names.
func (ev *evaluator) noRow(n *syntax.Node, does string) { ev.gap(n, does+", which is not known") }

// gap says what is not understood. A language that is only skimmed has said so once.
func (ev *evaluator) gap(n *syntax.Node, does string) {
	if at := &ev.unit.at; ev.language != known.LangOther && at.Config == "" && !(at.Doubt | ev.doubt).Has(event.Untaken) {
		ev.here(n).NotUnderstood(event.NoRow, does, "")
	}
}

// print sends a value to the program's output.
func (ev *evaluator) print(n *syntax.Node, v *value) {
	if ev.statements.redirected > 0 || ev.frame.isGuess || v.role == nothingRole || ev.doubt.Has(event.Untaken) {
		return
	}
	if isEnvironment(v) {
		ev.here(n).Environment()
	}
	text := ev.textOf(v)
	isOrdinaryRoom := ev.output.Len() < maxOutput && (v.further == 0 || ev.output.Len() == 0)
	if isOrdinaryRoom || v.origins.Has(partial.Foreign|partial.Secret) || ev.output.Len() < maxText && ev.holes.IsNotable(text) {
		ev.output.WriteString(text + "\n")
	}
	if ev.branches.reply.Running != 0 && (strings.Contains(text, "{") || ev.holes.Whole(text) && (v.isText || v.origins.Has(partial.File|partial.Excerpt))) {
		at := ev.here(n)
		at.Answer(text, func(text string) string { return ev.shell.Stored(*at, text) })
	}
}
