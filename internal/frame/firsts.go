package frame

import "hash/maphash"

// firsts finds the first water that has each key. A map would allocate keys this large, so it holds their hashes.
type firsts[Key comparable] struct {
	seed   maphash.Seed
	byHash map[uint64]int
	found  []first[Key]
}

type first[Key comparable] struct {
	key   Key
	hash  uint64
	water *Water
}

// of returns the first water that has been given with a key.
func (f *firsts[Key]) of(key Key, w *Water) *Water {
	if last := len(f.found) - 1; last >= 0 && f.found[last].key == key {
		return f.found[last].water
	}
	if f.byHash == nil {
		f.seed, f.byHash = maphash.MakeSeed(), map[uint64]int{}
	}
	hash := maphash.Comparable(f.seed, key)
	if i, known := f.byHash[hash]; known && f.found[i].key == key {
		return f.found[i].water
	}
	f.byHash[hash], f.found = len(f.found), append(f.found, first[Key]{key, hash, w})
	return w
}

// forget costs what has been found since the last, however large the map has grown.
func (f *firsts[Key]) forget() {
	for i := range f.found {
		delete(f.byHash, f.found[i].hash)
	}
	clear(f.found)
	f.found = f.found[:0]
}
