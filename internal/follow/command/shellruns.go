package command

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ontrust/ontrust/internal/follow/command/tool"
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/judge"
	"github.com/ontrust/ontrust/internal/follow/walk"
)

const (
	// maxRecording bounds the runs inside each other that are recorded, since each keeps a copy of what the innermost does.
	maxRecording = 2
	// maxHeldRuns bounds the size of the recordings that a follower keeps.
	maxHeldRuns = 100_000
)

// shellRuns holds the runs of shell scripts that can be replayed.
type shellRuns struct {
	byKey map[shellRunKey]*shellRun
	held  int
}

// shellRunKey is what a shell script is given. Its run also depends on the functions that it inherits, and on what its recording checks.
type shellRunKey struct {
	path, root, pluginRoot, dir, config string
	// given spells out the arguments, the choices that they are a reading of, and the exported variables.
	given   string
	streams tool.Streams
	branching
	doubt                      event.Doubt
	running                    judge.Answers
	inDependency, usedItsInput bool
}

// shellRun is what one run of a shell script did.
type shellRun struct {
	recording *walk.Recording
	functions []*syntax.Stmt
	output    string
	reply     judge.Reply
	// inputUses and madeCode are what it added to those counts.
	inputUses, madeCode int
}

// followOnce follows a script in a shell of its own, unless another run of it has had all the same to go on.
func (f frame) followOnce(realPath string, args []string, follow func() string) string {
	if f.round != nil || f.calls.Recursing() || f.Search != nil || f.Reply.Approval != nil {
		return follow()
	}
	given := walk.Key(walk.Key(args...), walk.Key(f.Choices...), f.proc.Environment())
	key := shellRunKey{
		path: realPath, root: f.Root, pluginRoot: f.PluginRoot, dir: f.Dir, config: f.Config, given: given, streams: f.Streams,
		branching: f.branching, doubt: f.Doubt, running: f.Reply.Running, inDependency: f.InDependency, usedItsInput: f.InputUses > 0,
	}
	functions := f.proc.FunctionBodies()
	f.Spend(len(given)/walk.BytesPerStep + len(functions)/8)
	if done := f.shellRuns.byKey[key]; done != nil && slices.Equal(done.functions, functions) && f.Replay(done.recording, false) {
		reply := done.reply
		reply.Returned, reply.Exited, reply.Approval = f.Reply.Returned, f.Reply.Exited, f.Rebased(reply.Approval, done.recording)
		f.Reply, f.InputUses, f.madeCode = reply, f.InputUses+done.inputUses, f.madeCode+done.madeCode
		return done.output
	}
	if f.Recordings() >= maxRecording || f.shellRuns.held > maxHeldRuns {
		return follow()
	}
	skips := f.scripts.Skips()
	done := &shellRun{functions: functions, inputUses: -f.InputUses, madeCode: -f.madeCode}
	done.recording = f.Recorded(func() { done.output = follow() })
	done.reply, done.inputUses, done.madeCode = f.Reply, done.inputUses+f.InputUses, done.madeCode+f.madeCode
	// A limit that was met may be one of depth, which another command need not meet.
	if done.recording != nil && !f.Limited && f.scripts.Skips() == skips {
		f.shellRuns.byKey[key] = done
		f.shellRuns.held += 1 + done.recording.Size() + len(functions) + len(given)/walk.BytesPerStep
	}
	return done.output
}
