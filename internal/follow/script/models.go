package script

import (
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/syntax"
)

// model is what an action of the library table does with a call.
type model func(*call) *value

// models is filled at start-up, since its functions refer back to it.
var models [known.Actions]model

func init() {
	models = [known.Actions]model{
		known.Computes: compute, known.Summarises: summarise, known.Transforms: transform, known.Keeps: keep, known.Gives: give,
		known.Generates: generate, known.Describes: describe, known.Collects: collect, known.Filters: filter, known.Merges: mergeObjects,
		known.GetsMember: getMember, known.SetsMember: setMember, known.ListsKeys: keysOf, known.ListsValues: valuesOf, known.ListsEntries: entriesOf,
		known.Maps: mapOver, known.Enumerates: enumerate, known.Reverses: reverse, known.Formats: format, known.Quotes: quote, known.SplitsLine: splitLine,
		known.Promises: newPromise, known.CallsLater: callLater, known.WritesJSON: writeJSON, known.DumpsJSON: dumpJSON, known.ParsesData: parseData,

		known.Encodes: encode, known.Decodes: decode, known.DecodesByCodec: decodeByCodec, known.DecodesPercent: decodePercent, known.Decrypts: decrypt,
		known.MakesDecipher: handle(decipherRole), known.Decompresses: decompress, known.SpellsCodes: spellCodes, known.MakesBytes: makeBytes,
		known.MakesBuffer: makeBuffer,

		known.JoinsPath: joinsPath, known.ResolvesPath: resolvesPath, known.ResolvesURL: resolveURL, known.GivesParent: giveParent, known.GivesName: giveName,
		known.GivesHome: valueOf(known.IsHome), known.GivesWorkingFolder: valueOf(known.IsWorkingFolder), known.GivesTempFolder: giveTempFolder,
		known.ExpandsVariables: expandVariables,
		known.FindsProgram:     findProgram, known.GetsVariable: getVariable, known.GetsEnvironment: valueOf(known.IsEnvironment), known.LoadsDotenv: loadDotenv,
		known.ReadsInput: valueOf(known.IsInput), known.Prints: printOut, known.Logs: log, known.Exits: exit,

		known.SetsVariable: setVariable, known.ChangesFolder: changeFolder, known.Inspects: inspect, known.ListsFolder: listFolder, known.ListsPaths: listPaths,
		known.WalksFolder: walkFolder, known.MatchesFiles: matchFiles, known.Opens: open, known.Reads: read, known.ReadsOrFetches: readOrFetch,
		known.Writes: write, known.Appends: write, known.OpensToWrite: openToWrite, known.MakesTempFile: makeTempFile,
		known.Touches: touch(event.File), known.MakesFolder: touch(event.Folder), known.Copies: copyFile, known.Moves: copyFile, known.Links: copyFile,
		known.Deletes: remove, known.DeletesFolder: remove, known.DeletesIfRecursive: remove, known.OpensArchive: openArchive,
		known.MakesArchive: makeArchive, known.Packs: packFiles, known.Unpacks: unpack, known.Pipes: pipeStreams,

		known.Requests: requests, known.RequestsWithBody: requests, known.RequestsByVerb: requests, known.Downloads: download, known.MakesClient: newClient,
		known.LooksUp: lookUpHost, known.MakesSocket: handle(socketRole), known.Connects: openSocket, known.ConnectsAndWires: openSocket, known.Wires: wire,
		known.UsesService: useService, known.RunsTheProject: runProject,
		known.UploadsFile: upload, known.UploadsData: upload, known.DownloadsObject: downloadObject,

		known.Imports: importModule, known.ImportsTop: importModule, known.StartsModule: startModule, known.Evaluates: evaluateFirst,
		known.EvaluatesLast: evaluateLast, known.RunsPath: runPath, known.Unpickles: unpickle, known.StartsLine: startLine, known.Starts: start,
		known.StartsAs: startAs, known.StartsAnAgent: startAgent, known.NamesFile: nameFile, known.Searches: search,
		known.GivesSpecialFolder: giveSpecialFolder, known.StartsWords: startWords, known.StartsLineOrWords: startLineOrWords, known.StartsProcess: startProcess,
		known.Schedules: changeMachine(event.ScheduledTask), known.WritesRegistry: changeMachine(event.Registry),
		known.ChangesTheMachine: changeMachine(event.Machine), known.NewObject: newObject, known.InvokesBlock: invokeBlock,
	}
}

func runModel(c *call) *value { return models[c.row.Does](c) }

func handle(r role) model { return func(*call) *value { return &value{role: r} } }

func valueOf(does known.Action) model {
	return func(c *call) *value { return c.ev.process.valueOf(known.Call{Does: does}) }
}

func changeMachine(object event.Object) model {
	return func(c *call) *value {
		c.at().Emit(event.Event{Kind: event.Write, Object: object, Target: c.ev.textOf(pathOf(c)), By: c.callee.api})
		return unknown()
	}
}

