package scanner_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/rules"
)

func TestAdvisoryTableMatchesFixtures(t *testing.T) {
	unlisted := map[string]fixture{}
	for _, f := range loadFixtures(t) {
		if strings.HasPrefix(f.name, "advisories/") {
			unlisted[f.name] = f
		}
	}
	row := regexp.MustCompile("(?m)^\\| \\[(.+)\\]\\(\\.\\./fixtures/(.+)\\.txtar\\) \\|.*\\| `(.+)` \\| (\\w+) \\|\r?$")
	for _, cells := range row.FindAllStringSubmatch(string(must(os.ReadFile("../docs/advisories.md"))(t)), -1) {
		title, name, id, severity := cells[1], cells[2], cells[3], findings.Severity(cells[4])
		f, ok := unlisted[name]
		if !ok {
			t.Errorf("%s: %s is no fixture, or is listed twice", title, name)
			continue
		}
		delete(unlisted, name)
		if !slices.Contains(slices.Concat(f.directives("@want")...), "rule="+id) {
			t.Errorf("%s: the fixture does not want %s", title, id)
		}
		if rule, _ := rules.Lookup(findings.RuleID(id)); rule.Severity != severity {
			t.Errorf("%s: %s is %s, not %s", title, id, rule.Severity, severity)
		}
		if strings.Contains(title, "(wild)") && !severity.AtLeast(findings.High) {
			t.Errorf("%s: a real campaign is only %s", title, severity)
		}
	}
	for name := range unlisted {
		t.Errorf("%s is not in the table", name)
	}
}
