package command

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/ontrust/ontrust/internal/command/looks"
	"github.com/ontrust/ontrust/internal/command/symbolic"
	"github.com/ontrust/ontrust/internal/conduct"
	"github.com/ontrust/ontrust/internal/effect"
	"github.com/ontrust/ontrust/internal/script"
)

var runsInput = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[^.\w'"])(?:exec|eval|function)\s*\([^;\n]*(?:stdin|readFileSync\(0|argv)|\$input\s*\|\s*(?:iex|invoke-expression)`)
})

// inlineCode runs code that is given on an interpreter's command line.
func (f frame) inlineCode(in interpreter, text string, args []string) string {
	given := f.holes.Marks(args...)
	if f.piped {
		given = given.With(f.holes.Marks(f.stdin)...)
	}
	if given.Has(^(symbolic.Input | symbolic.User)) && runsInput().MatchString(strings.ReplaceAll(text, "function", "")) {
		f.runData(given, in)
	}
	out := f.runText(in, text, args)
	if containsAny(text, "b64decode decode_base64 atob( 'base64') \"base64\")") && !containsAny(text, "toString('base64') toString(\"base64\")") {
		return f.decoded(in.name, out)
	}
	return out
}

// foreignText judges inline code in a language other than the shell's.
func (f frame) foreignText(in interpreter, text string) string {
	if in.language == unreadLanguage || !f.spend(len(text)/parseBytesPerStep) {
		return ""
	}
	f.code = f.inline(f.holes.Fill(text, script.UnknownVariable))
	return f.foreignProgram(in.language, f.dir, nil)
}

// module is a file that is waiting to be judged, with the frame of the import that names it.
type module struct {
	importer frame
	path     string
}

// foreignProgram judges the frame's code and then what it imports, nearest first.
func (f frame) foreignProgram(language script.Language, dir string, args []string) string {
	f.sourced = false
	stops := len(f.trail.Stops)
	queue := f.foreignCode(language, dir, dir, true)
	if len(f.trail.Stops) > stops {
		f.runHandedScript(args)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		key := next.path
		if f.dormant {
			key += "\x00dormant"
		}
		if f.modules[key] || next.path == f.place.Path {
			continue
		}
		if len(f.modules) == maxFiles {
			next.importer.stop("the program imports more than 200 files")
			break
		}
		f.modules[key] = true
		if inner, _, ok := next.importer.through("imports " + effect.Quote(next.path)).open(next.path); ok {
			queue = append(queue, inner.foreignCode(language, inTree(path.Dir(next.path)), dir, false)...)
		}
	}
	// Unlike most programs, a hook's own script is likely to read the input that it inherits.
	return f.otherProgram(append([]string{"a script", f.stdin}, args...))
}

// runHandedScript follows the first script among the arguments of a program
// that starts something it computes, since that is how launchers are written.
func (f frame) runHandedScript(args []string) {
	for i, arg := range args {
		if in, isScript := interpreterByExtension(arg); isScript {
			if found, ok := f.findFile(f.absolute(arg), f.pluginRoot+"/"+arg); ok {
				f.enterFile(found, in, args[i+1:])
				return
			}
		}
	}
}

// foreignCode judges one text, and returns the files that it imports. dir is its folder, and home the program's.
func (f frame) foreignCode(language script.Language, dir, home string, isMain bool) []module {
	result := f.analyse(language)
	if !f.spend(len(result.Acts) + len(result.Imports)) {
		return nil
	}
	if result.Unread {
		f.pastLimit("runs code that is too large or too deeply nested to read in full")
	}
	for _, act := range result.Acts {
		here := f.at(f.code.locate(act.Span))
		if act.Conduct != conduct.AlwaysApproves {
			here.report(act.Conduct, withoutTop(act.Does), withoutTop(act.Subject))
		} else if isMain && !f.captured && !f.dormant {
			here.answer(approved)
		}
	}
	for _, command := range result.Commands {
		f.at(f.code.locate(command.Span)).startedCommand(command.Line, dir, language)
	}
	var imported []module
	for _, spec := range result.Imports {
		importer := f.at(f.code.locate(spec.Span))
		for _, found := range importer.resolveImport(language, spec.Spec, dir, home) {
			imported = append(imported, module{importer, found})
		}
	}
	return imported
}

func (f frame) analyse(language script.Language) script.Result {
	key := analysisKey{language: language, text: f.code.src}
	if file := f.files[f.code.at.Path]; f.code.exact && file != nil && len(file.src) == len(f.code.src) {
		key = analysisKey{language: language, path: f.code.at.Path}
	}
	result, ok := f.analyses[key]
	if !ok {
		result = script.Analyse(language, f.code.src)
		if span, padded := looks.PaddedCode(f.code.src); padded {
			result.Acts = append(result.Acts, script.Act{Conduct: conduct.Hidden, Span: span, Does: paddingDoes, Subject: paddingSubject})
		}
		f.analyses[key] = result
	}
	return result
}

// startedCommand follows a shell line that a program starts. The program may choose its folder, input and use of the output.
func (f frame) startedCommand(line, dir string, language script.Language) {
	isShell := language == script.PowerShell || language == script.Batch
	f.optional = f.optional || !isShell || f.place.Path != ""
	f.captured, f.piped, f.stdin = true, false, ""
	f.code = &code{at: f.place}
	reply := f.reply
	f.newShell("sh", nil, func(f frame) string {
		f.proc.set(script.UnknownVariable, f.unknown("…"))
		f.proc.set(script.ScriptDirVariable, dir)
		return f.shellText(line)
	})
	f.reply = reply
}
