// Package scanner scans a repository for what its agent config runs or widens.
// It never executes the repository, and never reads outside it.
package scanner

import (
	"context"
	"io"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/analysis"
	"github.com/ontrust/ontrust/internal/target"
)

// Options adjusts a scan. The zero value scans the working tree for every agent, with no policy.
type Options struct {
	// Ref is a revision to read in place of the working tree or a remote's default branch.
	Ref string
	// Staged reads the git index in place of the working tree.
	Staged bool
	// Agents limits the report to some agents.
	Agents []findings.AgentID
	// MaxUnpacked and MaxFetched raise the limits, in bytes, on an archive and on a remote.
	MaxUnpacked, MaxFetched int64
	// Progress, if not nil, is where a fetch from a remote shows its progress.
	Progress io.Writer
}

// Scan scans a folder, a git URL, or a .zip, .tar.gz, .tgz or .txtar archive.
// An error means that the target could not be scanned; a file that cannot be read is a finding.
func Scan(ctx context.Context, name string, opts Options) (*findings.Report, error) {
	opened, err := target.Open(ctx, name, target.Options{
		Ref: opts.Ref, Staged: opts.Staged, MaxUnpacked: opts.MaxUnpacked, MaxFetched: opts.MaxFetched, Progress: opts.Progress,
	})
	if err != nil {
		return nil, err
	}
	defer opened.Tree.Close()
	result, err := analysis.Run(ctx, opened.Tree, opts.Agents)
	if err != nil {
		return nil, err
	}
	return result.Report(describe(opened), result.Findings(result.Hits)), nil
}

func describe(opened *target.Target) findings.Target {
	return findings.Target{Name: opened.Name, Commit: opened.Commit, Branch: opened.Branch, Prefix: opened.Prefix}
}
