package command

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/argv"
	"github.com/ontrust/ontrust/internal/follow/command/interpreter"
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/imports"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// runText runs code that is given as text.
func (f frame) runText(in interpreter.Interpreter, text string, args []string) string {
	var branches []branch
	for option := range f.Holes.Texts(text) {
		if f.SpendOn(option) {
			branches = append(branches, func(f frame) string { return f.runReading(in, option, args) })
		}
	}
	if branches == nil {
		return ""
	}
	f.DoubtIf(len(branches) > 1, event.Optional|event.Guessed)
	return f.fork(branches...)
}

func (f frame) runReading(in interpreter.Interpreter, text string, args []string) string {
	f, ok := f.deeper()
	if !ok {
		return ""
	}
	if marks, leads := f.Holes.Leading(text); leads {
		if file, isFile := marks.Find(partial.File); isFile && f.Holes.Whole(text) && len(marks.Without(partial.SecretStore)) == 1 {
			return f.enterFile(file.Name, in, args)
		}
		if !f.runData(marks, in) && f.Holes.Whole(text) {
			f.Stop("the code " + f.Holes.Quote(text) + " is known only when it runs")
		}
		if f.Holes.Whole(text) {
			return f.Holes.FromUser("…")
		}
	}
	if in.Name == "" {
		in = interpreter.Of("", text)
	}
	if in.Language != known.LangShell {
		return f.scriptText(in, text, args)
	}
	f.runner = in.Name
	if f.sourced {
		return f.shellText(text)
	}
	return f.newShell(in.Name, args, func(f frame) string { return f.shellText(text) })
}

// runData runs text that is known only by where it comes from, and reports whether that says enough.
func (f frame) runData(marks partial.Marks, in interpreter.Interpreter) bool {
	object := event.Text
	if f.sourced {
		object = event.Settings
	}
	f.Emit(event.Event{Kind: event.Evaluate, Object: object, Data: marks, By: in.Name})
	isFollowed := marks.Has(partial.File | partial.Excerpt)
	for _, mark := range marks.Only(partial.File | partial.Excerpt) {
		isFollowed = f.runExcerpt(mark, in) && isFollowed
	}
	return isFollowed || marks.Has(partial.Foreign)
}

func (f builtins) source(words []string) string {
	if len(words) == 1 {
		return ""
	}
	f.sourced = true
	if name := argv.At(words, 1); name == "/dev/stdin" {
		return f.runText(interpreter.Interpreter{Name: "source", Language: known.LangShell}, f.input(), nil)
	}
	return f.runFile(argv.At(words, 1), interpreter.Interpreter{Name: "source", Language: known.LangShell}, argv.From(words, 2))
}

// runFile runs the file that a name stands for.
func (f frame) runFile(name string, in interpreter.Interpreter, args []string) string {
	var branches []branch
	for absolute := range f.Holes.Texts(f.Paths().Absolute(name)) {
		branches = append(branches, func(f frame) string { return f.runPath(absolute, name, in, args) })
	}
	f.DoubtIf(len(branches) > 1, event.Optional)
	return f.fork(branches...)
}

func (f frame) runPath(absolute, name string, in interpreter.Interpreter, args []string) string {
	if _, ok := f.Record().Get(partial.CleanPath(absolute) + ".js"); ok && in.Name != "" && in.Language == known.LangJavaScript {
		absolute += ".js"
	}
	if own, ok := f.ownScript(absolute); ok && !f.Record().Has(absolute) {
		absolute = own
	}
	found, err := f.Paths().Find(absolute)
	isFile := err == nil && found.Mode.IsRegular()
	if content, ok := f.Record().At(partial.CleanPath(absolute)); ok {
		f.madeCode++
		if guess, ok := interpreter.ByExtension(absolute); ok && in.Name == "" && partial.Known(content) && !strings.HasPrefix(content, "#!") {
			in = guess
		}
		if out := f.runText(in, content, args); !isFile {
			return out
		}
	}
	if isFile && f.isCredentialStore(found.Path) {
		f.unreachable(absolute, err)
		return ""
	}
	if isFile {
		return f.enterFile(found.Path, in, args)
	}
	if path, ok := f.entryPoint(absolute, name, in); ok {
		return f.enterFile(path, in, args)
	}
	f.unreachable(absolute, err)
	if path, ok := f.checkoutCopy(absolute); ok {
		return f.enterFile(path, in, args)
	}
	return f.otherProgram([]string{partial.LastName(name), f.Stdin})
}

// entryPoint finds the file that runs when a name is not exactly a file's.
func (f frame) entryPoint(absolute, name string, in interpreter.Interpreter) (string, bool) {
	switch {
	case in.Name == "":
		if path, ok := f.Paths().File(walk.Under(absolute, ".cmd", ".bat", ".ps1", ".exe")...); ok {
			return path, true
		}
	case in.Language == known.LangJavaScript:
		if path, ok := imports.JavaScriptFile(&f.Cursor, absolute); ok {
			return path, true
		}
	case in.Language == known.LangPython:
		if path, ok := f.Paths().File(absolute + "/__main__.py"); ok {
			return path, true
		}
	}
	return f.Paths().LikelyFile(name)
}

// unreachable says why a path leads to no file.
func (f frame) unreachable(absolute string, err error) {
	shown := f.Holes.Show(partial.CleanPath(absolute))
	quoted := effect.Quote(shown)
	escape, escapes := errors.AsType[*tree.EscapeError](err)
	_, inSubmodule := errors.AsType[*tree.SubmoduleError](err)
	switch {
	case errors.Is(err, tree.ErrPending):
	case f.Holes.Marks(absolute).Has(partial.Merged):
		f.PastLimit("runs one of more files than can be followed")
	case !partial.Known(absolute):
		f.Stop("the path " + quoted + " is known only when it runs")
	case f.stopOnMachine(absolute, quoted):
	case escapes && escape.Link != "" && f.Library.Tree.Tracked(escape.Link):
		f.NotUnderstood(event.Link, "runs "+quoted+" through a link that leads out of the repository to "+effect.Quote(escape.Target), shown)
	case escapes, errors.Is(err, walk.ErrOutside):
		f.Emit(event.Event{Kind: event.Read, Object: event.File, Target: partial.CleanPath(absolute)})
		f.Stop(quoted + " is outside the repository")
	case inSubmodule:
		f.Stop(quoted + " is in a submodule")
	case err == nil:
		f.Stop(quoted + " is not a file")
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, tree.ErrLinkLoop):
		f.NotUnderstood(event.Unreadable, "runs "+quoted+", which could not be opened", shown)
	case f.Doubt.Has(event.Optional) || f.Record().IsNoted(walk.Expected, partial.CleanPath(absolute)) || walk.IsGenerated(shown) || strings.ContainsAny(shown, "*?%$") || f.projects.IsMade(f.Cursor, absolute):
		if walk.IsBuilt(shown) {
			f.Emit(event.Event{Kind: event.Spawn, Object: event.ProjectCode, Target: shown})
		}
		f.Stop(quoted + " is not checked in")
	default:
		f.NotUnderstood(event.Absent, "runs "+quoted+", which is not in the repository", shown)
	}
}
