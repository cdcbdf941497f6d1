// Package shell reads command lines as bounded syntax trees and plain words. It
// never runs or expands anything.
package shell

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

const (
	maxDepth = 200
	// maxFrames is more stack than the parser needs for maxDepth levels.
	maxFrames = 25 * maxDepth
	// maxTokens keeps a syntax tree to about 400 MB, and admits 4 MiB of short commands.
	maxTokens = 2 << 20
)

// The limits that make a script unreadable.
var (
	ErrTooDeep  = errors.New("shell code is nested more than 200 levels deep")
	ErrTooLarge = errors.New("shell code has too many words")
)

// Parse reads src as bash or, failing that, as zsh or mksh. The tree is shallow
// enough to walk recursively: a chain of hundreds of && or | is regrouped, with
// its commands still in order.
func Parse(src string) (*syntax.File, error) {
	if tooLarge(src) {
		return nil, ErrTooLarge
	}
	var first error
	for _, dialect := range [...]syntax.LangVariant{syntax.LangBash, syntax.LangZsh, syntax.LangMirBSDKorn} {
		file, err := parseAs(src, dialect, false)
		if errors.Is(err, ErrTooDeep) {
			file, err = parseJoined(dialect, src)
		}
		if err == nil || errors.Is(err, ErrTooDeep) {
			return file, err
		}
		if first == nil {
			first = err
		}
	}
	return nil, first
}

// parsers are reused, since each has buffers that are larger than most commands.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

func parseAs(src string, dialect syntax.LangVariant, keepsComments bool) (file *syntax.File, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			file, err = nil, fmt.Errorf("shell code could not be parsed: %v", cause)
		}
	}()
	input := &guardedReader{src: strings.NewReader(src)}
	parser, _ := parsers.Get().(*syntax.Parser)
	syntax.Variant(dialect)(parser)
	syntax.KeepComments(keepsComments)(parser)
	if file, err = parser.Parse(input, ""); err == nil {
		parsers.Put(parser)
	}
	switch {
	case input.tripped || err == nil && !limitDepth(file):
		return nil, ErrTooDeep
	case err != nil:
		return nil, err
	}
	return file, nil
}

// guardedReader cuts the parser's input off once its stack is too deep. The
// parser reads a kilobyte at a time, so it cannot get much deeper between
// checks. Unlike counting brackets, this covers every kind of nesting and is
// not misled by quotes, comments or here-documents.
type guardedReader struct {
	src     *strings.Reader
	tripped bool
}

func (r *guardedReader) Read(p []byte) (int, error) {
	var frame [1]uintptr
	// Walking the stack is slow, and before the first read there is nothing to find.
	if unread := r.src.Len(); r.tripped || unread > 0 && int64(unread) < r.src.Size() && runtime.Callers(maxFrames, frame[:]) > 0 {
		r.tripped = true
		return 0, ErrTooDeep
	}
	return r.src.Read(p[:min(len(p), 1024)])
}

// tooLarge estimates the size of the tree from the bytes that can start a node.
func tooLarge(src string) bool {
	tokens := 0
	for i := 1; i < len(src); i++ {
		switch src[i] {
		case '#':
			// This may be inside a string or a word, so only text that could start nothing there is passed over.
			if src[i-1] == '\n' {
				for i+1 < len(src) && !strings.ContainsRune("\n$`\"'\\(){}[];|&", rune(src[i+1])) {
					i++
				}
			}
		case ';', '|', '&', '\n', '(', '`':
			if src[i-1] != src[i] || src[i] == '`' {
				tokens += 2
			}
		case ' ', '\t':
			if src[i-1] > ' ' {
				tokens++
			}
		case '$', '"', '\'', '<', '>', '+', ',':
			tokens++
		}
	}
	return tokens > maxTokens
}
