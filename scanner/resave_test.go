package scanner_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ontrust/ontrust/findings"
)

// configOf returns the config and instruction files that a scan read. Scripts are left out,
// since a shell takes CRLF or a BOM for code and npm cannot read UTF-16.
func configOf(f fixture, result *findings.Report) []string {
	encoded := slices.Concat(slices.Concat(f.directives("@crlf"), f.directives("@utf16"))...)
	var names []string
	for _, file := range result.Files {
		isConfig := slices.Contains([]string{".json", ".jsonc", ".code-workspace", ".toml", ".yml", ".yaml", ".md", ".mdc", ".env", ".xml"}, path.Ext(file.Path))
		if isConfig && path.Base(file.Path) != "package.json" && file.Status == findings.Read && !slices.Contains(encoded, file.Path) {
			names = append(names, file.Path)
		}
	}
	return names
}

// isUnread reports whether a scan gave up on some content, in which any change is then news to a diff.
func isUnread(result *findings.Report) bool {
	return slices.ContainsFunc(result.Findings, func(f findings.Finding) bool { return f.Rule == "unscannable-config" })
}

func TestReformattingChangesNothing(t *testing.T) {
	t.Parallel()
	assignment := regexp.MustCompile(`(?m)^([\w.]+) = `)
	forEachFixture(t, func(t *testing.T, f fixture) {
		random := rand.New(rand.NewPCG(1, uint64(crc32.ChecksumIEEE([]byte(f.name)))))
		blanks := func() string { return []string{"", " ", "  ", "    ", "\t"}[random.IntN(5)] }
		before := scanTarget(t, f.open(t))
		reformatted := f.edited(func(name, text string) string {
			var out bytes.Buffer
			switch {
			case path.Ext(name) == ".toml":
				return "\n" + assignment.ReplaceAllString(text, blanks()+"${1}"+blanks()+"="+blanks())
			case path.Ext(name) == ".json" && json.Indent(&out, []byte(text), blanks(), blanks()) == nil:
				return regexp.MustCompile(`(?m)^(\s*"[^"\\]*"): `).ReplaceAllString(out.String(), "${1}"+blanks()+":"+blanks())
			default:
				return text
			}
		})
		if diff := cmp.Diff(outline(before), outline(scanTarget(t, reformatted.open(t)))); diff != "" {
			t.Error(diff)
		}
		if !isUnread(before) {
			wantNoChange(t, f, reformatted)
		}
	})
}

func TestReencodingChangesNoFinding(t *testing.T) {
	t.Parallel()
	saveAs := func(directive string) func(fixture, []string) fixture {
		return func(f fixture, config []string) fixture {
			f = f.edited(func(_, text string) string { return text })
			for _, name := range config {
				f.archive.Comment = fmt.Appendf(f.archive.Comment, "%s %q\n", directive, name)
			}
			return f
		}
	}
	withBOM := func(f fixture, config []string) fixture {
		return f.edited(func(name, text string) string {
			if slices.Contains(config, name) && !strings.HasPrefix(text, "<U+FEFF>") {
				return "<U+FEFF>" + text
			}
			return text
		})
	}
	forEachFixture(t, func(t *testing.T, f fixture) {
		before := scanTarget(t, f.open(t))
		for form, resave := range map[string]func(fixture, []string) fixture{"CRLF": saveAs("@crlf"), "UTF-16": saveAs("@utf16"), "BOM": withBOM} {
			after := scanTarget(t, resave(f, configOf(f, before)).open(t))
			if diff := cmp.Diff(loaded(before), loaded(after)); diff != "" {
				t.Errorf("as %s: %s", form, diff)
			}
			if lost := slices.DeleteFunc(agentsOf(before), func(a string) bool { return slices.Contains(agentsOf(after), a) }); len(lost) > 0 {
				t.Errorf("as %s, the findings lose %q", form, lost)
			}
		}
	})
}

// agentsOf pairs each finding with each of its agents. One that may reject a file, and so miss an off switch in it, can be added.
func agentsOf(result *findings.Report) []string {
	var pairs []string
	for _, f := range result.Findings {
		for _, agent := range f.Agents {
			pairs = append(pairs, f.Fingerprint+" "+string(agent))
		}
	}
	return pairs
}

// loaded lists findings with their lines, without the news that an agent rejects a file.
func loaded(result *findings.Report) []string {
	var lines []string
	for _, f := range result.Findings {
		if f.Rule != "broken-config" {
			lines = append(lines, fmt.Sprint(f.Rule, " ", f.Path, ":", f.Line, " ", f.Fingerprint))
		}
	}
	return lines
}
