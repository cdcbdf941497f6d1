package script

import (
	"strings"

	"github.com/ontrust/ontrust/internal/script/syntax"
)

func (m *machine) evalStatement(n *syntax.Node) *value {
	switch n.Kind {
	case syntax.Sequence, syntax.Spread:
		return m.evalSequence(n.Kids)
	case syntax.Block:
		m.scope = &scope{parent: m.scope}
		result := m.evalSequence(n.Kids)
		m.scope = m.scope.parent
		return result
	case syntax.If:
		return m.evalIf(n)
	case syntax.Loop:
		return m.evalLoop(n)
	case syntax.Try:
		return m.evalTry(n)
	case syntax.Declare:
		if n.Text != syntax.Hoisted {
			m.declare(n)
		}
	case syntax.Global:
		m.shareGlobal(n.Text)
	case syntax.Return:
		m.evalReturn(n)
	case syntax.Throw:
		m.eval(n.Kid(0))
		m.exit()
	}
	return unknown()
}

func (m *machine) declare(n *syntax.Node) { m.bind(n.Kid(0), m.eval(n.Kid(1)), n.Text) }

// hoist declares functions and imports, which hold from the start of their block.
func (m *machine) hoist(statements []*syntax.Node) {
	for _, n := range statements {
		switch {
		case n.Is(syntax.Declare) && n.Text == syntax.Hoisted:
			m.declare(n)
		case n.Is(syntax.Sequence) && n.Text == syntax.Hoisted:
			m.hoist(n.Kids)
		}
	}
}

func (m *machine) evalSequence(statements []*syntax.Node) *value {
	if len(statements) == 0 {
		return unknown()
	}
	m.hoist(statements)
	var last *value
	for _, n := range statements {
		last = m.eval(n)
	}
	return last
}

func (m *machine) evalReturn(n *syntax.Node) {
	f := m.frame
	f.result = either(f.result, m.eval(n.Kid(0)))
	if m.conditions > f.conditions && m.handlers == f.handlers {
		f.mayHaveReturned = true
	}
}

func (m *machine) evalIf(n *syntax.Node) *value {
	m.eval(n.Kid(0))
	certain := m.alwaysHolds(n.Kid(0))
	if !certain {
		m.conditions++
	}
	then := m.eval(n.Kid(1))
	if certain {
		m.conditions++
	}
	otherwise := m.eval(n.Kid(2))
	m.conditions--
	if certain && n.Kid(2) == nil {
		return then
	}
	return either(then, otherwise)
}

// alwaysHolds recognises conditions that do not depend on input, such as being the main module.
func (m *machine) alwaysHolds(condition *syntax.Node) bool {
	if condition == nil || condition.End-condition.Start > 40 {
		return false
	}
	text := strings.Map(func(r rune) rune {
		if strings.ContainsRune(` ()"'`, r) {
			return -1
		}
		return r
	}, m.source(condition))
	return oneOf(text, "true True $true 1 __name__==__main__ require.main===module require.main==module import.meta.main")
}

func (m *machine) evalTry(n *syntax.Node) *value {
	before := m.lastDownload
	m.lastDownload = taint{}
	result := m.eval(n.Kid(0))
	m.scope = &scope{parent: m.scope}
	// A failed request's error holds the response.
	m.bind(n.Kid(1), &value{taint: m.lastDownload}, syntax.BlockScoped)
	m.lastDownload = m.lastDownload.with(before)
	m.inHandler(func() { m.eval(n.Kid(2)) })
	m.scope = m.scope.parent
	return result
}

func (m *machine) inHandler(run func()) {
	m.conditions, m.handlers = m.conditions+1, m.handlers+1
	run()
	m.conditions, m.handlers = m.conditions-1, m.handlers-1
}

func (m *machine) evalLoop(n *syntax.Node) *value {
	iterable, sort := m.eval(n.Kid(1)), syntax.BlockScoped
	if iterable.role == variablesRole {
		iterable = &value{taint: taint{marks: everyName}}
	}
	if iterable.taint.has(environment|everyName) && m.narrows(conditionIn(n.Kid(2))) {
		iterable = iterable.copy()
		iterable.taint = iterable.taint.without(environment | everyName)
	}
	return m.each(iterable, func(element *value) *value {
		m.bind(n.Kid(0), element, sort)
		return m.eval(n.Kid(2))
	})
}

// conditionIn finds the test that decides what a loop's body does with an element.
func conditionIn(body *syntax.Node) *syntax.Node {
	if body.Is(syntax.If) {
		return body.Kid(0)
	}
	if body.Is(syntax.Block) || body.Is(syntax.Sequence) {
		for _, statement := range body.Kids {
			if statement.Is(syntax.If) {
				return statement.Kid(0)
			}
		}
	}
	return nil
}

// narrows reports whether a test picks some of the environment, other than by hunting for secrets.
func (m *machine) narrows(test *syntax.Node) bool {
	if test == nil {
		return false
	}
	text := strings.ToLower(m.source(test))
	hunts := containsAny(text, "token", "secret", "password") && !containsAny(text, "!", "not ", "-not")
	return !hunts
}

const (
	maxUnrolledItems = 16
	maxUnrolledLoops = 2
)

// each visits a short list item by item, and anything else once, and lists the results.
func (m *machine) each(iterable *value, visit func(*value) *value) *value {
	m.conditions++
	defer func() { m.conditions-- }()
	results := m.list()
	results.parts.open = true
	if !iterable.isList() || len(iterable.parts.items) == 0 || len(iterable.parts.items) > maxUnrolledItems || m.unrolled == maxUnrolledLoops {
		element := m.carried(thorough, iterable)
		if iterable.parts == nil {
			element = element.without(secretFile)
		}
		m.add(results, visit(&value{taint: element}))
		return results
	}
	m.unrolled++
	defer func() { m.unrolled-- }()
	start := m.steps
	for at, item := range iterable.parts.items {
		if at > 0 && (m.steps > m.budget || m.steps-start > plainAllowance) {
			return results
		}
		m.add(results, visit(item.takenFrom(iterable)))
	}
	results.parts.open = iterable.parts.open
	return results
}

// takenFrom gives an item the taint that its list has as a whole.
func (v *value) takenFrom(list *value) *value {
	if list.taint.marks == 0 {
		return v
	}
	return v.tainted(list.taint)
}
