package readertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/agent/reader"
)

// Archives reads each testdata/*.txtar. The text above an archive's first file
// is the Lines that it must give, with remarks starting with "#".
func Archives(t *testing.T, agents ...reader.Agent) {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("testdata holds no archive")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			head, files, _ := strings.Cut(string(archive), "\n-- ")
			var want []string
			for line := range strings.SplitSeq(head, "\n") {
				if line != "" && line[0] != '#' {
					want = append(want, line)
				}
			}
			Read(t, "-- "+files, agents...).Want(want...)
		})
	}
}
