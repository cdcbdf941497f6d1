package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parseJoined reads a source with long runs of comment lines. The parser takes a stack frame for
// each line of a run, so each run is made one line of the same length. Lines that only look like
// comments, as in a here-document, are found by a trial parse and left as they are.
func parseJoined(dialect syntax.LangVariant, src string) (*syntax.File, error) {
	breaks := breaksBetweenComments(src)
	for range 2 {
		if len(breaks) == 0 {
			break
		}
		text := []byte(src)
		for _, offset := range breaks {
			text[offset] = ' '
		}
		trial, err := parseAs(string(text), dialect, true)
		if err != nil {
			return nil, err
		}
		confirmed := insideComments(trial, breaks)
		if len(confirmed) == len(breaks) {
			return parseAs(string(text), dialect, false)
		}
		breaks = confirmed
	}
	return nil, ErrTooDeep
}

// breaksBetweenComments lists the offsets of the line ends between one line that starts with "#" and the next.
func breaksBetweenComments(src string) []int {
	var breaks []int
	kept, offset := 0, 0
	for line := range strings.Lines(src) {
		offset += len(line)
		switch text := strings.TrimLeft(line, " \t\r\n"); {
		case strings.HasPrefix(text, "#"):
			kept = len(breaks)
			breaks = append(breaks, offset-1)
		case text != "":
			breaks = breaks[:kept]
		case len(breaks) > kept:
			breaks = append(breaks, offset-1)
		}
	}
	return breaks[:kept]
}

func insideComments(file *syntax.File, offsets []int) []int {
	var inside []int
	for node := range syntax.Preorder(file) {
		if comment, ok := node.(*syntax.Comment); ok {
			start := int(comment.Hash.Offset())
			from, _ := slices.BinarySearch(offsets, start)
			to, _ := slices.BinarySearch(offsets, start+1+len(comment.Text))
			inside = append(inside, offsets[from:to]...)
		}
	}
	slices.Sort(inside)
	return slices.Compact(inside)
}
