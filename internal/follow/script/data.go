package script

import (
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// compute stands for any function that only works on its arguments. It may call those that are functions, and give one of them back.
func compute(c *call) *value {
	ev := c.ev
	results := []*value{ev.piece(c.all()...)}
	given := results[0]
	for _, argument := range c.all() {
		if argument.isList() {
			given = ev.either(given, ev.element(argument))
		}
	}
	ev.functions.eachCallable(c.all(), func(v *value) {
		if row, ok := ev.library.Call(v.api); v.fn != nil || ok && row.Does.Acts() {
			results = append(results, ev.piece(ev.branches.maybe(func() *value { return apply(v, &call{ev: ev, node: c.node, rest: given}) })))
			ev.functions.handOver(c.node, v)
		} else {
			ev.functions.handOverLibrary(c.node, v)
		}
	})
	return ev.either(results...)
}

func summarise(c *call) *value {
	if slices.ContainsFunc(c.args, func(v *value) bool { return v.fn != nil }) {
		// It is a decorator.
		return c.arg(0)
	}
	result := from(plainName)
	if name := c.callee.api; name == "any" || name == "all" || name == "bool" || name == "Boolean" {
		if result.truth = truthOf(c.arg(0)); c.arg(0).isList() {
			result.truth = truthOfItems(c.arg(0))
		}
	}
	return result
}

func transform(c *call) *value {
	c.ev.functions.handOver(c.node, c.all()...)
	return from(c.ev.derived(c.all()...).origins.Edited())
}

func keep(c *call) *value {
	if kept := c.subject(); kept.role != nothingRole {
		return kept
	}
	return unknown()
}

// give remembers the first argument, which names a bucket or the like.
func give(c *call) *value {
	given := c.ev.names.library(c.row.Text)
	if given.target = c.callee.target; given.target == nil && strings.HasSuffix(c.row.Text, "Bucket()") || strings.HasSuffix(c.row.Text, "Object()") && given.target == nil {
		given.target = c.arg(0)
	}
	return given
}

// generate gives a time or a random value, which can be part of a file's name unless a format climbs out of its folder.
func generate(c *call) *value {
	if slices.ContainsFunc(c.args, mayClimb) {
		return unknown()
	}
	return from(plainName)
}

func mayClimb(v *value) bool {
	return v.isText && (strings.Contains(v.text, "..") || !partial.Known(v.text))
}

func describe(*call) *value {
	return from(partial.Marks{{Origin: partial.User}, {Origin: partial.PlainName}})
}

// collect makes a list of what it is given, perhaps in another order or with some left out.
func collect(c *call) *value {
	ev, source := c.ev, c.subject()
	if !source.isList() && source.role != nothingRole {
		compute(c)
		if source.isText || isWholeEnvironment(source) {
			return source
		}
		return ev.someOf(ev.element(source))
	}
	list := ev.list()
	ev.merge(list, source)
	if name := c.callee.api; name != "list" && name != "tuple" && name != "Array.from" || len(c.all()) > 1 {
		compute(c)
		list.parts.shuffled = true
	}
	return list
}

func mergeObjects(c *call) *value {
	ev := c.ev
	result := ev.object()
	if c.callee.api == "Object.assign" && c.arg(0).parts == nil && c.arg(0).origins.Has(partial.Input) {
		ev.names.editsInput = true
	}
	if c.callee.api == "Object.assign" && c.arg(0).isObject() {
		result = c.arg(0)
	}
	for _, more := range c.all() {
		if more.isList() {
			// It holds pairs.
			result.parts.rest = ev.either(result.parts.rest, member(ev, c.node, ev.element(more), literal("1")))
		}
		if more != result {
			ev.merge(result, more)
			ev.functions.handOverLibrary(c.node, &value{api: more.api})
		}
	}
	return result
}

func getMember(c *call) *value {
	return c.ev.either(member(c.ev, c.node, c.arg(0), c.arg(1)), c.arg(2))
}

func setMember(c *call) *value {
	store(c.ev, c.node, c.arg(0), c.arg(1), c.arg(2))
	return nothing()
}

// get is a look-up with a default.
func get(object *value, c *call) *value {
	return orFallback(c.ev, member(c.ev, c.node, object, c.arg(0)), c.argOr(1, "default"), c.node.Kid(2))
}

// orFallback is either, but an empty object that is written as the fallback for a part of the hook's input adds nothing.
func orFallback(ev *evaluator, v, fallback *value, written *syntax.Node) *value {
	if written.Is(syntax.Object) && len(written.Kids) == 0 && v.role == parsedRole && v.origins.Has(partial.Input) {
		return v
	}
	return ev.either(v, fallback)
}

func keysOf(c *call) *value {
	if object := c.arg(0); isEnvironment(object) {
		return c.ev.element(c.ev.process.variables)
	} else if object.isObject() {
		return c.ev.someOf(c.ev.either(append(literals(object.parts.keys), unknown())...))
	}
	return c.ev.someOf(from(c.arg(0).origins.Only(partial.Input | partial.User | partial.Download)))
}

func valuesOf(c *call) *value {
	switch object := c.arg(0); {
	case isEnvironment(object):
		return c.ev.derived(object)
	case object.parts != nil:
		return c.ev.someOf(c.ev.across(object, func(v *value) *value { return computedMember(c.ev, c.node, v, unknown()) }))
	case object.api != "":
		return c.ev.someOf(&value{role: computedRole})
	default:
		return c.ev.someOf(c.ev.element(object))
	}
}

// entriesOf keeps the keys of a small object with their values.
func entriesOf(c *call) *value {
	ev, object := c.ev, c.arg(0)
	if isEnvironment(object) {
		return ev.derived(object)
	}
	if !object.isObject() || object.also != nil || object.parts.rest != nil || object.parts.open || object.parts.globals != nil {
		return ev.someOf(ev.list(ev.element(keysOf(c)), ev.element(valuesOf(c))))
	}
	entries := ev.list()
	for at, slot := range object.parts.items {
		if ev.meter.tick(1) && slot.value != nil {
			entries.push(ev.list(literal(object.parts.keys[at]), slot.value))
		}
	}
	return entries
}

// mapOver is Python's map and PowerShell's ForEach-Object, which take the function first.
func mapOver(c *call) *value {
	iterable, when := c.arg(1), whenAskedFor
	if c.piped != nil {
		iterable, when = c.piped, atOnce
	}
	return each(c.ev, iterable, func(element *value) *value { return apply(c.argOr(0, "process"), c.timed(when, element)) })
}

// filter is Python's, which calls its first argument as map does.
func filter(c *call) *value {
	if c.arg(0).role != nothingRole {
		mapOver(c)
	}
	return collect(c.shifted(1))
}

func enumerate(c *call) *value {
	return each(c.ev, c.arg(0), func(element *value) *value { return c.ev.list(from(plainName), element) })
}

// reverse counts text that is written backwards as hidden.
func reverse(c *call) *value {
	ev, v := c.ev, c.arg(0)
	if text, ok := v.constant(); ok && ev.meter.tickOn(text) {
		runes := []rune(text)
		slices.Reverse(runes)
		return ev.hidden(string(runes), v.origins.With(c.at().Mark(partial.Scrambled, "reversing it")))
	}
	if !v.isList() || v.also != nil || v.parts.open {
		return shuffled(ev, v)
	}
	items := v.items()
	slices.Reverse(items)
	ev.meter.total += len(items)
	return ev.list(items...)
}

// shuffled is some of a list's items, or some of a text, in any order.
func shuffled(ev *evaluator, v *value) *value {
	return ev.across(v, func(v *value) *value {
		if !v.isList() {
			return from(v.origins.Edited().Union(v.origins.Only(partial.PlainName)))
		}
		list := ev.list()
		ev.merge(list, v)
		list.parts.shuffled = true
		return list
	})
}

func format(c *call) *value { return c.ev.format(c.arg(0), c.shifted(1).args, unknown()) }

func quote(c *call) *value { return quoted(c.ev, c.arg(0)) }

func splitLine(c *call) *value { return c.ev.text(c.ev.textOf(c.arg(0))).as(lineRole) }

func newPromise(c *call) *value {
	promise := nothing()
	apply(c.arg(0), c.with(&value{role: resolverRole, target: promise}))
	if promise.role == nothingRole {
		promise.role = noRole
	}
	return promise
}

// callLater is a timer, a thread or a handler, which is given its function and then that function's arguments.
func callLater(c *call) *value {
	ev := c.ev
	later := c.shifted(2)
	if arguments := c.named.field("args"); arguments != nil {
		later = c.with(wordsOf(ev, arguments)...)
	}
	ev.functions.eachCallable(c.all(), func(function *value) {
		if row, ok := ev.library.Call(function.api); function.fn != nil || !ok || row.Does.Acts() {
			ev.branches.aside(func() {
				apply(function, &call{ev: ev, node: c.node, args: later.args, rest: unknown(), timing: atAnyTime})
			})
		}
	})
	return unknown()
}

func writeJSON(c *call) *value {
	c.handOverOptions()
	return c.ev.json(c.subject())
}

// dumpJSON writes to a stream. os.write has the stream first.
func dumpJSON(c *call) *value {
	switch {
	case c.callee.api == "os.write" && c.arg(0).is("1"):
		c.ev.print(c.node, c.arg(1))
	case c.callee.api == "os.write":
		writeTo(c, c.arg(0), c.arg(1))
	default:
		writeTo(c, c.argOr(1, "fp"), writeJSON(c))
	}
	return nothing()
}

func parseData(c *call) *value {
	if text := c.subject(); text.origins.Has(partial.Input) && strings.Contains(c.ev.holes.Spelt(text.text), ":") {
		c.ev.names.editsInput = true
	}
	c.handOverOptions()
	return &value{role: parsedRole, origins: c.ev.derived(c.subject()).origins}
}

// invokeBlock runs a PowerShell script block.
func invokeBlock(c *call) *value {
	if c.named.field("computername", "session", "hostname") != nil {
		c.ev.gap(c.node, "runs code on another machine")
	}
	return apply(c.argOr(0, "scriptblock"), c.with())
}
