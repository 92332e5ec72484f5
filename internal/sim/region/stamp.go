package region

import (
	"image"
	"math"
)

// Stamp is a small picture of water and land to lay over some cells of a grid.
type Stamp struct {
	Cells image.Rectangle
	Dabs  []Dab // row by row
}

// Dab is how wet a stamp makes one cell, and how much it hides what was there. Each goes up to Opaque.
type Dab struct{ Wet, Alpha uint16 }

// Opaque is the greatest value in a Dab.
const Opaque = math.MaxUint16

// CellStamp floods or drains one cell.
func CellStamp(col, row int, wet bool) Stamp {
	dab := Dab{Alpha: Opaque}
	if wet {
		dab.Wet = Opaque
	}
	return Stamp{single(image.Pt(col, row)), []Dab{dab}}
}

func (s Stamp) at(col, row int) Dab {
	return s.Dabs[(row-s.Cells.Min.Y)*s.Cells.Dx()+col-s.Cells.Min.X]
}

// each visits the dabs that fall on a row, among a word's worth of some cells.
func (s Stamp) each(row, index int, among image.Rectangle, visit func(col int, dab Dab)) {
	for col := max(among.Min.X, index*wordCells); col < min(among.Max.X, (index+1)*wordCells); col++ {
		visit(col, s.at(col, row))
	}
}

// Editable is a region that is made of cells.
type Editable interface {
	Region
	// Dimensions returns the number of columns and rows.
	Dimensions() (cols, rows int)
	// Stamped ignores what falls off the grid. It fails if the outline would be too ragged.
	Stamped(s Stamp) (Region, error)
	// Opened returns the region whose outermost rows and columns carry on outwards.
	Opened() Region
	// Open reports whether they do.
	Open() bool
}
