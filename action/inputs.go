package action

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/findings"
)

// never is the threshold that nothing reaches.
const never findings.Severity = "none"

// inputs are those of action.yml.
type inputs struct {
	// failOn is empty for the event's default.
	failOn findings.Severity
	// folder starts at the repository's root, and policy at the folder. Either may be empty.
	folder, policy               string
	acceptLabel, category, token string
	upload, comment              bool
}

func readInputs(getenv func(string) string) (inputs, error) {
	r := inputReader{getenv: getenv}
	in := inputs{
		failOn: findings.Severity(r.choice("fail-on", "", "critical", "high", "medium", "low", string(never))),
		folder: r.path("path"), policy: r.path("policy"),
		acceptLabel: r.text("accept-label"), token: r.text("token"),
		upload: r.flag("upload"), comment: r.flag("comment"),
	}
	// Two folders under one category would close each other's alerts.
	in.category = cmp.Or(r.text("category"), path.Join("ontrust", in.folder))
	return in, errors.Join(r.mistakes...)
}

type inputReader struct {
	getenv   func(string) string
	mistakes []error
}

func (r *inputReader) text(name string) string {
	return strings.TrimSpace(r.getenv("INPUT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))))
}

// choice reads one of some values, or none.
func (r *inputReader) choice(name, fallback string, choices ...string) string {
	value := strings.ToLower(r.text(name))
	if value != "" && !slices.Contains(choices, value) {
		r.mistakes = append(r.mistakes, fmt.Errorf("input %s is %q: choose from %s", name, r.text(name), strings.Join(choices, ", ")))
	}
	return cmp.Or(value, fallback)
}

func (r *inputReader) flag(name string) bool {
	return r.choice(name, "false", "true", "false") == "true"
}

func (r *inputReader) path(name string) string {
	cleaned := path.Clean(strings.ReplaceAll(r.text(name), `\`, "/"))
	if !fs.ValidPath(cleaned) {
		r.mistakes = append(r.mistakes, fmt.Errorf("input %s is %q: give a relative path with no \"..\"", name, r.text(name)))
	}
	if cleaned == "." {
		return ""
	}
	return cleaned
}
