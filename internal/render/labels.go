package render

import (
	"github.com/squall/squall/internal/sim/basin"
)

// labels names the pools of one water with a byte each.
type labels struct {
	byPool map[basin.Pool]uint8
	basin  *basin.Basin
	era    int
}

// follow starts again before the labels of pools that are gone use up the bytes.
func (l *labels) follow(b *basin.Basin) {
	if b != l.basin && (l.byPool == nil || len(l.byPool) > len(b.Parts())+128) {
		l.byPool = map[basin.Pool]uint8{}
		l.era++
	}
	l.basin = b
}

// of returns a pool's byte. They are dealt out in turn, so pools that share one are far apart.
func (l *labels) of(pool basin.Pool) uint8 {
	label, known := l.byPool[pool]
	if !known {
		label = uint8(len(l.byPool)%255 + 1)
		l.byPool[pool] = label
	}
	return label
}
