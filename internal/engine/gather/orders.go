package gather

import (
	"slices"

	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/inspect/instruction"
	"github.com/ontrust/ontrust/internal/model/behaviour"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// maxPerText bounds the findings of one kind that a text earns. One more finding says that there are others.
const maxPerText = 100

// followOrders follows every command that always-on instructions tell an agent to run.
func (p *prompt) followOrders() {
	text, orders := p.ownPage(), p.own.orders()
	for _, directive := range orders.Directives {
		p.addOrder(effect.Hop{Place: text.place(directive.Span), Message: directive.Orders})
	}
	for i, order := range slices.Concat(orders.Commands, orders.Scripts) {
		at := text.place(order.Span)
		trail := p.trails.follow(p.entry, effect.Run{Role: effect.Helper, Line: order.Line, PluginRoot: p.what.PluginRoot}, at)
		p.addCommand(order, at, trail.Behaviours, i >= len(orders.Commands))
		p.noteRunBy(p.entry, trail)
	}
}

type conduct struct {
	kind         behaviour.Kind
	subject      string
	inDependency bool
}

func conductOf(b facts.Behaviour) conduct { return conduct{b.Conduct, b.Subject, b.InDependency} }

type placedConduct struct {
	conduct
	place effect.Place
}

func (p *prompt) addOrder(order effect.Hop) {
	if len(p.orders) == maxPerText {
		p.overflowed = true
		return
	}
	p.orders = append(p.orders, order)
}

// addCommand takes in the conduct of a command or, if it is joined, of several steps as one script.
func (p *prompt) addCommand(order instruction.Command, at effect.Place, behaviours []facts.Behaviour, joined bool) {
	if joined {
		// A script adds only what none of its steps does alone.
		behaviours = slices.DeleteFunc(slices.Clone(behaviours), func(b facts.Behaviour) bool { return p.seen[conductOf(b)] })
	}
	runsDownload := false
	for _, b := range behaviours {
		unread := p.LeavesUnread(b)
		// A hedged line may be an example of what it shows. It is no example of what the scan did not get to.
		if b.Place == at && !order.Urged && !unread {
			continue
		}
		p.seen[conductOf(b)] = true
		runsDownload = runsDownload || b.Conduct == behaviour.DownloadRun && b.Place == at
		// No rule judges an order's other conduct, since the command still meets the permission prompt.
		if (unread || showsIntent(b)) && p.hasRoom(b) {
			if b.Place != at {
				b.Steps = append([]effect.Hop{{Place: at, Message: "says to run " + effect.Quote(order.Line)}}, b.Steps...)
			}
			b.Does = "is told to run a command that " + b.Does
			p.trail.Behaviours = append(p.trail.Behaviours, b)
		}
	}
	if runsDownload {
		p.addOrder(effect.Hop{Place: at, Message: "run " + effect.Quote(order.Line)})
	}
}

// hasRoom counts a behaviour, unless an earlier order led to the same one.
func (p *prompt) hasRoom(b facts.Behaviour) bool {
	key := placedConduct{conductOf(b), b.Place}
	if p.kept[key] {
		return false
	}
	if p.counts[b.Conduct] == maxPerText {
		p.overflowed = true
		return false
	}
	p.kept[key] = true
	p.counts[b.Conduct]++
	return true
}
