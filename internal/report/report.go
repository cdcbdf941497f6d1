// Package report writes a report in each output format.
package report

import (
	"fmt"
	"io"

	"github.com/ontrust/ontrust/findings"
)

// Format names an output format.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
)

// Formats lists the formats, the default first.
func Formats() []Format { return []Format{Text, JSON} }

// Options adjusts how a report is written.
type Options struct {
	// Verbose shows every finding in full, and every file.
	Verbose bool
	// OneLine writes JSON on a single line, for a run with several targets.
	OneLine bool
}

// Write writes a report in a format.
func Write(w io.Writer, format Format, report *findings.Report, opts Options) error {
	switch format {
	case Text:
		return writeText(w, report, opts)
	case JSON:
		return WriteJSON(w, report, opts.OneLine)
	default:
		return fmt.Errorf("unknown format %q", format)
	}
}
