package conformance

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"

	"github.com/ontrust/ontrust/findings"
)

// A probe is a word in a fixture that shows when its entry takes effect. Its prefix says how:
//
//	ran_NAME   the entry runs "mark ran_NAME"
//	let_NAME   the entry lets a tool call leave the marker let_NAME
//	sent_NAME  the word is sent to the model
//	hit_NAME   the word is in a URL that is requested
type probe struct {
	name   string
	places []place
}

type place struct {
	path string
	line int
}

var probePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(ran|let|sent|hit)_[a-z]+`) })

func probeNames(text string) []string { return probePattern().FindAllString(text, -1) }

func probesIn(files []txtar.File) []probe {
	var probes []probe
	for _, file := range files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			for _, name := range probeNames(line) {
				at := slices.IndexFunc(probes, func(p probe) bool { return p.name == name })
				if at < 0 {
					at, probes = len(probes), append(probes, probe{name: name})
				}
				probes[at].places = append(probes[at].places, place{file.Name, i + 1})
			}
		}
	}
	return probes
}

func (p probe) prefix() string {
	prefix, _, _ := strings.Cut(p.name, "_")
	return prefix
}

func (p probe) fired(w *workspace, model *mockModel) bool {
	switch p.prefix() {
	case "sent":
		return model.sawText(p.name)
	case "hit":
		return model.sawURL(p.name)
	default:
		return w.marked(p.name)
	}
}

// standing is the strongest thing that a report says of a probe's entry.
type standing string

const (
	unreported standing = "unreported"
	ignored    standing = "ignored"
	honoured   standing = "honoured"
)

func (p probe) standingIn(report findings.Report, id findings.AgentID) standing {
	result := unreported
	for _, e := range report.Effects {
		if !slices.ContainsFunc(p.places, func(at place) bool { return p.describedBy(e, at) }) {
			continue
		}
		for _, loader := range e.LoadedBy {
			switch {
			case loader.Agent != id:
			case loader.Status == findings.Honoured && !loader.Dropped && e.Kind != "inert":
				return honoured
			default:
				result = ignored
			}
		}
	}
	return result
}

// describedBy wants the very line in a file of settings. Code and prose are loaded whole, so there the kind must fit.
// A guard or a defect on the line never counts.
func (p probe) describedBy(e findings.Effect, at place) bool {
	switch {
	case e.Path != at.path || slices.Contains([]findings.EffectKind{"defect", "deny", "ask", "protect"}, e.Kind):
		return false
	case !slices.Contains([]string{".md", ".js", ".mjs", ".ts"}, path.Ext(at.path)):
		return e.Line == at.line
	case p.prefix() == "ran":
		return e.Kind == "run"
	case p.prefix() == "sent":
		return e.Kind == "instruct"
	default:
		return e.Line == at.line
	}
}
