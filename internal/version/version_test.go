package version

import (
	"runtime/debug"
	"testing"
)

func TestFromBuild(t *testing.T) {
	for want, info := range map[string]*debug.BuildInfo{
		"1.2.3": {Main: debug.Module{Path: modulePath, Version: "v1.2.3"}},
		"2.0.0": {Main: debug.Module{Path: "example.invalid/tool", Version: "v9.0.0"}, Deps: []*debug.Module{{Path: modulePath, Version: "v2.0.0"}}},
		unknown: {Main: debug.Module{Path: modulePath, Version: "(devel)"}},
	} {
		if got := fromBuild(info); got != want {
			t.Errorf("the version of %+v is %q, want %q", info.Main, got, want)
		}
	}
}
