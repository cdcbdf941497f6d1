package starlark

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

func (m *machine) binary(op syntax.Token, x, y Value) (Value, error) {
	switch op {
	case syntax.EQL, syntax.NEQ:
		same, err := m.equal(x, y)
		return Bool(same == (op == syntax.EQL)), err
	case syntax.LT, syntax.GE:
		order, err := m.order(x, y)
		return Bool(order < 0 == (op == syntax.LT)), err
	case syntax.GT, syntax.LE:
		order, err := m.order(x, y)
		return Bool(order > 0 == (op == syntax.GT)), err
	case syntax.IN, syntax.NOT_IN:
		found, err := m.contains(y, x)
		return Bool(found == (op == syntax.IN)), err
	}
	a, xIsInt := x.(Int)
	b, yIsInt := y.(Int)
	switch format, isText := x.(String); {
	case xIsInt && yIsInt:
		return arithmetic(op, int64(a), int64(b))
	case op == syntax.PLUS:
		return m.add(x, y)
	case op == syntax.STAR && yIsInt:
		return m.repeat(x, max(int(b), 0))
	case op == syntax.STAR && xIsInt:
		return m.repeat(y, max(int(a), 0))
	case op == syntax.PERCENT && isText:
		return m.percent(string(format), y)
	default:
		return nil, unsupported()
	}
}

func arithmetic(op syntax.Token, a, b int64) (Value, error) {
	switch op {
	case syntax.PLUS:
		return checkedInt(a + b)
	case syntax.MINUS:
		return checkedInt(a - b)
	case syntax.STAR:
		return checkedInt(a * b)
	case syntax.PERCENT, syntax.SLASHSLASH:
		if b == 0 {
			return nil, Invalid("a division by zero")
		}
		remainder := (a%b + b) % b
		if op == syntax.PERCENT {
			return checkedInt(remainder)
		}
		return checkedInt((a - remainder) / b)
	default:
		return nil, unsupported()
	}
}

func (m *machine) add(x, y Value) (Value, error) {
	switch x := x.(type) {
	case String:
		if y, ok := y.(String); ok {
			if err := m.spendBytes(len(x) + len(y)); err != nil {
				return nil, err
			}
			return x + y, nil
		}
	case *List:
		if y, ok := y.(*List); ok {
			items, err := m.concat(x.Items, y.Items)
			return &List{Items: items}, err
		}
	case Tuple:
		if y, ok := y.(Tuple); ok {
			items, err := m.concat(x, y)
			return Tuple(items), err
		}
	}
	return nil, unsupported()
}

func (m *machine) repeat(v Value, times int) (Value, error) {
	switch v := v.(type) {
	case String:
		if err := m.spendBytes(len(v) * times); err != nil {
			return nil, err
		}
		return String(strings.Repeat(string(v), times)), nil
	case *List:
		if err := m.spend(len(v.Items) * times); err != nil {
			return nil, err
		}
		return &List{Items: slices.Repeat(v.Items, times)}, nil
	default:
		return nil, unsupported()
	}
}

func (m *machine) contains(container, item Value) (bool, error) {
	switch container := container.(type) {
	case String:
		part, ok := item.(String)
		if !ok {
			return false, unsupported()
		}
		if err := m.spendBytes(len(container)); err != nil {
			return false, err
		}
		return strings.Contains(string(container), string(part)), nil
	case *dict:
		value, err := m.get(container, item)
		return value != nil, err
	}
	items, err := elements(container)
	if err != nil {
		return false, unsupported()
	}
	for _, candidate := range items {
		if same, err := m.equal(candidate, item); err != nil || same {
			return same, err
		}
	}
	return false, nil
}
