package systems

import (
	"cmp"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

const (
	waterDensity = 1000 // kilograms a cubic metre
	// heaveDrag and driftDrag are the shares of its speed through the water, up and along, that a
	// body loses in a second for each of its own masses of water that it displaces.
	heaveDrag = 2.6
	driftDrag = 0.7
	// righting is how fast a body leans to the surface, per second.
	righting = 7
	// floatStep is the longest step of a floating body, in seconds, unless a tick needs over maxFloatSteps.
	floatStep     = 1.0 / 120
	maxFloatSteps = 240
)

// berth is the water round a body, averaged over its footprint so that a large body ignores small
// waves. Heights are in metres above the water's level at rest.
type berth struct {
	column
	flow geom.Point
}

// box returns the body's footprint radius, height and volume, in metres.
func box(space frame.Space, size components.Vec) (radius, height, volume float64) {
	sum, sides := 0.0, 0.0
	for _, side := range size {
		if side > 0 {
			sum, sides = sum+side, sides+1
		}
	}
	for i := range size {
		size[i] = max(cmp.Or(size[i], sum/max(sides, 1))/space.UnitsPerMetre, 0.01)
	}
	h := hullOf(space, components.Vec{}, size)
	return h.radius, 2 * h.halfHeight, size[0] * size[1] * size[2]
}

// berthAt feels the surface at the corners of a triangle, or side-on at two points.
func (w *World) berthAt(onMap geom.Point, radius float64) berth {
	b := berth{column: w.columnAt(onMap)}
	if b.water == nil {
		return b
	}
	probes, reach := 3, 0.7*radius
	if w.frame.Space.SideOn() {
		probes = 2
	}
	var lean geom.Point
	mean := b.wave
	for i := range probes {
		out := geom.Heading(2 * math.Pi * float64(i) / float64(probes))
		probe := w.columnAt(onMap.Add(out.Mul(reach * w.frame.Space.UnitsPerMetre)))
		if probe.water != b.water || w.frame.Space.SideOn() && probe.rest.Y != b.rest.Y {
			probe = b.column
		}
		mean.Add(probe.wave)
		// Three points spread their squared lengths over two axes, and two points over one.
		lean = lean.Add(out.Mul(probe.wave.Height * float64(probes-1) / float64(probes) / reach))
	}
	share := 1 / float64(probes+1)
	b.wave, b.flow = frame.Wave{Height: mean.Height * share, Rise: mean.Rise * share, Slope: lean}, mean.Flow.Mul(share)
	return b
}

// elevation returns how many metres a position is above the water's level at rest.
func (b *berth) elevation(space frame.Space, position components.Vec) float64 {
	onMap, up := space.Split(position)
	if space.SideOn() {
		return (b.rest.Y - onMap.Y) / space.UnitsPerMetre
	}
	return (up - b.water.Level) / space.UnitsPerMetre
}

// ride returns the part of a position's height that waves account for. So a body that rides them,
// and one that the game keeps level while they pass, both stay in the water.
func (b *berth) ride(space frame.Space, position components.Vec) components.Vec {
	if b.water == nil {
		return components.Vec{}
	}
	lift := geom.Clamp(b.elevation(space, position), min(b.wave.Height, 0), max(b.wave.Height, 0))
	return space.Join(geom.Point{}, lift*space.UnitsPerMetre)
}

// motion splits a velocity into metres a second along the map and upwards.
func motion(space frame.Space, velocity components.Vec) (along geom.Point, rise float64) {
	along, rise = space.Split(velocity.Mul(1 / space.UnitsPerMetre))
	if space.SideOn() {
		return geom.Pt(along.X, 0), -along.Y
	}
	return along, rise
}

func limited(v components.Vec) components.Vec {
	for i := range v {
		v[i] = geom.Clamp(v[i], -check.Far, check.Far)
	}
	return v
}

// buoy moves a body if it floats, sets its outputs, and returns the water round it.
func (s *bodySystem) buoy(body *components.Body, state *bodyState, dt float64) berth {
	space := s.world.frame.Space
	radius, height, volume := box(space, body.Size)
	onMap, _ := space.Split(body.Position)
	b := s.world.berthAt(onMap, radius)
	if b.water == nil {
		if body.Submerged, body.Force = 0, (components.Vec{}); body.Floats {
			body.Velocity, body.Up = components.Vec{}, space.Join(geom.Point{}, 1)
		}
		return b
	}
	if state.water == 0 {
		state.height = b.wave.Height
	}
	if body.Floats && dt > 0 {
		s.float(body, &b, state.height, radius, height, dt)
	}
	state.height = b.wave.Height
	along, rise := motion(space, body.Velocity)
	body.Submerged = geom.Clamp((b.wave.Height-b.elevation(space, body.Position))/height+0.5, 0, 1)
	body.Force = space.Join(b.flow.Sub(along).Mul(driftDrag), frame.Gravity+heaveDrag*(b.wave.Rise-rise)).Mul(waterDensity * volume * body.Submerged)
	return b
}

// float integrates by backward Euler, which is stable for any step however light or thin the body.
func (s *bodySystem) float(body *components.Body, b *berth, lastHeight, radius, height, dt float64) {
	space, density := s.world.frame.Space, max(cmp.Or(body.Density, 0.5), 1e-3)
	onMap, _ := space.Split(body.Position)
	start := b.elevation(space, body.Position)
	along, rise := motion(space, body.Velocity)
	elevation, bed, travel := start, height/2-b.depth(space, onMap), geom.Point{}
	steps := min(math.Ceil(dt/floatStep), maxFloatSteps)
	h, wet := dt/steps, 0.0
	for step := 1.0; step <= steps; step++ {
		surface := geom.Lerp(lastHeight, b.wave.Height, step/steps)
		wet = geom.Clamp((surface-elevation)/height+0.5, 0, 1)
		damping := 1 + h*heaveDrag*wet/density
		falling := (rise - h*frame.Gravity + (damping-1)*b.wave.Rise) / damping
		lift := h * frame.Gravity / density / damping // added to that if it ends the step under water
		rise = falling + lift*geom.Clamp((surface-elevation-h*falling+height/2)/(height+h*lift), 0, 1)
		if elevation += h * rise; elevation < min(bed, start) {
			elevation, rise, along = min(bed, start), 0, along.Mul(1/(1+8*h))
		}
		// Buoyancy is square to the surface, so a floater also slides downhill as the water does.
		afloat, drag := min(wet/density, 1)*geom.Smoothstep(1, 0.95, wet), h*driftDrag*wet/density
		along = along.Add(b.flow.Mul(drag)).Sub(b.wave.Slope.Mul(h * frame.Gravity * afloat * 0.5)).Mul(1 / (1 + drag))
		travel = travel.Add(along.Mul(h))
	}
	travel, along = s.keepAfloat(b, onMap, radius, travel, along)
	body.Position = limited(body.Position.Add(space.Join(travel, elevation-start).Mul(space.UnitsPerMetre)))
	body.Velocity = limited(space.Join(along, rise).Mul(space.UnitsPerMetre))

	up := space.Join(b.wave.Slope.Mul(-geom.Smoothstep(0, 0.1, wet)*geom.Smoothstep(1, 0.95, wet)), 1).Normalize()
	if length := body.Up.Len(); length > 0.5 && length < 2 && body.Up.Dot(up) > 0 {
		up = up.Add(body.Up.Sub(up).Mul(math.Exp(-righting * dt))).Normalize()
	}
	body.Up = up
}

// keepAfloat cuts a move short of the bank, sliding along it where it can. It returns the move in
// metres and the velocity that is left.
func (s *bodySystem) keepAfloat(b *berth, onMap geom.Point, radius float64, travel, velocity geom.Point) (geom.Point, geom.Point) {
	space := s.world.frame.Space
	room, perMetre := radius*space.UnitsPerMetre, space.UnitsPerMetre
	if space.SideOn() {
		// The wall that matters is the one at the body's own depth, or just under the surface.
		ahead := geom.Pt(onMap.X+travel.X*perMetre+math.Copysign(room, travel.X), max(onMap.Y, b.rest.Y+0.05*perMetre))
		if b.water.PoolAt(ahead) != b.water.PoolAt(geom.Pt(onMap.X, ahead.Y)) || b.water.PoolAt(ahead) == 0 {
			return geom.Point{}, geom.Point{}
		}
		return travel, velocity
	}
	limit := room + travel.Len()*perMetre
	gap := b.water.Distance(onMap, limit)
	if gap >= limit {
		return travel, velocity
	}
	local := onMap.Sub(b.water.Origin)
	toLand := b.water.Basin.Bank(local, limit).Sub(local).Mul(math.Copysign(1/max(math.Abs(gap), 1e-9), gap))
	if over := travel.Dot(toLand) - max(gap-room, 0)/perMetre; over > 0 {
		travel, velocity = travel.Sub(toLand.Mul(over)), velocity.Sub(toLand.Mul(max(velocity.Dot(toLand), 0)))
	}
	if gap > 0 && b.water.PoolAt(onMap.Add(travel.Mul(perMetre))) != b.water.PoolAt(onMap) {
		return geom.Point{}, geom.Point{}
	}
	return travel, velocity
}
