package known

import (
	"cmp"
	"slices"
	"strings"
)

// maxCluster is more letters than any program has short options.
const maxCluster = 64

// Parse reads a command by its program's row. It reports false if there is no row.
func Parse(words []string) (Invocation, bool) {
	if len(words) == 0 {
		return Invocation{}, false
	}
	row, ok := Program(words[0])
	if !ok {
		return Invocation{}, false
	}
	return row.Parse(words[1:]), true
}

// Parse reads the arguments that follow the program's name.
func (r *Row) Parse(args []string) Invocation {
	p := parser{Invocation: Invocation{Program: r}, rest: args, dashes: -1}
	p.enter(r)
	if len(args) == 1 && args[0] == "--version" && r.Syntax != Verbatim && r.Sort != Builtin {
		p.Args, p.Traits, p.Host = []Arg{{Option: args[0], Role: Switch}}, r.Startup, ""
		return p.Invocation
	}
	if len(args) > 0 {
		p.Args = make([]Arg, 0, mostArgs(args))
	}
	if r.Syntax == Tar && len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		p.bundle(p.next())
	}
	for len(p.rest) > 0 {
		p.step()
	}
	p.finish()
	return p.Invocation
}

// mostArgs allows for each letter after a single dash to be an option of its own.
func mostArgs(words []string) int {
	const enough = 256
	count := len(words)
	for _, word := range words {
		if len(word) > 2 && word[0] == '-' && word[1] != '-' {
			count += min(len(word)-2, maxCluster)
		}
	}
	return min(count, enough)
}

type parser struct {
	Invocation
	rest []string
	// scope has the rows whose options apply, the outermost first.
	scope    []*Row
	store    Store
	syntax   Syntax
	roles    *Operands
	operands []string
	// ended is set once no more options can come.
	ended bool
	// edits is set when the operands that are read are also written.
	edits bool
	// leading is the number of operands that stand where an option could.
	leading int
	// dashes is the number of operands before "--", or -1.
	dashes int
}

func (p *parser) enter(row *Row) {
	if p.Row != nil && p.Row.OptionsFirst {
		p.scope = p.scope[:len(p.scope)-1]
	}
	p.Row, p.scope, p.roles = row, append(p.scope, row), &row.Operands
	p.Traits |= row.Traits | row.Startup
	p.Sort, p.Language, p.Model = cmp.Or(row.Sort, p.Sort), cmp.Or(row.Language, p.Language), cmp.Or(row.Model, p.Model)
	p.Registry, p.Host = cmp.Or(row.Registry, p.Registry), cmp.Or(row.Host, p.Host)
	p.store, p.syntax = cmp.Or(row.Store, p.store), cmp.Or(row.Syntax, p.syntax)
}

func (p *parser) next() string {
	if len(p.rest) == 0 {
		return ""
	}
	word := p.rest[0]
	p.rest = p.rest[1:]
	return word
}

func (p *parser) step() {
	all := p.rest
	switch word := p.next(); {
	case word == "--" && !p.ended && p.syntax != Verbatim:
		p.ended, p.dashes = true, len(p.operands)
		if last := len(p.Args) - 1; last >= 0 && p.find(p.Args[last].Option) == nil && p.roles.AfterDashes != Command && slices.ContainsFunc(p.rest, p.hides) {
			p.Args[last].Role = NotUnderstood
		}
	case !p.ended && p.option(word):
	case len(p.operands) == 0 && p.subcommand(word):
	case p.roleAt(len(p.operands), 0) == Command:
		p.Command, p.rest = all, nil
	default:
		if p.operands = append(p.operands, word); !p.ended {
			p.leading = len(p.operands)
		}
		// A wrapper's options may also stand between its own operands and its command.
		p.ended = p.ended || p.Row.OptionsFirst && p.roles.Rest != Command
	}
}

func (p *parser) subcommand(word string) bool {
	if p.syntax == Windows {
		word = strings.ToLower(word)
	}
	for _, row := range p.Row.Subcommands {
		if slices.Contains(row.Names, word) {
			p.Verbs, p.ended, p.dashes = append(p.Verbs, word), false, -1
			p.enter(row)
			return true
		}
	}
	return false
}

func (p *parser) roleAt(index, count int) Role {
	if p.dashes >= 0 && index >= p.dashes && p.roles.AfterDashes != NotUnderstood {
		return p.roles.AfterDashes
	}
	return p.roles.role(index, count)
}

// option reads a word, with any value after it, and reports whether it is an option.
func (p *parser) option(word string) bool {
	name, value, attached := strings.Cut(word, "=")
	switch {
	case p.syntax == Find && (word == "(" || word == ")" || word == "!" || word == ","):
		return true
	case p.syntax == Verbatim, len(word) < 2:
		return false
	case p.syntax == Keyed:
		if !attached {
			return false
		}
	case p.syntax == Windows:
		// Git Bash needs //name, or it takes the word for a path.
		name, value, attached = strings.Cut(strings.TrimLeft(word, "/-"), ":")
		if word[0] != '/' && word[0] != '-' || strings.ContainsAny(name, `/\.`) {
			return false
		}
		name = "/" + strings.ToLower(name)
	case word[0] != '-':
		return false
	case p.syntax == SingleDash, p.syntax == Find:
		name = "-" + strings.TrimLeft(name, "-")
	case word[1] != '-' && (len(name) == 2 && attached || p.find(name) == nil):
		p.cluster(word)
		return true
	}
	p.add(name, p.find(name), value, attached)
	return true
}

