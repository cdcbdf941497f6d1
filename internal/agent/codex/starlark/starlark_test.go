package starlark

import (
	"strings"
	"testing"
)

// emitted evaluates a file whose calls of emit(x) are recorded as repr(x).
func emitted(text string) (string, Outcome) {
	var values []string
	outcome := Evaluate(text, map[string]Builtin{"emit": func(c *Call) (Value, error) {
		arguments, err := c.Arguments(1, "value")
		if err != nil {
			return nil, err
		}
		shown, err := c.machine.convert("repr", arguments[0])
		if text, ok := shown.(String); ok && err == nil {
			values = append(values, string(text))
		}
		return None{}, err
	}})
	return strings.Join(values, " "), outcome
}

func TestEvaluate(t *testing.T) {
	for text, want := range map[string]string{
		`emit("a" + 'b' + """c""")`:                                                                                    `"abc"`,
		`emit(["\x41\101\u0041", "\d", r"\n\""])`:                                                                      `["AAA", "\\d", "\\n\""]`,
		"x = 'a'\nemit(f'{x}-{ x.upper() }{{}}{x!r}')":                                                                 `"a-A{}\"a\""`,
		`emit("%s %d%% %r" % ("a", 1, "b"))`:                                                                           `"a 1% \"b\""`,
		`emit("{} {} {n}".format("a", 2, n = None))`:                                                                   `"a 2 None"`,
		`emit([" a  b".split(), "a,b,c".split(",", 1)])`:                                                               `[["a", "b"], ["a", "b,c"]]`,
		`emit("-".join(["a", "b"]).replace("-", "+"))`:                                                                 `"a+b"`,
		`emit(" xay ".strip().lstrip("x").rstrip("y"))`:                                                                `"a"`,
		`emit(["ab".startswith("a"), "ab".endswith("a")])`:                                                             `[True, False]`,
		`emit("a\nb\n".splitlines())`:                                                                                  `["a", "b"]`,
		`emit(["hsab"[::-1], "abc"[-1], [1, 2, 3][1:]])`:                                                               `["bash", "c", [2, 3]]`,
		`emit([-7 // 2, -7 % 2, 2 * "a", [0] * 2])`:                                                                    `[-4, 1, "aa", [0, 0]]`,
		`emit([1 < 2, "a" in "ba", 3 not in [3], (1,) == [1]])`:                                                        `[True, True, False, False]`,
		`emit([0 or "a", 0 and fail(), 1 if not [] else 2])`:                                                           `["a", 0, 1]`,
		`emit([a + b for a in ["x", "y"] for b in "12".split("2") if b])`:                                              `["x1", "y1"]`,
		`emit({k: v for k, v in zip(["a"], [1])}.get("a"))`:                                                            `1`,
		`emit([sorted(dict(b = 1, a = 2)), list(range(5, 0, -2)), len("é")])`:                                          `[["a", "b"], [5, 3, 1], 1]`,
		`emit([[i, x] for i, x in enumerate(reversed(["a", "b"]))])`:                                                   `[[0, "b"], [1, "a"]]`,
		"a = [1]\nb = a\nb += [2]\nb.append(3)\nb[0] += 4\nb.pop()\nemit(a)":                                           `[5, 2]`,
		"def f(a, b = 2, *c, d, **e):\n  return [a, b, list(c), d, e.keys()]\nemit(f(*[1, 3, 4], **{'d': 5, 'z': 6}))": `[1, 3, [4], 5, ["z"]]`,
		"def f():\n  emit(later)\nlater = 1\nf()":                                                                      `1`,
		"def f(a: list[str | list[str]], b: str = 'c') -> list:\n  return a + [b]\nemit(f(['a', ['b']]))":              `["a", ["b"], "c"]`,
		"def f(\n  a: typing.Any,\n  b: None\n) -> None:\n  x: int = a\n  emit(x)\nf(1, None)":                         `1`,
		"x: dict[str, bool] = {'a': True}\nif x: str = 1\nemit(x['a'])":                                                `True`,
		"def f(a = lambda b: str, c = 1):\n  emit(a(0)(c))\nf()":                                                       `"1"`,
		"add = lambda a: lambda b: a + b\nemit(add(1)(2))":                                                             `3`,
		"for i in range(9):\n  if i == 0:\n    continue\n  elif i > 2:\n    break\n  emit(i)":                          `1 2`,
		"if False:\n  emit(1)\n# note\n\nelse:\n  emit(2)":                                                             `2`,
		"x = 1 + \\\n2\r\nemit(x) # ) \" é\r\n\t\n":                                                                    `3`,
		"# a lone return ends no comment\remit(1)":                                                                     ``,
	} {
		if got, outcome := emitted(text); got != want || outcome != (Outcome{}) {
			t.Errorf("%s\ngave %s (%+v, %+v), want %s", text, got, outcome.Invalid, outcome.Unresolved, want)
		}
	}
}

