package script

import (
	"maps"
	"slices"
)

type scope struct {
	parent     *scope
	names      map[string]*variable
	isFunction bool
}

// variable is a name, a field or a position. Its value is nil in a branch that has not set it.
type variable struct {
	value *value
	// born is the evaluator's clock when it was made.
	born int
	// owner is the list or object that it is in, if any.
	owner   *parts
	readers *readers
}

func (s *scope) find(name string) *variable {
	for ; s != nil; s = s.parent {
		if found := s.names[name]; found != nil {
			return found
		}
	}
	return nil
}

func (s *scope) function() *scope {
	for !s.isFunction {
		s = s.parent
	}
	return s
}

func (s *scope) put(name string, v *variable) {
	if s.names == nil {
		s.names = map[string]*variable{}
	}
	s.names[name] = v
}

func (s *scope) sortedNames() []string { return slices.Sorted(maps.Keys(s.names)) }

func (s *scope) values() []*value {
	var values []*value
	for _, name := range s.sortedNames() {
		values = append(values, s.names[name].value)
	}
	return values
}
