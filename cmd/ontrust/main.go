// Command ontrust reports what a repository's checked-in config will run or widen in AI coding agents.
package main

import (
	"os"
	"runtime/debug"

	"github.com/ontrust/ontrust/internal/cli"
)

// memoryTarget makes the collector work harder before a hostile repository can exhaust a small machine.
const memoryTarget = 384 << 20

func main() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryTarget)
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
