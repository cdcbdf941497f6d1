package policy

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/engine/gather"
	"github.com/ontrust/ontrust/internal/input/tree/treetest"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

const (
	approvedTable = versionLine + "[approved]\n"
	// aRule ends on line 5.
	aRule = versionLine + "[[rule]]\nid = 'acme'\nseverity = 'high'\nmessage = 'Not here.'\n"
)

func gathered(t *testing.T, archive string) *facts.Scan {
	t.Helper()
	library := filecache.New(treetest.FromTxtar(t, archive))
	return gather.New(library).Facts(reader.Read(library, agent.All(), nil))
}

func server(line string) string {
	return "-- .mcp.json --\n" + fmt.Sprintf(`{"mcpServers": {"@example/tool": {"command": %q}}}`, line) + "\n"
}

func hook(event, line string) string {
	return "-- .claude/settings.json --\n" + fmt.Sprintf(`{"hooks": {%q: [{"hooks": [{"type": "command", "command": %q}]}]}}`, event, line) + "\n"
}

func worded(hits []rule.Hit) string {
	var text strings.Builder
	for _, hit := range rule.Condense(hits) {
		fmt.Fprintf(&text, "%s %s %s: %s. %s\n", hit.Rule.Severity, hit.Rule.ID, hit.Place.Path, hit.Summary, hit.Detail)
	}
	return text.String()
}

func TestApprovedLists(t *testing.T) {
	const plugin = "-- .claude/settings.json --\n" + `{"enabledPlugins": {"lint@acme": true}, "extraKnownMarketplaces": {"acme": {"source": {"source": "github", "repo": "other/plugins"}}}}`
	const remote = "-- .mcp.json --\n" + `{"mcpServers": {"a": {"type": "http", "url": "https://example.invalid.other.invalid/mcp"}}}`
	const catalogue = `{"name": "acme", "plugins": [{"name": "lint", "source": "./lint"}]}`
	local := strings.Replace(plugin, `"github", "repo"`, `"directory", "path"`, 1) + "\n-- other/plugins/.claude-plugin/marketplace.json --\n" + catalogue
	const localToCodex = "-- .codex/config.toml --\n[plugins.'lint@acme']\nenabled = true\n-- .agents/plugins/marketplace.json --\n" + catalogue
	withVariable := func(member string) string {
		return strings.Replace(server("npx tool"), `"command"`, `"env": {`+member+`}, "command"`, 1)
	}
	var manyHosts strings.Builder
	for i := range 100 {
		fmt.Fprintf(&manyHosts, "curl https://h%d.example.invalid\n", i)
	}
	for _, c := range []struct{ lists, archive, want string }{
		{"servers = ['@example/*']", server("npx -y @example/other@1.0.0"), ""},
		{"servers = ['@example/*']", server("npx -y other"), "uses the server `other` (as `@example/tool`). It is not among the approved `servers` at .ontrust.toml:3."},
		{"servers = []\npackages = []", server("npx other"), "the server `other`"},
		{"packages = []", server("docker run other"), "the image `other`"},
		{"servers = ['tool']\npackages = []", server("uvx tool"), ""},
		{"servers = ['tool']", server("uvx --with other tool"), "the package `other`"},
		{"servers = ['tool']\npackages = ['other']", server("uvx --with other tool"), ""},
		{"servers = ['pypi:tool']", server("npx tool"), "the server `tool`"},
		{"servers = ['*']", server("npx $NAME"), "cannot be told"},
		{"servers = ['tool']", server("npx --registry https://example.invalid tool"), "that registry"},
		{"servers = ['tool']\nhosts = ['example.invalid']", server("npx --registry https://example.invalid tool"), ""},
		{"servers = ['tool']", server("npx tool") + "-- .npmrc --\nregistry=https://example.invalid\n", "that registry"},
		{"packages = ['@a/*']", hook("Stop", "npx @a/tool") + "-- .npmrc --\n@a:registry = \"https://example.invalid\"\r\n", "that registry"},
		{"servers = ['tool']", server("npx tool") + "-- .npmrc --\n@a:registry=https://example.invalid\n", ""},
		{"servers = ['tool']\nhosts = ['example.invalid']", server("npx tool") + "-- .npmrc --\nregistry=https://example.invalid\n", ""},
		{"servers = ['tool']", withVariable(`"npm_config_userconfig": "./rc"`), "cannot be told"},
		{"servers = ['tool']", withVariable(`"NODE_OPTIONS": "--require ./a.js"`), "cannot be told"},
		{"servers = ['tool']", withVariable(`"NODE_OPTIONS": "--max-old-space-size=4096"`), ""},
		{"servers = ['tool']", server("/tmp/npx tool"), "the server `/tmp/npx`"},
		{"marketplaces = ['other/plugins']", strings.Replace(plugin, `"repo"`, `"ref": "refs/pull/1/head", "repo"`, 1), "cannot be told"},
		{"marketplaces = ['other/plugins']", local, "the marketplace `./other/plugins`"},
		{"marketplaces = []", strings.Replace(local, "directory", "settings", 1), "the marketplace `./.claude/settings.json`"},
		{"plugins = ['*@acme']", local, "the repository chooses that source"},
		{"plugins = ['*@acme']\nmarketplaces = ['./other/plugins']", local, ""},
		{"marketplaces = []", localToCodex, "the marketplace `./`"},
		{"plugins = ['*@acme']", localToCodex, "the repository chooses that source"},
		{"servers = []", hook("Stop", "npx tool"), ""},
		{"servers = ['tool']\npackages = []", hook("Stop", "npx tool"), "the package `tool`"},
		{"hosts = ['example.invalid']", remote, "the host `example.invalid.other.invalid`"},
		{"hosts = []", hook("Stop", "curl http://localhost:1"), ""},
		{"hosts = ['*.example.invalid']", hook("Stop", "sh a.sh") + "-- a.sh --\ncurl https://other.invalid\n", "a.sh: uses the host `other.invalid`"},
		{"hosts = ['*.example.invalid']", hook("Stop", `curl "https://$A.example.invalid"`), "cannot be told"},
		{"hosts = ['*.example.invalid']", hook("Stop", "sh a.sh") + "-- a.sh --\n" + manyHosts.String() + "curl https://other.invalid\n", "cannot be told"},
		{"marketplaces = ['acme', 'acme/*']", plugin, "the marketplace `https://github.com/other/plugins`"},
		{"plugins = ['*@acme']", plugin, "the repository chooses that source"},
		{"plugins = ['*@acme']\nmarketplaces = ['other/plugins']", plugin, ""},
		{"plugins = ['lint@other/plugins']", plugin, ""},
		{"plugins = ['lint@acme/plugins']", plugin, "not among the approved `plugins`"},
	} {
		got := worded(parsed(t, approvedTable+c.lists).Demands(gathered(t, c.archive)))
		if strings.Count(got, "high not-approved") != min(len(c.want), 1) || !strings.Contains(got, c.want) {
			t.Errorf("%s\n%.200s\n got %swant %s", c.lists, c.archive, got, c.want)
		}
	}
}

