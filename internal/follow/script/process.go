package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// process is what a script has from the operating system: its folder, variables and streams, and the programs that it starts.
type process struct {
	ev     *evaluator
	folder *variable
	// variables is the environment, with what the script has set in it.
	variables *value
	// socket is the host of the connection that has replaced the standard streams.
	socket string
	// starts counts the programs and texts that have been run.
	starts int
	// response holds the origins of the last download.
	response partial.Marks
}

func newProcess(ev *evaluator, dir string) process {
	variables := ev.object()
	variables.role = variablesRole
	variables.origins = partial.Marks{{Origin: partial.SecretStore, Name: partial.Environment, Scripted: true}, {Origin: partial.User}}
	return process{ev: ev, folder: &variable{value: literal(dir)}, variables: variables}
}

func (p *process) dir() string { return p.folder.value.text }

func (p *process) variable(n *syntax.Node, name string) *value {
	if own := p.variables.field(name); own != nil {
		return own
	}
	return p.ev.text(p.ev.shell.Variable(*p.ev.here(n), name))
}

// valueOf gives what a library's name stands for.
func (p *process) valueOf(row known.Call) *value {
	ev := p.ev
	switch row.Does {
	case known.IsText:
		return literal(row.Text)
	case known.IsEnvironment:
		return p.variables
	case known.IsScriptFolder:
		return ev.text(ev.unit.folder)
	case known.IsScriptFile:
		return ev.text(ev.unit.folder + "/" + cmp.Or(partial.LastName(ev.unit.path), "-"))
	case known.IsHome:
		return p.variable(nil, "HOME")
	case known.IsWorkingFolder:
		return ev.text(p.dir())
	case known.IsInput:
		return p.input()
	case known.IsOutput:
		return &value{role: outputRole}
	case known.IsErrorOutput:
		return &value{role: errorOutputRole}
	case known.IsModulePath:
		return &value{role: modulePathRole}
	case known.IsArguments:
		return p.arguments(row.From)
	default:
		return nothing()
	}
}

func (p *process) input() *value {
	p.ev.unit.at.InputUses++
	return p.ev.text(p.ev.program.Input)
}

// arguments lists the program's arguments, after the names that its runtime puts first.
func (p *process) arguments(names int) *value {
	ev := p.ev
	ev.usedArgs = true
	if ev.program.Path == "" && ev.language == known.LangJavaScript {
		names = min(names, 1) // Inline code has no file name.
	}
	list := ev.list()
	for range names {
		list.push(p.valueOf(known.Call{Does: known.IsScriptFile}))
	}
	for _, arg := range ev.program.Args {
		if arg == ev.holes.FromUser("$@") {
			list.parts.rest, list.parts.open = ev.text(arg), true
		} else {
			ev.add(list, ev.text(arg))
		}
	}
	return list
}

// startLine hands a line to a shell.
func (p *process) startLine(c *call, line *value) *value {
	return p.start(c, Command{Line: p.ev.textOf(line)})
}

// startList starts each command that a list of words may be.
func (p *process) startList(c *call, first []*value, list *value) *value {
	ev := p.ev
	return ev.across(list, func(list *value) *value {
		if list.role == groupRole {
			return p.startGroup(c, first, list)
		}
		var words []string
		for _, word := range append(slices.Clip(first), wordsOf(ev, list)...) {
			words = append(words, ev.textOf(word))
		}
		switch {
		case len(words) == 0:
			return unknown()
		case c.isOn("shell"), len(first) == 0 && list.isText && (list.role == lineRole || strings.Contains(ev.holes.Show(list.text), " ")):
			return p.start(c, Command{Line: strings.Join(words, " ")})
		}
		return p.start(c, Command{Words: words})
	})
}

// startGroup starts each list in a group, since any of them may name repository code.
func (p *process) startGroup(c *call, first []*value, group *value) *value {
	outputs, seen := []*value{from(group.origins)}, map[*value]bool{}
	for pending := group.grouped.members; len(pending) > 0 && p.ev.meter.tick(1); pending = pending[1:] {
		switch v := pending[0]; {
		case seen[v]:
		case v.role == groupRole:
			seen[v], pending = true, append(slices.Clip(pending), v.grouped.members...)
		case v.isList() && len(v.parts.items) > 0:
			seen[v], outputs = true, append(outputs, p.startList(c, first, v))
		default:
			p.ev.gap(c.node, "starts a command that is computed")
		}
	}
	return p.ev.either(outputs...)
}

func wordsOf(ev *evaluator, v *value) []*value {
	switch {
	case v.role == nothingRole:
		return nil
	case !v.isList():
		return []*value{v}
	case v.parts.shuffled:
		item := ev.anyItem(v)
		return append(append([]*value{item}, v.items()...), ev.piece(v))
	case v.parts.open:
		return append(v.items(), orUnknown(v.parts.rest), ev.piece(v))
	}
	ev.meter.total += len(v.parts.items)
	return v.items()
}

