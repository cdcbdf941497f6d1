package reader

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/ahead"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// claimRef is one claim of one agent, by index.
type claimRef struct {
	agent, claim int
	// published is set for one of the agent's Published claims.
	published, fallback bool
}

// discovery is where reading starts: the claims that may match, by folder, and every skill.
type discovery struct {
	project, published, fallback map[string][]claimRef
	skills                       []spot
}

// anchors finds, by an entry's name, the claims whose globs can start there.
type anchors struct {
	byName   map[string][]claimRef
	bySuffix []suffixAnchor
}

type suffixAnchor struct {
	suffix string
	ref    claimRef
}

// Watcher is told of each effect as it is first found, when it has only its first loader. It must not keep the effect.
type Watcher func(*effect.Effect)

// Read runs every agent's reader over a tree. watch may be nil.
func Read(library *filecache.Library, agents []Agent, watch Watcher) *effect.Inventory {
	var crew ahead.Crew
	defer crew.Stop()
	parseAhead(&crew, library, agents)
	s := newScan(library)
	s.effects.watch = watch
	found := discover(library.Tree, newAnchors(agents))
	s.readRoots(agents, found.project, false)
	s.readPublished(agents, found)
	return s.finish(agents)
}

// parseAhead has other cores parse the files that claims ask for. It finds them in a scan of its own, so that nothing is reported twice.
func parseAhead(crew *ahead.Crew, library *filecache.Library, agents []Agent) {
	for i := range agents {
		for _, claim := range agents[i].Claims {
			for _, format := range claim.Ahead {
				for _, file := range newRoot(newScan(library), &agents[i], "").Glob(claim.Glob) {
					crew.Add(func() { _, _ = library.Document(file.Path, format) }) // The reader reports a failure.
				}
			}
		}
	}
}

// ReadPlugin is Read for a tree that a marketplace installs under a name. Nobody opens it, so its project config is left out.
func ReadPlugin(library *filecache.Library, agents []Agent, name string) *effect.Inventory {
	s := newScan(library)
	for i := range agents {
		if agents[i].Plugin != nil {
			top := File{Root: newRoot(s, &agents[i], "")}
			agents[i].Plugin(top.PublishRoot(findings.PluginPackage, name), Installed())
		}
	}
	s.readPublished(agents, discover(library.Tree, newAnchors(agents)))
	return s.finish(agents)
}

func (a *Agent) claims(published bool) []Claim {
	if published {
		return a.Published
	}
	return a.Claims
}

func (s *scan) readRoots(agents []Agent, roots map[string][]claimRef, published bool) {
	// Shallow roots go first: .opencode/opencode.json belongs to the folder above, not to .opencode.
	for _, dir := range slices.Sorted(maps.Keys(roots)) {
		refs := roots[dir]
		slices.SortFunc(refs, func(a, b claimRef) int { return cmp.Or(a.agent-b.agent, a.claim-b.claim) })
		refs = slices.Compact(refs)
		for len(refs) > 0 {
			agent := refs[0].agent
			var claims []Claim
			for ; len(refs) > 0 && refs[0].agent == agent; refs = refs[1:] {
				claims = append(claims, agents[agent].claims(published)[refs[0].claim])
			}
			root := newRoot(s, &agents[agent], dir)
			root.installed = published
			root.read(claims)
		}
	}
}

func newAnchors(agents []Agent) anchors {
	index := anchors{byName: make(map[string][]claimRef, 160)}
	for a := range agents {
		for _, published := range [...]bool{false, true} {
			for c, claim := range agents[a].claims(published) {
				index.add(claim.Glob, claimRef{a, c, published, claim.Fallback})
			}
		}
	}
	return index
}

func (index *anchors) add(glob string, ref claimRef) {
	for _, name := range firstSegments(glob) {
		if suffix, ok := strings.CutPrefix(name, "*"); ok {
			index.bySuffix = append(index.bySuffix, suffixAnchor{suffix, ref})
		} else {
			index.byName[name] = append(index.byName[name], ref)
		}
	}
}

// startingAt yields the claims whose globs can start at an entry with a folded name.
func (index *anchors) startingAt(name string) iter.Seq[claimRef] {
	return func(yield func(claimRef) bool) {
		for _, ref := range index.byName[name] {
			if !yield(ref) {
				return
			}
		}
		for _, anchor := range index.bySuffix {
			if strings.HasSuffix(name, anchor.suffix) && !yield(anchor.ref) {
				return
			}
		}
	}
}

func firstSegments(glob string) []string {
	if first, _, _ := strings.Cut(glob, "/"); !strings.Contains(first, "{") {
		return []string{foldName(first)}
	}
	// Only the braces that open in the first segment matter here.
	if closing := strings.IndexByte(glob, '}'); closing >= 0 {
		if slash := strings.IndexByte(glob[closing:], '/'); slash >= 0 && !strings.Contains(glob[closing:closing+slash], "{") {
			glob = glob[:closing+slash]
		}
	}
	names := expandBraces(glob)
	for i, name := range names {
		first, _, _ := strings.Cut(name, "/")
		names[i] = foldName(first)
	}
	return names
}

func discover(t *tree.Tree, index anchors) discovery {
	found := discovery{project: map[string][]claimRef{}, published: map[string][]claimRef{}, fallback: map[string][]claimRef{}}
	for entry := range t.Entries() {
		name := foldName(entry.Name)
		for ref := range index.startingAt(name) {
			found.add(entry.Dir, ref)
		}
		if name == skillFile {
			found.skills = append(found.skills, spot{named: entry.Path(), real: entry.Path()})
		}
	}
	// A folder, a commit and an archive list their entries in different orders.
	slices.SortFunc(found.skills, func(a, b spot) int { return cmp.Compare(a.named, b.named) })
	return found
}

func (d *discovery) add(dir string, ref claimRef) {
	roots := d.project
	if ref.fallback {
		roots = d.fallback
	} else if ref.published {
		roots = d.published
	}
	roots[dir] = append(roots[dir], ref)
}
