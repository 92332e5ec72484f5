package systems

import (
	"slices"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/store"
)

// roster keeps a system's private state S for each component T in a store. Members stay in the
// order they were first seen in, whatever order the store visits them in.
type roster[T, S any] struct {
	store   store.Store[T]
	report  func(error)
	members []*member[T, S]
	byID    map[store.ID]*member[T, S]
	mark    func(store.ID, *T) // made once, since a closure for each walk would allocate
}

type member[T, S any] struct {
	id store.ID
	// component is set by gather, and good only until control returns to the game.
	component *T
	state     S
	fault     check.Once
}

func (r *roster[T, S]) init(from store.Store[T], report func(error)) {
	r.store, r.report, r.byID = from, report, map[store.ID]*member[T, S]{}
	r.mark = func(id store.ID, component *T) { r.member(id).component = component }
}

func (r *roster[T, S]) member(id store.ID) *member[T, S] {
	m := r.byID[id]
	if m == nil {
		m = &member[T, S]{id: id}
		r.byID[id], r.members = m, append(r.members, m)
	}
	return m
}

// gather finds the store's components, and calls leave for the members that are gone.
func (r *roster[T, S]) gather(leave func(*member[T, S])) {
	for _, m := range r.members {
		m.component = nil
	}
	r.store.Each(r.mark)
	r.members = slices.DeleteFunc(r.members, func(m *member[T, S]) bool {
		if m.component == nil {
			delete(r.byID, m.id)
			leave(m)
		}
		return m.component == nil
	})
}

// passes reports whether a member is valid, and its fault if that is new.
func (r *roster[T, S]) passes(m *member[T, S], err error) bool {
	return m.fault.Passes(err, func(err error) { r.report(check.Stored(m.id, "is skipped", err)) })
}
