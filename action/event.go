package action

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/ontrust/ontrust/action/internal/github"
)

// event is the payload of the event that started the workflow.
type event struct {
	Action      string              `json:"action"`
	Label       github.Label        `json:"label"`
	Sender      github.User         `json:"sender"`
	PullRequest *github.PullRequest `json:"pull_request"`
	MergeGroup  struct {
		BaseSHA string `json:"base_sha"`
		HeadRef string `json:"head_ref"`
	} `json:"merge_group"`
}

func readEvent(name string) (event, error) {
	var e event
	data, err := os.ReadFile(name)
	if err == nil {
		err = json.Unmarshal(data, &e)
	}
	if err != nil {
		return e, fmt.Errorf("cannot read the event: %w", err)
	}
	return e, nil
}

// subject is the commits that an event is about.
type subject struct {
	// head is scanned, and compared with base unless that is empty.
	head, base string
	// authority is the commit whose policy and lock apply.
	authority string
	// ref is where code scanning files the results; empty for no upload.
	ref string
	// pull is the number of the pull request, if there is one.
	pull int
}

func (s subject) isChange() bool { return s.base != "" }

func (j *job) subject(ctx context.Context, source *commits) (subject, error) {
	switch commit := j.runner.commit; j.runner.eventName {
	case "push", "schedule", "workflow_dispatch", "repository_dispatch", "release":
		return subject{head: commit, authority: commit, ref: j.runner.ref}, nil
	case "merge_group":
		// The queue's ref can vanish before an upload is processed.
		group := j.event.MergeGroup
		return subject{head: commit, base: group.BaseSHA, authority: group.BaseSHA, pull: queuedPull(group.HeadRef)}, checkHashes(group.BaseSHA)
	case "pull_request", "pull_request_target", "pull_request_review":
		if j.event.PullRequest == nil {
			return subject{}, errors.New("the event names no pull request")
		}
		return j.pullSubject(ctx, source, j.event.PullRequest)
	default:
		return subject{}, fmt.Errorf("the %s event does not say which commit to judge: use pull_request, merge_group, push, schedule or workflow_dispatch", j.runner.eventName)
	}
}

// pullSubject prefers GitHub's trial merge, which is what would land, once its parents show that it merges this very head.
func (j *job) pullSubject(ctx context.Context, source *commits, pull *github.PullRequest) (subject, error) {
	if err := checkHashes(j.runner.commit, pull.Base.SHA, pull.Head.SHA); err != nil {
		return subject{}, err
	}
	if j.runner.ref == fmt.Sprintf("refs/pull/%d/merge", pull.Number) {
		parents, err := source.parents(ctx, j.runner.commit)
		if err != nil {
			return subject{}, fmt.Errorf("cannot read the merge commit: %w", err)
		}
		if len(parents) == 2 && parents[1] == pull.Head.SHA {
			return subject{head: j.runner.commit, base: parents[0], authority: parents[0], ref: j.runner.ref, pull: pull.Number}, checkHashes(parents[0])
		}
	}
	mergeBase, err := j.api.MergeBase(ctx, pull.Base.SHA, pull.Head.SHA)
	if err != nil {
		return subject{}, fmt.Errorf("cannot find the merge base: %w", err)
	}
	// The author chooses the merge base, and could choose one with an older, looser policy.
	return subject{
		head: pull.Head.SHA, base: mergeBase, authority: pull.Base.SHA,
		ref: fmt.Sprintf("refs/pull/%d/head", pull.Number), pull: pull.Number,
	}, checkHashes(mergeBase)
}

// queuedPull returns N from gh-readonly-queue/BRANCH/pr-N-HASH, or 0.
func queuedPull(ref string) int {
	rest, isQueued := strings.CutPrefix(path.Base(ref), "pr-")
	digits, _, _ := strings.Cut(rest, "-")
	if number, err := strconv.Atoi(digits); isQueued && err == nil {
		return number
	}
	return 0
}

// checkHashes refuses anything but full hashes: an empty or named revision would open some other commit.
func checkHashes(hashes ...string) error {
	const sha1Digits, sha256Digits = 40, 64
	for _, hash := range hashes {
		if len(hash) != sha1Digits && len(hash) != sha256Digits || strings.Trim(hash, "0123456789abcdef") != "" {
			return fmt.Errorf("GitHub gave %q where a commit's hash belongs", hash)
		}
	}
	return nil
}
