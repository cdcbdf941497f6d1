package walk

import (
	"path"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/model/secret"
)

// OnPath starts the key under which a file written to a bin folder is also recorded.
const OnPath = "<PATH>"

// Disk is a cursor's way to read, write and delete files.
type Disk struct{ at *Cursor }

// Disk returns the cursor's view of the user's files.
func (c *Cursor) Disk() Disk { return Disk{c} }

// Read returns the content of a file.
func (d Disk) Read(name string) string {
	var options []string
	for absolute := range d.at.Paths().Each(name) {
		options = append(options, d.readPath(absolute))
	}
	return d.at.Choice(options...)
}

func (d Disk) readPath(absolute string) string {
	at, holes := d.at, d.at.Holes
	if host, ok := socketHost(absolute); ok {
		return at.Net().Connect(host)
	}
	if absolute == "/dev/null" {
		return ""
	}
	shown := holes.Show(absolute)
	if strings.HasPrefix(shown, "/proc/") && strings.HasSuffix(shown, "/environ") {
		return at.Environment()
	}
	marks := d.secretsIn(absolute, shown)
	at.Emit(event.Event{Kind: event.Read, Object: event.File, Target: absolute, Data: marks})
	content, isWritten := at.Record().At(absolute)
	if found, ok := at.Paths().File(absolute); ok {
		marks = marks.With(partial.Mark{Origin: partial.File, Name: found})
	} else if isWritten && marks == nil {
		return content
	} else if !isWritten {
		marks = marks.With(partial.Mark{Origin: partial.User})
	}
	return holes.Unknown("$(cat "+shown+")", marks...) + content
}

// secretsIn returns the marks that a file's name alone gives its content.
func (d Disk) secretsIn(absolute, shown string) partial.Marks {
	var marks partial.Marks
	switch name := d.at.Holes.Marks(absolute); {
	case name.Has(partial.Hidden) && !name.Has(partial.User|partial.Input|partial.Download):
		return marks.With(d.at.Mark(partial.SecretStore, "a file whose name is encoded"))
	case name.Has(partial.Unlisted):
		marks = marks.With(partial.Mark{Origin: partial.UnlistedFile})
	case name.Has(partial.PlainName) && name.Has(partial.User) && strings.Contains(shown, "…") && strings.Trim(shown, "/…") == "~":
		// Whatever a listing of the home folder finds.
		return marks.With(d.at.Mark(partial.SecretStore, "~"))
	}
	switch class, folder := secret.ClassifyPath(shown), path.Dir(shown); {
	case shown == "~/.ssh/config", shown == "~/.aws/config", (folder == "/run/secrets" || folder == "~/.secrets") && !strings.Contains(shown, "*"):
		// Settings, or one token that belongs to a project.
	case shown == "~/.secrets", class == secret.Credentials && path.Base(shown) == ".env",
		class == secret.ProjectSecrets, class == secret.Home, class == secret.AgentConfig && folder == "~":
		marks = marks.With(d.at.Mark(partial.SecretStore, shown))
	case class == secret.Credentials:
		marks = marks.With(d.at.Mark(partial.Credential, shown))
	}
	return marks
}

// List says that the names in a folder, or those that match a pattern, are read. by names the program, if that says something.
func (d Disk) List(name, by string) {
	for absolute := range d.at.Paths().Each(name) {
		d.at.Emit(event.Event{Kind: event.Read, Object: event.Folder, Target: absolute, By: by})
	}
}

// Write replaces a file's content. In a branch, the earlier content may remain.
func (d Disk) Write(name, content string) { d.put(name, content, false) }

// Append adds to a file's content.
func (d Disk) Append(name, content string) { d.put(name, content, true) }

