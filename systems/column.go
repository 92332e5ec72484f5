package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/shore"
)

// column is the water at, or side-on under, a point of the map. It has no water on dry land.
type column struct {
	water *frame.Water
	rest  geom.Point // where on the map its surface is when still
	wave  frame.Wave // with the current in its flow
	swash bool       // it has run up the land, and has no depth
}

// columnAt averages the waves over a radius in metres, so that a large body ignores small ones.
func (w *World) columnAt(p geom.Point, radius float64) column {
	space, home := w.frame.Space, w.frame.HomeAt(p)
	if space.SideOn() && home.Water == nil {
		home = homeUnder(&w.frame, p, math.Inf(1))
	}
	if home.Water == nil {
		return w.swashAt(p)
	}
	return w.columnIn(home, p, radius)
}

func (w *World) columnIn(home frame.Home, p geom.Point, radius float64) column {
	space, water := w.frame.Space, home.Water
	local := space.Metres(p.Sub(water.Origin))
	surface := w.frame.SurfaceOver(home, local.X)
	c := column{water: water, rest: p, wave: surface.At(local, radius)}
	if space.SideOn() {
		c.rest.Y = water.Origin.Y + surface.Opening.Level*space.UnitsPerMetre
	}
	return c
}

// swashAt returns the water that has run up the land to a point, if any has.
func (w *World) swashAt(p geom.Point) (c column) {
	space := w.frame.Space
	reach := geom.Pt(1, 1).Mul(shore.MaxRunUp * space.UnitsPerMetre)
	if space.SideOn() {
		reach.Y = math.MaxFloat64
	}
	w.frame.EachWaterNear(p, reach, func(water *frame.Water) bool {
		c = swashOf(&w.frame, water, p)
		return c.water == nil
	})
	return c
}

func swashOf(f *frame.Frame, water *frame.Water, p geom.Point) column {
	space := f.Space
	local := space.Metres(p.Sub(water.Origin))
	if run := water.Surf.Swash(local) * space.UnitsPerMetre; water.Coast != nil && -water.Distance(p, run) < run {
		surface := f.SurfaceOver(frame.Home{Water: water}, local.X)
		return column{water: water, rest: p, wave: surface.Sea(local, 0), swash: true}
	}
	for _, beach := range water.Beaches {
		opening := frame.Opening{Span: region.Span{From: beach.X, To: beach.X}, Level: beach.Level}
		if height, thickness := water.SwashAt(opening, local.X); thickness > 0 && local.Y <= beach.Level-height+thickness {
			return column{water: water, rest: geom.Pt(p.X, water.Origin.Y+beach.Level*space.UnitsPerMetre), wave: frame.Wave{Height: height}, swash: true}
		}
	}
	return column{}
}

// depth returns the metres from the level at rest down to the bed under p.
func (c *column) depth(space frame.Space, p geom.Point) float64 {
	switch {
	case c.swash:
		return 0
	case space.SideOn():
		bed := bedUnder(c.water, geom.Pt(p.X, max(p.Y, c.rest.Y)), space.UnitsPerMetre)
		return min((bed-c.rest.Y)/space.UnitsPerMetre, components.MaxDepth)
	}
	return c.water.Basin.Depth(p.Sub(c.water.Origin))
}

// homeUnder returns the nearest side-on pool whose open surface is at most reach metres under p.
func homeUnder(f *frame.Frame, p geom.Point, reach float64) frame.Home {
	var home frame.Home
	reach *= f.Space.UnitsPerMetre
	f.EachWaterNear(p, geom.Pt(0, math.MaxFloat64), func(water *frame.Water) bool {
		local := p.Sub(water.Origin)
		for _, part := range water.Basin.Parts() {
			if drop := part.Bounds.Min.Y - local.Y; (drop < reach || drop == reach && home.Water == nil) && opensAt(&part, local) {
				home, reach = frame.Home{Water: water, Pool: f.Space.OpeningOf(&part, part.Top[0]).Pool}, drop
			}
		}
		return true
	})
	return home
}

// opensAt reports whether p is over a part's open surface, or just under its brim.
func opensAt(part *region.Part, p geom.Point) bool {
	if p.Y > part.Brim {
		return false
	}
	for _, span := range part.Top {
		if p.X >= span.From && p.X < span.To {
			return true
		}
	}
	return false
}

// bedUnder walks down from a wet point and returns the Y where the water ends.
func bedUnder(water *frame.Water, p geom.Point, perMetre float64) float64 {
	bottom := water.Origin.Y + water.Basin.Bounds().Max.Y
	if math.IsInf(bottom, 1) {
		return bottom
	}
	least := max(0.02*perMetre, (bottom-p.Y)/1024)
	for wet := p.Y; wet < bottom; {
		next := wet + max(water.Distance(geom.Pt(p.X, wet), bottom-wet), least)
		if water.PoolAt(geom.Pt(p.X, next)) == 0 {
			_, dry := bisect(wet, next, func(y float64) bool { return water.PoolAt(geom.Pt(p.X, y)) == 0 })
			return dry
		}
		wet = next
	}
	return bottom
}

// bisect narrows down where changed turns true, between a value where it is false and one where
// it is true, and returns the last of the former and the first of the latter.
func bisect(before, after float64, changed func(float64) bool) (float64, float64) {
	for range 24 {
		if middle := (before + after) / 2; changed(middle) {
			after = middle
		} else {
			before = middle
		}
	}
	return before, after
}
