// Package flow holds currents.
package flow

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/region"
)

// Current is what a components.Current holds. Velocities are in metres a second.
type Current struct {
	steady geom.Point
	field  *Field
	err    error
}

// Field is a velocity for each cell of a grid.
type Field struct {
	X, Y    region.Grid
	Fastest float64 // along either axis
}

// Steady is the same everywhere.
func Steady(velocity geom.Point) Current { return Current{steady: velocity} }

// Mapped takes one velocity for each cell of a grid that has no values yet.
func Mapped(grid region.Grid, velocities []geom.Point) Current {
	f := &Field{X: grid, Y: grid, Fastest: 1e-6}
	for _, v := range velocities {
		f.X.Values, f.Y.Values = append(f.X.Values, float32(v.X)), append(f.Y.Values, float32(v.Y))
		f.Fastest = max(f.Fastest, v.X, -v.X, v.Y, -v.Y)
	}
	return Current{field: f}
}

// Bad carries a constructor's error to where the current is used.
func Bad(err error) Current { return Current{err: err} }

// Err returns the constructor's error.
func (c Current) Err() error { return c.err }

// Steady returns the velocity of a steady current, or zero.
func (c Current) Steady() geom.Point { return c.steady }

// Field returns nil unless the current is mapped.
func (c Current) Field() *Field { return c.field }

// At returns the velocity at a point, in the game's units from the water's origin.
func (c Current) At(p geom.Point) geom.Point {
	if c.field == nil {
		return c.steady
	}
	return geom.Pt(c.field.X.At(p), c.field.Y.At(p))
}
