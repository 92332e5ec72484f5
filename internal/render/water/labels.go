package water

import (
	"math"

	"github.com/squall/squall/internal/sim/basin"
)

// Labels names the pools of one layer with a byte each. Zero is land. A change to the basin may rename any
// pool, so each inherits the byte that its blocks already hold if it can. The zero Labels is ready.
type Labels struct {
	version uint64 // of the basin
	byPool  map[basin.Pool]uint8
	// heirOf is the old name of the pool that has inherited each byte.
	heirOf       [math.MaxUint8 + 1]basin.Pool
	used, before [math.MaxUint8 + 1]bool // in this version, and in the last
	next         uint8
}

func (l *Labels) follow(b *basin.Basin) {
	if l.byPool == nil {
		l.byPool = map[basin.Pool]uint8{}
	}
	if l.version != b.Version() {
		clear(l.byPool)
		*l = Labels{version: b.Version(), byPool: l.byPool, before: l.used, next: l.next}
	}
}

// inherit returns the byte of a pool that had another name and byte before. Of the two halves of a pool that
// has split, only one can have it.
func (l *Labels) inherit(pool, old basin.Pool, label uint8) uint8 {
	_, known := l.byPool[pool]
	if !known && !pool.Dry() && label != 0 && (!l.used[label] || pool == old && l.heirOf[label] != old) {
		l.byPool[pool], l.used[label], l.heirOf[label] = label, true, old
	}
	return l.Of(pool)
}

// Of returns a pool's byte. Once all are in use they are dealt out in turn, so pools that share one are far apart.
func (l *Labels) Of(pool basin.Pool) uint8 {
	label, known := l.byPool[pool]
	if known || pool.Dry() {
		return label
	}
	for range math.MaxUint8 + 1 {
		if l.next = l.next%math.MaxUint8 + 1; !l.used[l.next] && !l.before[l.next] {
			break
		}
	}
	l.byPool[pool], l.used[l.next] = l.next, true
	return l.next
}
