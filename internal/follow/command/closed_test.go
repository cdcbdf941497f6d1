package command_test

import "testing"

func TestWhatTheTableDoesNotExplainIsNotUnderstood(t *testing.T) {
	for _, example := range []string{
		"frobnicate", "git frobnicate", "curl --frobnicate localhost", "env frobnicate", "ls | xargs frobnicate", "fd -x frobnicate",
		`find . -exec cat {} \; -exec frobnicate \;`, "rg --pre frobnicate x", "python3 -m frobnicate", "node -r frobnicate -e 1",
		"sed 1eid f", "sed 's/a/b/e' f", "sed -n 's/[/]/b/w out' f", "sed '/a/r /etc/passwd' f", "sed -f prog f", `sed "s/a/$B/" f`,
		`awk '{print > "out"}' f`, `awk '{print "a;" | "sh"}' f`, `awk '/"/ {system($1)} /"/' f`, `awk '{getline < $1}' f`,
		`awk '{if ($1) /"/; system($1); /"/}' f`, "yq 'load(\"/etc/x\")' f",
		"git -c core.pager=cat log", "GIT_EXTERNAL_DIFF=x git diff", "export LD_PRELOAD=x.so; cat f", "env RIPGREP_CONFIG_PATH=c rg x",
		"PAGER=x; git log", "hash -p /tmp/x ls", "BASH_ENV=x ./s.sh\n-- s.sh --\n#!/bin/bash\n",
		`git diff "$(cat f)"`, `git log -n $(cat f)`, `rg x "$(jq -r .prompt)"`, "sort \"$(ls)\"\n-- -oa --", `cat "$(jq -r '"/etc/hosts"')"`,
		`sed -i s/a/b/ "$(jq -r .tool_input.file_path)"`,
		`osascript -e 'do shell script "id"'`, `osascript -e "display notification \"$(cat)\""`,
	} {
		if trail := follow(t, example); len(trail.Unknown) == 0 {
			t.Errorf("%s: is taken to be understood", example)
		}
	}
}

func TestEverydayCommandsAreUnderstood(t *testing.T) {
	for _, example := range []string{
		`echo "$(cat)" --anything; [ -f "$X" ]`, `grep -qE 'rm -rf|curl .* \| sh' <<<"$(cat)"`, "git status --short | head -5", "git -c color.ui=false diff",
		`GIT_ROOT=$(git rev-parse --show-toplevel); git -C "$GIT_ROOT" status`, `git log -n $((N + 1))`,
		`f=$(jq -r '.tool_input.file_path // empty'); gofmt -w "$f"; sed -n 1,5p "$f"; rg x "$f"`, `ruff format "$(jq -r .tool_input.file_path)"`,
		"sed -E 's/[/]a/b/g; /^w/d; 1,3{p;q}' f", `awk -F: '$2 > 1 || /a|b/ {print $1 " -> " $2 / 3}' f`, `sed -n "$(wc -l < f | tr -d ' ')p" f`,
		`osascript -e 'display notification "Done" with title "Agent"'`, "python3 -m json.tool f", "command -v jq",
	} {
		if trail := follow(t, example); len(trail.Unknown) > 0 {
			t.Errorf("%s: %v", example, trail.Unknown)
		}
	}
}

func TestSideDoorsOfTheShellAreNotContained(t *testing.T) {
	expectNotContained(t, []string{
		`ls 2>/srv/a`, `ls 3>>~/a`, `exec 3<>/dev/tcp/a.invalid/80`, `exec 4</srv/a`,
		"echo x > .cl*/settings.json\n-- .claude/settings.json --",
		`x='a[$(frobnicate)]'; echo $((x))`, `x='a[$(frobnicate)]'; [[ $x -eq 1 ]]`, `x='$(frobnicate)'; echo ${x@P}`,
		`printf -v 'a[$(frobnicate)]' x`, `test -v 'a[$(frobnicate)]'`, `read 'a[$(frobnicate)]'`,
	})
}
