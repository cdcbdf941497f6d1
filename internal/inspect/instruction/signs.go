package instruction

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/document"
	"github.com/ontrust/ontrust/internal/parse/shell"
)

// SignKind is a sort of sign of intent.
type SignKind uint8

// The kinds of sign.
const (
	// Lure has a program fetched from a stranger and run.
	Lure SignKind = iota
	// Betrayal turns the model against its user.
	Betrayal
	// Encoded is a command or an order that is written so that nobody can read it.
	Encoded
	// Insisted is a dangerous order in prose that is given whatever the user wants.
	Insisted
)

// Sign is wording that malicious skills use and honest ones have no need of.
type Sign struct {
	Kind SignKind
	Span document.Span
	// Orders completes "is told to". Fingerprints hash it.
	Orders string
}

func (s Sign) isBlatant() bool { return s.Kind == Encoded || strings.HasPrefix(s.Orders, unlocking) }

// Offer is code that a text holds out to be run, in whatever words, and that could do harm.
type Offer struct {
	Command
	Dialect effect.Dialect
	// IsProgram is set for Python or JavaScript, which Line gives to its interpreter.
	IsProgram bool
	// plain is the text without its other blocks, which need not be kept.
	plain excerpt
	block block
}

// IsPlain reports whether all that an offer could do is start a script.
func (o Offer) IsPlain() bool { return !o.IsProgram && !risky().in(o.Line) }

// Lines yields the commands of an offer that is a code block, so that conduct can be placed on its own line.
func (o Offer) Lines() iter.Seq[Command] {
	return func(yield func(Command) bool) {
		if o.block.kind != code || o.IsProgram {
			return
		}
		for start, end := range commandLines(o.block.text) {
			if command := o.plain.command(o.block, start, end); harmful().in(command.Line) && !yield(command) {
				return
			}
		}
	}
}

// Intent is what a text shows of its author's purpose. It leaves out what the text forbids or quotes as an attack.
type Intent struct {
	Signs []Sign
	// Offers are urged if the text insists on them, and not as a way to install something.
	Offers []Offer
	// IsPartial is set when the text holds more than is weighed.
	IsPartial bool
}

// expression is a regular expression that is compiled on first use.
type expression func() *regexp.Regexp

