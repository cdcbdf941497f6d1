package ci

import (
	"path"
	"slices"
	"strconv"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/follow/command/recipe"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/model/rulepattern"
	"github.com/ontrust/ontrust/internal/parse/document"
)

const (
	// maxWork bounds the bytes looked at in one root, since actions and scripts are read once for each caller.
	maxWork = 128 << 20
	// visitCost is the work charged for a step, command or file besides its text.
	visitCost = 512
)

// survey is the state of the search in one root.
type survey struct {
	agents []reader.Agent
	work   int
	// launches counts the launches met so far, and visits the files followed.
	launches, visits int
	// answered is what the latest launch would answer, if it reads an outsider's text.
	answered *answer
	// called holds the files that some other file has called.
	called map[string]bool
	// barren holds the scripts and recipes that are known to launch nothing.
	barren map[string]bool
	books  map[string]*recipe.Book
	// callable holds the actions, reusable workflows and scripts, which are best judged from their callers.
	callable []callable
}

type callable struct {
	file *reader.File
	read func()
}

// frame is what surrounds a step or a command. It is passed by value, so that a callee's changes stay its own.
type frame struct {
	file *reader.File
	load reader.Loading
	vars *variables
	// dir is the working folder, from the top of the tree.
	dir string
	// callers names what is being read further out, so that a cycle ends.
	callers []string
	windows bool
	answers answers
	exposure
}

func newFrame(f *reader.File, load reader.Loading) frame {
	return frame{file: f, load: load, dir: f.Root.Dir, callers: []string{f.Path}}
}

func (at *frame) hold(more answers) {
	for _, h := range more {
		at.answers.add(h)
	}
}

// afford charges for work, and reports the file once when the limit is passed.
func (s *survey) afford(f *reader.File, bytes int) bool {
	if s.work > maxWork {
		return false
	}
	if s.work += bytes + visitCost; s.work > maxWork {
		f.Unscannable(document.Span{}, "runs more steps and scripts than a scan follows")
	}
	return s.work <= maxWork
}

// enter moves a frame into the file that the text at span calls. Part tells the entries of one file apart.
// A name that is no checked-in file, such as one in a submodule, is passed over: most have nothing to do with agents.
func (s *survey) enter(at frame, span document.Span, name, part string) (frame, bool) {
	name = path.Clean(name)
	if rulepattern.Outside(name) || !s.afford(at.file, len(name)) {
		return at, false
	}
	tree := at.file.Root.Library().Tree
	resolved, err := tree.Resolve(name)
	key := resolved.Path + part
	if err != nil || !resolved.Mode.IsRegular() || s.barren[key] || slices.Contains(at.callers, key) {
		return at, false
	}
	at.callers = append(slices.Clip(at.callers), key)
	if resolved.Path == at.file.Path {
		return at, len(at.callers) <= maxNesting
	}
	s.visits++
	files := at.file.For(strconv.Itoa(s.visits)).FollowAt(span, name)
	if len(files) == 0 {
		return at, false
	}
	at.file = files[0]
	mark(&s.called, at.file.Path)
	return at, true
}

func mark(set *map[string]bool, key string) {
	if *set == nil {
		*set = map[string]bool{}
	}
	(*set)[key] = true
}

// readUncalled reads the actions, reusable workflows and scripts that nothing in the repository calls.
func (s *survey) readUncalled() {
	for _, c := range s.callable {
		if !s.called[c.file.Path] {
			c.read()
		}
	}
}

// as returns the frame's file as a launched agent loads it.
func (s *survey) as(at frame, id findings.AgentID) *reader.File {
	for i := range s.agents {
		if s.agents[i].ID == id {
			return at.file.Launched(&s.agents[i], at.load)
		}
	}
	return at.file
}

// launch records that the text at span starts an agent.
func (s *survey) launch(at frame, span document.Span, address string, agent invocation) {
	s.launches++
	launch := effect.Launch{
		Program: agent.program, Bypass: agent.bypass,
		Outsider: at.outsider(), Tools: agent.toolsUnder(at.exposure), Secrets: at.secret(agent.shielded),
	}
	if launch.Outsider != "" {
		s.answered = &answer{agent, &at}
	}
	if agent.unconfirmed {
		at.load = at.load.Unconfirmed()
	}
	s.as(at, agent.id).AddAt(span, address, launch, at.load)
}

// parseShared parses YAML that is mostly not about agents.
func parseShared(f *reader.File) *document.Node {
	return f.Parse(reader.Syntax{Format: document.YAML, Shared: true})
}
