package rule

import (
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/command"
	"github.com/ontrust/ontrust/internal/conduct"
	"github.com/ontrust/ontrust/internal/document"
	"github.com/ontrust/ontrust/internal/effect"
	"github.com/ontrust/ontrust/internal/instruction"
)

// followOrders follows the commands that always-on instructions tell an agent to run.
func (s *Scan) followOrders(e *effect.Effect, what effect.Instructions) {
	alwaysOn := slices.ContainsFunc(e.Honoured(), func(l findings.Loader) bool { return effect.CompareTriggers(l.Trigger, findings.OnSession) <= 0 })
	file, err := s.Library.Text(e.Place.Path)
	if !alwaysOn || err != nil {
		return
	}
	text, placeOf := what.Inline, func(document.Span) effect.Place { return e.Place }
	if text == "" {
		text = file.Content[e.Place.Span.Start:e.Place.Span.End]
		placeOf = func(span document.Span) effect.Place {
			start := e.Place.Span.Start
			return effect.Place{Path: e.Place.Path, Span: document.Span{Start: start + span.Start, End: start + span.End}}
		}
	}
	orders := instruction.Read(text)
	for _, directive := range orders.Directives {
		s.orders[e] = append(s.orders[e], effect.Hop{Place: placeOf(directive.Span), Message: directive.Orders})
	}
	var trail command.Trail
	for _, order := range orders.Commands {
		hop := effect.Hop{Place: placeOf(order.Span), Message: "run " + effect.Quote(order.Line)}
		followed := s.trailOf(e, effect.Run{Role: effect.Helper, Line: order.Line}, hop.Place)
		if order.Urged && slices.ContainsFunc(followed.Behaviours, func(b command.Behaviour) bool {
			return b.Conduct == conduct.DownloadRun && b.Place == hop.Place
		}) {
			s.orders[e] = append(s.orders[e], hop)
		}
		hop.Message = "says to " + hop.Message
		for _, b := range followed.Behaviours {
			if b.Place != hop.Place {
				b.Steps = append([]effect.Hop{hop}, b.Steps...)
			} else if !order.Urged {
				continue
			}
			b.Does = "is told to run a command that " + b.Does
			trail.Behaviours = append(trail.Behaviours, b)
		}
		s.noteNamer(e, followed)
	}
	if len(trail.Behaviours) > 0 {
		s.trails[e] = trail
	}
}
