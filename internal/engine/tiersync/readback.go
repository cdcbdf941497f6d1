package tiersync

import (
	"path"
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/agent/writer"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/inspect/decide"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/document"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// agentsOf returns the agents as they start at the top of a tree.
func agentsOf(t *tree.Tree, readers []reader.Agent) []*decide.Agent {
	return slices.DeleteFunc(decide.Agents(reader.Read(filecache.New(t), readers, nil)), func(a *decide.Agent) bool { return a.Root != "" })
}

// snapshot is the files that decide what one agent does.
type snapshot map[string][]byte

// snapshotOf leaves out a developer's own untracked settings, so that every checkout gets the same result.
func snapshotOf(t *tree.Tree, a *decide.Agent) snapshot {
	files := snapshot{}
	for _, e := range a.Settings {
		for _, name := range append([]string{e.Place.Path}, e.LoadPaths...) {
			files.take(t, name)
		}
	}
	for _, e := range a.Settings {
		if isPersonal(e) && !t.Tracked(e.Place.Path) {
			delete(files, e.Place.Path)
		}
	}
	return files
}

// take adds a file of a tree, if it can be read.
func (s snapshot) take(t *tree.Tree, name string) {
	if _, has := s[name]; has {
		return
	}
	s[name] = nil
	if file, err := t.Resolve(name); err == nil {
		s[name], _ = t.Read(file.Path)
	}
}

func isPersonal(e *effect.Effect) bool {
	defect, ok := e.What.(effect.Defect)
	return ok && defect.Fault == effect.Personal
}

// read returns an agent as it would be with these files.
func (s snapshot) read(id findings.AgentID) (*decide.Agent, error) {
	var builder tree.Builder
	for name, content := range s {
		if content == nil {
			continue
		}
		if err := builder.Add(name, tree.Node{Mode: tree.File}); err != nil {
			return nil, err
		}
	}
	root, err := builder.Root()
	if err != nil {
		return nil, err
	}
	t := tree.New(tree.Source{Root: root, Open: func(name string, _ tree.Node) (tree.Content, error) { return tree.Bytes(s[name]), nil }})
	return agentsOf(t, slices.DeleteFunc(slices.Clone(agent.All()), func(a reader.Agent) bool { return a.ID != id }))[0], nil
}

// state is the agent with some rules written.
type state struct {
	*decide.Agent
	all     snapshot
	files   map[string]writer.Updated
	answers map[effect.Action]decide.Answer
}

// Ask remembers each answer, since the check and the table ask the same.
func (s state) Ask(action effect.Action) decide.Answer {
	if _, known := s.answers[action]; !known {
		s.answers[action] = s.Agent.Ask(action)
	}
	return s.answers[action]
}

// losesRulesTo reports whether a fault is in a file with rules of sync's, or takes such a file with it.
func (s state) losesRulesTo(fault *effect.Effect) bool {
	return len(s.files[fault.Place.Path].Own) > 0 || slices.ContainsFunc(s.Settings, func(e *effect.Effect) bool {
		_, isOwn := s.ruleAt(e.Place)
		return isOwn && s.Loaders(e)[0].Dropped && path.Dir(e.Place.Path) == path.Dir(fault.Place.Path)
	})
}

// ruleAt returns the rule of sync's own that stands at a place.
func (s state) ruleAt(place effect.Place) (writer.Rule, bool) {
	for _, written := range s.files[place.Path].Own {
		if written.Form != writer.Holder && written.Span.Start <= place.Span.Start && place.Span.Start < written.Span.End {
			return written.Rule, true
		}
	}
	return writer.Rule{}, false
}

func (s state) lineOf(place effect.Place) int {
	return document.Decode(s.all[place.Path]).Position(place.Span.Start).Line
}
