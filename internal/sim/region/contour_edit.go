package region

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// MaxSide is the most cells along a side of a raster that can be stamped.
const MaxSide = shelvesAcross * patchesAcross * wordCells

const (
	shelvesAcross = 16
	patchesAcross = 8
)

// overlay is the values that stamps have put over a raster. It is a persistent table of two levels,
// so an edit copies the same few kilobytes whatever the raster's size.
type overlay struct {
	shelves [shelvesAcross * shelvesAcross]*shelf
	cost    budget.Cost
}

type (
	shelf [patchesAcross * patchesAcross]*patch
	// patch has a value for each cell of a block, which is NaN where the raster shows.
	patch [wordCells * wordCells]float32
)

// placeOf returns the indices of a cell's shelf, of its patch in that, and of the cell in that.
func placeOf(col, row int) (inOverlay, inShelf, inPatch uint) {
	x, y := uint(col)/wordCells, uint(row)/wordCells
	return y/patchesAcross*shelvesAcross + x/patchesAcross, y%patchesAcross*patchesAcross + x%patchesAcross,
		uint(row)%wordCells*wordCells + uint(col)%wordCells
}

func (o *overlay) shelfAt(col, row int) *shelf {
	if o == nil {
		return nil
	}
	inOverlay, _, _ := placeOf(col, row)
	return o.shelves[inOverlay]
}

func (o *overlay) patchAt(col, row int) *patch {
	s := o.shelfAt(col, row)
	if s == nil {
		return nil
	}
	_, inShelf, _ := placeOf(col, row)
	return s[inShelf]
}

// set changes a copy of an overlay, and first copies what that still shares with the original.
func (o *overlay) set(col, row int, value float32, original *overlay) {
	inOverlay, inShelf, inPatch := placeOf(col, row)
	if shared := original.shelfAt(col, row); o.shelves[inOverlay] == shared {
		o.shelves[inOverlay] = new(shelf)
		if shared != nil {
			*o.shelves[inOverlay] = *shared
		}
	}
	if shared := original.patchAt(col, row); o.shelves[inOverlay][inShelf] == shared {
		own := new(patch)
		if shared != nil {
			*own = *shared
		} else {
			for i := range own {
				own[i] = float32(math.NaN())
			}
			o.cost.GridBytes += SampleBytes * len(own)
		}
		o.shelves[inOverlay][inShelf] = own
	}
	o.shelves[inOverlay][inShelf][inPatch] = value
}

// ValueAt returns that of a cell, with its edits.
func (c *Contour) ValueAt(col, row int) float64 {
	if p := c.edits.patchAt(col, row); p != nil {
		if _, _, inPatch := placeOf(col, row); !math.IsNaN(float64(p[inPatch])) {
			return float64(p[inPatch])
		}
	}
	return c.Value(row*c.Cols + col)
}

// At interpolates bilinearly, with the edits. Beyond the area, the values at its edge carry on.
func (c *Contour) At(p geom.Point) float64 {
	x, y, t := c.locate(p)
	return bilinear(c.corners(image.Pt(x, y)), t)
}

// SavedAt is At between values that are rounded as a file rounds them, so it is the same after saving and loading.
func (c *Contour) SavedAt(p geom.Point) float64 {
	x, y, t := c.locate(p)
	values := c.corners(image.Pt(x, y))
	for i, value := range values {
		values[i] = float64(float32(value))
	}
	return bilinear(values, t)
}

func bilinear(corners [4]float64, t geom.Point) float64 {
	return geom.Lerp(geom.Lerp(corners[0], corners[1], t.X), geom.Lerp(corners[3], corners[2], t.X), t.Y)
}

// Stamped implements Editable. Dabs are blended over the values, from −½ for dry to ½ for wet.
func (c *Contour) Stamped(s Stamp) (Region, error) {
	return c.Repainted(s.Cells, func(col, row int, old float64) float64 {
		dab := s.at(col, row)
		return geom.Lerp(old, float64(dab.Wet)/Opaque-0.5, float64(dab.Alpha)/Opaque)
	})
}

