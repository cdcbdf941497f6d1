package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ontrust/ontrust/internal/terminal"
)

// WriteJSON writes a value as JSON that is also harmless to print: the
// characters that reorder or hide text are written as escapes.
func WriteJSON[T any](w io.Writer, value T, oneLine bool) error {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if !oneLine {
		encoder.SetIndent("", "  ")
	}
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := w.Write(escapeHazards(buffer.Bytes()))
	return err
}

// escapeHazards relies on such characters occurring only inside strings, apart from the encoder's own newlines.
func escapeHazards(encoded []byte) []byte {
	isHazard := func(r rune) bool { return r != '\n' && terminal.IsHazard(r) }
	var out []byte
	for {
		i := bytes.IndexFunc(encoded, isHazard)
		if i < 0 && out == nil {
			return encoded
		} else if i < 0 {
			return append(out, encoded...)
		}
		r, size := utf8.DecodeRune(encoded[i:])
		out = append(out, encoded[:i]...)
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
		encoded = encoded[i+size:]
	}
}
