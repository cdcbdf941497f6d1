package gitrepo

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/zlib"

	"github.com/ontrust/ontrust/internal/input/tree"
)

// maxObjectDirs bounds the object directories that alternates may add up to.
const maxObjectDirs = 64

// store is the objects on disk: loose, packed, and borrowed through alternates.
type store struct {
	idSize int
	dirs   []string
	packs  []*packFile
	bases  baseCache
}

func openStore(dir string, idSize int) (*store, error) {
	s := &store{idSize: idSize, dirs: []string{dir}}
	for i := 0; i < len(s.dirs) && i < maxObjectDirs; i++ {
		if err := s.addPacks(filepath.Join(s.dirs[i], "pack")); err != nil {
			return nil, errors.Join(err, s.close())
		}
		s.addAlternates(s.dirs[i])
	}
	s.dirs = s.dirs[:min(len(s.dirs), maxObjectDirs)]
	return s, nil
}

func (s *store) addPacks(dir string) error {
	for _, name := range listNames(dir) {
		stem, isIndex := strings.CutSuffix(name, ".idx")
		if !isIndex {
			continue
		}
		p, err := openPack(filepath.Join(dir, stem), s.idSize)
		if errors.Is(err, fs.ErrNotExist) {
			continue // a repack is under way
		}
		if err != nil {
			return fmt.Errorf("git pack %s: %w", stem, err)
		}
		s.packs = append(s.packs, p)
	}
	return nil
}

func (s *store) addAlternates(dir string) {
	text, _ := readText(filepath.Join(dir, "info", "alternates")) // most repositories have none
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if unquoted, err := strconv.Unquote(line); err == nil {
			line = unquoted
		}
		other := absoluteFrom(dir, line)
		if line != "" && line[0] != '#' && len(s.dirs) < maxObjectDirs && !slices.Contains(s.dirs, other) {
			s.dirs = append(s.dirs, other)
		}
	}
}

func (s *store) close() error {
	var err error
	for _, p := range s.packs {
		err = errors.Join(err, p.close())
	}
	return err
}

// Open implements Objects.
func (s *store) Open(id ID) (Object, error) {
	for _, p := range s.packs {
		offset, found, err := p.index.offset(id)
		if err != nil {
			return Object{}, err
		}
		if found {
			return p.open(offset, &s.bases)
		}
	}
	name := id.String()
	for _, dir := range s.dirs {
		file, _, err := openRegular(os.OpenFile, filepath.Join(dir, name[:2], name[2:]))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return Object{}, err
		}
		object, err := openLoose(file)
		if err != nil {
			return Object{}, errors.Join(fmt.Errorf("git object %s is corrupt: %w", id, err), file.Close())
		}
		return object, nil
	}
	if isEmptyTree(name) {
		return Object{TreeObject, tree.Text("")}, nil
	}
	return Object{}, fmt.Errorf("git object %s is %w (a partial clone fetches it on checkout)", id, ErrMissing)
}

// isEmptyTree knows the one object that git never needs to store.
func isEmptyTree(name string) bool {
	return name == "4b825dc642cb6eb9a060e54bf8d69288fbee4904" ||
		name == "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
}

func openLoose(file *os.File) (Object, error) {
	in := newInflater(file, file)
	if err := in.start(); err != nil {
		return Object{}, err
	}
	var header []byte
	for c := make([]byte, 1); len(header) < 32; header = append(header, c[0]) {
		if _, err := io.ReadFull(in, c); err != nil {
			return Object{}, err
		}
		if c[0] == 0 {
			break
		}
	}
	name, digits, _ := strings.Cut(string(header), " ")
	size, err := strconv.ParseUint(digits, 10, 63)
	for kind := CommitObject; kind <= TagObject && err == nil; kind++ {
		if kind.String() == name {
			return Object{kind, tree.Content{ReadCloser: in, Size: int64(size)}}, nil
		}
	}
	return Object{}, errors.New("bad header")
}

// withPrefix lists up to limit objects whose hex id starts with prefix.
func (s *store) withPrefix(prefix string, limit int) ([]ID, error) {
	var ids []ID
	for _, p := range s.packs {
		packed, err := p.index.withPrefix(prefix, limit)
		if err != nil {
			return nil, err
		}
		ids = append(ids, packed...)
	}
	for _, dir := range s.dirs {
		for _, name := range listNames(filepath.Join(dir, prefix[:2])) {
			if id, ok := parseID(prefix[:2]+name, s.idSize); ok && strings.HasPrefix(name, prefix[2:]) {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	return ids[:min(len(ids), limit)], nil
}

// inflater is a zlib stream whose buffers are reused once it is closed.
type inflater struct {
	raw    *bufio.Reader
	stream io.ReadCloser
	owner  io.Closer
}

var inflaters sync.Pool

// newInflater buffers compressed; Close also closes owner, unless it is nil.
func newInflater(compressed io.Reader, owner io.Closer) *inflater {
	in, _ := inflaters.Get().(*inflater)
	if in == nil {
		in = &inflater{raw: bufio.NewReader(nil)}
	}
	in.raw.Reset(compressed)
	in.owner = owner
	return in
}

// start begins to inflate at the current place in raw.
func (in *inflater) start() (err error) {
	if resetter, ok := in.stream.(zlib.Resetter); ok {
		return resetter.Reset(in.raw, nil)
	}
	in.stream, err = zlib.NewReader(in.raw)
	return err
}

func (in *inflater) Read(p []byte) (int, error) { return in.stream.Read(p) }

func (in *inflater) Close() error {
	owner := in.owner
	inflaters.Put(in)
	if owner == nil {
		return nil
	}
	return owner.Close()
}
