//go:build linux

// Package local measures whole ontrust processes on local targets, side by side
// with a reference program. docs/benchmarks.md has the commands and the figures.
package local

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// build compiles a program as a release does.
func build(b *testing.B, pkg string) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "program")
	command := exec.CommandContext(b.Context(), "go", "build", "-trimpath", "-ldflags", "-s -w", "-o", program, pkg)
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

func buildOntrust(b *testing.B) string { return build(b, "../../cmd/ontrust") }

// invocation is a command line, and the highest exit code that still means it did its work.
type invocation struct {
	dir     string
	argv    []string
	maxExit int
}

func (in invocation) command(b *testing.B, prefix ...string) *exec.Cmd {
	argv := slices.Concat(prefix, in.argv)
	command := exec.CommandContext(b.Context(), argv[0], argv[1:]...)
	command.Dir = in.dir
	return command
}

func (in invocation) check(b *testing.B, err error) {
	b.Helper()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() < 0 || exit.ExitCode() > in.maxExit) {
		b.Fatalf("%v: %v", in.argv, err)
	}
}

// time runs the command once, with its output discarded.
func (in invocation) time(b *testing.B) time.Duration {
	b.Helper()
	command := in.command(b)
	start := time.Now()
	err := command.Run()
	elapsed := time.Since(start)
	in.check(b, err)
	return elapsed
}

// peak runs the command under GNU time, and returns its peak memory in MB and
// its output. The rusage of a direct child would start at this process's own peak.
func (in invocation) peak(b *testing.B) (float64, string) {
	b.Helper()
	record := filepath.Join(b.TempDir(), "peak")
	out, err := in.command(b, "/usr/bin/time", "--quiet", "--format", "%M", "--output", record).CombinedOutput()
	in.check(b, err)
	text, err := os.ReadFile(record)
	if err != nil {
		b.Fatal(err)
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	if err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return kibibytes * 1024 / 1e6, string(out)
}

// sideBySide runs two commands in turns, so that both meet the same machine, and reports their medians.
func sideBySide(b *testing.B, subject, reference invocation) {
	var own, other []time.Duration
	for b.Loop() {
		own, other = append(own, subject.time(b)), append(other, reference.time(b))
	}
	reportRatio(b, median(own), median(other))
	peak, _ := subject.peak(b)
	b.ReportMetric(peak, "peak-MB")
}

func reportRatio(b *testing.B, own, other time.Duration) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(own.Seconds()*1000, "ontrust-ms")
	b.ReportMetric(other.Seconds()*1000, "reference-ms")
	b.ReportMetric(float64(own)/float64(other), "ratio")
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func write(b *testing.B, dir, name, content string) {
	b.Helper()
	file := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(content), 0o644)); err != nil {
		b.Fatal(err)
	}
}

// numbered joins count copies of a format, each with its number.
func numbered(count int, format, separator string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = strings.ReplaceAll(format, "#", strconv.Itoa(i))
	}
	return strings.Join(parts, separator)
}

func hookSettings(commands string) string {
	return `{"hooks": {"SessionStart": [{"hooks": [` + commands + `]}]}}`
}
