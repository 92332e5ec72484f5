// Package basin joins a shape and a depth into the still body of one water. Positions and
// distances are in the game's units, relative to the water; depths are in metres.
package basin

import (
	"math"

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

// Pool names a connected body of water within a basin. The zero Pool is dry land.
type Pool int64

// Basin is not safe for concurrent use: it remembers recent soundings.
type Basin struct {
	shape     region.Region
	parts     []region.Part
	depth     Depth
	perMetre  float64
	soundings *soundings // made for the first
}

// New joins a valid shape and depth, in a game with perMetre units to the metre.
func New(shape region.Region, depth Depth, perMetre float64) *Basin {
	return &Basin{shape: shape, parts: shape.Parts(), depth: depth, perMetre: perMetre}
}

// Bounds holds all the water.
func (b *Basin) Bounds() geom.Box { return b.shape.Bounds() }

// Parts lists the shape's pools.
func (b *Basin) Parts() []region.Part { return b.parts }

// Part returns the part of the shape that holds a pool.
func (b *Basin) Part(pool Pool) *region.Part {
	index, _ := region.FindPart(b.parts, region.Pool(int32(pool)))
	return &b.parts[index]
}

// PoolBounds holds all of one pool.
func (b *Basin) PoolBounds(pool Pool) geom.Box {
	// A mask's bank can pass its last wet cell by most of a cell.
	return b.Part(pool).Bounds.Grow(b.shape.Lattice().Pitch.Len())
}

// Divided reports whether there is more than one pool.
func (b *Basin) Divided() bool {
	return len(b.parts) > 1 || b.depth.bed != nil && b.depth.bed.Pools() > 1
}

// Deepest returns a depth that no point exceeds.
func (b *Basin) Deepest() float64 { return b.depth.deepest }

// Highest returns a height over the level that no land exceeds.
func (b *Basin) Highest() float64 { return b.depth.highest }

// Lattice returns the grid on which the banks are best sampled.
func (b *Basin) Lattice() region.Lattice {
	if b.depth.bed != nil && math.IsInf(b.Bounds().Max.X, 1) {
		return b.depth.bed.Lattice()
	}
	return b.shape.Lattice()
}

// PoolAt returns the pool at p, or zero on land.
func (b *Basin) PoolAt(p geom.Point) Pool {
	pool := Pool(b.shape.PoolAt(p))
	if pool == 0 || b.depth.bed == nil {
		return pool
	}
	hollow := Pool(b.depth.bed.PoolAt(p))
	if hollow == 0 {
		return 0
	}
	return hollow<<32 | pool
}

// Distance returns how far p is from the bank, positive in water and clamped to ±limit.
func (b *Basin) Distance(p geom.Point, limit float64) float64 {
	distance := region.Distance(b.shape, p, limit)
	if b.depth.bed != nil {
		distance = min(distance, region.Distance(b.depth.bed, p, limit))
	}
	return distance
}

// Bank returns the point of a bank nearest to p, or p itself if none is closer than limit.
func (b *Basin) Bank(p geom.Point, limit float64) geom.Point {
	nearest := p
	if bank, ok := b.shape.Bank(p, limit); ok {
		nearest, limit = bank, bank.Sub(p).Len()
	}
	if b.depth.bed != nil {
		if bank, ok := b.depth.bed.Bank(p, limit); ok {
			return bank
		}
	}
	return nearest
}

// Banks returns a finite box that holds all the water within margin of a bank. It may be empty.
func (b *Basin) Banks(margin float64) geom.Box {
	switch {
	case !math.IsInf(b.Bounds().Max.X, 1):
		return b.Bounds()
	case b.depth.bed == nil:
		return geom.Nowhere()
	}
	return b.depth.bed.Area.Grow(margin)
}

// SameWithin reports whether two basins are known to have the same pools, the same depths and,
// up to limit, the same distances all over a box.
func (b *Basin) SameWithin(other *Basin, box geom.Box, limit float64) bool {
	return b.depth == other.depth && region.SameWithin(b.shape, other.shape, box.Grow(max(limit, b.Influence())))
}
