// Package state holds what a shell remembers while it runs: its variables, functions and status, and the calls that are unfinished.
package state

import (
	"iter"
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/walk"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// maxSteering bounds the steering variables that are told apart. With more, every program is taken to be steered.
const maxSteering = 32

// alwaysExported are the variables that a user's environment has, so that assigning one changes it for programs too.
var alwaysExported = []string{"PATH", "HOME", "PAGER", "EDITOR"}

// The shell's own state is kept in variables with names that no script can
// assign, so that branches and subshells treat it as they do any other.
const (
	WorkingFolder = "<cwd>"
	FolderStack   = "<dirs>"
	HasLeft       = "<left>"
)

// Variable holds one text, or the items of an array.
type Variable struct {
	Items         []string
	Set, Exported bool
}

// Process is the state of one shell.
type Process struct {
	parent    *Process
	variables map[string]Variable
	// journal holds the values that assignments replaced, so that a branch can be undone.
	journal []change
	// locals holds the values that the running function has hidden.
	locals    map[string]Variable
	Functions map[string][]Function
	Aliases   map[string]string
	// steering holds the names of the variables that have been exported and can steer a program.
	steering  []string
	Traps     []func()
	Status    Status
	Exited    bool
	ExportAll bool
	// ExitOnError is set by set -e.
	ExitOnError bool
}

type change struct {
	name string
	old  Variable
}

// NewProcess returns a shell that another, or nobody, has started.
func NewProcess(parent *Process) *Process {
	p := &Process{parent: parent, variables: map[string]Variable{}}
	if parent != nil {
		p.steering = slices.Clip(parent.steering)
	}
	return p
}

// Lookup finds a variable here, or among those that a parent exports.
func (p *Process) Lookup(name string) Variable {
	for owner := p; owner != nil; owner = owner.parent {
		if v := owner.variables[name]; v.Set && (owner == p || v.Exported) {
			return v
		}
	}
	return Variable{}
}

// Put replaces a variable.
func (p *Process) Put(name string, v Variable) {
	p.journal = append(p.journal, change{name, p.variables[name]})
	p.variables[name] = v
	if v.Exported && len(p.steering) < maxSteering && (known.Steers(name) || effect.RegistryNamedBy(name) != "") && !slices.Contains(p.steering, name) {
		p.steering = append(p.steering, name)
	}
}

// Set assigns a variable.
func (p *Process) Set(name string, items ...string) {
	p.Put(name, Variable{items, true, p.ExportAll || p.Lookup(name).Exported || slices.Contains(alwaysExported, name)})
}

// Export assigns a variable that programs get too.
func (p *Process) Export(name string, items ...string) { p.Put(name, Variable{items, true, true}) }

// Environment spells out the variables that a program which is started now would get.
func (p *Process) Environment() string {
	var assignments []string
	for owner := p; owner != nil; owner = owner.parent {
		for name, v := range owner.variables {
			if v.Set && v.Exported && p.Lookup(name).Exported && (owner == p || !p.variables[name].Set) {
				assignments = append(assignments, name+"= "+walk.Key(p.Lookup(name).Items...))
			}
		}
	}
	slices.Sort(assignments)
	return walk.Key(assignments...)
}

// Undo takes back the assignments since the journal had that length, and returns their last values.
func (p *Process) Undo(length int) map[string]Variable {
	if len(p.journal) == length {
		return nil
	}
	last := map[string]Variable{}
	for _, c := range slices.Backward(p.journal[length:]) {
		if _, seen := last[c.name]; !seen {
			last[c.name] = p.variables[c.name]
		}
		p.variables[c.name] = c.old
	}
	p.journal = p.journal[:length]
	return last
}

// Localise makes a variable return to its present value when the running function ends.
func (p *Process) Localise(name string) {
	if _, hidden := p.locals[name]; p.locals != nil && !hidden {
		p.locals[name] = p.variables[name]
	}
}

// Definitions includes the parent shells' functions, which export -f hands down.
func (p *Process) Definitions(name string) []Function {
	for owner := p; owner != nil; owner = owner.parent {
		if found := owner.Functions[name]; found != nil {
			return found
		}
	}
	return nil
}

// FunctionBodies lists those of all the functions that Definitions can find, in a fixed order.
func (p *Process) FunctionBodies() []*syntax.Stmt {
	var bodies []*syntax.Stmt
	for owner := p; owner != nil; owner = owner.parent {
		for _, name := range slices.Sorted(maps.Keys(owner.Functions)) {
			for _, fn := range owner.Functions[name] {
				bodies = append(bodies, fn.Body)
			}
		}
	}
	return bodies
}

// Function is one definition of a shell function.
type Function struct {
	Body *syntax.Stmt
	Code *walk.Code
}

// Now returns the point that Undo goes back to.
func (p *Process) Now() int { return len(p.journal) }

// Keep returns a function that gives a variable its present value again.
func (p *Process) Keep(name string) (restore func()) {
	old := p.variables[name]
	return func() { p.Put(name, old) }
}

// Call runs the body of a function, with its own arguments and local variables.
func (p *Process) Call(args []string, body func()) {
	outer := p.locals
	p.locals = map[string]Variable{}
	p.Localise("@")
	p.Set("@", args...)
	body()
	for _, local := range slices.Sorted(maps.Keys(p.locals)) {
		p.Put(local, p.locals[local])
	}
	p.locals, p.Status = outer, Checked
}

// Steering returns the exported variables that can steer a program. If there are too many to tell apart, any might.
func (p *Process) Steering(steers func(name string) bool) []string {
	var names []string
	for _, name := range p.steering {
		if p.Lookup(name).Exported && steers(name) || len(p.steering) == maxSteering {
			names = append(names, name)
		}
	}
	return names
}

// changedSince yields each variable that has been assigned since the journal had that length, with the value that it had then.
func (p *Process) changedSince(length int) iter.Seq2[string, Variable] {
	return func(yield func(string, Variable) bool) {
		seen := map[string]bool{}
		for _, c := range p.journal[length:] {
			if !seen[c.name] && !yield(c.name, c.old) {
				return
			}
			seen[c.name] = true
		}
	}
}
