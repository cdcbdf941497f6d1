package terminal

import (
	"bufio"
	"io"
	"os"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

const (
	defaultWidth = 80
	minWidth     = 40
	maxWidth     = 110
)

// Style is a colour or weight.
type Style []color.Attribute

// The styles that reports use.
var (
	Plain  = Style{}
	Bold   = Style{color.Bold}
	Faint  = Style{color.Faint}
	Red    = Style{color.FgRed, color.Bold}
	Purple = Style{color.FgMagenta, color.Bold}
	Yellow = Style{color.FgYellow, color.Bold}
	Blue   = Style{color.FgCyan}
	Green  = Style{color.FgGreen, color.Bold}
)

// Printer writes lines. It keeps the first write error for Flush.
type Printer struct {
	// Width is the number of columns that text is wrapped to.
	Width  int
	out    *bufio.Writer
	colour bool
	lines  int
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// NewPrinter returns a printer that uses colour only on a terminal, and never under NO_COLOR.
func NewPrinter(w io.Writer) *Printer {
	p := &Printer{Width: defaultWidth, out: bufio.NewWriter(w)}
	if file, ok := w.(*os.File); ok && IsTerminal(w) {
		p.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			p.Width = min(max(width, minWidth), maxWidth)
		}
	}
	return p
}

// Paint escapes text and gives it a style.
func (p *Printer) Paint(style Style, text string) string {
	text = Display(text)
	if !p.colour || len(style) == 0 {
		return text
	}
	painter := color.New(style...)
	painter.EnableColor()
	return painter.Sprint(text)
}

// Line writes parts as one line. Each must be the program's own text, or come from Paint.
func (p *Printer) Line(parts ...string) {
	p.lines++
	_, _ = p.out.WriteString(InertLine(strings.TrimRight(strings.Join(parts, ""), " ")) + "\n") // Flush reports the error.
}

// Paragraph escapes text and wraps it after a lead, such as "  fix: ", with later lines indented to match.
func (p *Printer) Paragraph(lead string, style Style, text string) {
	indent := Width(lead)
	lead = p.Paint(Faint, lead)
	for _, line := range Wrap(Display(text), p.Width-indent) {
		p.Line(lead, p.Paint(style, line))
		lead = strings.Repeat(" ", indent)
	}
}

// Lines returns how many lines have been written.
func (p *Printer) Lines() int { return p.lines }

// Flush writes what is buffered, and returns the first error.
func (p *Printer) Flush() error { return p.out.Flush() }

// Width returns the number of columns that text takes.
func Width(text string) int {
	for i := range len(text) {
		if text[i] >= 0x80 {
			return uniseg.StringWidth(text)
		}
	}
	return len(text)
}

// Wrap breaks text at spaces. A word longer than a line is left whole, so that a path can be copied.
func Wrap(text string, width int) []string {
	var lines []string
	words, start, used := strings.Fields(text), 0, -1
	for i, word := range words {
		size := Width(word)
		if used += 1 + size; used > width && i > start {
			lines, start, used = append(lines, strings.Join(words[start:i], " ")), i, size
		}
	}
	return append(lines, strings.Join(words[start:], " "))
}

// Cut shortens text to a number of columns, ending it with an ellipsis.
func Cut(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	end := 0
	for used, state := 0, -1; ; {
		cluster, _, size, next := uniseg.FirstGraphemeClusterInString(text[end:], state)
		if used += size; cluster == "" || used >= width {
			break
		}
		end, state = end+len(cluster), next
	}
	return text[:end] + "…"
}

// CutStart is Cut, keeping the end of the text.
func CutStart(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	for excess, state := Width(text)-width+1, -1; excess > 0 && text != ""; {
		var size int
		_, text, size, state = uniseg.FirstGraphemeClusterInString(text, state)
		excess -= size
	}
	return "…" + text
}