func TestInvalidFileIsStillRead(t *testing.T) {
	for text, cause := range map[string]string{
		`load("a", "b")`:                        "`load`",
		"while True:\n  pass":                   "`while`",
		"x =\t1":                                "a tab",
		`x = "a`:                                "not closed",
		`emit("a" "b")`:                         "a syntax error",
		"Rules for this project\nNote: be kind": "a syntax error",
		"def f():\n  nope()":                    "unknown name `nope`",
		"x = true":                              "unknown name `true`",
		"return":                                "an error",
		`fail("no")`:                            "`fail`",
		"emit(1, 2)":                            "too many",
		"def f(a):\n  pass\nf(b = 1)":           "without `a`",
		`x = {"a": 1, "a": 2}`:                  "repeated key",
		"x = [1][1]":                            "out of range",
		"x = [1]\nfor i in x:\n  x.append(i)":   "inside a loop",
	} {
		got, outcome := emitted(text + "\nemit('after')")
		if got != `"after"` || outcome.Unresolved != nil || outcome.Invalid == nil || !strings.Contains(outcome.Invalid.Cause, cause) {
			t.Errorf("%s\ngave %s (%+v, %+v), want %s", text, got, outcome.Invalid, outcome.Unresolved, cause)
		}
	}
}

func TestUnresolvedIsNeverCalledInvalid(t *testing.T) {
	for name, text := range map[string]string{
		"annotation":        "def f(a: typing.Callable):\n  emit(a)\nf(len)",
		"call as a type":    "def f(a: emit(1)):\n  pass",
		"type of a default": "def f(a = len: int):\n  pass",
		"wrong argument":    "def f(a: list[int]):\n  pass\nf(['x'])",
		"wrong default":     "def f(a: int = 'x'):\n  pass",
		"wrong result":      "def f() -> str:\n  pass\nf()",
		"wrong variable":    "x: dict[str, int] = {'a': 'b'}",
		"rebound type":      "str = 1\nx: str = 'a'",
		"starred type":      "def f(*a: int):\n  pass\nf('x')",
		"unknown method":    "x = 'a'.title()\nemit(x)",
		"unknown builtin":   "emit(hash('a'))",
		"float":             "emit(1.5)",
		"recursion":         "def f():\n  f()\nf()",
		"long loop":         "for a in range(9999):\n  for b in range(9999):\n    pass",
		"doubling":          "s = 'a'\nfor i in range(99):\n  s += s",
		"repeat":            "x = [1] * 2000000000",
		"replace":           "s = 'a' * 99999\ns.replace('a', s)",
		"cycle":             "a = []\na.append(a)\nx = a == a",
		"shared value":      "a = []\nfor i in range(99):\n  a = [a, a]\nx = str(a)",
		"brackets":          "x = " + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000),
		"chain":             "x = 1" + strings.Repeat("+1", 50_000),
		"prefixes":          "x = " + strings.Repeat("-", 50_000) + "1",
		"long statement":    "x = [" + strings.Repeat("1,", maxTokens) + "]",
	} {
		if _, outcome := emitted(text); outcome.Unresolved == nil || outcome.Invalid != nil {
			t.Errorf("%s: got %+v and %+v, want only an unresolved problem", name, outcome.Invalid, outcome.Unresolved)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	f.Add("def f(a, *b, c = 1, **d):\n  return f'{a!r}' + '%s' % c\nemit([f(x) for x in 'a b'.split()[::-1]])")
	f.Add("x = {'a': [1, -2]}\nfor k, v in x.items():\n  v[0] += len(k) \\\n + 1\nemit(r'''\\''' # é")
	f.Add("def f(a: dict[str, list[int]] | None = None) -> bool:\n  x: str = 'a'\nf()")
	f.Fuzz(func(t *testing.T, text string) {
		_, outcome := emitted(text)
		for _, p := range []*Error{outcome.Invalid, outcome.Unresolved} {
			if p != nil && (p.Span.Start < 0 || p.Span.Start > p.Span.End || p.Span.End > len(text)) {
				t.Errorf("%s is at %v, outside the text", p.Cause, p.Span)
			}
		}
	})
}
