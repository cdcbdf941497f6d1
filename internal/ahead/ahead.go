// Package ahead does work on other cores before it is needed.
//
// Whoever needs a result asks for it as if nothing had run ahead, and does the work
// if no other core has. So a scan gives the same result on any number of cores.
package ahead

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Once is sync.OnceValue, except that a panic keeps the stack on which it happened.
func Once[T any](work func() T) func() T {
	return sync.OnceValue(func() T {
		defer func() {
			if fault := recover(); fault != nil {
				panic(fmt.Sprintf("%v\n%s", fault, debug.Stack()))
			}
		}()
		return work()
	})
}

// Start begins some jobs, in order, on other cores. stop drops those that have not begun, and waits for the rest.
// A job must only ask for results that are worked out once. If it panics, so does the next to ask.
func Start(jobs ...func()) (stop func()) {
	var (
		next    atomic.Int64
		workers sync.WaitGroup
	)
	count := int64(len(jobs))
	// There is one for the caller's core too, which falls idle when the caller waits for a job.
	if cores := runtime.GOMAXPROCS(0); cores > 1 {
		for range min(cores, len(jobs)) {
			workers.Go(func() {
				defer func() { _ = recover() }()
				for i := next.Add(1) - 1; i < count; i = next.Add(1) - 1 {
					jobs[i]()
				}
			})
		}
	}
	return func() {
		next.Store(count)
		workers.Wait()
	}
}
