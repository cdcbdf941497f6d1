package findings_test

import (
	"fmt"

	"github.com/ontrust/ontrust/findings"
)

func ExampleVerdictOf() {
	fmt.Println(findings.VerdictOf(nil))
	for _, worst := range []findings.Severity{findings.Info, findings.Low, findings.Medium, findings.High, findings.Critical} {
		fmt.Println(worst, findings.VerdictOf([]findings.Finding{{Severity: findings.Info}, {Severity: worst}}))
	}
	// Output:
	// clear
	// info clear
	// low review
	// medium review
	// high risky
	// critical danger
}
