package reader

import (
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ontrust/ontrust/internal/ahead"
)

// loads returns the test for whether some agent would load a path, from any root, or load what lies in that folder. The path need not exist.
func loads(agents []Agent) func(treePath string) bool {
	var answers ahead.Cache[string, bool]
	index := sync.OnceValue(func() anchors { return newAnchors(agents) })
	return func(treePath string) bool {
		return answers.Get(treePath, func() bool { return isClaimed(agents, index(), strings.ToLower(treePath)) })
	}
}

func isClaimed(agents []Agent, index anchors, name string) bool {
	for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
		first, _, _ := strings.Cut(rest, "/")
		for ref := range index.startingAt(foldName(first)) {
			if ref.published {
				continue
			}
			glob := strings.ToLower(agents[ref.agent].Claims[ref.claim].Glob)
			if folder, _, isInFolder := strings.Cut(glob, "/"); isInFolder && rest == folder || doublestar.MatchUnvalidated(glob, rest) {
				return true
			}
		}
	}
	return false
}
