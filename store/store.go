// Package store is where Squall's components live: a plain slice, or the game's Donburi world.
package store

// ID names a component in its store. It is never zero, and never names a later component.
// In a Donburi store it is the entity: convert with donburi.Entity(id) and store.ID(entity).
type ID uint64

// Store holds components of one type. The pointers it hands out are good until the next Add or
// Remove, or until the game changes its world; keep the ID instead.
type Store[T any] interface {
	// Add stores a copy of value.
	Add(value T) ID
	// Get returns nil once the component is gone.
	Get(id ID) *T
	// Remove does nothing if the component is gone. Inside Each, it waits until Each returns.
	Remove(id ID)
	// Each visits every component once, in no fixed order. It need not visit those added meanwhile.
	Each(visit func(ID, *T))
}

// removals holds back removals during a walk, where filling the gap would skip a component.
type removals struct {
	walks   int
	waiting []ID
}

// hold reports whether the removal has to wait.
func (r *removals) hold(id ID) bool {
	if r.walks > 0 {
		r.waiting = append(r.waiting, id)
	}
	return r.walks > 0
}

func (r *removals) endWalk(remove func(ID)) {
	if r.walks--; r.walks > 0 {
		return
	}
	for len(r.waiting) > 0 {
		last := len(r.waiting) - 1
		id := r.waiting[last]
		r.waiting = r.waiting[:last]
		remove(id)
	}
}
