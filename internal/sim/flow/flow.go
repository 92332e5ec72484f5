// Package flow holds currents, and what the two simulations of flowing water have in common.
package flow

import (
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
)

// Current is what a components.Current holds. Velocities are in metres a second.
type Current struct {
	steady  geom.Point
	field   *Field
	live    Simulation
	perUnit float64 // metres, for live
	err     error
}

// Field is a velocity for each cell of a grid.
type Field struct {
	X, Y    region.Raster
	Fastest float64 // along either axis
}

// Steady is the same everywhere.
func Steady(velocity geom.Point) Current { return Current{steady: velocity} }

// Mapped takes the velocities along each axis, on one grid.
func Mapped(x, y region.Raster) Current {
	leastX, mostX := x.Range()
	leastY, mostY := y.Range()
	return Current{field: &Field{X: x, Y: y, Fastest: max(1e-6, mostX, -leastX, mostY, -leastY)}}
}

// Simulated is that of flowing water, in a game with perMetre units to the metre.
func Simulated(s Simulation, perMetre float64) Current {
	return Current{live: s, perUnit: 1 / perMetre}
}

// Costs returns those of the current's parts.
func (c Current) Costs() budget.Costs {
	if c.field == nil {
		return budget.Costs{}
	}
	return budget.Costs{&c.field.X.Samples.Cost, &c.field.Y.Samples.Cost}
}

// Bad carries a constructor's error to where the current is used.
func Bad(err error) Current { return Current{err: err} }

// Err returns the constructor's error.
func (c Current) Err() error { return c.err }

// Steady returns the velocity of a steady current, or zero.
func (c Current) Steady() geom.Point { return c.steady }

// Flows reports false for still water.
func (c Current) Flows() bool { return c.field != nil || c.live != nil || c.steady != geom.Point{} }

// Field returns nil unless the current is mapped.
func (c Current) Field() *Field { return c.field }

// At returns the velocity at a point, in the game's units from the water's origin.
func (c Current) At(p geom.Point) geom.Point {
	switch {
	case c.field != nil:
		return geom.Pt(c.field.X.At(p), c.field.Y.At(p))
	case c.live != nil:
		return c.live.VelocityAt(p.Mul(c.perUnit))
	}
	return c.steady
}
