package script

import (
	"slices"

	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// maker builds values out of others, and loses no origin on the way.
type maker struct {
	holes   *partial.Table
	meter   *meter
	library *known.Library
	terms   *effect.Terms
	late    *late
	// startsLarge is set for a program that follows much work in its group.
	startsLarge bool
	// clock orders the making of variables and the start of branches.
	clock int
	// changes counts the stores into lists and objects that may have changed what they carry.
	changes int
	// depth counts the lists and objects that a digest is inside.
	depth int
	// named holds the hole that stands for each name that the script does not define.
	named map[string]string
}

// One value may be fewAlternatives lists, objects or functions. Past that, only libraries and notable lists are kept apart, up to maxAlternatives.
const (
	fewAlternatives = 4
	maxAlternatives = 256
)

// isLarge reports whether the program has taken so much work that values are merged more readily.
func (m *maker) isLarge() bool { return m.startsLarge || m.meter.total-m.late.ticks > freeTicks }

func (m *maker) list(items ...*value) *value {
	list := &value{parts: &parts{born: m.clock}}
	list.push(items...)
	return list
}

// someOf is a list of any number of things like one item.
func (m *maker) someOf(item *value) *value {
	list := m.list()
	list.parts.rest, list.parts.open = item, true
	return list
}

func (m *maker) object() *value {
	return &value{parts: &parts{isObject: true, born: m.clock}}
}

// derived is an unknown value that holds the whole of others.
func (m *maker) derived(values ...*value) *value {
	return from(m.carried(values...).Without(partial.AsGiven))
}

// piece is an unknown value that is picked out of others.
func (m *maker) piece(values ...*value) *value { return from(m.carried(values...).Selected()) }

// either is a value that may be any of these. Nil and nothing add nothing.
func (m *maker) either(values ...*value) *value {
	var first *value
	for at, v := range values {
		switch {
		case v == nil || v == first:
		case first == nil || first.role == nothingRole:
			first = v
		case v.role != nothingRole:
			return m.union(append([]*value{first}, values[at:]...))
		}
	}
	return first
}

func (m *maker) union(values []*value) *value {
	var (
		texts, others, grouped []*value
		blank                  *value
	)
	for _, v := range values {
		if v == nil {
			continue
		}
		for _, alternative := range v.alternatives() {
			switch m.meter.total += 1 + len(others)/8; {
			case alternative.role == nothingRole:
			case alternative.isText && alternative.role == noRole:
				texts = append(texts, alternative)
			case alternative.role == groupRole, len(others) >= fewAlternatives && (len(others) >= maxAlternatives || !m.standsApart(alternative)):
				if !slices.Contains(others, alternative) {
					grouped = append(grouped, alternative)
				}
			case alternative.detail() > 0 || alternative.role != noRole:
				others = addAlternative(others, alternative)
			case blank == nil:
				blank = alternative
			case len(alternative.origins) > 0 || len(blank.origins) > 0:
				blank = from(chosen(blank.origins.Union(alternative.origins).Without(partial.AsGiven)))
			}
		}
	}
	if grouped != nil {
		others = append(others, m.group(grouped))
	}
	if texts != nil {
		others = append(others, m.choice(texts))
	}
	if blank != nil {
		others = append(others, blank)
	}
	if len(others) == 1 {
		return others[0]
	}
	result := *slices.MaxFunc(others, func(a, b *value) int { return a.detail() - b.detail() })
	result.also, result.origins, result.sum = others, nil, nil
	for _, alternative := range others {
		result.origins = result.origins.Union(chosen(alternative.origins))
	}
	return &result
}

// standsApart reports whether a value is a library function that acts, a handle that takes data, or a list that could be an attack's command.
func (m *maker) standsApart(v *value) bool {
	if v.api != "" {
		row, ok := m.library.Call(v.api)
		return ok && row.Does.Acts()
	}
	return v.role >= outputRole && v.role != requestRole && v.role != processRole || v.isList() && !m.isLarge() && m.digest(v).notable != 0
}

// group is one value for many. It has all their origins, and the functions among them are found again if it is called with something notable.
func (m *maker) group(members []*value) *value {
	if len(members) == 1 && members[0].role == groupRole {
		return members[0]
	}
	return &value{role: groupRole, origins: m.derived(members...).origins.Edited(), grouped: &grouped{members: members}}
}

// addAlternative leaves out what is there already. A list that another only adds to is told by the longer one.
func addAlternative(list []*value, v *value) []*value {
	for at, have := range list {
		switch {
		case have == v, have.api == v.api && have.role == v.role && have.target == v.target && have.command == v.command &&
			have.parts == v.parts && have.fn == v.fn && len(v.origins) == 0 && !v.isText, startsWith(have, v):
			return list
		case startsWith(v, have):
			list[at] = v
			return list
		}
	}
	return append(list, v)
}

func startsWith(long, short *value) bool {
	if !long.isList() || !short.isList() || len(short.parts.items) >= len(long.parts.items) || len(short.parts.items) == 0 ||
		short.parts.rest != long.parts.rest || len(short.origins) > 0 {
		return false
	}
	return slices.EqualFunc(short.parts.items, long.parts.items[:len(short.parts.items)], func(a, b *variable) bool { return a.value == b.value })
}

func (m *maker) choice(texts []*value) *value {
	options := make([]string, len(texts))
	var origins partial.Marks
	var readings int32
	for at, text := range texts {
		options[at], origins, readings = text.text, origins.Union(text.origins), min(readings+text.further+1, maxFurther)
	}
	text := m.holes.Choice(options...)
	if text == texts[0].text && len(origins) == len(texts[0].origins) {
		return texts[0]
	}
	return m.thinned(&value{text: text, isText: true, origins: chosen(origins), further: readings - 1})
}

// across is the value that a function gives for any of the things that v may be.
func (m *maker) across(v *value, result func(*value) *value) *value {
	if v.also == nil {
		return result(v)
	}
	results := make([]*value, 0, len(v.also))
	for _, alternative := range v.also {
		if m.meter.tick(1) {
			results = append(results, result(alternative))
		}
	}
	return orUnknown(m.either(results...))
}

func orUnknown(v *value) *value {
	if v == nil {
		return unknown()
	}
	return v
}

// anyItem stands for each item of a list or object.
func (m *maker) anyItem(v *value) *value {
	if v.parts.anyItem != nil && len(v.origins) == 0 {
		return v.parts.anyItem
	}
	items := append(v.items(), v.parts.rest)
	if v.parts.globals != nil {
		items = append(items, v.parts.globals.values()...)
	}
	if len(v.origins) > 0 || v.parts.open && v.parts.rest == nil {
		items = append(items, from(v.origins.Selected()))
	}
	m.meter.total += len(items)
	item := orUnknown(m.either(items...))
	if len(v.origins) == 0 && v.parts.globals == nil {
		v.parts.anyItem = item
	}
	return item
}

// add puts an item at the end of a list, or else notes that it is now somewhere in the value.
func (m *maker) add(v, item *value) {
	m.noteChange(v.parts, item)
	switch {
	case v.isList() && !v.parts.open:
		v.push(item)
	case v.parts != nil:
		m.addAnywhere(v, item)
	case v.api == "" && v.role != nothingRole:
		if v.origins = v.origins.Union(m.derived(item).origins); !v.isText {
			v.text = ""
		}
	}
}

// addAnywhere puts an item in a list or object at a place that is not known.
func (m *maker) addAnywhere(v, item *value) {
	v.parts.rest = m.either(v.parts.rest, item)
	m.noteChange(v.parts, item)
}

// merge spreads one list or object into another.
func (m *maker) merge(into, source *value) {
	defer m.noteChange(into.parts, source)
	if source.also != nil && into.isList() {
		// Only one of them is spread, so what follows has no known position.
		into.parts.rest, into.parts.open = m.either(into.parts.rest, m.element(source)), true
		return
	}
	for _, v := range source.alternatives() {
		switch {
		case v.role == nothingRole:
		case into.parts == nil:
			m.add(into, v)
		case v.parts == nil || v.parts.isObject != into.parts.isObject:
			into.origins, into.parts.open = into.origins.Union(m.carried(v)), true
			if into.isList() {
				into.parts.rest = m.either(into.parts.rest, m.element(v))
			}
		default:
			m.mergeParts(into, v, source.also != nil)
		}
	}
}

func (m *maker) mergeParts(into, v *value, mayBeAnother bool) {
	m.meter.total += len(v.parts.items)
	into.origins = into.origins.Union(v.origins)
	if globals := v.parts.globals; globals != nil {
		for _, name := range globals.sortedNames() {
			into.set(name, globals.names[name].value)
		}
	}
	for at, slot := range slices.Clone(v.parts.items) {
		switch {
		case slot.value == nil:
		case into.isList():
			m.add(into, slot.value)
		case mayBeAnother:
			into.set(v.parts.keys[at], m.either(slot.value, into.field(v.parts.keys[at])))
		default:
			into.set(v.parts.keys[at], slot.value)
		}
	}
	p := into.parts
	p.rest, p.open, p.shuffled = m.either(p.rest, v.parts.rest), p.open || v.parts.open, p.shuffled || v.parts.shuffled
}

// element stands for each thing that a loop over a value sees.
func (m *maker) element(iterable *value) *value {
	return m.across(iterable, func(v *value) *value {
		switch {
		case v.role == variablesRole:
			return from(partial.Marks{{Origin: partial.VariableNames}, {Origin: partial.User}})
		case v.role == groupRole:
			return v
		case v.isList():
			return m.anyItem(v)
		case v.isObject():
			return m.either(append(literals(v.parts.keys), from(m.carried(v).Selected()))...)
		case v.role == parsedRole:
			return pick(v, "[]")
		case v.origins.Has(partial.File):
			return from(v.origins.Picked(partial.Selection{Program: "read"}))
		}
		// A loop over the environment, or over a response, goes through all of it.
		return from(v.origins.Edited())
	})
}

// pick gives the part of parsed data at a step of a jq path, so that a repository file can be looked up.
func pick(v *value, step string) *value {
	origins := v.origins
	excerpt, isExcerpt := origins.Find(partial.Excerpt)
	if origins = origins.Picked(partial.Selection{Program: "jq", Expression: step}); isExcerpt && excerpt.Selection.Program == "jq" {
		excerpt.Selection.Expression += step
		origins = origins.Without(partial.Excerpt).With(excerpt)
	}
	return &value{role: parsedRole, origins: origins}
}
