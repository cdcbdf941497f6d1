package command

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ontrust/ontrust/internal/follow/command/state"
	"github.com/ontrust/ontrust/internal/follow/command/text"
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/looks"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/document"
	"github.com/ontrust/ontrust/internal/parse/piecewise"
)

// inline returns the code for a text that the current command holds or computes.
func (f frame) inline(text string) *walk.Code {
	if f.code.Exact && f.Place.Path == f.code.At.Path {
		start := min(max(f.Place.Span.Start-f.code.At.Span.Start, 0), len(f.code.Text))
		end := min(start+f.Place.Span.End-f.Place.Span.Start, len(f.code.Text))
		if i := strings.Index(f.code.Text[start:end], text); i >= 0 {
			return f.code.Part(start+i, start+i+len(text))
		}
	}
	return &walk.Code{Text: text, At: f.Place}
}

// shellText runs a text in the current shell and returns its output.
func (f frame) shellText(text string) string {
	if !f.Spend(1 + len(text)/walk.ParseBytesPerStep) {
		return ""
	}
	return f.shellCode(f.inline(text), parseShell(text))
}

// shellScript is a parsed text, with what does not depend on how it is run.
type shellScript struct {
	piecewise.Script
	padded []document.Span
}

func parseShell(src string) *shellScript {
	parsed := &shellScript{Script: piecewise.Parse(src)}
	for _, piece := range parsed.Pieces {
		if span, ok := looks.PaddedShell(src[piece.Span.Start:piece.Span.End], piece.File); ok {
			parsed.padded = append(parsed.padded, document.Span{Start: piece.Span.Start + span.Start, End: piece.Span.Start + span.End})
		}
	}
	return parsed
}

func (f frame) shellCode(whole *walk.Code, parsed *shellScript) string {
	if !f.Spend(len(parsed.Pieces) + len(parsed.Unread)) {
		return ""
	}
	if parsed.Limit != nil {
		f.PastLimit("runs a script that cannot be read: " + parsed.Limit.Error())
	}
	for _, span := range parsed.padded {
		here := f.at(whole.Locate(span.Start, span.End))
		here.Emit(event.Event{Kind: event.Evaluate, Object: event.PaddedCode})
	}
	for _, span := range parsed.Unread {
		f.at(whole.Locate(span.Start, span.End)).unreadShell(whole.Text[span.Start:span.End])
	}
	var out strings.Builder
	f.pipeline = 0
	for _, piece := range parsed.Pieces {
		f.code = whole.Part(piece.Span.Start, piece.Span.End)
		for _, stmt := range piece.File.Stmts {
			if whole.Exact && whole.At.Span.End == 0 {
				f.Statement(int(stmt.End().Offset() - stmt.Pos().Offset()))
			}
			out.WriteString(f.statement(stmt))
		}
	}
	return out.String()
}

func (f frame) at(place effect.Place) frame {
	f.Place = place
	return f
}

// unreadShell fails closed when the parser rejects text that could fetch or decode code.
func (f frame) unreadShell(src string) {
	if f.Place.Path != "" && text.Mentions(src, "curl", "wget", "base64", "/dev/tcp/") {
		f.NotUnderstood(event.Unreadable, "runs shell code that could not be parsed: "+f.Holes.Quote(src), "syntax")
	}
	f.Stop("part of this is not valid shell code")
}

func (f frame) statements(list []*syntax.Stmt) string {
	if len(list) == 1 {
		return f.statement(list[0])
	}
	var out strings.Builder
	for _, stmt := range list {
		if f.IsStarved() && f.code.Exact {
			f.Resume(f.code.Locate(int(stmt.Pos().Offset()), int(stmt.End().Offset())))
		}
		out.WriteString(f.statement(stmt))
	}
	return out.String()
}

