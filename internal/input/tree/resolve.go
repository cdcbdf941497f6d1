package tree

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// maxDetour bounds the names that one Resolve looks at, in links and other
// spellings, beyond those of the path itself.
const maxDetour = 1024

// Resolved is where a path leads.
type Resolved struct {
	Path  string // the real path: exact names, no links; "" for the root
	Mode  Mode
	Links []string // the real paths of the links passed on the way
}

// Resolve follows a path from the root as an operating system would, so ".."
// applies after links. Each name matches exactly or, if that leads nowhere, in
// any spelling with the same Fold: macOS and Windows merge such directories.
//
// The error is fs.ErrNotExist, ErrLinkLoop, ErrAmbiguous, an *EscapeError, a
// *SubmoduleError, or the reason why a link or directory could not be read.
// Links is filled in even then.
func (t *Tree) Resolve(path string) (Resolved, error) {
	// A folder in the tree may itself be named "~" or "C:".
	if first, _, _ := strings.Cut(path, "/"); isAbsolute(path) && t.source.Root.child(first) == nil {
		return Resolved{}, &EscapeError{Target: path}
	}
	start, rest := t.shortcuts.skip(t.root, path)
	r := resolver{tree: t, steps: strings.Count(rest, "/") + maxDetour}
	end, links, err := r.follow(start, route{rest: rest, text: path}, nil)
	if err != nil {
		return Resolved{Links: links}, err
	}
	resolved := Resolved{Path: end.path(), Mode: end.node.Mode, Links: links}
	if resolved.Mode == File && t.source.Executable != nil && t.source.Executable(resolved.Path) {
		resolved.Mode = Executable
	}
	return resolved, nil
}

// place is a node and the directories above it.
type place struct {
	node   *Node
	parent *place
	known  string // the path, if this is a shortcut
}

func (p *place) path() string {
	names := make([]string, 0, 8)
	for ; p.parent != nil && p.known == ""; p = p.parent {
		names = append(names, p.node.Name)
	}
	if p.known != "" {
		names = append(names, p.known)
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// route is what remains to be followed: the rest of a link's text, and then
// the rest of whatever led to that link.
type route struct {
	rest       string
	link, text string
	then       *route
}

// fork is a name that was looked up, to come back to with another spelling.
type fork struct {
	dir   *place
	name  string
	route route
	links []string
}

// forks is a list whose start needs no allocation, since scripts look up a great many paths.
type forks struct {
	first [shortcutFrom]fork
	more  []fork
	count int
}

func (l *forks) add(f fork) {
	if l.count < len(l.first) {
		l.first[l.count] = f
	} else {
		l.more = append(l.more, f)
	}
	l.count++
}

func (l *forks) at(i int) fork {
	if i < len(l.first) {
		return l.first[i]
	}
	return l.more[i-len(l.first)]
}

type resolver struct {
	tree  *Tree
	steps int // how many more names may be looked at
}

// follow takes exact names as far as they go, then retries each name passed in
// its other spellings, the last name first.
func (r *resolver) follow(at *place, way route, links []string) (*place, []string, error) {
	var forks forks
	end, passed, err := r.followExact(at, way, links, &forks)
	for i := forks.count - 1; i >= 0; i-- {
		f := forks.at(i)
		if !leadsNowhere(err) {
			break
		}
		f.dir.node.Children.respellings(f.name, func(node *Node) bool {
			otherEnd, otherPassed, otherErr := r.retry(f, node)
			if !leadsNowhere(otherErr) || len(otherPassed) > len(passed) {
				end, passed, err = otherEnd, otherPassed, otherErr
			}
			return leadsNowhere(err)
		})
	}
	return end, passed, err
}

func leadsNowhere(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrLinkLoop)
}

func (r *resolver) retry(f fork, node *Node) (*place, []string, error) {
	if r.steps--; r.steps < 0 {
		return nil, f.links, ErrAmbiguous
	}
	at, way, links, err := r.enter(f.dir, node, f.route, f.links)
	if err != nil {
		return nil, links, err
	}
	return r.follow(at, way, links)
}

func (r *resolver) followExact(at *place, way route, links []string, forks *forks) (*place, []string, error) {
	for {
		for way.rest == "" {
			if way.then == nil {
				return at, links, nil
			}
			way = *way.then
		}
		if at.node.Mode != Dir {
			return nil, links, fs.ErrNotExist
		}
		if r.steps--; r.steps < 0 {
			return nil, links, ErrAmbiguous
		}
		var name string
		name, way.rest, _ = strings.Cut(way.rest, "/")
		switch name {
		case "", ".":
			continue
		case "..":
			if at = at.parent; at == nil {
				return nil, links, &EscapeError{Link: way.link, Target: way.text}
			}
			continue
		}
		if forks.count < MaxDepth+maxDetour {
			forks.add(fork{at, name, way, links})
		}
		node := at.node.Children.child(name)
		if node == nil && way.link != "" && strings.Contains(name, `\`) {
			// No file has that name, but Windows takes a backslash in a link for a separator.
			way.rest = strings.ReplaceAll(name, `\`, "/") + "/" + way.rest
			continue
		}
		if node == nil {
			return nil, links, at.node.Children.missing()
		}
		var err error
		if at, way, links, err = r.enter(at, node, way, links); err != nil {
			return nil, links, err
		}
	}
}

// enter steps from a directory to its child. For a link it stays in the
// directory, and puts the link's text at the front of the route.
func (r *resolver) enter(dir *place, node *Node, way route, links []string) (*place, route, []string, error) {
	child := &place{node: node, parent: dir}
	if node.Mode == Submodule {
		return nil, way, links, &SubmoduleError{Path: child.path()}
	}
	if node.Mode != Link {
		return child, way, links, nil
	}
	if len(links) == maxLinkHops {
		return nil, way, links, ErrLinkLoop
	}
	link := child.path()
	links = append(slices.Clip(links), link)
	text, err := r.tree.linkText(link, *node)
	switch {
	case err != nil:
		return nil, way, links, err
	case text == "":
		return nil, way, links, fs.ErrNotExist
	case isAbsolute(text):
		return nil, way, links, &EscapeError{Link: link, Target: text}
	}
	then := way
	return dir, route{rest: text, link: link, text: text, then: &then}, links, nil
}

// isAbsolute reports whether a path starts at a root, a drive or a home folder.
func isAbsolute(path string) bool {
	if path == "" {
		return false
	}
	first := path[0] | 0x20
	drive := len(path) > 2 && first >= 'a' && first <= 'z' && path[1] == ':' && (path[2] == '/' || path[2] == '\\')
	home := path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`)
	return drive || home || path[0] == '/' || path[0] == '\\'
}
