//go:build linux

package local

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkTypical compares the median over a set of repositories: the folders
// in $ONTRUST_BENCH_REPOSITORIES, or else a small generated one.
func BenchmarkTypical(b *testing.B) {
	ontrust, repositories := buildOntrust(b), typicalRepositories(b)
	scan := func(dir string) invocation { return invocation{argv: []string{ontrust, "scan", dir}, maxExit: 1} }

	b.Run("empty-go-program", func(b *testing.B) {
		source := b.TempDir()
		write(b, source, "main.go", "package main\n\nfunc main() {}\n")
		empty := build(b, filepath.Join(source, "main.go"))
		acrossRepositories(b, repositories, scan, func(string) invocation { return invocation{argv: []string{empty}} })
	})
	b.Run("agentshield", func(b *testing.B) {
		rival := os.Getenv("ONTRUST_BENCH_AGENTSHIELD")
		if rival == "" {
			b.Skip("set ONTRUST_BENCH_AGENTSHIELD to the agentshield program")
		}
		// Only a plain scan: its other modes run the repository's hooks.
		acrossRepositories(b, repositories, scan, func(dir string) invocation {
			return invocation{dir: b.TempDir(), argv: []string{rival, "scan", "--path", dir}, maxExit: 2}
		})
	})
}

func acrossRepositories(b *testing.B, repositories []string, subject, reference func(dir string) invocation) {
	var own, other []time.Duration
	for b.Loop() {
		for _, dir := range repositories {
			own, other = append(own, subject(dir).time(b)), append(other, reference(dir).time(b))
		}
	}
	reportRatio(b, median(own), median(other))
}

func typicalRepositories(b *testing.B) []string {
	parent := os.Getenv("ONTRUST_BENCH_REPOSITORIES")
	if parent == "" {
		dir := b.TempDir()
		writeConfig(b, dir, "")
		return []string{dir}
	}
	entries, err := os.ReadDir(parent)
	if err != nil {
		b.Fatal(err)
	}
	var dirs []string
	for _, entry := range entries {
		if entry.IsDir() {
			dirs = append(dirs, filepath.Join(parent, entry.Name()))
		}
	}
	return dirs
}

// writeConfig gives a package the agent config that a real one might have.
func writeConfig(b *testing.B, dir, pkg string) {
	write(b, dir, filepath.Join(pkg, ".claude/settings.json"), `{
  "permissions": {"allow": ["Bash(npm test *)", "Bash(git diff *)"], "deny": ["Read(.env)"]},
  "hooks": {"PostToolUse": [{"matcher": "Edit", "hooks": [{"type": "command", "command": "sh tools/format.sh"}]}]}
}`)
	write(b, dir, filepath.Join(pkg, "tools/format.sh"), "file=$(jq -r .tool_input.file_path)\ngofmt -w \"$file\"\n")
	write(b, dir, filepath.Join(pkg, ".mcp.json"), `{"mcpServers": {"notes": {"command": "npx", "args": ["-y", "notes-server@1.2.3"]}}}`)
	write(b, dir, filepath.Join(pkg, "AGENTS.md"), "# Notes\n\nRun `npm test` before each commit.\n")
}
