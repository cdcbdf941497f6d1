package syntax

func (p *parser) pythonPrimary() *Node {
	switch p.symbol() {
	case "(":
		items := p.group(List, commas, p.pythonItem)
		if len(items.Kids) == 1 && !items.Kid(0).Is(Spread) && p.symbolAt(max(p.pos-2, 0)) != "," {
			return items.Kid(0)
		}
		return items
	case "[":
		return p.group(List, commas, p.pythonItem)
	case "{":
		items := p.group(Object, commas, p.pythonItem)
		if first := items.Kid(0); first != nil && first.Kind != Pair && first.Kind != Spread {
			items.Kind = List
		}
		return items
	case "lambda":
		return p.lambda()
	case "...":
		return p.leaf(Operation)
	case "for", "if", "else", "in", "as", "import", "and", "or", "is", "from", "pass", "break", "continue", "del", "def", "class",
		"return", "raise", "try", "except", "finally", "while", "with", "yield", "global", "nonlocal", "assert", "elif", "async":
		return nil
	}
	if p.peek().kind != wordToken {
		return nil
	}
	return p.leaf(Name)
}

func (p *parser) lambda() *Node {
	from, height := p.pos, len(p.stack)
	for p.pos++; p.more() && !p.accept(":"); p.accept(",") {
		start := p.pos
		if parameter := p.pythonParameter(false); parameter != nil {
			p.push(parameter)
		} else if p.pos == start {
			p.skipUnread()
		}
	}
	result := p.assignment()
	return p.node(Function, from, "", p.collect(List, from, height), p.node(Return, from, "", result))
}

func (p *parser) pythonConditional(from int, then *Node) *Node {
	p.pos++
	condition := p.binary(1)
	p.expect("else")
	otherwise := p.assignment()
	return p.node(If, from, "", condition, then, otherwise)
}

// pythonItem reads an argument, an entry of a list or dictionary, or a whole comprehension.
func (p *parser) pythonItem() *Node {
	from := p.pos
	item := p.assignment()
	switch {
	case item == nil:
		return nil
	case item.Is(Name) && p.accept("="):
		argument := p.assignment()
		return p.node(Pair, from, "", p.derive(item, String, item.Text), argument)
	case p.accept(":"):
		entry := p.assignment()
		item = p.node(Pair, from, "", item, entry)
	}
	return p.comprehended(from, item)
}

// pythonElement reads an expression, or the comprehension that it starts.
func (p *parser) pythonElement() *Node {
	from := p.pos
	return p.comprehended(from, p.assignment())
}

func (p *parser) comprehended(from int, item *Node) *Node {
	if p.at("for") || p.at("async") {
		loop, sort := p.comprehension(item), ""
		if p.pos >= len(p.tokens) || p.tokens[p.pos].text != "]" && p.tokens[p.pos].text != "}" {
			sort = Lazy
		}
		return p.node(Spread, from, "", p.node(Block, from, sort, loop))
	}
	return item
}

func (p *parser) comprehension(element *Node) *Node {
	if !p.enter() {
		return element
	}
	defer p.leave()
	from := p.pos
	switch p.accept("async"); {
	case p.accept("for"):
		header, body := p.loopHeader(func() *Node { return p.binary(1) }), p.comprehension(element)
		return p.node(Loop, from, "", header.Kid(0), header.Kid(1), body)
	case p.accept("if"):
		condition, body := p.binary(1), p.comprehension(element)
		return p.node(If, from, "", condition, body)
	}
	return element
}
