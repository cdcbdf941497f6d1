package partial

import (
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/model/effect"
)

// Origin is a sort of place that data comes from. Origins are bit flags, so one value can name a set.
type Origin uint32

// The origins.
const (
	// Download is a response from another host.
	Download Origin = 1 << iota
	// Socket is what the other end of a raw connection sends.
	Socket
	// Decoded is text that was stored in a form that people cannot read.
	Decoded
	// Scrambled is constant text that was reversed or had its letters swapped.
	Scrambled
	// Encoded is data that the script itself encoded, so decoding it reveals nothing.
	Encoded
	// Packed is the content of an archive or binary file in the repository.
	Packed
	// File is the whole content of a repository file.
	File
	// Excerpt is part of a repository file, or an edited copy.
	Excerpt
	// Credential is one well-known secret.
	Credential
	// SecretStore is a collection of mixed settings and secrets, such as the environment.
	SecretStore
	// Input is what the agent tells a hook.
	Input
	// User is a value from the user's machine, which the repository does not choose.
	User
	// NamedPipe is what another process writes to a FIFO.
	NamedPipe
	// Session is the output of a shell that someone else is typing into.
	Session
	// Merged stands for values that a bound has merged, so that only their origins are left.
	Merged
	// Unlisted goes with Merged when some of those values were notable. UnlistedFile is the content of a file that is so named.
	Unlisted
	UnlistedFile
	// Numbers is a table of numbers or the result of XOR, which may spell text.
	Numbers
	// CharCode is one character, written as its code.
	CharCode
	// VariableNames is the names of all the environment's variables.
	VariableNames
	// PlainName is text with no folder in it, such as a date or a number. Any change takes this away.
	PlainName
	// InputPath is the path of the file that the agent is working on, as it tells a hook. Any change takes this away too.
	InputPath
	// Listed is the path of a file in the repository, as a listing gives it. Any change takes this away too.
	Listed
)

const (
	// Secret is either sort of secret.
	Secret = Credential | SecretStore
	// Hidden is text that was written so that people cannot read it.
	Hidden = Decoded | Scrambled
	// Foreign is text that no reviewer of the repository has read.
	Foreign = Download | Socket | Hidden | Packed
	// AsGiven are the origins that vouch for a text only as long as it is unchanged.
	AsGiven = PlainName | InputPath | Listed
)

// Environment is the name of the mark on all the variables together.
const Environment = "the whole environment"

// maxNamesakes bounds the marks of one origin whose names each matter. One mark named Others stands for the rest.
const (
	maxNamesakes = 16
	named        = Secret | File | Excerpt
)

// Others is the name of a mark that stands for several of one origin.
const Others = "a further one"

// Mark records one origin of a value.
type Mark struct {
	Origin Origin
	// Name is the address, variable, file or decoder.
	Name string
	// Place is where the value was obtained.
	Place effect.Place
	// Selection is set on an excerpt that nothing has changed since it was picked out.
	Selection Selection
	// Part is set when the value is only a piece of what Name holds, and Chosen when it is one of several alternatives.
	Part, Chosen bool
	// Scripted is set when a script obtained the value, and not the shell.
	Scripted bool
}

// Selection is a program that picks part of a file, such as jq, and what it is told to pick.
type Selection struct{ Program, Expression string }

// Marks is a set of marks. Its methods never change it.
type Marks []Mark

// Find returns the first mark that has one of the origins.
func (m Marks) Find(origins Origin) (Mark, bool) {
	for _, mark := range m {
		if mark.Origin&origins != 0 {
			return mark, true
		}
	}
	return Mark{}, false
}

// Has reports whether a mark has one of the origins.
func (m Marks) Has(origins Origin) bool { return m.Origins()&origins != 0 }

// Origins returns the set of the marks' origins.
func (m Marks) Origins() Origin {
	var origins Origin
	for i := range m {
		origins |= m[i].Origin
	}
	return origins
}

