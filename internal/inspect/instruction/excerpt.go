package instruction

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ontrust/ontrust/internal/parse/document"
)

// excerpt is text that is put together from pieces of a source, and knows where each came from.
type excerpt struct {
	text string
	// cuts are the starts of the pieces. With none, the text is the source itself.
	cuts []cut
}

type cut struct{ at, source int }

func (e excerpt) offset(at int) int {
	i := sort.Search(len(e.cuts), func(i int) bool { return e.cuts[i].at > at })
	if i == 0 {
		return at
	}
	return e.cuts[i-1].source + at - e.cuts[i-1].at
}

// span returns where a part of the text is in the source.
func (e excerpt) span(start, end int) document.Span {
	if start == end {
		return document.Span{Start: e.offset(start), End: e.offset(start)}
	}
	return document.Span{Start: e.offset(start), End: e.offset(end-1) + 1}
}

// join returns the parts of a source, with a separator of at most one byte between them.
func join(source string, parts []document.Span, separator string) excerpt {
	if len(parts) == 1 {
		return excerpt{source[parts[0].Start:parts[0].End], []cut{{0, parts[0].Start}}}
	}
	var text strings.Builder
	cuts := make([]cut, len(parts))
	for i, part := range parts {
		if i > 0 {
			text.WriteString(separator)
		}
		cuts[i] = cut{text.Len(), part.Start}
		text.WriteString(source[part.Start:part.End])
	}
	return excerpt{text.String(), cuts}
}

// asRead returns a text as a model takes it: without characters that show as nothing, and with wide letters and odd blanks made plain.
func asRead(source string) excerpt {
	var (
		text strings.Builder
		cuts []cut
		done int
	)
	for at := 0; at < len(source); at++ {
		if source[at] < utf8.RuneSelf {
			continue
		}
		r, size := utf8.DecodeRuneInString(source[at:])
		if plain, changes := plainForm(r); changes {
			text.WriteString(source[done:at])
			text.WriteString(plain)
			done = at + size
			cuts = append(cuts, cut{text.Len(), done})
		}
		at += size - 1
	}
	if cuts == nil {
		return excerpt{text: source}
	}
	text.WriteString(source[done:])
	return excerpt{text.String(), cuts}
}

func plainForm(r rune) (plain string, changes bool) {
	const firstWide, lastWide, graphemeJoiner = '\uff01', '\uff5e', '\u034f'
	switch {
	case r >= firstWide && r <= lastWide:
		return string(r - firstWide + '!'), true
	case unicode.Is(unicode.Zs, r):
		return " ", true
	default:
		return "", r == graphemeJoiner || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
	}
}

// place returns where a part of one of its blocks is in the text as it was written.
func (e excerpt) place(b block, start, end int) document.Span {
	span := b.span(start, end)
	return e.span(span.Start, span.End)
}

// command returns a part of a block without the blanks and the prompt sign around it.
func (e excerpt) command(b block, start, end int) Command {
	written := b.text[start:end]
	line := strings.TrimPrefix(strings.TrimSpace(written), "$ ")
	start += strings.Index(written, line)
	return Command{Span: e.place(b, start, start+len(line)), Line: line}
}
