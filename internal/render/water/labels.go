package water

import "github.com/squall/squall/internal/sim/basin"

// Labels names the pools of one water with a byte each. Zero is land. The zero Labels is ready to Follow.
type Labels struct {
	byPool map[basin.Pool]uint8
	basin  *basin.Basin
	era    int // counts the fresh starts
}

// Follow starts again before the labels of pools that are gone use up the bytes.
func (l *Labels) Follow(b *basin.Basin) {
	const mostGone = 128
	if b != l.basin && (l.byPool == nil || len(l.byPool) > len(b.Parts())+mostGone) {
		l.byPool = map[basin.Pool]uint8{}
		l.era++
	}
	l.basin = b
}

// Of returns a pool's byte. They are dealt out in turn, so pools that share one are far apart.
func (l *Labels) Of(pool basin.Pool) uint8 {
	label, known := l.byPool[pool]
	if !known {
		label = uint8(len(l.byPool)%255 + 1)
		l.byPool[pool] = label
	}
	return label
}
