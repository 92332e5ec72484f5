package systems

import (
	"cmp"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/shore"
	"github.com/squall/squall/internal/sim/union"
)

// column is the water at, or side-on under, a point of the map. It has no water on dry land.
type column struct {
	water   *frame.Water
	rest    geom.Point // where on the map its surface is when still
	level   float64    // and how high
	wave    frame.Wave // with the current in its flow
	field   frame.Wave // the wave field's part of that
	opening frame.Opening
	swash   bool // it has run up the land, and has no depth
	bare    bool // there is only the water's bed, over the level
}

// columnAt returns the column at a point. Side-on it looks so far down, past the crests' own reach.
func columnAt(f *frame.Frame, p geom.Point, up, reach float64) column {
	if f.Space.SideOn() {
		return sectionAt(f, p, 0, reach)
	}
	if home := homeOfPoint(f, p, up); home.Water != nil {
		return columnIn(f, home, p, p, 0)
	}
	return swashAt(f, p)
}

// columnOf returns that of a hull. It averages the waves over a radius in metres, so that a large body
// ignores small ones.
func columnOf(f *frame.Frame, h *hull, radius, reach float64) (c column) {
	c = columnRound(f, h, radius, reach)
	if c.water == nil || h.keptDry(f, h.onMap, c.water) {
		return column{}
	}
	if h.own != nil {
		h.own.leaveOut(&c.wave, &c.field)
	}
	if h.wades { // as it feels it, the surface is wherever the tide's allowance puts it
		c.level = h.up - h.heightOver(c.water, f.Space.UnitsPerMetre)
	}
	return c
}

// columnRound is columnOf as if there were no solid or shelter.
func columnRound(f *frame.Frame, h *hull, radius, reach float64) column {
	if f.Space.SideOn() {
		return sectionAt(f, h.onMap, radius, reach)
	}
	if home := h.home(f); home.Water != nil {
		return columnIn(f, home, h.onMap, h.onMap, radius)
	}
	if c := swashAt(f, h.onMap); h.up+h.halfHeight >= c.level {
		return c
	}
	return column{}
}

// bareBedUnder returns the highest ground under a hull that is a water's dry bed, from above or in 3D.
func bareBedUnder(f *frame.Frame, h hull) (c column) {
	highest := math.Inf(-1)
	f.EachLayerNear(geom.Around(h.onMap), func(layer *frame.Layer) {
		member, _ := layer.Basin.MemberAt(h.onMap.Sub(layer.Origin))
		if member == union.None {
			return
		}
		water := layer.Waters[member]
		bed := water.Level - water.DepthAt(h.onMap)*f.Space.UnitsPerMetre
		if (bed >= water.Level || layer.Flows()) && bed > highest && bed <= h.up+h.halfHeight+finestContact*f.Space.UnitsPerMetre {
			c, highest = column{water: water, rest: h.onMap, level: water.LevelAt(h.onMap), bare: true}, bed
		}
	})
	return c
}

// wet reports whether it has a surface.
func (c *column) wet() bool { return c.water != nil && !c.bare }

// columnIn takes a point that the pool's shape holds, which side-on may be under p.
func columnIn(f *frame.Frame, home frame.Home, p, wet geom.Point, radius float64) (c column) {
	space, origin := f.Space, home.Water.Layer.Origin
	surface := home.SurfaceOver(wet)
	if surface.Opening.Roofed && p != wet && !home.Water.Layer.OpenAt(&surface.Opening, wet.Y-origin.Y) {
		return column{}
	}
	c.water, c.rest, c.level, c.opening = home.Water, p, home.Water.LevelAt(p), surface.Opening
	c.wave, c.field = surface.At(space.Metres(p.Sub(origin)), radius)
	if space.SideOn() {
		c.rest.Y = origin.Y + surface.Opening.Level*space.UnitsPerMetre
	}
	return c
}