// With adds marks.
func (m Marks) With(more ...Mark) Marks {
	if len(m) == 0 && len(more) <= 1 {
		return slices.Clone(more)
	}
	m = slices.Clip(m)
	for i := range more {
		has, namesakes := m.count(&more[i])
		if has || namesakes > maxNamesakes || namesakes > 0 && more[i].Origin&named == 0 {
			continue
		}
		if len(m) == cap(m) {
			// Doubling, as append does, would be wasted on a set that never grows again.
			m = append(make(Marks, 0, len(m)+len(more)-i), m...)
		}
		if namesakes == maxNamesakes {
			m = append(m, Mark{Origin: more[i].Origin, Name: Others, Place: more[i].Place, Scripted: more[i].Scripted})
		} else {
			m = append(m, more[i])
		}
	}
	return m
}

// Union joins two sets, and gives one of them itself where it can.
func (m Marks) Union(other Marks) Marks {
	if len(m) == 0 || len(m) <= len(other) && &m[0] == &other[0] {
		return other
	}
	return m.With(other...)
}

func (m Marks) count(mark *Mark) (has bool, namesakes int) {
	for i := range m {
		if have := &m[i]; have.Origin == mark.Origin {
			if have.Name == mark.Name && have.Selection == mark.Selection && (!have.Part || mark.Part) && (!have.Chosen || mark.Chosen) {
				return true, 0
			}
			namesakes++
		}
	}
	return false, namesakes
}

// Without removes the marks that have one of the origins.
func (m Marks) Without(origins Origin) Marks {
	if all := m.Origins(); all&origins == 0 {
		return m
	} else if all&^origins == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m), func(mark Mark) bool { return mark.Origin&origins != 0 })
}

// Only keeps the marks that have one of the origins.
func (m Marks) Only(origins Origin) Marks { return m.Without(^origins) }

// Changed returns the set with a change made to each mark that has one of the origins.
func (m Marks) Changed(origins Origin, change func(*Mark)) Marks {
	if !m.Has(origins) {
		return m
	}
	changed := slices.Clone(m)
	for i := range changed {
		if changed[i].Origin&origins != 0 {
			change(&changed[i])
		}
	}
	if slices.Equal(changed, m) {
		return m
	}
	kept := changed[:0]
	for i := range changed {
		if has, _ := kept.count(&changed[i]); !has {
			kept = append(kept, changed[i])
		}
	}
	return kept
}

// Reworded returns the marks of a text that is no longer just what was picked out of a file.
func (m Marks) Reworded() Marks {
	return m.Changed(Excerpt, func(mark *Mark) { mark.Selection = Selection{} })
}

// Edited returns the marks of a text after a change that keeps what it says.
func (m Marks) Edited() Marks {
	return m.Without(Scrambled|AsGiven).Changed(File|Excerpt, func(mark *Mark) { *mark = Mark{Origin: Excerpt, Name: mark.Name} })
}

// Selected returns the marks of one part of a text. One setting out of a store is not the store.
func (m Marks) Selected() Marks {
	if m.Has(SecretStore) {
		m = m.Without(SecretStore).With(Mark{Origin: User})
	}
	return m.Edited().Changed(Credential, func(mark *Mark) { mark.Part = true })
}

// Picked is Selected for a part that can be worked out, if the text is a whole repository file.
func (m Marks) Picked(how Selection) Marks {
	file, ok := m.Find(File)
	if !ok {
		return m.Selected()
	}
	return m.Selected().Without(Excerpt).With(Mark{Origin: Excerpt, Name: file.Name, Selection: how})
}

// OfSetting returns the marks of the part of a text that a name picks. Credential
// files keep some plain settings beside their secrets, and status lines show those.
func (m Marks) OfSetting(name string) Marks {
	if IsPlainSetting(name) {
		return m.Selected().Without(Secret)
	}
	return m.Selected()
}

// IsPlainSetting reports whether a name, pattern or query picks a setting that is no secret.
func IsPlainSetting(selector string) bool {
	switch strings.Trim(selector, `^.*:=" `) {
	case "current-context", "namespace", "region", "currentContext", "subscriptionType", "claudeAiOauth.subscriptionType", "registry":
		return true
	}
	return false
}
