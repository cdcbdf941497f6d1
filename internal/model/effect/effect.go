// Package effect is the neutral model between agents and rules. A reader turns
// an agent's files into effects; rules judge effects and never see a vendor's format.
package effect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/parse/document"
)

// Place is a span of a real file, with links already resolved.
type Place struct {
	Path string
	Span document.Span
	// Text is set when the span is not in the tree's own file of that name, as with a policy.
	Text *document.Text
	// Level is set for an entry of a machine's config, whose path is in the machine's tree.
	Level findings.Level
}

// Hop is one step of a chain, such as a setting that names another file.
type Hop struct {
	Place
	Message string
}

// What is the thing that an effect does. The types in this package are its only implementations.
type What interface {
	Kind() findings.EffectKind
	// Summary is a verb phrase whose subject is the agent: "runs `make warm`".
	Summary() string
	// Identity changes when the meaning does, and only then. Stored fingerprints
	// and locks hash it, so its form is fixed once released.
	Identity() string
}

// Effect is one thing that one config entry makes agents do.
type Effect struct {
	What  What
	Place Place
	// Address is the entry's keys within its file. Unlike the span, it survives reformatting.
	Address string
	// List is the address of the list or map that the entry is one of, or else Address.
	List string
	// Root is the folder that an agent must start in to load the entry; "" is the top of the tree.
	// For what loads once installed, it is the package's folder.
	Root string
	// Package is what the repository publishes the entry in, or nil. See also OnceInstalled.
	Package *findings.Package
	// Skill is the folder of the skill whose file holds the entry, or empty. "." is the top of the tree.
	Skill string
	// LoadPaths are the paths by which agents open the file, and each link on the way.
	LoadPaths []string
	// Via leads from the file that an agent opens by itself to the one holding the entry.
	Via  []Hop
	Site findings.Site
	// Loaders may be shared with other effects: replace the list, never change it.
	Loaders []findings.Loader
}

// ComparePlaces orders effects by file, and then by where they start.
func ComparePlaces(a, b *Effect) int {
	return cmp.Or(cmp.Compare(a.Place.Path, b.Place.Path), a.Place.Span.Start-b.Place.Span.Start)
}

// Honoured returns the loaders that act on the effect. A loader that drops the
// file still counts: one keystroke mends a syntax error.
func (e *Effect) Honoured() []findings.Loader {
	return slices.DeleteFunc(slices.Clone(e.Loaders), func(l findings.Loader) bool {
		return l.Status != findings.Honoured
	})
}

// IsHonoured reports whether any agent acts on the effect.
func (e *Effect) IsHonoured() bool {
	return slices.ContainsFunc(e.Loaders, func(l findings.Loader) bool { return l.Status == findings.Honoured })
}

// OnceInstalled reports whether the effect waits for its package to be installed, so that
// opening the repository does not cause it. An effect's loaders all agree on that.
func (e *Effect) OnceInstalled() bool { return len(e.Loaders) > 0 && e.Loaders[0].OnceInstalled }

// IsLoadedBy reports whether an agent is among the loaders.
func (e *Effect) IsLoadedBy(agent findings.AgentID) bool {
	return slices.ContainsFunc(e.Loaders, func(l findings.Loader) bool { return l.Agent == agent })
}

// Unasked returns the honouring loaders that fire the effect without anyone naming it.
func (e *Effect) Unasked() []findings.Loader {
	return slices.DeleteFunc(e.Honoured(), func(l findings.Loader) bool { return !l.Trigger.Unasked() })
}

// IsUnasked reports whether Unasked has any.
func (e *Effect) IsUnasked() bool {
	return slices.ContainsFunc(e.Loaders, func(l findings.Loader) bool { return l.Status == findings.Honoured && l.Trigger.Unasked() })
}

// IsGuard reports whether the effect only narrows what an agent may do.
func (e *Effect) IsGuard() bool {
	switch what := e.What.(type) {
	case Permission:
		return what.Decision != Allow
	case Protection:
		return true
	default:
		return false
	}
}

func identity(parts ...string) string { return strings.Join(parts, "\x00") }
