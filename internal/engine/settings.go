package engine

import (
	"context"
	"slices"
	"time"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/check/policy"
	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/input/machine"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// Settings adjusts a scan or a diff.
type Settings struct {
	// Agents limits the report to some agents.
	Agents []findings.AgentID
	// Policy and Lock may be nil. A diff then takes them from its base.
	Policy *policy.Policy
	Lock   *policy.Lock
	// Authority is where a diff reads them, if not its base. The author of a change chooses the merge base.
	Authority *tree.Tree
	// PolicyName is the checked-in policy that a diff reads and watches, if not the usual one.
	PolicyName string
	// Plugin is set when a marketplace installs the target under this name. A scan then reads only what that loads.
	Plugin string
	// AddRepairs, if set, gives findings their Repair. It comes from engine/fixer, which runs further scans.
	AddRepairs func(context.Context, Settings, *Analysis, []findings.Finding) error
	// Machine, if set, has a scan join its user and managed config to the target's.
	Machine *machine.Machine
}

// Analyse reads and judges a tree, before any policy or lock has a say.
func (s Settings) Analyse(ctx context.Context, t *tree.Tree) (*Analysis, error) {
	return run(ctx, t, s.Agents, s.read)
}

func (s Settings) addRepairs(ctx context.Context, a *Analysis, list []findings.Finding) error {
	if s.AddRepairs == nil {
		return nil
	}
	return s.AddRepairs(ctx, s, a, list)
}

func (s Settings) read(library *filecache.Library, agents []reader.Agent, watch reader.Watcher) *effect.Inventory {
	if s.Plugin != "" {
		return reader.ReadPlugin(library, agents, s.Plugin)
	}
	return reader.Read(library, agents, watch)
}

// describePolicy adds the policy's rules to a report, and what in it has no effect.
func (s Settings) describePolicy(report *findings.Report) {
	report.Rules, report.Notes = s.Policy.Rules(report.Findings), append(report.Notes, s.Policy.Notes()...)
}

// WithDemands returns an analysis's hits, and those that the policy's posture and probes add.
func (s Settings) WithDemands(result *Analysis) []rule.Hit {
	if s.Policy == nil {
		return result.Hits
	}
	// An agent that the policy requires is held to it even where --agent has left its rules unread.
	return slices.Concat(result.Hits, slices.DeleteFunc(s.Policy.Demands(result.Scan), func(hit rule.Hit) bool {
		return len(s.Agents) > 0 && len(hit.Loaders) > 0 && !slices.Contains(s.Agents, hit.Loaders[0].Agent)
	}))
}

// Excuse applies the policy and then the lock. Ignoring a specific rule brings
// back the general one; approving an entry covers both.
func (s Settings) Excuse(scan *facts.Scan, hits []rule.Hit) ([]rule.Hit, []policy.Excused) {
	var ignored, approved []policy.Excused
	if s.Policy != nil {
		hits, ignored = s.Policy.Apply(s.Policy.Regrade(hits), time.Now())
	}
	if s.Lock != nil {
		barred := slices.DeleteFunc(slices.Clone(hits), func(hit rule.Hit) bool { return !s.Policy.BarsLock(&hit) })
		hits = slices.DeleteFunc(rule.DropReplaced(hits), func(hit rule.Hit) bool { return s.Policy.BarsLock(&hit) })
		hits, approved = s.Lock.Apply(scan, hits)
		hits = append(hits, barred...)
	}
	return hits, append(ignored, approved...)
}