func (p *parser) cluster(word string) {
	if strings.Trim(word[1:], "0123456789") == "" && p.find(anyNumber) != nil {
		p.add(anyNumber, p.find(anyNumber), word[1:], true)
		return
	}
	for i := 1; i < len(word); i++ {
		if i > maxCluster {
			p.Args = append(p.Args, Arg{Option: word})
			return
		}
		name := "-" + word[i:i+1]
		option := p.find(name)
		if option != nil && option.Role > Switch {
			p.add(name, option, word[i+1:], i+1 < len(word))
			return
		}
		p.add(name, option, "", false)
	}
}

// bundle reads letters whose values are the words that follow, in order.
func (p *parser) bundle(letters string) {
	if len(letters) > maxCluster {
		p.Args = append(p.Args, Arg{Option: letters})
		return
	}
	for _, letter := range letters {
		name := "-" + string(letter)
		p.add(name, p.find(name), "", false)
	}
}

// anyNumber stands in a row for options such as -5.
const anyNumber = "-NUMBER"

func (p *parser) find(name string) *Option {
	for _, row := range slices.Backward(p.scope) {
		for i := range row.Options {
			if slices.Contains(row.Options[i].Names, name) {
				return &row.Options[i]
			}
		}
	}
	return nil
}

// shortens reports whether a name could be short for an option that matters, as --out is for --output.
func (p *parser) shortens(name string) bool {
	for _, row := range p.scope {
		for _, option := range row.Options {
			matters := len(name) > 2 && (option.acts() || option.Role == FileRead || option.Operands != nil)
			if matters && slices.ContainsFunc(option.Names, func(full string) bool { return strings.HasPrefix(full, name) }) {
				return true
			}
		}
	}
	return false
}

// hides reports whether a word that is read as a value could be an option that writes or starts something.
// An unlisted option may have taken the word before it as its own value, which shifts the reading.
func (p *parser) hides(word string) bool {
	if !p.Row.AnyOption || !strings.HasPrefix(word, "-") {
		return false
	}
	other := parser{Invocation: Invocation{Row: p.Row}, scope: p.scope, syntax: p.syntax, roles: p.roles}
	other.option(word)
	return slices.ContainsFunc(other.Args, func(arg Arg) bool { return arg.Role.acts() })
}

func (p *parser) add(name string, option *Option, value string, attached bool) {
	arg := Arg{Option: name, Value: value}
	if option == nil {
		if p.Row.AnyOption && !p.shortens(name) {
			arg.Role = Switch
		}
		p.Args = append(p.Args, arg)
		return
	}
	arg.Role = option.Role
	switch {
	case attached, option.Role <= Switch:
	case option.Attached:
		// BSD's sed needs -i '', and GNU's takes the empty word for a script that does nothing.
		if len(p.rest) > 0 && p.rest[0] == "" && option.Edits {
			p.next()
		}
		arg.Role = Switch
	case option.Role == Command:
		arg.Words = p.embeddedCommand()
	case option.Named:
		arg.Name = p.next()
		fallthrough
	default:
		if arg.Value = p.next(); arg.Role == Plain && p.hides(arg.Value) {
			arg.Role = NotUnderstood
		}
	}
	p.Args = append(p.Args, arg)
	p.Traits |= option.Traits
	p.ended, p.edits = p.ended || option.Ends, p.edits || option.Edits
	// Of two options that change the operands, one that writes them wins.
	if option.Operands != nil && (p.roles == &p.Row.Operands || option.Operands.Rest >= p.roles.Rest) {
		p.roles = option.Operands
	}
}

func (p *parser) embeddedCommand() []string {
	all := p.rest
	for i := range all {
		if word := p.next(); word == ";" || word == "+" && i > 0 && all[i-1] == "{}" {
			return all[:i]
		}
	}
	return all
}

func (p *parser) finish() {
	options := len(p.Args)
	if p.Command == nil {
		p.Traits |= p.Row.Alone
	}
	if len(p.operands) == 0 && p.Program.RunsCode() && p.roles.role(0, 1) == Script {
		p.operands = []string{"-"}
	}
	if len(p.operands) > len(p.roles.First) || p.roles.Default != "" {
		p.Traits |= p.roles.Traits
	}
	for i, word := range p.operands {
		p.Args = append(p.Args, Arg{Role: p.roleAt(i, len(p.operands)), Value: word, AfterOptions: i >= p.leading})
	}
	if p.roles.Default != "" && len(p.operands) <= len(p.roles.First) {
		p.Args = append(p.Args, Arg{Role: p.roles.Rest, Value: p.roles.Default})
	}
	for i := options; p.edits && i < len(p.Args); i++ {
		if p.Args[i].Role == FileRead {
			p.Args[i].Role = FileEdited
		}
	}
	if p.Traits.Has(Offline) {
		p.Traits &^= Installs | UsesNetwork
	}
	p.findHosts()
}

func (p *parser) findHosts() {
	endpoint := p.Value(Endpoint)
	if endpoint != "" {
		endpoint = cmp.Or(StoreSSH.host(endpoint), endpoint)
	}
	for i := range p.Args {
		switch arg := &p.Args[i]; arg.Role {
		case Bucket:
			p.Host = cmp.Or(p.store.host(arg.Value), p.store.bucketHost(arg.Value))
		case Source, SourceMoved, Destination, FileListed, FileRead, FileWritten, FileEdited, FileTouched, FileDeleted:
			if arg.Host = p.store.host(arg.Value); arg.Host != "" {
				arg.Host, p.Traits = cmp.Or(endpoint, arg.Host), p.Traits|UsesNetwork
			}
		default:
		}
	}
	p.Host = cmp.Or(endpoint, p.Host)
}
