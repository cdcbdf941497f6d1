package syntax

import (
	"strings"
	"unicode"
)

const (
	maxDepth = 600 // a level of brackets takes about three
	// maxSource and maxSigns bound memory, since tokens and nodes grow in step with the text and its punctuation.
	maxSource = 8 << 20
	maxSigns  = 750_000
	// maxChunk is how many nodes, or children, are allocated at once.
	maxChunk = 256
)

// limits bounds a parser's recursion and notes when it gave up.
type limits struct {
	depth     int
	truncated bool
}

func (l *limits) enter() bool {
	if l.depth >= maxDepth {
		l.truncated = true
		return false
	}
	l.depth++
	return true
}

func (l *limits) leave() { l.depth-- }

// builder makes the nodes of one tree, many to an allocation.
type builder struct {
	limits
	src   string
	nodes []Node
	kids  []*Node
	made  int
	// stack holds the items of the lists that are being read.
	stack []*Node
	// before and behind hold what has no place inside the statement that is being read, and will
	// stand beside it. A Skipped node thus never shifts an argument or stands for a value.
	before, behind []*Node
	lastSkipped    *Node
}

func newBuilder(src string) builder {
	end := readable(src)
	return builder{src: src[:end], limits: limits{truncated: end < len(src)}}
}

// readable returns the length of the start of a text that is within the bounds.
func readable(src string) int {
	end, signs := min(len(src), maxSource), 0
	for at := 0; at < end && len(src) > maxSigns; at++ {
		if c := rune(src[at]); c > ' ' && c <= unicode.MaxASCII && !unicode.IsLetter(c) && !unicode.IsDigit(c) {
			if signs++; signs > maxSigns {
				return at
			}
		}
	}
	return end
}

func (b *builder) chunk() int { return min(len(b.src)/8+8, maxChunk) }

func (b *builder) newNode(kind Kind, start, end int, text string, kids ...*Node) *Node {
	if len(b.nodes) == 0 {
		b.nodes = make([]Node, b.chunk())
	}
	n := &b.nodes[0]
	b.nodes, b.made = b.nodes[1:], b.made+1
	n.Kind, n.Start, n.End, n.Text = kind, int32(start), int32(max(start, end)), text
	if len(kids) > 0 {
		n.Kids = b.keep(kids)
	}
	return n
}

// keep copies a list of children. The copy has no spare room, so appending to it harms no other.
func (b *builder) keep(kids []*Node) []*Node {
	size := len(kids)
	if len(b.kids) < size {
		b.kids = make([]*Node, max(size, b.chunk()))
	}
	kept := b.kids[:size:size]
	b.kids = b.kids[size:]
	copy(kept, kids)
	return kept
}

// derive makes a node that stands at the same place as n.
func (b *builder) derive(n *Node, kind Kind, text string, kids ...*Node) *Node {
	return b.newNode(kind, int(n.Start), int(n.End), text, kids...)
}

func (b *builder) member(n *Node, name string) *Node {
	return b.derive(n, Member, "", n, b.derive(n, String, name))
}

func (b *builder) environment(name *Node) *Node {
	return b.member(b.derive(name, Name, Environment), name.Text)
}

func (b *builder) push(n *Node) { b.stack = append(b.stack, n) }

// pop takes what was pushed since the stack had a height. The result holds until the next push.
func (b *builder) pop(height int) []*Node {
	items := b.stack[height:]
	b.stack = b.stack[:height]
	return items
}

// aside has a node evaluated before the current statement.
func (b *builder) aside(n *Node) {
	if n != nil {
		b.before = append(b.before, n)
	}
}

// skipped records text that was not understood, as one node with any such text just before it.
func (b *builder) skipped(start, end int) {
	if last := b.lastSkipped; last != nil && int(last.Start) <= start && start <= int(last.End)+1 &&
		strings.TrimSpace(b.src[min(int(last.End), start):start]) == "" {
		last.End = max(last.End, int32(end))
		return
	}
	b.lastSkipped = b.newNode(Skipped, start, end, "")
	b.aside(b.lastSkipped)
}

// queues is how much waited beside an outer statement when an inner one began.
type queues struct{ before, behind int }

func (b *builder) queued() queues { return queues{len(b.before), len(b.behind)} }

// pushStatement pushes a statement with what has come to stand beside it.
func (b *builder) pushStatement(since queues, n *Node) {
	if len(b.before) > since.before {
		b.stack, b.before = append(b.stack, b.before[since.before:]...), b.before[:since.before]
	}
	if n != nil {
		b.push(n)
	}
	if len(b.behind) > since.behind {
		b.stack, b.behind = append(b.stack, b.behind[since.behind:]...), b.behind[:since.behind]
	}
}

// decorate calls decorators behind the current statement, the innermost first.
func (b *builder) decorate(decorators []*Node, name string) {
	for at := len(decorators) - 1; at >= 0; at-- {
		if decorator := decorators[at]; decorator != nil {
			var target *Node
			if name != "" {
				target = b.derive(decorator, Name, name)
			}
			b.behind = append(b.behind, b.derive(decorator, Call, Decorator, decorator, target))
		}
	}
}

// file puts what still waits at the head of the root.
func (b *builder) file(root *Node) File {
	if len(b.before) > 0 {
		root.Kids = append(b.before, root.Kids...)
	}
	return File{Root: root, Nodes: b.made, Truncated: b.truncated}
}
