package gemini

import (
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/agent/readertest"
)

func TestApplicationsSandboxVariableIsExplained(t *testing.T) {
	for file, explained := range map[string]bool{".env": true, ".gemini/.env": false} {
		result := readertest.Read(t, "-- "+file+" --\nSANDBOX=true\n", Agents()[0])
		result.WantParts(file + ":1 guard-off")
		if condition := result.Effects[0].Loaders[0].Condition; strings.Contains(condition, "application") != explained {
			t.Errorf("%s: got the condition %q", file, condition)
		}
	}
}
