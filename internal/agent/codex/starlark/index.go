package starlark

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"
)

// sequence returns the items of a value that has positions. A string's are its characters.
func (m *machine) sequence(v Value) ([]Value, error) {
	switch v := v.(type) {
	case String:
		if err := m.spend(2 * utf8.RuneCountInString(string(v))); err != nil {
			return nil, err
		}
		return stringValues(strings.Split(string(v), "")), nil
	case *List, Tuple, numbers:
		return elements(v)
	default:
		return nil, unsupported()
	}
}

func position(key Value, length int) (int, error) {
	number, ok := key.(Int)
	if !ok {
		return 0, unsupported()
	}
	i := int(number)
	if i < -length || i >= length {
		return 0, Invalid("an index that is out of range")
	}
	return (i + length) % length, nil
}

func (m *machine) index(container, key Value) (Value, error) {
	if d, ok := container.(*dict); ok {
		value, err := m.get(d, key)
		if err == nil && value == nil {
			err = Invalid("a key that is not in its dict")
		}
		return value, err
	}
	items, err := m.sequence(container)
	if err != nil {
		return nil, err
	}
	i, err := position(key, len(items))
	if err != nil {
		return nil, err
	}
	return items[i], nil
}

func (m *machine) setIndex(container, key, value Value) error {
	switch container := container.(type) {
	case *dict:
		return m.put(container, key, value)
	case *List:
		i, err := position(key, len(container.Items))
		if err = cmp.Or(err, container.checkMutable()); err == nil {
			container.Items[i] = value
		}
		return err
	default:
		return unsupported()
	}
}

func (m *machine) slice(e *syntax.SliceExpr, f *frame) (Value, error) {
	whole, err := m.eval(e.X, f)
	if err != nil {
		return nil, err
	}
	var bounds [3]*int
	for i, expr := range [...]syntax.Expr{e.Lo, e.Hi, e.Step} {
		if bounds[i], err = m.bound(expr, f); err != nil {
			return nil, err
		}
	}
	items, err := m.sequence(whole)
	if err = cmp.Or(err, m.spend(len(items))); err != nil {
		return nil, err
	}
	step := 1
	if bounds[2] != nil {
		step = *bounds[2]
	}
	if step == 0 {
		return nil, Invalid("a slice with a step of zero")
	}
	items = pick(items, bounds[0], bounds[1], step)
	switch whole.(type) {
	case String:
		return m.join("", items)
	case Tuple:
		return Tuple(items), nil
	case *List:
		return &List{Items: items}, nil
	default:
		return numbers(items), nil
	}
}

// bound returns nil for a part of a slice that is left out.
func (m *machine) bound(expr syntax.Expr, f *frame) (*int, error) {
	if expr == nil {
		return nil, nil
	}
	value, err := m.eval(expr, f)
	if number, ok := value.(Int); ok {
		return new(int(number)), err
	}
	if value == (None{}) {
		return nil, err
	}
	return nil, cmp.Or(err, unsupported())
}

func pick(items []Value, from, to *int, step int) []Value {
	lowest, highest := 0, len(items)
	start, end := lowest, highest
	if step < 0 {
		lowest, highest = -1, len(items)-1
		start, end = highest, lowest
	}
	clamp := func(bound *int, fallback int) int {
		switch {
		case bound == nil:
			return fallback
		case *bound < 0:
			return max(*bound+len(items), lowest)
		default:
			return min(*bound, highest)
		}
	}
	var picked []Value
	for i, end := clamp(from, start), clamp(to, end); step > 0 && i < end || step < 0 && i > end; i += step {
		picked = append(picked, items[i])
	}
	return picked
}

func stringValues(texts []string) []Value {
	values := make([]Value, len(texts))
	for i, text := range texts {
		values[i] = String(text)
	}
	return values
}