func TestOwnRules(t *testing.T) {
	script := hook("SessionStart", "python3 tools/a.py") + "-- tools/a.py --\nimport subprocess\nsubprocess.run(['/usr/bin/curl', 'https://a.example.invalid'])\n"
	const grants = "-- .claude/settings.json --\n" + `{"permissions": {"allow": ["Bash(curl *)", "Bash(ls)"], "deny": ["Bash(wget *)"]}}`
	const posts = "-- .claude/settings.json --\n" + `{"hooks": {"Stop": [{"hooks": [{"type": "http", "url": "https://example.invalid/a"}]}]}}`
	for _, c := range []struct{ criteria, archive, want string }{
		{"does = 'network'", script, "tools/a.py: reaches `a.example.invalid`. Not here."},
		{"does = 'network'", hook("Stop", "echo curl https://example.invalid"), ""},
		{"does = 'network'", grants, ""},
		{"does = 'network'\nkind = 'hook'", posts, "reaches `example.invalid`"},
		{"does = ['install', 'network']\nkind = 'hook'", server("npx tool"), ""},
		{"does = ['install', 'network']\nkind = 'server'", server("npx tool"), "installs `tool`"},
		{"program = 'CURL.exe'", script, "tools/a.py: starts `curl`"},
		{"program = 'python*'", script, ".claude/settings.json: starts `python3`"},
		{"program = 'wget'", script, ""},
		{"program = 'curl'\ndoes = 'install'", script, ""},
		{"program = ['curl', 'wget']\nkind = 'allow'", grants, "approves `Bash(curl *)`, which starts `curl`"},
		{"kind = 'deny'", grants, "denies `Bash(wget *)`"},
		{"host = '*.example.invalid'", script, "uses the host `a.example.invalid`"},
		{"host = 'example.invalid'", script, ""},
		{"kind = 'run'\ntrigger = 'session'\nagent = 'claude-code'\npath = '.CLAUDE/**'", script, "runs `python3 tools/a.py`"},
		{"kind = 'run'\ntrigger = ['use', 'open']", script, ""},
		{"kind = 'run'\nagent = 'codex'", script, ""},
		{"kind = 'run'\npath = '.cursor'", script, ""},
		{"does = 'network'\npath = 'tools'", script, "reaches"},
		{"reach = 'unknown'", hook("Stop", "frobnicate"), "runs `frobnicate`"},
		{"reach = ['unknown', 'beyond']", hook("Stop", "echo done"), ""},
	} {
		got := worded(parsed(t, aRule+c.criteria).Demands(gathered(t, c.archive)))
		if strings.Count(got, "high acme") != min(len(c.want), 1) || !strings.Contains(got, c.want) {
			t.Errorf("%s\n%s\n got %swant %s", c.criteria, c.archive, got, c.want)
		}
	}
}

