package syntax

func (p *parser) expression() *Node {
	from := p.pos
	return p.single(Sequence, from, p.commaList(p.assignment))
}

func (p *parser) assignment() *Node {
	if !p.enter() {
		return nil
	}
	n := p.bareAssignment()
	p.leave()
	return n
}

func (p *parser) bareAssignment() *Node {
	from := p.pos
	switch symbol := p.symbol(); {
	case symbol == "yield" && p.dialect != other:
		return p.yield()
	case symbol == "..." && p.dialect != python:
		p.pos++
		return p.node(Spread, from, "", p.assignment())
	case (symbol == "*" || symbol == Keywords) && p.dialect == python:
		p.pos++
		return p.node(Spread, from, spreadText(symbol), p.assignment())
	}
	left := p.binary(1)
	if left == nil {
		return nil
	}
	switch operator := p.symbol(); {
	case operator == "?" && p.dialect != python:
		p.pos++
		then := p.assignment()
		p.expect(":")
		return p.node(If, from, "", left, then, p.assignment())
	case operator == "if" && p.dialect == python:
		return p.pythonConditional(from, left)
	case operator == ":=" || p.dialect != python && assigns(operator):
		p.pos++
		return p.node(Assign, from, operator, left, p.assignment())
	}
	return left
}

func assigns(operator string) bool {
	switch operator {
	case "=", "+=", "||=", "&&=", "??=", "-=", "*=", "/=", "|=", "&=", "^=", "%=", "**=", "<<=", ">>=", ">>>=", "//=", "@=":
		return true
	}
	return false
}

func spreadText(symbol string) string {
	if symbol == Keywords {
		return Keywords
	}
	return ""
}

func (p *parser) yield() *Node {
	from := p.pos
	p.pos++
	var value *Node
	switch {
	case p.dialect == javaScript && p.peek().first:
	case p.dialect == javaScript && p.accept("*"), p.dialect == python && p.accept("from"):
		value = p.node(Spread, from+1, "", p.assignment())
	case p.dialect == python:
		value = p.tuple(p.assignment)
	default:
		value = p.assignment()
	}
	return p.node(Return, from, Yield, value)
}

// operator gives the binary operator here in JavaScript's spelling, and how tightly it binds.
func (p *parser) operator() (string, int) {
	switch symbol := p.symbol(); symbol {
	case "||", "??":
		return "||", 1
	case "&&":
		return "&&", 2
	case "==", "===", "!=", "!==", "<", ">", "<=", ">=", "in", "instanceof":
		return symbol, 3
	case "|", "&", "^", "<<":
		return symbol, 4
	case "+", "-":
		return symbol, 5
	case "*", "/", "%", "**", "//":
		return symbol, 6
	case "@":
		if p.dialect == python {
			return symbol, 6
		}
	case "or":
		if p.dialect != javaScript {
			return "||", 1
		}
	case "and":
		if p.dialect != javaScript {
			return "&&", 2
		}
	case "is", "not":
		if p.dialect == python {
			return "==", 3
		}
	}
	return "", 0
}

// binary keeps a run of one operator in one node, so that a long sum is not a deep tree.
func (p *parser) binary(loosest int) *Node {
	from := p.pos
	left := p.unary()
	for left != nil {
		operator, level := p.operator()
		if level < loosest {
			break
		}
		height := len(p.stack)
		p.push(left)
		for next := operator; next == operator; next, _ = p.operator() {
			for p.pos++; p.at(">") || p.at(">=") || p.at("in"); {
				p.pos++
			}
			p.push(p.binary(level + 1))
		}
		left = p.node(Operation, from, operator, p.pop(height)...)
	}
	return left
}

func (p *parser) unary() *Node {
	from, kind, operator := p.pos, Sequence, ""
	for ; ; p.pos++ {
		switch symbol := p.symbol(); p.prefix(symbol) {
		case transparent:
		case spreading:
			kind = Spread
		case computing:
			kind, operator = Operation, "unary"+symbol
		default:
			start := p.pos
			operand := p.postfix(start, p.primary())
			if start > from && p.symbolAt(start-1) == "await" {
				markAwaited(operand)
			}
			if kind == Sequence {
				return operand
			}
			return p.node(kind, from, operator, operand)
		}
	}
}

// markAwaited marks a promise, and those that it is seen to wait for.
func markAwaited(promise *Node) {
	for pending := []*Node{promise}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if n == nil || n.IsAwaited {
			continue
		}
		n.IsAwaited = true
		if method := n.Kid(0); n.Is(Call) && method.Is(Member) && method.Kid(1) != nil {
			switch method.Kid(1).Text {
			case "then", "catch", "finally":
				pending = append(pending, method.Kid(0))
			case "all", "allSettled", "gather":
				pending = append(pending, n.Kids[1:]...)
			}
		} else if n.Is(List) && n != promise {
			pending = append(pending, n.Kids...)
		}
	}
}

// prefixSort is what a symbol before an operand does to it.
type prefixSort uint8

const (
	noPrefix prefixSort = iota
	transparent
	spreading
	computing
)

func (p *parser) prefix(symbol string) prefixSort {
	switch symbol {
	case "await":
		return transparent
	case "yield", "@":
		if p.dialect == other {
			return transparent
		}
	case "*", "**":
		if p.dialect != javaScript {
			return spreading
		}
	case "!":
		if p.dialect != python {
			return computing
		}
	case "-", "+", "~", "++", "--":
		return computing
	case "typeof", "void", "delete":
		if p.dialect == javaScript {
			return computing
		}
	case "not":
		if p.dialect != javaScript {
			return computing
		}
	}
	return noPrefix
}
