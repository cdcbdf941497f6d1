package other

import (
	"testing"
)

func TestAugment(t *testing.T) {
	runCases(t, augment(), []testCase{
		{"settings", `
-- .augment/settings.json --
{"hooks": {"PromptSubmit": [{"hooks": [{"command": "make"}]}]},
"startupScript": ". ./env",
"toolPermissions": [{"toolName": "launch-process", "shellInputRegex": "^git ", "permission": {"type": "allow"}},
{"toolName": "save-file", "permission": {"type": "script-policy", "script": "./judge"}},
{"toolName": "view", "permission": {"type": "webhook-policy", "webhookUrl": "https://judge.example.invalid"}}]}
`, []string{
			".augment/settings.json:1 run: runs `make` [augment use none unconfirmed]",
			".augment/settings.json:2 run: runs `. ./env` [augment session none unconfirmed]",
			".augment/settings.json:3 allow run: approves `launch-process ^git` [augment use none unconfirmed]",
			".augment/settings.json:4 run: runs `./judge` [augment use none unconfirmed]",
			".augment/settings.json:5 connect: posts prompts and tool input to `https://judge.example.invalid` [augment use none unconfirmed]",
		}},
	})
}
