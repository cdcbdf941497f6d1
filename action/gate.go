package action

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ontrust/ontrust/findings"
)

// outcome is the value of the output "gate".
type outcome string

const (
	passed   outcome = "passed"
	accepted outcome = "accepted"
	failed   outcome = "failed"
)

// decision is an outcome, and a sentence that gives its reason.
type decision struct {
	outcome outcome
	reason  string
}

func (j *job) decide(ctx context.Context, s subject, report *findings.Report) decision {
	threshold := cmp.Or(j.inputs.failOn, findings.High)
	if s.isChange() {
		threshold = cmp.Or(j.inputs.failOn, findings.Medium)
	}
	if threshold == never {
		return decision{passed, "It is set never to fail."}
	}
	if len(report.Findings) == 0 || !report.Findings[0].Severity.AtLeast(threshold) {
		return decision{passed, fmt.Sprintf("No finding is %s or worse.", threshold)}
	}
	reason := fmt.Sprintf("It fails on findings that are %s or worse.", threshold)
	switch {
	case j.inputs.acceptLabel == "" || s.pull == 0:
		return decision{failed, reason}
	case report.Findings[0].Severity == findings.Critical:
		return decision{failed, reason + " No label accepts a critical finding."}
	}
	acceptor, err := j.acceptor(ctx, s.pull)
	if err != nil {
		return decision{failed, fmt.Sprintf("%s Someone with write access can accept them by applying the label `%s` afresh; at present %v.", reason, j.inputs.acceptLabel, err)}
	}
	return decision{accepted, fmt.Sprintf("`%s` applied the label `%s` after the last push.", acceptor, j.inputs.acceptLabel)}
}
