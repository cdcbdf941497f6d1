package gather

import (
	"path"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/document"
	"github.com/ontrust/ontrust/internal/parse/filecache"
	"github.com/ontrust/ontrust/internal/parse/shell"
)

// The causes of a next step.
const (
	installing = "installing the project"
	committing = "a git hook of the project"
	entering   = "entering the folder with direnv"
)

var (
	installScripts  = []string{"preinstall", "install", "postinstall", "prepublish", "preprepare", "prepare", "postprepare"}
	composerScripts = []string{"pre-install-cmd", "post-install-cmd", "pre-update-cmd", "post-update-cmd", "pre-autoload-dump", "post-autoload-dump"}
	// sampleFolders hold projects that nobody is asked to install.
	sampleFolders = []string{"test", "tests", "testdata", "fixtures", "__fixtures__"}
)

// followNextSteps judges what a visitor's ordinary commands run, at the top of the tree and in the folders just below it.
// Only signs of intent are kept, so that an honest project hears nothing.
func (r *rationed) followNextSteps() []facts.NextStep {
	t := r.library.Tree
	if t.IsMachine() {
		return nil
	}
	for _, entry := range t.List("") {
		switch {
		case entry.Mode != tree.Dir:
			r.followNextStep(entry)
		case entry.Name != tree.GitDirName && !tree.IsDependencyFolder(entry.Name) && !slices.Contains(sampleFolders, entry.Name):
			for _, inner := range t.List(entry.Path()) {
				r.followNextStep(inner)
			}
		}
	}
	return r.nextSteps
}

func (r *rationed) followNextStep(entry tree.Entry) {
	if entry.Mode == tree.Dir {
		return
	}
	if slices.Contains([]string{".husky", ".githooks", ".git-hooks"}, entry.Dir) && path.Ext(entry.Name) == "" {
		r.followStep(committing, effect.Run{Script: entry.Path()}, effect.Place{Path: entry.Path()}, "")
		return
	}
	switch tree.Fold(entry.Name) {
	case "setup.py":
		r.followStep(installing, effect.Run{Script: entry.Path()}, effect.Place{Path: entry.Path()}, entry.Dir)
	case ".envrc":
		r.followStep(entering, effect.Run{Script: entry.Path()}, effect.Place{Path: entry.Path()}, entry.Dir)
	case "package.json":
		r.followPackage(entry)
	case "composer.json":
		file, root := config(r.library, entry, document.JSON, "-cmd", "-dump")
		for _, name := range composerScripts {
			r.followLines(installing, file, entry.Dir, root.Get("scripts", name))
		}
	case ".simple-git-hooks.json", "simple-git-hooks.json", ".huskyrc", ".huskyrc.json":
		file, root := config(r.library, entry, document.JSON, "")
		r.followLines(committing, file, entry.Dir, root)
	case "lefthook.yml", "lefthook.yaml", ".lefthook.yml", ".lefthook.yaml", ".pre-commit-config.yaml", ".pre-commit-config.yml":
		r.followHookManager(entry)
	}
}

// config parses a file, if it holds one of some words or an escape that could spell one.
func config(library *filecache.Library, entry tree.Entry, format document.Format, words ...string) (string, *document.Node) {
	file, err := library.Tree.Resolve(entry.Path())
	if err != nil {
		return "", nil
	}
	text, err := library.Text(file.Path)
	if err != nil || !slices.ContainsFunc(append(words, `\u`), func(word string) bool { return strings.Contains(text.Content, word) }) {
		return "", nil
	}
	doc, err := library.Document(file.Path, format)
	if err != nil {
		return "", nil
	}
	return file.Path, doc.Root
}

func (r *rationed) followPackage(entry tree.Entry) {
	file, root := config(r.library, entry, document.JSON, `install"`, `prepare"`, `prepublish"`, `hooks"`, `"workspaces"`)
	if root == nil {
		return
	}
	if slices.ContainsFunc(installScripts, func(name string) bool { return root.Get("scripts", name) != nil }) || root.Get("workspaces") != nil {
		r.followStep(installing, effect.Run{Line: "npm install"}, effect.Place{Path: file}, entry.Dir)
	}
	r.followLines(committing, file, entry.Dir, root.Get("simple-git-hooks"))
	r.followLines(committing, file, entry.Dir, root.Get("husky", "hooks"))
}

// followHookManager follows the commands in the config of Lefthook or pre-commit.
func (r *rationed) followHookManager(entry tree.Entry) {
	file, root := config(r.library, entry, document.YAML, "run", "entry")
	if root == nil {
		return
	}
	for n := range root.Walk() {
		if n.Key == "run" || n.Key == "entry" && !slices.Contains([]string{"pygrep", "fail"}, n.Parent.Get("language").Str()) {
			line := strings.TrimSpace(n.Str() + " " + shell.Join(n.Parent.Get("args").Strings()))
			r.followStep(committing, effect.Run{Line: line}, effect.Place{Path: file, Span: n.Entry()}, entry.Dir)
		}
	}
}

// followLines follows each string below a node as a command line.
func (r *rationed) followLines(cause, file, dir string, node *document.Node) {
	if node == nil {
		return
	}
	for n := range node.Walk() {
		if n.Kind == document.String {
			r.followStep(cause, effect.Run{Line: n.Text}, effect.Place{Path: file, Span: n.Entry()}, dir)
		}
	}
}

func (r *rationed) followStep(cause string, run effect.Run, at effect.Place, dir string) {
	run.Role = effect.Helper
	for _, b := range r.follower.Glance(run, at, dir).Behaviours {
		if !showsIntent(b) || b.InDependency || len(r.nextSteps) == maxRecovered {
			continue
		}
		if b.Place.Path != at.Path && (len(b.Steps) == 0 || b.Steps[0].Path != at.Path) {
			b.Steps = append([]effect.Hop{{Place: at, Message: "is run by " + cause}}, b.Steps...)
		}
		r.nextSteps = append(r.nextSteps, facts.NextStep{Cause: cause, Behaviour: b})
	}
}
