package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

// fastestGate is the metres a second past which a solid has been put in a new place, and has not travelled there.
const fastestGate = 20

// giveWay returns how far the solids that have moved or grown in a tick push a floater, and whether that
// leaves its centre out of them. moved is as they were before.
func (k *collider) giveWay(f *frame.Frame, h hull, moved []union.Member, dt float64) (push components.Vec, free bool) {
	if f.Solids.Len() == 0 {
		return components.Vec{}, true
	}
	start, metre := h, f.Space.UnitsPerMetre
	if farthest := fastestGate * dt * metre; len(moved) > 0 {
		f.Solids.All().Each(geom.Around(h.onMap).Grow(h.Half.Len()+farthest), func(solid int) bool {
			before, found := slices.BinarySearchFunc(moved, f.Solids.Member(solid).Serial, func(m union.Member, serial uint64) int {
				return cmp.Compare(m.Serial, serial)
			})
			if found {
				h = k.liftedBy(f, k.pushedBy(f, h, solid, &moved[before], farthest), solid, &moved[before], farthest)
			}
			return true
		})
	}
	if free = true; f.Solids.At(h.up + skin*metre).Holds(h.onMap) {
		h, free = k.escape(f, h)
	}
	return f.Space.Join(h.onMap.Sub(start.onMap), h.up-start.up), free
}

// pushedBy goes by how the solid sees it: the hull starts as if it had been carried along, and moves back
// to where it is until the solid stops it.
func (k *collider) pushedBy(f *frame.Frame, h hull, solid int, before *union.Member, farthest float64) hull {
	metre, carried := f.Space.UnitsPerMetre, h
	carried.onMap = before.Carry(h.onMap, f.Solids.Member(solid))
	box, solids, back := h.outline(metre), h.abreast(&f.Solids, metre), h.onMap.Sub(carried.onMap)
	k.walls = k.walls[:0]
	if back.Len() > farthest || !k.addWalls(solids.Only(solid), geom.Point{}, carried.surroundings(back, metre), false) {
		return h
	}
	end, _, _ := k.sweep(box, carried.onMap, back, geom.Point{}, metre)
	push := end.Sub(h.onMap)
	if push.Len() < skin*metre/4 {
		return h
	}
	var c column
	if h.in != 0 {
		c = columnRound(f, &h, h.radius/metre, h.halfHeight)
	}
	if k.findWalls(f, h, &c, solids.Except(solid), h.surroundings(push, metre)) {
		h.onMap, _, _ = k.sweep(box, h.onMap, push, geom.Point{}, metre)
	}
	return h
}

// liftedBy keeps a hull over a solid whose top has risen past its keel, or under one that has come down.
func (k *collider) liftedBy(f *frame.Frame, h hull, solid int, before *union.Member, farthest float64) hull {
	metre, now, up := f.Space.UnitsPerMetre, f.Solids.Member(solid), h.up
	switch margin := h.halfHeight - skin*metre; {
	case before.Top <= h.up-margin:
		up = max(up, now.Top+h.halfHeight)
	case before.Bottom >= h.up+margin && now.Bottom <= h.up: // short of its centre, that is just a ceiling
		up = now.Bottom - h.halfHeight
		if water := h.home(f).Water; water != nil {
			up = max(up, water.Level-water.DepthAt(h.onMap)*metre+h.halfHeight)
		}
	}
	if up != h.up && math.Abs(up-h.up) <= farthest && k.overlaps(f.Solids.All().Only(solid), h, metre) {
		h.up = up
	}
	return h
}

// escape brings a centre that a solid has closed over out by the shortest way, if one is within reach. A
// hull that was in water is not put on land.
func (k *collider) escape(f *frame.Frame, h hull) (_ hull, free bool) {
	const ways = 8
	metre, out := f.Space.UnitsPerMetre, h
	solids, shortest := f.Solids.At(h.up+skin*metre), h.Half.Len()+2*metre
	if top := f.Solids.Member(solids.At(h.onMap)).Top; top-h.up < shortest && !f.Solids.At(top+skin*metre).Holds(h.onMap) {
		out.up, shortest, free = top, top-h.up, true
	}
	for way := range ways {
		direction, next := geom.Heading(2*math.Pi*float64(way)/ways), h
		distance := solids.Cast(&k.scratch, h.onMap, direction, shortest)
		if distance >= shortest {
			continue
		}
		next.onMap = h.onMap.Add(direction.Mul(distance + skin*metre))
		if h.in == 0 || columnRound(f, &next, h.radius/metre, math.Inf(1)).water != nil {
			out, shortest, free = next, distance, true
		}
	}
	return out, free
}
