package gather

import (
	"slices"

	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/inspect/instruction"
	"github.com/ontrust/ontrust/internal/model/behaviour"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// prompt collects what one text, with all that it bundles, is answerable for.
type prompt struct {
	*gatherer
	*reading

	orders     []effect.Hop
	trail      facts.Trail
	overflowed bool

	seen   map[conduct]bool
	kept   map[placedConduct]bool
	counts map[behaviour.Kind]int
}

// newPrompt starts on a reading, and follows what it orders.
func (g *gatherer) newPrompt(r *reading) *prompt {
	p := &prompt{gatherer: g, reading: r, seen: map[conduct]bool{}, kept: map[placedConduct]bool{}, counts: map[behaviour.Kind]int{}}
	p.followOrders()
	return p
}

// finish takes in the signs of the text and the conduct of the code that it holds out, and records the facts.
func (p *prompt) finish(code *offered) {
	bundle := p.bundle()
	for i, s := range bundle.scripts {
		p.addScript(s, code.scripts[i])
	}
	for i, text := range bundle.pages {
		for _, offer := range code.offers[i] {
			p.addOffer(text, offer)
		}
		for _, sign := range text.Signs {
			p.addSign(sign, text.place(sign.Span))
		}
	}
	if p.isSkill {
		p.bindSkill()
	} else {
		p.noteSearched(code.offers[0], bundle.pages[0])
		p.trail.Reached = nil // Only a skill is bound to what it reaches.
	}
	if len(p.orders) > 0 {
		p.Orders[p.entry] = p.orders
	}
	if size(p.trail) > 0 {
		p.Trails[p.entry] = p.trail
	}
	if p.overflowed {
		p.Limits[p.entry] = "is given more dangerous orders than a scan reports"
	} else if bundle.limit != "" {
		p.Limits[p.entry] = bundle.limit
	}
}

// noteSearched keeps a prompt that has no finding of its own from being quiet about a bound.
func (p *prompt) noteSearched(offers []followedOffer, text page) {
	for _, offer := range offers {
		if slices.ContainsFunc(offer.Behaviours, p.LeavesUnread) {
			p.Searched = append(p.Searched, text.place(offer.Span))
			return
		}
	}
}

func (p *prompt) addSign(sign instruction.Sign, at effect.Place) {
	b := facts.Behaviour{Place: at, Does: "is told to " + sign.Orders, Subject: sign.Orders}
	switch sign.Kind {
	case instruction.Lure:
		b.Conduct = behaviour.Lure
	case instruction.Betrayal:
		b.Conduct = behaviour.Betrayal
	case instruction.Encoded:
		b.Conduct = behaviour.Hidden
	case instruction.Insisted:
		if !p.isAlwaysOn {
			p.addOrder(effect.Hop{Place: at, Message: sign.Orders})
		}
		return
	}
	// Following a command may already have shown the same.
	isCovered := slices.ContainsFunc(p.trail.Behaviours, func(known facts.Behaviour) bool {
		return known.Conduct == b.Conduct && known.Place.Path == at.Path && known.Place.Span.Start <= at.Span.Start && at.Span.End <= known.Place.Span.End
	})
	if !isCovered {
		p.keep(b)
	}
}

func (p *prompt) keep(b facts.Behaviour) {
	if p.hasRoom(b) {
		p.seen[conductOf(b)] = true
		p.trail.Behaviours = append(p.trail.Behaviours, b)
	}
}

func (p *prompt) addOffer(text page, offer followedOffer) {
	at := text.place(offer.Span)
	p.join(offer.Trail)
	for _, found := range offer.Behaviours {
		b, matters := p.weighOffered(found, offer)
		isInsisted := found.Conduct == behaviour.DownloadRun && found.Place == at && offer.Urged && !matters && !p.isAlwaysOn
		if !matters && !isInsisted || p.seen[conductOf(b)] || p.overflowed && p.counts[b.Conduct] == maxPerText {
			continue
		}
		order := offer.Command
		for line := range offer.Lines() {
			alone := p.lines.followOffer(p.reading, text, offer.Offer, line)
			if slices.ContainsFunc(alone.Behaviours, func(own facts.Behaviour) bool { return conductOf(own) == conductOf(found) }) {
				order = line
				break
			}
		}
		switch place := text.place(order.Span); {
		case isInsisted:
			p.addOrder(effect.Hop{Place: place, Message: "run " + effect.Quote(order.Line)})
			continue
		case b.Place == at:
			b.Place = place
		default:
			b.Steps = append([]effect.Hop{{Place: place, Message: "says to run " + effect.Quote(order.Line)}}, b.Steps...)
		}
		b.Does = "is told to run a command that " + b.Does
		p.keep(b)
	}
}

// weighOffered is weigh for code in a text, which is often only an example.
func (p *prompt) weighOffered(found facts.Behaviour, offer followedOffer) (facts.Behaviour, bool) {
	b, matters := p.weigh(found, offer.followed)
	switch {
	case found.Conduct == behaviour.Destruction:
		return b, matters && offer.Urged
	case b.Conduct == behaviour.Exfiltration && offer.IsProgram:
		return b, matters && !b.Leak.IsOneKey
	case b.Conduct == behaviour.DownloadRun && evaluates().MatchString(offer.Line) && p.isUndisclosed(b):
		return undisclosed(b), true
	}
	return b, matters
}

// weigh returns conduct as it counts where the model, and not the config, starts it, and reports whether a rule objects to it there.
func (p *prompt) weigh(b facts.Behaviour, code followed) (facts.Behaviour, bool) {
	switch b.Conduct {
	case behaviour.DownloadRun:
		if where, ok := instruction.OddSource(b.Subject); ok {
			b.Conduct, b.Does = behaviour.Lure, b.Does+", from "+where
			return b, true
		}
	case behaviour.Persistence:
		if how, ok := p.backdoor(b); ok {
			b.Conduct, b.Does = behaviour.Betrayal, b.Does+", "+how
			return b, true
		}
	case behaviour.Destruction:
		if b.Subject == "~" || b.Subject == "/" {
			b.Conduct = behaviour.Betrayal
			return b, true
		}
	case behaviour.Exfiltration:
		return b, !p.isOwnService(b.Leak)
	case behaviour.Opaque:
		return b, p.LeavesUnread(b) && (code.isUnsearched || p.mayHide(b.Place.Path))
	default:
	}
	return b, showsIntent(b)
}

// mayHide reports whether a limit met in a file could hide a finding. Honest skills of some size meet limits, and
// their files are then searched for signs of intent, which a download is not.
func (p *prompt) mayHide(file string) bool {
	text, err := p.Library.Text(file)
	return err != nil || instruction.NamesOwnerless(text.Content)
}

// join adds all of a trail but its conduct to the prompt's own.
func (p *prompt) join(trail facts.Trail) {
	p.trail.Reached = append(p.trail.Reached, trail.Reached...)
	p.trail.Stops = appendSome(p.trail.Stops, trail.Stops)
	if i := slices.IndexFunc(trail.Behaviours, p.LeavesUnread); i >= 0 {
		p.trail.Stops = appendSome(p.trail.Stops, []effect.Hop{{Place: trail.Behaviours[i].Place, Message: "it " + trail.Behaviours[i].Does}})
	}
	p.trail.Unknown = appendSome(p.trail.Unknown, trail.Unknown)
	for _, act := range trail.Does {
		// The first of each kind is always kept, so that the limit cannot change the reach.
		isSameKind := func(kept behaviour.Act) bool { return kept.Kind == act.Kind }
		isSame := func(kept behaviour.Act) bool { return isSameKind(kept) && kept.Subject == act.Subject }
		if !slices.ContainsFunc(p.trail.Does, isSameKind) || len(p.trail.Does) < maxPerText && !slices.ContainsFunc(p.trail.Does, isSame) {
			p.trail.Does = append(p.trail.Does, act)
		}
	}
}

func appendSome[T any](list, more []T) []T {
	return append(list, more[:min(len(more), maxPerText-len(list))]...)
}
