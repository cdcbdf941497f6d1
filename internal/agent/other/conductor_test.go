package other

import (
	"testing"
)

func TestConductor(t *testing.T) {
	runCases(t, conductor(), []testCase{
		{"scripts", `
-- conductor.json --
{"scripts": {"setup": "npm ci",
"run": "npm start",
"archive": "./clean"}}
-- .conductor/settings.toml --
scripts.setup = "make"
`, []string{
			".conductor/settings.toml:1 run: runs `make` [conductor session none unconfirmed]",
			"conductor.json:1 run: runs `npm ci` [conductor session none]",
			"conductor.json:2 run: runs `npm start` [conductor demand none]",
			"conductor.json:3 run: runs `./clean` [conductor demand none]",
		}},
	})
}
