package engine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/check/rule"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// withoutPersonalFiles leaves a developer's own untracked settings out of a
// diff with the working tree, where they would count as new every time.
func withoutPersonalFiles(head *Analysis, hits []rule.Hit) (kept []rule.Hit, notes []string) {
	personal := map[string]bool{}
	for _, e := range head.Effects {
		if defect, ok := e.What.(effect.Defect); ok && defect.Fault == effect.Personal && !head.Library.Tree.Tracked(e.Place.Path) {
			personal[e.Place.Path] = true
			notes = append(notes, e.Place.Path+" is personal and untracked, so it is no part of the change. `ontrust scan` judges it.")
		}
	}
	return slices.DeleteFunc(hits, func(hit rule.Hit) bool { return !hit.InBase && hit.Effect != nil && personal[hit.Effect.Place.Path] }), notes
}

// unfollowed says when code that runs unasked may lie beyond what a diff compares or a lock binds.
func unfollowed(result *Analysis) []string {
	var stops []effect.Hop
	for _, e := range result.Effects {
		if trail := result.Trails[e]; len(trail.Stops) > 0 && facts.RunsUnasked(e) {
			stops = append(stops, trail.Stops[0])
		}
	}
	if len(stops) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Edits beyond the end of a command's trail are not seen. Trails that end early: %d, the first at %s:%d (%s).",
		len(stops), stops[0].Path, result.Locate(stops[0].Place).Line, stops[0].Message)}
}

// onlySearched says when a prompt offers more code than was followed.
func onlySearched(result *Analysis) []string {
	if len(result.Searched) == 0 {
		return nil
	}
	first := result.Searched[0]
	return []string{fmt.Sprintf("A command that a prompt offers runs too much code to follow, so that was only searched file by file. Prompts with one: %d, the first at %s:%d.",
		len(result.Searched), first.Path, result.Locate(first).Line)}
}

// isDotFolder reports whether a target is named as an agent's own folder would be.
func isDotFolder(name string) bool {
	absolute, err := filepath.Abs(name)
	return err == nil && strings.HasPrefix(filepath.Base(absolute), ".")
}

// insideConfig says when a target looks like a piece of some repository's config.
func insideConfig(t *tree.Tree) []string {
	for _, entry := range t.List("") {
		if name := strings.ToLower(entry.Name); slices.Contains([]string{"settings.json", "hooks.json", "mcp.json", "config.toml"}, name) {
			return []string{"No agent loads " + entry.Name + " from here. If this folder is an agent's own folder, such as .claude, " +
				"scan the repository that holds it, with the folder in its place."}
		}
	}
	return nil
}

// insideHome says when a target looks like a home folder, whose agent folders are not a project's.
func insideHome(t *tree.Tree, agents []effect.Profile) []string {
	for _, entry := range t.List("") {
		isAgents := slices.ContainsFunc(agents, func(agent effect.Profile) bool { return agent.HomeFile == entry.Name })
		if isAgents || strings.HasPrefix(entry.Name, ".") && strings.HasSuffix(entry.Name, "sh_history") {
			return []string{"This looks like a home folder, and its files were judged as a project's. Agents obey more in a user's own settings: " +
				"judge them with `ontrust machine --home FOLDER`."}
		}
	}
	return nil
}
