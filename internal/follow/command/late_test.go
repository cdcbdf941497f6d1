package command_test

import (
	"testing"

	"github.com/ontrust/ontrust/internal/model/behaviour"
)

func TestCodeThatRunsLaterSeesLaterValues(t *testing.T) {
	const (
		python    = "python3 h.py\n-- h.py --\nimport os\n"
		generator = "def f():\n    yield os.system(c)\n"
		node      = "node h.js\n-- h.js --\nconst {execSync} = require('child_process')\n"
	)
	expect(t, []string{
		python + "c = 'true'\ng = (os.system(c) for _ in [1])\nc = 'FETCH'\nlist(g)",
		python + "c = 'true'\ng = iter(os.system(c) for _ in [1])\nc = 'FETCH'\nlist(g)\nc = 'true'",
		python + "c = 'true'\ng = map(lambda _: os.system(c), [1])\nc = 'FETCH'\nlist(g)\nc = 'true'",
		python + "c = 'true'\n" + generator + "def size():\n    return len(c)\ng = f()\nsize()\nc = 'FETCH'\nlist(g)",
		python + "c = 'true'\n" + generator + "g = f()\nc = 'FETCH'\nlist(g)\nc = 'true'",
		python + "c = 'true'\ndef get():\n    return c\ng = (os.system(get()) for _ in [1])\nc = 'FETCH'\nlist(g)",
		python + "c = {'a': ['true']}\ng = (os.system(c['a'][0]) for _ in [1])\nc['a'][0] = 'FETCH'\nlist(g)",
		node + "const o = {c: 'true'}\nsetTimeout(() => execSync(o.c))\no.c = 'FETCH'",
		node + "let c = 'true'\nasync function f() { await 0; execSync(c) }\nf()\nfunction size() { return c.length }\nsize()\nc = 'FETCH'",
	}, behaviour.DownloadRun)
	expect(t, []string{
		python + "c = 'true'\nall = [os.system(c) for _ in [1]]\nc = 'FETCH'\nprint(c)",
		python + "c = 'true'\ng = (os.system(c) for _ in [1])\nother = 'FETCH'\nlist(g)",
		python + "c = 'true'\ndef f():\n    os.system(c)\nf()\nc = 'FETCH'\nprint(c)\nc = 'true'",
	})
}
