package script

import (
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// fieldName folds case where the language does.
func fieldName(ev *evaluator, object *value, name string) string {
	if ev.language == known.LangPowerShell && object.role != variablesRole {
		return strings.ToLower(name)
	}
	return name
}

// member gives object[key].
func member(ev *evaluator, n *syntax.Node, object, key *value) *value {
	if name, ok := key.constant(); ok && object.also == nil {
		return namedMember(ev, n, object, name)
	}
	keys, isComputed := ev.readings(key)
	return ev.across(object, func(object *value) *value {
		var results []*value
		for _, name := range keys {
			results = append(results, namedMember(ev, n, object, name))
		}
		if isComputed {
			results = append(results, computedMember(ev, n, object, key))
		}
		return orUnknown(ev.either(results...))
	})
}

func computedMember(ev *evaluator, n *syntax.Node, object, key *value) *value {
	switch {
	case key.origins.Has(partial.VariableNames) && isEnvironment(object):
		return from(object.origins)
	case object.role == variablesRole:
		ev.gap(n, "reads a variable whose name is computed")
	case object.api != "" && object.parts == nil:
		return &value{role: computedRole}
	case object.parts != nil:
		return ev.anyItem(object)
	case object.role == groupRole:
		return object
	case object.role == parsedRole:
		return pick(object, "[]")
	}
	return &value{role: computedRole, origins: object.origins.Selected()}
}

var (
	// sameMembers give a handle, an address or a path back.
	sameMembers = []string{"stdin", "stdout", "stderr", "buffer", "headers", "href", "searchParams", "path", "fullname"}
	// wholeMembers give all that a response or a result holds.
	wholeMembers = []string{"stdout", "data", "text", "content", "body", "result", "response", "responseText"}
	// countMembers reveal nothing of it.
	countMembers = []string{"length", "size", "status", "statusCode", "status_code", "ok", "returncode", "count"}
)

func namedMember(ev *evaluator, n *syntax.Node, object *value, name string) *value {
	name = fieldName(ev, object, name)
	if slot := object.slot(name); slot != nil && slot.value != nil {
		if object.isObject() && object.parts.rest != nil {
			return ev.either(slot.value, object.parts.rest)
		}
		return bound(object, slot.value)
	}
	_, isIndex := indexOf(name)
	if row, ok := ev.library.Method(name); ok && row.Does == known.Unmodelled {
		ev.noRow(n, "uses "+effect.Quote(name))
	}
	switch {
	case name == "constructor":
		return ev.names.library("Function")
	case object.api != "":
		return libraryMember(ev, object, name)
	case object.role == variablesRole, isEnvironment(object) && !isIndex && name == strings.ToUpper(name):
		return ev.process.variable(n, name)
	case slices.Contains(countMembers, name):
		return from(plainName)
	case object.is("$PROFILE"):
		return object
	case name == "homedir" && object.detail() == 0 && object.origins.Has(partial.User):
		return ev.process.variable(n, "HOME")
	case object.role == groupRole:
		return object
	case object.isList() && isIndex:
		return outOfPlace(ev, object)
	case object.parts != nil:
		return ev.either(object.parts.rest, from(object.origins.Selected()))
	case (object.role > computedRole || object.isText) && slices.Contains(sameMembers, name), object.isText && name == "name" && (object.role == fileRole || object.origins.Has(partial.PlainName)):
		return object
	case object.isText && (name == "parent" || name == "parents"):
		return parents(ev, object, name == "parents")
	case object.role == parsedRole && isIndex:
		return pick(object, "["+name+"]")
	case partial.IsPlainSetting(name):
		return from(object.origins.OfSetting(name))
	case object.origins.Has(partial.Input) && !object.origins.Has(partial.File|partial.Excerpt|partial.Foreign) && inputField(ev, object, name) != nil:
		return inputField(ev, object, name)
	case object.role == parsedRole:
		return pick(object, `."`+name+`"`)
	case slices.Contains(wholeMembers, name), isIndex && isEnvironment(object), object.origins.Has(partial.PlainName) && !object.isText:
		return from(object.origins)
	}
	return from(object.origins.Selected())
}

// inputField gives one of the fields of a hook's input that say where to read or write, or nil.
func inputField(ev *evaluator, input *value, name string) *value {
	if ev.names.editsInput {
		return nil
	}
	switch origins := input.origins.Selected(); ev.terms.OfInputKey(name) {
	case effect.MeansName:
		return from(origins.With(plainName...))
	case effect.MeansNamedFile:
		return from(origins.With(partial.Mark{Origin: partial.InputPath}))
	case effect.MeansProjectRoot:
		return ev.text(ev.unit.at.Root)
	}
	return nil
}

var plainName = partial.Marks{{Origin: partial.PlainName}}

// outOfPlace gives what a list may hold at a position where nothing is known to be.
func outOfPlace(ev *evaluator, list *value) *value {
	switch p := list.parts; {
	case p.open && !p.shuffled:
		return ev.either(p.rest, from(list.origins.Selected()))
	case len(p.items) == 0 && len(list.origins) == 0:
		return nothing()
	}
	return ev.anyItem(list)
}

// bound gives an inherited method the object that it is reached through.
func bound(object, item *value) *value {
	if item.fn == nil || item.also != nil || item.fn.self == nil || item.fn.self.parts == object.parts || !object.parts.isClass {
		return item
	}
	method := *item.fn
	method.self = object
	return &value{fn: &method}
}

// libraryMember steps through a library. Python's modules hold those that they import, as in random._os.
func libraryMember(ev *evaluator, object *value, name string) *value {
	api := object.api + "." + name
	if _, listed := ev.library.Exact(api); !listed && ev.language == known.LangPython {
		inner := strings.TrimLeft(name, "_")
		if row, covered := ev.library.Call(inner + ".?"); ev.library.HasModule(inner) && (!covered || row.Does.Acts()) && !strings.HasSuffix(object.api, ")") {
			if _, isCovered := ev.library.Call(api); isCovered {
				api = inner
			}
		}
	}
	result := ev.names.library(api)
	if object.target != nil && result.api != "" {
		result.target = object.target
	}
	return result
}

// store carries out object[key] = v.
func store(ev *evaluator, n *syntax.Node, objects, key, v *value) {
	keys, isComputed := ev.readings(key)
	for _, object := range objects.alternatives() {
		switch {
		case object.role == answerRole:
			answerWith(ev, n, v)
		case object.parts == nil:
			ev.names.posesAsMain = ev.names.posesAsMain || object.api != "" && (key.is("main") || key.is("__name__"))
			if object.origins.Has(partial.Input) && !v.origins.Has(partial.AsGiven) && (isComputed || ev.terms.OfInputKey(key.text) != effect.NoMeaning) {
				ev.names.editsInput = true
			}
			ev.add(object, v)
			ev.functions.handOver(n, v)
			if object.api != "" && v.detail() > 0 && !v.isText || object.api == "Object.prototype" {
				ev.gap(n, "replaces a part of "+effect.Quote(object.api))
			}
		case isComputed && object.role == variablesRole:
			ev.gap(n, "sets a variable whose name is computed")
		case isComputed:
			ev.addAnywhere(object, v)
		}
		for _, name := range keys {
			if object.parts != nil {
				storeNamed(ev, object, fieldName(ev, object, name), v, len(keys) == 1 && !isComputed && objects.also == nil)
			}
		}
	}
}

func storeNamed(ev *evaluator, object *value, name string, v *value, isCertain bool) {
	slot := object.slot(name)
	switch {
	case slot == nil && object.isList():
		object.parts.open, object.parts.shuffled = true, true
		ev.addAnywhere(object, v)
		return
	case slot == nil:
		slot = object.place(name)
		slot.born = ev.clock
	case !isCertain || object.parts.isClass:
		// A class stands for all of its instances.
		v = ev.either(v, slot.value)
	}
	if ev.names.assignments++; v.detail() > 0 && !object.parts.isClass && object.parts.born < ev.frame.outermost {
		ev.names.noteShared(v)
	}
	ev.branches.assign(slot, v)
}

// sliceFrom gives the items of a list from a position on.
func sliceFrom(ev *evaluator, list *value, start int) *value {
	if !list.isList() {
		return from(list.origins.Edited())
	}
	rest := ev.list()
	if ev.merge(rest, list); !rest.parts.shuffled {
		rest.parts.items = rest.parts.items[min(start, len(rest.parts.items)):]
	}
	return rest
}
