package systems

import (
	"math"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

// headroom is the elevations between which a floater's centre must stay, from above and in 3D, in metres.
type headroom struct{ floor, ceiling float64 }

// headroom finds the bed, the solid or the dry room under a hull, and any over it. The hull moves at most so many metres.
func (k *collider) headroom(f *frame.Frame, h hull, c *column, move float64) headroom {
	metre := f.Space.UnitsPerMetre
	floor, ceiling := math.Inf(-1), math.Inf(1)
	switch {
	case c.swash:
		floor = min(c.level, h.up-h.halfHeight)
	case c.water != nil:
		if floor = floorOfBed(h, c.water, move); k.restsOnBank(f, h, c) {
			floor = max(floor, c.quay(metre))
		}
	case f.Space.Axes == components.AxesTopDown:
		floor = min(0, h.up-h.halfHeight)
	}
	if c.bare { // the game may have put it in the ground
		floor = min(floor, h.up-h.halfHeight)
	}

	meet := func(prisms *frame.Prisms, area union.Area) {
		area.Each(geom.Around(h.onMap).Grow(h.outline(metre).Half.Len()), func(i int) bool {
			switch m := prisms.Member(i); {
			case m.Top <= h.up+skin*metre && m.Top > floor && k.overlaps(area.Only(i), h, metre):
				floor = m.Top
			case m.Bottom > h.up && m.Bottom < ceiling && k.overlaps(area.Only(i), h, metre):
				ceiling = m.Bottom
			}
			return true
		})
	}
	meet(&f.Solids, f.Solids.All())
	if c.wet() {
		meet(&f.Dry, f.Dry.All().Fixed().Under(c.level))
	}
	return headroom{(floor + h.halfHeight - c.level) / metre, (ceiling - h.halfHeight - c.level) / metre}
}

// quay returns the height that a water's banks have at least: that of its surface, or after an ebb of its datum.
func (c *column) quay(metre float64) float64 {
	if c.water.Flowing != nil {
		return c.level
	}
	return c.level - min(c.water.Tide, 0)*metre
}

// restsOnBank reports whether a hull that is falling or sliding into the water has the bank under part of it.
func (k *collider) restsOnBank(f *frame.Frame, h hull, c *column) bool {
	metre := f.Space.UnitsPerMetre
	if c.water == nil || f.Solids.Len() == 0 || h.halfHeight == 0 || h.up-h.halfHeight < c.quay(metre)-skin*metre {
		return false
	}
	layer := c.water.Layer
	k.walls = k.walls[:0]
	k.addWalls(layer.Basin.Shapes(), layer.Origin, h.surroundings(geom.Point{}, metre), true)
	return k.straddled(h, metre)
}

// straddled reports whether any of the walls goes through a hull.
func (k *collider) straddled(h hull, metre float64) bool {
	return slices.ContainsFunc(k.walls, func(wall geom.Wall) bool { return h.straddles(&wall, metre) })
}

// overlaps reports whether a hull is partly in an area of the map.
func (k *collider) overlaps(area union.Area, h hull, metre float64) bool {
	k.walls = k.walls[:0]
	if area.Holds(h.onMap) || !k.addWalls(area, geom.Point{}, geom.Around(h.onMap).Grow(h.outline(metre).Half.Len()), false) {
		return true
	}
	return k.straddled(h, metre)
}
