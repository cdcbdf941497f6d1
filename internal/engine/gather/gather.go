// Package gather is the stage between reading and checking. It follows every
// command, order and git directory, assesses every grant, and returns the facts.
package gather

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/ahead"
	"github.com/ontrust/ontrust/internal/follow/command"
	"github.com/ontrust/ontrust/internal/follow/looks"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/decide"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/inspect/gitdir"
	"github.com/ontrust/ontrust/internal/inspect/grant"
	"github.com/ontrust/ontrust/internal/inspect/identity"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
	"github.com/ontrust/ontrust/internal/parse/shell"
)

// Stage gathers the facts about one tree.
type Stage struct {
	shelf shelf
	crew  ahead.Crew
}

// New returns the stage for a library's tree. Facts or Stop must follow.
func New(library *filecache.Library) *Stage {
	return &Stage{shelf: shelf{library: library, skillFiles: map[string]bool{}}}
}

// Meet has another core start on a prompt's text, while the readers go on.
func (s *Stage) Meet(e *effect.Effect) {
	if r := s.shelf.read(e); r != nil {
		s.workAhead(r.own.workOut)
	}
}

// Stop ends the work on other cores.
func (s *Stage) Stop() { s.crew.Stop() }

func (s *Stage) workAhead(job func()) {
	s.crew.Add(func() {
		if !s.shelf.isFull() {
			job()
		}
	})
}

// gatherer is a scan's facts in the making.
type gatherer struct {
	*facts.Scan
	trails   trails
	rationed *rationed
	// lines follows the lines of an offer one by one, to find which of them a finding belongs on.
	lines *rationed
	// variables holds the plain variables that config sets, by root.
	variables map[string]*variables
	// variableBytes is what is left of maxVariableBytes.
	variableBytes  int
	cloudVariables []string
	// asksForCloudIn and padded cache what was looked for in each file.
	asksForCloudIn map[string]bool
	padded         map[string]looks.PaddedConfig
}

// Facts follows and assesses an inventory. It moves those of its excess entries that matter among its effects.
func (s *Stage) Facts(inventory *effect.Inventory) *facts.Scan {
	defer s.Stop()
	library, terms := s.shelf.library, effect.AllTerms(inventory.Profiles)
	g := &gatherer{
		Scan: &facts.Scan{
			Inventory: inventory,
			Library:   library,
			Agents:    decide.Agents(inventory),
			Assessor:  grant.NewAssessor(inventory.Effects),
			Trails:    map[*effect.Effect]facts.Trail{},
			Grants:    map[*effect.Effect]grant.Assessment{},
			Orders:    map[*effect.Effect][]effect.Hop{},
			Pages:     map[*effect.Effect][]string{},
			Planted:   map[*effect.Effect][]string{},
			RunBy:     map[string][]*effect.Effect{},
			Limits:    map[*effect.Effect]string{},
		},
		trails:         trails{follower: command.NewFollower(library, terms, inventory.Loads)},
		rationed:       newRationed(library, terms, inventory),
		lines:          newRationed(library, terms, inventory),
		variables:      map[string]*variables{},
		variableBytes:  maxVariableBytes,
		cloudVariables: cloudVariables(inventory),
		asksForCloudIn: map[string]bool{},
		padded:         map[string]looks.PaddedConfig{},
	}
	finishPrompts := g.startPrompts(s)
	g.collectVariables()
	for _, e := range inventory.Effects {
		g.inspect(e)
	}
	g.followGitDirs()
	finishPrompts()
	g.searchExcess(&s.shelf)
	g.markWritesToCode()
	g.Items = identity.Items(g.Scan, terms)
	if e := cmp.Or(g.trails.firstShortened, g.rationed.firstShortened); e != nil {
		g.Limits[e] = "runs more code than a scan reports; from this command on, only critical conduct is"
	}
	return g.Scan
}

// inspect records the facts about one effect.
func (g *gatherer) inspect(e *effect.Effect) {
	switch what := e.What.(type) {
	case effect.Variable:
		if programs := g.programsOn(what); len(programs) > 0 {
			g.Planted[e] = programs
		}
	case effect.Permission:
		if what.Decision == effect.Allow && e.IsHonoured() {
			g.Grants[e] = g.Assessor.Assess(what, e.Root)
		}
	}
	run, ok := g.commandOf(e)
	if !ok {
		return
	}
	trail := g.followWithVariables(e, run)
	if facts.RunsUnasked(e) {
		trail = g.markCloudOnly(e, run, trail)
	}
	trail = g.notePadding(e, trail)
	if size(trail) > 0 {
		g.Trails[e] = trail
	}
	if facts.RunsUnasked(e) {
		g.noteRunBy(e, trail)
	}
}

