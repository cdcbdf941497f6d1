package script

import (
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// expressions evaluates the nodes that give a value.
type expressions struct{ ev *evaluator }

func (e expressions) eval(n *syntax.Node) *value {
	ev := e.ev
	switch n.Kind {
	case syntax.Name:
		return ev.names.lookUp(n)
	case syntax.String, syntax.Number, syntax.Flag:
		// A literal holds holes when the shell has put its own values into inline code.
		ev.meter.total += len(n.Text) / (8 * bytesPerTick)
		return ev.text(n.Text)
	case syntax.Template:
		return ev.concat(ev.evalAll(n.Kids)...)
	case syntax.List:
		return e.list(n)
	case syntax.Object, syntax.Class:
		return e.object(n.Kind, n.Kids)
	case syntax.Pair:
		return e.object(syntax.Object, []*syntax.Node{n})
	case syntax.Member:
		object := ev.eval(n.Kid(0))
		if name, ok := e.spelt(n.Kid(1)); ok {
			return ev.across(object, func(object *value) *value { return namedMember(ev, n, object, name) })
		}
		return member(ev, n, object, ev.eval(n.Kid(1)))
	case syntax.Call:
		return withTruthOfCall(ev, n, e.call(n))
	case syntax.Operation:
		return e.operation(n)
	case syntax.Function:
		return ev.functions.define(n)
	case syntax.Assign:
		return e.assign(n)
	case syntax.Import:
		return ev.modules.load(n, ev.eval(n.Kid(0)))
	default:
		return runStage(ev, n, nil)
	}
}

// spelt gives a key that is written out, as most are, without making a value of it.
func (e expressions) spelt(key *syntax.Node) (string, bool) {
	if !key.Is(syntax.String) || len(key.Text) > maxNameLength || !partial.Known(key.Text) {
		return "", false
	}
	return key.Text, e.ev.meter.tick(1)
}

func (e expressions) list(n *syntax.Node) *value {
	ev := e.ev
	list, numbers := ev.list(), 0
	for _, kid := range n.Kids {
		switch {
		case kid.Is(syntax.Spread):
			ev.merge(list, ev.eval(kid))
		case kid != nil:
			ev.add(list, ev.eval(kid))
		}
		if kid.Is(syntax.Number) {
			numbers++
		}
	}
	if numbers >= minSpelledOut && numbers == len(n.Kids) {
		origins := partial.Marks{{Origin: partial.Numbers}}
		for _, item := range list.items() {
			item.origins = origins
		}
	}
	return list
}

func (e expressions) object(kind syntax.Kind, entries []*syntax.Node) *value {
	ev := e.ev
	object := ev.object()
	object.parts.isClass = kind == syntax.Class
	for _, entry := range entries {
		if !entry.Is(syntax.Pair) {
			if rest := ev.eval(entry); entry.Is(syntax.Spread) {
				ev.merge(object, rest)
				// What a library's class or module can do is not followed into the object.
				ev.functions.handOverLibrary(entry, rest)
			}
			continue
		}
		name, isNamed := e.spelt(entry.Kid(0))
		if !isNamed {
			name, isNamed = ev.eval(entry.Kid(0)).constant()
		}
		item := ev.eval(entry.Kid(1))
		if item.fn != nil && entry.Kid(1).Is(syntax.Function) {
			item.fn.self, item.fn.name = object, name
		}
		if isNamed {
			object.set(fieldName(ev, object, name), item)
			tryHandler(ev, entry, name, item)
			if strings.HasPrefix(name, "__") {
				ev.functions.handOverLibrary(entry, item) // Python calls these of its own accord.
			}
		} else {
			ev.add(object, item)
		}
	}
	return object
}

func (e expressions) assign(n *syntax.Node) *value {
	ev := e.ev
	v := ev.eval(n.Kid(1))
	switch n.Text {
	case "=", ":=":
	case "+=":
		v = sum(ev, []*value{ev.eval(n.Kid(0)), v})
	case "||=", "??=", "&&=":
		v = ev.either(ev.eval(n.Kid(0)), v)
	case "/=":
		v = joinPath(ev, []*value{ev.eval(n.Kid(0)), v}, true)
	default:
		v = ev.derived(ev.eval(n.Kid(0)), v)
	}
	ev.names.bind(n.Kid(0), v, assigned)
	return v
}

func (e expressions) operation(n *syntax.Node) *value {
	ev := e.ev
	if n.Text == "||" || n.Text == "&&" {
		return e.logic(n)
	}
	operands := ev.evalAll(n.Kids)
	switch first := itemAt(operands, 0); {
	case n.Text == "+":
		return sum(ev, operands)
	case n.Text == "/" && ev.language == known.LangPython:
		return joinPath(ev, operands, true)
	case n.Text == "%" && first.isText && ev.language != known.LangJavaScript:
		arguments := itemAt(operands, 1)
		if arguments.isList() {
			return ev.format(first, arguments.items(), unknown())
		}
		return ev.format(first, operands[1:], arguments)
	case n.Text == "unarydelete":
		for _, kid := range n.Kids {
			if kid.Is(syntax.Member) || kid.Is(syntax.Call) && kid.Kid(0).Is(syntax.Member) {
				loseOrder(ev.eval(ownerOf(kid)))
			}
		}
	case n.Text == "^":
		return from(partial.Marks{{Origin: partial.Numbers}})
	case n.Text == "-":
		return from(first.origins.Only(partial.Numbers | partial.PlainName))
	case n.Text == "|" && (first.isObject() || isEnvironment(first)):
		merged := ev.object()
		for _, operand := range operands {
			ev.merge(merged, operand)
		}
		return merged
	case n.Text == "*" && first.parts != nil:
		return ev.someOf(ev.element(first))
	}
	return &value{truth: truthOfOperation(ev, n, operands)}
}

func (e expressions) logic(n *syntax.Node) *value {
	ev := e.ev
	result := ev.eval(n.Kid(0))
	var operands []*value
	rest := func() *value {
		if operands = append([]*value{result}, ev.evalAll(n.Kids[1:])...); n.Text == "&&" {
			return ev.either(operands[len(operands)-1], unknown())
		}
		if len(operands) == 2 {
			return orFallback(ev, result, operands[1], n.Kid(1))
		}
		return ev.either(operands...)
	}
	switch {
	case n.Text == "&&" && !ev.unit.isMain && isMainGuard(ev, n.Kid(0)):
		ev.statements.untaken(rest)
		return unknown()
	case alwaysHolds(ev, n.Kid(0)):
		return rest()
	}
	either := ev.branches.maybe(rest)
	return withTruth(ev, either, truthOfOperation(ev, n, operands))
}

func sum(ev *evaluator, operands []*value) *value {
	hasList := slices.ContainsFunc(operands, (*value).isList)
	hasText := slices.ContainsFunc(operands, func(v *value) bool { return v.isText })
	switch {
	case hasList && !hasText || operands[0].isList():
		return ev.across(operands[0], func(first *value) *value {
			list := ev.list()
			for _, operand := range append([]*value{first}, operands[1:]...) {
				if operand.isText && operand.role != lineRole {
					ev.add(list, operand)
				} else {
					ev.merge(list, operand)
				}
			}
			return list
		})
	case hasText:
		return ev.concat(operands...)
	}
	return ev.derived(operands...)
}

func (e expressions) call(n *syntax.Node) *value {
	ev, callee := e.ev, n.Kid(0)
	if isShellTag(n) {
		return ev.process.startLine(&call{ev: ev, node: n}, ev.eval(n.Kid(1)))
	}
	if !callee.Is(syntax.Member) {
		return apply(ev.eval(callee), e.arguments(n))
	}
	receiver := ev.eval(callee.Kid(0))
	if name, ok := e.spelt(callee.Kid(1)); ok {
		c := e.arguments(n)
		return ev.across(receiver, func(receiver *value) *value { return callNamed(receiver, name, c) })
	}
	key := ev.eval(callee.Kid(1))
	c := e.arguments(n)
	return ev.across(receiver, func(receiver *value) *value { return callMember(receiver, key, c) })
}

// isShellTag recognises $`…`, whichever library or plugin context supplies it.
func isShellTag(n *syntax.Node) bool {
	tag, template := n.Kid(0), n.Kid(1)
	if !template.Is(syntax.Template) || template.End != n.End {
		return false
	}
	switch {
	case tag.Is(syntax.Call):
		tag = tag.Kid(0)
	case tag.Is(syntax.Member) && tag.Kid(0).Is(syntax.Name) && tag.Kid(0).Text == "$":
		return true
	}
	if tag.Is(syntax.Member) {
		tag = tag.Kid(1)
	}
	return tag != nil && (tag.Text == "$" || tag.Text == "execa")
}

func (e expressions) arguments(n *syntax.Node) *call {
	ev := e.ev
	c := &call{ev: ev, node: n}
	c.args = slices.Grow(c.args, len(n.Kids)-1)
	for _, kid := range n.Kids[1:] {
		switch v := ev.eval(kid); {
		case kid.Is(syntax.Pair), kid.Is(syntax.Spread) && kid.Text == syntax.Keywords:
			if c.named == nil {
				c.named = ev.object()
			}
			ev.merge(c.named, v)
		case kid.Is(syntax.Spread) && kid.Kid(0).Is(syntax.Block):
			c.args = append(c.args, v)
		case kid.Is(syntax.Spread) && v.isList() && v.also == nil && !v.parts.shuffled:
			ev.meter.total += len(v.parts.items)
			if c.args = append(c.args, v.items()...); v.parts.open {
				c.rest = ev.either(c.rest, orUnknown(v.parts.rest))
			}
		case kid.Is(syntax.Spread) && ev.language != known.LangPowerShell:
			c.rest = ev.either(c.rest, ev.element(v))
		case c.rest != nil:
			c.rest = ev.either(c.rest, v)
		default:
			c.args = append(c.args, v)
		}
	}
	return c
}

// ownerOf gives the list in list[0], or in a slice, which is parsed as a call.
func ownerOf(n *syntax.Node) *syntax.Node {
	if n.Is(syntax.Call) {
		n = n.Kid(0)
	}
	return n.Kid(0)
}

// loseOrder notes that a list's items are no longer where they were.
func loseOrder(v *value) {
	for _, list := range v.alternatives() {
		if list.isList() {
			list.parts.shuffled = true
		}
	}
}
