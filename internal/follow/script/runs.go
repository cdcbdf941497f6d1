package script

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/judge"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// runKey is all that the run of a file depends on, but for the files that its command has written.
type runKey struct {
	path, root, pluginRoot, dir, config, pkg string
	language                                 known.Language
	untaken, inDependency                    bool
	// given spells out the arguments, the input and the variables, as far as the run depends on them.
	given string
}

// run is what one evaluation of a program did.
type run struct {
	recording *walk.Recording
	output    string
	reply     judge.Reply
	// hasSkips is set if it left something out because its group had told of that.
	hasSkips bool
}

// Run follows a program, and returns what it prints and what that tells the agent. A file that several commands share is followed
// once. Once its runs have grown costly, that holds even for other arguments, unless they are notable.
func (s *Scripts) Run(at walk.Cursor, shell Shell, program Program) (output string, reply judge.Reply) {
	isInner := s.group != nil
	s.Together(func() { output, reply = s.run(at, shell, program, isInner) })
	return output, reply
}

func (s *Scripts) run(at walk.Cursor, shell Shell, program Program, isInner bool) (string, judge.Reply) {
	if program.Path == "" {
		done, _ := s.record(at, shell, program, runKey{})
		return done.output, done.reply
	}
	rough := runKey{program.Path, at.Root, at.PluginRoot, at.Dir, at.Config, program.Package, program.Language, at.Doubt.Has(event.Untaken), at.InDependency, ""}
	withoutArgs, exact := rough, rough
	withoutArgs.given = walk.Key(program.Input, program.Variables)
	exact.given = walk.Key(program.Input, program.Variables, walk.Key(program.Args...))
	at.SpendOn(exact.given)
	for _, key := range [...]runKey{withoutArgs, exact} {
		if done := s.runs[key]; done != nil && at.Replay(done.recording, false) {
			return s.replayed(&at, done)
		}
	}
	rough.given = program.notableParts(at.Holes)
	if !partial.Known(rough.dir) {
		rough.dir = ""
	}
	taken := rough
	taken.untaken = false
	isTold := rough.untaken && s.runs[taken] != nil && at.HasHeard(s.runs[taken].recording)
	if since := max(s.active[taken], s.active[rough]); since > 0 {
		isTold = true
		at.LeaveOut(since)
	} else if isTold {
		s.group.skips++
	}
	if done := s.runs[rough]; isTold || done != nil && at.Replay(done.recording, true) {
		at.NotUnderstood(event.NoRow, "runs "+effect.Quote(program.Path)+" again, and is not followed for these arguments", "")
		if done == nil {
			return "", judge.NewReply()
		}
		return s.replayed(&at, done)
	}
	skips := s.group.skips
	done, ev := s.record(at, shell, program, rough)
	if done.recording != nil {
		if isInner && s.group.skips > skips {
			done.hasSkips = true
			s.group.partial = append(s.group.partial, exact, withoutArgs, rough)
		}
		if s.runs[exact] = done; !ev.usedArgs {
			s.runs[withoutArgs] = done
		}
		if s.ticks[rough] += ev.meter.total; s.ticks[rough] > freeTicks {
			s.runs[rough] = done
		}
	}
	return done.output, done.reply
}

func (s *Scripts) record(at walk.Cursor, shell Shell, program Program, key runKey) (done *run, ev *evaluator) {
	outer, wasActive := at.Reply, s.active[key]
	at.Reply, s.active[key], done = judge.NewReply(), at.Recordings()+1, &run{}
	done.recording = at.Recorded(func() { ev = s.evaluate(at, shell, program) })
	done.output, done.reply = ev.output.String(), at.Reply
	at.Reply, s.active[key] = outer, wasActive
	return done, ev
}

// replayed gives a run's result as it is seen from another command. What the run lacks, the runs around it now lack too.
func (s *Scripts) replayed(at *walk.Cursor, r *run) (string, judge.Reply) {
	if r.hasSkips {
		s.group.skips++
	}
	reply := r.reply
	reply.Approval = at.Rebased(reply.Approval, r.recording)
	return r.output, reply
}

// notableParts spells out as much of what a program is given as could be part of an attack.
func (p Program) notableParts(holes *partial.Table) string {
	var parts strings.Builder
	for _, text := range append(slices.Clip(p.Args), p.Input, p.Variables) {
		if origins := holes.Marks(text).Origins() & (partial.Secret | partial.Foreign); origins != 0 || holes.IsNotable(text) {
			parts.WriteString(holes.Outline(text) + "\x00" + strconv.Itoa(int(origins)))
		}
	}
	return parts.String()
}
