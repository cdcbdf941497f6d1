// Package walk is the ground that both evaluators stand on while they follow a command:
// one table of partly known text, one budget, one record of written files, and one way to emit events.
package walk

import (
	"github.com/ontrust/ontrust/internal/follow/judge"
	"github.com/ontrust/ontrust/internal/follow/looks"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// Work is counted in steps: one shell statement or word, a few nodes of a script, or BytesPerStep of text.
const (
	BytesPerStep = 64
	// ParseBytesPerStep is the price of parsing, which is slower than copying.
	ParseBytesPerStep = 16
	// commandSteps is what one command may use, and scanSteps what all share. After that each still gets reserveSteps.
	commandSteps = 500_000
	scanSteps    = 4_000_000
	reserveSteps = 64
	// sourceBytesPerStep is the rate at which each file that is read adds to both, so that size alone uses nothing up.
	sourceBytesPerStep = 3
)

// Ration is a smaller budget for one command.
type Ration struct {
	// Steps are given at the start, and more for the size of each of the first Files.
	Steps, Files int
}

// Repository is what the walks of one scan share. It is not for concurrent use.
type Repository struct {
	Library *filecache.Library
	Holes   *partial.Table
	// Ration narrows what each walk may use, if it is set.
	Ration *Ration
	// Terms are those of all the agents.
	Terms *effect.Terms
	Names *judge.Names

	isAgentConfig func(treePath string) bool
	stepsLeft     int
	files         map[string]*File
	// encoded holds what code has put in base64 or the like, by the hole that stands for the result.
	encoded map[string]string
}

// NewRepository returns the shared state for one tree. isAgentConfig tells the paths in it that agents load.
func NewRepository(library *filecache.Library, terms *effect.Terms, isAgentConfig func(string) bool) *Repository {
	return &Repository{Library: library, Terms: terms, Names: judge.NewNames(library.Tree), isAgentConfig: isAgentConfig,
		Holes: &partial.Table{}, stepsLeft: scanSteps, files: map[string]*File{}, encoded: map[string]string{}}
}

func (r *Repository) stepsOfACommand() int {
	if r.Ration != nil {
		return r.Ration.Steps
	}
	return commandSteps
}

// File is what is known of a file however it is run.
type File struct {
	Text, Digest string
	Err          error
	// A Compiled file is not text at all. A Binary one may still be a script with data in it.
	Binary, Compiled, Minified bool
	Tracked                    bool
}

// Load reads the file at a real path, once.
func (r *Repository) Load(realPath string) *File {
	if file, ok := r.files[realPath]; ok {
		return file
	}
	file := &File{Tracked: r.Library.Tree.Tracked(realPath)}
	r.files[realPath] = file
	// A file that cannot be hashed cannot be read either, which is reported.
	file.Digest, _ = r.Library.Tree.Digest(realPath)
	text, err := r.Library.Text(realPath)
	if file.Err = err; err == nil {
		file.Text, file.Binary, file.Minified = text.Content, looks.Binary(text.Content), looks.Minified(text.Content)
		r.stepsLeft += 2 * len(file.Text) / sourceBytesPerStep
	}
	if err != nil || file.Binary || !looks.PlainStart(file.Text) {
		if head, err := r.Library.Tree.Head(realPath, looks.HeadSize); err == nil && looks.Compiled(string(head)) {
			*file = File{Digest: file.Digest, Tracked: file.Tracked, Binary: true, Compiled: true}
		}
	}
	return file
}
