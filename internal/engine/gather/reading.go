package gather

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/ahead"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/inspect/instruction"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/document"
)

// maxBundled bounds the scripts, and the pages, of one skill.
const maxBundled = 2_000

// reading is what a prompt says and bundles. Reading follows no command, so any number can be read at once.
type reading struct {
	shelf *shelf
	textKey
	entry *effect.Effect
	what  effect.Instructions
	own   *wording

	// bundle returns the rest, which takes longer.
	bundle func() *bundle
}

// bundle is all that a prompt brings with it.
type bundle struct {
	// pages starts with the prompt's own text.
	pages   []page
	scripts []script
	// limit says what was left unread, if anything.
	limit string
}

// page is a text that the model reads.
type page struct {
	instruction.Intent
	at effect.Place
	// isInline is set for a config value, whose offsets are not the file's.
	isInline bool
}

func (p page) place(span document.Span) effect.Place {
	if p.isInline {
		return p.at
	}
	start := p.at.Span.Start
	return effect.Place{Path: p.at.Path, Span: document.Span{Start: start + span.Start, End: start + span.End}}
}

// script is code that a skill bundles.
type script struct {
	path  string
	run   effect.Run
	signs []instruction.Sign
}

// read starts on the text of an effect. It returns nil for one that is no prompt, or whose file the agent's reader has reported as unreadable.
func (s *shelf) read(e *effect.Effect) *reading {
	what, ok := e.What.(effect.Instructions)
	if !ok || !e.IsHonoured() {
		return nil
	}
	source := what.Inline
	if source == "" {
		file, err := s.library.Text(e.Place.Path)
		if err != nil {
			return nil
		}
		source = file.Content[e.Place.Span.Start:e.Place.Span.End]
	}
	r := &reading{shelf: s, textKey: textKey{source, aboutOf(source), facts.IsAlwaysOn(e), facts.IsSkill(e)}, entry: e, what: what}
	r.own, r.bundle = s.wordingOf(r.textKey), ahead.Once(r.readBundle)
	return r
}

func (r *reading) readBundle() *bundle {
	b := &bundle{}
	if r.isSkill {
		r.addScripts(b)
	}
	r.own.workOut()
	b.addPage(r.own, r.ownPage())
	if r.isSkill {
		r.addLinkedPages(b)
	}
	r.shelf.hold(len(b.pages) + len(b.scripts))
	return b
}

func (r *reading) ownPage() page { return page{at: r.entry.Place, isInline: r.what.Inline != ""} }

func (r *reading) skillDir() string {
	if r.what.SkillDir == "." {
		return ""
	}
	return r.what.SkillDir
}

func (b *bundle) addPage(text *wording, p page) {
	if p.Intent = text.intent(); p.IsPartial {
		b.limit = "is given more links and commands in " + effect.Quote(p.at.Path) + " than a scan weighs"
	}
	b.pages = append(b.pages, p)
}

// addLinkedPages reads a skill's README, and the pages that this and its text lead to.
func (r *reading) addLinkedPages(b *bundle) {
	seen := map[string]bool{r.entry.Place.Path: true}
	named := [][]string{r.own.pages()}
	for i := 0; i < len(named); i++ {
		for _, name := range append(slices.Clip(named[i]), "README.md") {
			file, ok := r.findPage(path.Dir(b.pages[i].at.Path), name)
			if !ok || seen[file] {
				continue
			}
			if seen[file] = true; len(seen) > maxBundled {
				b.limit = "is led to more of the skill's pages than a scan reads"
				break
			}
			switch content, err := r.shelf.library.Text(file); {
			case err == nil:
				text := r.shelf.wordingOf(textKey{source: content.Content, about: r.about, isSkill: true})
				b.addPage(text, page{at: effect.Place{Path: file}})
				named = append(named, text.pages())
			case !errors.Is(err, tree.ErrPending):
				b.limit = "is led to " + effect.Quote(file) + ", which could not be read: " + err.Error()
			}
		}
	}
}

