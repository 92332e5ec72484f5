package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/store"
)

// ContactKind tells entering from leaving.
type ContactKind int

// The kinds of contact. For each body they alternate, starting with Enter.
const (
	Enter ContactKind = iota + 1
	Exit
)

// Contact is a body entering or leaving a water.
type Contact struct {
	Kind        ContactKind
	Body, Water store.ID
	Position    components.Vec // of the body's centre at that moment, in the game's units
	// Speed is in metres a second. It is zero, and nothing splashes, if the body was added,
	// teleported or removed, or the water changed around it.
	Speed float64
}

// Contacts returns what happened during the last Update. The next one overwrites the slice.
func (w *World) Contacts() []Contact { return w.bodies.contacts }

// hull is a body as the water feels it: an upright line through its centre, with a radius that
// only sizes its waves. All in the game's units.
type hull struct {
	onMap                  geom.Point
	up, halfHeight, radius float64
}

func hullOf(space frame.Space, position, size components.Vec) hull {
	onMap, up := space.Split(position)
	footprint, height := space.Split(size)
	if space.SideOn() {
		return hull{onMap, 0, footprint.Y / 2, footprint.X / 2}
	}
	return hull{onMap, up, height / 2, (footprint.X + footprint.Y) / 4}
}

// finestContact is the thinnest water that a moving body cannot miss, in metres.
const finestContact = 0.005

// touching returns the topmost water that the hull is in, and a point of the map that is in it.
func (h hull) touching(f *frame.Frame) (touched *frame.Water, wet geom.Point) {
	f.EachWaterNear(h.onMap, h.reach(f.Space, 0), func(water *frame.Water) bool {
		if p, in := h.wetPoint(f.Space, water); in {
			touched, wet = water, p
		}
		return touched == nil
	})
	return touched, wet
}

// reach returns how far along the map's axes the hull gets if it moves so far.
func (h hull) reach(space frame.Space, move float64) geom.Point {
	if space.SideOn() {
		return geom.Pt(move, move+h.halfHeight)
	}
	return geom.Pt(move, move)
}

func (h hull) wetPoint(space frame.Space, water *frame.Water) (geom.Point, bool) {
	if !space.SideOn() {
		return h.onMap, h.up-h.halfHeight <= water.Level && water.PoolAt(h.onMap) != 0
	}
	least := max(finestContact*space.UnitsPerMetre, h.halfHeight/16)
	for rise := 0.0; ; {
		p := geom.Pt(h.onMap.X, h.onMap.Y+h.halfHeight-rise)
		if water.PoolAt(p) != 0 {
			return p, true
		}
		gap := -water.Distance(p, 2*h.halfHeight+least)
		if rise >= 2*h.halfHeight || rise+gap > 2*h.halfHeight {
			return p, false
		}
		rise = min(rise+max(gap, least), 2*h.halfHeight)
	}
}

// leeway returns a distance, up to limit, that the hull can move without entering or leaving.
func (h hull) leeway(f *frame.Frame, limit float64) float64 {
	f.EachWaterNear(h.onMap, h.reach(f.Space, limit), func(water *frame.Water) bool {
		if f.Space.SideOn() {
			inside := water.Distance(h.onMap, limit+h.halfHeight)
			limit = min(limit, max(inside, -inside-h.halfHeight, 0))
		} else {
			limit = min(limit, math.Abs(min(water.Distance(h.onMap, limit), water.Level-h.up+h.halfHeight)))
		}
		return limit > 0
	})
	return limit
}

// cover returns how many metres of water lie over the hull's top, at a wet point of it.
func (h hull) cover(space frame.Space, water *frame.Water, wet geom.Point) float64 {
	if space.SideOn() {
		level := water.Origin.Y + water.Basin.Part(water.PoolAt(wet)).Bounds.Min.Y
		return max(h.onMap.Y-h.halfHeight-level, 0) / space.UnitsPerMetre
	}
	return max(water.Level-h.up-h.halfHeight, 0) / space.UnitsPerMetre
}