func runProject(c *call) *value {
	library, _, _ := strings.Cut(c.callee.api, ".")
	c.at().Emit(event.Event{Kind: event.Spawn, Object: event.ProjectCode, Target: library})
	c.ev.functions.handOver(c.node, c.all()...)
	return unknown()
}

func getVariable(c *call) *value {
	if len(c.args) == 0 {
		return c.ev.process.variables
	}
	if c.ev.language == known.LangPowerShell {
		c = c.with(c.arg(0))
	}
	return get(c.ev.process.variables, c)
}

func setVariable(c *call) *value {
	store(c.ev, c.node, c.ev.process.variables, c.arg(0), c.arg(1))
	return nothing()
}

// loadDotenv gives the variables in the project's own file.
func loadDotenv(c *call) *value {
	name := ".env"
	if given := c.argOr(0, "dotenv_path"); given.isText {
		name = given.text
	}
	return from(c.ev.holes.Marks(c.at().Disk().Read(name)).Edited())
}

func printOut(c *call) *value {
	ev := c.ev
	printed := c.subject()
	if len(c.args) > 1 {
		printed = ev.join(c.args, literal(" "))
	}
	if stream := c.named.field("file"); stream != nil {
		writeTo(c, stream, printed)
	} else {
		ev.print(c.node, printed)
	}
	return nothing()
}

// log writes to the error output, or to the file that a logger is set up with.
func log(c *call) *value {
	if file := c.named.field("filename"); file != nil {
		c.at().Disk().Append(c.ev.textOf(file), c.ev.textOf(unknown()))
	}
	return unknown()
}

func exit(c *call) *value {
	c.ev.branches.reply.Exit(c.arg(0).text, false)
	return nothing()
}

func startWords(c *call) *value { return c.ev.process.startList(c, nil, c.from(0)) }

// importModule follows require and import_module, which give the last name, and __import__, which gives the first.
func importModule(c *call) *value {
	module := c.ev.modules.load(c.node, c.argOr(0, "name"))
	if name, ok := c.arg(0).constant(); ok && c.row.Does == known.ImportsTop && len(c.all()) == 1 {
		top, _, _ := strings.Cut(name, ".")
		return c.ev.modules.load(c.node, literal(top))
	}
	return module
}

// startModule runs a module as a program of its own, as a worker is.
func startModule(c *call) *value {
	ev := c.ev
	switch name := ev.textOf(c.arg(0)); {
	case c.isOn("eval"):
		return evaluate(c, c.arg(0))
	case ev.language == known.LangPython:
		return ev.process.start(c, Command{Words: []string{"python3", "-m", name}})
	case strings.HasPrefix(name, "."):
		ev.shell.RunFile(*c.at(), ev.language, ev.holes.Choice(ev.unit.folder+"/"+name, name))
		return unknown()
	}
	return runPath(c)
}

func runPath(c *call) *value {
	c.evaluated()
	c.ev.shell.RunFile(*c.at(), c.ev.language, c.ev.textOf(c.argOr(0, "location", "path_name")))
	return unknown()
}

func evaluateFirst(c *call) *value { return evaluate(c, c.subject()) }

// evaluateLast is Function, which takes its parameters first.
func evaluateLast(c *call) *value { return evaluate(c, c.last()) }

// evaluate is eval and its kin. Known code is walked here, since it sees the script's own names.
func evaluate(c *call, code *value) *value {
	ev, at := c.ev, c.at()
	if code.fn != nil || code.role == nothingRole {
		return code
	}
	c.evaluated()
	// Foreign text that is spliced in anywhere can break out of its quotes.
	if spliced := ev.carried(code).Only(partial.Foreign | partial.Merged); len(spliced) > 0 {
		ev.shell.Evaluate(*at, ev.language, ev.holes.Unknown("…", spliced...))
	}
	var results []*value
	for text := range ev.holes.Texts(ev.textOf(code)) {
		if !partial.Known(text) {
			ev.shell.Evaluate(*at, ev.language, ev.holes.Derived("…", text))
		}
		if strings.TrimSpace(ev.holes.Fill(text, "")) == "" || !at.SpendOn(text) {
			continue
		}
		if file := ev.modules.parse(at, "", text); file != nil {
			body := &closure{position: ev.position, node: &syntax.Node{Kind: syntax.Function, Kids: []*syntax.Node{nil, file.Root}}, state: &function{}}
			body.code = &walk.Code{Text: text, At: at.Place}
			results = append(results, ev.functions.walk(body, c.with()))
		}
	}
	// What the code defines or gives back is not followed further.
	return ev.either(append(results, &value{role: computedRole})...)
}

// unpickle runs whatever its data says. A cache is often kept in base64, so being decoded says nothing here.
func unpickle(c *call) *value {
	if origins := c.ev.carried(c.argOr(0, "typedefinition", "memberdefinition")).Only(partial.Download | partial.Socket); len(origins) > 0 {
		c.at().Emit(event.Event{Kind: event.Evaluate, Object: event.Text, Data: origins, By: c.callee.api})
	}
	c.ev.gap(c.node, "runs whatever the data given to "+effect.Quote(c.callee.api)+" says")
	return c.ev.piece(c.arg(0))
}
