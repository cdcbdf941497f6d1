package partial

import (
	"slices"
	"strings"
)

const (
	// maxOptions bounds the ordinary options of one choice. With the notable ones, there may be notableTimes as many.
	maxOptions   = 64
	notableTimes = 4
	// maxChoiceBytes bounds the options of one choice together.
	maxChoiceBytes = 256 << 10
)

// flatten lists a choice's options so that none holds a choice, which is put off until they are needed.
// Those past the bounds become one merged option.
func (t *Table) flatten(choice *hole) []string {
	if !choice.flat && choice.options != nil {
		choice.options, choice.flat = t.flattened(choice, maxOptions), true
	}
	return choice.options
}

// Thinned returns a text with no more than so many ordinary readings, and the number of its readings. The others are merged.
func (t *Table) Thinned(text string, ordinary int) (string, int) {
	options := t.flattened(&hole{options: []string{text}}, ordinary)
	if len(options) == 1 {
		return options[0], 1
	}
	return t.add(hole{label: "…", marks: t.Marks(text).Union(t.Marks(options[len(options)-1])), options: options, flat: true}), len(options)
}

func (t *Table) flattened(choice *hole, ordinary int) []string {
	var flat, rest []string
	seen, size := map[string]bool{}, 0
	for _, option := range t.leaves(choice) {
		if size > maxChoiceBytes {
			rest = append(rest, option)
			continue
		}
		for text := range t.Texts(option) {
			if size += len(text) + 1; size > maxChoiceBytes {
				rest = append(rest, option)
				break
			}
			if !seen[text] {
				seen[text], flat = true, append(flat, text)
			}
		}
	}
	t.work += size
	if len(flat) > ordinary {
		flat, rest = t.thin(flat, rest, ordinary)
	}
	if rest != nil {
		flat = append(flat, t.merge(rest))
	}
	return flat
}

// leaves opens the options that are nothing but a choice, as a variable that many branches assign leaves them.
func (t *Table) leaves(choice *hole) []string {
	var leaves []string
	opened := map[*hole]bool{}
	pending := slices.Clone(choice.options)
	slices.Reverse(pending)
	for len(pending) > 0 {
		option := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		t.work += readingWork
		switch first := t.first(option); {
		case first.hole == nil || first.text != option || first.hole.options == nil || first.hole.flat:
			leaves = append(leaves, option)
		case !opened[first.hole]:
			opened[first.hole] = true
			for _, inner := range slices.Backward(first.hole.options) {
				pending = append(pending, inner)
			}
		}
	}
	return leaves
}

// thin keeps the options that bring a new word, since a command that gains flags one condition at a
// time has few of those. Past the ordinary bound it keeps only the notable ones. It adds the others to rest.
func (t *Table) thin(options, rest []string, ordinary int) (kept, merged []string) {
	// A word is new as the first of an option, and again as a later one.
	firsts, others := map[string]bool{}, make(map[string]bool, len(options))
	for at, option := range options {
		if len(kept) == ordinary*notableTimes {
			return kept, append(rest, options[at:]...)
		}
		isNew, isNotable, seen := false, false, firsts
		meet := func(word string) {
			if !seen[word] {
				seen[word], isNew = true, true
				isNotable = isNotable || len(kept) >= ordinary && t.IsNotable(word)
			}
			seen = others
		}
		for word := range strings.FieldsFuncSeq(option, partsWords) {
			meet(word)
		}
		meet("")
		if isNew && len(kept) < ordinary || isNotable {
			kept = append(kept, option)
		} else {
			rest = append(rest, option)
		}
	}
	return kept, rest
}

// partsWords reports whether a character stands between the items of a command line, a list or a pattern.
func partsWords(r rune) bool { return r <= ' ' || r == '|' || r == ',' }

// merge returns one text for several: their common start, and then a hole with all their origins.
func (t *Table) merge(texts []string) string {
	common, _, _ := strings.Cut(texts[0], holeStart)
	for _, text := range texts[1:] {
		n := 0
		for n < len(common) && n < len(text) && common[n] == text[n] {
			n++
		}
		common = common[:n]
	}
	if common != "" && !slices.ContainsFunc(texts, func(text string) bool { return len(text) > len(common) && text[len(common)] != ' ' }) {
		common += " " // It is a whole word.
	}
	common, _, _ = strings.Cut(common, fieldBreak)
	marks := t.Vouched(t.Marks(texts...), texts...)
	// What starts on the user's machine names no file of the repository, merged or not.
	if slices.ContainsFunc(texts, func(text string) bool {
		return !strings.HasPrefix(text, holeStart) && !strings.HasPrefix(text, "~/") || t.HasChoice(text)
	}) {
		marks = marks.With(Mark{Origin: Merged})
	}
	if slices.ContainsFunc(texts, func(text string) bool { return t.IsNotable(text[min(len(common), len(text)):]) }) {
		marks = marks.With(Mark{Origin: Merged}, Mark{Origin: Unlisted})
	}
	return strings.ToValidUTF8(common, "") + t.Unknown("…", marks...)
}