// Repainted returns the contour with new values in some cells. It fails if the outline would be too ragged.
func (c *Contour) Repainted(cells image.Rectangle, paint func(col, row int, old float64) float64) (*Contour, error) {
	if cells = cells.Intersect(c.outline.grid()); cells.Empty() {
		return c, nil
	}
	edits, changed := &overlay{}, false
	if c.edits != nil {
		*edits = *c.edits
	}
	next, err := c.outline.painted(cells, func(row, index int, l *line) {
		for col := max(cells.Min.X, index*wordCells); col < min(cells.Max.X, (index+1)*wordCells); col++ {
			old := c.ValueAt(col, row)
			value := float32(paint(col, row, old))
			if value == float32(old) {
				continue
			}
			changed = true
			edits.set(col, row, value, c.edits)
			if l.wet &^= 1 << (col % wordCells); value > 0 {
				l.wet |= 1 << (col % wordCells)
			}
		}
	})
	if err != nil || !changed {
		return c, err
	}
	return placeContour(c.Raster, edits, next, c.cells.border), nil
}

// Flat returns the raster with its stamps. If there are any, that takes a pass over it.
func (c *Contour) Flat() *Raster {
	if c.edits == nil {
		return &c.Raster
	}
	values := make([]float32, 0, c.Cols*c.Rows)
	for row := range c.Rows {
		for col := range c.Cols {
			values = append(values, float32(c.ValueAt(col, row)))
		}
	}
	flat := NewRaster(c.Grid, values)
	return &flat
}

// changes reports false if the two contours are not laid out alike.
func (c *Contour) changes(after *Contour, visit func(geom.Box)) bool {
	if c.cells != after.cells || c.Scale != after.Scale || c.Zero != after.Zero {
		return false
	}
	eachSquare(c.outline.grid(), patchesAcross*wordCells, func(shelved image.Rectangle) {
		if at := shelved.Min; c.Samples == after.Samples && c.edits.shelfAt(at.X, at.Y) == after.edits.shelfAt(at.X, at.Y) {
			return
		}
		eachSquare(shelved, wordCells, func(cells image.Rectangle) {
			if differ := c.difference(after, cells); !differ.Empty() {
				// A value is at a corner of four squares.
				visit(c.boxOf(image.Rectangle{Min: differ.Min, Max: differ.Max.Add(image.Pt(1, 1))}, geom.Plane()))
			}
		})
	})
	return true
}

// eachSquare cuts cells into squares of a side, which are less at the right and the bottom.
func eachSquare(cells image.Rectangle, side int, visit func(image.Rectangle)) {
	for y := cells.Min.Y; y < cells.Max.Y; y += side {
		for x := cells.Min.X; x < cells.Max.X; x += side {
			visit(image.Rect(x, y, x+side, y+side).Intersect(cells))
		}
	}
}

// difference returns the least rectangle that holds those of a block's cells whose values differ.
func (c *Contour) difference(other *Contour, cells image.Rectangle) (differ image.Rectangle) {
	own, theirs := c.edits.patchAt(cells.Min.X, cells.Min.Y), other.edits.patchAt(cells.Min.X, cells.Min.Y)
	if own == theirs && c.Samples == other.Samples {
		return differ
	}
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		from, to := row*c.Cols+cells.Min.X, row*c.Cols+cells.Max.X
		sameSamples := c.Samples == other.Samples || slices.Equal(c.Samples.Values[from:to], other.Samples.Values[from:to])
		if sameSamples && own.sameRow(theirs, row%wordCells) {
			continue
		}
		for col := cells.Min.X; col < cells.Max.X; col++ {
			if c.ValueAt(col, row) != other.ValueAt(col, row) {
				differ = differ.Union(single(image.Pt(col, row)))
			}
		}
	}
	return differ
}

// sameRow takes nil for a patch with no values.
func (p *patch) sameRow(other *patch, y int) bool {
	if p == other {
		return true
	}
	if p == nil {
		p, other = other, p
	}
	for i := y * wordCells; i < (y+1)*wordCells; i++ {
		if other == nil && !math.IsNaN(float64(p[i])) || other != nil && math.Float32bits(p[i]) != math.Float32bits(other[i]) {
			return false
		}
	}
	return true
}
