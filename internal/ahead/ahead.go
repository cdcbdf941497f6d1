// Package ahead does work on other cores before it is needed.
//
// Whoever needs a result asks for it as if nothing had run ahead, and does the work
// if no other core has. So the result does not depend on who did it.
package ahead

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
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

// Crew runs jobs, in order, on other cores. Its zero value is ready.
type Crew struct {
	mutex   sync.Mutex
	jobs    []func()
	running int
	workers sync.WaitGroup
}

// Add queues a job, which may never run. It must only ask for results of Once or a Cache, so that
// a panic, which is dropped here, is met again by whoever needs the result.
func (c *Crew) Add(job func()) {
	cores := runtime.GOMAXPROCS(0)
	if cores == 1 {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	// There is a worker for the caller's core too, which falls idle when the caller waits for a job.
	if c.jobs = append(c.jobs, job); c.running < cores {
		c.running++
		c.workers.Go(c.work)
	}
}

// Stop drops the jobs that have not begun, and waits for the rest.
func (c *Crew) Stop() {
	c.mutex.Lock()
	c.jobs = nil
	c.mutex.Unlock()
	c.workers.Wait()
}

func (c *Crew) work() {
	for job := c.next(); job != nil; job = c.next() {
		func() {
			defer func() { _ = recover() }()
			job()
		}()
	}
}

// next returns nil, and counts the worker out, once no job is left.
func (c *Crew) next() (job func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.jobs) == 0 {
		c.running--
		return nil
	}
	job, c.jobs[0], c.jobs = c.jobs[0], nil, c.jobs[1:]
	return job
}
