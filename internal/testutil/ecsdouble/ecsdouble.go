// Package ecsdouble stands in for Donburi in tests. It has the same method set, and on purpose the
// same hazards: shallow defaults, swapping removal, reused ids and entries, and moving pointers.
package ecsdouble

import "slices"

// Entity is a slot in its high half and a version in its low half.
type Entity uint64

// Kind is what every component type has in common.
type Kind interface{ attach(*Entry) }

// Entry is the one, reused, view of a slot.
type Entry struct {
	entity   Entity
	detaches map[Kind]func()
}

// Entity returns the entity that the entry was last asked for as, right or wrong.
func (e *Entry) Entity() Entity { return e.entity }

// HasComponent reports whether the entity has a component of this kind.
func (e *Entry) HasComponent(kind Kind) bool { return e.detaches[kind] != nil }

// RemoveComponent leaves the entity alive without the component.
func (e *Entry) RemoveComponent(kind Kind) {
	e.detaches[kind]()
	delete(e.detaches, kind)
}

// World is an interface, as Donburi's is, which matters to type inference.
type World interface {
	Create(...Kind) Entity
	Entry(Entity) *Entry
	Remove(Entity)
	Valid(Entity) bool
}

type world struct {
	entries []*Entry
	live    []Entity
	spare   []Entity
}

// NewWorld returns an empty world.
func NewWorld() World { return &world{entries: []*Entry{{}}, live: []Entity{0}} }

func (w *world) Create(kinds ...Kind) Entity {
	if len(w.spare) == 0 {
		w.spare = append(w.spare, Entity(len(w.entries))<<32)
		w.entries, w.live = append(w.entries, &Entry{detaches: map[Kind]func(){}}), append(w.live, 0)
	}
	entity := w.spare[len(w.spare)-1] + 1
	w.spare, w.live[entity>>32] = w.spare[:len(w.spare)-1], entity
	for _, kind := range kinds {
		kind.attach(w.Entry(entity))
	}
	return entity
}

// Entry corrupts the live entry if the entity is stale.
func (w *world) Entry(entity Entity) *Entry {
	w.entries[entity>>32].entity = entity
	return w.entries[entity>>32]
}

func (w *world) Valid(entity Entity) bool { return entity != 0 && w.live[entity>>32] == entity }

func (w *world) Remove(entity Entity) {
	if !w.Valid(entity) {
		return
	}
	entry := w.entries[entity>>32]
	for kind := range entry.detaches {
		entry.RemoveComponent(kind)
	}
	w.live[entity>>32], w.spare = 0, append(w.spare, entity)
}

// ComponentType holds the components of one type, for one world.
type ComponentType[T any] struct {
	Default T // copied shallowly into each new component
	order   []*Entry
	values  map[*Entry]*T
}

func (c *ComponentType[T]) attach(entry *Entry) {
	value := c.Default
	c.order = append(c.order, entry)
	c.Set(entry, &value)
	entry.detaches[c] = func() {
		last := len(c.order) - 1
		c.order[slices.Index(c.order, entry)] = c.order[last]
		c.order = c.order[:last]
		delete(c.values, entry)
	}
}

// Each skips or repeats entries if the world changes meanwhile.
func (c *ComponentType[T]) Each(_ World, visit func(*Entry)) {
	for _, entry := range c.order {
		visit(entry)
	}
}

// Get panics if the entry has no such component.
func (c *ComponentType[T]) Get(entry *Entry) *T {
	if c.values[entry] == nil {
		panic("ecsdouble: the entry has no such component")
	}
	return c.values[entry]
}

// Set replaces the component's pointer.
func (c *ComponentType[T]) Set(entry *Entry, value *T) {
	if c.values == nil {
		c.values = map[*Entry]*T{}
	}
	c.values[entry] = value
}
