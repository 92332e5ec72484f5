package systems

import (
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// widestSeaRoom is the metres to which a body looks round it.
	widestSeaRoom = 6
	// seaRoomRetry is the ticks for which one that has found none goes without.
	seaRoomRetry = 16
)

// seaRoom is a disc of the map that has one water all over it, and no other. A body that stays in it need not
// look for its water or for a bank. It is not used side-on.
type seaRoom struct {
	home   frame.Home
	centre geom.Point
	radius float64
	edits  uint64 // of the waters, when it was found
	retry  uint64 // the tick
}

// left returns how far it reaches past a point. It is negative outside it, and for a nil one.
func (r *seaRoom) left(p geom.Point) float64 {
	if r == nil || r.radius == 0 {
		return -1
	}
	return r.radius - p.Sub(r.centre).Len()
}

// keepRound finds another, if the waters have changed or a point is near the rim.
func (r *seaRoom) keepRound(f *frame.Frame, scratch *union.Scratch, p geom.Point) {
	if r.edits == f.Edits() && r.left(p) > r.radius/8 {
		return
	}
	if r.radius = 0; f.Tick < r.retry || f.Space.SideOn() {
		return
	}
	// While waters are edited at every tick, it would never be used twice.
	settled, metre := r.edits == f.Edits(), f.Space.UnitsPerMetre
	*r = seaRoom{centre: p, edits: f.Edits(), retry: f.Tick + seaRoomRetry}
	if !settled {
		return
	}
	var only *frame.Layer
	radius, waters := widestSeaRoom*metre, 0
	f.EachLayerNear(geom.Around(p).Grow(radius), func(layer *frame.Layer) {
		layer.Basin.Shapes().Each(geom.Around(p.Sub(layer.Origin)).Grow(radius), func(int) bool {
			only, waters = layer, waters+1
			return waters == 1
		})
	})
	if waters != 1 || only.Tidal() || only.Flows() {
		return
	}
	r.home, radius = only.HomeAt(p), only.Basin.Wet().Distance(scratch, p.Sub(only.Origin), radius)
	if r.home.Water != nil && radius > widestSeaRoom*metre/10 {
		r.radius, r.retry = radius, 0
	}
}

// eachLayerNear visits the layers that may be within a reach of the hull.
func (h *hull) eachLayerNear(f *frame.Frame, reach float64, visit func(*frame.Layer)) {
	if h.room.left(h.onMap) > reach {
		visit(h.room.home.Water.Layer)
		return
	}
	f.EachLayerNear(geom.Box{Min: h.onMap, Max: h.onMap}.Grow(reach), visit)
}

// homeIn returns a layer's HomeAt the hull's centre.
func (h *hull) homeIn(layer *frame.Layer) frame.Home {
	if h.room.left(h.onMap) > 0 {
		return h.room.home
	}
	return layer.HomeAt(h.onMap)
}
