package rule

import (
	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/conduct"
)

var opaqueTarget = Rule{
	ID:       "opaque-target",
	Severity: findings.High,
	Family:   Payload,
	Title:    "What runs unasked cannot be read",
	Explanation: "The command leads to a checked-in binary, to minified code, or past the limits of a scan. " +
		"Neither a reviewer nor a scanner can tell what it does.",
	Fix:   "Run readable source, or install the program through a package manager with a lockfile.",
	check: unasked(conduct.Opaque),
}
