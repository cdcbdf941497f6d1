package starlark

import "go.starlark.net/syntax"

// stepsPerCollection is what an empty list, dict or frame costs.
const stepsPerCollection = 3

func (m *machine) eval(expr syntax.Expr, f *frame) (Value, error) {
	if err := m.enter(); err != nil {
		return nil, err
	}
	defer m.leave()
	switch e := expr.(type) {
	case *syntax.Literal:
		return m.literal(e, f)
	case *syntax.Ident:
		return m.lookUp(e.Name, f)
	case *syntax.ParenExpr:
		return m.eval(e.X, f)
	case *syntax.ListExpr:
		items, err := m.evalAll(e.List, f)
		return &List{Items: items}, err
	case *syntax.TupleExpr:
		items, err := m.evalAll(e.List, f)
		return Tuple(items), err
	case *syntax.DictExpr:
		return m.dictionary(e, f)
	case *syntax.Comprehension:
		return m.comprehension(e, f)
	case *syntax.CondExpr:
		return m.conditional(e, f)
	case *syntax.UnaryExpr:
		return m.unary(e, f)
	case *syntax.BinaryExpr:
		return m.operation(e, f)
	case *syntax.IndexExpr:
		container, key, err := m.evalBoth(e.X, e.Y, f)
		if err != nil {
			return nil, err
		}
		return m.index(container, key)
	case *syntax.SliceExpr:
		return m.slice(e, f)
	case *syntax.DotExpr:
		receiver, err := m.eval(e.X, f)
		return method(receiver, e.Name.Name), err
	case *syntax.CallExpr:
		return m.call(e, f)
	case *syntax.LambdaExpr:
		return m.define(e.Params, []syntax.Stmt{&syntax.ReturnStmt{Result: e.Body}}, f)
	default:
		return nil, unsupported()
	}
}

func (m *machine) evalAll(exprs []syntax.Expr, f *frame) ([]Value, error) {
	if err := m.spend(stepsPerCollection + len(exprs)); err != nil {
		return nil, err
	}
	values := make([]Value, len(exprs))
	for i, expr := range exprs {
		var err error
		if values[i], err = m.eval(expr, f); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (m *machine) evalBoth(first, second syntax.Expr, f *frame) (x, y Value, err error) {
	if x, err = m.eval(first, f); err == nil {
		y, err = m.eval(second, f)
	}
	return x, y, err
}

func (m *machine) dictionary(e *syntax.DictExpr, f *frame) (Value, error) {
	d := &dict{}
	for i, entry := range e.List {
		if err := m.addEntry(d, entry, f); err != nil {
			return nil, err
		}
		if len(d.keys) <= i {
			return nil, Invalid("a repeated key")
		}
	}
	return d, m.spend(stepsPerCollection)
}

func (m *machine) addEntry(d *dict, expr syntax.Expr, f *frame) error {
	entry, ok := expr.(*syntax.DictEntry)
	if !ok {
		return unsupported()
	}
	key, value, err := m.evalBoth(entry.Key, entry.Value, f)
	if err != nil {
		return err
	}
	return m.put(d, key, value)
}

func (m *machine) comprehension(e *syntax.Comprehension, outer *frame) (Value, error) {
	if err := m.spend(stepsPerFrame); err != nil {
		return nil, err
	}
	f := &frame{outer: outer}
	if e.Curly {
		d := &dict{}
		return d, m.clauses(e.Clauses, f, func() error { return m.addEntry(d, e.Body, f) })
	}
	list := &List{}
	return list, m.clauses(e.Clauses, f, func() error {
		item, err := m.eval(e.Body, f)
		list.Items = append(list.Items, item)
		return err
	})
}

func (m *machine) clauses(clauses []syntax.Node, f *frame, body func() error) error {
	if len(clauses) == 0 {
		return body()
	}
	if err := m.enter(); err != nil {
		return err
	}
	defer m.leave()
	switch clause := clauses[0].(type) {
	case *syntax.IfClause:
		condition, err := m.eval(clause.Cond, f)
		if err != nil || !condition.truth() {
			return err
		}
		return m.clauses(clauses[1:], f, body)
	case *syntax.ForClause:
		collection, err := m.eval(clause.X, f)
		if err != nil {
			return err
		}
		return m.each(collection, clause.Vars, f, func() (bool, error) { return true, m.clauses(clauses[1:], f, body) })
	default:
		return unsupported()
	}
}

func (m *machine) conditional(e *syntax.CondExpr, f *frame) (Value, error) {
	condition, err := m.eval(e.Cond, f)
	if err != nil {
		return nil, err
	}
	if condition.truth() {
		return m.eval(e.True, f)
	}
	return m.eval(e.False, f)
}

func (m *machine) unary(e *syntax.UnaryExpr, f *frame) (Value, error) {
	operand, err := m.eval(e.X, f)
	switch {
	case err != nil:
		return nil, err
	case e.Op == syntax.NOT:
		return Bool(!operand.truth()), nil
	default:
		return m.binary(e.Op, Int(0), operand)
	}
}

func (m *machine) operation(e *syntax.BinaryExpr, f *frame) (Value, error) {
	x, err := m.eval(e.X, f)
	if err != nil || e.Op == syntax.AND && !x.truth() || e.Op == syntax.OR && x.truth() {
		return x, err
	}
	y, err := m.eval(e.Y, f)
	if err != nil || e.Op == syntax.AND || e.Op == syntax.OR {
		return y, err
	}
	return m.binary(e.Op, x, y)
}
