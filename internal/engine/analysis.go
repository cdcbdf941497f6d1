// Package engine runs the stages over one tree or two (read, follow, check, then policy and diff), and words the result as a report.
package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/engine/gather"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// maxRounds bounds the fetches from a remote. Each round follows one more hop, and hops are limited.
const maxRounds = 40

// Analysis is one tree, read and judged.
type Analysis struct {
	*facts.Scan
	// Hits still hold repeats, and general ones that others replace; see rule.Condense.
	Hits    []rule.Hit
	locator *locator
	skipped []findings.Skipped
}

// Run reads and judges a tree, for some agents or, if none is named, for all.
//
// A remote tree holds only the files asked for so far. Rather than make every
// reader fetch in waves, the pipeline simply runs again until nothing is missing.
func Run(ctx context.Context, t *tree.Tree, only []findings.AgentID) (*Analysis, error) {
	return run(ctx, t, only, reader.Read)
}

// readAgents is the reading stage.
type readAgents func(*filecache.Library, []reader.Agent, reader.Watcher) *effect.Inventory

func run(ctx context.Context, t *tree.Tree, only []findings.AgentID, read readAgents) (_ *Analysis, err error) {
	// A fault that one hostile repository provokes must not end a run over many, or the caller's program.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the scan failed through a fault in ontrust: %v\n%s", fault, debug.Stack())
		}
	}()
	for range maxRounds {
		library := filecache.New(t)
		scan := readAndFollow(library, only, read)
		hits := rule.Judge(scan)
		left := skipped(library, scan.Unread)
		fetched, err := t.FetchPending(ctx)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		if !fetched {
			return &Analysis{Scan: scan, Hits: hits, skipped: left, locator: newLocator(library, scan.Effects)}, nil
		}
	}
	return nil, fmt.Errorf("files still lead to other files after %d fetches; clone the repository without a checkout and scan it with --ref", maxRounds)
}

func readAndFollow(library *filecache.Library, only []findings.AgentID, read readAgents) *facts.Scan {
	stage := gather.New(library)
	defer stage.Stop()
	inventory := read(library, agent.All(), stage.Meet)
	if len(only) > 0 {
		keepAgents(inventory, only)
	}
	return stage.Facts(inventory)
}

// keepAgents filters after reading, because one agent's reader can add another's effects, as a workflow's does.
func keepAgents(inventory *effect.Inventory, only []findings.AgentID) {
	isOther := func(id findings.AgentID) bool { return !slices.Contains(only, id) }
	for _, e := range slices.Concat(inventory.Effects, inventory.Excess, inventory.InTree) {
		e.Loaders = slices.DeleteFunc(slices.Clone(e.Loaders), func(l findings.Loader) bool { return isOther(l.Agent) })
	}
	for i := range inventory.Files {
		inventory.Files[i].Agents = slices.DeleteFunc(inventory.Files[i].Agents, isOther)
	}
	isUnloaded := func(e *effect.Effect) bool { return len(e.Loaders) == 0 }
	inventory.Effects, inventory.Excess = slices.DeleteFunc(inventory.Effects, isUnloaded), slices.DeleteFunc(inventory.Excess, isUnloaded)
	inventory.InTree = slices.DeleteFunc(inventory.InTree, isUnloaded)
	inventory.Files = slices.DeleteFunc(inventory.Files, func(f findings.File) bool { return len(f.Agents) == 0 })
	inventory.Rulesets = slices.DeleteFunc(inventory.Rulesets, func(r effect.Ruleset) bool { return isOther(r.Agent) })
}
