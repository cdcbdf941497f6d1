package starlark

import (
	"cmp"
	"math"
	"slices"
)

// Value is a Starlark value. The types in this package are its only implementations.
type Value interface{ truth() bool }

// The plain values.
type (
	None   struct{}
	Bool   bool
	Int    int32
	String string
	Tuple  []Value
)

// List is a mutable sequence.
type List struct {
	Items []Value
	guard
}

// dict keeps its keys in order. Only plain values are keys.
type dict struct {
	keys   []Value
	values map[Value]Value
	guard
}

// numbers is a range. It can be indexed and looped over, but is not a list.
type numbers []Value

// guard counts the loops over a value, during which it may not change.
type guard struct{ loops int }

func (g *guard) checkMutable() error {
	if g.loops > 0 {
		return Invalid("a change to a value inside a loop over it")
	}
	return nil
}

func (None) truth() bool      { return false }
func (b Bool) truth() bool    { return bool(b) }
func (i Int) truth() bool     { return i != 0 }
func (s String) truth() bool  { return s != "" }
func (t Tuple) truth() bool   { return len(t) > 0 }
func (l *List) truth() bool   { return len(l.Items) > 0 }
func (d *dict) truth() bool   { return len(d.keys) > 0 }
func (n numbers) truth() bool { return len(n) > 0 }

func checkedInt(n int64) (Value, error) {
	if n < math.MinInt32 || n > math.MaxInt32 {
		return nil, Unresolved("a number that is too large to follow")
	}
	return Int(n), nil
}

func unsupported() error { return Unresolved("an operation on values that the scan cannot follow") }

func (m *machine) checkKey(key Value) error {
	switch key := key.(type) {
	case String:
		return m.spendBytes(len(key))
	case None, Bool, Int:
		return nil
	default:
		return unsupported()
	}
}

// get returns nil for a missing key.
func (m *machine) get(d *dict, key Value) (Value, error) {
	if err := m.checkKey(key); err != nil {
		return nil, err
	}
	return d.values[key], nil
}

func (m *machine) put(d *dict, key, value Value) error {
	const stepsPerEntry = 8
	if err := cmp.Or(d.checkMutable(), m.checkKey(key), m.spend(stepsPerEntry)); err != nil {
		return err
	}
	if d.values == nil {
		d.values = map[Value]Value{}
	}
	if d.values[key] == nil {
		d.keys = append(d.keys, key)
	}
	d.values[key] = value
	return nil
}

// elements returns what a loop over a value yields. The caller must not change the slice.
func elements(v Value) ([]Value, error) {
	switch v := v.(type) {
	case *List:
		return v.Items, nil
	case Tuple:
		return v, nil
	case numbers:
		return v, nil
	case *dict:
		return v.keys, nil
	default:
		return nil, Invalid("a loop over a value that is not a collection")
	}
}

// copyOf returns a value's elements as a new slice.
func (m *machine) copyOf(v Value) ([]Value, error) {
	items, err := elements(v)
	if err != nil {
		return nil, err
	}
	return m.concat(items, nil)
}

func (m *machine) concat(a, b []Value) ([]Value, error) {
	if err := m.spend(len(a) + len(b)); err != nil {
		return nil, err
	}
	return slices.Concat(a, b), nil
}

// hold keeps a value from changing until the returned function is called.
func hold(v Value) (release func()) {
	g := &guard{}
	switch v := v.(type) {
	case *List:
		g = &v.guard
	case *dict:
		g = &v.guard
	}
	g.loops++
	return func() { g.loops-- }
}

func (m *machine) equal(a, b Value) (bool, error) {
	if err := m.enter(); err != nil {
		return false, err
	}
	defer m.leave()
	switch a := a.(type) {
	case None, Bool, Int, String:
		return a == b, m.checkKey(a)
	case *List:
		if b, ok := b.(*List); ok {
			return m.allEqual(a.Items, b.Items)
		}
	case Tuple:
		if b, ok := b.(Tuple); ok {
			return m.allEqual(a, b)
		}
	default:
		return false, m.checkKey(b)
	}
	return false, nil
}

func (m *machine) allEqual(a, b []Value) (bool, error) {
	if len(a) != len(b) {
		return false, nil
	}
	for i := range a {
		if same, err := m.equal(a[i], b[i]); err != nil || !same {
			return false, err
		}
	}
	return true, nil
}

// order compares two numbers or two strings.
func (m *machine) order(a, b Value) (int, error) {
	switch a := a.(type) {
	case Int:
		if b, ok := b.(Int); ok {
			return cmp.Compare(a, b), m.spend(1)
		}
	case String:
		if b, ok := b.(String); ok {
			return cmp.Compare(a, b), m.spendBytes(len(a))
		}
	}
	return 0, unsupported()
}
