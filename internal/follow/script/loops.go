package script

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

const (
	// A longer list, or one in more loops, is gone through once, with a value that stands for any of its items.
	maxUnrolledItems = 16
	maxUnrolledLoops = 2
)

func forEach(ev *evaluator, n *syntax.Node) *value {
	iterable := ev.statements.quietly(n.Kid(1))
	defer drain(ev.late.generators(n.Kid(1)))
	if iterable.role == variablesRole {
		iterable = ev.element(iterable)
	}
	if test := testIn(n.Kid(2)); isWholeEnvironment(iterable) && narrows(ev, test.Kid(0), test.Kid(1)) {
		iterable = from(iterable.origins.Selected().Without(partial.VariableNames))
	}
	return each(ev, iterable, func(element *value) *value {
		ev.names.bind(n.Kid(0), element, syntax.BlockScoped)
		return ev.eval(n.Kid(2))
	})
}

// each visits a short list item by item, and anything else as a whole, and lists the results.
func each(ev *evaluator, iterable *value, visit func(*value) *value) *value {
	s := &ev.statements
	items := iterable.items()
	if !iterable.isList() || iterable.also != nil || iterable.parts.open || len(iterable.origins) > 0 ||
		len(items) == 0 || len(items) > maxUnrolledItems || s.unrolled == maxUnrolledLoops ||
		ev.isLarge() && ev.digest(iterable).notable == 0 {
		return ev.someOf(s.repeat(func() *value { return visit(ev.element(iterable)) }))
	}
	results := ev.list()
	results.parts.shuffled = iterable.parts.shuffled
	s.unrolled++
	for at, item := range items {
		start := ev.meter.total
		results.push(ev.branches.maybe(func() *value { return visit(item) }))
		if rest := items[at+1:]; len(rest) > 1 && ev.meter.total-start > modestCall {
			results.parts.rest, results.parts.open = ev.branches.maybe(func() *value { return visit(ev.either(rest...)) }), true
			break
		}
	}
	s.unrolled--
	return results
}

func isEnvironment(v *value) bool {
	return slices.ContainsFunc(v.origins, func(mark partial.Mark) bool { return mark.Name == partial.Environment })
}

func isWholeEnvironment(v *value) bool {
	return isEnvironment(v) || v.origins.Has(partial.VariableNames)
}

// testIn finds the test that decides what a loop's body does with an element.
func testIn(body *syntax.Node) *syntax.Node {
	if body.Is(syntax.If) {
		return body
	}
	if body.Is(syntax.Block) || body.Is(syntax.Sequence) {
		for _, statement := range body.Kids {
			if statement.Is(syntax.If) {
				return statement
			}
		}
	}
	return nil
}

// narrows reports whether a test picks some of the environment, other than by hunting for secrets.
// then is what is done with the variables that it picks, if that is known.
func narrows(ev *evaluator, test, then *syntax.Node) bool {
	if test == nil {
		return false
	}
	text, action := strings.ToLower(ev.source(test)), strings.ToLower(ev.source(then))
	skips := slices.Contains([]string{"continue", "pass"}, strings.Trim(action, "{}; \t\r\n"))
	if containsAny(text, "!", "not ", "-not") || containsAny(action, "***", "redact") || skips {
		return true
	}
	return !containsAny(text, "token", "secret", "password") && !quotesSecretWord(text) && !namesSecretWords(ev, test)
}

var secretWords = []string{"key", "api_key", "apikey", "token", "secret", "pass", "passwd", "password", "auth", "cred", "credential", "credentials"}

func isSecretWord(word string) bool { return slices.Contains(secretWords, strings.Trim(word, "_")) }

func endsName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// quotesSecretWord looks in strings and patterns only, since a loop's variable is often called key.
func quotesSecretWord(text string) bool {
	for at := range len(text) {
		if strings.IndexByte("\"'`/|", text[at]) < 0 {
			continue
		}
		rest := strings.TrimPrefix(text[at+1:], "(")
		if end := strings.IndexFunc(rest, endsName); end > 0 && isSecretWord(rest[:end]) {
			return true
		}
	}
	return false
}

// namesSecretWords reports whether a test uses a variable that lists such words.
func namesSecretWords(ev *evaluator, test *syntax.Node) bool {
	for name := range strings.FieldsFuncSeq(ev.source(test), endsName) {
		if found := ev.scope.find(name); found != nil && found.value != nil {
			for _, word := range append(found.value.items(), found.value) {
				if ev.meter.tickOn(word.text) && isSecretWord(strings.ToLower(word.text)) {
					return true
				}
			}
		}
	}
	return false
}

func containsAny(text string, needles ...string) bool {
	return slices.ContainsFunc(needles, func(needle string) bool { return strings.Contains(text, needle) })
}
