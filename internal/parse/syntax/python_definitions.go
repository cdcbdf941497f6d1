package syntax

func (p *parser) pythonDefinition(indent int) *Node {
	from, isClass := p.pos, p.at("class")
	var name *Node
	header, body := p.clause(indent, func() *Node {
		name = p.leaf(Name)
		if p.typeParameters(); isClass {
			return p.bases()
		}
		parameters := p.group(List, commas, func() *Node { return p.pythonParameter(true) })
		if p.accept("->") {
			p.annotation()
		}
		return parameters
	})
	if !isClass {
		function := p.node(Function, from, name.Text, header, body)
		function.IsAsync = from > 0 && p.symbolAt(from-1) == "async"
		return p.node(Declare, from, FunctionScoped, name, function)
	}
	height := len(p.stack)
	if header != nil {
		p.stack = append(p.stack, header.Kids...)
	}
	members := []*Node{body}
	if body.Is(Sequence) {
		members = body.Kids
	}
	for _, member := range members {
		if (member.Is(Declare) || member.Is(Assign)) && member.Kid(0).Is(Name) {
			member = p.derive(member, Pair, "", p.derive(member, String, member.Kid(0).Text), member.Kid(1))
		}
		p.push(member)
	}
	return p.node(Declare, from, FunctionScoped, name, p.node(Class, from, name.Text, p.pop(height)...))
}

func (p *parser) bases() *Node {
	if !p.at("(") {
		return nil
	}
	return p.group(List, commas, func() *Node {
		base := p.pythonItem()
		if base == nil {
			return nil
		}
		return p.derive(base, Spread, "", base)
	})
}

// pythonParameter gives nil for the marks "/" and "*".
func (p *parser) pythonParameter(annotated bool) *Node {
	from, symbol := p.pos, p.symbol()
	rest := p.accept("*") || p.accept(Keywords)
	if p.accept("/") || p.peek().kind != wordToken {
		return nil
	}
	name := p.leaf(Name)
	if annotated && p.accept(":") {
		p.annotation()
	}
	switch {
	case p.accept("="):
		return p.node(Assign, from, "=", name, p.assignment())
	case rest:
		return p.node(Spread, from, spreadText(symbol), name)
	}
	return name
}

func (p *parser) typeParameters() {
	if !p.at("[") {
		return
	}
	p.inside(commas, func() *Node {
		if parameter := p.pythonParameter(true); parameter.Is(Assign) {
			p.aside(parameter.Kid(1))
		}
		return nil
	})
}

// annotation reads a type, and keeps it if it does more than name things.
func (p *parser) annotation() {
	from := p.pos
	n := p.assignment()
	for index := from; index < p.pos; index++ {
		if symbol := p.symbolAt(index); symbol == "(" || symbol == ":=" || symbol == "for" {
			p.aside(n)
			return
		}
	}
}
