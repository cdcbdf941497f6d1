package starlark

import "go.starlark.net/syntax"

// exit says how a block ended early. Its zero value means that it did not.
type exit struct {
	// token is BREAK, CONTINUE or RETURN.
	token syntax.Token
	value Value
}

func (e exit) taken() bool { return e.token != syntax.ILLEGAL }

func (m *machine) block(statements []syntax.Stmt, f *frame) (exit, error) {
	for _, statement := range statements {
		if out, err := m.execute(statement, f); err != nil || out.taken() {
			return out, err
		}
	}
	return exit{}, nil
}

func (m *machine) execute(statement syntax.Stmt, f *frame) (exit, error) {
	if err := m.enter(); err != nil {
		return exit{}, err
	}
	defer m.leave()
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		_, err := m.eval(s.X, f)
		return exit{}, err
	case *syntax.AssignStmt:
		return exit{}, m.assignment(s, f)
	case *syntax.DefStmt:
		fn, err := m.define(s.Params, s.Body, f)
		if err == nil {
			fn.returns = m.source.annotations[m.source.offset(s.Rparen)+1]
			err = m.assign(s.Name, fn, f)
		}
		return exit{}, err
	case *syntax.IfStmt:
		return m.branch(s, f)
	case *syntax.ForStmt:
		return m.loop(s, f)
	case *syntax.ReturnStmt:
		if s.Result == nil {
			return exit{syntax.RETURN, None{}}, nil
		}
		value, err := m.eval(s.Result, f)
		return exit{syntax.RETURN, value}, err
	case *syntax.BranchStmt:
		if s.Token == syntax.PASS {
			return exit{}, nil
		}
		return exit{token: s.Token}, nil
	default:
		return exit{}, Invalid("a statement that is not allowed")
	}
}

func (m *machine) branch(s *syntax.IfStmt, f *frame) (exit, error) {
	condition, err := m.eval(s.Cond, f)
	if err != nil {
		return exit{}, err
	}
	if condition.truth() {
		return m.block(s.True, f)
	}
	return m.block(s.False, f)
}

func (m *machine) loop(s *syntax.ForStmt, f *frame) (exit, error) {
	collection, err := m.eval(s.X, f)
	if err != nil {
		return exit{}, err
	}
	var out exit
	err = m.each(collection, s.Vars, f, func() (more bool, err error) {
		out, err = m.block(s.Body, f)
		return out.token != syntax.BREAK && out.token != syntax.RETURN, err
	})
	if out.token != syntax.RETURN {
		out = exit{}
	}
	return out, err
}

// each binds every element of a collection to the variables in turn, until the body says to stop.
func (m *machine) each(collection Value, variables syntax.Expr, f *frame, body func() (more bool, err error)) error {
	items, err := elements(collection)
	if err != nil {
		return err
	}
	defer hold(collection)()
	for _, item := range items {
		if err := m.assign(variables, item, f); err != nil {
			return err
		}
		if more, err := body(); err != nil || !more {
			return err
		}
	}
	return nil
}

func (m *machine) assignment(s *syntax.AssignStmt, f *frame) error {
	if s.Op == syntax.EQ {
		value, err := m.eval(s.RHS, f)
		if err != nil {
			return err
		}
		if err := m.check(m.source.annotationOf(s.LHS), value); err != nil {
			return err
		}
		return m.assign(s.LHS, value, f)
	}
	if element, ok := s.LHS.(*syntax.IndexExpr); ok {
		return m.updateElement(element, s, f)
	}
	old, err := m.eval(s.LHS, f)
	if err != nil {
		return err
	}
	value, err := m.augment(old, s, f)
	if err != nil {
		return err
	}
	return m.assign(s.LHS, value, f)
}

// updateElement applies x[i] += y, evaluating x and i once.
func (m *machine) updateElement(element *syntax.IndexExpr, s *syntax.AssignStmt, f *frame) error {
	container, key, err := m.evalBoth(element.X, element.Y, f)
	if err != nil {
		return err
	}
	old, err := m.index(container, key)
	if err != nil {
		return err
	}
	value, err := m.augment(old, s, f)
	if err != nil {
		return err
	}
	return m.setIndex(container, key, value)
}

func (m *machine) augment(old Value, s *syntax.AssignStmt, f *frame) (Value, error) {
	operand, err := m.eval(s.RHS, f)
	if err != nil {
		return nil, err
	}
	if list, ok := old.(*List); ok && s.Op == syntax.PLUS_EQ {
		return list, m.extend(list, operand)
	}
	return m.binary(s.Op-syntax.PLUS_EQ+syntax.PLUS, old, operand)
}

func (m *machine) assign(target syntax.Expr, value Value, f *frame) error {
	if err := m.enter(); err != nil {
		return err
	}
	defer m.leave()
	switch target := target.(type) {
	case *syntax.Ident:
		f.set(target.Name, value)
		return m.spend(len(target.Name) / bytesPerStep)
	case *syntax.ParenExpr:
		return m.assign(target.X, value, f)
	case *syntax.TupleExpr:
		return m.unpack(target.List, value, f)
	case *syntax.ListExpr:
		return m.unpack(target.List, value, f)
	case *syntax.IndexExpr:
		container, key, err := m.evalBoth(target.X, target.Y, f)
		if err != nil {
			return err
		}
		return m.setIndex(container, key, value)
	default:
		return unsupported()
	}
}

func (m *machine) unpack(targets []syntax.Expr, value Value, f *frame) error {
	items, err := m.copyOf(value)
	if err != nil {
		return err
	}
	if len(items) != len(targets) {
		return Invalid("%d values for %d variables", len(items), len(targets))
	}
	for i, target := range targets {
		if err := m.assign(target, items[i], f); err != nil {
			return err
		}
	}
	return nil
}
