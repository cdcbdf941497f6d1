// Package scanner scans a repository for what its agent config runs or widens.
// It never executes the repository, and never reads outside it on its behalf.
package scanner

import (
	"context"
	"errors"
	"io"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/engine"
	"github.com/ontrust/ontrust/internal/engine/fixer"
	"github.com/ontrust/ontrust/internal/input/target"
)

// Options adjusts a scan. The zero value scans the working tree for every agent, with no policy.
type Options struct {
	// Ref is a revision to read in place of the working tree or a remote's default branch.
	Ref string
	// Staged reads the git index in place of the working tree.
	Staged bool
	// Agents limits the report to some agents.
	Agents []findings.AgentID
	// PolicyFile and LockFile name a policy and an approval lock on this
	// machine. A target's own files are never applied unless they are named here.
	PolicyFile, LockFile string
	// PolicyLayers name more policies. Each applies after those before it, and cannot loosen them.
	PolicyLayers []string
	// MaxUnpacked and MaxFetched raise the limits, in bytes, on an archive and on a remote.
	MaxUnpacked, MaxFetched int64
	// Progress, if not nil, is where a fetch from a remote shows its progress.
	Progress io.Writer
	// Repairs asks for the Repair of each finding that has one, which takes longer.
	Repairs bool
	// Machine, if not nil, joins user and managed config to the target's. Without it a result is the same on every machine.
	Machine *Machine
}

// Scan scans a folder, a git URL, or a .zip, .tar.gz, .tgz or .txtar archive.
// An error means that the target could not be scanned; a file that cannot be read is a finding.
func Scan(ctx context.Context, name string, opts Options) (*findings.Report, error) {
	defer engine.Prepare()()
	settings, err := opts.settings(name)
	if err != nil {
		return nil, err
	}
	if opts.Repairs {
		settings.AddRepairs = fixer.AddRepairs
	}
	opened, err := target.Open(ctx, name, target.Options{
		Ref: opts.Ref, Staged: opts.Staged, MaxUnpacked: opts.MaxUnpacked, MaxFetched: opts.MaxFetched, Progress: opts.Progress,
	})
	if err != nil {
		return nil, err
	}
	report, _, err := engine.Scan(ctx, opened, settings)
	if err == nil && len(opts.Agents) > 0 {
		report.Notes = append(report.Notes, "Agents that were not named are left out, whatever config they have.")
	}
	return report, errors.Join(err, opened.Tree.Close())
}

// DiffOptions adjusts a diff. The zero value compares with the working tree, under the base's policy and lock.
type DiffOptions struct {
	// Head is the revision to judge; empty means the working tree.
	Head string
	// Staged judges the git index in place of the working tree.
	Staged bool
	// Agents limits the report to some agents.
	Agents []findings.AgentID
	// PolicyFile and LockFile replace the base's own.
	PolicyFile, LockFile string
	// Repairs is as for a scan.
	Repairs bool
	// PolicyLayers are as for a scan.
	PolicyLayers []string
}

// Diff reports what has become worse in a folder of a git repository since its merge base with a revision.
func Diff(ctx context.Context, dir, base string, opts DiffOptions) (*findings.Report, error) {
	settings, err := engine.Load(dir, opts.Agents, opts.PolicyFile, opts.LockFile, opts.PolicyLayers...)
	if err != nil {
		return nil, err
	}
	if opts.Repairs {
		settings.AddRepairs = fixer.AddRepairs
	}
	before, after, err := opts.open(ctx, dir, base)
	if err != nil {
		return nil, err
	}
	defer before.Tree.Close()
	defer after.Tree.Close()
	if before.Tip != "" {
		tip, err := target.OpenTip(ctx, before)
		if err != nil {
			return nil, err
		}
		defer tip.Tree.Close()
		settings.Authority = tip.Tree
	}
	return engine.Diff(ctx, before, after, settings)
}

func (opts DiffOptions) open(ctx context.Context, dir, base string) (before, after *target.Target, err error) {
	switch {
	case !opts.Staged:
		return target.OpenPair(ctx, dir, base, opts.Head)
	case opts.Head != "":
		return nil, nil, errors.New("--staged and a second revision name different things to judge: give one of them")
	default:
		return target.OpenStagedPair(ctx, dir, base)
	}
}
