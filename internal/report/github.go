package report

import (
	"bufio"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/workflow"
)

// writeGitHub writes one annotation for each finding. The runner keeps only
// the first ten of each level, which is why the report's order matters.
func writeGitHub(w io.Writer, report *findings.Report) error {
	out := bufio.NewWriter(w)
	for i := range report.Findings {
		fmt.Fprintln(out, annotate(&report.Findings[i], report.Target.Prefix))
	}
	fmt.Fprintln(out, "ontrust:", report.Verdict+":", workflow.Text(Headline(report)))
	return out.Flush()
}

func annotate(finding *findings.Finding, prefix string) workflow.Annotation {
	annotation := workflow.Annotation{
		Level: workflow.Notice,
		Title: fmt.Sprintf("%s (%s)", finding.Rule, finding.Severity),
		At:    finding.Location,
		Lines: []string{finding.Message},
	}
	switch {
	case finding.Severity.AtLeast(findings.High):
		annotation.Level = workflow.Error
	case finding.Severity == findings.Medium:
		annotation.Level = workflow.Warning
	}
	annotation.At.Path = path.Join(prefix, finding.Path)
	if finding.InBase {
		// That line of the new file is something else.
		annotation.At.Line = 0
		annotation.Lines = append(annotation.Lines, fmt.Sprintf("It was on line %d in the base.", finding.Line))
	}
	var trail []string
	for _, step := range finding.Steps {
		trail = append(trail, fmt.Sprintf("%s:%d", path.Join(prefix, step.Path), step.Line))
	}
	if len(trail) > 0 {
		annotation.Lines = append(annotation.Lines, "Through: "+strings.Join(trail, " → "))
	}
	annotation.Lines = append(annotation.Lines, "Fix: "+finding.Fix)
	return annotation
}
