package water

import (
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/sim/basin"
)

// Labels names the pools of one layer with a byte each. Zero is land. The zero Labels is ready.
type Labels struct {
	byPool map[basin.Pool]uint8
	era    int // counts the fresh starts
}

// prune starts again once the pools that are gone may be many.
func (l *Labels) prune() {
	const most = 1 << 16
	if l.byPool == nil || len(l.byPool) > most {
		l.byPool = map[basin.Pool]uint8{}
		l.era++
	}
}

// Of returns a pool's byte. They are dealt out in turn, so pools that share one are far apart.
func (l *Labels) Of(pool basin.Pool) uint8 {
	label, known := l.byPool[pool]
	if !known && !pool.Dry() {
		label = uint8(len(l.byPool)%255 + 1)
		l.byPool[pool] = label
	}
	return label
}

// BindFlooding sets the uniform of pool.kage.
func BindFlooding(p *gpu.Program, d *Draw) {
	p.SetBool("LandIsFlooded", d.Layer.Flood > 0 && d.Layer.Basin.Surveyed())
}