func sectionAt(f *frame.Frame, p geom.Point, radius, reach float64) (c column) {
	if f.Settle(); len(f.Layers) == 0 {
		return column{}
	}
	layer, crest := f.Layers[0], 0.0 // only still water has swash, and that is first
	for _, l := range f.Layers {
		crest = max(crest, l.TallestCrest())
	}
	reach += crest * f.Space.UnitsPerMetre
	if home, wet := f.HomeUnder(p, reach); home.Water != nil {
		c = columnIn(f, home, p, wet, radius)
	}
	if layer.RunUp > 0 && (c.water == nil || c.opening.Roofed && p.Y < c.rest.Y) {
		if swash := sectionSwashAt(f, p, reach); swash.water != nil {
			return swash
		}
	}
	return c
}

// sectionSwashAt looks to each side for an opening whose surf has run up to a point.
func sectionSwashAt(f *frame.Frame, p geom.Point, reach float64) column {
	layer, metre := f.Layers[0], f.Space.UnitsPerMetre
	for _, side := range [2]float64{-1, 1} {
		home, wet := f.HomeUnder(geom.Pt(p.X+side*(layer.RunUp+0.1)*metre, p.Y), reach)
		if home.Water == nil {
			continue
		}
		surface, local := home.SurfaceOver(wet), f.Space.Metres(p.Sub(layer.Origin))
		level := surface.Opening.Level
		if height, thickness := surface.SwashAt(local.X); thickness > 0 && local.Y <= level-height+thickness {
			return column{water: home.Water, rest: geom.Pt(p.X, layer.Origin.Y+level*metre), wave: frame.Wave{Height: height}, swash: true}
		}
	}
	return column{}
}

// swashAt returns the water that has run up the land to a point, if any has.
func swashAt(f *frame.Frame, p geom.Point) (c column) {
	metre := f.Space.UnitsPerMetre
	f.EachLayerNear(geom.Around(p).Grow(shore.MaxRunUp*metre), func(layer *frame.Layer) {
		if layer.RunUp == 0 {
			return
		}
		local := p.Sub(layer.Origin)
		layer.Basin.Shapes().Each(geom.Around(local).Grow(layer.RunUp*metre), func(member int) bool {
			water := layer.Waters[member]
			run := water.Surf.Swash(f.Space.Metres(p)) * metre
			if (c.water == nil || water.Serial > c.water.Serial) && water.Bounds().DistanceSquared(p) < run*run && -layer.Distance(p, water.Tide, run) < run {
				surface := frame.Home{Water: water}.SurfaceOver(p)
				c = column{water: water, rest: p, level: water.Level, wave: surface.Sea(f.Space.Metres(local)), swash: true}
			}
			return true
		})
	})
	return c
}

// depth returns the metres from the level at rest down to the bed under p.
func (c *column) depth(space frame.Space, p geom.Point) float64 {
	switch layer := c.water.Layer; {
	case c.swash:
		return 0
	case space.SideOn():
		wet := geom.Pt(p.X, max(p.Y, c.rest.Y+basin.Gap/2*space.UnitsPerMetre))
		bed := layer.BedUnder(wet.Sub(layer.Origin)) + layer.Origin.Y
		return min((bed-c.rest.Y)/space.UnitsPerMetre, components.MaxDepth)
	case layer.Flows():
		return c.water.ColumnAt(p).Depth
	}
	return max(c.water.DepthAt(p), 0)
}

// homeOfPoint returns the water that a query at a place is about. It knows nothing of solids.
func homeOfPoint(f *frame.Frame, p geom.Point, up float64) (home frame.Home) {
	if f.Space.Axes == components.AxesWorld3D {
		point := hull{onMap: p, up: up}
		home, under := point.homes(f)
		return cmp.Or(home, under)
	}
	f.EachLayerNear(geom.Box{Min: p, Max: p}, func(layer *frame.Layer) {
		if next := layer.HomeAt(p); next.Water != nil && (home.Water == nil || next.Water.Serial > home.Water.Serial) {
			home = next
		}
	})
	return home
}
