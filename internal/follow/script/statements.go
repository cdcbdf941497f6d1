package script

import (
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// statements walks the nodes that steer a program.
type statements struct {
	ev *evaluator
	// none is the value of every statement that has none. Nothing is ever stored in a value with nothingRole, so they can share one.
	none *value
	// printing is set where PowerShell prints the value of each statement.
	printing bool
	// redirected counts the redirections that keep output from the agent.
	redirected int
	// loops counts the open loops, and unrolled those that go item by item.
	loops, unrolled int
}

func (s *statements) eval(n *syntax.Node) *value {
	ev := s.ev
	switch n.Kind {
	case syntax.Sequence, syntax.Spread:
		return s.sequence(n.Kids)
	case syntax.Block:
		if n.Text == syntax.Lazy {
			return ev.late.generator(n)
		}
		return s.block(n)
	case syntax.If:
		return s.chain([]*syntax.Node{n})
	case syntax.Loop:
		return forEach(ev, n)
	case syntax.Try:
		return s.try(n)
	case syntax.Global:
		ev.names.shareGlobal(n.Text)
	case syntax.Skipped:
		ev.gap(n, "holds code that could not be parsed")
	default:
		printing := s.printing
		s.printing = false
		result := s.simple(n)
		if s.printing = printing; printing && n.Kind != syntax.Assign {
			ev.print(n, result)
		}
		return result
	}
	return s.none
}

func (s *statements) block(n *syntax.Node) *value {
	s.ev.scope = &scope{parent: s.ev.scope}
	result := s.sequence(n.Kids)
	s.ev.scope = s.ev.scope.parent
	return result
}

func (s *statements) simple(n *syntax.Node) *value {
	ev := s.ev
	switch n.Kind {
	case syntax.Declare:
		if n.Text != syntax.Hoisted {
			s.declare(n)
		}
	case syntax.Return:
		ev.functions.leave(n, ev.eval(n.Kid(0)))
	case syntax.Throw:
		ev.functions.handOver(n, ev.eval(n.Kid(0)))
		ev.branches.reply.Exit("", false)
	default:
		return ev.expressions.eval(n)
	}
	return s.none
}

// quietly evaluates a node whose value is used, and so is not printed.
func (s *statements) quietly(n *syntax.Node) *value {
	printing := s.printing
	s.printing = false
	result := s.ev.eval(n)
	s.printing = printing
	return result
}

func (s *statements) declare(n *syntax.Node) { s.ev.names.bind(n.Kid(0), s.ev.eval(n.Kid(1)), n.Text) }

// hoist declares functions and imports, which hold from the start of their block.
func (s *statements) hoist(list []*syntax.Node) {
	for _, n := range list {
		switch {
		case n.Is(syntax.Declare) && n.Text == syntax.Hoisted:
			s.declare(n)
		case n.Is(syntax.Sequence) && n.Text == syntax.Hoisted:
			s.hoist(n.Kids)
		}
	}
}

func (s *statements) sequence(list []*syntax.Node) *value {
	ev := s.ev
	s.hoist(list)
	last := s.none
	for len(list) > 0 {
		length := 1
		for length < len(list) && s.continues(list[length-1], list[length]) {
			length++
		}
		if ev.nesting <= 1 && list[0] != nil {
			ev.unit.at.Statement(int(list[length-1].End - list[0].Start))
			ev.meter.exhausted = !ev.unit.at.HasBudget()
		} else if list[0] != nil && ev.unit.at.IsStarved() && ev.code.Exact {
			ev.unit.at.Resume(ev.code.Locate(int(list[0].Start), int(list[length-1].End)))
			ev.meter.exhausted = !ev.unit.at.HasBudget()
		}
		if length == 1 {
			last = ev.eval(list[0])
		} else if ev.enter() {
			last = s.chain(list[:length])
			ev.leave()
		}
		ev.late.repeatDue()
		list = list[length:]
	}
	return last
}

// continues reports whether one If is the else of another, since the parsers keep a long chain flat.
func (s *statements) continues(previous, next *syntax.Node) bool {
	if !previous.Is(syntax.If) || !next.Is(syntax.If) || previous.Text == syntax.While || previous.Kid(0) == nil || previous.Kid(2) != nil ||
		previous.End > next.Start || int(next.End) > len(s.ev.code.Text) {
		return false
	}
	start := strings.ToLower(strings.TrimLeft(s.ev.code.Text[previous.End:min(next.End, next.Start+int32(len("elseif")))], "; \t\r\n"))
	return strings.HasPrefix(start, "else") && (next.Kid(0) == nil || s.ev.language != known.LangPython) || strings.HasPrefix(start, "elif ")
}

// chain evaluates an If with those that are its elses.
func (s *statements) chain(links []*syntax.Node) *value {
	ev, first := s.ev, links[0]
	var arms []func() *value
	var otherwise func() *value
	// isDecided is set once a request that matches no test has found its arm.
	isDecided := false
	for at, link := range links {
		isReached, holds := !isDecided, truthOf(s.quietly(link.Kid(0)))
		if link.Kid(0) == nil || link.Text == syntax.While {
			holds = undecided
		}
		isDecided = isDecided || holds == holdsByDefault
		arm := ev.branches.singledOut(!isReached || holds == failsByDefault, func() *value { return ev.eval(link.Kid(1)) })
		switch {
		case link.Text == syntax.While:
			arms = append(arms, func() *value { return s.repeat(arm) })
		case at > 0 && link.Kid(0) == nil:
			otherwise = arm
		default:
			arms = append(arms, arm)
		}
		if link.Kid(2) != nil {
			otherwise = ev.branches.singledOut(isDecided, func() *value { return ev.eval(link.Kid(2)) })
		}
	}
	taken, others := arms[0], append(slices.Clone(arms[1:]), otherwise)
	switch {
	case isMainGuard(ev, first.Kid(0)) && !ev.unit.isMain:
		s.untaken(taken)
		return ev.branches.oneOf(others...)
	case alwaysHolds(ev, first.Kid(0)):
		result := taken()
		if otherwise != nil || len(arms) > 1 {
			ev.branches.aside(func() { result = ev.either(result, ev.branches.oneOf(others...)) })
		}
		return result
	}
	if otherwise == nil && isDecided {
		otherwise = ev.branches.singledOut(true, nothing)
	}
	return ev.branches.oneOf(append(arms, otherwise)...)
}

// untaken searches a branch that does not run for signs of intent, and leaves no trace of it.
func (s *statements) untaken(arm func() *value) {
	ev := s.ev
	ev.doubting(event.Untaken, func() { ev.branches.undone(func() { ev.branches.aside(func() { arm() }) }) })
}

// maxRepeatedLoops bounds the nested loops whose bodies are evaluated twice.
const maxRepeatedLoops = 2

// maxRounds bounds the rounds of a loop that keeps bringing variables something new.
const maxRounds = 64

// repeat evaluates a loop's body, and again if it both acts and assigns, since a later round sees what an earlier one left.
func (s *statements) repeat(body func() *value) *value {
	ev := s.ev
	effects, assigned := ev.unit.at.Effects, ev.names.assignments
	s.loops++
	had := gains{}
	result, again := s.round(body, had, true)
	again = again || ev.unit.at.Effects > effects && ev.names.assignments > assigned && s.loops <= maxRepeatedLoops && ev.unit.at.Config == ""
	for count := 1; again; count++ {
		if count == maxRounds {
			ev.here(nil).PastLimit("runs a loop for more rounds than can be followed")
			break
		}
		var more *value
		more, again = s.round(body, had, false)
		result = ev.either(result, more)
	}
	s.loops--
	return result
}

// gains holds the secret and foreign origins that each variable has had in a loop.
type gains map[*variable]partial.Origin

// round evaluates a loop's body once, and reports whether it has left a variable with a sort of value that it has not had.
func (s *statements) round(body func() *value, had gains, isFirst bool) (result *value, isNews bool) {
	ev := s.ev
	result = ev.branches.maybe(func() *value {
		length := len(ev.branches.journal)
		result, seen, stored := body(), map[*variable]bool{}, map[*value]bool{}
		for _, c := range ev.branches.journal[length:] {
			now := c.slot.value
			if seen[c.slot] || c.old == nil || now == nil || c.slot.owner != nil && !c.slot.owner.isObject {
				continue
			}
			before, isListed := had[c.slot]
			_, wasConstant := c.old.constant()
			before |= c.old.origins.Origins()
			gained := now.origins.Origins() &^ before & (partial.Secret | partial.Foreign)
			// In the first round, a changed text is only a result, unless its old value has gone to another variable.
			if isChanged := !isListed && wasConstant && now.isText && now.text != c.old.text; gained != 0 || isChanged {
				isCopied := !isFirst || stored[c.old]
				isNews = isNews || gained != 0 || isCopied && (!ev.isLarge() || ev.holes.IsNotable(now.text))
				had[c.slot] = before | gained
			}
			seen[c.slot], stored[now] = true, true
		}
		return result
	})
	return result, isNews
}

func (s *statements) try(n *syntax.Node) *value {
	ev := s.ev
	before := ev.process.response
	var result *value
	if n.Kid(0) != nil {
		ev.process.response = nil
	}
	ev.branches.partly(func() { result = ev.eval(n.Kid(0)) })
	ev.scope = &scope{parent: ev.scope}
	// A failed request's error holds the response.
	ev.names.bind(n.Kid(1), from(ev.process.response), syntax.BlockScoped)
	if ev.process.response == nil {
		ev.process.response = before
	}
	ev.branches.aside(func() { ev.eval(n.Kid(2)) })
	ev.scope = ev.scope.parent
	return result
}
