// Package weakmap shares immutable values for as long as anything else holds them.
package weakmap

import (
	"maps"
	"sync"
	"weak"
)

// Map finds values by key, and keeps none alive. Its zero value is empty and ready, and it is safe
// for concurrent use.
type Map[Key comparable, Value any] struct {
	lock    sync.Mutex
	entries map[Key]weak.Pointer[Value]
	// sweepAt is the number of entries at which the dead ones are next removed.
	sweepAt int
}

// Get returns the value that a key has, or else the one that build makes.
func (m *Map[Key, Value]) Get(key Key, build func() *Value) *Value {
	m.lock.Lock()
	defer m.lock.Unlock()
	if known := m.entries[key].Value(); known != nil {
		return known
	}
	if m.entries == nil {
		m.entries = map[Key]weak.Pointer[Value]{}
	}
	if len(m.entries) >= m.sweepAt {
		maps.DeleteFunc(m.entries, func(_ Key, held weak.Pointer[Value]) bool { return held.Value() == nil })
		m.sweepAt = 2*len(m.entries) + 1
	}
	value := build()
	m.entries[key] = weak.Make(value)
	return value
}
