package rules_test

import (
	"fmt"

	"github.com/ontrust/ontrust/rules"
)

func ExampleLookup() {
	if rule, ok := rules.Lookup("reverse-shell"); ok {
		fmt.Println(rule.Severity, "-", rule.Title)
	}
	// Output: critical - A shell is handed to a remote host
}