// statement runs one statement. It returns the output if that is captured.
func (f frame) statement(stmt *syntax.Stmt) string {
	f, ok := f.deeper()
	if !ok {
		return ""
	}
	span := document.Span{Start: int(stmt.Pos().Offset()), End: min(int(stmt.End().Offset()), len(f.code.Text))}
	if f.pipeline > 0 {
		span.Start = f.pipeline - 1
	}
	span.Start = min(span.Start, span.End)
	f.Place, f.Dir = f.code.Locate(span.Start, span.End), f.variables().Value(state.WorkingFolder)
	f.proc.Status = state.Undecided
	uses := f.InputUses
	f.DoubtIf(f.proc.Lookup(state.HasLeft).Set, event.AfterExit)
	out := f.redirected(stmt)
	f.noteExit(stmt)
	if f.InputUses > uses {
		f.mayExitOnError(stmt)
	}
	if stmt.Negated {
		f.proc.Status = f.proc.Status.Negated()
	}
	if !f.Captured {
		return ""
	}
	return f.Afford(out)
}

func (f frame) command(cmd syntax.Command) string {
	if chain, ok := cmd.(*syntax.BinaryCmd); ok && (chain.Op == syntax.Pipe || chain.Op == syntax.PipeAll) {
		return f.pipe(chain)
	}
	f.pipeline = 0
	switch cmd := cmd.(type) {
	case *syntax.CallExpr:
		return f.simpleCommand(cmd)
	case *syntax.BinaryCmd:
		return f.andOr(cmd)
	case *syntax.Block:
		return f.statements(cmd.Stmts)
	case *syntax.Subshell:
		return f.subshell(cmd.Stmts)
	case *syntax.IfClause:
		return f.ifClause(cmd)
	case *syntax.CaseClause:
		return f.caseClause(cmd)
	case *syntax.ForClause:
		return f.forClause(cmd)
	case *syntax.WhileClause:
		return f.whileClause(cmd)
	case *syntax.TestClause:
		f.proc.Status = f.tests().Expression(cmd.X)
	case *syntax.DeclClause:
		return f.declare(cmd)
	case *syntax.FuncDecl:
		f.define(cmd)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return f.statement(cmd.Stmt)
		}
	case *syntax.CoprocClause:
		f.statement(cmd.Stmt)
		f.proc.Put(state.HasLeft, state.Variable{})
	case *syntax.ArithmCmd, *syntax.LetClause:
		f.noteUse(f.words().Arithmetic(cmd))
		f.proc.Status = state.Checked
	}
	return ""
}

func (f frame) pipe(chain *syntax.BinaryCmd) string {
	stages := operands(chain, func(op syntax.BinCmdOperator) bool { return op == syntax.Pipe || op == syntax.PipeAll })
	if f.pipeline == 0 {
		f.pipeline = int(chain.Pos().Offset()) + 1
	}
	last := len(stages) - 1
	for _, stage := range stages[:last] {
		feeder := f
		feeder.Captured = true
		f.Stdin, f.Piped = feeder.subshell([]*syntax.Stmt{stage}), true
	}
	// zsh and ksh run the last stage in the current shell.
	return f.statement(stages[last])
}

// operands flattens a chain of like operators.
func operands(chain *syntax.BinaryCmd, like func(syntax.BinCmdOperator) bool) []*syntax.Stmt {
	if left, ok := chain.X.Cmd.(*syntax.BinaryCmd); ok && like(left.Op) && len(chain.X.Redirs) == 0 && !chain.X.Negated {
		return append(operands(left, like), chain.Y)
	}
	return []*syntax.Stmt{chain.X, chain.Y}
}

func (f frame) subshell(list []*syntax.Stmt) string {
	length, exited := f.proc.Now(), f.proc.Exited
	out := f.untilExit(func() string { return f.statements(list) })
	f.proc.Undo(length)
	f.proc.Exited = exited
	return out
}

// newShell runs a body in a process of its own, which sees only exported variables.
func (f frame) newShell(name string, args []string, body func(frame) string) string {
	f.proc, f.sourced = state.NewProcess(f.proc), false
	f.proc.Set(state.WorkingFolder, f.Dir)
	f.proc.Set("0", name)
	f.proc.Set("@", args...)
	return f.untilExit(func() string {
		out := body(f)
		for _, trap := range f.proc.Traps {
			f.proc.Put(state.HasLeft, state.Variable{})
			trap()
		}
		return out
	})
}
