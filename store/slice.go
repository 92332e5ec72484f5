package store

// Slice is the Store for games without an ECS. Its zero value is empty and ready.
type Slice[T any] struct {
	items    []item[T]
	index    map[ID]int
	lastID   ID
	removals removals
}

type item[T any] struct {
	id    ID
	value *T
}

// Add implements Store.
func (s *Slice[T]) Add(value T) ID {
	if s.index == nil {
		s.index = map[ID]int{}
	}
	s.lastID++
	s.index[s.lastID] = len(s.items)
	s.items = append(s.items, item[T]{s.lastID, &value})
	return s.lastID
}

// Get implements Store.
func (s *Slice[T]) Get(id ID) *T {
	if at, ok := s.index[id]; ok {
		return s.items[at].value
	}
	return nil
}

// Remove implements Store.
func (s *Slice[T]) Remove(id ID) {
	at, ok := s.index[id]
	if !ok || s.removals.hold(id) {
		return
	}
	last := len(s.items) - 1
	s.items[at] = s.items[last]
	s.index[s.items[at].id] = at
	s.items[last] = item[T]{}
	s.items = s.items[:last]
	delete(s.index, id)
}

// Each implements Store.
func (s *Slice[T]) Each(visit func(ID, *T)) {
	s.removals.walks++
	defer s.removals.endWalk(s.Remove)
	for _, it := range s.items {
		visit(it.id, it.value)
	}
}
