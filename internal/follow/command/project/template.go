package project

import "strings"

// renderTemplate replaces each {{name}} with its value, or with unknown text if it has none.
func (r runner) renderTemplate(text string, valueOf func(name string) (string, bool)) string {
	if !r.Descend() {
		return ""
	}
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "{{")
		name, after, closed := strings.Cut(rest, "}}")
		if !closed {
			return out.String() + r.Afford(text)
		}
		name, text = strings.Trim(name, " -"), after
		out.WriteString(r.Afford(before))
		// A variable that is defined by itself, as one with a default is, gets its value from the user.
		if value, known := valueOf(name); known && !r.shell.Calls().Skips("{{"+name) {
			out.WriteString(r.once("{{"+name, func() string { return r.renderTemplate(value, valueOf) }))
		} else if r.SpendOn(name) {
			out.WriteString(r.Holes.FromUser("{{" + name + "}}"))
		}
	}
}
