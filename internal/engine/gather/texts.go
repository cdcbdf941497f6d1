package gather

import (
	"strings"

	"github.com/ontrust/ontrust/internal/ahead"
	"github.com/ontrust/ontrust/internal/inspect/instruction"
)

// texts reads each wording once, since a repository often keeps a copy of a prompt for each agent.
type texts struct {
	byKey ahead.Cache[textKey, *wording]
}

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

func (t *texts) wordingOf(key textKey) *wording {
	return t.byKey.Get(key, func() *wording {
		text := ahead.Once(func() *instruction.Text { return instruction.New(key.source) })
		w := &wording{
			orders: func() instruction.Orders { return instruction.Orders{} },
			intent: ahead.Once(func() instruction.Intent { return text().Intent(key.about) }),
			pages:  func() []string { return nil },
		}
		if key.isAlwaysOn {
			w.orders = ahead.Once(func() instruction.Orders { return text().Orders() })
		}
		if key.isSkill {
			w.pages = ahead.Once(func() []string { return text().Pages() })
		}
		return w
	})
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
