package systems

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
)

// soundings is the bed of one water round a hull.
type soundings struct {
	water *frame.Water
	basin.Shoal
}

// soundingsRound covers a hull wherever so much travel takes it. A bed that is under some metres over the
// level is of no concern.
func soundingsRound(h hull, water *frame.Water, travel, concern float64) soundings {
	layer := water.Layer
	return soundings{water, layer.Basin.ShoalWithin(h.onMap.Sub(layer.Origin), h.Half.Len()+travel, -concern-water.Tide)}
}

// bound returns metres over the level that the bed does not rise above.
func (s *soundings) bound() float64 { return -s.Least - s.water.Tide }

// spacing returns how far apart they are taken.
func (s *soundings) spacing() float64 {
	const closest, farthest = 0.1, 0.75 // metres
	metre := s.water.Layer.Basin.PerMetre()
	return geom.Clamp(s.Detail, closest*metre, farthest*metre)
}

// highest returns the most that the bed rises under a hull at a place, in metres over the level, and where.
func (s *soundings) highest(h hull, centre geom.Point) (height float64, at geom.Point) {
	const mostAlongSide = 16
	if math.IsInf(s.Detail, 1) {
		return s.bound(), centre
	}
	water := s.water
	height, at = -water.DepthAt(centre), centre
	steps := func(half float64) float64 { return geom.Clamp(math.Ceil(2*half/s.spacing()), 1, mostAlongSide) }
	along, across := steps(h.Half.X), steps(h.Half.Y)
	for row := 0.0; row <= across; row++ {
		for col := 0.0; col <= along; col++ {
			p := centre.Add(h.At(2*col/along-1, 2*row/across-1))
			if bed := -water.DepthAt(p); bed > height && water.Layer.Basin.Shapes().Holds(p.Sub(water.Layer.Origin)) {
				height, at = bed, p
			}
		}
	}
	return height, at
}

// slope returns the metres by which the bed rises in one of the game's units, along each axis.
func (s *soundings) slope(at geom.Point) geom.Point {
	step := 0.02 * s.water.Layer.Basin.PerMetre()
	rise := func(along geom.Point) float64 { return s.water.DepthAt(at.Sub(along)) - s.water.DepthAt(at.Add(along)) }
	return geom.Pt(rise(geom.Pt(step, 0)), rise(geom.Pt(0, step))).Mul(0.5 / step)
}

// clearance returns the most that the bed may rise under a hull, in metres over the level. A hull with no
// height has no draught, and no wave lifts one onto dry ground.
func (h *hull) clearance(c *column) float64 {
	const rounding, awash = 1e-6, 0.03
	keel := (h.up - h.halfHeight - c.level) / c.water.Layer.Basin.PerMetre()
	if keel < 0 && h.halfHeight == 0 || keel > 0 && keel <= c.water.Layer.TallestWave() && !c.bare {
		keel = 0
	}
	// A current works a hull over any shoal that is awash.
	if c.water.Flowing != nil && !c.bare {
		keel = max(keel, -awash)
	}
	return keel + rounding + (c.level-c.water.Level)/c.water.Layer.Basin.PerMetre()
}

// floorOfBed returns the height of the bed under a hull, or of a lower floor if the hull cannot sink to
// it by moving so many metres.
func floorOfBed(h hull, water *frame.Water, move float64) float64 {
	metre := water.Layer.Basin.PerMetre()
	lowest := (h.up-h.halfHeight-water.Level)/metre - move
	bed := soundingsRound(h, water, 0, lowest)
	if bed.bound() < lowest {
		return water.Level + bed.bound()*metre
	}
	height, _ := bed.highest(h, h.onMap)
	if h.halfHeight == 0 && (height <= 0 || water.Flowing != nil) { // it has no draught, so only dry ground holds up more than its centre
		height = -water.DepthAt(h.onMap)
	}
	return water.Level + height*metre
}

// runsAground returns the last place on a hull's way to another at which it is clear of the bed, and which
// way the bed rises past that.
func runsAground(h hull, c *column, to geom.Point) (afloat, uphill geom.Point, aground bool) {
	const mostSteps = 32
	travel, clearance := to.Sub(h.onMap).Len(), h.clearance(c)
	bed := soundingsRound(h, c.water, travel, clearance)
	if bed.bound() <= clearance {
		return to, geom.Point{}, false
	}
	steps, afloat := min(math.Ceil(travel/bed.spacing()), mostSteps), h.onMap
	for step := 1.0; step <= steps; step++ {
		next := h.onMap.Towards(to, step/steps)
		if height, at := bed.highest(h, next); height > clearance {
			if before, _ := bed.highest(h, h.onMap); height > before {
				slope := bed.slope(at)
				return afloat, slope.Mul(1 / (slope.Len() + 1e-30)), true
			}
		}
		afloat = next
	}
	return to, geom.Point{}, false
}

// backOff returns how far a hull that has been turned into the bed slides down it to be clear. It is zero if
// there is no room nearby, and the bed will then lift it.
func (k *collider) backOff(f *frame.Frame, h hull) geom.Point {
	const mostSteps = 8
	home := h.home(f)
	if home.Water == nil {
		return geom.Point{}
	}
	c := column{water: home.Water, level: home.Water.LevelAt(h.onMap)}
	metre, clearance, farthest := f.Space.UnitsPerMetre, h.clearance(&c), h.Half.Len()
	bed, centre := soundingsRound(h, home.Water, farthest, clearance), h.onMap
	for step := 0; bed.bound() > clearance; step++ {
		height, at := bed.highest(h, centre)
		if height <= clearance {
			break
		}
		slope := bed.slope(at)
		if step == mostSteps || slope == (geom.Point{}) {
			return geom.Point{}
		}
		centre = centre.Sub(slope.Mul(min((height-clearance)/slope.Len()+skin*metre, farthest/mostSteps) / slope.Len()))
	}
	push := centre.Sub(h.onMap)
	if push == (geom.Point{}) || !k.findWalls(f, h, &c, h.abreast(&f.Solids, metre), h.surroundings(push, metre)) {
		return geom.Point{}
	}
	centre, _, _ = k.sweep(h.outline(metre), h.onMap, push, geom.Point{}, metre)
	return centre.Sub(h.onMap)
}
