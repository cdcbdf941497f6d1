package script

import (
	"slices"

	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// callMethod stands for a method of a value that the script has not defined. Each family gives nil for the names that it does not have.
func callMethod(receiver *value, name string, c *call) *value {
	for _, family := range [...]func(*value, string, *call) *value{functionMethod, handleMethod, fileMethod, listMethod, textMethod} {
		if result := family(receiver, name, c); result != nil {
			return result
		}
	}
	switch {
	case receiver.isModule() || receiver.role == computedRole && c.ev.language == known.LangPowerShell:
		c.ev.noRow(c.node, "calls "+effect.Quote(name))
	case slices.Contains(testMethods, name):
		return test(receiver, name, c)
	case slices.Contains(wholeMethods, name):
		return whole(c.ev, receiver)
	case receiver.origins.Has(partial.PlainName) && !receiver.isText && !slices.ContainsFunc(c.args, mayClimb):
		return from(receiver.origins)
	case receiver.parts != nil && !receiver.parts.isClass:
		// It may give any item, as find and pop do.
		return c.ev.either(c.ev.anyItem(receiver), compute(c.on(receiver)))
	}
	// A secret that a method is given is taken to be for its own use.
	return from(receiver.origins.Selected().Union(c.ev.carried(compute(c.on(from(receiver.origins)))).Without(partial.Secret)))
}

var (
	// testMethods reveal nothing of their receiver, and wholeMethods give all of it.
	testMethods = []string{
		"includes", "has", "test", "startswith", "endswith", "indexof", "contains", "count", "digest", "hexdigest", "some", "every", "findindex",
	}
	wholeMethods = []string{
		"read", "readlines", "readline", "readtoend", "text", "buffer", "arraybuffer", "blob", "getvalue", "fileno", "recv", "splitlines",
		"iter_content", "iter_lines", "output", "wait",
	}
)

func whole(ev *evaluator, v *value) *value {
	if v.isText {
		return ev.text(v.text)
	}
	return ev.derived(v)
}

// isCallMethod reports whether a method is one of those by which any function is called.
func isCallMethod(name string) bool { return name == "call" || name == "apply" || name == "bind" }

// functionMethod covers indirect calls, promises and events.
func functionMethod(receiver *value, name string, c *call) *value {
	ev := c.ev
	switch name {
	case "bind":
		if len(c.args) > 1 {
			apply(receiver, &call{ev: ev, node: c.node, args: c.args[1:], rest: unknown(), timing: atAnyTime})
		}
		if receiver.role == noRole {
			return receiver
		}
	case "call":
		return apply(receiver, c.shifted(1))
	case "invoke":
		return apply(receiver, c)
	case "apply":
		return apply(receiver, c.with(wordsOf(ev, c.arg(1))...))
	case "then":
		ev.branches.aside(func() { apply(c.arg(1), c.timed(c.unlessAwaited(atAnyTime), receiver)) })
		return apply(c.arg(0), c.timed(c.unlessAwaited(whenAskedFor), receiver))
	case "catch", "finally":
		ev.branches.aside(func() { apply(c.arg(0), c.timed(c.unlessAwaited(atAnyTime), from(receiver.origins))) })
		return receiver
	case "quiet", "nothrow", "setencoding", "getawaiter", "getresult", "unref", "resume":
		return receiver
	case "on", "once", "addeventlistener", "addlistener":
		listen(receiver, c)
		return receiver
	}
	return nil
}

func listen(emitter *value, c *call) {
	ev := c.ev
	switch c.arg(0).text {
	case "end", "close", "finish", "exit":
		ev.frame.postponed = append(ev.frame.postponed, func() { c.callBack() })
	case "data", "line", "message", "response", "connect", "open":
		ev.branches.maybe(func() *value { c.callBack(whole(ev, emitter)); return nil })
	default:
		ev.branches.aside(func() { c.callBack(unknown()) })
	}
}
