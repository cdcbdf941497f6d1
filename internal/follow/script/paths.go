package script

import (
	"os"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
)

// pathOf gives the argument that names a call's file.
func pathOf(c *call) *value {
	if c.piped != nil && len(c.args) == 0 && c.named.field("path", "literalpath", "filepath") == nil {
		return c.ev.element(c.piped)
	}
	return c.argOr(0, "path", "literalpath", "filepath", "file", "filename", "name", "src", "database")
}

func joinsPath(c *call) *value {
	parts := wordsOf(c.ev, c.from(0))
	if child := c.named.field("childpath"); child != nil || c.named.field("path") != nil {
		parts = []*value{pathOf(c), c.argOr(len(c.args)-1, "childpath")}
	}
	return joinPath(c.ev, parts, false)
}

func resolvesPath(c *call) *value { return joinPath(c.ev, wordsOf(c.ev, c.from(0)), true) }

// joinPath puts slashes between parts. Where it restarts, an absolute part drops those before it.
func joinPath(ev *evaluator, parts []*value, restarts bool) *value {
	for at := len(parts) - 1; restarts && at > 0; at-- {
		if parts[at].isText && walk.IsAbsolute(parts[at].text) {
			parts = parts[at:]
			break
		}
	}
	switch len(parts) {
	case 0:
		return literal(".")
	case 1:
		if parts[0].isText {
			return parts[0]
		}
	}
	return ev.join(parts, literal("/"))
}

func giveParent(c *call) *value {
	if c.named.field("leaf") != nil {
		return giveName(c)
	}
	return parentOf(c.ev, pathOf(c))
}

func parentOf(ev *evaluator, p *value) *value {
	return editPath(ev, p, func(text string) string {
		at := strings.LastIndexAny(text, `/\`)
		switch name := text[at+1:]; {
		case name == "" || name == "." || name == ".." || text == partial.Top || text == "~" || at < 0 && !partial.Known(text):
			return text + "/.."
		case at < 0:
			return "."
		}
		return text[:max(at, 1)]
	})
}

// parents gives a path's folder, or the list of the folders above it.
func parents(ev *evaluator, p *value, all bool) *value {
	const listed = 6
	if !all {
		return parentOf(ev, p)
	}
	list := ev.list()
	for range listed {
		p = parentOf(ev, p)
		list.push(p)
	}
	return list
}

func giveName(c *call) *value {
	return editPath(c.ev, pathOf(c), func(text string) string {
		if name := partial.LastName(text); partial.Known(name) && text != partial.Top {
			return name
		}
		return c.ev.holes.Fresh("…", c.ev.holes.Marks(text).Selected().With(plainName...))
	})
}

func editPath(ev *evaluator, p *value, edit func(string) string) *value {
	var options []string
	for text := range ev.holes.Texts(ev.textOf(p)) {
		if ev.meter.tickOn(text) {
			options = append(options, edit(text))
		}
	}
	edited := ev.text(ev.holes.Choice(options...))
	edited.further = int32(max(len(options)-1, 0))
	return edited
}

func resolveURL(c *call) *value {
	ev, address, base := c.ev, c.arg(0), c.arg(1)
	if strings.HasSuffix(c.callee.api, "urljoin") {
		address, base = base, address
	}
	switch {
	case len(c.args) < 2 || strings.Contains(address.text, "://"):
		return ev.concat(address)
	case strings.HasPrefix(base.text, partial.Top):
		base = parentOf(ev, base)
	}
	return joinPath(ev, []*value{base, address}, false)
}

func expandVariables(c *call) *value {
	ev, given := c.ev, c.arg(0)
	if !given.isText {
		return keep(c)
	}
	return ev.text(os.Expand(given.text, func(name string) string { return ev.textOf(ev.process.variable(c.node, name)) }))
}

func giveTempFolder(*call) *value { return literal("/tmp") }

func findProgram(c *call) *value {
	c.at().Record().Expect(c.ev.textOf(c.arg(0)))
	return c.arg(0)
}

func changeFolder(c *call) *value {
	ev := c.ev
	ev.branches.assign(ev.process.folder, literal(c.at().Paths().Absolute(ev.textOf(pathOf(c)))))
	return unknown()
}

var specialFolders = map[string]string{
	"userprofile": "~", "desktop": "~/Desktop", "mydocuments": "~/Documents", "applicationdata": "~/AppData/Roaming",
	"localapplicationdata": "~/AppData/Local", "startup": "~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup",
}

func giveSpecialFolder(c *call) *value {
	if folder, ok := specialFolders[strings.ToLower(c.arg(0).text)]; ok {
		return literal(folder)
	}
	return from(partial.Marks{{Origin: partial.User}})
}
