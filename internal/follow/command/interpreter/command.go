package interpreter

import (
	"path"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/argv"
	"github.com/ontrust/ontrust/internal/follow/command/tool"
	"github.com/ontrust/ontrust/internal/follow/imports"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
)

// command is one command line of an interpreter.
type command struct {
	*tool.Call
	shell Shell
	in    Interpreter
}

// Run runs the code that an interpreter's command line names, and returns its output.
func Run(call *tool.Call, sh Shell) string {
	c := command{call, sh, Interpreter{Name: call.Name, Language: call.Program.Language}}
	if len(c.Words) == 1 && slices.Contains([]string{"--version", "-V", "--help", "-h"}, c.Words[0]) {
		return c.Output()
	}
	defer c.Finish()
	c.EnterFolder()
	switch c.in.Language {
	case known.LangShell:
		return c.posixShell()
	case known.LangJavaScript:
		return c.node()
	case known.LangPython:
		return c.python()
	case known.LangPowerShell:
		return c.powerShell()
	case known.LangBatch:
		return c.batch()
	default:
		c.Take(known.Module)
		return c.codeOrScript()
	}
}

// codeOrScript runs the code that the options give, or else the script. With neither, the command only looks at files.
func (c command) codeOrScript() string {
	code := c.Take(known.Code)
	switch text := strings.Join(code, "\n"); {
	case code == nil && c.Take(known.Script) == nil:
		return c.Output()
	case code == nil:
		return c.scriptOrInput(c.Operands())
	case c.Model == known.ModelAppleScript && c.Holes.EveryHoleHas(text, partial.PlainName) && onlyNotifies(text):
		return ""
	default:
		return c.shell.RunText(c.Cursor, c.in, text, c.arguments())
	}
}

// arguments returns the operands that inline code is given.
func (c command) arguments() []string {
	var args []string
	for _, arg := range c.Args {
		if arg.Option == "" && arg.Role != known.Code {
			args = append(args, arg.Value)
		}
	}
	return args
}

func (c command) scriptOrInput(operands []string) string {
	return ScriptOrInput(c.Cursor, c.shell, c.in, operands)
}

// ScriptOrInput runs the file that the first operand names, or standard input if there is none.
func ScriptOrInput(at walk.Cursor, sh Shell, in Interpreter, operands []string) string {
	if name := argv.At(operands, 0); len(operands) > 0 && name != "-" && name != "/dev/stdin" {
		return sh.RunFile(at, in, name, operands[1:])
	}
	return sh.RunInput(at, in, argv.From(operands, 1))
}

// SessionOutput returns the output of a shell that someone else is typing into.
func SessionOutput(at *walk.Cursor) string {
	return at.Holes.Unknown("a shell's output", partial.Mark{Origin: partial.Session})
}

func (c command) posixShell() string {
	// An option that is turned off with + takes the same value as one that is turned on.
	words := slices.Clone(c.Words)
	for i := 0; i < len(words) && (strings.HasPrefix(words[i], "+") || strings.HasPrefix(words[i], "-")); i++ {
		words[i] = "-" + words[i][1:]
	}
	c.Invocation = c.Program.Parse(words)
	c.Take(known.Script, known.Code)
	for _, name := range c.Options("--rcfile", "--init-file") {
		c.shell.RunFile(c.Cursor, c.in, name, nil)
	}
	if calls := c.shell.Calls(); c.shell.IsAssigned("BASH_ENV") && !calls.Skips("BASH_ENV") {
		calls.Enter(&c.Cursor, "BASH_ENV", nil, func([]string) string { return c.shell.RunFile(c.Cursor, c.in, c.shell.Variable("BASH_ENV"), nil) })
	}
	switch operands := c.Operands(); {
	case c.Has("-n"):
		return ""
	case c.Has("-c"):
		return c.shell.RunText(c.Cursor, c.in, argv.At(operands, 0), argv.From(operands, 2))
	case c.Has("-i") && (len(operands) == 0 || operands[0] == "-"):
		return c.scriptOrInput(nil) + SessionOutput(&c.Cursor)
	case c.Has("-s"):
		return c.shell.RunInput(c.Cursor, c.in, operands)
	default:
		return c.scriptOrInput(operands)
	}
}

func (c command) python() string {
	modules := c.Take(known.Module)
	if modules == nil {
		return c.codeOrScript()
	}
	module, args := modules[0], c.Operands()
	for _, base := range imports.PythonPath(&c.Cursor, c.Dir, c.shell.Variable("PYTHONPATH")) {
		stem := base + "/" + strings.ReplaceAll(module, ".", "/")
		found, ok := c.Paths().File(stem+".py", stem+"/__main__.py")
		if !ok {
			continue
		}
		in := Python
		if in.Package = module; path.Base(found) != "__main__.py" {
			in.Package = module[:max(strings.LastIndexByte(module, '.'), 0)]
		}
		return c.shell.RunFile(c.Cursor, in, partial.InTree(found), args)
	}
	if known.IsPythonModule(module) {
		return c.shell.RunInstalled(c.Cursor, append([]string{module}, args...))
	}
	c.NoRow("runs the Python module " + c.Holes.Quote(module))
	return tool.Output(&c.Cursor, c.Streams, module)
}
