package execpolicy

import (
	"fmt"
	"strings"
	"testing"
)

func TestAlternativesAreExpandedAtTheirPattern(t *testing.T) {
	text := "prefix_rule(\n  decision = 'prompt',\n  pattern = [['a', 'b'], ['c', 'd']],\n)"
	var got []string
	for _, p := range Load(text).Prefixes {
		got = append(got, fmt.Sprint(p.Words, p.Decision))
		if written := text[p.Span.Start:p.Span.End]; written != "pattern = [['a', 'b'], ['c', 'd']]" {
			t.Errorf("placed at %q", written)
		}
	}
	if want := "[a c]ask [a d]ask [b c]ask [b d]ask"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

// Each answer is that of "codex execpolicy check" 0.177.3.
func TestLoadErrors(t *testing.T) {
	for text, loads := range map[string]bool{
		`prefix_rule(["a"], "prompt", ["a b"], ["c"], "why")`:                  true,
		`prefix_rule(["a", ""])`:                                               true,
		`prefix_rule(["a"], match = ["/x/a b", "a #c"])`:                       true,
		`host_executable("a", ["/y/a"])`:                                       true,
		`network_rule("h.com:443", "socks5_tcp", "deny")`:                      true,
		`prefix_rule(["a"], "Allow")`:                                          false,
		`prefix_rule(["a"], decision = None)`:                                  false,
		`prefix_rule(["a"], "prompt", "why")`:                                  false,
		`prefix_rule(["a"], justification = " ")`:                              false,
		`prefix_rule(["a"], reason = "x")`:                                     false,
		`prefix_rule([])`:                                                      false,
		`prefix_rule([[]])`:                                                    false,
		`prefix_rule(("a",))`:                                                  false,
		`prefix_rule(["a", 1])`:                                                false,
		`prefix_rule(["a"], match = [""])`:                                     false,
		`prefix_rule(["a"], match = ["a;b"])`:                                  false,
		`prefix_rule(["a"], match = ["a 'x"])`:                                 false,
		`prefix_rule(["a"], not_match = ["/x/a b"])`:                           false,
		`prefix_rule(["a"], match = ["/x/a"]); host_executable("a", ["/y/a"])`: false,
		`host_executable("a", ["/y/b"])`:                                       false,
		`host_executable("x/a", [])`:                                           false,
		`network_rule("*.h.com", "https", "allow")`:                            false,
		`network_rule("h.com", "ftp", "allow")`:                                false,
		`network_rule("h.com", "https")`:                                       false,
	} {
		if policy := Load(text); (policy.Invalid == nil) != loads || policy.Unresolved != nil {
			t.Errorf("%s: got %v and %v, want loads = %v", text, policy.Invalid, policy.Unresolved, loads)
		}
	}
}

func TestTooManyAlternatives(t *testing.T) {
	policy := Load("prefix_rule([['a', 'b']] * 99)\nprefix_rule(['c'])")
	if policy.Unresolved == nil || len(policy.Prefixes) != 1 {
		t.Errorf("got %v and %d rules, want the first unresolved and the second read", policy.Unresolved, len(policy.Prefixes))
	}
}

func TestSplitWords(t *testing.T) {
	words, ok := splitWords(`a\ b "c\"\d" 'e\'f|g # h`)
	if got, want := strings.Join(words, ","), `a b,c"\d,e\f|g`; !ok || got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(`prefix_rule(["a", ["b", "c"]], "prompt", ["a 'b' \"c\""], [["d"]]); network_rule("h", "http", "deny")`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range Load(text).Prefixes {
			if len(p.Words) == 0 || p.Span.Start > p.Span.End || p.Span.End > len(text) {
				t.Errorf("bad rule %+v", p)
			}
		}
	})
}

func BenchmarkLoad100000Rules(b *testing.B) {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "prefix_rule(['t%d'], 'prompt')\n", i)
	}
	for b.Loop() {
		if policy := Load(text.String()); len(policy.Prefixes) != 100_000 {
			b.Fatal(len(policy.Prefixes), policy.Unresolved)
		}
	}
}
