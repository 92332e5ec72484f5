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
	case c.water != nil && h.halfHeight == 0:
		floor = c.level - c.water.DepthAt(h.onMap)*metre
	case c.water != nil:
		bed, _ := highestBed(h, c.water, h.onMap, (h.up-h.halfHeight-c.level)/metre-move)
		floor = c.level + bed*metre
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

// overlaps reports whether a hull is partly in an area of the map.
func (k *collider) overlaps(area union.Area, h hull, metre float64) bool {
	k.walls = k.walls[:0]
	if area.Holds(h.onMap) || !k.addWalls(area, geom.Point{}, geom.Around(h.onMap).Grow(h.outline(metre).Half.Len()), false) {
		return true
	}
	return slices.ContainsFunc(k.walls, func(wall geom.Wall) bool { return h.straddles(&wall, metre) })
}

// highestBed returns the most that the bed rises under a hull at a place, in metres over the level, and
// where. If that is surely under keel, it may return any height between the two.
func highestBed(h hull, water *frame.Water, centre geom.Point, keel float64) (height float64, at geom.Point) {
	const soundingsApart, mostAlongSide = 0.75, 16 // metres; steps
	b := water.Layer.Basin
	height, at = -water.DepthAt(centre), centre
	if bound := height + b.Steepest()*h.Half.Len()/b.PerMetre(); bound < keel || b.Steepest() == 0 {
		return bound, at
	}
	steps := func(half float64) float64 {
		return geom.Clamp(math.Ceil(2*half/b.PerMetre()/soundingsApart), 1, mostAlongSide)
	}
	along, across := steps(h.Half.X), steps(h.Half.Y)
	for row := 0.0; row <= across; row++ {
		for col := 0.0; col <= along; col++ {
			p := centre.Add(h.At(2*col/along-1, 2*row/across-1))
			if bed := -water.DepthAt(p); bed > height && b.Shapes().Holds(p.Sub(water.Layer.Origin)) {
				height, at = bed, p
			}
		}
	}
	return height, at
}

// runsAground reports whether a move would take a hull into the bed, and which way that rises. A hull
// with no height has no draught.
func runsAground(h hull, water *frame.Water, from, to geom.Point) (uphill geom.Point, aground bool) {
	metre := water.Layer.Basin.PerMetre()
	keel := (h.up - h.halfHeight - water.Level) / metre
	if h.halfHeight == 0 {
		keel = max(keel, 0)
	}
	bed, at := highestBed(h, water, to, keel)
	if bed <= keel+1e-6 {
		return geom.Point{}, false
	}
	if before, _ := highestBed(h, water, from, math.Inf(-1)); bed <= before+1e-6 {
		return geom.Point{}, false
	}
	step := 0.02 * metre
	uphill = geom.Pt(
		water.DepthAt(at.Sub(geom.Pt(step, 0)))-water.DepthAt(at.Add(geom.Pt(step, 0))),
		water.DepthAt(at.Sub(geom.Pt(0, step)))-water.DepthAt(at.Add(geom.Pt(0, step))))
	return uphill.Mul(1 / (uphill.Len() + 1e-30)), true
}
