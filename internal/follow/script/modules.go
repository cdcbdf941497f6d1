package script

import (
	"path"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/imports"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// unit is one file of a program.
type unit struct {
	// at is the cursor inside the file. path is its real path, and folder the absolute one that holds it.
	at           walk.Cursor
	path, folder string
	file         *parsed
	isMain       bool
	globals      *scope
	// starImports are the Python libraries whose every name it has imported.
	starImports []string
}

// modules loads the files that a program imports, each once.
type modules struct {
	ev      *evaluator
	scripts *Scripts
	loaded  map[moduleKey]*value
	// nodes counts what the program has parsed, and imports the times that it has named a file.
	nodes, imports int
	// unknown holds the libraries that have been reported as not known.
	unknown map[string]bool
	python  pythonImports
}

type moduleKey struct {
	path    string
	untaken bool
}

// enter gives the position at the start of a file.
func (m *modules) enter(at walk.Cursor, realPath string, code *walk.Code, isMain bool) position {
	ev := m.ev
	u := &unit{at: at, path: realPath, folder: at.Dir, isMain: isMain, globals: &scope{isFunction: true, parent: &scope{}}}
	if realPath != "" {
		u.folder = partial.InTree(path.Dir(realPath))
	}
	if ev.program.Language == known.LangJavaScript {
		module, exports := ev.object(), ev.object()
		module.api = "module"
		module.set("exports", exports)
		u.globals.parent.names = map[string]*variable{"module": {value: module}, "exports": {value: exports}, syntax.Exports: {value: ev.object()}}
	}
	return position{language: ev.program.Language, unit: u, code: code, scope: u.globals, frame: &frame{}}
}

func (m *modules) runMain(program Program) {
	ev := m.ev
	m.python = pythonImports{modules: m, home: ev.unit.folder}
	if program.Language == known.LangPython {
		m.python.runSite()
	}
	if program.Package != "" {
		m.python.home = partial.CleanPath(ev.unit.folder + strings.Repeat("/..", 1+strings.Count(program.Package, ".")))
		m.python.load(nil, program.Package)
	}
	m.loaded[moduleKey{path: program.Path}] = m.moduleOf(ev.unit)
	ev.statements.printing = program.Language == known.LangPowerShell
	m.run()
	ev.statements.printing = false
	ev.functions.finish()
}

// run evaluates the current unit from its top.
func (m *modules) run() {
	ev, u := m.ev, m.ev.unit
	if u.file = m.parse(ev.here(nil), u.path, ev.code.Text); u.file == nil {
		return
	}
	if span := u.file.padded; u.file.isPadded {
		ev.here(&syntax.Node{Start: int32(span.Start), End: int32(span.End)}).Emit(event.Event{Kind: event.Evaluate, Object: event.PaddedCode})
	}
	ev.branches.reply.UntilReturn(func() { ev.statements.sequence(u.file.Root.Kids) })
	ev.functions.runPostponed()
}

func (m *modules) parse(at *walk.Cursor, realPath, text string) *parsed {
	if m.nodes > maxHeldNodes {
		at.PastLimit("runs more code than can be followed")
		return nil
	}
	if realPath == "" && !at.Spend(len(text)/walk.ParseBytesPerStep) {
		return nil
	}
	file := m.scripts.parse(m.ev.language, realPath, text)
	if m.nodes += file.Nodes; file.Truncated {
		at.PastLimit("runs code that is too large or too deeply nested to read in full")
	}
	return file
}

func (m *modules) moduleOf(u *unit) *value {
	module := m.ev.object()
	module.parts.isModule, module.parts.globals = true, u.globals
	return module
}

// file loads a repository file as a module, and gives what it exports.
func (m *modules) file(n *syntax.Node, realPath string) *value {
	ev := m.ev
	m.imports++
	key := moduleKey{realPath, ev.doubt.Has(event.Untaken)}
	if module := m.loaded[moduleKey{path: realPath}]; module != nil {
		return module
	} else if module := m.loaded[key]; module != nil {
		return module
	}
	at := *ev.here(n)
	at.Doubt = m.ev.unit.at.Doubt | ev.doubt&event.Untaken
	if at.Step("imports " + effect.Quote(realPath)); at.Search != nil {
		ev.shell.RunFile(at, ev.language, partial.InTree(realPath))
		return unknown()
	}
	file, ok := at.Open(realPath)
	if m.loaded[key] = unknown(); !ok {
		return m.loaded[key]
	}
	at.Doubt = m.ev.unit.at.Doubt
	outer, doubt := ev.position, ev.doubt
	ev.position, ev.doubt = m.enter(at, realPath, &walk.Code{Text: file.Text, At: at.Place, Exact: true}, false), doubt&event.Untaken
	ev.frame.outermost = outer.frame.outermost
	// An import cycle sees the module unfinished.
	m.loaded[key] = m.moduleOf(ev.unit)
	m.run()
	m.loaded[key] = m.exports(m.loaded[key])
	ev.position, ev.doubt = outer, doubt
	return m.loaded[key]
}

// exports gives what the unit that has just run offers to others.
func (m *modules) exports(module *value) *value {
	ev, given := m.ev, m.ev.unit.globals.parent
	if ev.language != known.LangJavaScript {
		return module
	}
	exports, listed := given.names["exports"].value, given.names[syntax.Exports].value
	if final := given.names["module"].value.field("exports"); final != nil && (final != exports || len(exports.items()) > 0) {
		return final
	}
	// What a list exports comes before the file's own names.
	globals := module.parts.globals
	module.parts.globals = nil
	for _, source := range listed.alternatives() {
		ev.merge(module, source)
	}
	// A default import is bound to the module, which therefore stands in for it.
	if fallback := listed.field("default"); fallback != nil && fallback.isObject() {
		ev.merge(module, fallback)
	}
	module.parts.globals = globals
	return module
}

// load imports a module, and gives it as a value.
func (m *modules) load(n *syntax.Node, specifier *value) *value {
	ev := m.ev
	var results []*value
	for name := range ev.holes.Texts(ev.textOf(specifier)) {
		switch {
		case !ev.meter.tickOn(name):
		case ev.language == known.LangPython:
			results = append(results, m.python.load(n, name))
		default:
			results = append(results, m.loadPath(n, name))
		}
	}
	return orUnknown(ev.either(results...))
}

func (m *modules) loadPath(n *syntax.Node, name string) *value {
	ev, at := m.ev, m.ev.here(n)
	name = strings.TrimPrefix(name, "file://")
	scheme, rest, hasScheme := strings.Cut(name, ":")
	switch scheme = strings.ToLower(scheme); {
	case !hasScheme:
	case scheme == "http" || scheme == "https":
		ev.shell.Evaluate(*at, ev.language, at.Net().Request([]string{name}, nil))
		return unknown()
	case scheme == "data":
		kind, text, _ := strings.Cut(rest, ",")
		if strings.HasSuffix(kind, ";base64") {
			text = at.Codec().Decode("a data URL", text)
		}
		return evaluate(&call{ev: ev, node: n}, ev.text(text))
	}
	name, _, _ = strings.Cut(name, "?")
	_, startsUnknown := ev.holes.Leading(name)
	isPath := startsUnknown || walk.IsAbsolute(name) || name == "." || name == ".." || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../")
	absolute := name
	if !startsUnknown && !walk.IsAbsolute(name) {
		absolute = ev.unit.folder + "/" + name
	}
	if isPath || ev.language != known.LangJavaScript {
		if module := m.path(n, absolute); module != nil {
			return module
		}
	}
	if isPath {
		m.missing(n, absolute)
		return unknown()
	}
	return m.library(n, strings.TrimPrefix(strings.TrimPrefix(name, "node:"), "npm:"))
}

// path loads the module at an absolute path, or gives nil if there is none.
func (m *modules) path(n *syntax.Node, absolute string) *value {
	ev, at := m.ev, m.ev.here(n)
	isWritten := m.runWritten(n, absolute) || m.runWritten(n, absolute+".js")
	found, ok := imports.JavaScriptFile(at, absolute)
	if ev.language != known.LangJavaScript {
		found, ok = at.Paths().File(walk.Under(absolute, "", ".rb", ".lua", ".psm1")...)
	}
	switch {
	case ok && imports.IsCode(at, found):
		return m.file(n, found)
	case ok:
		return ev.text(at.Disk().Read(absolute)).as(parsedRole)
	case isWritten:
		return unknown()
	}
	return nil
}

// runWritten runs what the command itself has put at a path, and reports whether there is anything.
func (m *modules) runWritten(n *syntax.Node, absolute string) bool {
	content, ok := m.ev.here(n).Record().At(partial.CleanPath(absolute))
	if ok && path.Ext(absolute) != ".json" {
		evaluate(&call{ev: m.ev, node: n}, m.ev.text(content))
	}
	return ok
}

func (m *modules) missing(n *syntax.Node, name string) {
	at := m.ev.here(n)
	if at.Holes.Marks(name).Has(partial.Merged) {
		at.PastLimit("imports one of more files than can be followed")
	}
	if walk.IsBuilt(at.Holes.Show(name)) {
		at.Emit(event.Event{Kind: event.Spawn, Object: event.ProjectCode, Target: partial.CleanPath(name)})
	}
	m.ev.noRow(n, "imports "+at.Holes.Quote(partial.CleanPath(name)))
}

// library gives a library by its name. A copy that is checked in is what really runs.
func (m *modules) library(n *syntax.Node, name string) *value {
	ev := m.ev
	library := ev.names.library(name)
	if ev.language == known.LangJavaScript {
		if found, ok := imports.JavaScriptPackage(ev.here(n), ev.unit.folder, name); ok {
			return ev.either(library, m.file(n, found))
		}
	}
	top, _, _ := strings.Cut(name, ".")
	if ev.language == known.LangJavaScript && ev.library.HasModule(top) && ev.unit.at.Config == "" {
		if found, ok := imports.JavaScriptAlias(ev.here(n), ev.unit.folder, name); ok {
			return ev.either(library, m.file(n, found))
		}
	}
	if _, listed := ev.library.Exact(top); !listed && !ev.library.HasModule(top) && !m.unknown[top] {
		if m.unknown == nil {
			m.unknown = map[string]bool{}
		}
		m.unknown[top] = !ev.doubt.Has(event.Untaken)
		ev.noRow(n, "imports "+ev.holes.Quote(top))
	}
	return library
}
