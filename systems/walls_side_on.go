package systems

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
)

// cutAtBrim parts each sloping roof, from a first wall on, where it rises into its pool's brim.
func (k *collider) cutAtBrim(f *frame.Frame, layer *frame.Layer, first int) {
	if f.Solids.Len() > 0 { // they are then the only roofs
		return
	}
	gap := basin.Gap * f.Space.UnitsPerMetre
	for i, wall := range k.walls[first:] {
		if wall.Out.Y <= 0 || wall.A.Y == wall.B.Y {
			continue
		}
		home := layer.HomeAt(wall.At(0.5).Add(wall.Out.Mul(gap / 2)))
		if home.Water == nil {
			continue
		}
		brim := layer.Basin.ExtentOf(home.Pool).Brim + layer.Origin.Y + gap
		if share := (brim - wall.A.Y) / (wall.B.Y - wall.A.Y); share > 0 && share < 1 {
			wall.A = wall.At(share)
			k.walls[first+i].B = wall.A
			k.walls = append(k.walls, wall)
		}
	}
}

// hasAirOnIt reports whether a side-on bank is the top of the water, and no roof.
func hasAirOnIt(f *frame.Frame, layer *frame.Layer, wall *geom.Wall) bool {
	if wall.Out.Y <= 1e-6 || f.Solids.Len() > 0 { // with solids, they are the only roofs
		return wall.Out.Y > 1e-6
	}
	gap := basin.Gap * f.Space.UnitsPerMetre
	wet := wall.At(0.5).Add(wall.Out.Mul(gap / 2))
	home := layer.HomeAt(wet)
	if home.Water == nil {
		return false
	}
	opening := home.SurfaceOver(wet).Opening
	return layer.OpenAt(&opening, wet.Y-layer.Origin.Y)
}

// driftsThrough reports whether a side-on bank is the side of a column of water, which the hull is entering
// from the pool at its foot.
func (h *hull) driftsThrough(f *frame.Frame, c *column, wall *geom.Wall) bool {
	metre := f.Space.UnitsPerMetre
	if !h.straddles(wall, metre) || !c.water.Layer.MayHaveLowerOpenings() {
		return false
	}
	behind := wall.Closest(h.onMap).Sub(wall.Out.Mul(2 * basin.Gap * metre))
	home, wet := f.HomeUnder(behind, math.Inf(1))
	return home.Pool == c.opening.Pool && !home.SurfaceOver(wet).Opening.Roofed
}

// raiseEnds carries the walls at the ends of a side-on opening up, so that no crest or tide lifts a
// floater over them.
func (k *collider) raiseEnds(f *frame.Frame, h hull, c *column, box geom.Box) {
	layer, metre, o := c.water.Layer, f.Space.UnitsPerMetre, &c.opening
	// Where the game has solids, one that is thrown higher than the waves go can clear the bank.
	thrown := h.onMap.Y+h.halfHeight < c.rest.Y-max(c.wave.Height, layer.TallestSwell())*metre
	if o.Roofed || thrown && f.Solids.Len() > 0 {
		return
	}
	foot := max(o.Level*metre, layer.BrimOf(o)) + 2*basin.Gap*metre
	for i, end := range [2]float64{o.From * metre, o.To * metre} {
		inwards, x := float64(1-2*i), end+layer.Origin.X
		if x >= box.Min.X && x <= box.Max.X && isWalled(f, layer, geom.Pt(end-inwards*2*basin.Gap*metre, foot)) {
			side := geom.Segment{A: geom.Pt(x, foot+layer.Origin.Y), B: geom.Pt(x, min(box.Min.Y, c.rest.Y))}
			// One that is sliding in off the rock stays on that until it is clear.
			if wall := (geom.Wall{Segment: side, Out: geom.Pt(inwards, 0)}); f.Solids.Len() == 0 || !h.straddles(&wall, metre) {
				k.walls = append(k.walls, wall)
			}
		}
	}
}

// isWalled reports whether a point just past the end of an opening is land, or without solids has land on it.
func isWalled(f *frame.Frame, layer *frame.Layer, past geom.Point) bool {
	pool := layer.Basin.PoolAt(past)
	return pool.Dry() || f.Solids.Len() == 0 && layer.OpeningOver(pool, past).Roofed
}

// addRim adds the sides and the bottom of a flowing water's map, within a box.
func (k *collider) addRim(layer *frame.Layer, box geom.Box) {
	rim := layer.Flowing.Columns.Map().Scale(layer.Basin.PerMetre()).Move(layer.Origin)
	rim.Min.Y = min(box.Min.Y, rim.Max.Y) - 1
	corners := rim.Corners()
	for _, wall := range [3]geom.Wall{
		{Segment: geom.Segment{A: corners[0], B: corners[2]}, Out: geom.Pt(1, 0)},
		{Segment: geom.Segment{A: corners[1], B: corners[3]}, Out: geom.Pt(-1, 0)},
		{Segment: geom.Segment{A: corners[2], B: corners[3]}, Out: geom.Pt(0, -1)},
	} {
		if wall.Bounds().Touches(box) {
			k.walls = append(k.walls, wall)
		}
	}
}
