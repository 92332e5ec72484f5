package systems

import (
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/union"
)

// mostWalls is the edges near one floater past which it goes no further in a tick.
const mostWalls = 1 << 14

// abreast returns the area of the prisms that a hull can run into, and not those that it only rests on.
func (h *hull) abreast(prisms *frame.Prisms, metre float64) union.Area {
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
	if layer.Flows() && f.Space.SideOn() {
		k.addRim(layer, box)
		return true
	}
	banks := layer.Basin.Wet()
	if c.water.Tide > 0 || c.bare || layer.Flows() {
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
	if !area.TraceOutline(&k.edges, box.Move(origin.Mul(-1)), mostWalls) {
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

// straddles reports whether a wall goes through the hull.
func (h *hull) straddles(wall *geom.Wall, metre float64) bool {
	_, depth := h.outline(metre).Overlap(h.onMap, wall)
	return depth > skin*metre/2
}
