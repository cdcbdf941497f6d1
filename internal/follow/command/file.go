package command

import (
	"strings"

	"github.com/ontrust/ontrust/internal/follow/command/interpreter"
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// maxDepth bounds the scripts that start each other.
const maxDepth = 32

// enterFile runs the file at a real path.
func (f frame) enterFile(realPath string, in interpreter.Interpreter, args []string) string {
	verb := "runs "
	if f.sourced {
		verb = "sources "
	}
	f = f.through(verb + effect.Quote(realPath))
	if f.Search != nil {
		f.Cursor, f.depth, f.sourced, f.Captured = f.Afresh(), 0, false, true
		f.Search.Later(realPath, func() { f.runSource(realPath, in, args) })
		return f.Holes.FromUser("…")
	}
	if f.depth++; f.depth > maxDepth {
		f.PastLimit("runs " + effect.Quote(realPath) + ", which is more than 32 scripts deep")
		return ""
	}
	return f.calls.Enter(&f.Cursor, "file "+realPath, args, func(args []string) string { return f.runSource(realPath, in, args) })
}

func (f frame) runSource(realPath string, in interpreter.Interpreter, args []string) string {
	f.Author = event.TheShell
	f.checkSteering(func(name string) bool { return !f.sourced && !strings.HasPrefix(name, "GIT_") })
	file, ok := f.Open(realPath)
	if !ok {
		return f.Holes.FromUser("$(" + partial.LastName(realPath) + ")")
	}
	f.code = &walk.Code{Text: file.Text, At: f.Place, Exact: true}
	if in.Name == "" {
		f.runShebang()
		in = interpreter.Of(realPath, file.Text)
	}
	f.Doubt &^= event.Optional | event.Guessed
	switch in.Language {
	case known.NoLanguage:
		f.Stop("code for " + effect.Quote(in.Name) + " is not judged")
		return f.Holes.FromUser("…")
	case known.LangShell:
		return f.runShellFile(realPath, args)
	default:
		return f.runScript(in, realPath, args)
	}
}

func (f frame) runShellFile(realPath string, args []string) string {
	if f.shells[realPath] == nil {
		// A shell skips NUL bytes. Blanks in their place keep the offsets.
		f.shells[realPath] = parseShell(strings.ReplaceAll(f.code.Text, "\x00", " "))
	}
	body := func(f frame) string {
		defer f.proc.Keep("BASH_SOURCE")()
		f.proc.Set("BASH_SOURCE", partial.InTree(realPath))
		f.sourced, f.runner = false, ""
		return f.shellCode(f.code, f.shells[realPath])
	}
	if !f.sourced {
		return f.followOnce(realPath, args, func() string { return f.newShell(partial.InTree(realPath), args, body) })
	}
	if len(args) > 0 {
		defer f.proc.Set("@", f.variables().Items("@")...)
		f.proc.Set("@", args...)
	}
	return f.untilReturn(func() string { return body(f) })
}
