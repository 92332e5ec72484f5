package basin

import (
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/sim/region"
)

// Shape is what a components.Shape holds: a region, or the reason why there is none.
type Shape struct {
	region region.Region
	err    error
}

// NewShape wraps a region.
func NewShape(r region.Region) Shape { return Shape{region: r} }

// BadShape carries a constructor's error to where the shape is used.
func BadShape(err error) Shape { return Shape{err: err} }

// Region returns nil for the zero shape and for a bad one.
func (s Shape) Region() (region.Region, error) { return s.region, s.err }

// Masked is the shape where a raster is positive.
func Masked(raster region.Raster) Shape {
	contour, err := region.NewContour(raster, false)
	if err != nil {
		return BadShape(err)
	}
	return NewShape(contour)
}

// Costs returns those of the shape's parts.
func (s Shape) Costs() budget.Costs {
	if s.region == nil {
		return budget.Costs{}
	}
	return s.region.Costs()
}

// Depth is what a components.Depth holds: a shelf, a grid of depths, or an error.
type Depth struct {
	deepest, shelf float64
	highest        float64 // of the land
	bed            *region.Contour
	err            error
}

// Shelving deepens from the bank to deepest over shelf metres, or at once if shelf is zero.
func Shelving(deepest, shelf float64) Depth { return Depth{deepest: deepest, shelf: shelf} }

// Surveyed takes depths in metres from a raster. Where they are not positive there is land.
func Surveyed(depths region.Raster) Depth {
	bed, err := region.NewContour(depths, true)
	if err != nil {
		return BadDepth(err)
	}
	least, most := depths.Range()
	return Depth{bed: bed, deepest: max(most, 1e-3), highest: max(-least, 0)}
}

// Form returns the raster of depths, or else nil and the shelf.
func (d Depth) Form() (depths *region.Raster, deepest, shelf float64) {
	if d.bed != nil {
		depths = &d.bed.Raster
	}
	return depths, d.deepest, d.shelf
}

// Costs returns those of the depth's parts.
func (d Depth) Costs() budget.Costs {
	if d.bed == nil {
		return budget.Costs{}
	}
	return d.bed.Costs()
}

// BadDepth carries a constructor's error to where the depth is used.
func BadDepth(err error) Depth { return Depth{err: err} }

// Err returns the constructor's error.
func (d Depth) Err() error { return d.err }

// Bed returns where a grid of depths is under water, or nil for a shelf.
func (d Depth) Bed() *region.Contour { return d.bed }
