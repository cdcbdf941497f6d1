package known

import (
	"strings"
	"sync"
)

// Call says what a library's function does, or what one of its names stands for.
type Call struct {
	Does Action
	// From is the position of the first argument that the action looks at.
	From int
	// Text is the text of IsText, the name of IsAlias and Gives, and the host of UsesService.
	Text string
	// Drains is set if a generator or an async call that is its only argument cannot run after it has returned.
	Drains bool
}

// Action is what a row of the library table does. The script evaluator has one model for each.
type Action uint8

// What a name stands for without being called.
const (
	// Unmodelled takes a name out of its module's wildcard row.
	Unmodelled Action = iota
	IsText
	IsAlias
	IsNothing
	IsEnvironment
	IsScriptFolder
	IsScriptFile
	IsHome
	IsWorkingFolder
	IsInput
	IsOutput
	IsErrorOutput
	IsArguments
	IsModulePath

	// Computes gives something made from parts of its arguments, and may call those that are functions.
	Computes
	// Summarises gives what reveals nothing of its arguments, such as a count or a hash, and calls none.
	Summarises
	// Transforms gives the whole of its arguments in another form.
	Transforms
	// Keeps gives its argument back.
	Keeps
	// Gives gives the name in Text, whose members have rows of their own.
	Gives
	// Generates gives a time, a random value or the like.
	Generates
	// Describes gives a fact about the user's machine.
	Describes
	Collects
	Filters
	Merges
	GetsMember
	SetsMember
	ListsKeys
	ListsValues
	ListsEntries
	Maps
	Enumerates
	Reverses
	Formats
	Quotes
	SplitsLine
	Promises
	CallsLater
	WritesJSON
	DumpsJSON
	ParsesData

	Encodes
	Decodes
	DecodesByCodec
	DecodesPercent
	Decrypts
	MakesDecipher
	Decompresses
	SpellsCodes
	MakesBytes
	MakesBuffer

	JoinsPath
	ResolvesPath
	ResolvesURL
	GivesParent
	GivesName
	GivesHome
	GivesWorkingFolder
	GivesTempFolder
	GivesSpecialFolder
	FindsProgram
	GetsVariable
	ExpandsVariables
	GetsEnvironment
	LoadsDotenv
	ReadsInput
	Prints
	Logs
	Exits

	// What follows acts on something outside the script.

	SetsVariable
	ChangesFolder
	Inspects
	ListsFolder
	ListsPaths
	WalksFolder
	MatchesFiles
	Opens
	Reads
	ReadsOrFetches
	// NamesFile gives a handle that stands for a path, and for its content too.
	NamesFile
	Searches
	Writes
	Appends
	OpensToWrite
	MakesTempFile
	Touches
	MakesFolder
	Copies
	Moves
	Links
	Deletes
	DeletesFolder
	DeletesIfRecursive
	OpensArchive
	MakesArchive
	Packs
	Unpacks
	Pipes

	Requests
	RequestsWithBody
	RequestsByVerb
	Downloads
	MakesClient
	LooksUp
	MakesSocket
	Connects
	ConnectsAndWires
	Wires
	UsesService
	// RunsTheProject is a linter, compiler or test runner, which loads the project's config or tests.
	RunsTheProject
	UploadsFile
	UploadsData
	DownloadsObject

	Imports
	ImportsTop
	StartsModule
	Evaluates
	EvaluatesLast
	RunsPath
	Unpickles
	StartsLine
	Starts
	StartsWords
	StartsAs
	StartsAnAgent
	StartsLineOrWords
	StartsProcess
	Schedules
	WritesRegistry
	ChangesTheMachine
	NewObject
	InvokesBlock

	// Actions is the number of actions.
	Actions
)

// IsValue reports whether the row says what a name is, and not what calling it does.
func (a Action) IsValue() bool { return a >= IsText && a <= IsModulePath }

// Acts reports whether a call reaches beyond the script's own data and output.
func (a Action) Acts() bool { return a >= SetsVariable || a == Unmodelled }

// Library is the table of one language. A name is dotted, as in os.path.join; a last part of * covers all
// of a module that has no row of its own, and a part that ends in () is the result of a call.
type Library struct {
	calls   map[string]Call
	methods map[string]Call
	modules map[string]bool
}

// rows gives several names with one prefix the same row.
type rows struct {
	call   Call
	prefix string
	names  []string
}

func of(does Action, prefix string, names ...string) rows {
	return rows{Call{Does: does}, prefix, names}
}

func (r rows) from(position int) rows { r.call.From = position; return r }

func (r rows) draining() rows { r.call.Drains = true; return r }

func (r rows) with(text string) rows { r.call.Text = text; return r }

// all gives every member of the modules the same row.
func all(does Action, modules ...string) rows {
	names := make([]string, len(modules))
	for i, module := range modules {
		names[i] = module + ".*"
	}
	return of(does, "", names...)
}

func indexCalls(groups []rows) map[string]Call {
	count := 0
	for _, group := range groups {
		count += len(group.names)
	}
	calls := make(map[string]Call, count)
	for _, group := range groups {
		for _, name := range group.names {
			calls[group.prefix+name] = group.call
		}
	}
	return calls
}

func library(calls, methods func() []rows) func() *Library {
	return sync.OnceValue(func() *Library {
		l := &Library{calls: indexCalls(calls()), methods: indexCalls(methods()), modules: map[string]bool{}}
		for name := range l.calls {
			if module, _, isMember := strings.Cut(name, "."); isMember {
				l.modules[module] = true
			}
		}
		return l
	})
}

var libraries = map[Language]func() *Library{
	LangPython:     library(pythonCalls, pythonMethods),
	LangJavaScript: library(javaScriptCalls, javaScriptMethods),
	LangPowerShell: library(powerShellCalls, powerShellMethods),
	LangBatch:      library(batchCalls, noRows),
	LangGo:         library(noRows, noRows),
	LangOther:      library(otherCalls, noRows),
}

func noRows() []rows { return nil }

// LibraryOf returns the table of a script language.
func LibraryOf(language Language) *Library { return libraries[language]() }

// Exact returns the row that has a name itself.
func (l *Library) Exact(name string) (Call, bool) {
	call, ok := l.calls[name]
	return call, ok && call.Does != Unmodelled
}

// Call returns the row of a name, or of the nearest module that covers it.
func (l *Library) Call(name string) (Call, bool) {
	if call, ok := l.calls[name]; ok {
		return call, call.Does != Unmodelled
	}
	for dot := strings.LastIndexByte(name, '.'); dot > 0; dot = strings.LastIndexByte(name[:dot], '.') {
		if call, ok := l.calls[name[:dot]]; ok && call.Does == Unmodelled {
			break
		}
		if call, ok := l.calls[name[:dot+1]+"*"]; ok {
			return call, call.Does != Unmodelled
		}
	}
	// Raising an error does nothing else.
	return Call{Does: Computes}, strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Warning")
}

// Method returns the row of a method that acts on whatever it is called on, which is then its first argument.
func (l *Library) Method(name string) (Call, bool) {
	call, ok := l.methods[name]
	return call, ok
}

// HasModule reports whether the table describes a module, given by its first name.
func (l *Library) HasModule(name string) bool { return l.modules[name] }
