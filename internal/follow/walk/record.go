package walk

import (
	"strings"

	"github.com/ontrust/ontrust/internal/follow/partial"
)

// record is what one command has done to files, in any language.
type record struct {
	// written maps absolute paths to what has been put there. An unpacked archive is kept under its folder and a slash.
	// It also holds each Note.
	written map[string]written
	// hasContent is set once written holds more than notes, and hasArchive once it holds an archive.
	hasContent, hasArchive bool
	// pipes maps the names that >(...) expands to onto the commands behind them.
	pipes map[string]func(content string)
	// clock counts the writes.
	clock int
}

type written struct {
	content string
	time    int
	// telling holds the secret and foreign origins of the content.
	telling partial.Origin
}

// Record is a cursor's view of the files that the command has written.
type Record struct{ at *Cursor }

// Record returns the one record of written files.
func (c *Cursor) Record() Record { return Record{c} }

// Get returns what has been put under exactly this key.
func (r Record) Get(key string) (string, bool) {
	entry, ok := r.at.record.written[key]
	for _, recording := range r.at.recordings {
		recording.asked[key] |= entry.telling
		recording.depends = recording.depends || ok && entry.time <= recording.start
	}
	return entry.content, ok
}

// Put stores content under a key, without an event.
func (r Record) Put(key, content string) {
	state := &r.at.record
	if state.written == nil {
		state.written = map[string]written{}
	}
	state.clock++
	state.hasContent = state.hasContent || !strings.HasPrefix(key, noteStart)
	state.hasArchive = state.hasArchive || strings.HasSuffix(key, "/")
	earlier := state.written[key]
	added, isAppended := strings.CutPrefix(content, earlier.content)
	telling := r.at.Holes.Marks(added).Origins() & (partial.Secret | partial.Foreign)
	if isAppended {
		telling |= earlier.telling
	}
	state.written[key] = written{content, state.clock, telling}
	for _, recording := range r.at.recordings {
		if _, asked := recording.asked[key]; asked {
			recording.asked[key] |= telling
		}
		recording.writes[key] = content
	}
}

// At returns what has been put at a path. An unpacked archive supplies whatever is not in the tree.
func (r Record) At(absolute string) (string, bool) {
	if content, ok := r.Get(absolute); ok {
		return content, true
	}
	// Most commands unpack nothing, and no folder need then be looked up.
	if !r.at.record.hasArchive {
		for _, recording := range r.at.recordings {
			recording.lackedArchive = true
		}
		return "", false
	}
	for dir := absolute; len(dir) > 1 && r.at.Spend(1); dir = dir[:max(strings.LastIndexByte(dir, '/'), 0)] {
		if content, ok := r.Get(dir + "/"); ok {
			_, inTree := r.at.Paths().File(absolute)
			return content, !inTree
		}
	}
	return "", false
}

// Has reports whether something has been put at one of the paths that a name may stand for.
func (r Record) Has(name string) bool {
	if !r.at.record.hasContent && len(r.at.recordings) == 0 {
		return false
	}
	for _, absolute := range r.at.Paths().all(name) {
		if _, ok := r.At(absolute); ok {
			return true
		}
	}
	return false
}

// Note is something other than content that is known of a file. It is kept like content, so that a recorded run is not replayed where it differs.
type Note string

// The notes.
const (
	// Expected is on an absolute path that code checks for or builds, so that its absence is no fault.
	Expected Note = noteStart + "expected>"
	// Loaded is on the real path of a config that a tool has loaded of its own accord.
	Loaded Note = noteStart + "loaded>"
	piped  Note = noteStart + "piped>"

	noteStart = "<note "
)

// Note puts a note on a path.
func (r Record) Note(note Note, path string) { r.Put(string(note)+path, "") }

// IsNoted reports whether a path has a note.
func (r Record) IsNoted(note Note, path string) bool {
	_, ok := r.Get(string(note) + path)
	return ok
}

// Expect notes each path that a name may stand for as Expected.
func (r Record) Expect(name string) {
	for _, absolute := range r.at.Paths().all(name) {
		r.Note(Expected, absolute)
	}
}

// Pipe makes what is written to a name go to a command.
func (r Record) Pipe(name string, reader func(content string)) {
	if r.at.record.pipes == nil {
		r.at.record.pipes = map[string]func(string){}
	}
	r.at.record.pipes[name] = reader
	r.Note(piped, name)
	r.at.LeaveOut(0) // A recording cannot hold the command.
}

// readerOf returns the command behind a path, or nil.
func (r Record) readerOf(absolute string) func(content string) {
	if !strings.HasPrefix(absolute, "/dev/fd/") || !r.IsNoted(piped, absolute) {
		return nil
	}
	return r.at.record.pipes[absolute]
}
