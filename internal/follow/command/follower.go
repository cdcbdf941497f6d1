// Package command follows a command into the repository and says what it does. It holds the
// shell evaluator, which emits events and judges nothing. It reads scripts; it never runs them.
package command

import (
	"github.com/ontrust/ontrust/internal/follow/command/project"
	"github.com/ontrust/ontrust/internal/follow/script"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/behaviour"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// Follower follows commands through one tree. It is not for concurrent use.
type Follower struct {
	repository *walk.Repository
	search     *walk.Search
	scripts    *script.Scripts
	trails     map[request]behaviour.Trail
	shells     map[string]*shellScript
	shellRuns  shellRuns
	projects   *project.Index
}

// request is everything that a trail depends on.
type request struct {
	command, pluginRoot, root string
	dialect                   effect.Dialect
	isServer                  bool
}

// NewFollower returns a follower for one scan. It reads and parses each script once.
func NewFollower(library *filecache.Library, terms *effect.Terms, isAgentConfig func(treePath string) bool) *Follower {
	return &Follower{
		repository: walk.NewRepository(library, terms, isAgentConfig),
		search:     walk.NewSearch(),
		scripts:    script.NewScripts(),
		trails:     map[request]behaviour.Trail{},
		shells:     map[string]*shellScript{},
		shellRuns:  shellRuns{byKey: map[shellRunKey]*shellRun{}},
		projects:   project.NewIndex(),
	}
}

// Follow says what a command does. at is where the command is written, and root
// is the folder that the agent starts in. Callers must not change the trail's lists.
func (f *Follower) Follow(run effect.Run, at effect.Place, root string) behaviour.Trail {
	run.Matcher = ""
	key := request{run.Identity(), run.PluginRoot, root, run.Dialect, run.Role == effect.Server}
	trail, ok := f.trails[key]
	if !ok {
		w := f.repository.Start(root, run.PluginRoot)
		f.newFrame(walk.Cursor{Walk: w, Dir: w.Root}).start(run)
		if w.Limited {
			w.Searching(f.search, func(at walk.Cursor) { f.newFrame(at).start(run) })
		}
		trail = w.Finish()
		f.trails[key] = trail
	}
	return trail.PlacedAt(at)
}
