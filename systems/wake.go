package systems

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/wavefield"
)

const (
	// slowestStroke is the speed through the water under which a body leaves it still, in metres a second.
	slowestStroke = 0.05
	// A floater must be faster than this, than a share of its sea's height in a second, and than a share of a river's
	// speed. Otherwise every one that waves or eddies jostle would make more.
	slowestFloater, seasJostling, riversJostling = 0.3, 0.6, 0.8
	// strokeTime is the longest stroke of a body that rises or dives, in seconds.
	strokeTime = 1.0 / 30
)

// stirring returns a body's velocity through a water as it makes waves, and the share of them that it makes.
func (j *journey) stirring(space frame.Space, water *frame.Water, floats bool) (through geom.Point, share float64) {
	if floats {
		least := slowestFloater + seasJostling*min(water.Sea.Height, 3)
		if water.Flowing != nil {
			least += riversJostling * j.along.Sub(j.through).Len()
		}
		return j.through, geom.Smoothstep(least, least+0.4, j.through.Len())
	}
	// The sea's own to and fro makes no wake round one that stands in it.
	through = j.along.Sub(water.Current.At(j.start.onMap.Sub(water.Origin)))
	if space.SideOn() {
		through.Y *= 0.5
	}
	return through, geom.Smoothstep(slowestStroke, 2*slowestStroke, through.Len())
}

// trail gives the wave field a body's way through a water, between two shares of its journey.
func (s *bodySystem) trail(m *bodyMember, water *frame.Water, j *journey, from, to float64) {
	if water == nil {
		return
	}
	space := s.world.frame.Space
	through, share := j.stirring(space, water, m.component.Floats)
	if share *= water.Fluidity(); share == 0 {
		return
	}
	j.stirred = min(4*share, 1)
	from = max(from, 1-wavefield.Memory/j.duration)
	pieces := 1.0
	if !j.level {
		pieces = math.Ceil((to - from) * j.duration / strokeTime)
	}
	ahead, perUnit := through.Mul(1/through.Len()), 1/space.UnitsPerMetre
	for piece := 0.0; piece < pieces && from < to; piece++ {
		start, end := geom.Lerp(from, to, piece/pieces), geom.Lerp(from, to, (piece+1)/pieces)
		stroke := wavefield.Stroke{
			Through: through, Current: j.along.Sub(through), Serial: m.serial,
			Radius: j.start.radius * perUnit, Ahead: j.start.Reach(ahead) * perUnit, Abeam: j.start.Reach(geom.Pt(-ahead.Y, ahead.X)) * perUnit,
		}
		if s.lay(&stroke, water, j, start, end) {
			stroke.Felt *= share
			sources := water.Layer.Sources()
			sources.Strokes = append(sources.Strokes, stroke)
		}
	}
}

// lay gives a stroke its path, and how strongly the surface feels it. It reports false if it does not.
func (s *bodySystem) lay(stroke *wavefield.Stroke, water *frame.Water, j *journey, start, end float64) bool {
	f := &s.world.frame
	step, _ := f.Space.Split(j.step)
	first, way := f.Space.Metres(j.start.onMap.Sub(water.Layer.Origin)), f.Space.Metres(step)
	stroke.From, stroke.To = first.Add(way.Mul(start)), first.Add(way.Mul(end))
	stroke.Start, stroke.End = j.time+start*j.duration, j.time+end*j.duration
	h := &j.start
	if !j.level || f.Space.SideOn() {
		middle := j.hull(f.Space, (start+end)/2)
		h = &middle
	}
	if !f.Space.SideOn() {
		stroke.Felt = feltUnder(h.cover(f, water, h.onMap))
		return stroke.Felt > 0
	}
	opening := j.opening
	if opening.Clamp(stroke.From.X) != stroke.From.X || opening.Roofed || opening.Pool.Dry() {
		_, wet := h.touching(f)
		home, held := f.HomeUnder(wet, 0)
		if home.Water == nil {
			return false
		}
		opening = home.SurfaceOver(held).Opening
	}
	stroke.Felt = feltUnder(h.coverUnder(f.Space, water, &opening))
	stroke.From.Y, stroke.To.Y = opening.Ledge, opening.Ledge
	return stroke.Felt > 0 && !opening.Roofed
}

// feltUnder returns how strongly the surface feels a body with so many metres of water over it, from 0 to 1.
func feltUnder(cover float64) float64 { return max(1-cover/feltDepth, 0) }
