package rule

import (
	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/effect"
)

var unscannableConfig = Rule{
	ID:       "unscannable-config",
	Severity: findings.High,
	Family:   Repository,
	Title:    "An agent loads something that the scan could not read",
	Explanation: "The file is past a limit, is not a regular file, lives in a submodule, changes on checkout, or " +
		"computes its content in a way that cannot be worked out without running it. Padding a file is an " +
		"easy way past a scanner, so this is never a pass.",
	Fix:    "Make it a small, plain, checked-in file, or read it yourself before you open the repository.",
	check:  defects(effect.Unscannable),
	survey: findUnreadGitConfig,
}
