package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/cli"
)

func TestCan(t *testing.T) {
	t.Chdir(t.TempDir())
	rules := `{"permission": {"bash": {"rm *": "deny"}, "read": {"keys/*": "ask"}}}`
	if err := os.WriteFile("opencode.json", []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	key, err := filepath.Abs("keys/a")
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"run", "--", "rm", "-rf", "x"}, 0, "deny     opencode.json:1"},
		{[]string{"read", key, "--format", "json"}, 0, `"decision": "ask"`},
		{[]string{"run", "rm x", "--agent", "devin"}, 0, "Devin  default"},
		{[]string{"run", "rm", "-rf", "x"}, 2, "put it after --"},
		{[]string{"run", "curl", "-o", "page", "example.invalid"}, 2, "may belong to the command"},
		{nil, 2, "name an action"},
	} {
		var out strings.Builder
		if code := cli.Run(append([]string{"can"}, test.args...), nil, &out, &out); code != test.code || !strings.Contains(out.String(), test.want) {
			t.Errorf("%q: exit %d, want %d and %q in:\n%s", test.args, code, test.code, test.want, out.String())
		}
	}
}
