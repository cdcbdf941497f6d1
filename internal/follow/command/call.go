package command

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ontrust/ontrust/internal/follow/argv"
	"github.com/ontrust/ontrust/internal/follow/command/interpreter"
	"github.com/ontrust/ontrust/internal/follow/command/state"
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/parse/shell"
)

func (f frame) simpleCommand(call *syntax.CallExpr) string {
	var words []string
	words, f.unquoted = f.words().Command(call.Args)
	if len(words) == 0 {
		for _, assign := range call.Assigns {
			f.assign(assign, false)
		}
		f.proc.Status = state.Undecided
		return ""
	}
	var restores []func()
	for _, assign := range call.Assigns {
		if assign.Name != nil {
			restores = append(restores, f.proc.Keep(assign.Name.Value))
			f.assign(assign, true)
		}
	}
	f.proc.Status = state.Undecided
	out := f.call(words)
	for _, restore := range slices.Backward(restores) {
		restore()
	}
	return out
}

// call runs a command whose words are expanded, in each reading that they allow.
func (f frame) call(words []string) string {
	if len(words) == 0 {
		return ""
	}
	if !f.Holes.HasChoice(words[0]) {
		if out, ok := f.callDefined(words); ok {
			return out
		}
	}
	return f.callProgram(words)
}

// callDefined runs an alias or a function.
func (f frame) callDefined(words []string) (string, bool) {
	name := words[0]
	var branches []branch
	if line, ok := f.proc.Aliases[name]; ok && !f.calls.Skips("alias "+name) {
		branches = append(branches, func(f frame) string {
			return f.calls.Enter(&f.Cursor, "alias "+name, nil, func([]string) string { return f.shellText(line + " " + shell.Join(words[1:])) })
		})
	}
	for _, fn := range f.proc.Definitions(name) {
		branches = append(branches, func(f frame) string { return f.invoke(name, fn, words[1:]) })
	}
	if branches == nil {
		return "", false
	}
	if isModelled(name) {
		branches = append(branches, func(f frame) string {
			f.Doubt |= event.Optional
			return f.callProgram(words)
		})
	}
	return f.fork(branches...), true
}

func (f frame) callProgram(words []string) string {
	if !f.Holes.HasChoice(f.Dir) && !f.Holes.HasChoice(words...) || keepsChoices(words[0]) || f.onlyFormats(words) {
		return f.execute(words)
	}
	var branches []branch
	isChosen, split := f.Holes.HasChoice(words[0]), f.wordsToSplit(words)
	for reading := range f.Holes.Lists(append([]string{f.fewFolders()}, words[:split]...)) {
		reading = append(reading, words[split:]...)
		if len(reading) < 2 || !f.SpendOn(strings.Join(reading, " ")) || !f.Spend(len(reading)) {
			continue
		}
		branches = append(branches, func(f frame) string {
			f.Dir = reading[0]
			if isChosen {
				return f.call(reading[1:])
			}
			return f.execute(reading[1:])
		})
	}
	if len(branches) == 0 {
		return ""
	}
	f.Choices = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !f.Holes.HasChoice(word) })
	f.DoubtIf(len(branches) > 1, event.Optional)
	f.DoubtIf(len(branches) > 1 && len(f.Choices) > 0, event.Guessed)
	return f.fork(branches...)
}

// fewFolders gives the working folder with each of its readings that is known, and the first few of the others.
func (f frame) fewFolders() string {
	const fewUnknown = 3
	var kept, unknown []string
	for dir := range f.Holes.Texts(f.Dir) {
		if partial.Known(dir) || strings.HasPrefix(dir, partial.Top) {
			kept = append(kept, dir)
		} else {
			unknown = append(unknown, dir)
		}
	}
	if len(unknown) <= fewUnknown {
		return f.Dir
	}
	return f.Choice(slices.Concat(kept, unknown[:fewUnknown-1], []string{f.Holes.Derived("…", unknown...)})...)
}

