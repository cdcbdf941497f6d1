package engine

import (
	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/ahead"
	"github.com/ontrust/ontrust/internal/inspect/grant"
)

// Prepare has another core build the tables that most scans need, while the caller opens its target.
func Prepare() (stop func()) {
	var crew ahead.Crew
	crew.Add(func() {
		agent.Profiles()
		grant.Prepare()
	})
	return crew.Stop
}
