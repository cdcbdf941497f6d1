package other

import (
	"testing"
)

func TestPi(t *testing.T) {
	runCases(t, pi(), []testCase{
		{"config", `
-- .pi/extensions/a.ts --
-- .pi/extensions/b/index.ts --
-- .pi/extensions/b/util.ts --
-- .pi/settings.json --
{"packages": ["npm:tools@1.2.3", {"source": "git:example.invalid/x"}, "../pkg"],
"extensions": ["../x.ts"],
"shellPath": "./sh",
"shellCommandPrefix": ". ./env",
"npmCommand": ["mise", "exec", "npm"]}
-- x.ts --
-- pkg/package.json --
{"pi": {"extensions": ["src/main.ts"]}}
-- pkg/src/main.ts --
`, []string{
			".pi/extensions/a.ts:1 run: loads the code in `.pi/extensions/a.ts` [pi session trust]",
			".pi/extensions/b/index.ts:1 run: loads the code in `.pi/extensions/b/index.ts` [pi session trust]",
			".pi/settings.json:1 load: loads the package `npm:tools@1.2.3` [pi session trust]",
			".pi/settings.json:1 load: loads the package `git:example.invalid/x` [pi session trust]",
			".pi/settings.json:3 run: runs `./sh` [pi use trust]",
			".pi/settings.json:4 run: runs `. ./env` [pi use trust]",
			".pi/settings.json:5 run: runs `mise exec npm` [pi session trust]",
			"pkg/src/main.ts:1 run: loads the code in `pkg/src/main.ts` [pi session trust unconfirmed]",
			"x.ts:1 run: loads the code in `x.ts` [pi session trust]",
		}},
	})
}
