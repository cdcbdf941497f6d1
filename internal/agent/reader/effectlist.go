package reader

import (
	"cmp"
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/document"
)

// effectList holds one effect for each entry, however many agents load it.
type effectList struct {
	list    []*effect.Effect
	byEntry map[entryKey]*effect.Effect
	// dropsRepeats makes one effect of the entries of a file that do the same.
	dropsRepeats bool
	// merged is the last merge of loaders. The entries of a file mostly have the same, and then share one list.
	merged loaderMerge
	watch  Watcher
}

type loaderMerge struct {
	had, result []findings.Loader
	added       findings.Loader
}

// entryKey is what two agents must agree on to share an effect.
type entryKey struct {
	place    effect.Place
	root     string
	site     findings.Site
	kind     findings.EffectKind
	identity string
	// agent keeps permissions apart, since each is evaluated in its own agent's grammar.
	agent     findings.AgentID
	installed bool
}

func (l *effectList) add(e *effect.Effect) {
	key := entryKey{place: e.Place, root: e.Root, site: e.Site, kind: e.What.Kind(), identity: e.What.Identity(), installed: e.OnceInstalled()}
	switch what := e.What.(type) {
	case effect.Permission:
		key.agent = e.Loaders[0].Agent
		key.identity += string(rune(what.Layer))
	case effect.Defect, effect.Secret:
		// These are facts about the file, wherever an agent starts.
		key.root = ""
	}
	if l.dropsRepeats {
		// The same text may be a command in one dialect or plugin and nothing in another.
		run, _ := e.What.(effect.Run)
		key.identity += string(rune(run.Dialect)) + run.PluginRoot
		if key.kind != findings.KindInstruct {
			key.place.Span = document.Span{}
		}
	}
	shared, ok := l.byEntry[key]
	if !ok {
		l.byEntry[key] = e
		l.list = append(l.list, e)
		if l.watch != nil {
			l.watch(e)
		}
		return
	}
	shared.What = mergeWhat(shared.What, e.What)
	shared.Loaders = l.mergeLoader(shared.Loaders, e.Loaders[0])
	for _, loadPath := range e.LoadPaths {
		if !slices.Contains(shared.LoadPaths, loadPath) {
			shared.LoadPaths = append(shared.LoadPaths, loadPath)
		}
	}
}

func (l *effectList) mergeLoader(had []findings.Loader, added findings.Loader) []findings.Loader {
	if added != l.merged.added || !slices.Equal(had, l.merged.had) {
		room := append(make([]findings.Loader, 0, len(had)+1), had...)
		l.merged = loaderMerge{had: had, added: added, result: slices.Clip(effect.MergeLoader(room, added))}
	}
	return l.merged.result
}

// mergeWhat keeps the riskier reading of a command that several agents load.
func mergeWhat(kept, added effect.What) effect.What {
	run, ok := kept.(effect.Run)
	other, alike := added.(effect.Run)
	if !ok || !alike {
		return kept
	}
	run.CanApprove = run.CanApprove || other.CanApprove
	run.CanBlock = run.CanBlock || other.CanBlock
	run.Manual = run.Manual && other.Manual
	run.PluginRoot = cmp.Or(run.PluginRoot, other.PluginRoot)
	return run
}
