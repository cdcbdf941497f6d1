package script

import (
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// closure is a function of the script's own, with what it can see.
type closure struct {
	position
	node  *syntax.Node
	name  string
	self  *value
	state *function
}

// function is what is remembered of a definition across its calls.
type function struct {
	// walked is set after any call, and taken after one outside the branches that do not run.
	walked, taken bool
	// wanted is set once code that runs has named it.
	wanted bool
	// handedOver is set once code that is not followed may call it.
	handedOver bool
	// yields is set on a generator.
	yields bool
	// doubt is what held where it was defined.
	doubt  event.Doubt
	active int
	cost   cost
}

// frame is one call.
type frame struct {
	// fn is nil at the top of a file.
	fn *closure

	result *value
	// truths holds what is returned for a request that matches none of the hook's tests.
	truths    []truth
	postponed []func()
	// isGuess is set under a function that nothing here is seen to call.
	isGuess bool
	// answers is set in a plugin's handler whose result answers a prompt.
	answers bool
	// outermost is the clock when the first of the unfinished calls began.
	outermost int
}

// functions follows calls of the script's own functions.
type functions struct {
	ev     *evaluator
	states map[*syntax.Node]*function
	// defined holds each function once, and later the calls that others may make of them.
	defined []*closure
	later   []func()
}

func (f *functions) define(n *syntax.Node) *value {
	ev := f.ev
	fn := &closure{position: ev.position, node: n, name: n.Text, state: f.states[n]}
	if fn.state == nil {
		fn.state = &function{doubt: ev.doubt & event.Untaken}
		f.states[n], f.defined = fn.state, append(f.defined, fn)
		if !ev.unit.isMain {
			ev.modules.scripts.group.resume(n, fn.state)
		}
	}
	fn.state.doubt &= ev.doubt
	return &value{fn: fn}
}

// finish makes the calls that others may make: of functions that were handed over, and of those that nothing here calls.
// One whose name is called somewhere waits for the rest, which may yet give it real arguments.
func (f *functions) finish() {
	ev := f.ev
	var waiting []*closure
	for len(f.later)+len(f.defined)+len(waiting) > 0 {
		switch {
		case len(f.later) > 0:
			next := f.later[0]
			f.later = f.later[1:]
			next()
		case len(f.defined) > 0:
			fn := f.defined[0]
			if f.defined = f.defined[1:]; fn.state.taken {
				continue
			}
			if fn.unit.file.calls(fn.name) || fn.state.walked {
				waiting = append(waiting, fn)
			} else {
				f.guess(fn, &call{ev: ev, node: fn.node, rest: unknown()})
			}
		default:
			if fn := waiting[0]; !fn.state.walked || fn.state.wanted && !fn.state.taken {
				f.guess(fn, &call{ev: ev, node: fn.node, rest: unknown()})
			}
			waiting = waiting[1:]
		}
	}
}

// guess walks a function for a caller that is not seen. It gives the result, or nil if it was not walked.
func (f *functions) guess(fn *closure, c *call) *value {
	ev, given := f.ev, orUnknown(c.rest).origins
	if f.isProjectsOwn(fn) && !given.Has(telling) {
		return nil
	}
	group, untaken := ev.modules.scripts.group, (fn.state.doubt | fn.unit.at.Doubt).Has(event.Untaken)
	isTold := group.has(fn.node, untaken)
	if (isTold || fn.unit.file.quiet[fn.node]) && ev.names.notableEpoch == 0 && len(given) == 0 && ev.isLarge() {
		if isTold {
			group.skips++
		}
		ev.gap(fn.node, "holds too much code to list what is not known in it")
		return nil
	}
	if !isTold && !ev.meter.exhausted {
		group.walked[fn.node] = untaken
	}
	effects, imports := ev.unit.at.Effects, ev.modules.imports
	defer func() {
		if ev.unit.at.Effects == effects && ev.modules.imports == imports && !ev.meter.exhausted && len(given) == 0 {
			fn.unit.file.quiet[fn.node] = true
		}
		if ev.meter.exhausted && !isTold {
			delete(group.walked, fn.node)
		}
	}()
	fn.unit.at.Statement(int(fn.node.End - fn.node.Start))
	ev.meter.exhausted = !fn.unit.at.HasBudget()
	return ev.guessing(fn.position, fn.state.doubt, func() *value {
		result := f.call(fn, c)
		f.handOverLibrary(fn.node, result)
		return result
	})
}

// isProjectsOwn reports whether a function is part of a large project that a tool's config has merely imported.
// All of that counts as the project's code, as its tests do, and is followed only where it is called.
func (f *functions) isProjectsOwn(fn *closure) bool {
	at := &fn.unit.at
	return at.Config != "" && at.Config != fn.unit.path && (f.ev.isLarge() || at.Search != nil && at.Ration != nil)
}

// handOver is told of values that go to code which is not followed. That code may call the functions among them.
func (f *functions) handOver(n *syntax.Node, values ...*value) {
	f.eachCallable(values, func(v *value) {
		switch fn := v.fn; {
		case fn == nil:
			f.handOverLibrary(n, v)
		case !fn.state.handedOver && !f.ev.doubt.Has(event.Untaken):
			fn.state.handedOver = true
			c := &call{ev: f.ev, node: fn.node, rest: f.ev.piece(values...)}
			f.later = append(f.later, func() { f.guess(fn, c) })
		}
	})
}

// handOverGroup hands over all that a group stands for, once.
func (f *functions) handOverGroup(n *syntax.Node, group *value) {
	for pending := []*value{group}; len(pending) > 0 && f.ev.meter.tick(1); pending = pending[1:] {
		switch v := pending[0]; {
		case v.role == groupRole && !v.grouped.handedOver:
			v.grouped.handedOver, pending = true, append(pending, v.grouped.members...)
		case v.parts != nil && v.parts.isClass:
			f.handOver(n, v.items()...)
		case v.role != groupRole:
			f.handOver(n, v)
		}
	}
}

// handOverLibrary takes the library functions in a value for called, with arguments that are not known.
func (f *functions) handOverLibrary(n *syntax.Node, given *value) {
	ev := f.ev
	f.eachCallable([]*value{given}, func(v *value) {
		if v.api == "" || v.parts != nil {
			return
		}
		row, ok := ev.library.Call(v.api)
		if ok && row.Does.Acts() || !ok && (ev.library.HasModule(v.api) || isSystemFunction(v.api)) && !isHarmless(ev.library, v.api) {
			callLibrary(v, &call{ev: ev, node: n, rest: unknown()})
		}
	})
}

// isSystemFunction reports whether a name with no row is that of a function, and no constant, in a module that acts.
func isSystemFunction(api string) bool {
	module, name, _ := strings.Cut(api, ".")
	return slices.Contains([]string{"os", "subprocess", "shutil", "socket", "pty", "fs", "child_process", "net", "vm"}, module) &&
		name == strings.ToLower(name[:min(len(name), 1)])+name[min(len(name), 1):] && !strings.Contains(name, ".") && name != "constants"
}

func isHarmless(library *known.Library, module string) bool {
	row, ok := library.Call(module + ".?")
	return ok && !row.Does.Acts()
}

// eachCallable visits the functions in some values, and in the lists and objects that they hold.
func (f *functions) eachCallable(values []*value, visit func(*value)) {
	var seen map[*parts]bool
	for values = slices.Clip(values); len(values) > 0 && f.ev.meter.tick(1); values = values[1:] {
		switch v := values[0]; {
		case v.also != nil:
			values = append(values, v.also...)
		case v.fn != nil || v.api != "":
			visit(v)
		case v.parts != nil && !v.parts.isClass && !seen[v.parts] && (v.parts.isModule || f.ev.digest(v).hasCallable):
			if seen == nil {
				seen = map[*parts]bool{}
			}
			if seen[v.parts], values = true, append(values, v.items()...); v.parts.rest != nil {
				values = append(values, v.parts.rest)
			}
		}
	}
}

// call follows a call into a function, or stands in for it where that would say nothing new.
func (f *functions) call(fn *closure, c *call) *value {
	ev, state := f.ev, fn.state
	signature, result := state.cost.standIn(fn, c)
	if result != nil {
		return result
	}
	ticks, effects, starts, changes := ev.meter.total, ev.unit.at.Effects, ev.process.starts, ev.names.notableEpoch
	state.walked, state.taken = true, state.taken || !ev.doubt.Has(event.Untaken)
	state.active++
	result = ev.late.watch(c.node, func() (*value, timing) { return f.walk(fn, c), timingOf(fn, c) }, func() func() *value {
		again := &call{ev: ev, node: fn.node, args: c.args, named: c.named, rest: c.rest}
		return func() *value { return f.guess(fn, again) }
	})
	state.active--
	state.cost.starts = state.cost.starts || ev.process.starts > starts
	state.cost.note(signature, result, ev.meter.total-ticks, ev.unit.at.Effects > effects)
	if took := ev.meter.total - ticks; took > modestCall && !ev.meter.exhausted && !ev.doubt.Has(event.Untaken) && ev.names.notableEpoch == changes {
		if given := ev.digestOf(result); !given.hasCallable && !given.hasNotableText {
			ev.modules.scripts.group.costs[fn.node] = earlierCall{took, state.cost.acts, given.carried.Edited()}
		}
	}
	return result
}

// timingOf says when the body of a function runs, once that has been walked for a call.
func timingOf(fn *closure, c *call) timing {
	isLate := fn.state.yields || fn.node.IsGenerator || fn.node.IsAsync && !c.isAwaited()
	switch {
	case !isLate:
		return c.timing
	case c.timing == atOnce:
		return whenAskedFor
	default:
		return atAnyTime // Draining the map that has called it does not run it.
	}
}

func (f *functions) walk(fn *closure, c *call) *value {
	ev := f.ev
	outer, printing := ev.position, ev.statements.printing
	current := &frame{fn: fn, isGuess: outer.frame.isGuess, outermost: outer.frame.outermost, answers: c.callee != nil && c.callee.role == answerRole}
	ev.branches.partly(func() {
		if current.outermost == 0 {
			current.outermost = ev.clock
		}
		ev.position, ev.statements.printing = fn.position, false
		ev.scope, ev.frame = &scope{parent: fn.scope, isFunction: true}, current
		f.bindParameters(fn, c)
		ev.branches.reply.UntilReturn(func() {
			if ev.eval(fn.node.Kid(1)); ev.branches.reply.Running.HasDefault() {
				current.truths = append(current.truths, failsByDefault)
			}
		})
		f.runPostponed()
	})
	ev.position, ev.statements.printing = outer, printing
	if current.result == nil {
		return nothing()
	}
	return withTruth(ev, current.result, agreed(current.truths))
}

// leave carries out a return or a yield.
func (f *functions) leave(n *syntax.Node, result *value) {
	ev := f.ev
	if n.Text == syntax.Yield {
		if ev.frame.fn != nil {
			ev.frame.fn.state.yields = true
		}
		// A generator is looped over, and a context manager gives what it yields.
		ev.frame.result = ev.either(ev.frame.result, ev.someOf(result), result)
		return
	}
	if ev.frame.answers {
		answerWith(ev, n, member(ev, n, result, literal("behavior")))
	}
	if ev.branches.reply.Running.HasDefault() {
		ev.frame.truths = append(ev.frame.truths, truthOf(result))
	}
	ev.frame.result = ev.either(ev.frame.result, result)
	ev.branches.reply.Return()
}

func (f *functions) runPostponed() {
	for current := f.ev.frame; len(current.postponed) > 0; {
		next := current.postponed[0]
		current.postponed = current.postponed[1:]
		next()
	}
}

func (f *functions) bindParameters(fn *closure, c *call) {
	ev := f.ev
	var parameters []*syntax.Node
	if list := fn.node.Kid(0); list != nil {
		parameters = list.Kids
	}
	switch {
	case ev.language == known.LangPowerShell:
		ev.scope.put("$_", &variable{value: c.arg(0), born: ev.clock})
		ev.scope.put("$args", &variable{value: c.from(0), born: ev.clock})
		if c.piped != nil {
			ev.scope.put("$input", &variable{value: c.piped, born: ev.clock})
		}
	case fn.self != nil && ev.language != known.LangPython:
		ev.scope.put("this", &variable{value: fn.self, born: ev.clock})
	case fn.self != nil && len(parameters) > 0 && (parameters[0].Text == "self" || parameters[0].Text == "cls"):
		c = c.on(fn.self)
	}
	for at, parameter := range parameters {
		name := parameter
		if parameter.Is(syntax.Assign) {
			name = parameter.Kid(0)
		}
		argument := c.named.field(name.Text)
		switch {
		case parameter.Is(syntax.Spread) && parameter.Text == syntax.Keywords:
			if argument = c.named; argument == nil {
				argument = ev.object()
			}
		case parameter.Is(syntax.Spread):
			argument = c.from(at)
		case argument == nil && at >= len(c.args) && c.named != nil && c.named.parts.open:
			argument = ev.piece(c.named)
		case argument == nil && at >= len(c.args) && c.rest != nil:
			// Each parameter is a value of its own.
			argument = c.rest.as(c.rest.role)
			argument.also = c.rest.also
		case argument == nil:
			argument = c.arg(at)
		}
		ev.names.bind(parameter, argument, syntax.BlockScoped)
	}
}

// from lists a call's arguments from a position on.
func (c *call) from(start int) *value {
	list := c.ev.list(c.args[min(start, len(c.args)):]...)
	list.parts.rest, list.parts.open = c.rest, c.rest != nil
	return list
}