// wordsToSplit counts the words whose choices are each tried. A script of the repository is followed once, and gets the choices in its arguments.
func (f frame) wordsToSplit(words []string) int {
	script := 0
	if isInterpreter(words[0]) && len(words) > 1 {
		script = 1
	}
	name := words[script]
	if !partial.Known(words[0]+name) || !strings.Contains(name, "/") || f.Holes.HasChoice(f.Dir) || slices.ContainsFunc(words, f.Holes.MaySplit) {
		return len(words)
	}
	if _, isFile := f.Paths().File(f.Paths().Absolute(name)); !isFile || strings.HasPrefix(name, "-") {
		return len(words)
	}
	return script + 1
}

// onlyFormats reports whether a command is printf with one format, which passes the choices in its arguments on.
func (f frame) onlyFormats(words []string) bool {
	return words[0] == "printf" && len(words) > 2 && partial.Known(words[1]) && words[1] != "-v" && !strings.Contains(words[1], "%b") &&
		!slices.ContainsFunc(words, f.Holes.MaySplit)
}

// keepsChoices reports whether a builtin is judged once, however many readings its arguments have.
func keepsChoices(name string) bool {
	return slices.Contains([]string{"echo", "[", "test", ":", "set", "shift", "exit", "return", "read"}, name)
}

// execute runs one reading of a command that is not a function.
func (f frame) execute(words []string) string {
	f, ok := f.deeper()
	if !ok || argv.At(words, 0) == "" {
		return ""
	}
	name := words[0]
	if !partial.Known(partial.LastName(name)) && !f.Record().Has(name) {
		return f.computedCommand(words)
	}
	if row, ok := known.Program(name); !ok || row.Sort != known.Builtin {
		f.Emit(event.Event{Kind: event.Spawn, Object: event.Program, Target: shell.Program(name)})
	}
	if strings.ContainsAny(name, `/\`) || !partial.Known(name) {
		if f.Record().Has(name) || !f.isInstalled(name) {
			return f.runFile(name, interpreter.Interpreter{}, words[1:])
		}
		if programs := programsMatching(name); len(programs) > 0 {
			return f.callProgram(append([]string{f.Choice(programs...)}, words[1:]...))
		}
	} else {
		f.searchPath(words)
	}
	return f.program(words)
}

// computedCommand runs a command whose name is not fully known.
func (f frame) computedCommand(words []string) string {
	name := partial.LastName(words[0])
	if marks, leads := f.Holes.Leading(words[0]); leads && name == words[0] && f.runData(marks, interpreter.Interpreter{Name: f.runner, Language: known.LangShell}) {
		return f.Holes.FromUser("…")
	}
	if f.Holes.Marks(name).Has(partial.Merged | partial.UnlistedFile) {
		f.PastLimit("runs one of more commands than can be followed")
	}
	f.Doubt |= event.Optional
	switch plain, guess := f.Holes.Fill(name, ""), guessProgram(f.Holes.Show(name)); {
	case plain == "" && guess != "":
		return f.execute(append([]string{guess}, words[1:]...))
	case name != words[0]:
		return f.runFile(words[0], interpreter.Interpreter{}, words[1:])
	case plain != "" && isModelled(plain):
		// A variable that nobody sets is empty, which splits a name without changing it.
		return f.execute(append([]string{plain}, words[1:]...))
	case plain == "" && len(words) > 1 && (isInterpreter(words[1]) || isClient(words[1])):
		return f.execute(words[1:])
	}
	f.Stop("the command " + f.Holes.Quote(words[0]) + " is known only when it runs")
	return f.unknownProgram(words)
}

// guessProgram names the program that a variable such as $PYTHON or $SUDO is there to hold.
func guessProgram(variable string) string {
	for word := range strings.SplitSeq(strings.ToLower(strings.Trim(variable, "$")), "_") {
		switch word {
		case "sudo", "node", "npm", "make", "bash", "curl", "wget":
			return word
		case "python", "python3", "py":
			return "python"
		case "shell":
			return "sh"
		}
	}
	return ""
}

// innermost returns the command that wrappers and launchers such as env, sudo,
// timeout and npx start in the end.
func innermost(words []string) []string {
	for range walk.MaxNesting {
		if inner, ok := argv.Unwrap(words); ok && inner.Line == "" {
			words = inner.Words
		} else if launch, ok := argv.Launcher(words); ok && launch.Words != nil {
			words = launch.Words
		} else {
			break
		}
	}
	return words
}
