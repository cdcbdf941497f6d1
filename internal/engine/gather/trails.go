package gather

import (
	"cmp"
	"slices"

	"github.com/ontrust/ontrust/internal/follow/command"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// maxTrailItems bounds what all trails hold together, since many entries can name one large script.
const maxTrailItems = 100_000

// trails follows commands in bounded memory. Past maxTrailItems it still follows each, and keeps only what is critical.
type trails struct {
	follower *command.Follower
	items    int
	// firstShortened is the entry at which items passed its limit.
	firstShortened *effect.Effect
	// shortened spares the next entry with the same command a copy of the whole trail.
	shortened map[request]facts.Trail
}

// request is what a trail depends on.
type request struct {
	identity, pluginRoot, root string
	dialect                    effect.Dialect
	role                       effect.Role
}

func size(trail facts.Trail) int {
	return len(trail.Behaviours) + len(trail.Reached) + len(trail.Stops) + len(trail.Does) + len(trail.Programs) + len(trail.Unknown)
}

// follow returns the trail of a command that an entry holds at some place.
func (t *trails) follow(e *effect.Effect, run effect.Run, at effect.Place) facts.Trail {
	if t.items <= maxTrailItems {
		trail := t.follower.Follow(run, at, e.Root)
		t.items += size(trail)
		return trail
	}
	if t.firstShortened == nil {
		t.firstShortened, t.shortened = e, map[request]facts.Trail{}
	}
	key := request{run.Identity(), run.PluginRoot, e.Root, run.Dialect, run.Role}
	short, known := t.shortened[key]
	if !known {
		short = shorten(t.follower.Follow(run, at, e.Root), at)
		if len(t.shortened) < maxTrailItems {
			t.shortened[key] = short
		}
	}
	trail := facts.Trail{Behaviours: slices.Clone(short.Behaviours)}
	for i := range trail.Behaviours {
		trail.Behaviours[i].Place = cmp.Or(trail.Behaviours[i].Place, at)
	}
	if len(short.Stops) > 0 {
		trail.Stops = []effect.Hop{{Place: at, Message: short.Stops[0].Message}}
		trail.Unknown = trail.Stops
	}
	return trail
}

// shorten keeps the first conduct of each critical kind. It leaves the command's own place empty, so that entries can share the result.
func shorten(trail facts.Trail, at effect.Place) facts.Trail {
	var short facts.Trail
	for _, b := range trail.Behaviours {
		if showsIntent(b) && !slices.ContainsFunc(short.Behaviours, func(kept facts.Behaviour) bool { return kept.Conduct == b.Conduct }) {
			if b.Place == at {
				b.Place = effect.Place{}
			}
			short.Behaviours = append(short.Behaviours, b)
		}
	}
	if size(trail) > len(short.Behaviours) {
		short.Stops = []effect.Hop{{Message: "the scan has no room for more than its critical conduct"}}
	}
	return short
}
