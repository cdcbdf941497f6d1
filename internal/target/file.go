package target

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/ontrust/ontrust/internal/tree"
	"github.com/ontrust/ontrust/internal/txtar"
)

// maxTxtarSize bounds a txtar archive, which is held in memory.
const maxTxtarSize = 32 << 20

var errUnknownKind = errors.New("not a folder, a git URL, or a .zip, .tar.gz, .tgz or .txtar file")

func openFile(_ context.Context, name string, opts Options) (*Target, error) {
	if opts.Ref != "" || opts.Staged {
		return nil, errors.New("--ref and --staged need a git repository, and this is a file")
	}
	if !strings.HasSuffix(strings.ToLower(name), ".txtar") {
		return nil, errUnknownKind
	}
	view, err := openTxtar(name)
	return &Target{Tree: view}, err
}

func openTxtar(name string) (*tree.Tree, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxTxtarSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxTxtarSize {
		return nil, errors.New("the txtar archive is larger than 32 MiB")
	}
	repository, err := txtar.Parse(data)
	return repository.Head, err
}
