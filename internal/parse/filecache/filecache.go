// Package filecache reads and parses each file of a tree once, for every stage of a scan.
package filecache

import (
	"github.com/ontrust/ontrust/internal/ahead"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/parse/document"
)

// Library caches the text and documents of one tree. It is safe for concurrent use, but for Replace.
type Library struct {
	Tree      *tree.Tree
	texts     ahead.Cache[string, loaded[*document.Text]]
	documents ahead.Cache[documentKey, loaded[*document.Document]]
}

type loaded[T any] struct {
	value T
	err   error
}

type documentKey struct {
	path   string
	format document.Format
}

// New returns an empty library over a tree.
func New(t *tree.Tree) *Library { return &Library{Tree: t} }

// Text returns the decoded text at a real path. Every span in a scan refers to it.
func (l *Library) Text(path string) (*document.Text, error) {
	entry := l.texts.Get(path, func() loaded[*document.Text] {
		raw, err := l.Tree.Read(path)
		if err != nil {
			return loaded[*document.Text]{err: err}
		}
		return loaded[*document.Text]{value: document.Decode(raw)}
	})
	return entry.value, entry.err
}

// Replace gives a file another text, for every later stage.
func (l *Library) Replace(path string, text *document.Text) {
	l.texts.Forget(func(key string) bool { return key == path })
	l.documents.Forget(func(key documentKey) bool { return key.path == path })
	l.texts.Get(path, func() loaded[*document.Text] { return loaded[*document.Text]{value: text} })
}

// Document returns the file at a real path, parsed in a format.
func (l *Library) Document(path string, format document.Format) (*document.Document, error) {
	entry := l.documents.Get(documentKey{path, format}, func() (entry loaded[*document.Document]) {
		var text *document.Text
		if text, entry.err = l.Text(path); entry.err == nil {
			entry.value, entry.err = document.Parse(text, format)
		}
		return entry
	})
	return entry.value, entry.err
}

// Parsed returns the file at a real path in the first of the formats that it has been parsed in, or nil.
func (l *Library) Parsed(path string, formats ...document.Format) *document.Document {
	for _, format := range formats {
		if doc := l.documents.Peek(documentKey{path, format}).value; doc != nil {
			return doc
		}
	}
	return nil
}
