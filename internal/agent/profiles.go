package agent

import (
	"slices"
	"sync"

	"github.com/ontrust/ontrust/internal/model/effect"
)

// Profiles returns each agent's profile once, in the order of All. Callers must not change the list.
func Profiles() []effect.Profile { return profiles() }

var profiles = sync.OnceValue(func() []effect.Profile {
	list := make([]effect.Profile, 0, len(All()))
	for _, known := range All() {
		if !slices.ContainsFunc(list, func(p effect.Profile) bool { return p.ID == known.ID }) {
			list = append(list, known.Profile)
		}
	}
	return slices.Clip(list)
})
