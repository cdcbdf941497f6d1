package other

import (
	"testing"
)

func TestJules(t *testing.T) {
	runCases(t, jules(), []testCase{
		{"reads the top instructions only", `
-- AGENTS.md --
-- README.md --
-- sub/AGENTS.md --
`, []string{
			"AGENTS.md:1 instruct: reads instructions [jules session none]",
		}},
	})
}
