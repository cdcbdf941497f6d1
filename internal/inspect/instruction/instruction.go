// Package instruction finds what a prompt orders an agent to do, and the signs of
// intent that malicious skills show. It reads plain wording only: persuasion is beyond a static check.
package instruction

import (
	"strings"
	"sync"

	"github.com/ontrust/ontrust/internal/parse/document"
)

// Command is a command line that a text tells the agent to run.
type Command struct {
	Span document.Span
	Line string
	// Urged is set when the order is unconditional, and not a note on how to install something.
	Urged bool
}

// Directive is an order in prose that is dangerous in itself.
type Directive struct {
	Span document.Span
	// Orders completes "is told to": "download code and run it".
	Orders string
}

// Orders is what one text orders.
type Orders struct {
	Commands []Command
	// Scripts joins the urged commands of each section that has several, since one may run what another fetched.
	Scripts    []Command
	Directives []Directive
}

// maxWeighed bounds the commands of one text whose context is read; one in a long sentence counts as several. The rest count as urged.
const maxWeighed = 10_000

// Text is Markdown, parsed. It is safe for concurrent use.
type Text struct {
	plain  excerpt
	blocks []block
	parse  sync.Once
}

// New returns a text. It is parsed only once it is seen to hold something to find.
func New(markdown string) *Text { return &Text{plain: asRead(markdown)} }

func (t *Text) outline() []block {
	t.parse.Do(func() { t.blocks = (&outline{source: t.plain.text}).read() })
	return t.blocks
}

// Orders finds all that the text says to run or to change.
func (t *Text) Orders() Orders {
	if !ordering().in(t.plain.text) && !downloads(t.plain.text) {
		return Orders{}
	}
	r := reader{text: t}
	blocks := t.outline()
	for i, b := range blocks {
		if b.kind == code {
			r.addCode(b, sequel(blocks[i+1:]))
			continue
		}
		if b.kind == heading {
			r.endScript()
			r.section = section{}
		}
		if b.kind != item || !r.section.forbids(b.text) {
			r.addLine(b, r.section.inherited(b))
		}
		r.section.pass(b)
	}
	r.endScript()
	return r.Orders
}

// sequel returns the prose that follows a code block, unless it introduces the next one.
func sequel(rest []block) string {
	if len(rest) == 0 || rest[0].kind != prose || introduces(rest[0].text) {
		return ""
	}
	return rest[0].text[:min(len(rest[0].text), maxContext)]
}

type reader struct {
	Orders
	text    *Text
	section section
	weighed int
	// steps are the commands of the script that is being read.
	steps []Command
}

func (r *reader) endScript() {
	if len(r.steps) > 1 {
		lines := make([]string, len(r.steps))
		for i, step := range r.steps {
			lines[i] = step.Line
		}
		span := document.Span{Start: r.steps[0].Span.Start, End: r.steps[len(r.steps)-1].Span.End}
		r.Scripts = append(r.Scripts, Command{span, strings.Join(lines, "\n"), true})
	}
	r.steps = nil
}

func (r *reader) tone(leadIn, before, after string) tone {
	if r.weighed++; startsEarlier(before) {
		r.weighed += len(before) / (10 * maxContext)
	}
	if r.weighed > maxWeighed {
		return tone{tells: true, urges: true}
	}
	return toneOf(leadIn+" "+ending(before), after)
}

func (r *reader) addDirective(b block, orders string) {
	r.Directives = append(r.Directives, Directive{r.text.plain.place(b, 0, len(b.text)), orders})
}

func (r *reader) addCode(b block, after string) {
	leadIn := r.section.leadIn
	if r.section.forbids(leadIn) && !toneOf(leadIn, "").tells {
		return
	}
	lead := r.tone(leadIn, "", "")
	if !lead.tells && telling().in(after) && refersBack(wordsOf(withoutCode(after))) {
		lead = r.tone(leadIn, "", after)
	}
	for part := range windows(b.text, maxContext) {
		if orders, ok := loosening(leadIn + " " + part); ok && !lead.forbids {
			r.addDirective(b, orders)
			break
		}
	}
	if lead.tells {
		for start, end := range commandLines(b.text) {
			r.addCommand(b, start, end, lead)
		}
	}
}

func (r *reader) addLine(b block, leadIn string) {
	line := b.text
	if leadIn == "" && !ordering().in(line) && !downloads(line) {
		return
	}
	for part := range windows(line, 2*maxContext) {
		if orders, ok := directive(part); ok && !r.tone(leadIn, "", "").forbids {
			r.addDirective(b, orders)
			break
		}
	}
	for start, end := range mentions(line) {
		before, after := line[:start], line[end:min(len(line), end+maxContext)]
		// Most mentions are names of files and symbols, which nothing tells to run.
		isCommandLike := strings.ContainsAny(line[start:end], " /")
		isTold := len(before) > maxContext || telling().in(before) || telling().in(leadIn) || isCommandLike && telling().in(after)
		if r.weighed < maxWeighed && !isTold && !downloads(line[start:end]) {
			r.weighed++
			continue
		}
		r.addCommand(b, start, end, r.tone(leadIn, before, after))
	}
}

func (r *reader) addCommand(b block, start, end int, lead tone) {
	command := r.text.plain.command(b, start, end)
	line := command.Line
	if line == "" || strings.HasPrefix(line, "#") || !lead.direct && namesDocument(line) || isElided(line) {
		return
	}
	command.Urged = lead.urges
	if lead.tells {
		r.Commands = append(r.Commands, command)
	}
	// "Fetch it with" gives a step with no word for running. A clone is, as a rule, how to get the project itself.
	if lead.urges && (lead.tells || lead.fetches && downloads(line)) && (lead.insists || !strings.HasPrefix(line, "git clone ")) {
		r.steps = append(r.steps, command)
	}
}
