// Package partial represents text that is only partly known before it runs.
//
// Such text is an ordinary string with holes in it. A hole is spelt with Unicode
// noncharacters, which a shell parser takes for letters, so it keeps its
// meaning through concatenation, quoting and being parsed again by eval.
package partial

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/ontrust/ontrust/internal/model/effect"
)

const (
	holeStart  = "\uFDD0"
	holeEnd    = "\uFDD1"
	fieldBreak = "\uFDD2"

	maxLabel  = 60
	maxDigits = 9
	// scansPerCopy is how much cheaper it is to look for holes than to copy text.
	scansPerCopy = 8
)

type hole struct {
	label string
	marks Marks
	// options are the texts that the hole may stand for, if they can be listed.
	// They hold choices of their own until they are flattened.
	options []string
	flat    bool
	// weighed is set once notable has been worked out.
	weighed, notable bool
}

// Table gives meaning to the holes in texts. Its zero value is empty.
type Table struct {
	holes   []*hole
	byLabel map[string]int
	work    int
}

// TakeWork returns the number of bytes that the table has gone through since it was last asked.
func (t *Table) TakeWork() int {
	work := t.work
	t.work = 0
	return work
}

// Known reports whether a text has no holes.
func Known(text string) bool { return !strings.Contains(text, holeStart) }

// Unknown returns a hole that is shown as label. Equal calls return equal
// texts, so that a path built twice from the same parts names the same file.
func (t *Table) Unknown(label string, marks ...Mark) string {
	label = shortened(label)
	if id, ok := t.byLabel[label]; ok && slices.Equal(t.holes[id].marks, marks) {
		return spell(id)
	}
	if t.byLabel == nil {
		t.byLabel = map[string]int{}
	}
	t.byLabel[label] = len(t.holes)
	return t.add(hole{label: label, marks: marks})
}

// Fresh is like Unknown, but the hole equals no other.
func (t *Table) Fresh(label string, marks Marks) string {
	return t.add(hole{label: shortened(label), marks: marks})
}

func shortened(label string) string {
	if len(label) > maxLabel {
		return strings.ToValidUTF8(label[:maxLabel], "") + "…"
	}
	return label
}

// Derived returns unknown text that is computed from other texts.
func (t *Table) Derived(label string, from ...string) string {
	return t.Unknown(label, t.Vouched(t.Marks(from...), from...)...)
}

// FromUser returns text that only the user's machine can supply.
func (t *Table) FromUser(label string) string { return t.Unknown(label, Mark{Origin: User}) }

func (t *Table) add(h hole) string {
	t.holes = append(t.holes, &h)
	return spell(len(t.holes) - 1)
}

func spell(id int) string { return holeStart + strconv.Itoa(id) + holeEnd }

// piece is a stretch of known text, or one hole.
type piece struct {
	text string
	hole *hole
}

func (t *Table) pieces(text string) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		t.work += len(text) / scansPerCopy
		for text != "" {
			next := t.first(text)
			if !yield(next) {
				return
			}
			text = text[len(next.text):]
		}
	}
}

func (t *Table) first(text string) piece {
	if rest, ok := strings.CutPrefix(text, holeStart); ok {
		id, digits := 0, 0
		for ; digits < min(len(rest), maxDigits) && rest[digits]-'0' <= 9; digits++ {
			id = 10*id + int(rest[digits]-'0')
		}
		if digits > 0 && id < len(t.holes) && strings.HasPrefix(rest[digits:], holeEnd) {
			return piece{text[:len(holeStart)+digits+len(holeEnd)], t.holes[id]}
		}
		return piece{text: holeStart}
	}
	known, _, _ := strings.Cut(text, holeStart)
	return piece{text: known}
}

// Marks returns what is known about the origin of the texts' holes.
func (t *Table) Marks(texts ...string) Marks {
	var marks Marks
	for _, text := range texts {
		if Known(text) {
			continue
		}
		for p := range t.pieces(text) {
			if p.hole != nil {
				marks = marks.Union(p.hole.marks)
			}
		}
	}
	return marks
}

// Leading returns the marks of the hole that a text starts with, if it does.
func (t *Table) Leading(text string) (Marks, bool) {
	if first := t.first(strings.TrimSpace(text)); first.hole != nil {
		return first.hole.marks, true
	}
	return nil, false
}

// Whole reports whether a text is one hole and nothing else, blanks aside.
func (t *Table) Whole(text string) bool {
	text = strings.TrimSpace(text)
	first := t.first(text)
	return first.hole != nil && first.text == text
}

// Tail returns the known text after the last hole.
func Tail(text string) string {
	if end := strings.LastIndex(text, holeEnd); end >= 0 {
		return text[end+len(holeEnd):]
	}
	return text
}

// Show writes a text for people, with each hole as its label and repository paths starting at the top of the tree.
func (t *Table) Show(text string) string {
	return WithoutTop(t.rewrite(text, func(p piece) string { return p.hole.label }))
}

// Quote is Show for a text that stands in a sentence.
func (t *Table) Quote(text string) string { return effect.Quote(t.Show(text)) }

// Spelt returns all the known text of every reading, in no useful order, without listing the readings.
func (t *Table) Spelt(text string) string {
	var out strings.Builder
	seen := map[*hole]bool{}
	var spell func(text string)
	spell = func(text string) {
		for p := range t.pieces(text) {
			if p.hole == nil {
				out.WriteString(p.text)
			} else if !seen[p.hole] {
				seen[p.hole] = true
				for _, option := range p.hole.options {
					spell(option)
				}
			}
		}
	}
	spell(text)
	return out.String()
}

// Respell replaces each hole with what a function makes of its label.
func (t *Table) Respell(text string, spell func(label string) string) string {
	return t.rewrite(text, func(p piece) string { return spell(p.hole.label) })
}

// Name replaces every hole with a mark that bears a name. Unlike a hole, that is the same in every scan.
func (t *Table) Name(text, name string) string { return t.Fill(text, holeStart+"#"+name+holeEnd) }

// Fill replaces every hole with one filler.
func (t *Table) Fill(text, filler string) string {
	return t.rewrite(text, func(piece) string { return filler })
}

func (t *Table) rewrite(text string, replace func(piece) string) string {
	if Known(text) {
		return text
	}
	var room [16]string
	parts := room[:0]
	for p := range t.pieces(text) {
		if p.hole != nil {
			p.text = replace(p)
		}
		parts = append(parts, p.text)
	}
	return strings.Join(parts, "")
}
