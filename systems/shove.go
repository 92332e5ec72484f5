package systems

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/internal/sim/wavefield"
)

const (
	// mostShoves is about the most pieces that a moving solid's outline is cut into.
	mostShoves = 48
	// mostShovingEdges is how many edges it can have near a water, and still be taken for a thing in it.
	mostShovingEdges = 4096
	// standOff is the metres before its face at which it pushes.
	standOff = 0.14
	// slowestShove is the speed under which it makes no wave, in metres a second.
	slowestShove = 0.02
)

// shoveWater has the solids that have moved in a tick push the water.
func (s *solidSystem) shoveWater(dt float64) {
	f := &s.world.frame
	for i := 0; i < len(s.moved) && dt > 0; i++ {
		solid, found := f.Solids.Find(s.moved[i].Serial)
		if !found {
			continue
		}
		wet := geom.Nowhere()
		f.EachLayerNear(f.Solids.BoundsOf(solid), func(layer *frame.Layer) { wet = wet.Union(layer.Bounds()) })
		box := f.Solids.BoundsOf(solid).Grow(f.Solids.Gap).Intersect(wet.Grow(f.Space.UnitsPerMetre))
		if area := f.Solids.All().Only(solid); !box.Empty() && !box.Endless() && area.TraceOutline(&s.outline, box, mostShovingEdges) {
			s.shoveAlong(area, &s.moved[i], f.Solids.Member(solid), dt)
		}
	}
}

// shoveAlong walks the outline that has been traced.
func (s *solidSystem) shoveAlong(area union.Area, before, now *union.Member, dt float64) {
	f, perimeter := &s.world.frame, 0.0
	metre := f.Space.UnitsPerMetre
	for _, edge := range s.outline.Outline {
		perimeter += edge.B.Sub(edge.A).Len() / metre
	}
	// One that sinks through the surface pushes the water aside all round.
	sinking := 0.0
	if !math.IsInf(now.Top, 1) {
		sinking = 0.3 * (before.Bottom - now.Bottom) / metre / dt
	}
	shove := wavefield.Shove{Size: perimeter / 3, Length: max(perimeter/mostShoves, min(perimeter/8, 0.4))}
	shove.Start, shove.End = max(f.Time-dt, 0), f.Time
	next := shove.Length / 2
	for _, edge := range s.outline.Outline {
		length, outwards := edge.B.Sub(edge.A).Len()/metre, area.Inward(edge).Mul(-1)
		for ; next < length; next += shove.Length {
			p := edge.At(next / length)
			velocity := f.Space.Metres(p.Sub(now.Carry(p, before))).Mul(1 / dt)
			shove.Speed = velocity.Dot(outwards) + sinking
			if math.Abs(shove.Speed) > slowestShove && max(velocity.Len(), math.Abs(sinking)) <= fastestGate {
				s.shoveAt(p.Add(outwards.Mul(standOff*metre)), now, shove)
			}
		}
		next -= length
	}
}

// shoveAt places a shove at a point of the map, if there is water there whose surface the solid can stir.
func (s *solidSystem) shoveAt(p geom.Point, solid *union.Member, shove wavefield.Shove) {
	f := &s.world.frame
	add := func(water *frame.Water, at geom.Point, share float64) {
		piece, sources := shove, water.Layer.Sources()
		piece.From, piece.To, piece.Speed = at, at, shove.Speed*share*water.Fluidity()
		sources.Shoves = append(sources.Shoves, piece)
	}
	if !f.Space.SideOn() {
		f.EachLayerNear(geom.Around(p), func(layer *frame.Layer) {
			w := layer.HomeAt(p).Water
			if w == nil {
				return
			}
			if level := w.LevelAt(p); solid.Bottom <= level && solid.Top >= level && !f.KeepsWaterOut(p, level) {
				add(w, f.Space.Metres(p.Sub(layer.Origin)), 1)
			}
		})
		return
	}
	home, wet := f.HomeUnder(p, 0)
	if home.Water == nil || f.KeepsWaterOut(p, 0) {
		return
	}
	local := f.Space.Metres(p.Sub(home.Water.Layer.Origin))
	if opening, found := home.NearestSurface(wet, 2*feltDepth); found && local.Y >= opening.Level {
		at := geom.Pt(opening.Clamp(local.X), opening.Level)
		if share := 1 - at.Sub(local).Len()/(2*feltDepth); share > 0 {
			add(home.Water, geom.Pt(opening.Inside(at.X), opening.Ledge), share)
		}
	}
}
