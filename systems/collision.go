package systems

import (
	"math"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// skin is the metres that a floater keeps from a wall, so that it slides past the joints in it.
	skin = 0.001
	// mostWalls is the edges near one floater past which it goes no further in a tick.
	mostWalls = 1 << 14
)

// collider keeps floaters out of banks, roofs, solids and the bed. It holds the memory for that.
type collider struct {
	scratch union.Scratch
	edges   union.Edges
	walls   []geom.Wall
}

// outline returns the hull's box, with some thickness even if it is a point.
func (h hull) outline(metre float64) geom.Rectangle {
	return geom.Rectangle{Axis: h.Axis, Half: geom.Pt(max(h.Half.X, 2*skin*metre), max(h.Half.Y, 2*skin*metre))}
}

// slide cuts a floater's move short of whatever is in its way, and has it slide along that. It returns the
// move and the velocity that is left, in the game's units.
func (k *collider) slide(f *frame.Frame, h hull, c *column, move, velocity components.Vec, dt float64) (components.Vec, components.Vec) {
	space, metre := f.Space, f.Space.UnitsPerMetre
	travel, lift := space.Split(move)
	along, rise := space.Split(velocity)
	h.up += lift
	box := h.outline(metre)
	solids := f.Solids.Between(h.up-h.halfHeight+skin*metre, h.up+h.halfHeight-skin*metre)
	if h.halfHeight < skin*metre {
		solids = f.Solids.At(h.up + skin*metre)
	}

	centre, free := k.leaveSolid(solids, h.onMap, box.Half.Len()+2*metre, metre)
	// A long tick's move is shortened until the walls round it can be listed.
	for tries := 0; free && !k.findWalls(f, h, c, solids, geom.Around(centre).Grow(1.5*box.Half.Len()+travel.Len()+2*skin*metre)); tries++ {
		travel, free = travel.Mul(0.125), tries < 12
	}
	if !free {
		return space.Join(geom.Point{}, lift), space.Join(geom.Point{}, rise)
	}
	centre = k.pushOut(box, centre, metre)
	end, along, landed := k.sweep(box, centre, travel, along, metre)
	switch {
	case space.SideOn() && landed:
		along = along.Mul(1 / (1 + friction*dt))
	case !space.SideOn() && c.water != nil && !c.swash && end != centre:
		if uphill, aground := runsAground(h, c.water, centre, end); aground {
			travel = end.Sub(centre)
			end, along, _ = k.sweep(box, centre, without(travel, uphill.Mul(-1)), without(along, uphill.Mul(-1)), metre)
			if _, aground = runsAground(h, c.water, centre, end); aground {
				end, along = centre, geom.Point{}
			}
		}
	}
	return space.Join(end.Sub(h.onMap), lift), space.Join(along, rise)
}

// without takes from a vector any part that goes against a unit normal.
func without(v, normal geom.Point) geom.Point { return v.Sub(normal.Mul(min(v.Dot(normal), 0))) }

// leaveSolid brings a centre that a solid has closed over to its outline, if that is within reach.
func (k *collider) leaveSolid(solids union.Area, centre geom.Point, reach, metre float64) (geom.Point, bool) {
	if !solids.Holds(centre) {
		return centre, true
	}
	nearest, found := solids.Nearest(&k.scratch, centre, reach)
	out := nearest.Sub(centre)
	return nearest.Add(out.Mul(skin * metre / (out.Len() + 1e-30))), found
}

// findWalls lists those in a box, and reports false if there are too many.
func (k *collider) findWalls(f *frame.Frame, h hull, c *column, solids union.Area, box geom.Box) bool {
	k.walls = k.walls[:0]
	if f.Solids.Len() > 0 && !k.addWalls(solids, geom.Point{}, box, false) {
		return false
	}
	if f.Dry.Len() > 0 && c.water != nil && !k.addWalls(f.Dry.Between(h.up-h.halfHeight, min(h.up+h.halfHeight, c.level)).Fixed(), geom.Point{}, box, false) {
		return false
	}
	if c.water == nil || c.swash {
		return true
	}
	layer, first := c.water.Layer, len(k.walls)
	banks := layer.Basin.Wet()
	if layer.Flood > 0 {
		banks = layer.Basin.Shapes()
	}
	// Where the game has solids, one that is thrown clear of the water can clear its bank too.
	thrown := f.Solids.Len() > 0 && h.up-h.halfHeight > c.level+layer.TallestWave()*f.Space.UnitsPerMetre
	if !f.Space.SideOn() && thrown {
		return true
	}
	if !k.addWalls(banks, layer.Origin, box, true) {
		return false
	}
	if f.Space.SideOn() {
		k.openRoofs(f, layer, first)
		k.raiseEnds(f, h, c)
	}
	return true
}

// addWalls adds the outline of an area whose origin is on the map, facing in or out.
func (k *collider) addWalls(area union.Area, origin geom.Point, box geom.Box, inwards bool) bool {
	if !area.Trace(&k.edges, box.Move(origin.Mul(-1)), mostWalls) {
		return false
	}
	for _, edge := range k.edges.Outline {
		out := area.Inward(edge)
		if !inwards {
			out = out.Mul(-1)
		}
		k.walls = append(k.walls, geom.Wall{Segment: geom.Segment{A: edge.A.Add(origin), B: edge.B.Add(origin)}, Out: out})
	}
	return true
}

// openRoofs takes out the side-on banks, from a first on, that have air on them.
func (k *collider) openRoofs(f *frame.Frame, layer *frame.Layer, first int) {
	gap := basin.Gap * f.Space.UnitsPerMetre
	roofs := slices.DeleteFunc(k.walls[first:], func(wall geom.Wall) bool {
		if wall.Out.Y <= 1e-6 || f.Solids.Len() > 0 { // with solids, they are the only roofs
			return wall.Out.Y > 1e-6
		}
		wet := wall.At(0.5).Add(wall.Out.Mul(gap / 2))
		home := layer.HomeAt(wet)
		if home.Water == nil {
			return false
		}
		opening := home.SurfaceOver(wet).Opening
		return !opening.Roofed && wet.Y-layer.Origin.Y-opening.Ledge*f.Space.UnitsPerMetre < 2*gap
	})
	k.walls = k.walls[:first+len(roofs)]
}

// raiseEnds carries the walls at the ends of a side-on opening up, so that no crest or tide lifts a
// floater over them.
func (k *collider) raiseEnds(f *frame.Frame, h hull, c *column) {
	layer, metre, o := c.water.Layer, f.Space.UnitsPerMetre, &c.opening
	crest := c.rest.Y - layer.TallestCrest()*metre
	if o.Roofed || h.onMap.Y+h.halfHeight < c.rest.Y-max(c.wave.Height, 0)*metre {
		return
	}
	foot := (max(o.Level, o.Ledge) + 2*basin.Gap) * metre
	for i, end := range [2]float64{o.From * metre, o.To * metre} {
		inwards := float64(1 - 2*i)
		if !math.IsInf(end, 0) && !layer.Basin.Shapes().Holds(geom.Pt(end-inwards*2*basin.Gap*metre, foot)) {
			x := end + layer.Origin.X
			wall := geom.Segment{A: geom.Pt(x, foot+layer.Origin.Y), B: geom.Pt(x, crest-2*h.halfHeight)}
			k.walls = append(k.walls, geom.Wall{Segment: wall, Out: geom.Pt(inwards, 0)})
		}
	}
}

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
