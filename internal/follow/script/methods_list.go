package script

import (
	"strconv"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/model/effect"
)

func listMethod(receiver *value, name string, c *call) *value {
	ev := c.ev
	switch name {
	case "map", "flatmap", "foreach":
		return each(ev, receiver, func(element *value) *value { return apply(c.arg(0), c.with(element, from(plainName))) })
	case "reduce":
		total := c.arg(1)
		each(ev, receiver, func(element *value) *value {
			total = ev.either(apply(c.arg(0), c.with(total, element)), total)
			return total
		})
		return total
	case "filter":
		if fn := c.arg(0).fn; fn != nil && isWholeEnvironment(receiver) && narrows(ev, fn.node, nil) {
			return from(receiver.origins.Selected().Without(partial.VariableNames))
		}
		each(ev, receiver, func(element *value) *value { return apply(c.arg(0), c.with(element)) })
		return receiver
	case "items", "entries":
		return entriesOf(c.with(receiver))
	case "values":
		return valuesOf(c.with(receiver))
	case "keys":
		return keysOf(c.with(receiver))
	case "get":
		return get(receiver, c)
	case "copy":
		return sliceOrCopy(receiver, c)
	case "slice", "substring", "substr":
		return slice(receiver, c)
	case "concat":
		return sum(ev, append([]*value{receiver}, c.args...))
	case "reverse":
		defer loseOrder(receiver)
		return reverse(c.with(receiver))
	case "join":
		c.drainArgument()
		return joinMethod(receiver, c)
	}
	return changeList(receiver, name, c)
}

// changeList covers the methods that change their receiver.
func changeList(receiver *value, name string, c *call) *value {
	ev := c.ev
	switch name {
	case "set", "setdefault":
		ev.names.editsInput = ev.names.editsInput || receiver.origins.Has(partial.Input) && ev.terms.OfInputKey(c.arg(0).text) == effect.MeansNamedFile
		if receiver.isObject() {
			store(ev, c.node, receiver, c.arg(0), c.arg(1))
			return get(receiver, c)
		}
		fallthrough
	case "push", "append", "add", "write", "put":
		for _, item := range c.all() {
			ev.add(receiver, item)
		}
		if receiver.parts == nil {
			ev.functions.handOver(c.node, c.all()...)
		}
		return receiver
	case "extend", "update":
		c.drainArgument()
		ev.names.editsInput = ev.names.editsInput || receiver.parts == nil && receiver.origins.Has(partial.Input) && name == "update"
		for _, more := range c.all() {
			ev.merge(receiver, more)
		}
		return receiver
	case "unshift", "insert", "splice", "shift", "pop", "remove", "sort", "fill", "clear":
		if !receiver.isList() {
			return nil
		}
		if name == "unshift" || name == "insert" && c.arg(0).is("0") {
			front := ev.list(c.last())
			receiver.parts.items = append(front.parts.items, receiver.parts.items...)
			ev.noteChange(receiver.parts, c.last())
			return receiver
		}
		receiver.parts.shuffled = true
		for _, item := range c.shifted(1).args {
			ev.add(receiver, item)
		}
		compute(c.on(receiver))
		if name == "sort" || name == "splice" {
			return receiver
		}
		return ev.anyItem(receiver)
	}
	return nil
}

func sliceOrCopy(receiver *value, c *call) *value {
	if receiver.isObject() {
		copied := c.ev.object()
		c.ev.merge(copied, receiver)
		return copied
	}
	return sliceFrom(c.ev, receiver, 0)
}

// slice knows the form that drops a list's first items, as in argv[1:] and argv.slice(2).
func slice(receiver *value, c *call) *value {
	start, err := strconv.Atoi(c.arg(0).text)
	isTail := c.ev.language != known.LangPython || strings.HasSuffix(c.ev.source(c.node), ":]")
	if len(c.args) == 0 || err == nil && start >= 0 && len(c.args) == 1 && isTail && receiver.isList() {
		return sliceFrom(c.ev, receiver, start)
	}
	return shuffled(c.ev, receiver)
}

func joinMethod(receiver *value, c *call) *value {
	ev, lists, separator := c.ev, receiver, c.arg(0)
	if ev.language == known.LangPython {
		lists, separator = separator, lists
	} else if separator.role == nothingRole {
		separator = literal(",")
	}
	return ev.across(lists, func(list *value) *value {
		switch {
		case list.isText && separator.is(""), list.role == lineRole:
			return list
		case !list.isList():
			return ev.derived(list)
		}
		return ev.join(wordsOf(ev, list), separator)
	})
}
