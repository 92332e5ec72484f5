package wavefield

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
)

// Cargo is waves that have been taken out of a field, to go where their water has gone.
type Cargo []cargoCell

type cargoCell struct {
	kind, level int
	at          geom.Point // in metres from the water's origin
	now, before float32
}

// Unload takes out the waves of a water, whose origin is at a point of the field. box holds the water, and
// holds tells exactly. Both take metres from its origin.
func (f *Field) Unload(origin geom.Point, box geom.Box, holds func(geom.Point) bool) (cargo Cargo) {
	f.solver.version++
	for _, b := range f.solver.bands {
		t := b.tile
		bounds := t.bounds().Move(origin.Mul(-1))
		if t.field != f || !bounds.Touches(box) {
			continue
		}
		for cell := range Side * Side {
			x, y := cell%Side, cell/Side
			at, i := bounds.Min.Add(geom.Pt(float64(x)+0.5, float64(y)+0.5).Mul(t.cell())), (y+halo)*stride+x+halo
			if holds(at) {
				cargo = append(cargo, cargoCell{b.kind, t.level, at, b.now[i], b.before[i]})
				b.now[i], b.before[i] = 0, 0
			}
		}
		b.shareBoth()
	}
	return cargo
}

// Load puts them back for a water whose origin is at a point of the basin, each in the nearest cell.
func (f *Field) Load(origin geom.Point, cargo Cargo) {
	f.solver.version++
	for _, c := range cargo {
		at, height := c.at.Add(origin).Sub(f.Anchor), float32(math.Abs(float64(c.now)))
		if b := f.bandAt(c.kind, c.level, tileOver(c.level, at), height); b != nil {
			x, y := nearestCell(b.tile.toCells(at))
			b.now[y*stride+x] += c.now
			b.before[y*stride+x] += c.before
			b.disturb(geom.RectAt(image.Pt(x, y), image.Pt(1, 1)), height)
			f.tallest = max(f.tallest, 2*float64(height))
		}
	}
	for _, b := range f.solver.bands {
		if b.tile.field == f {
			b.shareBoth()
		}
	}
}
