package script

import (
	"strconv"

	"github.com/ontrust/ontrust/internal/follow/partial"
)

// value is what is known of an expression's result. The zero value knows nothing.
type value struct {
	origins partial.Marks
	// text is partly known. On a value that is not text, it is the hole that has stood for it.
	text string
	// spelling is what decoded text says, where that could be worked out.
	spelling string
	// api is the dotted name of a library, or of something in one.
	api string
	// target is what a handle leads to: an address, a path, a bucket or a promise.
	target  *value
	parts   *parts
	fn      *closure
	command *Command
	// also lists all that the value may be, when that is more than one thing. The other fields then describe the best known.
	also []*value
	// sum is the digest of all that it may be.
	sum *datedDigest
	// grouped is set on a value with groupRole.
	grouped *grouped
	// hash and isNotable are worked out from the text when they are first needed.
	hash      uint64
	isNotable bool
	isText    bool
	role      role
	// truth is what the value is as a condition, for a request that matches none of the hook's tests.
	truth truth
	// further counts the readings of the text beyond the first, roughly.
	further int32
}

// grouped is what a value with groupRole stands for.
type grouped struct {
	members []*value
	// calledWith is the signature of its last notable call.
	calledWith uint64
	handedOver bool
}

// role is the sort of handle that a value is.
type role uint8

const (
	noRole role = iota
	// nothingRole is null, None and what a function without a result gives.
	nothingRole
	// parsedRole is parsed JSON, and lineRole a command line that has been split into words.
	parsedRole
	lineRole
	// groupRole stands for more lists, objects and functions than are kept apart.
	groupRole
	// computedRole is a member whose name is not known, of something that is not known either.
	computedRole
	variablesRole
	modulePathRole
	outputRole
	errorOutputRole
	clientRole
	requestRole
	socketRole
	fileRole
	processRole
	resolverRole
	decipherRole
	archiveRole
	// answerRole is the object through which a plugin answers a prompt.
	answerRole
)

// parts are the items of a list, or the fields of an object.
type parts struct {
	items []*variable
	keys  []string
	index map[string]int
	// rest stands for what has been stored where its key or position is not known.
	rest *value
	// globals holds the fields of a module, which change as it runs.
	globals *scope
	// open says that there may be more items than those listed, and shuffled that their order is not known.
	open, shuffled              bool
	isObject, isClass, isModule bool
	// born is the evaluator's clock when the value was made.
	born int
	// sum is the digest of the items, as of the count of changes in summedAt, and anyItem stands for each of them.
	sum      digest
	summedAt int
	isSummed bool
	anyItem  *value
	readers  *readers
}

func unknown() *value { return &value{} }

func nothing() *value { return &value{role: nothingRole} }

func literal(text string) *value { return &value{text: text, isText: true} }

func from(origins partial.Marks) *value { return &value{origins: origins} }

// alternatives lists the things that a value may be.
func (v *value) alternatives() []*value {
	if v.also != nil {
		return v.also
	}
	return []*value{v}
}

func (v *value) as(r role) *value {
	clone := *v
	clone.role, clone.also, clone.sum = r, nil, nil
	return &clone
}

func (v *value) isList() bool { return v.parts != nil && !v.parts.isObject }

func (v *value) isObject() bool { return v.parts != nil && v.parts.isObject }

func (v *value) isModule() bool { return v.parts != nil && v.parts.isModule }

// constant gives text that is known in full.
func (v *value) constant() (string, bool) {
	if v.spelling != "" && v.also == nil {
		return v.spelling, true
	}
	return v.text, v.isText && v.also == nil && partial.Known(v.text)
}

func (v *value) is(text string) bool { return v.isText && v.text == text }

// slot gives the variable behind a field or position, or nil.
func (v *value) slot(key string) *variable {
	switch {
	case v == nil || v.parts == nil:
		return nil
	case v.parts.isObject:
		if at, found := v.parts.index[key]; found {
			return v.parts.items[at]
		}
		if v.parts.globals != nil {
			return v.parts.globals.names[key]
		}
		return nil
	}
	if at, ok := indexOf(key); ok && at >= 0 && at < len(v.parts.items) && !v.parts.shuffled {
		return v.parts.items[at]
	}
	return nil
}

// indexOf reads a key as a position. Most keys are names, for which Atoi would allocate an error.
func indexOf(key string) (int, bool) {
	if key == "" || key[0] > '9' {
		return 0, false
	}
	at, err := strconv.Atoi(key)
	return at, err == nil
}

// field gives the first of the named fields that exists, or nil.
func (v *value) field(names ...string) *value {
	if v == nil || !v.isObject() {
		return nil
	}
	for _, name := range names {
		if slot := v.slot(name); slot != nil && slot.value != nil {
			return slot.value
		}
	}
	return nil
}

// items gives the values in a list or object.
func (v *value) items() []*value {
	if v.parts == nil {
		return nil
	}
	items := make([]*value, 0, len(v.parts.items))
	for _, slot := range v.parts.items {
		if slot.value != nil {
			items = append(items, slot.value)
		}
	}
	return items
}

func (v *value) push(items ...*value) {
	v.parts.isSummed, v.parts.anyItem = false, nil
	for _, item := range items {
		v.parts.items = append(v.parts.items, &variable{value: item, born: v.parts.born, owner: v.parts})
	}
}

// set gives an object a field, outside any branch.
func (v *value) set(key string, item *value) {
	v.place(key).value, v.parts.isSummed, v.parts.anyItem = item, false, nil
}

// place gives an object's variable for a key, making it if need be.
func (v *value) place(key string) *variable {
	if slot := v.slot(key); slot != nil {
		return slot
	}
	p := v.parts
	if p.index == nil {
		p.index = map[string]int{}
	}
	p.index[key], p.keys = len(p.items), append(p.keys, key)
	v.push(nil)
	return p.items[len(p.items)-1]
}

// detail ranks how much is known of a value.
func (v *value) detail() int {
	switch {
	case v.fn != nil || v.role > computedRole:
		return 4
	case v.parts != nil:
		return 3
	case v.isText:
		return 2
	case v.api != "":
		return 1
	}
	return 0
}

func itemAt(values []*value, index int) *value {
	if index < 0 || index >= len(values) {
		return nothing()
	}
	return values[index]
}

func literals(texts []string) []*value {
	values := make([]*value, len(texts))
	for at, text := range texts {
		values[at] = literal(text)
	}
	return values
}
