package grant

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/ontrust/ontrust/internal/follow/known"
)

const runsAnything = "runs any code"

var harms = [...]string{
	known.RunsAnything:   runsAnything,
	known.ReachesNetwork: "reaches the network",
	known.Destroys:       "destroys work",
	known.Privileged:     "acts with the user's full privileges",
	known.AddsPackage:    "installs a package and runs its code",
	known.Publishes:      "publishes or changes something remote",
	known.StopsPrograms:  "stops any of the user's programs",
}

// hazard is one command whose approval is more than routine.
type hazard struct {
	when  known.When
	harm  known.Harm
	words []string
	// arguments complete the words into the example.
	arguments, example string
	// rank is the example's place among those of its command.
	rank int
	// bySubcommand is set when a grant names only the program, and leaves the subcommand open.
	bySubcommand bool
}

// completing returns the hazard as an open grant reaches it that spells only its first words.
func (h hazard) completing(words []string) hazard {
	if len(words) < len(h.words) {
		h.arguments = strings.Join(h.words[len(words):], " ") + " " + h.arguments
		h.words, h.bySubcommand = words, len(words) == 1
	}
	return h
}

func (h hazard) assessment(example string) Assessment {
	return Assessment{Breadth: h.breadth(), Example: example, Why: harms[h.harm], BySubcommand: h.bySubcommand && h.breadth() == AnyCommand}
}

func (h hazard) breadth() Breadth {
	if h.when == known.AsInterpreter || h.when == known.AsWrapper {
		return AnyCommand
	}
	return RiskyCommand
}

// allHazards is ordered: of two commands that a grant covers, the earlier is the example.
var allHazards = sync.OnceValue(func() []hazard {
	var list []hazard
	for row := range known.Programs() {
		for _, name := range row.Names {
			list = appendProgram(list, name, row)
		}
	}
	slices.SortStableFunc(list, compareHazards)
	return list
})

// Prepare builds the tables that assessing a grant needs, that of programs among them.
func Prepare() { allHazards() }

func compareHazards(a, b hazard) int {
	return cmp.Or(cmp.Compare(a.when, b.when), cmp.Compare(a.rank, b.rank), cmp.Compare(a.harm, b.harm))
}

// hazardsOf returns the name of the program that a word starts, and its hazards in the order of allHazards.
func hazardsOf(word string) (string, []hazard) {
	row, ok := known.Program(word)
	if !ok {
		return word, nil
	}
	name := row.NameOf(word)
	list := appendProgram(nil, name, row)
	slices.SortStableFunc(list, compareHazards)
	return name, list
}

func appendProgram(list []hazard, name string, row *known.Row) []hazard {
	if row.Language == known.LangPython {
		pip, _ := known.Program("pip")
		list = appendHazards(list, []string{name, "-m", "pip"}, pip)
	}
	return appendHazards(list, []string{name}, row)
}

func appendHazards(list []hazard, words []string, row *known.Row) []hazard {
	words = slices.Clip(words)
	for _, h := range row.Hazards {
		command := words
		if h.After != "" {
			command = slices.Concat(words, []string{h.After})
		}
		for rank, arguments := range h.Examples {
			list = append(list, hazard{
				when: h.When, harm: h.Harm, words: command, arguments: arguments, example: strings.Join(command, " ") + " " + arguments, rank: rank,
			})
		}
	}
	for _, sub := range row.Subcommands {
		if len(sub.Hazards)+len(sub.Subcommands) == 0 {
			continue
		}
		for _, name := range sub.Names {
			list = appendHazards(list, append(words, name), sub)
		}
	}
	return list
}
