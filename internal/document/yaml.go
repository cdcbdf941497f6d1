package document

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// maxAliasBytes bounds the text that aliases may repeat.
const maxAliasBytes = 16 << 20

type yamlReader struct {
	*builder
	anchors map[string]*Node
	aliased int // bytes repeated by aliases
	parsed  int // bytes given to the parser
	cursor  yamlCursor
}

func readYAML(b *builder, span Span) {
	if tooManyYAMLNodes(span.of(b.src)) {
		b.err = ErrTooManyNodes
		return
	}
	r := &yamlReader{builder: b, anchors: make(map[string]*Node)}
	node, err := r.parse(span, 0)
	if err != nil {
		r.recoverDocument(span, err)
	} else if node != nil {
		r.value(slot{}, node)
	}
}

// tooManyYAMLNodes estimates from the indicators, because the parser builds its
// whole tree before we can count.
func tooManyYAMLNodes(src string) bool {
	estimate := 0
	for i := range len(src) {
		spaced := i+1 == len(src) || isWhitespace(src[i+1])
		switch c := src[i]; {
		case c == ',', c == '[', c == '{', spaced && (c == ':' || c == '?'):
			estimate += 2
		case c == '-' && spaced:
			estimate++
		}
	}
	return estimate > maxNodes
}

// parse reads a span that starts at the given indentation. The node is nil if
// the span holds none. The parser limits its own depth.
func (r *yamlReader) parse(span Span, indent int) (*yaml.Node, error) {
	if r.parsed += indent + span.End - span.Start; r.parsed > retryBudget(r.src) {
		r.err = ErrTooManyNodes
		return nil, r.err
	}
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(strings.Repeat(" ", indent)+span.of(r.src)), &doc); err != nil {
		if strings.Contains(err.Error(), "exceeded max depth") {
			r.err = ErrTooDeep
		}
		return nil, err
	}
	r.cursor = yamlCursor{src: r.src[:span.End], at: span.Start, line: 1, column: indent + 1}
	if len(doc.Content) == 0 {
		return nil, nil
	}
	return doc.Content[0], nil
}

// value adds a node, and returns where it ends in the text.
func (r *yamlReader) value(at slot, node *yaml.Node) int {
	start := r.cursor.find(node)
	var added *Node
	switch node.Kind {
	case yaml.AliasNode:
		end := min(start+1+len(node.Value), len(r.src))
		r.alias(at, node.Value, Span{start, end})
		return end
	case yaml.MappingNode:
		added = r.add(at, Object, "", Span{start, start})
		r.fill(added, node)
		r.merge(added)
	case yaml.SequenceNode:
		added = r.add(at, List, "", Span{start, start})
		r.fill(added, node)
	default:
		kind, text := yamlScalar(node)
		span := r.cursor.scalarSpan(start, node)
		if kind == Null && text == "" && at.parent.Is(Object) {
			span = Span{at.keySpan.End, at.keySpan.End}
		}
		added = r.add(at, kind, text, span)
	}
	if node.Anchor != "" {
		r.anchors[node.Anchor] = added
	}
	return added.Span.End
}

func (r *yamlReader) fill(parent *Node, node *yaml.Node) {
	end := parent.Span.End
	for i := 0; i < len(node.Content) && r.err == nil; i++ {
		at := slot{parent: parent}
		if node.Kind == yaml.MappingNode {
			at.key, at.keySpan = r.key(node.Content[i])
			i++
		}
		end = max(end, at.keySpan.End, r.value(at, node.Content[i]))
	}
	if node.Style&yaml.FlowStyle != 0 {
		closer := skipAny(r.src, min(max(end, parent.Span.Start+1), len(r.src)), whitespace+",")
		if closer < len(r.src) && (r.src[closer] == ']' || r.src[closer] == '}') {
			end = closer + 1
		}
	}
	parent.Span.End = max(parent.Span.End, end)
}

func (r *yamlReader) key(node *yaml.Node) (string, Span) {
	span := r.cursor.scalarSpan(r.cursor.find(node), node)
	if node.Kind == yaml.AliasNode {
		r.repeat(len(node.Alias.Value))
		return node.Alias.Value, span
	}
	if node.Anchor != "" {
		r.anchors[node.Anchor] = &Node{Kind: String, Text: node.Value, Span: span}
	}
	return node.Value, span
}

