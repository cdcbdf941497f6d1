package ahead

import "sync"

// Cache works out the value for each key once. Its zero value is empty, and it is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]*entry[V]
}

type entry[V any] struct {
	mutex  sync.Mutex
	value  V
	isDone bool
}

// Get returns the value for a key, and calls work if there is none yet. If that panics, the next caller tries again.
func (c *Cache[K, V]) Get(key K, work func() V) V {
	e := c.entry(key)
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if !e.isDone {
		e.value, e.isDone = work(), true
	}
	return e.value
}

// Peek returns the value for a key, or the zero value if nobody has asked for it.
func (c *Cache[K, V]) Peek(key K) (value V) {
	c.mutex.Lock()
	e := c.entries[key]
	c.mutex.Unlock()
	if e == nil {
		return value
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.value
}

// Forget drops the values of the keys that match.
func (c *Cache[K, V]) Forget(matches func(K) bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for key := range c.entries {
		if matches(key) {
			delete(c.entries, key)
		}
	}
}

func (c *Cache[K, V]) entry(key K) *entry[V] {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries == nil {
		c.entries = map[K]*entry[V]{}
	}
	if c.entries[key] == nil {
		c.entries[key] = &entry[V]{}
	}
	return c.entries[key]
}
