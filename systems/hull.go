package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/store"
)

// hull is a body as the water feels it, in the game's units. Banks and solids stop its box. It is in the
// water where the upright line through its centre is, and its radius sizes its waves. Its methods take a
// pointer because copying it would cost more than most of them do.
type hull struct {
	geom.Rectangle         // its outline on the map, or side-on its section
	onMap                  geom.Point
	up, halfHeight, radius float64

	in   store.ID  // the water that it was last in
	own  *ownWaves // nil if it makes none
	room *seaRoom  // nil if it has not looked
	// afloat says that it floats or carries a shelter, so that those that ride do not keep it dry.
	afloat bool
	// wades says that the game moves it on a map seen from above, where a height of zero means on the water
	// whatever the tide.
	wades bool
}

func hullOf(space frame.Space, position, size components.Vec, heading float64) (h hull) {
	footprint, height := space.Split(size)
	h.Half, h.Axis = footprint.Mul(0.5), geom.Pt(1, 0)
	if heading != 0 {
		h.Axis = geom.Heading(heading)
	}
	h.halfHeight, h.radius = extentOf(space, h.Rectangle, height)
	h.moveTo(space, position)
	return h
}

// extentOf returns the half height and the radius of a box with an outline on the map.
func extentOf(space frame.Space, outline geom.Rectangle, height float64) (halfHeight, radius float64) {
	if space.SideOn() {
		return outline.Reach(geom.Pt(0, 1)), outline.Reach(geom.Pt(1, 0))
	}
	return height / 2, (outline.Half.X + outline.Half.Y) / 2
}

func (h *hull) moveTo(space frame.Space, position components.Vec) {
	h.onMap, h.up = space.Split(position)
}

// at returns the hull at another position.
func (h hull) at(space frame.Space, position components.Vec) hull {
	h.moveTo(space, position)
	return h
}

// tideAllowance returns the heights over a water's surface, in metres, that all count as on it. One is zero.
func (h *hull) tideAllowance(water *frame.Water) (low, high float64) {
	if !h.wades {
		return 0, 0
	}
	tide := water.Tide
	if water.Shallows() != nil {
		tide = (water.LevelAt(h.onMap) - water.Datum) / water.Layer.Basin.PerMetre()
	}
	return min(-tide, 0), max(-tide, 0)
}

// heightOver returns that of its centre over a water's still surface, less what is allowed for the tide.
func (h *hull) heightOver(water *frame.Water, metre float64) float64 {
	low, high := h.tideAllowance(water)
	over := h.up - water.LevelAt(h.onMap)
	return over - geom.Clamp(over, low*metre, high*metre)
}

// finestContact is the thinnest water that a moving body cannot miss, in metres.
const finestContact = basin.Gap

// homes returns the water that the hull is in, or else the first that it would fall into. under is the
// lowest of those whose beds it is beneath.
func (h *hull) homes(f *frame.Frame) (home, under frame.Home) {
	const overIt = 4 * check.Far // any water that it touches comes before one that it is over
	least := math.Inf(1)
	h.eachLayerNear(f, 0, func(layer *frame.Layer) {
		next := h.homeIn(layer)
		if next.Water == nil {
			return
		}
		level, gap := next.Water.LevelAt(h.onMap), h.heightOver(next.Water, f.Space.UnitsPerMetre)
		up := level + gap
		switch {
		case len(f.Layers) == 1 && gap+h.halfHeight >= 0: // it is over the bed, and there is no other
		case gap < 0:
			bed := next.Water.Level - next.Water.DepthAt(h.onMap)*f.Space.UnitsPerMetre
			if up+h.halfHeight < bed-finestContact*f.Space.UnitsPerMetre {
				if under.Water == nil || level < under.Water.Level {
					under = next
				}
				return
			}
			gap = max(bed-up, 0)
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
func (h *hull) home(f *frame.Frame) frame.Home {
	home, under := h.homes(f)
	if w := under.Water; home.Water == nil && w != nil {
		onGround := w.Level <= w.Tide*f.Space.UnitsPerMetre
		if onGround && f.Space.Axes == components.AxesTopDown || w.Unsounded && (onGround || h.in == w.ID) {
			return under
		}
	}
	return home
}

// keptDry reports whether a solid or a dry shelter keeps a water off a point of the hull.
func (h *hull) keptDry(f *frame.Frame, p geom.Point, water *frame.Water) bool {
	if f.Solids.Len()+f.Dry.Len() == 0 {
		return false
	}
	_, allowed := h.tideAllowance(water)
	height := min(h.up, water.LevelAt(p)+allowed*f.Space.UnitsPerMetre)
	dry := f.Dry.At(height)
	if h.afloat {
		dry = dry.Fixed()
	}
	return f.Solids.At(height).Holds(p) || dry.Holds(p)
}

// touching returns the water that the hull is in when that is at rest, and a point of the map that is in it.
func (h *hull) touching(f *frame.Frame) (touched *frame.Water, wet geom.Point) {
	if f.Space.SideOn() {
		return h.touchingInSection(f)
	}
	water := h.home(f).Water
	if water == nil || h.heightOver(water, f.Space.UnitsPerMetre) > h.halfHeight || h.keptDry(f, h.onMap, water) {
		return nil, h.onMap
	}
	return water, h.onMap
}

// touchingInSection tries the hull's centre, its keel, and the first water under its top.
func (h *hull) touchingInSection(f *frame.Frame) (*frame.Water, geom.Point) {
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
		if p.Y = max(p.Y, surface); p.Y <= keel && !h.keptDry(f, p, home.Water) {
			return home.Water, p
		}
	}
	return nil, h.onMap
}

// cover returns how many metres of water lie over the hull's top, at a wet point of it.
func (h *hull) cover(f *frame.Frame, water *frame.Water, wet geom.Point) float64 {
	if !f.Space.SideOn() {
		return max(-h.heightOver(water, f.Space.UnitsPerMetre)-h.halfHeight, 0) / f.Space.UnitsPerMetre
	}
	home, held := f.HomeUnder(wet, 0)
	if home.Water == nil {
		return 0
	}
	opening := home.SurfaceOver(held).Opening
	return h.coverUnder(f.Space, water, &opening)
}

// coverUnder is cover side-on, under a known opening.
func (h *hull) coverUnder(space frame.Space, water *frame.Water, opening *frame.Opening) float64 {
	return max((h.onMap.Y-h.halfHeight-water.Layer.Origin.Y)/space.UnitsPerMetre-opening.Level, 0)
}
