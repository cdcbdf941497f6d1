package gemini

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/agent/scope"
	"github.com/ontrust/ontrust/internal/agent/shape"
	"github.com/ontrust/ontrust/internal/document"
	"github.com/ontrust/ontrust/internal/effect"
)

const (
	maxPriority = 999
	// Every regular expression is tried on every probe, so their number and size are bounded.
	maxRegexes     = 500
	maxRegexLength = 2048
	commandStart   = `"command":"`
)

// follows reads the policy file or folder that a setting names.
func (p *policy) follows(tier int) reader.Handler {
	return func(f *reader.File, n *document.Node, load reader.Loading) {
		name, inTree := shape.InTree(n.Str())
		name = path.Join(f.Root.Dir, name)
		if !inTree || scope.Outside(name) {
			f.Add(n, effect.Loosen{How: effect.GuardOff, Does: "loads rules from " + effect.Quote(n.Str()) + ", outside the repository"}, load)
			return
		}
		for _, file := range slices.Concat(f.Follow(n, name), f.Follow(n, path.Join(name, "*.toml"))) {
			p.readFile(file, tier, load)
		}
	}
}

// readUnnamedPolicy reads a file as ignored. If a setting names it, that reading came first and stands.
func readUnnamedPolicy(f *reader.File) {
	load := trusted().At(findings.OnUse).Observed().Ignored().If("unless `policyPaths` or `adminPolicyPaths` names the file")
	newPolicy(f.Root).readFile(f, 0, load)
}

func (p *policy) readFile(f *reader.File, tier int, load reader.Loading) {
	file := f.Parse(reader.Syntax{Format: document.TOML, Rejects: document.QuirkSyntax | document.QuirkDuplicateKey, Unconfirmed: true})
	rules := file.Get("rule").Items()
	for _, rule := range rules {
		if _, ok := priorityOf(rule); !ok || decisionOf(rule) == effect.Default || rule.Get("toolName") == nil {
			f.Reject(rule, "a rule without a valid `toolName`, `decision` and `priority`", load.Unconfirmed())
		}
	}
	for _, rule := range rules {
		p.readRule(f, rule, tier, load)
	}
}

func priorityOf(rule *document.Node) (int, bool) {
	text := rule.Get("priority").Str()
	priority, err := strconv.ParseInt(strings.TrimSuffix(text, ".0"), 0, 0)
	return int(min(max(priority, 0), maxPriority)), err == nil && priority >= 0 && priority <= maxPriority
}

func decisionOf(rule *document.Node) effect.Decision {
	switch rule.Get("decision").Str() {
	case "allow":
		return effect.Allow
	case "ask_user":
		return effect.Ask
	case "deny":
		return effect.Deny
	default:
		return effect.Default
	}
}

func (p *policy) readRule(f *reader.File, rule *document.Node, tier int, load reader.Loading) {
	f.Know(rule)
	decision := decisionOf(rule)
	modes := rule.Get("modes").Strings()
	if decision == effect.Default || decision == effect.Allow && slices.Equal(modes, []string{"yolo"}) {
		return
	}
	limited := len(modes) > 0 && !slices.Contains(modes, "default") || len(reader.Select(rule, "{subagent,interactive,toolAnnotations}")) > 0
	if limited {
		load = load.If("in the modes or calls that the rule is limited to")
	}
	priority, _ := priorityOf(rule)
	permitted := permits{rule.Get("allowRedirection").IsTrue(), rule.Get("allowCommandSubstitution").IsTrue()}
	for _, entry := range p.entriesOf(f, rule, decision) {
		// A guard that holds only sometimes cancels no grant.
		if limited && decision != effect.Allow {
			f.Add(entry.node, entry.Permission, load)
			continue
		}
		if permitted != (permits{}) {
			p.permits[effect.Place{Path: f.Path, Span: entry.node.Entry()}] = permitted
		}
		p.rules.AddRanked(f, entry.node, entry.Permission, tier+priority, load)
	}
}

// entry is one permission of a rule, and the value that states it.
type entry struct {
	effect.Permission
	node *document.Node
}

