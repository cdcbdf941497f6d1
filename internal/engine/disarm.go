package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/input/clone"
	"github.com/ontrust/ontrust/internal/input/target"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/inspect/gitdir"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// Disarming says what a disarmed checkout goes without.
func Disarming() clone.Guide { return clone.Guide{Paths: agent.ConfigPaths(), Scan: loadedFromDisk} }

// loadedFromDisk lists what agents find on opening a folder. Workflows, scripts and
// packages to install are left out: the project needs them, and none starts by itself.
func loadedFromDisk(ctx context.Context, dir string) ([]clone.Loaded, error) {
	opened, err := target.Open(ctx, dir, target.Options{})
	if err != nil {
		return nil, err
	}
	defer opened.Tree.Close()
	a, err := run(ctx, cmp.Or(opened.OnDisk, opened.Tree), nil, func(library *filecache.Library, _ []reader.Agent, watch reader.Watcher) *effect.Inventory {
		return reader.Read(library, agent.Local(), watch)
	})
	if err != nil {
		return nil, err
	}
	var loaded []clone.Loaded
	objectedTo := map[*effect.Effect]bool{}
	for _, hit := range a.Hits {
		switch {
		case !hit.Rule.Severity.AtLeast(findings.Medium):
		case hit.Effect != nil:
			objectedTo[hit.Effect] = true
		case a.isOfTheRepository(hit):
			loaded = append(loaded, clone.Loaded{Path: firstPath(hit.Steps, hit.Place), Armed: true})
		}
	}
	for _, e := range slices.Concat(a.Effects, a.Excess) {
		if !e.OnceInstalled() {
			_, direction := a.aspectAndDirection(e)
			_, isSecret := e.What.(effect.Secret)
			loaded = append(loaded, clone.Loaded{Path: a.entrance(e), Armed: !isSecret && (objectedTo[e] || direction == findings.Widened)})
		}
	}
	return append(loaded, runByGit(a.Library)...), nil
}

// runByGit lists the commands of a checkout's own .git. An editor's `git status` starts some, and an unpacked archive may bring them.
func runByGit(library *filecache.Library) (loaded []clone.Loaded) {
	for _, dir := range gitdir.Find(library) {
		for _, command := range dir.Commands {
			if dir.Path == tree.GitDirName && !command.Routine {
				loaded = append(loaded, clone.Loaded{Path: command.Place.Path, GitRuns: command.Key})
			}
		}
	}
	return loaded
}

// isOfTheRepository reports whether a hit is about what needs no config to act, such as a nested git directory.
func (a *Analysis) isOfTheRepository(hit rule.Hit) bool {
	return len(hit.Loaders) == 0 && hit.Rule.Severity.AtLeast(findings.High) &&
		!slices.ContainsFunc(a.NextSteps, func(step facts.NextStep) bool { return step.Place == hit.Place })
}

// entrance is the path without which no agent comes to an entry. A link goes rather than the file that it leads to.
func (a *Analysis) entrance(e *effect.Effect) string {
	for _, path := range e.LoadPaths {
		if _, err := a.Library.Tree.LinkTarget(path); err == nil {
			return path
		}
	}
	return firstPath(e.Via, e.Place)
}

func firstPath(steps []effect.Hop, last effect.Place) string {
	if len(steps) > 0 {
		return steps[0].Path
	}
	return last.Path
}

// noteDisarmed lists what a disarmed checkout holds back.
func noteDisarmed(report *findings.Report, opened *target.Target) {
	if !opened.Disarmed {
		return
	}
	for _, path := range opened.HeldBack {
		report.Skipped = append(report.Skipped, findings.Skipped{Path: path, Reason: "held back"})
	}
	note := "This checkout is disarmed, so only what is on disk was judged. `ontrust scan --ref HEAD` judges what is held back."
	if report.Reach != findings.ReachNothing {
		note = "This checkout is marked as disarmed, but code on disk starts unasked. Run `ontrust disarm` again."
	}
	report.Notes = append(report.Notes, note)
}
