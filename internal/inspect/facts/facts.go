// Package facts holds all that is known of one tree once it has been read and
// its commands followed. It is plain data: engine/gather fills it in.
package facts

import (
	"errors"
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/follow/looks"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/decide"
	"github.com/ontrust/ontrust/internal/inspect/gitdir"
	"github.com/ontrust/ontrust/internal/inspect/grant"
	"github.com/ontrust/ontrust/internal/model/behaviour"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// The results of following, named here so that the checks need not import the follower.
type (
	Trail     = behaviour.Trail
	Behaviour = behaviour.Behaviour
	Reached   = behaviour.Reached
)

// Scan is what rules, policy and diff see of one tree. They must not change it.
type Scan struct {
	*effect.Inventory
	Library  *filecache.Library
	Assessor *grant.Assessor
	// Agents can be asked how they would decide an action.
	Agents []*decide.Agent

	// Trails holds what following each effect's command, or a text's orders, found.
	Trails map[*effect.Effect]Trail
	// Items holds what each effect uses.
	Items map[*effect.Effect][]Item
	// Grants holds how much each honoured allow rule lets through. The zero value is Dead.
	Grants map[*effect.Effect]grant.Assessment
	// Orders holds the dangerous things that always-on instructions say to do, and that others insist on.
	Orders map[*effect.Effect][]effect.Hop
	// Pages holds the paths of the pages that a skill links.
	Pages map[*effect.Effect][]string
	// Planted holds the files that shadow a system tool in the folders that a variable puts on PATH.
	Planted map[*effect.Effect][]string
	// RunBy holds, for each file that runs unasked, one entry of each config file that runs it.
	RunBy map[string][]*effect.Effect
	// Limits holds, for an entry at which a bound was passed, a verb phrase that says which.
	Limits map[*effect.Effect]string
	// Searched holds an offered command of each prompt, skills aside, whose code met a bound and was only searched.
	Searched []effect.Place

	GitDirs []gitdir.Dir
	// GitTrails are the commands of git directories, apart from those that are an offence in themselves.
	GitTrails []GitTrail
	// NextSteps are what a visitor's next commands run, where that shows intent.
	NextSteps []NextStep
}

// NextStep is critical conduct that an ordinary command of a visitor leads to.
type NextStep struct {
	// Cause is the subject of a sentence: "installing the project's packages".
	Cause string
	Behaviour
}

// GitTrail is a command in a git directory, followed.
type GitTrail struct {
	Start effect.Hop
	Trail
}

// LeavesUnread reports whether a behaviour stands for code that a bound kept the scan from reading.
func (s *Scan) LeavesUnread(b Behaviour) bool {
	if b.Conduct != behaviour.Opaque || b.InDependency {
		return false
	}
	if b.Subject == behaviour.PastLimit {
		return true
	}
	text, err := s.Library.Text(b.Place.Path)
	return errors.Is(err, tree.ErrTooLarge) || err == nil && looks.Bundle(text.Content)
}

// IsEmbedded tells a git directory that came with the repository from the checkout's own, and from a developer's clone inside it.
func (s *Scan) IsEmbedded(dir gitdir.Dir, c gitdir.Command) bool {
	return dir.Path != tree.GitDirName && s.Library.Tree.Tracked(c.Place.Path)
}

// ShowsIntent reports whether a kind of conduct is critical, however it is reached.
func ShowsIntent(kind behaviour.Kind) bool {
	return kind == behaviour.Hidden || kind == behaviour.Exfiltration || kind == behaviour.ReverseShell
}

// RunsUnasked reports whether an effect runs code on the host without anyone naming it.
func RunsUnasked(e *effect.Effect) bool {
	switch what := e.What.(type) {
	case effect.Run:
		return !what.Manual && e.Site == findings.Host && e.IsUnasked()
	case effect.Variable:
		return what.Injects != "" && e.Site == findings.Host && e.IsUnasked()
	default:
		return false
	}
}

// IsAlwaysOn reports whether some agent loads an entry in every session.
func IsAlwaysOn(e *effect.Effect) bool {
	return slices.ContainsFunc(e.Loaders, func(l findings.Loader) bool {
		return l.Status == findings.Honoured && effect.CompareTriggers(l.Trigger, findings.OnSession) <= 0
	})
}

// IsSkill reports whether an effect is the text of a skill, whose trail is that of all it bundles.
func IsSkill(e *effect.Effect) bool {
	text, ok := e.What.(effect.Instructions)
	return ok && text.SkillDir != ""
}

// OnceObeyed returns the loaders whose older versions acted on an entry.
func OnceObeyed(e *effect.Effect) []findings.Loader {
	return slices.DeleteFunc(slices.Clone(e.Loaders), func(l findings.Loader) bool { return l.IgnoredSince == "" })
}
