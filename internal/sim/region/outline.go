package region

import (
	"cmp"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// What counts as so many pieces of outline, by the memory that it takes. A run is one.
const (
	piecesPerPool  = 8
	piecesPerPoint = 12 // of a polygon
	bytesPerPiece  = 12
)

// outline is where a grid is wet, in cells, and so wherever the grid is laid.
type outline struct {
	runs  runs
	banks pyramid
	parts []Part // nil where pools need only be told apart
	cost  budget.Cost
}

// newOutline refuses a grid that is too ragged, before most of the memory for it is spent.
func newOutline(cols, rows int, word func(row, index int) uint64, withParts bool) (*outline, error) {
	count := countRuns(cols, rows, word)
	if err := (&budget.Cost{Pieces: count}).Check("Outline"); err != nil {
		return nil, err
	}
	o := &outline{runs: newRuns(cols, rows, count, word)}
	if withParts {
		if err := (&budget.Cost{Pieces: count + piecesPerPool*o.runs.pools}).Check("Outline"); err != nil {
			return nil, err
		}
		o.parts = o.runs.parts(geom.Point{}, geom.Pt(1, 1))
	}
	o.banks = newPyramid(&o.runs)
	o.cost.Pieces = o.runs.pieces() + o.banks.bytes()/bytesPerPiece + piecesOfParts(o.parts)
	return o, nil
}

func piecesOfParts(parts []Part) int {
	pieces := piecesPerPool * len(parts)
	for i := range parts {
		pieces += len(parts[i].Top) - 1
	}
	return pieces
}

// placedParts returns the pools for cells of a size whose first corner is at origin.
func (o *outline) placedParts(origin, cell geom.Point) []Part {
	place := geom.Affine{X: geom.Pt(cell.X, 0), Y: geom.Pt(0, cell.Y), Origin: origin}
	parts := make([]Part, len(o.parts))
	for i, part := range o.parts {
		top := make([]Span, len(part.Top))
		for n, span := range part.Top {
			top[n] = Span{origin.X + span.From*cell.X, origin.X + span.To*cell.X}
		}
		parts[i] = Part{Pool: part.Pool, Bounds: place.Cover(part.Bounds), Top: top, Brim: origin.Y + part.Brim*cell.Y}
	}
	return parts
}

// threshold tells wet samples from dry ones.
type threshold struct {
	zero      float64
	side      int // 1 if those over it are wet, and −1 if those under it are
	withParts bool
}

func (t threshold) wet(sample float32) bool { return (float64(sample)-t.zero)*float64(t.side) > 0 }

// outline returns where the raster is positive. Rasters that agree on that share it.
func (r *Raster) outline(withParts bool) (*outline, error) {
	s, t := r.Samples, threshold{r.Zero, cmp.Compare(r.Scale, 0), withParts}
	var err error
	traced := s.outlines.Get(t, func() (traced *outline) {
		traced, err = newOutline(s.Cols, s.Rows, func(row, index int) uint64 { return s.word(t, row, index) }, withParts)
		return traced
	})
	return traced, err
}

func (s *Samples) word(t threshold, row, index int) uint64 {
	span := s.words[row*wordsIn(s.Cols)+index]
	switch least, most := t.wet(span.least), t.wet(span.most); {
	case least && most:
		return ^uint64(0) >> max((index+1)*wordCells-s.Cols, 0)
	case least || most:
		return wordOf(s.Cols, index, func(col int) bool { return t.wet(s.Values[row*s.Cols+col]) })
	}
	return 0
}
