// Package syntax reads several scripting languages into one small tree. It keeps what data flow
// needs, never rejects its input, and leaves a Skipped node for whatever it does not understand.
package syntax

// Kind is a sort of node.
type Kind uint8

// The kinds of node, with their children. A child may be nil.
const (
	Name      Kind = iota // Text
	String                // Text, with escapes decoded
	Number                // Text
	Template              // parts to concatenate
	List                  // items
	Object                // Pair and Spread nodes
	Class                 // a Spread of each base or keyword, then Pair nodes and statements
	Pair                  // key, value; also a keyword argument
	Spread                // operand; Text is Keywords for Python's **
	Member                // object, key
	Call                  // callee, arguments; Text may be Decorator
	Operation             // Text is the operator; operands
	Function              // List of parameters, body
	Assign                // Text is the operator; target, value
	Declare               // Text is BlockScoped, FunctionScoped or Hoisted; target, value
	Global                // Text names a variable of an outer scope
	Import                // specifier
	Sequence              // statements; its value is the last one's
	Block                 // statements in a scope of their own; Text is Lazy for a generator expression
	If                    // condition, then, else; Text is While for a loop
	Loop                  // target, iterable, body
	Try                   // body, the error's target, handler
	Return                // value; Text is Yield when the function goes on
	Throw                 // value
	Invoke                // a PowerShell or batch command; name, arguments
	Flag                  // Text is an argument that starts with a dash
	Pipeline              // stages
	Redirect              // command, the file that takes its output; no command for a file that takes its errors
	Skipped               // text that may be code and was not understood; it precedes the statement that holds the text
)

// The sorts of declaration.
const (
	BlockScoped    = "let"
	FunctionScoped = "var"
	Hoisted        = "function"
)

// The Texts that tell sorts of one kind apart.
const (
	While     = "while"
	Yield     = "yield"
	Keywords  = "**"
	Decorator = "decorator"
	Lazy      = "lazy"
)

// Element is the Name that a JSX element calls, with its tag, its attributes and its children.
const Element = "jsx:"

// Environment is the Name whose members are environment variables in PowerShell and batch.
const Environment = "env:"

// Exports is the Name whose members are what a JavaScript module exports by default or in a list.
const Exports = "export:"

// Node is a piece of a script, at the bytes from Start to End.
type Node struct {
	Kind Kind
	// IsAsync and IsGenerator are set on a Function that is declared so, and IsAwaited on what an await waits for.
	IsAsync, IsGenerator, IsAwaited bool

	Start, End int32
	Text       string
	Kids       []*Node
}

// Kid returns a child, or nil when there is none.
func (n *Node) Kid(index int) *Node {
	if n == nil || index >= len(n.Kids) {
		return nil
	}
	return n.Kids[index]
}

// Is reports whether the node exists and is of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// File is a parsed script.
type File struct {
	Root *Node
	// Nodes counts those that were made for it.
	Nodes int
	// Truncated says that a part was too deep or too long to read.
	Truncated bool
}
