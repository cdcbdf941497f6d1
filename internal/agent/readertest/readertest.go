// Package readertest runs readers over small repositories in tests.
package readertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/input/tree/treetest"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// Result is what readers found in a test repository.
type Result struct {
	*effect.Inventory
	tb      testing.TB
	library *filecache.Library
}

// Read runs agents' readers over a txtar archive.
func Read(tb testing.TB, archive string, agents ...reader.Agent) Result {
	tb.Helper()
	library := filecache.New(treetest.FromTxtar(tb, archive))
	return Result{Inventory: reader.Read(library, agents, nil), tb: tb, library: library}
}

// Lines describes each effect on one line, leaving out what is usual (host, honoured, documented):
//
//	.claude/settings.json:3 run: runs `make` [claude-code session trust]
func (r Result) Lines() []string {
	lines := make([]string, len(r.Effects))
	for i, e := range r.Effects {
		line := 1
		if text, err := r.library.Text(e.Place.Path); err == nil {
			line = text.Position(e.Place.Span.Start).Line
		}
		lines[i] = fmt.Sprintf("%s:%d %s: %s", e.Place.Path, line, kindOf(e), e.What.Summary())
		for _, loader := range e.Loaders {
			lines[i] += " [" + describe(loader, e.Site) + "]"
		}
	}
	return lines
}

// Want fails the test unless the effects are exactly these Lines.
func (r Result) Want(lines ...string) {
	r.tb.Helper()
	if diff := cmp.Diff(strings.Join(lines, "\n"), strings.Join(r.Lines(), "\n")); diff != "" {
		r.tb.Errorf("effects differ (-want +got):\n%s\ngot:\n%s", diff, strings.Join(r.Lines(), "\n"))
	}
}

// Decide returns the first agent's decision, started at the top of the tree.
func (r Result) Decide(verb effect.Verb, subject string) effect.Decision {
	for _, rules := range r.Rulesets {
		if rules.Root == "" && rules.Agent == r.Profiles[0].ID {
			return rules.Decide(effect.Action{Verb: verb, Subject: subject}).Decision
		}
	}
	return effect.Default
}

func kindOf(e *effect.Effect) string {
	switch what := e.What.(type) {
	case effect.Loosen:
		return string(what.How)
	case effect.Defect:
		return string(what.Fault)
	case effect.Permission:
		if what.Flaw != "" {
			return "flawed " + string(what.Decision)
		}
		return string(what.Decision) + " " + string(what.Verb)
	case effect.Protection:
		if what.Flaw != "" {
			return "flawed protect"
		}
	case effect.Variable:
		if what.Injects != "" {
			return "inject"
		}
	}
	return string(e.What.Kind())
}

func describe(loader findings.Loader, site findings.Site) string {
	words := []string{string(loader.Agent), string(loader.Trigger), string(loader.Gate)}
	if site != findings.Host {
		words = append(words, string(site))
	}
	if loader.Status != findings.Honoured {
		words = append(words, string(loader.Status))
	}
	if loader.Evidence == findings.Unconfirmed {
		words = append(words, string(loader.Evidence))
	}
	if loader.OnceInstalled {
		words = append(words, "installed")
	}
	if loader.Dropped {
		words = append(words, "dropped")
	}
	return strings.Join(words, " ")
}
