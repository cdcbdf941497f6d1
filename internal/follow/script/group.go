package script

import (
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// group is the programs that make one result: one with those that it starts, or the scripts of a skill.
// A large one need not walk a function for no caller if another has.
type group struct {
	// walked tells of each such function whether that was only in a branch that is not taken.
	walked map[*syntax.Node]bool
	// skips counts the functions that were left out, and partial holds the runs that lack some.
	skips   int
	partial []runKey
	// ticks is the work of its finished programs, and costs what a call of each costly function took in them.
	ticks int
	costs map[*syntax.Node]earlierCall
}

// Together runs a body whose programs are one group, or belong to the one that is under way.
func (s *Scripts) Together(body func()) {
	if s.group != nil {
		body()
		return
	}
	s.group = &group{walked: map[*syntax.Node]bool{}, costs: map[*syntax.Node]earlierCall{}}
	body()
	for _, key := range s.group.partial {
		delete(s.runs, key)
	}
	s.group = nil
}

// Skips counts the code that the group under way has left out, because another of its programs has told of it.
func (s *Scripts) Skips() int {
	if s.group == nil {
		return 0
	}
	return s.group.skips
}

// has reports whether a function has been walked in a way that tells as much as walking it now would.
func (g *group) has(function *syntax.Node, untaken bool) bool {
	wasUntaken, ok := g.walked[function]
	return ok && (untaken || !wasUntaken)
}

// heavyGroup is the work after which a group's further programs count as large from their start.
const heavyGroup = 8 * freeTicks

// earlierCall is what is kept of a costly call for the group's other programs.
type earlierCall struct {
	ticks   int
	acts    bool
	origins partial.Marks
}

// resume lets a function start from what it has cost in another program, so that it is followed again only for notable arguments.
func (g *group) resume(n *syntax.Node, state *function) {
	if earlier, ok := g.costs[n]; ok && g.ticks > heavyGroup {
		state.walked, state.taken = true, true
		state.cost = cost{calls: 1, ticks: earlier.ticks, acts: earlier.acts, last: from(earlier.origins)}
		g.skips++
	}
}
