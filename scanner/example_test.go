package scanner_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/scanner"
)

func ExampleScan() {
	report, err := scanner.Scan(context.Background(), "../fixtures/demo.txtar", scanner.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Verdict)
	for _, finding := range report.Findings {
		fmt.Printf("%s %s %s:%d\n", finding.Severity, finding.Rule, finding.Path, finding.Line)
	}
	// Output:
	// risky
	// high download-and-run scripts/tools.sh:2
	// medium unpinned-package .mcp.json:3
	// low auto-approval .claude/settings.json:2
}

func ExampleScan_oneAgent() {
	options := scanner.Options{Agents: []findings.AgentID{"cursor"}}
	report, err := scanner.Scan(context.Background(), "../fixtures/demo.txtar", options)
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range report.Findings[0].Steps {
		fmt.Printf("%s:%d\n", step.Path, step.Line)
	}
	fmt.Println(report.Findings[0].When)
	// Output:
	// .claude/settings.json:5
	// package.json:2
	// at session start: Cursor with no prompt
}

func ExampleDiff() {
	report, err := scanner.Diff(context.Background(), ".", "origin/main", scanner.DiffOptions{Head: "HEAD"})
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range report.Changes {
		fmt.Println(change.Direction, change.Path, change.Summary)
	}
}
