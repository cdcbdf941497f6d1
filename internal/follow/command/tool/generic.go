package tool

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/follow/command/text"
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
)

// generic is the model of a program whose row says all.
func generic(c *Call) string {
	if c.Sort == known.Agent {
		return c.Output()
	}
	if c.Row.Summarises {
		return c.summary(c.input() + c.Stdin)
	}
	out := c.copy()
	if out != "" || c.Traits.Has(known.UsesNetwork) {
		return out + c.Output()
	}
	// A filter hands on what it reads.
	if secrets := c.Holes.Marks(c.input()).Edited().Only(partial.Secret | partial.Foreign); len(secrets) > 0 {
		return c.result(c.Holes.Marks(c.Output()).Union(secrets))
	}
	return c.Output()
}

// Finish turns the arguments and traits that no model has taken into events.
func (c *Call) Finish() {
	c.EnterFolder()
	c.reportUnknown()
	c.copy()
	c.install()
	c.reach()
	c.touchFiles()
	c.startCode()
	c.applyTraits()
}

func (c *Call) touchFiles() {
	for _, arg := range c.take(known.FileListed, known.FileRead, known.FileWritten, known.FileEdited, known.FileTouched, known.FileDeleted, known.FileFetched) {
		switch name := arg.Value; {
		case arg.Host != "", name == "", name == "-":
		case arg.Role == known.FileListed:
			c.look(name)
		case arg.Role == known.FileRead:
			c.read(name)
		case arg.Role == known.FileDeleted:
			c.Disk().Delete(event.File, name)
		case arg.Role == known.FileTouched, c.isFolder(name):
			// A folder, or a new mode or time, puts no content in a file.
			c.Disk().Change(event.Folder, name)
		default:
			if arg.Role == known.FileEdited {
				c.read(name)
			}
			c.Record().Expect(name)
			c.Disk().Change(event.File, name)
		}
	}
}

// look says that the names or sizes under a path are read.
func (c *Call) look(name string) { c.Disk().List(name, c.Name) }

// Ecosystem says whose packages the program installs: a shared registry's, or else its own.
func (c *Call) Ecosystem() findings.Ecosystem {
	return cmp.Or(c.Invocation.Ecosystem(), findings.Ecosystem(strings.TrimSuffix(c.Name, "-get")))
}

// Installing is the event of fetching a package or image or, for an empty spec, what the project depends on.
func (c *Call) Installing(spec string) event.Event {
	e := event.Event{Kind: event.Fetch, Object: event.Package, Target: spec, By: c.Title(), Ecosystem: c.Ecosystem(), Registries: c.Registries}
	if c.Registry == known.Images {
		e.Object = event.Image
	}
	return e
}

func (c *Call) install() {
	specs := c.Take(known.Package)
	if specs == nil && c.Traits.Has(known.Installs) {
		specs = []string{""}
	}
	for _, spec := range specs {
		c.Emit(c.Installing(spec))
	}
	if specs != nil && c.Host == "" {
		c.Cover(known.UsesNetwork)
	}
}

// reach sends the data that the arguments give to the hosts that they, or the row, name. "" is a host that is not known.
func (c *Call) reach() {
	addresses := c.Take(known.Address)
	for _, arg := range c.Args {
		if arg.Host != "" && c.Traits.Has(known.UsesNetwork) {
			addresses = append(addresses, c.hostOf(arg))
		}
	}
	if addresses == nil && c.Traits.Has(known.UsesNetwork) {
		addresses = []string{c.usersBucket(c.Host)}
	}
	if addresses == nil {
		return
	}
	payload := append(c.Take(known.DataSent), c.readEach(c.Take(known.FileSent)))
	if slices.ContainsFunc(c.Args, func(arg known.Arg) bool { return arg.Host != "" && arg.Role == known.FileWritten }) {
		payload = append(payload, c.Shell.Input())
	}
	response := c.request(addresses, payload...)
	if addresses[0] != "" {
		c.save(response, "", c.Take(known.FileFetched))
	}
}

func (c *Call) startCode() {
	for _, arg := range c.take(known.CommandLine, known.Command, known.Code, known.Script, known.Module, known.Config, known.Setting) {
		switch {
		case arg.Role == known.CommandLine:
			c.Shell.RunLine(c.perhaps(), arg.Value)
		case arg.Role == known.Command:
			c.Shell.Start(c.perhaps(), text.FillSlot(&c.Cursor, arg.Words, "{}", c.Holes.FromUser("{}")))
		case arg.Role == known.Script && c.runsAddress():
		case arg.Role == known.Config && c.Traits.Has(known.RunsProject|known.Installs):
			c.look(arg.Value)
		default:
			if arg.Role == known.Script {
				c.RunWritten(arg.Value)
			}
			c.unknown(arg.Value)
		}
	}
}

// runsAddress says that a program runs what is at an address among its arguments, and reports whether there is one.
func (c *Call) runsAddress() bool {
	at := slices.IndexFunc(c.Args, func(arg known.Arg) bool { return strings.Contains(arg.Value, "://") })
	if at >= 0 {
		c.asScripts()
		c.Emit(event.Event{Kind: event.Evaluate, Object: event.Text, Data: c.Holes.Marks(c.request([]string{c.Args[at].Value})), By: c.Name})
	}
	return at >= 0
}

// perhaps returns the cursor for a command that the program may not come to start.
func (c *Call) perhaps() walk.Cursor {
	at := c.Cursor
	at.Doubt |= event.Optional
	return at
}

