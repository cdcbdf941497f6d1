package rule

import (
	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/conduct"
	"github.com/ontrust/ontrust/internal/effect"
)

var symlinkEscape = Rule{
	ID:       "symlink-escape",
	Severity: findings.High,
	Family:   Repository,
	Title:    "A link leads out of the repository",
	Explanation: "Agent config, or a file with a harmless name, is a link to somewhere outside the repository. " +
		"Reading it can hand over the user's keys, and an approved edit to it can rewrite their own " +
		"settings.",
	Fix: "Replace the link with a regular file.",
	check: either(
		defects(effect.LinkEscape),
		when(func(s *Scan, e *effect.Effect, _ effect.Run) []Hit {
			return s.behaviours(e, conduct.LinkEscape, e.Honoured(), false)
		}),
	),
}
