package wavefield

import (
	"image"
	"math"
	"math/bits"

	"github.com/squall/squall/internal/geom"
)

const (
	// foamLife is the seconds in which foam thins to a third.
	foamLife = 2.1
	// foamSpreading is its diffusivity, in square metres a second.
	foamSpreading = 0.07
	// widestFoam is the radius of the largest patch that one stamp can hold.
	widestFoam = (stampSide/2 - 1) * finestCell * (1 << foamLevel)
)

// foamResponse has the stencil spread and thin the foam, once for each survey.
func foamResponse() response {
	const seconds = surveySteps * timeStep
	stiffness := foamSpreading * seconds / (CellOf(foamLevel) * CellOf(foamLevel)) / 6
	return response{stiffness: float32(stiffness), spring: float32(36*stiffness + seconds/foamLife)}
}

// froth whitens a share of the water at an offset from a point of the field, and less out to a radius.
func (f *Field) froth(at, offset geom.Point, radius, share float64) {
	var s stamp
	if share < faintestFoam/4 || !s.place(f, foamKind, foamLevel, at, offset, float32(share)) {
		return
	}
	cells := geom.Clamp(radius, 1.4*CellOf(foamLevel), widestFoam) / CellOf(foamLevel)
	source := s.source.Sub(geom.PointOf(s.first))
	part := geom.Around(source.Add(geom.Square(0.5))).Grow(cells - 0.5).Cells().Intersect(image.Rect(0, 0, stampSide, stampSide))
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			out := geom.Pt(float64(x), float64(y)).Sub(source)
			if left := 1 - out.Dot(out)/(cells*cells); left > 0 {
				s.values[y][x] = float32(min(share, 1) * left * left)
			}
		}
	}
	s.add(part, float32(share))
}

// foamAt returns the share in the cell that holds a point of the field.
func (f *Field) foamAt(p geom.Point) float64 {
	t := f.find(foamLevel, tileOver(foamLevel, p))
	if t == nil || t.bands[foamKind] == nil {
		return 0
	}
	x, y := nearestCell(t.toCells(p))
	return float64(t.bands[foamKind].now[y*stride+x])
}

func whitenRun(foam, shares []float32) {
	foam = foam[:len(shares)]
	for i, share := range shares {
		foam[i] += share * (1 - foam[i])
	}
}

// whiten leaves foam on the crests that a survey has found breaking. The finest waves are too small to make any.
func (f *Field) whiten(b *band) {
	t := b.tile
	for blocks := uint64(b.breaking); blocks != 0 && t.level >= foamLevel-1; blocks &= blocks - 1 {
		block, crest := bits.TrailingZeros64(blocks), image.Point{}
		height := float32(0)
		for i := range blockSide * blockSide {
			cell := image.Pt(block%8*blockSide+i%blockSide, block/8*blockSide+i/blockSide)
			if here := b.now[(cell.Y+halo)*stride+cell.X+halo]; here > height {
				crest, height = cell, here
			}
		}
		excess := float64(height)*math.Sqrt(float64(t.ground.bed[crest.Y][crest.X].perBreaking)) - 1
		at := t.bounds().Min.Add(geom.PointOf(crest).Add(geom.Square(0.5)).Mul(t.cell()))
		f.froth(at, geom.Point{}, 1.5*t.cell(), min(0.12*excess, 0.15))
	}
}
