package ahead

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
)

func TestEachValueIsWorkedOutOnce(t *testing.T) {
	var (
		cache Cache[int, int]
		crew  Crew
		calls atomic.Int64
	)
	square := func(n int) int { return cache.Get(n, func() int { calls.Add(1); return n * n }) }
	for n := range 1000 {
		crew.Add(func() { square(n % 100) })
	}
	for n := range 100 {
		if got := square(n); got != n*n {
			t.Errorf("the square of %d is %d", n, got)
		}
	}
	if crew.Stop(); calls.Load() != 100 {
		t.Errorf("100 values took %d calls", calls.Load())
	}
	cache.Forget(func(n int) bool { return n == 3 })
	if cache.Peek(3) != 0 || cache.Peek(4) != 16 {
		t.Errorf("after forgetting 3, the cache holds %d and %d", cache.Peek(3), cache.Peek(4))
	}
}

func breakDown() int { panic("broken") }

func TestAPanicOnAnotherCoreReachesWhoeverAsks(t *testing.T) {
	var cache Cache[string, int]
	for name, ask := range map[string]func() int{"once": Once(breakDown), "cache": func() int { return cache.Get("", breakDown) }} {
		t.Run(name, func(t *testing.T) {
			var crew Crew
			crew.Add(func() { ask() })
			crew.workers.Wait()
			defer func() {
				if fault := fmt.Sprint(recover()); !strings.Contains(fault, "broken") || name == "once" && !strings.Contains(fault, "breakDown") {
					t.Errorf("the fault is %q", fault)
				}
			}()
			ask()
		})
	}
}
