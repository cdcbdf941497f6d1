package walk

import (
	"errors"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/input/tree"
)

const (
	// maxPath is the longest path that an operating system opens.
	maxPath = 4096
	// MaxPattern bounds the patterns, and the texts, that are matched exactly.
	MaxPattern = 1024
)

// ErrOutside is the error for a path that is not in the repository.
var ErrOutside = errors.New("outside the repository")

// Paths looks names up from a cursor's working folder.
type Paths struct{ at *Cursor }

// Paths returns the cursor's view of the tree.
func (c *Cursor) Paths() Paths { return Paths{c} }

// Absolute joins a name to the working folder. It keeps "..", whose meaning depends on links.
func (p Paths) Absolute(name string) string {
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "file://")
	holes, dir := p.at.Holes, p.at.Dir
	if holes.HasChoice(name) {
		var options []string
		for text := range holes.Texts(name) {
			options = append(options, p.Absolute(p.at.Afford(text)))
		}
		return p.at.Choice(options...)
	}
	if rest, ok := strings.CutPrefix(name, "/proc/self/cwd"); ok {
		return dir + rest
	}
	_, startsUnknown := holes.Leading(name)
	switch {
	case len(dir)+len(name) > maxPath:
		return holes.Unknown("a very long path", holes.Marks(name).With(partial.Mark{Origin: partial.Merged}, partial.Mark{Origin: partial.Unlisted})...)
	case !partial.Known(name) && strings.ContainsAny(partial.Tail(name), "/") && holes.Marks(name).Has(partial.Listed):
		// A listing may be empty, and the rest is then a path of its own.
		return holes.Unknown("…", holes.Marks(name).Edited()...)
	case name == "" || name == ".":
		return dir
	case startsUnknown, IsAbsolute(name):
		return name
	}
	return dir + "/" + strings.TrimPrefix(name, "./")
}

// IsAbsolute reports whether a name is known to start at the root, a drive or the home folder, as PowerShell's profile does.
func IsAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~") || name == "$PROFILE" ||
		len(name) > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\')
}

// Each yields the clean absolute paths that a name may stand for.
func (p Paths) Each(name string) iter.Seq[string] { return slices.Values(p.all(name)) }

func (p Paths) all(name string) []string {
	var paths []string
	for text := range p.at.Holes.Texts(p.Absolute(name)) {
		if !p.at.SpendOn(text) {
			break
		}
		paths = append(paths, partial.CleanPath(text))
	}
	return paths
}

// HasLinkOut reports whether any link in the tree leads out of it.
func (p Paths) HasLinkOut() bool {
	for link := range p.at.Library.Tree.Links() {
		_, err := p.Find(partial.InTree(link.Path()))
		if _, escapes := errors.AsType[*tree.EscapeError](err); escapes || !p.at.HasBudget() {
			return true
		}
	}
	return false
}

// Find looks an absolute path up in the tree.
func (p Paths) Find(absolute string) (tree.Resolved, error) {
	rest, ok := strings.CutPrefix(absolute, partial.Top)
	if !ok || rest != "" && rest[0] != '/' || !p.at.Spend(1+strings.Count(rest, "/")/2) {
		return tree.Resolved{}, ErrOutside
	}
	return p.at.Library.Tree.Resolve(strings.TrimLeft(rest, "/"))
}

// File returns the real path of the first of the absolute paths that is a file.
func (p Paths) File(candidates ...string) (string, bool) {
	for _, candidate := range candidates {
		if found, err := p.Find(candidate); err == nil && found.Mode.IsRegular() {
			return found.Path, true
		}
	}
	return "", false
}

// Above looks for one of the names in a folder, and then in those that hold it.
func (p Paths) Above(dir string, names ...string) (string, bool) {
	for dir = partial.CleanPath(dir); strings.HasPrefix(dir, partial.Top) && p.at.HasBudget(); dir = path.Dir(dir) {
		if found, ok := p.File(Under(dir+"/", names...)...); ok {
			return found, true
		}
	}
	return "", false
}

// Under puts a prefix before each name.
func Under(prefix string, names ...string) []string {
	joined := make([]string, len(names))
	for i, name := range names {
		joined[i] = prefix + name
	}
	return joined
}

// containerFolders are where dev containers and images keep a checkout.
var containerFolders = []string{"workspace", "workspaces", "app"}

// LikelyFile finds the repository file that a name with unknown or unusual parts most likely means.
func (p Paths) LikelyFile(name string) (string, bool) {
	absolute, root := p.Absolute(name), p.at.Root
	candidates := []string{p.at.Holes.Fill(absolute, ""), p.Absolute(strings.ReplaceAll(name, `\`, ""))}
	if _, startsUnknown := p.at.Holes.Leading(absolute); startsUnknown {
		tail := partial.Tail(absolute)
		candidates = append(candidates, root+tail, partial.InTree(path.Dir(p.at.Place.Path))+tail)
	}
	if parts := strings.SplitN(absolute, "/", 4); len(parts) > 2 && slices.Contains(containerFolders, parts[1]) {
		candidates = append(candidates, root+"/"+strings.Join(parts[3:], "/"), root+"/"+strings.Join(parts[2:], "/"))
	}
	return p.File(candidates...)
}

// LikelyDir returns the working folder, taking one that is known only when it runs, such as a hook's "cwd", for the project.
func (p Paths) LikelyDir() string {
	if _, startsUnknown := p.at.Holes.Leading(p.at.Dir); startsUnknown {
		return p.at.Root + partial.Tail(p.at.Dir)
	}
	return p.at.Dir
}

// Glob returns the repository files that a pattern matches, or the pattern if there are none.
func (p Paths) Glob(pattern string) []string {
	rest, ok := strings.CutPrefix(p.Absolute(pattern), partial.Top+"/")
	if !ok || !partial.Known(rest) || !strings.ContainsAny(rest, "*?[") || len(rest) > MaxPattern {
		if !p.at.Holes.HasChoice(p.at.Dir) {
			return []string{pattern}
		}
		return p.globEachFolder(pattern)
	}
	matches := []string{partial.Top}
	for part := range strings.SplitSeq(rest, "/") {
		var next []string
		for _, dir := range matches {
			next = append(next, p.children(dir, part)...)
		}
		matches = next
	}
	if len(matches) == 0 {
		return []string{pattern}
	}
	return matches
}

func (p Paths) globEachFolder(pattern string) []string {
	var matches []string
	inner := *p.at
	for inner.Dir = range p.at.Holes.Texts(p.at.Dir) {
		matches = append(matches, inner.Paths().Glob(pattern)...)
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

// children returns the entries of a folder whose names match a pattern.
func (p Paths) children(dir, pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[") {
		if _, err := p.Find(dir + "/" + pattern); err != nil {
			return nil
		}
		return []string{dir + "/" + pattern}
	}
	var matches []string
	for _, entry := range p.List(dir) {
		if matched, _ := path.Match(pattern, entry.Name); matched && (entry.Name[0] != '.' || pattern[0] == '.') {
			matches = append(matches, dir+"/"+entry.Name)
		}
	}
	return matches
}

// List returns the entries of a repository folder.
func (p Paths) List(dir string) []tree.Entry {
	found, err := p.Find(dir)
	if err != nil {
		return nil
	}
	entries := p.at.Library.Tree.List(found.Path)
	p.at.Spend(len(entries) / 16)
	return entries
}
