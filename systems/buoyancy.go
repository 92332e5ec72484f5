package systems

import (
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
)

// bulk is a body's box as buoyancy takes it, in metres.
type bulk struct{ radius, height, volume float64 }

// bulkOf gives a side of zero the mean of the others.
func bulkOf(space frame.Space, body *components.Body, axis geom.Point) bulk {
	sum, sides := 0.0, 0.0
	for _, side := range &body.Size {
		if side > 0 {
			sum, sides = sum+side, sides+1
		}
	}
	var size components.Vec
	for i, side := range &body.Size {
		if side == 0 {
			side = sum / max(sides, 1)
		}
		size[i] = max(side/space.UnitsPerMetre, 0.01)
	}
	footprint, height := space.Split(size)
	halfHeight, radius := extentOf(space, geom.Rectangle{Half: footprint.Mul(0.5), Axis: axis}, height)
	return bulk{radius: radius, height: 2 * halfHeight, volume: size[0] * size[1] * size[2]}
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
func (s *bodySystem) buoy(body *components.Body, state *bodyState, h *hull, dt float64) (c column) {
	f := &s.world.frame
	space, size := f.Space, bulkOf(f.Space, body, h.Axis)
	if body.Floats && dt > 0 {
		c = s.float(body, state, *h, size, dt)
	} else {
		c = columnOf(f, h, size.radius, lookDown(f, body, size.height, dt))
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
	body.Submerged = geom.Clamp((c.wave.Height-c.elevation(space, body.Position))/size.height+0.5, 0, 1)
	push := space.Join(c.wave.Flow.Sub(along).Mul(driftDrag), f.Gravity+heaveDrag*(c.wave.Rise-rise)).Mul(body.Submerged)
	body.Force, body.Acceleration = push.Mul(waterDensity*size.volume), push.Mul(space.UnitsPerMetre/densityOf(body))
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
