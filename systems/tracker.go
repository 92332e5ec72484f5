package systems

import (
	"slices"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/store"
)

// tracker keeps a system's private state S for each component T in a store. Members stay in the
// order they were first seen in, whatever order the store visits them in.
type tracker[T, S any] struct {
	world   *World
	store   store.Store[T]
	claimOf func(T) budget.Claim // nil for a kind that takes nothing of the world's budget
	members []*member[T, S]
	byID    map[store.ID]*member[T, S]
	serials uint64
	mark    func(store.ID, *T) // made once, since a closure for each walk would allocate
}

type member[T, S any] struct {
	id     store.ID
	serial uint64 // counts from one, in the members' order
	// component is set by gather, and good only until control returns to the game.
	component *T
	state     S
	fault     check.Once
	claim     *budget.Claim // nil until it has one
}

func (r *tracker[T, S]) init(w *World, from store.Store[T], claimOf func(T) budget.Claim) {
	r.world, r.store, r.claimOf, r.byID = w, from, claimOf, map[store.ID]*member[T, S]{}
	r.mark = func(id store.ID, component *T) { r.member(id).component = component }
}

func (r *tracker[T, S]) member(id store.ID) *member[T, S] {
	m := r.byID[id]
	if m == nil {
		r.serials++
		m = &member[T, S]{id: id, serial: r.serials}
		r.byID[id], r.members = m, append(r.members, m)
	}
	return m
}

// add stores a component, unless it is invalid or the world has no room for it.
func (r *tracker[T, S]) add(component T, invalid error) (Handle[T], error) {
	if invalid != nil {
		return Handle[T]{}, invalid
	}
	var claim *budget.Claim
	if r.claimOf != nil {
		wanted := r.claimOf(component)
		if err := r.world.reserve(&wanted); err != nil {
			return Handle[T]{}, err
		}
		claim = &wanted
	}
	m := r.member(r.store.Add(component))
	m.claim = claim
	return Handle[T]{r.store, m.id}, nil
}

// charge brings a member's claim up to date with its valid component, if the world has room.
func (r *tracker[T, S]) charge(m *member[T, S], component *T) error {
	if m.claim == nil {
		m.claim = &budget.Claim{}
	}
	wanted := r.claimOf(*component)
	if wanted == *m.claim {
		return nil
	}
	if err := r.world.ledger.Exchange(m.claim, &wanted); err != nil {
		return err
	}
	*m.claim = wanted
	return nil
}

func (r *tracker[T, S]) release(m *member[T, S]) {
	if m.claim != nil {
		r.world.ledger.Release(m.claim)
		m.claim = nil
	}
}

// releaseRemoved gives back the claims of components that have gone since the last gather.
func (r *tracker[T, S]) releaseRemoved() {
	for _, m := range r.members {
		if r.store.Get(m.id) == nil {
			r.release(m)
		}
	}
}

// gather finds the store's components, and calls leave for the members that are gone.
func (r *tracker[T, S]) gather(leave func(*member[T, S])) {
	for _, m := range r.members {
		m.component = nil
	}
	r.store.Each(r.mark)
	r.members = slices.DeleteFunc(r.members, func(m *member[T, S]) bool {
		if m.component == nil {
			delete(r.byID, m.id)
			r.release(m)
			leave(m)
		}
		return m.component == nil
	})
}

// copies returns the components that keep accepts, in the members' order. keep may change the copy.
func (r *tracker[T, S]) copies(keep func(*T, *S) bool) (kept []T) {
	r.store.Each(r.mark)
	for _, m := range r.members {
		if stored := r.store.Get(m.id); stored != nil {
			if component := *stored; keep(&component, &m.state) {
				kept = append(kept, component)
			}
		}
	}
	return kept
}

// passes reports whether a member is valid, and its fault if that is new.
func (r *tracker[T, S]) passes(m *member[T, S], err error) bool {
	return m.fault.Passes(err, func(err error) { r.world.onError(check.Stored(m.id, "is skipped", err)) })
}

// shows reports whether a member is valid, is not inert and fits in the world, and its fault if that is new.
func (r *tracker[T, S]) shows(m *member[T, S], component *T, invalid error, inert bool) bool {
	if invalid == nil && !inert {
		invalid = r.charge(m, component)
	}
	return r.passes(m, invalid) && !inert
}
