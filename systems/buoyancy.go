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

// elevation returns how many metres a position is above the water's level at rest.
func (c *column) elevation(space frame.Space, position components.Vec) float64 {
	onMap, up := space.Split(position)
	if space.SideOn() {
		return (c.rest.Y - onMap.Y) / space.UnitsPerMetre
	}
	return (up - c.water.Level) / space.UnitsPerMetre
}

// ride returns the part of a position's height that waves account for. So a body that rides them,
// and one that the game keeps level while they pass, both stay in the water.
func (c *column) ride(space frame.Space, position components.Vec) components.Vec {
	if c.water == nil {
		return components.Vec{}
	}
	lift := geom.Clamp(c.elevation(space, position), min(c.wave.Height, 0), max(c.wave.Height, 0))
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
func (s *bodySystem) buoy(body *components.Body, state *bodyState, dt float64) column {
	space := s.world.frame.Space
	radius, height, volume := box(space, body.Size)
	onMap, _ := space.Split(body.Position)
	c := s.world.columnAt(onMap, radius)
	if c.water == nil {
		if body.Submerged, body.Force = 0, (components.Vec{}); body.Floats {
			body.Velocity, body.Up = components.Vec{}, space.Join(geom.Point{}, 1)
		}
		return c
	}
	if state.water == 0 {
		state.height = c.wave.Height
	}
	if body.Floats && dt > 0 {
		s.float(body, &c, state.height, radius, height, dt)
	}
	state.height = c.wave.Height
	along, rise := motion(space, body.Velocity)
	body.Submerged = geom.Clamp((c.wave.Height-c.elevation(space, body.Position))/height+0.5, 0, 1)
	body.Force = space.Join(c.wave.Flow.Sub(along).Mul(driftDrag), frame.Gravity+heaveDrag*(c.wave.Rise-rise)).Mul(waterDensity * volume * body.Submerged)
	return c
}

// float integrates by backward Euler, which is stable for any step however light or thin the body.
func (s *bodySystem) float(body *components.Body, c *column, lastHeight, radius, height, dt float64) {
	space, density := s.world.frame.Space, max(body.Density, 1e-3)
	onMap, _ := space.Split(body.Position)
	start := c.elevation(space, body.Position)
	along, rise := motion(space, body.Velocity)
	elevation, bed, travel := start, height/2-c.depth(space, onMap), geom.Point{}
	steps := min(math.Ceil(dt/floatStep), maxFloatSteps)
	h, wet := dt/steps, 0.0
	for step := 1.0; step <= steps; step++ {
		surface := geom.Lerp(lastHeight, c.wave.Height, step/steps)
		wet = geom.Clamp((surface-elevation)/height+0.5, 0, 1)
		damping := 1 + h*heaveDrag*wet/density
		falling := (rise - h*frame.Gravity + (damping-1)*c.wave.Rise) / damping
		lift := h * frame.Gravity / density / damping // added to that if it ends the step under water
		rise = falling + lift*geom.Clamp((surface-elevation-h*falling+height/2)/(height+h*lift), 0, 1)
		if elevation += h * rise; elevation < min(bed, start) {
			elevation, rise, along = min(bed, start), 0, along.Mul(1/(1+8*h))
		}
		// Buoyancy is square to the surface, so a floater also slides downhill as the water does.
		afloat, drag := min(wet/density, 1)*geom.Smoothstep(1, 0.95, wet), h*driftDrag*wet/density
		along = along.Add(c.wave.Flow.Mul(drag)).Sub(c.wave.Slope.Mul(h * frame.Gravity * afloat * 0.5)).Mul(1 / (1 + drag))
		travel = travel.Add(along.Mul(h))
	}
	travel, along = s.keepAfloat(c, onMap, radius, travel, along)
	body.Position = limited(body.Position.Add(space.Join(travel, elevation-start).Mul(space.UnitsPerMetre)))
	body.Velocity = limited(space.Join(along, rise).Mul(space.UnitsPerMetre))

	up := space.Join(c.wave.Slope.Mul(-geom.Smoothstep(0, 0.1, wet)*geom.Smoothstep(1, 0.95, wet)), 1).Normalize()
	if length := body.Up.Len(); length > 0.5 && length < 2 && body.Up.Dot(up) > 0 {
		up = up.Add(body.Up.Sub(up).Mul(math.Exp(-righting * dt))).Normalize()
	}
	body.Up = up
}

// keepAfloat cuts a move short of the bank, sliding along it where it can. It returns the move in
// metres and the velocity that is left.
func (s *bodySystem) keepAfloat(c *column, onMap geom.Point, radius float64, travel, velocity geom.Point) (geom.Point, geom.Point) {
	space := s.world.frame.Space
	room, perMetre := radius*space.UnitsPerMetre, space.UnitsPerMetre
	if space.SideOn() {
		// The wall that matters is the one at the body's own depth, or just under the surface.
		ahead := geom.Pt(onMap.X+travel.X*perMetre+math.Copysign(room, travel.X), max(onMap.Y, c.rest.Y+0.05*perMetre))
		if c.water.PoolAt(ahead) != c.water.PoolAt(geom.Pt(onMap.X, ahead.Y)) || c.water.PoolAt(ahead) == 0 {
			return geom.Point{}, geom.Point{}
		}
		return travel, velocity
	}
	limit := room + travel.Len()*perMetre
	gap := c.water.Distance(onMap, limit)
	if gap >= limit {
		return travel, velocity
	}
	local := onMap.Sub(c.water.Origin)
	toLand := c.water.Basin.Bank(local, limit).Sub(local).Mul(math.Copysign(1/max(math.Abs(gap), 1e-9), gap))
	if over := travel.Dot(toLand) - max(gap-room, 0)/perMetre; over > 0 {
		travel, velocity = travel.Sub(toLand.Mul(over)), velocity.Sub(toLand.Mul(max(velocity.Dot(toLand), 0)))
	}
	if gap > 0 && c.water.PoolAt(onMap.Add(travel.Mul(perMetre))) != c.water.PoolAt(onMap) {
		return geom.Point{}, geom.Point{}
	}
	return travel, velocity
}