// commandOf returns the command that an effect runs, or lets the model run by name.
func (g *gatherer) commandOf(e *effect.Effect) (effect.Run, bool) {
	switch what := e.What.(type) {
	case effect.Run:
		return what, !what.Manual && (e.IsHonoured() || len(facts.OnceObeyed(e)) > 0)
	case effect.Variable:
		lines := []string{what.Loads}
		for _, program := range g.Planted[e] {
			lines = append(lines, shell.Join([]string{"./" + strings.TrimPrefix(program, e.Root+"/")}))
		}
		line := strings.TrimSpace(strings.Join(lines, "\n"))
		return effect.Run{Role: effect.Helper, Line: line}, line != "" && e.IsHonoured()
	case effect.Permission:
		named := what.Verb == effect.Execute && what.Scope.Literal != "" && g.Grants[e].Breadth != grant.Dead
		if what.Scope.Open {
			// Open arguments can take the script down any of its branches.
			return effect.Run{Role: effect.Helper, Line: what.Scope.Literal + ` "$@"`}, named
		}
		return effect.Run{Role: effect.Helper, Line: what.Scope.Literal}, named
	default:
		return effect.Run{}, false
	}
}

func (g *gatherer) programsOn(variable effect.Variable) []string {
	var programs []string
	t := g.Library.Tree
	for _, dir := range variable.SearchDirs {
		resolved, err := t.Resolve(dir)
		if err != nil {
			continue
		}
		for _, entry := range t.List(resolved.Path) {
			if entry.Mode != tree.Dir && t.Tracked(entry.Path()) && facts.IsSystemTool(shell.Program(entry.Name)) {
				programs = append(programs, entry.Path())
			}
		}
	}
	return programs
}

func (g *gatherer) noteRunBy(e *effect.Effect, trail facts.Trail) {
	if len(trail.Reached) > 0 && trail.Reached[0].Entry == "" {
		path := trail.Reached[0].Place.Path
		if others := g.RunBy[path]; len(others) == 0 || others[len(others)-1].Place.Path != e.Place.Path {
			g.RunBy[path] = append(others, e)
		}
	}
}

func (g *gatherer) followGitDirs() {
	g.GitDirs = gitdir.Find(g.Library)
	for _, dir := range g.GitDirs {
		for _, c := range dir.Commands {
			if (c.Run.Line != "" || c.Run.Script != "") && (c.Routine || !g.IsEmbedded(dir, c)) {
				start := effect.Hop{Place: c.Place, Message: "git runs this as its " + effect.Quote(c.Key)}
				g.GitTrails = append(g.GitTrails, facts.GitTrail{Start: start, Trail: g.trails.follower.Follow(c.Run, c.Place, dir.Worktree)})
			}
		}
	}
}

// maxRecovered bounds the excess entries that become effects, for each of the two reasons.
const maxRecovered = 1_000

// searchExcess follows the entries that the readers had no room for, and keeps those that are critical or run unasked.
// Their files are already reported as unscannable.
func (g *gatherer) searchExcess(prompts *shelf) {
	if len(g.Excess) == 0 {
		return
	}
	critical, unasked := 0, 0
	for i, e := range g.Excess {
		g.Excess[i] = nil // Frees each as the follower's caches grow.
		g.inspect(e)
		if r := prompts.read(e); r != nil {
			g.newPrompt(r).finish(g.rationed.followPrompt(r))
		}
		switch {
		case slices.ContainsFunc(g.Trails[e].Behaviours, showsIntent) && critical < maxRecovered:
			critical++
		case facts.RunsUnasked(e) && unasked < maxRecovered:
			unasked++
		default:
			delete(g.Trails, e)
			delete(g.Grants, e)
			delete(g.Pages, e)
			continue
		}
		g.Effects = append(g.Effects, e)
	}
	g.Excess = nil
	slices.SortStableFunc(g.Effects, effect.ComparePlaces)
}

func showsIntent(b facts.Behaviour) bool { return facts.ShowsIntent(b.Conduct) }
