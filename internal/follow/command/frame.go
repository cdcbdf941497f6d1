package command

import (
	"github.com/ontrust/ontrust/internal/follow/command/expand"
	"github.com/ontrust/ontrust/internal/follow/command/state"
	"github.com/ontrust/ontrust/internal/follow/command/tool"
	"github.com/ontrust/ontrust/internal/follow/walk"
)

// session is what the shells of one command share.
type session struct {
	*Follower
	calls state.Calls
	// madeCode counts the functions that have been defined, and the runs of files that the command has written.
	madeCode int
}

// frame says how the walk came to the shell code that it is in. It is passed
// by value, so a change lasts until the function that made it returns.
type frame struct {
	walk.Cursor
	*session
	proc *state.Process
	code *walk.Code
	tool.Streams
	branching
	// unquoted holds the computed texts that the current command has outside quotes.
	unquoted []string
	// runner names what is running the code, for messages.
	runner string
	// pipeline is one more than the offset at which the enclosing pipeline starts.
	pipeline int
	// depth counts the scripts that have started each other.
	depth int
	// sourced is set while a file is read for its variables.
	sourced bool
}

// branching says how the code that is running was chosen.
type branching struct {
	// dependent is set in a branch that the hook's input selects.
	dependent bool
	// inCondition is set while the command that selects a branch runs.
	inCondition bool
	// looping is set in the body of a loop or a handler.
	looping bool
	// round is the innermost loop whose rounds are not counted, or nil.
	round *state.Round
}

// repeats reports whether the code runs again with other values, so that no test can be decided.
func (f frame) repeats() bool { return f.looping || f.calls.Recursing() }

func (f *Follower) newFrame(at walk.Cursor) frame {
	shared := &session{Follower: f}
	return frame{Cursor: at, session: shared, proc: state.NewProcess(nil), code: &walk.Code{}}
}

// deeper returns the frame for nested code, and reports whether it is within limits.
func (f frame) deeper() (frame, bool) {
	ok := f.Descend()
	return f, ok
}

// through returns the frame for code that the current command leads to.
func (f frame) through(message string) frame {
	f.Step(message)
	return f
}

// read returns the content of a file, or of standard input.
func (f frame) read(name string) string {
	if name == "-" || name == "/dev/stdin" {
		return f.input()
	}
	return f.Disk().Read(name)
}

func (f frame) write(name, content string, appending bool) {
	if appending {
		f.Disk().Append(name, content)
	} else {
		f.Disk().Write(name, content)
	}
}

func (f frame) variables() expand.Variables {
	return expand.Variables{Cursor: f.Cursor, Process: f.proc, Round: f.round}
}

func (f frame) words() expand.Words {
	return expand.Words{Variables: f.variables(), Shell: substitutions(f), Repeats: f.repeats()}
}

func (f frame) tests() expand.Tests { return expand.Tests{Words: f.words()} }
