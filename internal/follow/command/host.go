package command

import (
	"github.com/ontrust/ontrust/internal/follow/command/interpreter"
	"github.com/ontrust/ontrust/internal/follow/command/state"
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
)

// host is the shell as the model of a program sees it. It holds the frame that has started the program.
type host struct{ f frame }

// at gives the frame for what the program starts, which may be written in another file.
func (h host) at(cursor walk.Cursor) frame {
	f := h.f
	if cursor.Place != f.Place {
		f.code, f.runner = &walk.Code{At: cursor.Place}, ""
	}
	f.Cursor, f.sourced = cursor, false
	return f
}

func (h host) Input() string                { return h.f.input() }
func (h host) Print(out string) string      { return h.f.print(out) }
func (h host) Variable(name string) string  { return h.f.variables().Value(name) }
func (h host) Inherited(name string) string { return h.f.variables().Inherited(name) }
func (h host) IsAssigned(name string) bool  { return h.f.proc.Lookup(name).Set }
func (h host) MayFail(searched ...string) {
	h.f.proc.Status = h.f.tests().OfRequest(state.Checked, searched...)
}
func (h host) Succeed()            { h.f.proc.Status = state.Succeeded }
func (h host) Calls() *state.Calls { return &h.f.calls }

func (h host) IsInstalled(at walk.Cursor, name string) bool { return h.at(at).isInstalled(name) }

func (h host) Start(at walk.Cursor, words []string) string {
	if len(words) == 0 {
		return ""
	}
	return h.at(at).callProgram(words)
}

func (h host) RunInstalled(at walk.Cursor, words []string) string { return h.at(at).program(words) }

func (h host) RunLine(at walk.Cursor, line string, args ...string) string {
	h.f.Captured = true
	return h.at(at).runText(interpreter.Posix, line, args)
}

func (h host) RunWith(at walk.Cursor, variables []string, line string) string {
	return h.at(at).newShell("sh", nil, func(f frame) string {
		for _, variable := range variables {
			f.assignWord(variable)
		}
		return f.shellText(line)
	})
}

func (h host) RunText(at walk.Cursor, in interpreter.Interpreter, code string, args []string) string {
	return h.at(at).runText(in, code, args)
}

func (h host) RunFile(at walk.Cursor, in interpreter.Interpreter, name string, args []string) string {
	return h.at(at).runFile(name, in, args)
}

func (h host) RunInput(at walk.Cursor, in interpreter.Interpreter, args []string) string {
	f := h.at(at)
	code := f.input()
	f.Stdin, f.Piped = "", true
	out := f.runText(in, code, args)
	if f.Holes.Marks(code).Has(partial.NamedPipe) {
		out += interpreter.SessionOutput(&f.Cursor)
	}
	return out
}

func (h host) EnterFile(at walk.Cursor, realPath string, args []string) {
	h.at(at).enterFile(realPath, interpreter.Interpreter{}, args)
}

func (h host) LoadConfig(at walk.Cursor, realPath string) {
	f := h.at(at)
	in, isCode := interpreter.ByExtension(realPath)
	if !isCode || f.Search == nil && f.Record().IsNoted(walk.Loaded, realPath) {
		return
	}
	if !f.Doubt.Has(event.Untaken) {
		f.Record().Note(walk.Loaded, realPath)
	}
	f.Config, f.Captured, f.Piped, f.Stdin = realPath, true, false, ""
	f.enterFile(realPath, in, nil)
}
