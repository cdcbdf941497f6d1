// Package version tells which build of ontrust is running.
package version

import (
	"runtime/debug"
	"strings"
)

const (
	modulePath = "github.com/ontrust/ontrust"
	// unknown is a valid semantic version, as SARIF asks for one.
	unknown = "0.0.0-devel"
)

// release is set by the linker in a release build.
var release string

// String returns the version without a leading "v": the release's, else the
// one that the Go tool recorded for this module, whether it is the program or a dependency.
func String() string {
	if release != "" {
		return strings.TrimPrefix(release, "v")
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return unknown
	}
	return fromBuild(info)
}

func fromBuild(info *debug.BuildInfo) string {
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if module.Path == modulePath && strings.HasPrefix(module.Version, "v") {
			return module.Version[1:]
		}
	}
	return unknown
}