func TestAMistakeInAListOrARuleNamesItsLine(t *testing.T) {
	const override = versionLine + "[[rule]]\nid = 'runs-on-open'\n"
	for _, m := range []mistake{
		{versionLine + "approved = ['a']", 2, "under one [approved]"},
		{versionLine + "[[approved]]\nservers = []", 2, "under one [approved]"},
		{approvedTable + "server = []", 3, "choose from servers, packages"},
		{approvedTable + "servers = [“a”]", 3, "plain quotes"},
		{approvedTable + "servers = 'a'", 3, "must be a list"},
		{approvedTable + "servers = []\nposture = 'low'", 4, "move posture"},
		{approvedTable + "servers = [\n'a',\n' ']", 5, "it is empty"},
		{approvedTable + "servers = ['https://example.invalid*']", 3, "strangers"},
		{approvedTable + "packages = ['example.*/tool']", 3, "strangers"},
		{approvedTable + "hosts = ['*example.invalid']", 3, "strangers"},
		{approvedTable + "hosts = ['https://example.invalid/a']", 3, `such as "example.invalid"`},
		{override, 3, "needs a severity"},
		{override + "severity = 'High'", 4, "choose from info, low"},
		{override + "severity = 'high'\npath = 'a'", 5, "only its severity"},
		{versionLine + "[[rule]]\nid = 'runs-on-opne'\nseverity = 'high'", 3, "no built-in rule"},
		{versionLine + "[[rule]]\nid = 'a b'\nseverity = 'high'\ndoes = 'network'", 3, "letters, digits"},
		{versionLine + "[[rule]]\nid = 'a'\nseverity = 'high'\ndoes = 'network'", 3, "needs a message"},
		{aRule, 3, "at least one of kind"},
		{aRule + "does = 'net'", 6, "choose from network"},
		{aRule + "does = []", 6, "not empty"},
		{aRule + "kind = 7", 6, "must be a text"},
		{aRule + "agent = 'claude'", 6, "unknown agent"},
		{aRule + "program = 'git push'", 6, "one name"},
		{aRule + "path = '/a'", 6, "not a glob"},
		{aRule + "hosts = ['a']", 6, `choose from id`},
		{aRule + "kind = 'run'\n" + aRule[len(versionLine):] + "kind = 'env'", 8, "already stated"},
		{anIgnore + "reach = 'beyond'", 5, `must be "contained"`},
	} {
		_, err := Parse("p.toml", []byte(m.text))
		if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("p.toml:%d: ", m.line)) || !strings.Contains(err.Error(), m.cause) {
			t.Errorf("%q: got %v, want line %d and %q", m.text, err, m.line, m.cause)
		}
	}
}

func TestWhatLoosensAListOrARule(t *testing.T) {
	const override = versionLine + "[[rule]]\nid = 'local-mcp-server'\nseverity = "
	const contained = versionLine + "[[ignore]]\nreason = 'r'\nreach = 'contained'\n"
	// In each pair, the second asks less than the first.
	for _, pair := range [][2]string{
		{approvedTable + "servers = []", versionLine},
		{approvedTable + "plugins = []\nhosts = []", approvedTable + "plugins = []"},
		{approvedTable + "servers = ['a']", approvedTable + "servers = ['b', 'a']"},
		{approvedTable + "packages = ['@a/b@1.0.0']", approvedTable + "packages = ['@a/*']"},
		{approvedTable + "hosts = ['a.example.invalid']", approvedTable + "hosts = ['*.example.invalid']"},
		{aRule + "does = 'network'", versionLine},
		{aRule + "does = ['network', 'install']", aRule + "does = 'network'"},
		{aRule + "does = 'network'", aRule + "does = 'network'\nagent = 'codex'"},
		{aRule + "path = 'a'", aRule + "path = 'a/b'"},
		{aRule + "host = '*.example.invalid'", aRule + "host = 'a.example.invalid'"},
		{aRule + "does = 'network'", strings.Replace(aRule, "high", "low", 1) + "does = 'network'"},
		{override + "'high'", versionLine},
		{override + "'critical'", override + "'high'"},
		{versionLine, override + "'info'"},
		{versionLine, contained},
		{contained + "rule = 'runs-on-open'", anIgnore},
	} {
		strict, loose := parsed(t, pair[0]), parsed(t, pair[1])
		if len(Loosened(strict, loose)) != 1 || len(Loosened(loose, strict))+len(Loosened(loose, loose)) != 0 {
			t.Errorf("%q:\nforwards: %sback: %s", pair, worded(Loosened(strict, loose)), worded(Loosened(loose, strict)))
		}
	}
}