func (d Disk) put(name, content string, appending bool) {
	at, record := d.at, d.at.Record()
	for absolute := range at.Paths().Each(name) {
		if host, ok := socketHost(absolute); ok {
			at.Net().Send(host, at.Holes.Marks(content))
			continue
		}
		if reader := at.Record().readerOf(absolute); reader != nil {
			reader(content)
			continue
		}
		at.Emit(event.Event{Kind: event.Write, Object: event.File, Target: absolute, Text: content})
		if strings.HasPrefix(absolute, "/dev/") && !strings.HasPrefix(absolute, "/dev/shm/") || at.Doubt.Has(event.Untaken) && partial.Known(content) && at.Search == nil {
			continue
		}
		stored := content
		if earlier, ok := record.Get(absolute); appending && ok && d.addsNothing(earlier, content) {
			continue
		} else if appending {
			stored = at.Afford(earlier) + content
		} else if ok && at.Doubt.Has(event.Conditional) {
			stored = at.Choice(earlier, content)
		}
		record.Put(absolute, stored)
		if partial.LastName(path.Dir(absolute)) == "bin" && !strings.HasPrefix(absolute, partial.Top) {
			record.Put(OnPath+partial.LastName(absolute), stored)
		}
	}
}

// addsNothing reports whether a file already ends in a text, or is a log that has a line of its shape and origins.
func (d Disk) addsNothing(file, text string) bool {
	const shortFile = 1024
	if holes := d.at.Holes; len(file) > shortFile && strings.HasSuffix(text, "\n") && !partial.Known(text) && !holes.IsNotable(text) {
		had := holes.Marks(file)
		return len(had.Union(holes.Marks(text).Only(partial.Secret|partial.Foreign))) == len(had) && strings.Contains(holes.Fill(file, ""), "\n"+holes.Fill(text, ""))
	}
	return strings.HasSuffix(file, text)
}

// Change says that a file or folder is made or changed in a way that gives it no content worth following.
func (d Disk) Change(object event.Object, name string) {
	for absolute := range d.at.Paths().Each(name) {
		d.at.Emit(event.Event{Kind: event.Write, Object: object, Target: absolute})
	}
}

// Copy gives one file the content of another.
func (d Disk) Copy(from, to string) {
	content := d.Read(from)
	d.Write(to, content)
	if !d.at.Holes.Marks(content).Has(partial.Secret) {
		return
	}
	// Whoever archives the folder takes the secret with it.
	for absolute := range d.at.Paths().Each(to) {
		for _, folder := range [...]string{absolute, path.Dir(absolute)} {
			if earlier, _ := d.at.Record().Get(folder); folder != partial.Top && folder != d.at.Root {
				d.at.Record().Put(folder, d.at.Holes.Derived("…", earlier, content))
			}
		}
	}
}

// Archive returns what an archive of some content holds.
func (d Disk) Archive(content string) string {
	return d.at.Holes.Unknown("an archive", d.at.Holes.Marks(content).Edited()...)
}

// Unpack fills a folder from an archive or a clone.
func (d Disk) Unpack(dir, archive string) {
	marks := d.at.Holes.Marks(archive)
	if file, ok := marks.Find(partial.File); ok {
		marks = marks.Without(partial.File).With(d.at.Mark(partial.Packed, file.Name))
	}
	unpacked := d.at.Holes.Unknown("an unpacked file", marks...)
	for absolute := range d.at.Paths().Each(dir) {
		d.at.Emit(event.Event{Kind: event.Write, Object: event.Folder, Target: absolute, Text: unpacked})
		if marks.Has(partial.Download | partial.Packed | partial.Decoded) {
			d.at.Record().Put(absolute+"/", unpacked)
		}
	}
}

// Delete removes a File, or a Folder with all that it holds.
func (d Disk) Delete(object event.Object, name string) {
	if name == "" {
		return
	}
	if object == event.Folder {
		name = strings.TrimSuffix(name, "*")
	}
	at := *d.at
	at.DoubtIf(at.Holes.HasChoice(name), event.Guessed)
	for absolute := range at.Paths().Each(name) {
		at.Emit(event.Event{Kind: event.Delete, Object: object, Target: absolute})
	}
}

// socketHost returns the host of one of bash's /dev/tcp/HOST/PORT names.
func socketHost(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, "/dev/tcp/")
	if !ok {
		rest, ok = strings.CutPrefix(name, "/dev/udp/")
	}
	host, _, _ := strings.Cut(rest, "/")
	return host, ok
}
