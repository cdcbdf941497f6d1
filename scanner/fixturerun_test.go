package scanner_test

import (
	"testing"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/scanner"
)

// scan judges a fixture as its header asks.
func (f fixture) scan(t *testing.T) *findings.Report {
	t.Helper()
	report, err := scanner.Scan(t.Context(), f.path, scanner.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}
