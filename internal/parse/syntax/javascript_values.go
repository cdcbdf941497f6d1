package syntax

func (p *parser) javaScriptPrimary() *Node {
	from := p.pos
	if p.at("async") && p.atAsyncFunction() {
		p.pos++
	}
	switch p.symbol() {
	case "<":
		return p.castOrGeneric(from)
	case "@":
		decorators := p.decorators(p.decorator)
		p.decorate(decorators, "")
		return p.assignment()
	case "(":
		if p.atArrow(p.pos) {
			return p.function(from, "")
		}
		return p.condition()
	case "[":
		return p.group(List, slots, p.assignment)
	case "{":
		return p.group(Object, commas, p.property)
	case "function":
		p.pos++
		p.accept("*")
		return p.function(from, p.optionalName())
	case "class":
		return p.class()
	case "new":
		return p.construction()
	}
	if p.peek().kind != wordToken {
		return nil
	}
	name := p.leaf(Name)
	if p.at("=>") && p.dialect == javaScript {
		isAsync, body := p.hasRead("async", from), p.functionBody()
		function := p.node(Function, from, "", p.derive(name, List, "", name), body)
		function.IsAsync = isAsync
		return function
	}
	return name
}

// atAsyncFunction tells the keyword from a variable named async.
func (p *parser) atAsyncFunction() bool {
	switch next := p.pos + 1; {
	case p.tokenAt(next).first:
		return false
	case p.symbolAt(next) == "<":
		return p.atArrow(p.typeArgumentsEnd(next))
	default:
		return p.symbolAt(next) == "function" || p.tokenAt(next).kind == wordToken && p.symbolAt(next+1) == "=>" || p.atArrow(next)
	}
}

func (p *parser) optionalName() string {
	if p.peek().kind != wordToken || p.at("extends") || p.at("implements") && p.wordFollows() {
		return ""
	}
	return p.leaf(Name).Text
}

// construction reads "new X(…)" as a call.
func (p *parser) construction() *Node {
	from := p.pos
	if p.pos++; p.at(".") {
		return p.node(Name, from, "new")
	}
	if !p.enter() {
		return nil
	}
	defer p.leave()
	callee := p.primary()
	for callee != nil {
		switch {
		case p.at("."):
			callee = p.dotted(from, callee)
		case p.at("["):
			callee = p.subscript(from, callee)
		case p.at("(") || p.at(templateOpen):
			return callee
		case !p.at("<") && !p.at("!") || !p.skipTypeSuffix():
			return p.node(Call, from, "", callee)
		}
	}
	return nil
}

// atArrow reports whether the parameters of an arrow function open at an index.
func (p *parser) atArrow(index int) bool {
	if p.symbolAt(index) != "(" {
		return false
	}
	next := p.after(index)
	if p.symbolAt(next) != ":" {
		return p.symbolAt(next) == "=>"
	}
	// In a ? (b) : c => d the colon starts no return type, unless the parameters have types too.
	if before := p.symbolAt(max(index-1, 0)); (before == "?" || before == "case") && p.symbolAt(index+2) != ":" {
		return false
	}
	end := p.typeEnd(next + 1)
	return p.symbolAt(end) == "=>" && !p.holdsCode(next+1, end)
}

// function reads from the parameters on.
func (p *parser) function(from int, name string) *Node {
	isAsync, isGenerator := p.hasRead("async", from), p.hasRead("*", from)
	p.skipTypeParameters()
	parameters := p.parameters()
	if p.accept(":") {
		p.pos = p.typeEnd(p.pos)
	}
	function := p.node(Function, from, name, parameters, p.functionBody())
	function.IsAsync, function.IsGenerator = isAsync, isGenerator
	return function
}

// hasRead reports whether a symbol is among those read since an index.
func (p *parser) hasRead(symbol string, from int) bool {
	for index := from; index < p.pos; index++ {
		if p.symbolAt(index) == symbol {
			return true
		}
	}
	return false
}

func (p *parser) functionBody() *Node {
	arrow := p.accept("=>")
	if p.at("{") {
		return p.group(Sequence, semicolons, p.statement)
	}
	if !arrow {
		return nil
	}
	from := p.pos
	result := p.assignment()
	return p.node(Return, from, "", result)
}

// parameters reads a parameter list, leaving out annotations.
func (p *parser) parameters() *Node {
	return p.group(List, commas, func() *Node {
		p.decorate(p.decorators(p.decorator), "")
		for isModifier(p.symbol()) && p.tokenAt(p.pos+1).kind == wordToken {
			p.pos++
		}
		if p.at("this") { // it only gives a type, and takes no argument
			p.binding()
			return nil
		}
		return p.binding()
	})
}

// binding reads a name or pattern with its type and initial value, if any.
func (p *parser) binding() *Node {
	from := p.pos
	rest := p.accept("...")
	var target *Node
	switch {
	case p.peek().kind == wordToken:
		if p.at("await") || p.at("yield") {
			p.doubt() // its uses are read as the keyword
		}
		target = p.leaf(Name)
	case p.at("{"):
		target = p.group(Object, commas, p.property)
	case p.at("["):
		target = p.group(List, slots, p.assignment)
	default:
		return nil
	}
	p.skipAnnotation()
	switch {
	case rest:
		return p.node(Spread, from, "", target)
	case p.accept("="):
		return p.node(Assign, from, "=", target, p.assignment())
	}
	return target
}
