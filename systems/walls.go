package systems

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/union"
)

// mostWalls is the edges near one floater past which it goes no further in a tick.
const mostWalls = 1 << 14

// abreast returns the area of the prisms that a hull can run into, and not those that it only rests on.
func (h hull) abreast(prisms *frame.Prisms, metre float64) union.Area {
	if h.halfHeight < skin*metre {
		return prisms.At(h.up + skin*metre)
	}
	return prisms.Between(h.up-h.halfHeight+skin*metre, h.up+h.halfHeight-skin*metre)
}

// findWalls lists those in a box, and reports false if there are too many.
func (k *collider) findWalls(f *frame.Frame, h hull, c *column, solids union.Area, box geom.Box) bool {
	metre := f.Space.UnitsPerMetre
	k.walls = k.walls[:0]
	if f.Solids.Len() > 0 && !k.addWalls(solids, geom.Point{}, box, false) {
		return false
	}
	if f.Dry.Len() > 0 && c.wet() && !k.addWalls(h.abreast(&f.Dry, metre).Fixed().Under(c.level), geom.Point{}, box, false) {
		return false
	}
	if c.water == nil || c.swash {
		return true
	}
	layer, first := c.water.Layer, len(k.walls)
	banks := layer.Basin.Wet()
	if c.water.Tide > 0 || c.bare {
		banks = layer.Basin.Shapes()
	}
	// Where the game has solids, one that is thrown clear of the water can clear its bank too.
	clearance := h.up - h.halfHeight - c.quay(metre)
	if f.Solids.Len() > 0 && !f.Space.SideOn() && clearance > layer.TallestWave()*metre {
		return true
	}
	if !k.addWalls(banks, layer.Origin, box, true) {
		return false
	}
	switch {
	case f.Space.SideOn():
		k.cutAtBrim(f, layer, first)
		k.drop(first, func(wall geom.Wall) bool { return hasAirOnIt(f, layer, &wall) || h.driftsThrough(f, c, &wall) })
		k.raiseEnds(f, h, c, box)
	case h.halfHeight > 0 && clearance >= -skin*metre:
		// It rests on a bank that it is partly over, if that is the bed's own shore or floaters fall.
		k.drop(first, func(wall geom.Wall) bool {
			behind := wall.At(0.5).Sub(wall.Out.Mul(2 * basin.Gap * metre)).Sub(layer.Origin)
			return h.straddles(&wall, metre) && (f.Solids.Len() > 0 || layer.Basin.Shapes().Holds(behind))
		})
	}
	return true
}

// drop takes out some of the walls from a first on.
func (k *collider) drop(first int, unwanted func(geom.Wall) bool) {
	k.walls = k.walls[:first+len(slices.DeleteFunc(k.walls[first:], unwanted))]
}

// addWalls adds the outline of an area whose origin is on the map, facing in or out.
func (k *collider) addWalls(area union.Area, origin geom.Point, box geom.Box, inwards bool) bool {
	if !area.Trace(&k.edges, box.Move(origin.Mul(-1)), mostWalls) {
		return false
	}
	for _, edge := range k.edges.Outline {
		out := area.Inward(edge)
		if !inwards {
			out = out.Mul(-1)
		}
		k.walls = append(k.walls, geom.Wall{Segment: geom.Segment{A: edge.A.Add(origin), B: edge.B.Add(origin)}, Out: out})
	}
	return true
}

// cutAtBrim parts each sloping roof, from a first wall on, where it rises into its pool's brim.
func (k *collider) cutAtBrim(f *frame.Frame, layer *frame.Layer, first int) {
	gap := basin.Gap * f.Space.UnitsPerMetre
	for i, wall := range k.walls[first:] {
		if wall.Out.Y <= 0 || wall.A.Y == wall.B.Y || f.Solids.Len() > 0 {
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
	return !opening.Roofed && wet.Y-layer.Origin.Y < layer.BrimOf(&opening)+2*gap
}

// driftsThrough reports whether a side-on bank is the side of a column of water, which the hull is entering
// from the pool at its foot.
func (h hull) driftsThrough(f *frame.Frame, c *column, wall *geom.Wall) bool {
	metre := f.Space.UnitsPerMetre
	if !h.straddles(wall, metre) || !c.water.Layer.MayHaveLowerOpenings() {
		return false
	}
	behind := wall.Closest(h.onMap).Sub(wall.Out.Mul(2 * basin.Gap * metre))
	home, wet := f.HomeUnder(behind, math.Inf(1))
	return home.Pool == c.opening.Pool && !home.SurfaceOver(wet).Opening.Roofed
}

// straddles reports whether a wall goes through the hull.
func (h hull) straddles(wall *geom.Wall, metre float64) bool {
	_, depth := h.outline(metre).Overlap(h.onMap, wall)
	return depth > skin*metre/2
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
