package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
)

const (
	// righting is how fast a body leans to the surface, per second.
	righting = 7
	// floatStep is the longest step of a floating body, in seconds, unless a leg needs over maxFloatSteps.
	floatStep     = 1.0 / 120
	maxFloatSteps = 240
	// A leg is a part of a tick in which a floater has the same water under it and goes straight. It is
	// longestLeg metres at most, unless the tick needs over mostLegs.
	longestLeg = 0.5
	mostLegs   = 32
	// friction is the share of its speed that a body loses in a second on the ground.
	friction = 8
	// fastestFall is where gravity stops speeding a body up, in metres a second.
	fastestFall = 100
)

// flight is a floater's motion through one leg, in metres and seconds.
type flight struct {
	height, density float64
	// The surface goes from one height over its level to another.
	surfaceFrom, surfaceTo float64

	elevation, rise float64
	travel, along   geom.Point
	wet             float64 // the share of it that is under water
}

// float moves a floater through a tick, and returns the water round it.
func (s *bodySystem) float(body *components.Body, state *bodyState, h hull, size bulk, dt float64) (c column) {
	f := &s.world.frame
	push, free := s.collider.giveWay(f, h, s.world.solids.moved, dt)
	if body.Heading != state.heading && !f.Space.SideOn() {
		push = push.Add(f.Space.Join(s.collider.backOff(f, h.at(f.Space, body.Position.Add(push))), 0))
	}
	state.heading = body.Heading
	body.Position, state.position = limited(body.Position.Add(push)), state.position.Add(push)

	distance := body.Velocity.Len() / f.Space.UnitsPerMetre * dt
	if state.water == 0 {
		distance += f.Gravity * dt * dt / 2
	}
	legs := geom.Clamp(math.Ceil(distance/longestLeg), 1, mostLegs)
	surface, known := state.height, state.water != 0
	for left := legs; left > 0; left-- {
		h.moveTo(f.Space, body.Position)
		c = columnOf(f, &h, size.radius, lookDown(f, body, size.height, dt/legs))
		if !known {
			surface, known = c.wave.Height, c.water != nil
		}
		fl := flight{height: size.height, density: densityOf(body), surfaceFrom: surface}
		fl.surfaceTo = geom.Lerp(surface, c.wave.Height, 1/left)
		if !free || !s.fly(body, h, c, &fl, dt/legs) {
			body.Velocity = components.Vec{}
			break
		}
		surface = fl.surfaceTo
	}
	return c
}

// fly moves a floater through a leg, and reports false if it is on land and stays where it is.
func (s *bodySystem) fly(body *components.Body, h hull, c column, fl *flight, dt float64) bool {
	f := &s.world.frame
	space, falls := f.Space, f.Solids.Len() > 0
	fl.along, fl.rise = motion(space, body.Velocity)
	// Even without solids, one that an ebb has left in the air comes down on the bed.
	if c.water == nil && !space.SideOn() && (falls || h.in != 0 || fl.rise < 0) {
		c = bareBedUnder(f, h)
	}
	if c.water == nil && !falls {
		return false
	}
	room := headroom{floor: math.Inf(-1), ceiling: math.Inf(1)}
	if !space.SideOn() {
		room = s.collider.headroom(f, h, &c, (math.Abs(fl.rise)+fl.along.Len()+f.Gravity*dt)*dt)
		if c.water == nil && math.IsInf(room.floor, -1) && body.Velocity == (components.Vec{}) {
			return false // it rests on land of unknown height
		}
	}
	start := c.elevation(space, body.Position)
	fl.elevation = start
	fl.integrate(&c, room, f.Gravity, dt)

	move := space.Join(fl.travel, fl.elevation-start).Mul(space.UnitsPerMetre)
	velocity := space.Join(fl.along, fl.rise).Mul(space.UnitsPerMetre)
	move, velocity = s.collider.slide(f, h, &c, move, velocity, dt)
	body.Position, body.Velocity = limited(body.Position.Add(move)), limited(velocity)

	up := space.Join(c.wave.Slope.Mul(-geom.Smoothstep(0, 0.1, fl.wet)*geom.Smoothstep(1, 0.95, fl.wet)), 1).Normalize()
	if length := body.Up.Len(); length > 0.5 && length < 2 && body.Up.Dot(up) > 0 {
		up = up.Add(body.Up.Sub(up).Mul(math.Exp(-righting * dt))).Normalize()
	}
	body.Up = up
	return true
}

// integrate is backward Euler, which is stable for any step however light or thin the body. Through the
// air it is exact.
func (fl *flight) integrate(c *column, room headroom, gravity, dt float64) {
	steps := min(math.Ceil(dt/floatStep), maxFloatSteps)
	h, slowest := dt/steps, min(fl.rise, -fastestFall)
	rubbing, leastWet := float64(friction), 0.0
	if c.wet() && c.water.Flowing != nil { // so that one that lies across a ledge is washed off it
		washed := geom.Smoothstep(0.3, 1.2, c.wave.Flow.Len()) * geom.Smoothstep(1.5, 0.8, fl.density)
		rubbing, leastWet = friction*(1-0.9*washed), 0.4*washed
	}
	for step := 1.0; step <= steps; step++ {
		grounded := false
		surface := math.Inf(-1)
		if c.wet() {
			surface = geom.Lerp(fl.surfaceFrom, fl.surfaceTo, step/steps)
		}
		fl.wet = geom.Clamp((surface-fl.elevation)/fl.height+0.5, 0, 1)
		damping := 1 + h*heaveDrag*fl.wet/fl.density
		falling := max((fl.rise-h*gravity+(damping-1)*c.wave.Rise)/damping, slowest)
		lift := h * gravity / fl.density / damping // added to that if it ends the step under water
		sunk := geom.Clamp((surface-fl.elevation-h*falling+fl.height/2)/(fl.height+h*lift), 0, 1)
		if fl.wet+sunk == 0 {
			fl.elevation += h * (fl.rise - falling) / 2
		}
		fl.rise = falling + lift*sunk
		if fl.elevation += h * fl.rise; fl.elevation > room.ceiling {
			fl.elevation, fl.rise = room.ceiling, min(fl.rise, 0)
		}
		if fl.elevation < room.floor {
			fl.elevation, fl.rise, fl.along = room.floor, max(fl.rise, 0), fl.along.Mul(1/(1+rubbing*h))
			grounded = true
		}
		// Buoyancy is square to the surface, so a floater also slides downhill as the water does.
		afloat, drag := min(fl.wet/fl.density, 1)*geom.Smoothstep(1, 0.95, fl.wet), h*driftDrag*fl.wet/fl.density
		if grounded {
			drag = max(drag, h*driftDrag*leastWet/fl.density)
		}
		fl.along = fl.along.Add(c.wave.Flow.Mul(drag)).Sub(c.wave.Slope.Mul(h * gravity * afloat * 0.5)).Mul(1 / (1 + drag))
		fl.travel = fl.travel.Add(fl.along.Mul(h))
	}
}
