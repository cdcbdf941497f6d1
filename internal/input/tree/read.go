package tree

import (
	"bytes"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
)

const (
	// maxHashed bounds the bytes that Digest reads from oversized files.
	maxHashed = 1 << 30
	// maxCachedLinks bounds the bytes of link text that are remembered.
	maxCachedLinks = 16 << 20
	// maxPointerSize is the size limit of a Git LFS pointer.
	maxPointerSize = 1024
)

// Read returns the content of the regular file at a real path. It fails with
// ErrTooLarge, ErrNotRegular, ErrTransformed, ErrPending or an I/O error, and
// never opens a pipe or a device. ErrTransformed comes with the stored bytes.
func (t *Tree) Read(path string) ([]byte, error) {
	content, err := t.open(path)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	if content.Size > MaxFileSize {
		return nil, ErrTooLarge
	}
	return t.readChecked(path, content, MaxFileSize)
}

// Head is like Read for the first n bytes of a file of any size.
func (t *Tree) Head(path string, n int) ([]byte, error) {
	content, err := t.open(path)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := t.readChecked(path, content, max(n, maxPointerSize))
	return data[:min(len(data), max(n, 0))], err
}

func (t *Tree) readChecked(path string, content Content, limit int) ([]byte, error) {
	data, err := content.Start(limit)
	switch {
	case err != nil:
		return nil, err
	case content.Size < maxPointerSize && isLFSPointer(data):
		return data, fmt.Errorf("%w: the file is a Git LFS pointer", ErrTransformed)
	case t.source.Checkout != nil:
		return data, t.source.Checkout(path, data)
	}
	return data, nil
}

// Start reads the content, up to limit bytes of it.
func (c Content) Start(limit int) ([]byte, error) {
	data := make([]byte, min(c.Size, int64(limit)))
	if _, err := io.ReadFull(c, data); err != nil {
		return nil, err
	}
	// A compressed stream tells of a wrong checksum only when it is read past its end.
	if int64(len(data)) == c.Size {
		if _, err := c.Read(make([]byte, 1)); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	return data, nil
}

// isLFSPointer is as lenient as git-lfs, which trims the text and still
// accepts its two former version names.
func isLFSPointer(data []byte) bool {
	data = bytes.TrimSpace(data)
	if !bytes.Contains(data, []byte("oid sha256:")) {
		return false
	}
	for line := range bytes.Lines(data) {
		if !bytes.HasPrefix(line, []byte("ext-")) {
			return bytes.HasPrefix(line, []byte("version https://git-lfs.github.com/spec/")) ||
				bytes.HasPrefix(line, []byte("version https://hawser.github.com/spec/")) ||
				bytes.HasPrefix(line, []byte("version http://git-media.io/v/"))
		}
	}
	return false
}

// Digest returns the git blob id of a regular file, which is the same in a
// folder, a commit and an archive. It fails once it has had to read 1 GiB of
// files that are over MaxFileSize.
func (t *Tree) Digest(path string) (string, error) {
	node, err := t.regular(path)
	if err != nil {
		return "", err
	}
	if t.source.BlobID != nil {
		if id, known := t.source.BlobID(node); known {
			return id, nil
		}
	}
	once, _ := t.digests.LoadOrStore(path, sync.OnceValues(func() (string, error) { return t.hash(path, node) }))
	id, err := once.(func() (string, error))()
	if errors.Is(err, ErrPending) {
		t.digests.Delete(path)
	}
	return id, err
}

func (t *Tree) hash(path string, node Node) (string, error) {
	content, err := t.source.Open(path, node)
	if err != nil {
		return "", err
	}
	defer content.Close()
	if content.Size > maxHashed || content.Size > MaxFileSize && t.hashed.Add(content.Size) > maxHashed {
		return "", errHashBudget
	}
	return content.BlobID()
}

// BlobID reads the content to its end and returns its git SHA-1 in hex.
func (c Content) BlobID() (string, error) {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", c.Size)
	if _, err := io.CopyN(hash, c, c.Size); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// LinkTarget returns the text of the link at a real path.
func (t *Tree) LinkTarget(path string) (string, error) {
	node, err := t.lookup(path)
	if err != nil {
		return "", err
	}
	if node.Mode != Link {
		return "", errNotLink
	}
	return t.linkText(path, node)
}

func (t *Tree) linkText(path string, node Node) (string, error) {
	if text, known := t.links.Load(path); known {
		return text.(string), nil
	}
	content, err := t.source.Open(path, node)
	if err != nil {
		return "", err
	}
	defer content.Close()
	data, err := content.Start(maxLinkSize + 1)
	if err != nil {
		return "", err
	}
	// A checkout passes the text to the system as a C string.
	text, _, _ := strings.Cut(string(data), "\x00")
	if len(text) > maxLinkSize {
		return "", errLinkTooLong
	}
	if t.linkBytes.Add(int64(len(path)+len(data))) <= maxCachedLinks {
		t.links.Store(path, text)
	}
	return text, nil
}

func (t *Tree) open(path string) (Content, error) {
	node, err := t.regular(path)
	if err != nil {
		return Content{}, err
	}
	return t.source.Open(path, node)
}

func (t *Tree) regular(path string) (Node, error) {
	node, err := t.lookup(path)
	if err == nil && !node.Mode.IsRegular() {
		err = ErrNotRegular
	}
	return node, err
}
