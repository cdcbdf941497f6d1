package other

import (
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/agent/readertest"
)

type testCase struct {
	name string
	// archive writes a backtick as "´", which a raw string can hold.
	archive string
	want    []string
}

func runCases(t *testing.T, agent reader.Agent, cases []testCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			readertest.Read(t, strings.ReplaceAll(c.archive, "´", "`"), agent).Want(c.want...)
		})
	}
}
