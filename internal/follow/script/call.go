package script

import (
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// call is a call's place and arguments.
type call struct {
	ev   *evaluator
	node *syntax.Node
	args []*value
	// rest stands for further arguments whose number is not known, and named holds keyword arguments. Both may be nil.
	rest, named *value
	// piped is what a PowerShell or batch pipeline hands the command, or nil.
	piped *value
	// row and callee are set when a library is called.
	row    known.Call
	callee *value
	// timing says when a library that is given a function calls it.
	timing timing
}

func (c *call) at() *walk.Cursor { return c.ev.here(c.node) }

func (c *call) arg(index int) *value {
	if index >= len(c.args) && c.rest != nil {
		return c.rest
	}
	return itemAt(c.args, index)
}

func (c *call) last() *value { return c.arg(len(c.args) - 1) }

// argOr gives a keyword argument if there is one, and else a positional one.
func (c *call) argOr(index int, names ...string) *value {
	if found := c.named.field(names...); found != nil {
		return found
	}
	return c.arg(index)
}

// subject is what a command works on: its piped input, or its first argument.
func (c *call) subject() *value {
	if c.piped != nil {
		return c.piped
	}
	return c.argOr(0, "inputobject", "command", "object", "obj", "s")
}

// option finds a keyword argument, or a field of an options object. It may be nil.
func (c *call) option(names ...string) *value {
	found := c.named.field(names...)
	for _, argument := range c.args {
		for _, options := range argument.alternatives() {
			if !options.isModule() {
				found = c.ev.either(found, options.field(names...))
			}
		}
	}
	return found
}

// isOn reports whether an option is given and is not plainly false.
func (c *call) isOn(names ...string) bool {
	option := c.option(names...)
	return option != nil && option.role != nothingRole && (option.also != nil || !strings.EqualFold(option.api, "false"))
}

// with is a call from the same place with other arguments.
func (c *call) with(args ...*value) *call { return c.timed(atOnce, args...) }

// timed is with for a call that may come later than it is walked.
func (c *call) timed(when timing, args ...*value) *call {
	return &call{ev: c.ev, node: c.node, args: args, row: c.row, callee: c.callee, timing: when}
}

// drainArgument says that the call uses up a generator. Given a second value, max and its like may hand that generator on.
func (c *call) drainArgument() {
	if len(c.args) == 1 && c.rest == nil {
		drain(c.ev.late.generators(c.node.Kid(1)))
	}
}

func (c *call) isAwaited() bool { return c.node != nil && c.node.IsAwaited }

// unlessAwaited gives the timing of a promise's callback.
func (c *call) unlessAwaited(when timing) timing {
	if c.isAwaited() {
		return atOnce
	}
	return when
}

// shifted drops the first arguments.
func (c *call) shifted(count int) *call {
	shifted := *c
	shifted.args = c.args[min(count, len(c.args)):]
	return &shifted
}

// on makes a method's receiver the first argument.
func (c *call) on(receiver *value) *call {
	method := *c
	method.args = append([]*value{receiver}, c.args...)
	return &method
}

func (c *call) all() []*value {
	all := c.args[:len(c.args):len(c.args)]
	for _, more := range [...]*value{c.rest, c.named, c.piped} {
		if more != nil {
			all = append(all, more)
		}
	}
	return all
}

// handOverOptions is for a library that may call the functions after its first argument, as a parser does its hooks.
func (c *call) handOverOptions() {
	for _, option := range append(c.named.keywords(), c.shifted(1).args...) {
		c.ev.functions.handOverLibrary(c.node, option)
	}
}

func (v *value) keywords() []*value {
	if v == nil {
		return nil
	}
	return v.items()
}

// callBack runs a call's last argument, if that is a function.
func (c *call) callBack(args ...*value) {
	if last := c.last(); last.fn != nil || last.role == resolverRole {
		apply(last, c.timed(atAnyTime, args...))
	}
}

// apply calls whatever a value may be.
func apply(function *value, c *call) *value {
	ev := c.ev
	if !ev.enter() {
		return unknown()
	}
	defer ev.leave()
	if function.also == nil {
		return applyOne(function, c)
	}
	var arms []func() *value
	for _, alternative := range function.also {
		arms = append(arms, func() *value { return applyOne(alternative, c) })
	}
	return ev.branches.oneOf(arms...)
}

func applyOne(function *value, c *call) *value {
	ev := c.ev
	switch {
	case function.fn != nil:
		return ev.functions.call(function.fn, c)
	case function.isModule() && function.field("default") != nil:
		return apply(function.field("default"), c)
	case function.role == resolverRole:
		*function.target = *ev.either(c.arg(0), function.target.as(function.target.role))
		return unknown()
	case function.role == clientRole:
		return request(c, function.target, false)
	case function.parts != nil && function.parts.isClass:
		return construct(function, c)
	case function.api != "":
		return callLibrary(function, c)
	case function.role == groupRole:
		return callGroup(function, "", c)
	case function.role == computedRole:
		ev.gap(c.node, "calls a function whose name is computed")
	}
	ev.functions.handOver(c.node, c.all()...)
	return unknown()
}

// callGroup calls the functions in a group, or its members' methods with one name, if the arguments are notable.
// For any others, it is enough that each function is walked once more, for a caller that is not seen.
func callGroup(group *value, method string, c *call) *value {
	ev := c.ev
	ev.functions.handOverGroup(c.node, group)
	results := []*value{from(ev.piece(c.all()...).origins.Without(partial.Secret))}
	signature := mix(ev.digestOf(c.all()...).notable, hashOf(method))
	if ev.digestOf(c.all()...).notable == 0 {
		return results[0]
	}
	for pending := []*value{group}; len(pending) > 0 && ev.meter.tick(1); pending = pending[1:] {
		switch v := pending[0]; {
		case v.role == groupRole && v.grouped.calledWith != signature:
			v.grouped.calledWith, pending = signature, append(pending, v.grouped.members...)
		case v.fn != nil && method == "":
			results = append(results, apply(v, c))
		case v.field(method) != nil:
			results = append(results, apply(v.field(method), c))
		}
	}
	return ev.either(results...)
}

// construct makes an instance, for which the class itself stands.
func construct(class *value, c *call) *value {
	ev := c.ev
	if constructor := class.field("constructor", "__init__"); constructor != nil {
		apply(bound(class, constructor), c)
		return class
	}
	// A data class takes its fields from the arguments.
	for at := 0; c.named != nil && at < len(c.named.parts.keys); at++ {
		storeNamed(ev, class, c.named.parts.keys[at], c.named.parts.items[at].value, false)
	}
	for _, argument := range append(c.args[:len(c.args):len(c.args)], c.rest) {
		class.parts.rest = ev.either(class.parts.rest, argument)
	}
	return class
}

func callLibrary(function *value, c *call) *value {
	ev := c.ev
	row, ok := ev.library.Call(function.api)
	if ok && !row.Does.IsValue() {
		called := c.shifted(row.From)
		called.row, called.callee = row, function
		if row.Drains {
			c.drainArgument()
		}
		return runModel(called)
	}
	if module, _, _ := strings.Cut(function.api, "."); !ev.modules.unknown[module] {
		ev.noRow(c.node, "calls "+effect.Quote(function.api))
	}
	ev.functions.handOver(c.node, c.all()...)
	// What it gives may itself hold foreign code, but a secret that it is given is taken to be for its own use.
	return unknown()
}

// callMember carries out receiver[key](...), for one thing that the receiver may be.
func callMember(receiver, key *value, c *call) *value {
	if name, ok := key.constant(); ok {
		return callNamed(receiver, name, c)
	}
	return apply(member(c.ev, c.node, receiver, key), c)
}

func callNamed(receiver *value, name string, c *call) *value {
	ev := c.ev
	if receiver.role == groupRole {
		return ev.either(callGroup(receiver, name, c), callMethod(from(receiver.origins), strings.ToLower(name), c), receiver)
	}
	if own := receiver.field(fieldName(ev, receiver, name)); own != nil && !own.isText {
		return apply(bound(receiver, own), c)
	}
	if name == "constructor" {
		return apply(ev.names.library("Function"), c)
	}
	if receiver.api == "" {
		return callMethod(receiver, strings.ToLower(name), c)
	}
	function := libraryMember(ev, receiver, fieldName(ev, receiver, name))
	if _, listed := ev.library.Exact(function.api); !listed && (isCallMethod(strings.ToLower(name)) || receiver.parts != nil) {
		return callMethod(receiver, strings.ToLower(name), c)
	}
	if _, covered := ev.library.Call(function.api); covered || function.api == "" {
		return apply(function, c)
	}
	// A library that is not known may still hold plain data.
	receiver = apply(function, c)
	return callMethod(receiver, strings.ToLower(name), c)
}

// evaluated says that a call runs code, which makes the function around it one that acts.
func (c *call) evaluated() {
	c.ev.process.starts++
	c.at().Emit(event.Event{Kind: event.Evaluate, Object: event.Text})
}
