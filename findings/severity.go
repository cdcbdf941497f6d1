package findings

import "slices"

// Severity says how much a finding should worry its reader.
type Severity string

// The severities, mildest first.
const (
	Info     Severity = "info"
	Low      Severity = "low"
	Medium   Severity = "medium"
	High     Severity = "high"
	Critical Severity = "critical"
)

var mildestFirst = []Severity{Info, Low, Medium, High, Critical}

// Compare is negative when s is milder than other, zero when they are equal, and positive otherwise.
func (s Severity) Compare(other Severity) int {
	return slices.Index(mildestFirst, s) - slices.Index(mildestFirst, other)
}

// AtLeast reports whether s is as bad as floor, or worse.
func (s Severity) AtLeast(floor Severity) bool { return s.Compare(floor) >= 0 }

// Verdict sums up a report by its worst finding.
type Verdict string

// The verdicts, best first.
const (
	Clear  Verdict = "clear"  // nothing above info
	Review Verdict = "review" // low or medium
	Risky  Verdict = "risky"  // high
	Danger Verdict = "danger" // critical
)

// VerdictOf returns the verdict that a list of findings earns.
func VerdictOf(list []Finding) Verdict {
	worst := Info
	for i := range list {
		if list[i].Severity.AtLeast(worst) {
			worst = list[i].Severity
		}
	}
	switch worst {
	case Critical:
		return Danger
	case High:
		return Risky
	case Medium, Low:
		return Review
	default:
		return Clear
	}
}