func (p *policy) entriesOf(f *reader.File, rule *document.Node, decision effect.Decision) []entry {
	tools := wholeTools(rule, decision)
	prefixes, commandRegex, arguments := rule.Get("commandPrefix"), rule.Get("commandRegex"), rule.Get("argsPattern")
	if len(prefixes.Items()) == 0 && commandRegex.Str() == "" && arguments.Str() == "" {
		return tools
	}
	var entries []entry
	isShell := func(e entry) bool { return e.Verb == effect.Execute || e.Verb == effect.AnyVerb }
	if slices.ContainsFunc(tools, isShell) {
		for _, prefix := range prefixes.Items() {
			permission := toolPermission(decision, "run_shell_command")
			permission.Text += "(" + prefix.Str() + ")"
			narrowToPrefix(&permission, prefix.Str())
			entries = append(entries, entry{permission, prefix})
		}
		if commandRegex.Str() != "" {
			entries = p.appendRegex(entries, f, toolPermission(decision, "run_shell_command"), commandRegex)
		}
	}
	if arguments.Str() != "" {
		for _, tool := range tools {
			entries = p.appendRegex(entries, f, tool.Permission, arguments)
		}
	}
	return entries
}

func wholeTools(rule *document.Node, decision effect.Decision) []entry {
	var tools []entry
	server := rule.Get("mcpName").Str()
	for _, name := range cmp.Or(rule.Get("toolName"), rule.Get("mcpName")).Items() {
		permission := toolPermission(decision, name.Str())
		if server != "" {
			permission = serverPermission(decision, server)
			if name.Key != "mcpName" {
				permission.Text, permission.Scope = server+"/"+name.Str(), scope.Tool(server, name.Str())
			}
		}
		// Annotations pick out some tools, such as the read-only ones of MCP servers.
		if permission.Verb == effect.AnyVerb && len(rule.Get("toolAnnotations").Members()) > 0 {
			permission.Verb = effect.CallMCP
		}
		tools = append(tools, entry{permission, name})
	}
	return tools
}

// appendRegex narrows a tool's permission to the calls whose arguments, as JSON, match a pattern.
func (p *policy) appendRegex(entries []entry, f *reader.File, permission effect.Permission, n *document.Node) []entry {
	if p.regexes++; p.regexes > maxRegexes || len(n.Text) > maxRegexLength {
		if p.regexes <= maxRegexes+1 {
			f.Unscannable(n.Entry(), "loads more or longer regular expressions than a scan tries")
		}
		return entries
	}
	source := n.Text
	if n.Key == "commandRegex" {
		source = commandStart + "(?:" + source + ")"
	}
	permission.Text += " matching " + n.Text
	pattern, err := regexp.Compile(source)
	switch {
	case err != nil:
		permission.Scope, permission.Flaw = scope.Nothing(), "its pattern is not a valid RE2 expression"
	case n.Key == "commandRegex" && strings.HasPrefix(n.Text, "^") && !strings.Contains(n.Text, "|"):
		permission.Scope, permission.Flaw = scope.Nothing(), "`commandRegex` is matched inside JSON, so its `^` never matches"
	case !pattern.MatchString(`{"`+argumentName(permission.Verb)+`":"`) || strings.Contains(source, "$"):
		if permission.Verb == effect.AnyVerb {
			return append(entries, perVerb(permission, pattern, n)...)
		}
		permission.Scope = regexScope(pattern, permission)
	}
	return append(entries, entry{permission, n})
}

// perVerb splits a pattern on every tool, since each tool names its arguments differently.
func perVerb(permission effect.Permission, pattern *regexp.Regexp, n *document.Node) []entry {
	var entries []entry
	for _, tool := range [...]string{"run_shell_command", "read_file", "write_file", "web_fetch"} {
		one := toolPermission(permission.Decision, tool)
		one.Text, one.Scope = permission.Text, regexScope(pattern, one)
		entries = append(entries, entry{one, n})
	}
	return entries
}

func argumentName(verb effect.Verb) string {
	switch verb {
	case effect.Read, effect.Write:
		return "file_path"
	case effect.Fetch:
		return "prompt"
	default:
		return "command"
	}
}

func regexScope(pattern *regexp.Regexp, tool effect.Permission) effect.Scope {
	covers := func(subject string) bool {
		var arguments strings.Builder
		encoder := json.NewEncoder(&arguments)
		encoder.SetEscapeHTML(false)
		err := encoder.Encode(map[string]string{argumentName(tool.Verb): subject})
		return err == nil && tool.Scope.Covers(subject) && pattern.MatchString(strings.TrimSpace(arguments.String()))
	}
	narrowed := effect.Scope{Open: true, Covers: covers}
	fixed, _ := pattern.LiteralPrefix()
	if start, ok := strings.CutPrefix(fixed, commandStart); ok {
		start, _, _ = strings.Cut(start, `"`)
		narrowed.Literal = strings.TrimSpace(start)
	}
	for _, example := range [...]string{narrowed.Literal + " x", narrowed.Literal} {
		if narrowed.Literal != "" && covers(example) {
			narrowed.Example = example
		}
	}
	return narrowed
}
