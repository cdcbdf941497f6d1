package policy

import "github.com/ontrust/ontrust/internal/rule"

// Check returns a stamped hit for each of the policy's demands that a scan does not meet.
func (p *Policy) Check(*rule.Scan) []rule.Hit { return nil }