func yamlScalar(node *yaml.Node) (Kind, string) {
	switch node.ShortTag() {
	case "!!null":
		return Null, node.Value
	case "!!bool":
		return Bool, strings.ToLower(node.Value)
	case "!!int", "!!float":
		return Number, node.Value
	}
	return String, node.Value
}

// alias copies an anchored value. One that refers to itself is null.
func (r *yamlReader) alias(at slot, name string, span Span) {
	if original := r.anchors[name]; original != nil {
		r.clone(at, original)
	} else {
		r.add(at, Null, "", span)
	}
}

func (r *yamlReader) clone(at slot, original *Node) {
	r.repeat(len(at.key) + len(original.Text))
	parent := r.add(at, original.Kind, original.Text, original.Span)
	for _, child := range original.Children {
		if r.err == nil && !child.shadowed {
			r.clone(slot{parent, child.Key, child.KeySpan}, child)
		}
	}
}

func (r *yamlReader) repeat(bytes int) {
	if r.aliased += bytes; r.aliased > maxAliasBytes {
		r.err = ErrTooManyNodes
	}
}

// merge replaces an object's << members with the members they bring in.
func (r *yamlReader) merge(object *Node) {
	if sources := object.member("<<"); !sources.Is(Object) && !sources.Is(List) {
		return
	}
	written := object.Children
	object.Children = nil
	if object.rare != nil {
		object.rare.byKey = nil
	}
	var sources []*Node
	for _, member := range written {
		if member.Key == "<<" {
			sources = append(sources, member.Items()...)
		} else {
			object.adopt(member)
		}
	}
	for _, source := range sources {
		for _, member := range source.Members() {
			if r.err == nil && object.member(member.Key) == nil {
				r.clone(slot{object, member.Key, member.KeySpan}, member)
			}
		}
	}
}

// yamlCursor turns the parser's lines and columns into offsets. It only moves
// forwards, which keeps a long line linear.
type yamlCursor struct {
	src              string
	at, line, column int
}

// find returns where a node's content starts, after any anchor or tag.
func (c *yamlCursor) find(node *yaml.Node) int {
	for c.at < len(c.src) && (c.line < node.Line || c.line == node.Line && c.column < node.Column) {
		r, size := utf8.DecodeRuneInString(c.src[c.at:])
		switch r {
		case '\r', '\n':
			c.at, c.line, c.column = nextLine(c.src, c.at), c.line+1, 1
		case '\u0085', '\u2028', '\u2029':
			c.at, c.line, c.column = c.at+size, c.line+1, 1
		default:
			c.at, c.column = c.at+size, c.column+1
		}
	}
	start := c.at
	for _, present := range [...]bool{node.Anchor != "", node.Style&yaml.TaggedStyle != 0} {
		if present && (node.Value != "" || len(node.Content) > 0) {
			start = skipAny(c.src, indexAnyFrom(c.src, start, whitespace+"[{"), whitespace)
		}
	}
	return start
}

func (c *yamlCursor) scalarSpan(start int, node *yaml.Node) Span {
	if node.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0 && start < len(c.src) {
		end, _ := quotedEnd(c.src, start)
		for end < len(c.src) && c.src[start] == '\'' && c.src[end] == '\'' {
			end, _ = quotedEnd(c.src, end)
		}
		return Span{start, end}
	}
	// Plain and block scalars differ from their source only in white space.
	at, end := start, start
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		at, end = nextLine(c.src, start), min(start+1, len(c.src))
	}
	for i := range len(node.Value) {
		if !isWhitespace(node.Value[i]) {
			at = min(skipAny(c.src, at, whitespace)+1, len(c.src))
			end = at
		}
	}
	return Span{start, end}
}

// quotedEnd finds the end of the string whose quote is at start. Only double
// quotes have escapes.
func quotedEnd(src string, start int) (end int, closed bool) {
	for at := start + 1; at < len(src); at++ {
		if src[at] == src[start] {
			return at + 1, true
		}
		if src[at] == '\\' && src[start] == '"' {
			at++
		}
	}
	return len(src), false
}
