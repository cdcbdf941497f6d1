package gemini

import (
	"testing"

	"github.com/ontrust/ontrust/internal/agent/readertest"
)

func TestEffects(t *testing.T) { readertest.Archives(t, Agents()...) }
