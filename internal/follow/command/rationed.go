package command

import (
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/behaviour"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// NewRationedFollower returns a follower for code that nothing starts unasked, of which a tree may hold a great deal.
// It turns to reading files one by one much sooner.
func NewRationedFollower(library *filecache.Library, terms *effect.Terms, isAgentConfig func(treePath string) bool) *Follower {
	f := NewFollower(library, terms, isAgentConfig)
	f.repository.Ration = &walk.Ration{Steps: 10_000, Files: 2}
	return f
}

// Together runs a body that follows scripts whose trails make one result. Code that they share is then followed less often.
func (f *Follower) Together(body func()) { f.scripts.Together(body) }

// Glance is Follow with a short search of its own, for a command that may lead into the whole project.
func (f *Follower) Glance(run effect.Run, at effect.Place, root string) behaviour.Trail {
	const steps = 20_000
	shared := f.search
	f.search = walk.NewShortSearch(steps)
	defer func() { f.search = shared }()
	return f.Follow(run, at, root)
}

// IsSpent reports whether code that is past a limit is no longer searched for signs of intent.
func (f *Follower) IsSpent() bool { return f.search.IsSpent() }
