package readertest

import "strings"

// Outline describes the effects by kind and loading alone, for tables of many keys:
//
//	run session trust; deny read use none
func (r Result) Outline() string {
	var parts []string
	for _, e := range r.Effects {
		words := []string{kindOf(e)}
		for _, loader := range e.Loaders {
			words = append(words, strings.TrimPrefix(describe(loader, e.Site), string(loader.Agent)+" "))
		}
		parts = append(parts, strings.Join(words, " "))
	}
	return strings.Join(parts, "; ")
}