// start runs a command with a call's options, and gives a handle that is also its output.
func (p *process) start(c *call, command Command) *value {
	ev, at := p.ev, c.at()
	if input := c.option("input", "stdin", "stdio"); input != nil && (input.isText || len(ev.carried(input)) > 0) {
		command.Input = ev.textOf(input)
	} else if c.piped != nil {
		command.Input = ev.textOf(c.piped)
	}
	if folder := c.option("cwd", "workingdirectory"); folder != nil && folder.role != nothingRole {
		at.Dir = at.Paths().Absolute(ev.textOf(folder))
	}
	for _, variables := range [...]*value{p.variables, c.option("env")} {
		for i := 0; variables != nil && variables.isObject() && i < len(variables.parts.keys) && ev.meter.tick(1); i++ {
			if v := variables.parts.items[i].value; v != nil {
				command.Env = append(command.Env, variables.parts.keys[i]+"="+ev.textOf(v))
			}
		}
	}
	command = withChosenProgram(c, command)
	command.Socket = p.socket
	p.starts++
	if at.Config != "" {
		// A tool's config leads to the whole project. What was merged there names no script, or it would have been notable.
		for i, word := range command.Words {
			command.Words[i] = withoutOrdinaryMerges(ev, word)
		}
	}
	at.Emit(event.Event{Kind: event.Spawn, Object: event.Text})
	output := ev.text(ev.shell.Start(*at, command))
	output.role, output.command = processRole, &command
	ev.meter.exhausted = !at.HasBudget()
	return output
}

func withoutOrdinaryMerges(ev *evaluator, word string) string {
	var options []string
	for text := range ev.holes.Texts(word) {
		if origins := ev.holes.Marks(text); origins.Has(partial.Merged) && !origins.Has(partial.Unlisted) {
			text = ev.holes.Fill(text, ev.holes.Unknown("…", origins.Without(partial.Merged)...))
		}
		options = append(options, text)
	}
	return ev.holes.Choice(options...)
}

// feed runs a program again, now that its input is known.
func (p *process) feed(c *call, started, input *value) *value {
	command := *started.command
	command.Input = p.ev.textOf(input)
	return p.ev.text(p.ev.shell.Start(*c.at(), command))
}

// start takes a program and its arguments in any of the usual shapes.
func start(c *call) *value {
	ev, first := c.ev, c.argOr(0, "args")
	if list := first.field("cmd"); list != nil {
		first = list
	}
	if ev.language != known.LangJavaScript || first.isList() {
		output := ev.process.startList(c, nil, first)
		c.callBack(unknown(), output)
		return output
	}
	arguments := c.arg(1)
	if listed := arguments.field("args"); listed != nil {
		arguments = listed
	} else if arguments.isObject() || arguments.fn != nil {
		arguments = nothing()
	}
	output := ev.process.startList(c, []*value{first}, arguments)
	c.callBack(unknown(), output)
	return output
}

func startLine(c *call) *value {
	output := c.ev.process.startLine(c, c.argOr(0, "command", "cmd"))
	c.callBack(unknown(), output)
	return output
}

func startLineOrWords(c *call) *value {
	if len(c.args) > 1 && c.arg(1).isText && c.arg(0).isText && known.LanguageOf(c.arg(0).text) != known.NoLanguage {
		return c.ev.process.startList(c, nil, c.from(0))
	}
	return startLine(c)
}

// startProcess makes one line of the arguments, as Start-Process does.
func startProcess(c *call) *value {
	ev, program := c.ev, pathOf(c)
	arguments := c.argOr(1, "argumentlist", "args")
	if arguments.role == nothingRole {
		return ev.process.startList(c, []*value{program}, arguments)
	}
	return ev.process.startLine(c, ev.join(append([]*value{quoted(ev, program)}, wordsOf(ev, arguments)...), literal(" ")))
}

// quoted is text that a shell takes for one word.
func quoted(ev *evaluator, v *value) *value {
	return ev.concat(literal(`"`), ev.text(ev.holes.Inert(ev.textOf(v))), literal(`"`))
}

// withChosenProgram applies the options that name the program which really starts: Python's executable and Node's shell.
func withChosenProgram(c *call, command Command) Command {
	program := c.named.field("executable")
	if c.ev.language == known.LangJavaScript {
		program = c.option("shell")
	}
	switch {
	case program == nil || program.role == nothingRole || !program.isText && c.ev.language == known.LangJavaScript:
	case command.Words != nil:
		command.Words = append([]string{c.ev.textOf(program)}, command.Words[1:]...)
	default:
		command.Words = []string{c.ev.textOf(program), "-c", command.Line}
	}
	return command
}

// startAs is exec and its kin, which take the program and then its arguments, of which the first is only a name.
func startAs(c *call) *value {
	ev, arguments := c.ev, c.arg(1)
	if arguments.isText {
		arguments = c.from(1)
	}
	return ev.process.startList(c, []*value{c.arg(0)}, ev.across(arguments, func(list *value) *value { return sliceFrom(ev, list, 1) }))
}

// startAgent is an agent's own library, which starts it.
func startAgent(c *call) *value {
	mode := c.option("permission_mode", "permissionMode")
	if options := c.option("options"); mode == nil {
		mode = options.field("permissionMode")
	}
	started := event.Event{Kind: event.Spawn, Object: event.Agent, Target: c.row.Text, By: c.callee.api}
	if row, ok := known.Program(c.row.Text); ok && mode != nil {
		started.Text = row.Bypass([]string{"--permission-mode", mode.text})
	}
	c.at().Emit(started)
	c.ev.functions.handOver(c.node, c.all()...)
	return unknown()
}
