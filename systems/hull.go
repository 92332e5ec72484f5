package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/store"
)

// hull is a body as the water feels it, in the game's units. Banks and solids stop its box. It is in the
// water where the upright line through its centre is, and its radius sizes its waves.
type hull struct {
	geom.Rectangle         // its outline on the map, or side-on its section
	onMap                  geom.Point
	up, halfHeight, radius float64

	in store.ID // the water that it was last in
	// afloat says that it floats or carries a shelter, so that those that ride do not keep it dry.
	afloat bool
}

func hullOf(space frame.Space, position, size components.Vec, heading float64) hull {
	footprint, height := space.Split(size)
	h := hull{halfHeight: height / 2, radius: (footprint.X + footprint.Y) / 4}
	h.Half, h.Axis = footprint.Mul(0.5), geom.Pt(1, 0)
	if heading != 0 {
		h.Axis = geom.Heading(heading)
	}
	if space.SideOn() {
		h.halfHeight, h.radius = h.Reach(geom.Pt(0, 1)), h.Reach(geom.Pt(1, 0))
	}
	return h.at(space, position)
}

// at returns the hull at another position.
func (h hull) at(space frame.Space, position components.Vec) hull {
	h.onMap, h.up = space.Split(position)
	return h
}

// finestContact is the thinnest water that a moving body cannot miss, in metres.
const finestContact = basin.Gap

// homes returns the water that the hull is in, or else the first that it would fall into. under is the
// lowest of those whose beds it is beneath.
func (h hull) homes(f *frame.Frame) (home, under frame.Home) {
	const overIt = 4 * check.Far // any water that it touches comes before one that it is over
	least := math.Inf(1)
	f.EachLayerNear(geom.Box{Min: h.onMap, Max: h.onMap}, func(layer *frame.Layer) {
		next := layer.HomeAt(h.onMap)
		if next.Water == nil {
			return
		}
		level, gap := next.Water.Level, h.up-next.Water.Level
		switch {
		case len(f.Layers) == 1 && h.up+h.halfHeight >= level: // it is over the bed, and there is no other
		case gap < 0:
			bed := level - next.Water.DepthAt(h.onMap)*f.Space.UnitsPerMetre
			if h.up+h.halfHeight < bed-finestContact*f.Space.UnitsPerMetre {
				if under.Water == nil || level < under.Water.Level {
					under = next
				}
				return
			}
			gap = max(bed-h.up, 0)
		case gap > h.halfHeight:
			gap += overIt
		}
		if gap < least || gap == least && next.Water.Serial > home.Water.Serial {
			home, least = next, gap
		}
	})
	return home, under
}

// home is the first of those. A game need not say how deep its water is, and its diver may go under
// the bed that Squall assumes. So a water has no bottom unless something could be beneath it.
func (h hull) home(f *frame.Frame) frame.Home {
	home, under := h.homes(f)
	if w := under.Water; home.Water == nil && w != nil {
		onGround := w.Level <= w.Tide*f.Space.UnitsPerMetre
		if onGround && f.Space.Axes == components.AxesTopDown || w.Unsounded && (onGround || h.in == w.ID) {
			return under
		}
	}
	return home
}

// keptDry reports whether a solid or a dry shelter keeps water of some level off a point of the hull.
func (h hull) keptDry(f *frame.Frame, p geom.Point, level float64) bool {
	height := min(h.up, level)
	dry := f.Dry.At(height)
	if h.afloat {
		dry = dry.Fixed()
	}
	return f.Solids.At(height).Holds(p) || dry.Holds(p)
}

// touching returns the water that the hull is in when that is at rest, and a point of the map that is in it.
func (h hull) touching(f *frame.Frame) (touched *frame.Water, wet geom.Point) {
	if f.Space.SideOn() {
		return h.touchingInSection(f)
	}
	water := h.home(f).Water
	if water == nil || h.up-h.halfHeight > water.Level || h.keptDry(f, h.onMap, water.Level) {
		return nil, h.onMap
	}
	return water, h.onMap
}

