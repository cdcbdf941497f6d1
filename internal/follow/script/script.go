// Package script evaluates JavaScript, TypeScript, Python, PowerShell and batch over what can be known
// of their values, and emits what they do as events. It never runs them, and it judges nothing.
package script

import (
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/imports"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/looks"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/parse/document"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// Shell is what a script needs of the evaluator that has started it.
type Shell interface {
	// Variable returns the value of an environment variable.
	Variable(at walk.Cursor, name string) string
	// Start runs a command and returns its output.
	Start(at walk.Cursor, command Command) string
	// Evaluate runs code that is known only by where it comes from, or that is a file of the repository.
	Evaluate(at walk.Cursor, language known.Language, code string)
	// RunFile runs a file as a program of its own.
	RunFile(at walk.Cursor, language known.Language, name string)
	// Stored returns the JSON that a text stands for if it comes from a repository file, or else the text.
	Stored(at walk.Cursor, text string) string
}

// Command is a program that a script starts. Its texts are partly known.
type Command struct {
	// Words are the program and its arguments. Without them, Line is for a shell.
	Words []string
	Line  string
	Input string
	// Env holds the variables that the script has set, as NAME=value.
	Env []string
	// Socket is the host of a connection that has replaced the standard streams, if any.
	Socket string
}

// Program is a script that is started.
type Program struct {
	Language known.Language
	Code     *walk.Code
	// Path is the real path of the file, if the code is all of one.
	Path string
	// Package is the dotted name of the Python package that holds the file, if that is imported first.
	Package string
	Args    []string
	Input   string
	// Variables spells out what the shell has exported.
	Variables string
}

// maxHeldNodes bounds the trees that a scan keeps, and those of one program.
const maxHeldNodes = 2_500_000

// Scripts parses each file of a scan once. It is not for concurrent use.
type Scripts struct {
	parsed map[parsedKey]*parsed
	// held counts the nodes of parsed.
	held int
	runs map[runKey]*run
	// active holds the runs that are under way, each with the number of recordings up to its own.
	active map[runKey]int
	// ticks holds what the runs of a file with the same notable arguments have taken.
	ticks  map[runKey]int
	python map[string]imports.PythonModule
	group  *group
}

type parsedKey struct {
	language known.Language
	path     string
}

// NewScripts returns the cache for one scan.
func NewScripts() *Scripts {
	return &Scripts{runs: map[runKey]*run{}, active: map[runKey]int{}, ticks: map[runKey]int{}, parsed: map[parsedKey]*parsed{}, python: map[string]imports.PythonModule{}}
}

// evaluate walks a program. Every branch and every function counts as run.
func (s *Scripts) evaluate(at walk.Cursor, shell Shell, program Program) *evaluator {
	ev := newEvaluator(s, at, shell, program)
	ev.startsLarge = s.group.ticks > heavyGroup
	switch program.Language {
	case known.LangGo:
		ev.here(nil).NotUnderstood(event.NoRow, "runs Go code, which is read only for the commands that it starts", "")
		runGo(ev, program.Code.Text)
	case known.LangOther:
		ev.here(nil).NotUnderstood(event.NoRow, "runs code in a language that is only skimmed", "")
		fallthrough
	default:
		ev.modules.runMain(program)
	}
	ev.meter.flush()
	s.group.ticks += ev.meter.total
	return ev
}

// parsed is a text's tree, with what does not depend on how it is run.
type parsed struct {
	syntax.File
	// padded is where blanks push code off the screen, if isPadded is set.
	padded   document.Span
	isPadded bool
	// called holds the names that the text calls, once that has been asked.
	called map[string]bool
	// quiet holds the functions that were walked for no caller, and did nothing. Another large program need not walk them again.
	quiet map[*syntax.Node]bool
}

func (s *Scripts) parse(language known.Language, realPath, text string) *parsed {
	key := parsedKey{language, realPath}
	if file := s.parsed[key]; file != nil {
		return file
	}
	file := &parsed{File: parserOf(language)(text), quiet: map[*syntax.Node]bool{}}
	file.padded, file.isPadded = looks.PaddedCode(text)
	if realPath == "" {
		return file
	}
	if s.held += file.Nodes; s.held > maxHeldNodes {
		clear(s.parsed)
		s.held = file.Nodes
	}
	s.parsed[key] = file
	return file
}

func parserOf(language known.Language) func(string) syntax.File {
	switch language {
	case known.LangJavaScript:
		return syntax.JavaScript
	case known.LangPython:
		return syntax.Python
	case known.LangPowerShell:
		return syntax.PowerShell
	case known.LangBatch:
		return syntax.Batch
	default:
		return syntax.Other
	}
}

// calls reports whether the text has a call of a function or method with this name.
func (p *parsed) calls(name string) bool {
	if p.called == nil {
		p.called = map[string]bool{}
		visit(p.Root, func(n *syntax.Node) {
			if callee := n.Kid(0); n.Kind == syntax.Call && callee.Is(syntax.Member) && callee.Kid(1) != nil {
				p.called[callee.Kid(1).Text] = true
			} else if (n.Kind == syntax.Call || n.Kind == syntax.Invoke) && callee != nil {
				p.called[strings.TrimPrefix(callee.Text, "$")] = true
			}
		})
	}
	return name != "" && p.called[name]
}

// visit goes through a tree without recursion, since a chain of members is as deep as it is long.
func visit(root *syntax.Node, see func(*syntax.Node)) {
	for pending := []*syntax.Node{root}; len(pending) > 0; {
		n := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; n != nil {
			see(n)
			pending = append(pending, n.Kids...)
		}
	}
}
