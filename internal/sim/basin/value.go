package basin

import (
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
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
	least          float64 // of a grid's depths; negative if it has land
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
	return Depth{bed: bed, deepest: max(most, 1e-3), least: least}
}

// Painted returns a grid of depths with new ones in a box. paint takes a node and its depth. It fails if the shore
// would be too ragged.
func (d Depth) Painted(box geom.Box, paint func(col, row int, depth float64) float64) (Depth, error) {
	bed, cell := d.bed, d.bed.Cell()
	nodes := geom.Translate(bed.Area.Min.Mul(-1)).Then(geom.ScaleAxes(geom.Pt(1/cell.X, 1/cell.Y))).Cover(box)
	nodes = nodes.Intersect(geom.Box{Max: geom.Pt(float64(bed.Cols), float64(bed.Rows))})
	var err error
	d.bed, err = bed.Repainted(nodes.Cells(), func(col, row int, old float64) float64 {
		depth := paint(col, row, old)
		d.deepest, d.least = max(d.deepest, depth), min(d.least, depth)
		return depth
	})
	return d, err
}

// Range returns a height over the datum that no land exceeds, and a depth that no water does.
func (d Depth) Range() (highest, deepest float64) { return max(-d.least, 0), d.deepest }

// Form returns the raster of depths, or else nil and the shelf.
func (d Depth) Form() (depths *region.Raster, deepest, shelf float64) {
	if d.bed != nil {
		depths = d.bed.Flat()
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