// findPage resolves a name from a page's folder or the skill's. Only the skill's own text leads out of the skill, and another skill answers for itself.
func (r *reading) findPage(dir, name string) (string, bool) {
	for _, base := range slices.Compact([]string{dir, r.skillDir(), r.what.PluginRoot, r.entry.Root}) {
		written := path.Join(base, name)
		isInside := r.skillDir() == "" || strings.HasPrefix(written, r.skillDir()+"/")
		if !isInside && (dir != r.what.SkillDir || !strings.Contains(name, "/")) {
			continue
		}
		if file, err := r.shelf.library.Tree.Resolve(written); err == nil && file.Mode.IsRegular() {
			return file.Path, !r.shelf.skillFiles[file.Path]
		}
	}
	return "", false
}

// addScripts lists a skill's code, and what installing its own packages starts.
func (r *reading) addScripts(b *bundle) {
	files := r.scriptsIn(r.skillDir(), map[string]bool{}, nil)
	if len(files) > maxBundled {
		files, b.limit = files[:maxBundled], "may run more of the skill's scripts than a scan reads"
	}
	for _, file := range files {
		b.scripts = append(b.scripts, r.script(file, effect.Run{Script: file}))
	}
	for _, entry := range r.shelf.library.Tree.List(r.skillDir()) {
		if entry.Name != "package.json" {
			continue
		}
		file, root := config(r.shelf.library, entry, document.JSON, `install"`)
		for _, name := range installScripts {
			if line := root.Get("scripts", name); line != nil {
				b.scripts = append(b.scripts, r.script(file, effect.Run{Line: line.Str(), Dir: r.fromRoot()}))
			}
		}
	}
}

func (r *reading) script(file string, run effect.Run) script {
	run.Role, run.PluginRoot = effect.Helper, r.what.PluginRoot
	s := script{path: file, run: run}
	if text, err := r.shelf.library.Text(file); err == nil {
		s.signs = instruction.Inboxes(text.Content)
	}
	return s
}

// scriptsIn adds the code below a folder, leaving out installed packages and other skills.
func (r *reading) scriptsIn(dir string, seen map[string]bool, scripts []string) []string {
	t := r.shelf.library.Tree
	entries := t.List(dir)
	isOtherSkill := dir != r.skillDir() && slices.ContainsFunc(entries, func(entry tree.Entry) bool { return r.shelf.skillFiles[entry.Path()] })
	if isOtherSkill {
		return scripts
	}
	for _, entry := range entries {
		file := tree.Resolved{Path: entry.Path(), Mode: entry.Mode}
		if entry.Mode == tree.Link {
			var err error
			if file, err = t.Resolve(file.Path); err != nil {
				continue
			}
		}
		isInstalled := entry.Name == tree.GitDirName || tree.IsDependencyFolder(entry.Name)
		if seen[file.Path] || isInstalled || len(scripts) > maxBundled {
			continue
		}
		if seen[file.Path] = true; file.Mode == tree.Dir {
			scripts = r.scriptsIn(file.Path, seen, scripts)
		} else if file.Mode.IsRegular() && isCode(t, file.Path) {
			scripts = append(scripts, file.Path)
		}
	}
	return scripts
}

func isCode(t *tree.Tree, file string) bool {
	if _, isScript := known.LanguageOfFile(file); isScript {
		return true
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".exe", ".command":
		return true
	case "":
		head, _ := t.Head(file, len("\x7fELF")) // An unreadable file could not be run either.
		return strings.HasPrefix(string(head), "#!") || string(head) == "\x7fELF"
	default:
		return false
	}
}

// fromRoot returns the skill's folder from the entry's root.
func (r *reading) fromRoot() string {
	relative, _ := filepath.Rel(cmp.Or(r.entry.Root, "."), r.what.SkillDir) // Both start at the top of the tree.
	return filepath.ToSlash(relative)
}
