package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/check/policy"
	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/input/target"
)

// Scan scans one target, and also returns the analysis behind the report.
func Scan(ctx context.Context, opened *target.Target, settings Settings) (*findings.Report, *Analysis, error) {
	result, err := settings.Analyse(ctx, opened.Tree)
	if err != nil {
		return nil, nil, err
	}
	if opened.Single && len(result.Files) == 0 {
		return nil, nil, fmt.Errorf("%s: no agent loads anything from this file by itself: scan the folder that holds it", opened.Name)
	}
	hits := settings.WithDemands(result)
	if settings.Policy != nil && len(settings.Agents) == 0 {
		hits = append(hits, settings.Policy.Stale(hits, time.Now())...)
	}
	on, err := join(ctx, settings.Machine, opened, result, settings.Agents)
	if err != nil {
		return nil, nil, err
	}
	hits, cancelled := on.apply(hits)
	kept, excused := settings.Excuse(result.Scan, hits)
	list, err := settings.withDiskAlone(ctx, opened, result, result.Findings(kept))
	if err != nil {
		return nil, nil, err
	}
	if err := settings.addRepairs(ctx, result, list); err != nil {
		return nil, nil, err
	}
	report := result.Report(describe(opened), list)
	report.Notes = append(report.Notes, aboutCheckout(opened)...)
	report.Notes = append(report.Notes, onlySearched(result)...)
	noteDisarmed(report, opened)
	report.Suppressed = suppressed(slices.Concat(excused, cancelled), result.Finding)
	settings.describePolicy(report)
	report.Notes = append(report.Notes, policy.LockNotes(kept, excused)...)
	if len(report.Files) == 0 && len(settings.Agents) == 0 || isDotFolder(opened.Name) {
		report.Notes = append(report.Notes, insideConfig(opened.Tree)...)
	}
	if opened.Single {
		report.Notes = append(report.Notes, "Only this file was read, and no script beside it. Scan its folder to follow them.")
	}
	if settings.Policy != nil && len(settings.Agents) == 0 {
		report.Notes = append(report.Notes, settings.Policy.Unchecked(result.Scan)...)
	}
	report.Notes = append(report.Notes, settings.NotApplied(opened.Tree)...)
	report.Notes = append(report.Notes, insideHome(opened.Tree, result.Profiles)...)
	on.addTo(report)
	return report, result, nil
}

func describe(opened *target.Target) findings.Target {
	return findings.Target{Name: opened.Name, Commit: opened.Commit, Branch: opened.Branch, Prefix: opened.Prefix}
}

func suppressed(excused []policy.Excused, word func(rule.Hit) findings.Finding) []findings.Suppressed {
	hits := make([]rule.Hit, len(excused))
	reasons := make(map[string]string, len(excused))
	for i, e := range excused {
		hits[i], reasons[e.Fingerprint] = e.Hit, e.Reason
	}
	list := []findings.Suppressed{}
	for _, hit := range rule.Condense(hits) {
		list = append(list, findings.Suppressed{Finding: word(hit), Reason: reasons[hit.Fingerprint]})
	}
	return list
}
