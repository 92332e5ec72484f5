package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

// skin is the metres that a floater keeps from a wall, so that it slides past the joints in it.
const skin = 0.001

// collider keeps floaters out of banks, roofs, solids and the bed. It holds the memory for that.
type collider struct {
	scratch union.Scratch
	edges   union.Edges
	walls   []geom.Wall
}

// outline returns the hull's box, with some thickness even if it is a point.
func (h *hull) outline(metre float64) geom.Rectangle {
	return geom.Rectangle{Axis: h.Axis, Half: geom.Pt(max(h.Half.X, 2*skin*metre), max(h.Half.Y, 2*skin*metre))}
}

// surroundings holds all that the hull can touch as it is pushed out of a wall and then travels.
func (h *hull) surroundings(travel geom.Point, metre float64) geom.Box {
	return geom.Around(h.onMap).Grow(2*h.outline(metre).Half.Len() + travel.Len() + 2*skin*metre)
}

// slide cuts a floater's move short of whatever is in its way, and has it slide along that. It returns the
// move and the velocity that is left, in the game's units.
func (k *collider) slide(f *frame.Frame, h hull, c *column, move, velocity components.Vec, dt float64) (components.Vec, components.Vec) {
	space, metre := f.Space, f.Space.UnitsPerMetre
	travel, lift := space.Split(move)
	along, rise := space.Split(velocity)
	h.up += lift
	start, box := h.onMap, h.outline(metre)
	// A long tick's move is shortened until the walls round it can be listed.
	for tries := 0; !k.findWalls(f, h, c, h.abreast(&f.Solids, metre), h.surroundings(travel, metre)); tries++ {
		if travel = travel.Mul(0.125); tries == 12 {
			return space.Join(geom.Point{}, lift), space.Join(geom.Point{}, rise)
		}
	}
	centre := k.pushOut(box, start, metre)
	end, along, landed := k.sweep(box, centre, travel, along, metre)
	switch {
	case space.SideOn() && landed:
		along = along.Mul(1 / (1 + friction*dt))
	case !space.SideOn() && c.water != nil && !c.swash && end != centre:
		h.onMap = centre
		if afloat, uphill, aground := runsAground(h, c, end); aground {
			h.onMap = afloat
			end, along, _ = k.sweep(box, afloat, without(end.Sub(afloat), uphill.Mul(-1)), without(along, uphill.Mul(-1)), metre)
			if end, _, aground = runsAground(h, c, end); aground {
				along = geom.Point{}
			}
		}
	}
	// Nothing has kept it off the bed if it has been pushed there, or has no draught.
	if h.onMap = end; !space.SideOn() && c.wet() && !c.swash && (centre != start || h.halfHeight == 0) {
		lift += max(floorOfBed(h, c.water, 0)+h.halfHeight-h.up, 0)
	}
	return space.Join(end.Sub(start), lift), space.Join(along, rise)
}

// without takes from a vector any part that goes against a unit normal.
func without(v, normal geom.Point) geom.Point { return v.Sub(normal.Mul(min(v.Dot(normal), 0))) }

// pushOut moves a box out of the walls that it overlaps, the deepest first. One that does not fit stays.
func (k *collider) pushOut(box geom.Rectangle, start geom.Point, metre float64) geom.Point {
	const mostPushes = 8
	centre := start
	for range mostPushes {
		push, deepest := geom.Point{}, skin*metre/4
		for i := range k.walls {
			wall := &k.walls[i]
			if out, depth := box.Overlap(centre, wall); depth > deepest && centre.Sub(wall.A).Dot(wall.Out) > -skin*metre {
				push, deepest = out.Mul(depth+skin*metre/2), depth
			}
		}
		if push == (geom.Point{}) {
			return centre
		}
		centre = centre.Add(push)
	}
	return start
}

// sweep moves a box as far as the walls let it. It returns where it ends, what is left of its velocity,
// and whether it met a wall that faces up a side-on picture.
func (k *collider) sweep(box geom.Rectangle, centre, travel, velocity geom.Point, metre float64) (_, _ geom.Point, landed bool) {
	const mostSlides = 4
	var last geom.Point
	for range mostSlides {
		first, normal := math.Inf(1), geom.Point{}
		for i := range k.walls {
			if share, n, meets := box.Sweep(centre, travel, &k.walls[i], skin*metre/4); meets && share < first {
				first, normal = share, n
			}
		}
		if math.IsInf(first, 1) {
			return centre.Add(travel), velocity, landed
		}
		share := max(first+skin*metre/2/travel.Dot(normal), 0)
		centre, landed = centre.Add(travel.Mul(share)), landed || normal.Y < -0.5
		travel, velocity = without(travel.Mul(1-share), normal), without(velocity, normal)
		if travel.Dot(last) < -1e-9*travel.Len() { // it is wedged between two
			return centre, geom.Point{}, landed
		}
		last = normal
	}
	return centre, velocity, landed
}
