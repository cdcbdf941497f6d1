package action_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ontrust/ontrust/action/internal/github"
)

const token = "workflow" + "-token"

var workflowBot = github.User{Login: "github-actions[bot]", Type: "Bot"}

// hub stands in for GitHub's API, for pull request 7 of owner/repo from a fork.
type hub struct {
	sync.Mutex
	pull     github.PullRequest
	events   []github.IssueEvent
	pushes   []github.Push
	comments []github.Comment
	// readOnly is the token of a fork's pull request.
	readOnly bool
	// git answers questions about history.
	git func(args ...string) string
}

type object = map[string]any

func (h *hub) handler() http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, answer func(http.ResponseWriter, *http.Request) any) {
		method, path, _ := strings.Cut(pattern, " ")
		mux.HandleFunc(method+" /api/repos/"+path, func(w http.ResponseWriter, r *http.Request) {
			h.Lock()
			defer h.Unlock()
			if r.Header.Get("Authorization") != "Bearer "+token || h.readOnly && r.Method != http.MethodGet {
				http.Error(w, "Resource not accessible by integration", http.StatusForbidden)
			} else if err := json.NewEncoder(w).Encode(answer(w, r)); err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
			}
		})
	}
	route("GET owner/repo/pulls/7", func(http.ResponseWriter, *http.Request) any { return h.pull })
	route("GET owner/repo/issues/7/events", func(w http.ResponseWriter, r *http.Request) any { return page(w, r, h.events) })
	route("GET owner/repo/issues/7/comments", func(w http.ResponseWriter, r *http.Request) any { return page(w, r, h.comments) })
	route("GET fork/repo/activity", func(_ http.ResponseWriter, r *http.Request) any {
		if r.URL.Query().Get("ref") != "refs/heads/topic" {
			return nil
		}
		return h.pushes
	})
	route("GET owner/repo/collaborators/{login}/permission", func(_ http.ResponseWriter, r *http.Request) any {
		return object{"permission": map[string]string{"maintainer": "write", "triager": "read"}[r.PathValue("login")]}
	})
	route("GET owner/repo/compare/{range}", func(_ http.ResponseWriter, r *http.Request) any {
		base, head, _ := strings.Cut(r.PathValue("range"), "...")
		return object{"merge_base_commit": object{"sha": h.git("merge-base", base, head)}}
	})
	route("GET owner/repo/git/commits/{hash}", func(_ http.ResponseWriter, r *http.Request) any {
		var parents []object
		for hash := range strings.FieldsSeq(h.git("rev-parse", r.PathValue("hash")+"^@")) {
			parents = append(parents, object{"sha": hash})
		}
		return object{"parents": parents}
	})
	route("POST owner/repo/issues/7/comments", func(_ http.ResponseWriter, r *http.Request) any {
		h.comments = append(h.comments, github.Comment{ID: int64(len(h.comments)), User: workflowBot})
		return edit(&h.comments[len(h.comments)-1], r)
	})
	route("PATCH owner/repo/issues/comments/{id}", func(_ http.ResponseWriter, r *http.Request) any {
		id, _ := strconv.Atoi(r.PathValue("id"))
		return edit(&h.comments[id], r)
	})
	return mux
}

func edit(comment *github.Comment, r *http.Request) *github.Comment {
	if err := json.NewDecoder(r.Body).Decode(comment); err != nil {
		comment.Body = err.Error()
	}
	return comment
}

func page[T any](w http.ResponseWriter, r *http.Request, all []T) []T {
	const size = 100
	number, _ := strconv.Atoi(r.URL.Query().Get("page"))
	number = max(number, 1)
	pages := append(slices.Collect(slices.Chunk(all, size)), []T{})
	if number*size < len(all) {
		link := fmt.Sprintf("http://%s%s?per_page=%d&page=", r.Host, r.URL.Path, size)
		w.Header().Set("Link", fmt.Sprintf(`<%s1>; rel="first", <%s%d>; rel="next"`, link, link, number+1))
	}
	return pages[number-1]
}
