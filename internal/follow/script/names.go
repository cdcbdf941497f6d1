package script

import (
	"strconv"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// names binds and looks up variables, and gives meaning to the names that a script does not define.
type names struct {
	ev *evaluator
	// assignments counts the times that a variable has got a new value, and epoch those that every function can see.
	assignments, epoch int
	// notableEpoch counts those of the latter that could be part of an attack.
	notableEpoch int
	// posesAsMain is set once the script has rigged the test for being the program.
	posesAsMain bool
	// editsInput is set once the script may have put a path of its own in the hook's input.
	editsInput bool
	mangled    map[string]bool
}

// assigned is the sort of binding that declares nothing.
const assigned = ""

// bind gives a value to a name, a member or each part of a pattern.
func (s *names) bind(target *syntax.Node, v *value, sort string) {
	ev := s.ev
	if target == nil || !ev.enter() {
		return
	}
	defer ev.leave()
	switch target.Kind {
	case syntax.Name:
		s.bindName(target, v, sort)
	case syntax.Member:
		store(ev, target, ev.eval(target.Kid(0)), ev.eval(target.Kid(1)), v)
	case syntax.Assign:
		if fallback := ev.eval(target.Kid(1)); v.detail() == 0 || v.also != nil {
			v = ev.either(v, fallback)
		}
		s.bind(target.Kid(0), v, sort)
	case syntax.Spread, syntax.Sequence:
		s.bind(target.Kid(0), v, sort)
	case syntax.List:
		for at, element := range target.Kids {
			if element.Is(syntax.Spread) {
				s.bind(element, ev.across(v, func(list *value) *value { return sliceFrom(ev, list, at) }), sort)
			} else {
				s.bind(element, member(ev, target, v, literal(strconv.Itoa(at))), sort)
			}
		}
	case syntax.Object:
		for _, entry := range target.Kids {
			if entry.Is(syntax.Pair) {
				s.bind(entry.Kid(1), member(ev, entry, v, ev.eval(entry.Kid(0))), sort)
			} else {
				s.bind(entry, v, sort)
			}
		}
	default:
		ev.eval(target)
	}
}

func (s *names) bindName(target *syntax.Node, v *value, sort string) {
	ev := s.ev
	name, home := target.Text, ev.scope
	if name == "*" {
		s.importAll(v)
		return
	}
	s.noteMangled(target)
	var slot *variable
	switch {
	case sort == syntax.BlockScoped || sort == syntax.Hoisted:
	case sort == syntax.FunctionScoped || ev.language == known.LangPython:
		home = home.function()
		slot = home.names[name]
	case ev.language == known.LangJavaScript:
		slot, home = home.find(name), ev.unit.globals
	default:
		slot, home = home.find(name), home.function()
	}
	if slot == nil {
		home.put(name, &variable{value: v, born: ev.clock})
		return
	}
	if s.assignments++; v.detail() > 0 && slot == ev.unit.globals.names[name] {
		s.noteShared(v)
	}
	isNews := slot.readers != nil && v != slot.value
	ev.branches.assign(slot, v)
	if isNews {
		ev.late.noteChange(thingRead{&slot.readers, slot.born, true}, v)
		ev.late.repeatDue()
	}
}

// noteShared is told of a new value that every function can see.
func (s *names) noteShared(v *value) {
	if s.epoch++; s.ev.digest(v).notable != 0 {
		s.notableEpoch++
	}
}

// importAll is Python's import of every name.
func (s *names) importAll(module *value) {
	for _, v := range module.alternatives() {
		if v.api != "" {
			s.ev.unit.starImports = append(s.ev.unit.starImports, v.api)
		}
		if !v.isModule() || v.parts.globals == nil {
			continue
		}
		s.ev.meter.tick(len(v.parts.globals.names))
		for name, slot := range v.parts.globals.names {
			s.ev.scope.function().put(name, &variable{value: slot.value, born: s.ev.clock})
		}
	}
}

// minMangledNames is how many names like _0x3fa1 show an obfuscator's work.
const minMangledNames = 5

func (s *names) noteMangled(name *syntax.Node) {
	digits, found := strings.CutPrefix(strings.TrimPrefix(name.Text, "a0"), "_0x")
	if !found || len(digits) < 4 || strings.Trim(digits, "0123456789abcdef") != "" || len(s.mangled) == minMangledNames {
		return
	}
	if s.mangled == nil {
		s.mangled = map[string]bool{}
	}
	if s.mangled[name.Text] = true; len(s.mangled) == minMangledNames {
		s.ev.here(name).Emit(event.Event{Kind: event.Evaluate, Object: event.ObfuscatedCode})
	}
}

func (s *names) shareGlobal(name string) {
	ev := s.ev
	shared := ev.scope.function().parent.find(name)
	if shared == nil {
		shared = &variable{}
		ev.unit.globals.put(name, shared)
	}
	ev.scope.function().put(name, shared)
}

func (s *names) lookUp(n *syntax.Node) *value {
	ev, name := s.ev, n.Text
	if found := ev.scope.find(name); found != nil && found.value != nil {
		ev.late.noteRead(thingRead{&found.readers, found.born, true})
		return found.value
	}
	if !partial.Known(name) {
		// The shell has put one of its values where code stands.
		ev.shell.Evaluate(*ev.here(n), ev.language, ev.holes.Derived("…", name))
		return ev.text(name)
	}
	if ev.language == known.LangPowerShell && strings.ContainsAny(name, `/\`) {
		ev.gap(n, "names a file as if it were a variable")
	}
	stars := ev.unit.starImports
	ev.meter.total += len(stars)
	for _, module := range stars {
		if _, ok := ev.library.Exact(module + "." + name); ok {
			return ev.either(s.library(module+"."+name), s.builtin(name))
		}
	}
	for _, module := range stars {
		if _, ok := ev.library.Call(module + "." + name); ok && s.builtin(name) == nil {
			return s.library(module + "." + name)
		}
	}
	return s.library(name)
}

func (s *names) builtin(name string) *value {
	if _, ok := s.ev.library.Exact(name); !ok {
		return nil
	}
	return s.library(name)
}

// globalObjects are the names through which a script reaches its own built-in names.
var globalObjects = map[string]bool{"globalThis": true, "global": true, "window": true, "builtins": true, "__builtins__": true, "Kernel": true}

const maxNameLength = 100

// library gives the value of a dotted name that the script does not define.
func (s *names) library(api string) *value {
	ev := s.ev
	if owner, rest, found := strings.Cut(api, "."); found && globalObjects[owner] {
		api = rest
	}
	api = strings.TrimSuffix(strings.TrimSuffix(api, ".default"), ".__dict__")
	if api == "this" {
		return unknown()
	}
	row, ok := ev.library.Exact(api)
	switch {
	case ok && row.Does == known.IsAlias:
		return &value{api: row.Text}
	case ok && row.Does.IsValue():
		return ev.process.valueOf(row)
	case len(api) > maxNameLength:
		return &value{role: computedRole}
	}
	return &value{api: api}
}
