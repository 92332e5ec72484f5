package store

// World is the part of donburi.World that Squall uses. C is donburi.IComponentType.
type World[C, Entity, Entry any] interface {
	Create(...C) Entity
	Entry(Entity) Entry
	Remove(Entity)
	Valid(Entity) bool
}

// Component is the part of *donburi.ComponentType[T] that Squall uses.
type Component[W, Entry, T any] interface {
	Each(W, func(Entry))
	Get(Entry) *T
}

// Entry is the part of *donburi.Entry that Squall uses.
type Entry[C, Entity any] interface {
	Entity() Entity
	HasComponent(C) bool
}

// Donburi keeps components in a Donburi world, v1.15.6 or later, and nowhere else. It binds by
// method set, so Squall does not import Donburi. Every type argument is inferred:
//
//	store.Donburi(world, Water)
//
// Add creates an entity, and Remove removes the whole entity.
func Donburi[T any, W World[C, Entity, E], C any, Entity ~uint64, E Entry[C, Entity]](
	world W, component Component[W, E, T],
) Store[T] {
	b := &binding[T, W, C, Entity, E]{world: world, component: component, kind: []C{any(component).(C)}}
	b.relay = func(entry E) { b.visit(ID(entry.Entity()), component.Get(entry)) }
	return b
}

type binding[T any, W World[C, Entity, E], C any, Entity ~uint64, E Entry[C, Entity]] struct {
	world     W
	component Component[W, E, T]
	kind      []C // the component again, as the world's methods take it
	removals  removals
	// relay calls visit. It is made once, since a closure for each walk would allocate.
	relay func(E)
	visit func(ID, *T)
}

func (b *binding[T, W, C, Entity, E]) Add(value T) ID {
	entity := b.world.Create(b.kind...)
	if created := b.Get(ID(entity)); created != nil { // the game's OnCreate may have removed it
		*created = value
	}
	return ID(entity)
}

func (b *binding[T, W, C, Entity, E]) Get(id ID) *T {
	// Entry on a stale entity would corrupt the live one that reuses its slot.
	if !b.world.Valid(Entity(id)) {
		return nil
	}
	entry := b.world.Entry(Entity(id))
	if !entry.HasComponent(b.kind[0]) {
		return nil
	}
	return b.component.Get(entry)
}

func (b *binding[T, W, C, Entity, E]) Remove(id ID) {
	if b.Get(id) != nil && !b.removals.hold(id) {
		b.world.Remove(Entity(id))
	}
}

func (b *binding[T, W, C, Entity, E]) Each(visit func(ID, *T)) {
	outer := b.visit
	b.visit = visit
	b.removals.walks++
	defer func() {
		b.visit = outer
		b.removals.endWalk(b.Remove)
	}()
	b.component.Each(b.world, b.relay)
}
