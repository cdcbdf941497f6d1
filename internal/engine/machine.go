package engine

import (
	"context"
	"slices"
	"strconv"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/input/machine"
	"github.com/ontrust/ontrust/internal/inspect/decide"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/model/secret"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// onMachine is a machine's user and managed config, read and judged, with or without a project.
type onMachine struct {
	*reader.Levels
	machine *machine.Machine
	// own is the analysis of the machine's config, and project that of the target, if there is one.
	own, project *Analysis
}

// ScanMachine scans the user and managed config of a machine.
func ScanMachine(ctx context.Context, m *machine.Machine, settings Settings) (*findings.Report, error) {
	on, err := readMachine(ctx, m, nil, settings.Agents)
	if err != nil {
		return nil, err
	}
	on.own.Agents = decide.Agents(on.Joined())
	hits := settings.WithDemands(on.own)
	kept, excused := settings.Excuse(on.own.Scan, hits)
	report := on.own.Report(findings.Target{Name: m.Title(), IsMachine: true}, on.own.Findings(kept))
	report.Suppressed = suppressed(excused, on.own.Finding)
	showPaths(report, m, hits)
	report.Machine = on.describe()
	report.Notes = on.notes(report.Machine)
	settings.describePolicy(report)
	return report, nil
}

func readMachine(ctx context.Context, m *machine.Machine, project *reader.Project, only []findings.AgentID) (on *onMachine, err error) {
	on = &onMachine{machine: m}
	on.own, err = run(ctx, m.Tree, only, func(library *filecache.Library, agents []reader.Agent, _ reader.Watcher) *effect.Inventory {
		on.Levels = reader.ReadLevels(m, library, project, agents)
		return on.Machine
	})
	if err != nil {
		return nil, err
	}
	on.own.Hits = rule.OfMachine(on.own.Hits)
	if isOther := func(id findings.AgentID) bool { return !slices.Contains(only, id) }; len(only) > 0 {
		on.Conflicts = slices.DeleteFunc(on.Conflicts, func(c effect.Conflict) bool { return isOther(c.Agent) })
		on.Trusted = slices.DeleteFunc(on.Trusted, func(t effect.Trust) bool { return isOther(t.Agent) })
	}
	return on, nil
}

// entry describes a place of either tree.
func (on *onMachine) entry(place effect.Place, summary string) findings.ConflictSide {
	if place.Level == "" {
		return findings.ConflictSide{Path: place.Path, Line: on.project.Locate(place).Line, Summary: summary}
	}
	return findings.ConflictSide{Level: place.Level, Path: on.machine.Show(place.Path), Line: on.own.Locate(place).Line, Summary: summary}
}

func where(e findings.ConflictSide) string { return e.Path + ":" + strconv.Itoa(e.Line) }

func (on *onMachine) describe() *findings.Machine {
	described := &findings.Machine{Trusted: []findings.Trust{}, Conflicts: []findings.Conflict{}}
	for _, t := range on.Trusted {
		at := on.entry(t.Place, "")
		described.Trusted = append(described.Trusted, findings.Trust{Agent: t.Agent, Folder: secret.Mask(t.Folder), Path: at.Path, Line: at.Line})
	}
	for _, c := range on.Conflicts {
		described.Conflicts = append(described.Conflicts, findings.Conflict{
			Agent: c.Agent, Loser: on.entry(c.Loser.Place, c.Loser.What.Summary()), Winner: on.entry(c.Winner, c.Does),
		})
	}
	return described
}
