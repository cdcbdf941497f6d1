package scanner_test

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/check/policy"
	"github.com/ontrust/ontrust/internal/engine"
	"github.com/ontrust/ontrust/internal/input/target"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/input/tree/treetest"
	"github.com/ontrust/ontrust/internal/output/report"
	"github.com/ontrust/ontrust/internal/parse/document"
)

// forEachFixture checks a property on the last revision of every fixture.
func forEachFixture(t *testing.T, check func(*testing.T, fixture)) {
	t.Helper()
	for _, f := range loadFixtures(t) {
		t.Run(f.name, func(t *testing.T) { check(t, f.lastRevision()) })
	}
}

// lastRevision returns a fixture with its change applied, and without the policy and lock that a diff would obey.
func (f fixture) lastRevision() fixture {
	gone := append(slices.Concat(f.directives("@remove")...), policy.FileName, policy.LockName)
	last := &txtar.Archive{}
	for line := range strings.Lines(string(f.archive.Comment)) {
		if !strings.HasPrefix(line, "@remove ") {
			last.Comment = append(last.Comment, line...)
		}
	}
	for _, file := range f.archive.Files {
		replaced := slices.ContainsFunc(f.archive.Files, func(other txtar.File) bool { return other.Name == "+ "+file.Name })
		if file.Name = strings.TrimPrefix(file.Name, "+ "); !replaced && !slices.Contains(gone, file.Name) {
			last.Files = append(last.Files, file)
		}
	}
	f.archive = last
	return f
}

// edited returns a copy of a fixture in which each file has passed through an edit.
func (f fixture) edited(edit func(name, text string) string) fixture {
	edited := &txtar.Archive{Comment: slices.Clone(f.archive.Comment)}
	for _, file := range f.archive.Files {
		edited.Files = append(edited.Files, txtar.File{Name: file.Name, Data: []byte(edit(file.Name, string(file.Data)))})
	}
	f.archive = edited
	return f
}

func (f fixture) open(t *testing.T) *target.Target {
	t.Helper()
	return &target.Target{Name: f.name, Tree: treetest.FromTxtar(t, string(txtar.Format(f.archive)))}
}

func scanTarget(t *testing.T, opened *target.Target) *findings.Report {
	t.Helper()
	result, _, err := engine.Scan(t.Context(), opened, engine.Settings{})
	return must(result, err)(t)
}

func wantNoChange(t *testing.T, base, head fixture) {
	t.Helper()
	result := must(engine.Diff(t.Context(), base.open(t), head.open(t), engine.Settings{}))(t)
	if len(result.Findings)+len(result.Changes) > 0 {
		t.Errorf("the diff has the findings %q and the changes %v", outline(result), result.Changes)
	}
}

// outline lists what a report found, apart from where in each file.
func outline(result *findings.Report) []string {
	var lines []string
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprint(f.Rule, " ", f.Path, " ", f.Fingerprint, " ", f.Agents))
	}
	slices.Sort(lines)
	return lines
}

func TestDiffOfARevisionWithItselfIsEmpty(t *testing.T) {
	t.Parallel()
	forEachFixture(t, func(t *testing.T, f fixture) { wantNoChange(t, f, f) })
}

func TestScansAreTheSameOnAnyNumberOfCores(t *testing.T) {
	scanOn := func(t *testing.T, cores int, f fixture) *findings.Report {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return scanTarget(t, f.open(t))
	}
	forEachFixture(t, func(t *testing.T, f fixture) {
		if diff := cmp.Diff(scanOn(t, 1, f), scanOn(t, 4, f)); diff != "" {
			t.Error(diff)
		}
	})
}

func TestEverySpanLiesInsideItsFile(t *testing.T) {
	t.Parallel()
	forEachFixture(t, func(t *testing.T, f fixture) {
		opened := f.open(t)
		for _, finding := range scanTarget(t, opened).Findings {
			for _, step := range append(finding.Steps, findings.Step{Location: finding.Location}) {
				if !isInside(opened.Tree, step.Location) {
					t.Errorf("%s: %+v is outside its file", finding.Rule, step.Location)
				}
			}
		}
	})
}

func isInside(files *tree.Tree, at findings.Location) bool {
	data, _ := files.Read(at.Path) // What has no text, such as a link, counts as one empty line.
	lines := strings.Split(document.Decode(data).Content, "\n")
	exists := func(line, column int) bool {
		return line >= 1 && line <= len(lines) && column >= 1 && column <= len(utf16.Encode([]rune(lines[line-1])))+1
	}
	ordered := at.Line < at.EndLine || at.Line == at.EndLine && at.Column <= at.EndColumn
	return ordered && exists(at.Line, at.Column) && exists(at.EndLine, at.EndColumn)
}

func TestAPlantedSecretAppearsInNoFormat(t *testing.T) {
	t.Parallel()
	const body = "Vb7Kq2Xs9Lm4Tw1Rz6Hc3Nd8Fg5Jy0Pa2Ue7"
	const token = "gh" + "p_" + body
	plant := strings.NewReplacer(
		"echo ", "echo "+token+" ", "curl ", "curl -u me:"+token+" ", "https://", "https://me:"+token+"@",
		"notes", token, " *)", " "+token+" *)", "tools/", token+"/",
	)
	forEachFixture(t, func(t *testing.T, f fixture) {
		planted := f.edited(func(_, text string) string { return plant.Replace(text) })
		scanned, analysis, err := engine.Scan(t.Context(), planted.open(t), engine.Settings{})
		reports := []*findings.Report{
			must(scanned, err)(t),
			must(engine.Diff(t.Context(), f.open(t), planted.open(t), engine.Settings{}))(t),
			must(engine.Diff(t.Context(), planted.open(t), f.open(t), engine.Settings{}))(t),
		}
		out := bytes.NewBuffer(must(policy.NewLock(analysis.Scan, analysis.Hits).Encode())(t))
		for _, result := range reports {
			for _, format := range report.Formats() {
				if err := report.Write(out, format, result, report.Options{Verbose: true}); err != nil {
					t.Fatal(err)
				}
			}
		}
		// Either end would show a secret that was cut short, or wrapped, before it was masked.
		for line := range strings.Lines(out.String()) {
			if strings.Contains(line, body[:10]) || strings.Contains(line, body[len(body)-10:]) {
				t.Fatalf("the secret shows in %.300s", strings.TrimSpace(line))
			}
		}
	})
}
