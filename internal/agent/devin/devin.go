package devin

import "github.com/ontrust/ontrust/internal/agent/reader"

// Agents returns this package's readers.
func Agents() []reader.Agent { return nil }
