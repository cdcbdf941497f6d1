package rule

import (
	"github.com/ontrust/ontrust/internal/command"
	"github.com/ontrust/ontrust/internal/effect"
)

// follower leaves every command unfollowed.
type follower struct{}

func (follower) Follow(effect.Run, effect.Place, string) command.Trail { return command.Trail{} }
