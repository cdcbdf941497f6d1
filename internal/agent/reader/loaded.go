package reader

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ontrust/ontrust/internal/ahead"
)

// loads returns the test for whether some agent would load a path, from any root, or load what lies in that folder. The path need not exist.
func loads(agents []Agent) func(treePath string) bool {
	var answers ahead.Cache[string, bool]
	return func(treePath string) bool {
		return answers.Get(treePath, func() bool { return isClaimed(agents, strings.ToLower(treePath)) })
	}
}

func isClaimed(agents []Agent, name string) bool {
	for i := range agents {
		for _, claim := range agents[i].Claims {
			glob := strings.ToLower(claim.Glob)
			folder, _, isInFolder := strings.Cut(glob, "/")
			for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
				if isInFolder && rest == folder || doublestar.MatchUnvalidated(glob, rest) {
					return true
				}
			}
		}
	}
	return false
}
