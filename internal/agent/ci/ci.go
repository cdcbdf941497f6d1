package ci

import "github.com/ontrust/ontrust/internal/agent/reader"

// Agents returns this package's readers.
func Agents(_ []reader.Agent) []reader.Agent { return nil }
