package target

import (
	"context"
	"errors"

	"github.com/ontrust/ontrust/internal/folder"
)

var errNoRevisions = errors.New("git revisions cannot be read")

func openFolder(ctx context.Context, dir string, opts Options) (*Target, error) {
	if opts.Ref != "" || opts.Staged {
		return nil, errNoRevisions
	}
	view, err := folder.Open(ctx, dir, nil)
	return &Target{Tree: view}, err
}

// OpenPair opens the two sides of a diff in the repository around dir: the
// merge base of the two revisions, and head, which is the working tree if "".
func OpenPair(_ context.Context, _, _, _ string) (baseTarget, headTarget *Target, err error) {
	return nil, nil, errNoRevisions
}

// OpenExactPair is OpenPair with base itself in place of the merge base.
func OpenExactPair(_ context.Context, _, _, _ string) (baseTarget, headTarget *Target, err error) {
	return nil, nil, errNoRevisions
}
