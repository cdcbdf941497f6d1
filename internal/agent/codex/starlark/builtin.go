package starlark

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"
)

// standardFunction returns the global function of that name, or nil if it is not evaluated here.
func standardFunction(name string) Builtin {
	switch name {
	case "fail":
		return func(*Call) (Value, error) { return nil, Invalid("a call of `fail`") }
	case "range":
		return rangeOf
	case "zip":
		return zip
	case "dict":
		return dictOf
	case "bool", "chr", "len", "str", "repr":
		return func(c *Call) (Value, error) {
			if !c.takes(1, 1) {
				return nil, unsupported()
			}
			return c.machine.convert(name, c.positional[0])
		}
	case "all", "any", "enumerate", "list", "reversed", "sorted", "tuple":
		return func(c *Call) (Value, error) {
			if !c.takes(1, 1) {
				return nil, unsupported()
			}
			return c.machine.collect(name, c.positional[0])
		}
	default:
		return nil
	}
}

// convert applies a function of one value.
func (m *machine) convert(name string, v Value) (Value, error) {
	switch name {
	case "bool":
		return Bool(v.truth()), nil
	case "chr":
		if code, ok := v.(Int); ok && utf8.ValidRune(rune(code)) {
			return String(rune(code)), nil
		}
		return nil, unsupported()
	case "len":
		if text, ok := v.(String); ok {
			return Int(utf8.RuneCountInString(string(text))), m.spendBytes(len(text))
		}
		items, err := elements(v)
		return Int(len(items)), err
	default:
		out := printer{machine: m}
		out.value(v, name == "repr")
		return out.result()
	}
}

// collect applies a function of one collection.
func (m *machine) collect(name string, collection Value) (Value, error) {
	items, err := m.copyOf(collection)
	if err != nil {
		return nil, err
	}
	switch name {
	case "all":
		return Bool(!slices.ContainsFunc(items, func(v Value) bool { return !v.truth() })), nil
	case "any":
		return Bool(slices.ContainsFunc(items, Value.truth)), nil
	case "tuple":
		return Tuple(items), nil
	case "reversed":
		slices.Reverse(items)
	case "sorted":
		slices.SortFunc(items, func(a, b Value) (order int) {
			if err == nil {
				order, err = m.order(a, b)
			}
			return order
		})
	case "enumerate":
		err = m.spend(stepsPerCollection * len(items))
		for i := 0; i < len(items) && err == nil; i++ {
			items[i] = Tuple{Int(i), items[i]}
		}
	}
	return &List{Items: items}, err
}

func rangeOf(c *Call) (Value, error) {
	if !c.takes(1, 3) {
		return nil, unsupported()
	}
	bounds := [...]int{0, 0, 1}
	for i, argument := range c.positional {
		number, ok := argument.(Int)
		if !ok {
			return nil, unsupported()
		}
		bounds[i] = int(number)
	}
	start, end, step := bounds[0], bounds[1], bounds[2]
	if len(c.positional) == 1 {
		start, end = 0, start
	}
	if step == 0 {
		return nil, Invalid("a range with a step of zero")
	}
	count := max((end-start+step-cmp.Compare(step, 0))/step, 0)
	if err := c.machine.spend(count); err != nil {
		return nil, err
	}
	items := make(numbers, count)
	for i := range items {
		items[i] = Int(start + i*step)
	}
	return items, nil
}

func zip(c *Call) (Value, error) {
	if !c.takes(1, math.MaxInt) {
		return nil, unsupported()
	}
	columns, length := make([][]Value, len(c.positional)), math.MaxInt
	for i, argument := range c.positional {
		var err error
		if columns[i], err = elements(argument); err != nil {
			return nil, err
		}
		length = min(length, len(columns[i]))
	}
	if err := c.machine.spend(length * (len(columns) + stepsPerCollection)); err != nil {
		return nil, err
	}
	rows := &List{}
	for i := range length {
		row := make(Tuple, len(columns))
		for j, column := range columns {
			row[j] = column[i]
		}
		rows.Items = append(rows.Items, row)
	}
	return rows, nil
}

func dictOf(c *Call) (Value, error) {
	if len(c.positional) > 1 {
		return nil, unsupported()
	}
	d := &dict{}
	for _, from := range append(c.positional, &c.named) {
		if err := eachEntry(from, func(key, value Value) error { return c.machine.put(d, key, value) }); err != nil {
			return nil, err
		}
	}
	return d, c.machine.spend(stepsPerCollection)
}
