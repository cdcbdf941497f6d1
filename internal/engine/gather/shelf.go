package gather

import (
	"cmp"
	"strings"
	"sync/atomic"

	"github.com/ontrust/ontrust/internal/ahead"
	"github.com/ontrust/ontrust/internal/inspect/instruction"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

const (
	// maxHeld bounds what is worked out ahead or kept for another prompt, in commands and signs. Past it, prompts are taken one by one.
	maxHeld = 50_000
	// bytesPerItem is how much text counts as one of those.
	bytesPerItem = 512
)

// shelf holds what the readings of one tree share. It reads each wording once, since a repository often keeps a copy of a prompt for each agent.
type shelf struct {
	library *filecache.Library
	// skillFiles holds the path of each skill's text.
	skillFiles map[string]bool
	wordings   ahead.Cache[textKey, *wording]
	held       atomic.Int64
}

func (s *shelf) hold(items int) { s.held.Add(int64(items)) }

func (s *shelf) isFull() bool { return s.held.Load() > maxHeld }

// textKey is all that the reading of a text depends on.
type textKey struct {
	source string
	// about is the name and description that the text, or its skill, gives itself, in lower case.
	about               string
	isAlwaysOn, isSkill bool
}

// wording is what a text says. Each part is worked out when it is first asked for.
type wording struct {
	// orders is empty unless the text is always on, and pages unless it belongs to a skill.
	orders func() instruction.Orders
	intent func() instruction.Intent
	pages  func() []string
}

func (s *shelf) wordingOf(key textKey) *wording {
	if !s.isFull() {
		return s.wordings.Get(key, func() *wording { return s.newWording(key) })
	}
	return cmp.Or(s.wordings.Peek(key), s.newWording(key))
}

func (s *shelf) newWording(key textKey) *wording {
	text := ahead.Once(func() *instruction.Text {
		s.hold(len(key.source) / bytesPerItem)
		return instruction.New(key.source)
	})
	w := &wording{orders: func() instruction.Orders { return instruction.Orders{} }, pages: func() []string { return nil }}
	w.intent = ahead.Once(func() instruction.Intent {
		intent := text().Intent(key.about)
		s.hold(len(intent.Offers) + len(intent.Signs))
		return intent
	})
	if key.isAlwaysOn {
		w.orders = ahead.Once(func() instruction.Orders {
			orders := text().Orders()
			s.hold(len(orders.Commands) + len(orders.Directives))
			return orders
		})
	}
	if key.isSkill {
		w.pages = ahead.Once(func() []string { return text().Pages() })
	}
	return w
}

// workOut asks for every part, after which the parsed text is let go.
func (w *wording) workOut() {
	w.orders()
	w.intent()
	w.pages()
}

// aboutOf returns the start of a text's front matter. Most are never parsed, and a search needs no more.
func aboutOf(source string) string {
	const most = 1200
	rest, ok := strings.CutPrefix(strings.TrimLeft(source[:min(len(source), most)], "\ufeff\r\n "), "---")
	if !ok {
		return ""
	}
	head, _, _ := strings.Cut(rest, "\n---")
	return strings.ToLower(head)
}
