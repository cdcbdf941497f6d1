package conformance

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

const (
	optInVariable = "ONTRUST_CONFORMANCE"
	// binaryVariable hands the built ontrust to the isolated copy of the suite.
	binaryVariable = "ONTRUST_CONFORMANCE_BINARY"
)

func optedIn() bool { return os.Getenv(optInVariable) == "1" }

func requireOptIn(t *testing.T) {
	t.Helper()
	if !optedIn() {
		t.Skipf("set %s=1 to install and run the real agents", optInVariable)
	}
}

// TestMain installs and builds while there is a network, then starts the suite again without one.
func TestMain(m *testing.M) {
	var err error
	switch {
	case !optedIn():
		m.Run()
	case os.Getenv(binaryVariable) == "":
		err = prepareAndIsolate()
	default:
		if err = requireLoopbackOnly(); err == nil {
			m.Run()
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "conformance:", err)
		os.Exit(1)
	}
}

func prepareAndIsolate() error {
	if runtime.GOOS != "linux" {
		return errors.New("the agents are run in a network namespace, which needs Linux")
	}
	for _, a := range agents() {
		if err := a.install(); err != nil {
			return err
		}
	}
	dir, err := os.MkdirTemp("", "ontrust-conformance")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "ontrust")
	if err := runAloud("go", "build", "-o", binary, "../cmd/ontrust"); err != nil {
		return err
	}
	// The process namespace ends whatever an agent leaves running.
	isolate := []string{
		"--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child",
		"env", binaryVariable + "=" + binary, "sh", "-c", `ip link set lo up && nice "$@"`, "sh",
	}
	return runAloud("unshare", append(isolate, os.Args...)...)
}

func runAloud(program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", program, err)
	}
	return nil
}

func requireLoopbackOnly() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			return fmt.Errorf("no agent is run while the interface %s is up", each.Name)
		}
	}
	return nil
}
