package components

import (
	"slices"

	"github.com/squall/squall/internal/check"
)

// The number of slots in a Ripples.
const (
	DefaultRippleCapacity = 4096
	MaxRippleCapacity     = 65536
)

// Ripples is a fixed number of slots. A new ripple takes a free slot, or else that of the ripple
// added longest ago, in constant time. The first ripple allocates them all.
type Ripples struct {
	// Capacity is the number of slots. Zero is DefaultRippleCapacity. Lowering it keeps the newest.
	Capacity int

	slots *slots
	// owner tells a copy, such as Donburi makes of a default, that the slots are not its own.
	owner *Ripples
}

// slots links the ripples in use into a circular list by age, through the sentinel at index 0.
type slots struct {
	all  []slot
	free []int32
}

type slot struct {
	ripple       Ripple
	older, newer int32
	used         bool
}

// Validate names the first bad field.
func (r *Ripples) Validate() error {
	f := check.Fields{Of: "Ripples"}
	f.Range("Capacity", float64(r.Capacity), 0, MaxRippleCapacity)
	return f.Err
}

// Slots returns the number of slots, used or free.
func (r *Ripples) Slots() int {
	switch {
	case r.Capacity > 0 && r.Capacity <= MaxRippleCapacity:
		return r.Capacity
	case r.Capacity == 0 || r.slots == nil:
		return DefaultRippleCapacity
	}
	return len(r.slots.all) - 1
}

// Len returns the number of slots in use.
func (r *Ripples) Len() int {
	if r.slots == nil {
		return 0
	}
	return r.Slots() - len(r.own().free)
}

// Add stores a ripple and returns its slot, from 0 to Slots()−1.
func (r *Ripples) Add(ripple Ripple) (slot int, err error) {
	if err := r.Validate(); err != nil {
		return 0, err
	}
	if err := ripple.Validate(); err != nil {
		return 0, err
	}
	return r.own().add(ripple), nil
}

// At returns the ripple in a slot, for reading or editing, or nil if there is none.
func (r *Ripples) At(slot int) *Ripple {
	if r.slots != nil && slot >= 0 && slot < r.Slots() && r.own().all[slot+1].used {
		return &r.slots.all[slot+1].ripple
	}
	return nil
}

// Remove frees a slot.
func (r *Ripples) Remove(slot int) {
	if r.At(slot) != nil {
		r.slots.release(int32(slot + 1))
	}
}

// All yields each slot in use and its ripple, oldest first, for use with range.
// The loop's body may remove the ripple it was given.
func (r *Ripples) All(yield func(slot int, ripple *Ripple) bool) {
	if r.slots == nil {
		return
	}
	s := r.own()
	at := s.all[0].newer
	for left := r.Len(); left > 0 && s.all[at].used; left-- {
		next := s.all[at].newer
		if !yield(int(at-1), &s.all[at].ripple) {
			return
		}
		at = next
	}
}

// own returns slots that belong to this value and match its capacity, if that is valid.
func (r *Ripples) own() *slots {
	if capacity := r.Slots(); r.owner != r || len(r.slots.all) != capacity+1 {
		r.slots, r.owner = r.slots.resized(capacity), r
	}
	return r.slots
}

func (s *slots) resized(capacity int) *slots {
	if s != nil && len(s.all) == capacity+1 {
		return &slots{slices.Clone(s.all), append(make([]int32, 0, capacity), s.free...)}
	}
	next := &slots{all: make([]slot, capacity+1), free: make([]int32, capacity)}
	for i := range next.free {
		next.free[i] = int32(capacity - i)
	}
	if s != nil {
		for at := s.all[0].newer; at != 0; at = s.all[at].newer {
			next.add(s.all[at].ripple)
		}
	}
	return next
}

func (s *slots) add(ripple Ripple) int {
	if len(s.free) == 0 {
		s.release(s.all[0].newer)
	}
	at, newest := s.free[len(s.free)-1], s.all[0].older
	s.free = s.free[:len(s.free)-1]
	s.all[at] = slot{ripple: ripple, older: newest, used: true}
	s.all[newest].newer, s.all[0].older = at, at
	return int(at - 1)
}

func (s *slots) release(at int32) {
	gone := &s.all[at]
	s.all[gone.older].newer, s.all[gone.newer].older, gone.used = gone.newer, gone.older, false
	s.free = append(s.free, at)
}
