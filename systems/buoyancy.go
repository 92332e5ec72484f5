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
	// friction is the share of its speed that a body loses in a second on the ground.
	friction = 8
	// fastestFall is where gravity stops speeding a body up, in metres a second.
	fastestFall = 100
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
	h := hullOf(space, components.Vec{}, size, 0)
	return h.radius, 2 * h.halfHeight, size[0] * size[1] * size[2]
}

// elevation returns how many metres a position is above the water's level at rest, or without water above zero.
func (c *column) elevation(space frame.Space, position components.Vec) float64 {
	onMap, up := space.Split(position)
	if space.SideOn() {
		return (c.rest.Y - onMap.Y) / space.UnitsPerMetre
	}
	return (up - c.level) / space.UnitsPerMetre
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
func (s *bodySystem) buoy(body *components.Body, state *bodyState, h hull, dt float64) column {
	f := &s.world.frame
	space := f.Space
	radius, height, volume := box(space, body.Size)
	c := columnOf(f, h, radius, lookDown(f, body, height, dt))
	if state.water == 0 {
		state.height = c.wave.Height
	}
	if body.Floats && dt > 0 && !s.float(body, h, &c, state.height, height, dt) {
		body.Velocity = components.Vec{}
	}
	state.height = c.wave.Height
	if c.water == nil {
		body.Submerged, body.Force, body.Acceleration = 0, components.Vec{}, components.Vec{}
		if body.Floats {
			body.Up = space.Join(geom.Point{}, 1)
		}
		return c
	}
	along, rise := motion(space, body.Velocity)
	body.Submerged = geom.Clamp((c.wave.Height-c.elevation(space, body.Position))/height+0.5, 0, 1)
	push := space.Join(c.wave.Flow.Sub(along).Mul(driftDrag), f.Gravity+heaveDrag*(c.wave.Rise-rise)).Mul(body.Submerged)
	body.Force, body.Acceleration = push.Mul(waterDensity*volume), push.Mul(space.UnitsPerMetre/densityOf(body))
	return c
}

func densityOf(body *components.Body) float64 { return max(body.Density, 1e-3) }

// lookDown returns how far under a side-on body water matters to it, in the game's units. Without solids,
// water under a floater is all that tells it from one on land.
func lookDown(f *frame.Frame, body *components.Body, height, dt float64) float64 {
	switch {
	case !body.Floats:
		return height / 2 * f.Space.UnitsPerMetre
	case f.Solids.Len() == 0:
		return math.Inf(1)
	}
	return (height/2+f.Gravity*dt*dt)*f.Space.UnitsPerMetre + max(body.Velocity.Y(), 0)*dt
}

// flight is a floater's motion through one tick, in metres and seconds.
type flight struct {
	elevation, rise float64
	travel, along   geom.Point
	wet             float64 // the share of it that is under water
}

// float moves a floater, and reports false if it is on land and stays where it is.
func (s *bodySystem) float(body *components.Body, h hull, c *column, lastHeight, height, dt float64) bool {
	f := &s.world.frame
	space, start := f.Space, c.elevation(f.Space, body.Position)
	along, rise := motion(space, body.Velocity)
	if c.water == nil && f.Solids.Len() == 0 {
		return false
	}
	room := headroom{floor: math.Inf(-1), ceiling: math.Inf(1)}
	if !space.SideOn() {
		room = s.collider.headroom(f, h, c, (math.Abs(rise)+along.Len()+f.Gravity*dt)*dt)
		if c.water == nil && math.IsInf(room.floor, -1) && body.Velocity == (components.Vec{}) && !f.Solids.At(h.up).Holds(h.onMap) {
			return false // it rests on land of unknown height
		}
	}
	fl := flight{elevation: start, rise: rise, along: along}
	fl.integrate(c, room, f.Gravity, densityOf(body), lastHeight, height, dt)

	move, velocity := space.Join(fl.travel, fl.elevation-start).Mul(space.UnitsPerMetre), space.Join(fl.along, fl.rise).Mul(space.UnitsPerMetre)
	move, velocity = s.collider.slide(f, h, c, move, velocity, dt)
	body.Position, body.Velocity = limited(body.Position.Add(move)), limited(velocity)

	up := space.Join(c.wave.Slope.Mul(-geom.Smoothstep(0, 0.1, fl.wet)*geom.Smoothstep(1, 0.95, fl.wet)), 1).Normalize()
	if length := body.Up.Len(); length > 0.5 && length < 2 && body.Up.Dot(up) > 0 {
		up = up.Add(body.Up.Sub(up).Mul(math.Exp(-righting * dt))).Normalize()
	}
	body.Up = up
	return true
}

// integrate is backward Euler, which is stable for any step however light or thin the body.
func (fl *flight) integrate(c *column, room headroom, gravity, density, lastHeight, height, dt float64) {
	steps := min(math.Ceil(dt/floatStep), maxFloatSteps)
	h, slowest := dt/steps, min(fl.rise, -fastestFall)
	for step := 1.0; step <= steps; step++ {
		surface := math.Inf(-1)
		if c.water != nil {
			surface = geom.Lerp(lastHeight, c.wave.Height, step/steps)
		}
		fl.wet = geom.Clamp((surface-fl.elevation)/height+0.5, 0, 1)
		damping := 1 + h*heaveDrag*fl.wet/density
		falling := max((fl.rise-h*gravity+(damping-1)*c.wave.Rise)/damping, slowest)
		lift := h * gravity / density / damping // added to that if it ends the step under water
		fl.rise = falling + lift*geom.Clamp((surface-fl.elevation-h*falling+height/2)/(height+h*lift), 0, 1)
		if fl.elevation += h * fl.rise; fl.elevation > room.ceiling {
			fl.elevation, fl.rise = room.ceiling, min(fl.rise, 0)
		}
		if fl.elevation < room.floor {
			fl.elevation, fl.rise, fl.along = room.floor, max(fl.rise, 0), fl.along.Mul(1/(1+friction*h))
		}
		// Buoyancy is square to the surface, so a floater also slides downhill as the water does.
		afloat, drag := min(fl.wet/density, 1)*geom.Smoothstep(1, 0.95, fl.wet), h*driftDrag*fl.wet/density
		fl.along = fl.along.Add(c.wave.Flow.Mul(drag)).Sub(c.wave.Slope.Mul(h * gravity * afloat * 0.5)).Mul(1 / (1 + drag))
		fl.travel = fl.travel.Add(fl.along.Mul(h))
	}
}
