package systems

import "github.com/squall/squall/store"

// Handle refers to a component that was added. The zero Handle refers to nothing.
type Handle[T any] struct {
	store store.Store[T]
	id    store.ID
}

// ID returns the name that samples and contacts know the component by.
func (h Handle[T]) ID() store.ID { return h.id }

// Get returns the component for reading or editing, or nil once it is gone.
// Call it afresh each tick: an ECS may move the component.
func (h Handle[T]) Get() *T {
	if h.store == nil {
		return nil
	}
	return h.store.Get(h.id)
}

// Remove takes the component out of the world as of the next Update.
func (h Handle[T]) Remove() {
	if h.store != nil {
		h.store.Remove(h.id)
	}
}