// touchingInSection tries the hull's centre, its keel, and the first water under its top.
func (h hull) touchingInSection(f *frame.Frame) (*frame.Water, geom.Point) {
	keel := h.onMap.Y + h.halfHeight
	for _, from := range [3]float64{h.onMap.Y, keel, h.onMap.Y - h.halfHeight} {
		p := geom.Pt(h.onMap.X, from)
		home, wet := f.HomeUnder(p, keel-from)
		if home.Water == nil {
			continue
		}
		surface := wet.Y
		if layer := home.Water.Layer; layer.Tidal() {
			opening := home.SurfaceOver(wet).Opening
			if surface = layer.Origin.Y + opening.Level*f.Space.UnitsPerMetre; opening.Roofed {
				surface = max(surface, wet.Y)
			}
		} else if wet != p {
			surface = min(wet.Y, keel)
		}
		if p.Y = max(p.Y, surface); p.Y <= keel && !h.keptDry(f, p, 0) {
			return home.Water, p
		}
	}
	return nil, h.onMap
}

// leeway returns a distance, up to limit, that the hull can move without entering or leaving.
func (h hull) leeway(f *frame.Frame, scratch *union.Scratch, limit float64) float64 {
	// tidalStride is that near a bank that a tide has moved, which is known only roughly, in metres.
	const tidalStride = 0.05
	metre, tall, near := f.Space.UnitsPerMetre, 0.0, false
	flood := 0.0 // over the shapes
	if f.Space.SideOn() && len(f.Layers) > 0 {
		tall, flood = h.halfHeight, f.Layers[0].Flood*metre
	}
	f.EachLayerNear(geom.Box{Min: h.onMap, Max: h.onMap}.Grow(limit+tall+flood), func(layer *frame.Layer) {
		local, free := h.onMap.Sub(layer.Origin), 0.0
		switch {
		case f.Space.SideOn():
			inside := layer.Basin.Shapes().Distance(scratch, local, limit+tall+flood)
			free = max(inside+layer.Ebb*metre, -inside-tall-flood, 0)
			if layer.Tidal() {
				free = max(free, tidalStride*metre)
			}
		case h.up-h.halfHeight-layer.Highest >= limit:
			return
		default:
			free = h.leewayIn(layer, scratch, limit, tidalStride*metre)
		}
		limit, near = min(limit, free), true
	})
	if near {
		for _, prisms := range [2]*frame.Prisms{&f.Solids, &f.Dry} {
			if prisms.Len() > 0 {
				limit = min(limit, max(math.Abs(prisms.All().Distance(scratch, h.onMap, limit+tall))-tall, tidalStride*metre))
			}
		}
	}
	return limit
}

func (h hull) leewayIn(layer *frame.Layer, scratch *union.Scratch, limit, stride float64) float64 {
	local, keel := h.onMap.Sub(layer.Origin), h.up-h.halfHeight
	inside := layer.Basin.Wet().Distance(scratch, local, limit)
	if layer.Tidal() {
		if inside = layer.Basin.Shapes().Distance(scratch, local, limit); inside > 0 {
			inside = min(inside, stride)
		}
	}
	if inside <= 0 || keel > layer.Highest {
		return max(-inside, keel-layer.Highest)
	}
	if len(layer.Waters) > 1 && keel > layer.Lowest {
		return min(inside, stride)
	}
	return min(inside, max(layer.Lowest-keel, stride))
}

// cover returns how many metres of water lie over the hull's top, at a wet point of it.
func (h hull) cover(f *frame.Frame, water *frame.Water, wet geom.Point) float64 {
	if !f.Space.SideOn() {
		return max(water.Level-h.up-h.halfHeight, 0) / f.Space.UnitsPerMetre
	}
	home, held := f.HomeUnder(wet, 0)
	if home.Water == nil {
		return 0
	}
	top := (h.onMap.Y - h.halfHeight - water.Layer.Origin.Y) / f.Space.UnitsPerMetre
	return max(top-home.SurfaceOver(held).Opening.Level, 0)
}