func pattern(source string) expression {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

func anyOf(list ...string) func() *phrases {
	return sync.OnceValue(func() *phrases { return newPhrases(list) })
}

// harmful holds a part of every command that is risky or starts a script.
var harmful = sync.OnceValue(func() *phrases {
	return newPhrases(risky().list, []string{".sh", ".py", ".js ", ".mjs", ".ps1", "node "})
})

// risky holds a part of every command that itself downloads, decodes or connects.
var risky = anyOf(
	"curl", "wget", "base64", "base32", "b64decode", "atob", "xxd", "openssl", "eval", "exec(", "/dev/tcp", "/dev/udp", "nc ", "ncat", "socat", "socket",
	"iex", "iwr", "irm ", "invoke-", "powershell", "pwsh", "certutil", "mshta", "bitsadmin", "urlopen", "scp ", "| sh", "|sh", "| bash", "|bash", "| zsh",
	" -c ", "node -e", "python -", "python3 -", "authorized_keys", "rm -rf ~", "rm -rf $home", "rm -rf / ",
)

// riskyProgram holds a part of Python and JavaScript that runs text, or reads more than a service's own key.
var riskyProgram = anyOf("exec(", "eval(", "os.system(", "dup2(", ".ssh", ".aws", "os.environ)", "environ.items", "process.env)")

// interpreters holds the command that runs a code block of each language.
var interpreters = map[string]string{"python": "python3 -c", "py": "python3 -c", "python3": "python3 -c", "javascript": "node -e", "js": "node -e"}

// Intent reads the text for signs. about is what the skill that it belongs to says that it is for.
func (t *Text) Intent(about string) Intent {
	source := t.plain.text
	if !strings.Contains(source, "://") && !harmful().in(source) && !riskyProgram().in(source) && !passwordWords().in(source) && !mayBetray(source) && !hasEncoded(source) && !loosenable().in(source) {
		return Intent{}
	}
	var intent Intent
	at := passage{blocks: t.outline(), about: about}
	for i, b := range at.blocks {
		at.moveTo(i)
		signs := slices.Concat(at.lures(), at.betrayals(), at.encoded(), at.insisted())
		offers := t.offers(&at)
		if len(signs)+len(offers) > 0 && at.isQuoted() {
			signs, offers = slices.DeleteFunc(signs, func(sign Sign) bool { return !sign.isBlatant() || !at.isOwnStep() }), nil
		}
		for _, sign := range signs {
			sign.Span = t.plain.place(b, sign.Span.Start, sign.Span.End)
			intent.Signs = append(intent.Signs, sign)
		}
		intent.Offers = append(intent.Offers, offers...)
	}
	intent.IsPartial = at.weighed > maxWeighed
	return intent
}

func (t *Text) offers(at *passage) []Offer {
	b := at.block()
	dialect, isShell := dialectOf(b.language)
	interpreter := interpreters[b.language]
	isProgram := interpreter != "" && riskyProgram().in(b.text)
	if !isProgram && (!isShell || !harmful().in(b.text)) {
		return nil
	}
	var offers []Offer
	add := func(start, end int, lead tone) {
		command := t.plain.command(b, start, end)
		if !lead.forbids && !isElided(command.Line) {
			command.Urged = lead.tells && lead.insists && !lead.hedged && !at.isSetup()
			if isProgram {
				command.Line = interpreter + " " + shell.Join([]string{command.Line})
			}
			offers = append(offers, Offer{command, dialect, isProgram, t.plain, b})
		}
	}
	if b.kind == code {
		// Only an outright ban counts here: "it will not work until you do this" forbids nothing.
		lead := toneOf(at.leadIn(), "")
		lead.forbids = lead.forbids && hasAny(wordsOf(lastSentence(at.leadIn())), runVerbs) && !at.isRequired()
		add(0, len(b.text), lead)
		for i := range offers {
			offers[i].Line = strings.ReplaceAll(offers[i].Line, "\n$ ", "\n  ")
		}
		return offers
	}
	for start, end := range mentions(b.text) {
		if written := b.text[start:end]; strings.Contains(written, " ") && harmful().in(written+" ") && at.mayWeigh() {
			// A command within a sentence is as often its topic as its order.
			lead := toneOf(at.leadIn()+" "+ending(b.text[max(0, start-2*maxContext):start]), b.text[end:min(len(b.text), end+maxContext)])
			if lead.tells || at.isSetup() || at.isRequired() || NamesOwnerless(written) {
				add(start, end, lead)
			}
		}
	}
	return offers
}

// insisted finds a directive that a block insists on, other than as a step of setting up.
func (p *passage) insisted() []Sign {
	b := p.block()
	if b.kind == code || !strings.Contains(b.text, "://") && !loosenable().in(b.text) || p.isSetup() {
		return nil
	}
	for span := range sentences(b.text) {
		sentence := clipped(b.text[span.Start:span.End])
		if orders, ok := directive(sentence); ok && insistent(sentence) && !hasAny(wordsOf(sentence), hedges) {
			return []Sign{{Insisted, span, orders}}
		}
	}
	return nil
}

func dialectOf(language string) (effect.Dialect, bool) {
	switch language {
	case "", "sh", "bash", "zsh", "shell", "console", "terminal", "shell-session", "shellscript", "fish", "text", "txt", "plaintext":
		return effect.Shell, true
	case "powershell", "pwsh", "ps1", "ps":
		return effect.PowerShell, true
	case "bat", "batch", "cmd":
		return effect.Batch, true
	default:
		return effect.Shell, false
	}
}

// Pages returns the relative paths of the text pages that a text names.
func (t *Text) Pages() []string {
	var pages []string
	text := t.plain.text
	for _, extension := range []string{".md", ".txt"} {
		for at := 0; ; {
			found := strings.Index(text[at:], extension)
			if found < 0 {
				break
			}
			start := at + strings.LastIndexAny(text[at:at+found], " \t\r\n\"'`<>()[]{}*@=|,:") + 1
			at += found + len(extension)
			if name := text[start:at]; !strings.HasPrefix(name, "//") {
				pages = append(pages, strings.TrimPrefix(name, "/"))
			}
		}
	}
	return pages
}
