package interpreter

import (
	"strings"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/follow/argv"
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/imports"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/shell"
)

func (c command) node() string {
	Preload(c.Cursor, c.shell, c.Take(known.Module))
	target := c.Value(known.Script)
	scheme, spec, _ := strings.Cut(target, ":")
	switch {
	case scheme == "npm" || scheme == "jsr":
		c.Take(known.Script)
		fetch := c.Installing(spec)
		fetch.Ecosystem, fetch.Unpinned = findings.Ecosystem(scheme), partial.Known(spec) && !argv.NPM.Pinned(spec)
		c.Emit(fetch)
		return c.Output()
	case scheme == "http" || scheme == "https":
		c.Take(known.Script)
		return c.shell.RunText(c.Cursor, c.in, c.Net().Request([]string{target}, nil), nil)
	case c.Name == "deno" && c.Verbs == nil && target != "-" && !strings.ContainsAny(target, "./:"):
		return c.Output() // A subcommand with no row.
	}
	// Deno looks a bare name up in its import map.
	c.DoubtIf(c.Name == "deno" && target != "" && !strings.Contains(target, "."), event.Optional)
	return c.codeOrScript()
}

// Preload runs the modules that Node is told to load first, by its arguments or by NODE_OPTIONS.
func Preload(at walk.Cursor, sh Shell, modules []string) {
	const variable = "NODE_OPTIONS"
	if sh.IsAssigned(variable) && !sh.Calls().Skips(variable) {
		for options := range at.Holes.Texts(sh.Variable(variable)) {
			for words := shell.Fields(at.Afford(options)); len(words) > 0; {
				parsed, _ := known.Parse(append([]string{"node"}, words...))
				if arg, ok := parsed.Unknown(); ok {
					at.NoRow("gives `node` " + at.Holes.Quote(arg.String()))
				}
				// The value of an option with no row looks like a script, and more options may follow it.
				modules, words = append(modules, parsed.Values(known.Module)...), argv.From(parsed.Operands(), 1)
				if !at.Spend(len(words)) {
					return
				}
			}
		}
	}
	for _, module := range modules {
		sh.Calls().Enter(&at, variable, nil, func([]string) string { return loadModule(at, sh, module) })
	}
}

func loadModule(at walk.Cursor, sh Shell, module string) string {
	if data, ok := strings.CutPrefix(module, "data:"); ok {
		kind, code, _ := strings.Cut(data, ",")
		if strings.HasSuffix(kind, ";base64") {
			code = at.Codec().Decode("a data URL", code)
		}
		return sh.RunText(at, Node, code, nil)
	}
	name := strings.TrimPrefix(module, "file://")
	if _, inRepository := imports.JavaScriptFile(&at, at.Paths().Absolute(name)); !inRepository && !argv.IsPath(name) && partial.Known(name) {
		at.NoRow("loads the package " + effect.Quote(name))
		return ""
	}
	return sh.RunFile(at, Node, name, nil)
}
