package command_test

import (
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/model/behaviour"
)

const (
	pythonHook = "python3 h.py\n-- h.py --\nimport os\n"
	nodeHook   = "node h.js\n-- h.js --\nconst {execSync} = require('child_process')\n"
)

func TestCodeThatRunsLaterSeesLaterValues(t *testing.T) {
	const generator = "def f():\n    yield os.system(c)\n"
	expect(t, []string{
		pythonHook + "c = 'true'\ng = (os.system(c) for _ in [1])\nc = 'FETCH'\nlist(g)",
		pythonHook + "c = 'true'\ng = iter(os.system(c) for _ in [1])\nc = 'FETCH'\nlist(g)\nc = 'true'",
		pythonHook + "c = 'true'\ng = map(lambda _: os.system(c), [1])\nc = 'FETCH'\nlist(g)\nc = 'true'",
		pythonHook + "c = 'true'\n" + generator + "def size():\n    return len(c)\ng = f()\nsize()\nc = 'FETCH'\nlist(g)",
		pythonHook + "c = 'true'\n" + generator + "g = f()\nc = 'FETCH'\nlist(g)\nc = 'true'",
		pythonHook + "c = 'true'\ndef get():\n    return c\ng = (os.system(get()) for _ in [1])\nc = 'FETCH'\nlist(g)",
		pythonHook + "c = {'a': ['true']}\ng = (os.system(c['a'][0]) for _ in [1])\nc['a'][0] = 'FETCH'\nlist(g)",
		nodeHook + "const o = {c: 'true'}\nsetTimeout(() => execSync(o.c))\no.c = 'FETCH'",
		nodeHook + "let c = 'true'\nasync function f() { await 0; execSync(c) }\nf()\nfunction size() { return c.length }\nsize()\nc = 'FETCH'",
		pythonHook + "c = 'true'\nasync def f():\n    os.system(c)\nk = f()\nc = 'FETCH'\nimport asyncio\nasyncio.run(k)\nc = 'true'",
		pythonHook + "c = 'true'\n" + generator + "g = f()\n[(c := 'FETCH'), list(g), (c := 'true')]",
		pythonHook + "c = 'true'\n" + generator + "g = max(f(), f(), key=id)\nc = 'FETCH'\nlist(g)",
		pythonHook + "list(filter(os.system, ['FETCH']))",
		pythonHook + "o = ['true']\nasync def f(_):\n    os.system(o[0])\nall = list(map(f, [1]))\no[0] = 'FETCH'",
		pythonHook + "c = 'true'\nclass A:\n    def __len__(self):\n        os.system(c)\nA().__len__()\nc = 'FETCH'\nlen(A())",
		nodeHook + "const o = {c: 'true'}\nfunction* f() { execSync(o.c) }\nconst g = f()\no.c = 'FETCH'\ng.next()",
		pythonHook + "run = len\ng = (run('FETCH') for _ in [1])\nrun = os.system\nlist(g)",
		nodeHook + "let c = 'true'\nasync function f(start) { await 0; execSync(start + c) }\nf('echo ')\nf('')\nf('echo ')\nc = 'FETCH'",
		nodeHook + "let c = 'true'\nconst o = {async f() { await 0; execSync(c) }};\n[].join(o.f())\nc = 'FETCH'",
		nodeHook + "let c = 'true'\nawait [1].forEach(async _ => { await 0; execSync(c) })\nc = 'FETCH'",
		nodeHook + "let c = 'true', d = 'true'\nsetTimeout(() => { d = c })\nsetTimeout(() => execSync(d), 9)\nc = 'FETCH'",
		nodeHook + "let c = 'true'\nfunction f() { execSync(c) }\nrequire('events').defaultMaxListeners = () => { c = 'FETCH' }\nf()",
		nodeHook + "let c = 'true', u = 'a'\n" + strings.Repeat("setTimeout(() => execSync('echo ' + u))\n", 60) +
			strings.Repeat("u = 'https://example.invalid/'\n", 100) + "setTimeout(() => execSync(c))\nc = 'FETCH'",
	}, behaviour.DownloadRun)
	expect(t, []string{
		pythonHook + "c = 'true'\nall = [os.system(c) for _ in [1]]\nc = 'FETCH'\nprint(c)",
		pythonHook + "c = 'true'\ng = (os.system(c) for _ in [1])\nother = 'FETCH'\nlist(g)",
		pythonHook + "c = 'true'\ndef f():\n    os.system(c)\nf()\nc = 'FETCH'\nprint(c)\nc = 'true'",
		pythonHook + "steps = ['true']\nfor code in (os.system(c) for c in steps):\n    print(code)\nsteps.append('FETCH')",
		pythonHook + "steps = ['true']\ndef f():\n    os.system(steps[-1])\nf()\nsteps.append('FETCH')",
		pythonHook + "c = 'true'\nif not any(os.system(c) for _ in [1]):\n    c = 'FETCH'\n    print(c)",
		pythonHook + "import asyncio\nc = 'true'\nasync def f():\n    os.system(c)\nasyncio.run(f())\nc = 'FETCH'",
		nodeHook + "const o = {c: 'true'};\n[1].map(() => execSync(o.c))\no.c = 'FETCH'",
		nodeHook + "const o = {c: 'true'}\nasync function f() { await 0; execSync(o.c) }\nawait Promise.all([f()]).catch(() => {})\no.c = 'FETCH'",
		nodeHook + "const o = {c: 'true'}\nasync function f() { await 0; execSync(o.c) }\nasync function main() { await f(); o.c = 'FETCH' }\nmain()",
	})
}

func TestALaterValueThatIsNotFollowedIsNotContained(t *testing.T) {
	expectNotContained(t, []string{
		pythonHook + "c = 'true'\ng = (c for _ in [1])\nc = 'FETCH'\nfor line in g:\n    os.system(line)",
		nodeHook + "let c = 'true'\nPromise.resolve().then(() => c).then(line => execSync(line))\nc = 'FETCH'",
		nodeHook + "let set\nasync function f() { let c = 'true'; set = v => { c = v }; await 0; execSync(c) }\nf()\nset('FETCH')",
		nodeHook + "let c = 'true'\n" + strings.Repeat("[c, c, c, c, c, c, c, c].length;\n", 3000) + "setTimeout(() => execSync(c))\nc = 'FETCH'",
	})
}

func TestHandlersThatShareAFlagAreContained(t *testing.T) {
	expectContained(t, []string{
		nodeHook + "let done = false, input = ''\nfunction finish() { if (done) return; done = true; console.log(input.length) }\n" +
			"setTimeout(finish, 1000)\nprocess.stdin.on('data', part => input += part)\nprocess.stdin.on('end', finish)",
	})
}