// traitEvents has the traits that are one event each, whose target is the command.
var traitEvents = [...]struct {
	traits known.Trait
	kind   event.Kind
	object event.Object
}{
	{known.RunsProject, event.Spawn, event.ProjectCode},
	{known.Elevates, event.Spawn, event.Privileged},
	{known.PrintsCredential, event.Read, event.Keyring},
	{known.ReadsMachine, event.Read, event.Machine},
	{known.ChangesMachine | known.RunsLater, event.Write, event.Machine},
}

func (c *Call) applyTraits() {
	if c.Traits == 0 {
		return
	}
	for _, e := range traitEvents {
		if c.Traits.Has(e.traits) {
			c.Emit(event.Event{Kind: e.kind, Object: e.object, Target: c.Title(), By: c.Title()})
		}
	}
	if c.Traits.Has(known.StartsAgent) {
		c.Emit(event.Event{Kind: event.Spawn, Object: event.Agent, Target: c.Name, Text: c.Program.Bypass(c.Words), By: c.Title()})
	}
	if c.Traits.Has(known.PrintsEnvironment) {
		c.Emit(event.Event{Kind: event.Read, Object: event.Variable, Target: partial.Environment, By: c.Name})
	}
	if c.Traits.Has(known.WritesHere) {
		c.Disk().Change(event.Folder, ".")
	}
	if c.Traits.Has(known.WritesGit) || c.Traits.Has(known.WritesConfig) && c.Sort != known.Agent {
		c.Emit(event.Event{Kind: event.Write, Object: event.Folder, Target: partial.Top + "/.git", By: c.Title()})
	} else if c.Traits.Has(known.WritesConfig) {
		c.Emit(event.Event{Kind: event.Write, Object: event.Machine, Target: c.Title(), By: c.Title()})
	}
}

// copy carries the sources to the destination, on this machine or another. It returns what is copied to standard output.
func (c *Call) copy() string {
	sources := c.take(known.Source, known.SourceMoved, known.SourceLinked)
	if sources == nil {
		for _, name := range c.Take(known.Destination) {
			c.Disk().Change(event.Folder, name)
		}
		return ""
	}
	target, out := known.Arg{Value: "."}, ""
	if given := c.take(known.Destination); len(given) > 0 {
		target = given[len(given)-1]
	}
	intoFolder := len(sources) > 1 || target.Option != "" || c.isFolder(target.Value)
	for _, source := range sources {
		destination := target.Value
		if intoFolder {
			destination += "/" + partial.LastName(source.Value)
		}
		switch {
		case source.Host != "" && target.Host != "":
			c.request([]string{c.hostOf(source), c.hostOf(target)})
		case source.Host != "":
			out += c.output(destination, c.request([]string{c.hostOf(source)}))
		case target.Host != "":
			c.send(c.hostOf(target), c.read(source.Value))
		default:
			c.Disk().Copy(source.Value, destination)
			if c.Has("--delete") && !c.Has("--exclude", "--exclude-from", "-n", "--dry-run") && strings.HasSuffix(source.Value, "/") {
				c.Disk().Delete(event.Folder, target.Value)
			}
		}
		if source.Host != "" || target.Host != "" {
			c.Cover(known.UsesNetwork)
		}
		c.afterCopy(source, destination)
	}
	return out
}

func (c *Call) afterCopy(source known.Arg, destination string) {
	switch {
	case source.Role == known.SourceMoved && source.Host == "":
		c.Disk().Delete(event.File, source.Value)
	case source.Role == known.SourceLinked:
		// Later writes go through the link, whose text starts at its own folder.
		at := c.Cursor
		if c.Has("-s", "--symbolic") && !c.Has("-r", "--relative") {
			at.Dir = c.Paths().Absolute(destination) + "/.."
		}
		at.Disk().Change(event.Folder, source.Value)
	}
}

// hostOf returns the address of a path on another machine.
func (c *Call) hostOf(arg known.Arg) string {
	if login, _, _ := strings.Cut(arg.Value, ":"); c.Model == known.ModelRemoteCopy && !strings.Contains(arg.Value, "://") {
		return cmp.Or(login, arg.Host)
	}
	return c.usersBucket(arg.Host)
}

// usersBucket leaves the service's domain off a bucket that is wholly computed, so that one which the user names stays theirs.
func (c *Call) usersBucket(host string) string {
	if bucket, _, _ := strings.Cut(host, "."); c.Model != known.ModelRemoteCopy && c.Holes.Whole(bucket) {
		return bucket
	}
	return host
}

// commonFolders are the last names of folders outside the repository that files are often copied into.
var commonFolders = []string{".", "..", "~", "bin", "tmp", "hooks", ".config", ".local", "share", ".ssh", "etc", "Library"}

func (c *Call) isFolder(name string) bool {
	found, err := c.Paths().Find(c.Paths().Absolute(name))
	return strings.HasSuffix(name, "/") || err == nil && !found.Mode.IsRegular() || slices.Contains(commonFolders, partial.LastName(name)) ||
		slices.Contains(c.Terms.HomeFolders, partial.LastName(name))
}

// RunWritten says that the program runs what the command itself has put in a file, if that is text which no reviewer has read.
func (c *Call) RunWritten(name string) {
	for absolute := range c.Paths().Each(name) {
		content, _ := c.Record().At(absolute)
		if marks := c.Holes.Marks(content); marks.Has(partial.Foreign) {
			c.Emit(event.Event{Kind: event.Evaluate, Object: event.Text, Data: marks, By: c.Name})
		}
	}
}
