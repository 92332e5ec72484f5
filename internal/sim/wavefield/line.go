package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// line is an edge, ready to be tested against.
type line struct {
	geom.Segment
	along  geom.Point // of unit length
	length float64
}

func lineOf(edge geom.Segment) line {
	length := max(edge.B.Sub(edge.A).Len(), 1e-12)
	return line{edge, edge.B.Sub(edge.A).Mul(1 / length), length}
}

// eachCellNear visits at least the cells within a reach of the line, but for so many at the grid's rim.
func (l *line) eachCellNear(reach float64, rim int, visit func(x, y int)) {
	span := func(low, high float64) (int, int) {
		return int(geom.Clamp(math.Ceil(low-reach), float64(rim), stride)), int(geom.Clamp(math.Floor(high+reach)+1, 0, float64(stride-rim)))
	}
	bounds := l.Bounds()
	top, bottom := span(bounds.Min.Y, bounds.Max.Y)
	for y := top; y < bottom; y++ {
		low, high := bounds.Min.X, bounds.Max.X
		if math.Abs(l.along.Y) > 0.01 {
			middle, spread := l.A.X+(float64(y)-l.A.Y)*l.along.X/l.along.Y, reach*math.Abs(l.along.X/l.along.Y)
			low, high = max(low, middle-spread), min(high, middle+spread)
		}
		for x, end := span(low, high); x < end; x++ {
			visit(x, y)
		}
	}
}

// square is the ways from a cell to a 3×3 square of points, across a line and along it.
type square struct {
	across, along [9]float64
	farthest      float64 // across
}

// square returns one whose middle is at an offset.
func (l *line) square(offset geom.Point, spacing float64) (s square) {
	for bit := range 9 {
		way := offset.Add(geom.Pt(float64(bit%3-1), float64(bit/3-1)).Mul(spacing))
		s.across[bit], s.along[bit] = l.along.Cross(way), l.along.Dot(way)
		s.farthest = max(s.farthest, math.Abs(s.across[bit]))
	}
	return s
}

// hides returns which of a square's points the line hides from a cell.
func (l *line) hides(from geom.Point, s *square) (hidden around) {
	from = from.Sub(l.A)
	out, on := l.along.Cross(from), l.along.Dot(from)
	if math.Abs(out) > s.farthest+grazing {
		return 0
	}
	for bit, closing := range &s.across {
		if out*(out+closing) <= grazing*grazing && closing != 0 {
			if met := on - s.along[bit]*out/closing; met > -grazing && met < l.length+grazing {
				hidden |= 1 << bit
			}
		}
	}
	return hidden
}

// shade clears, in rows of bits, the cells that an edge hides from a source. The first is at (0, 0).
func shade(rows []uint64, edge geom.Segment, source geom.Point) {
	a, b := edge.A.Sub(source), edge.B.Sub(source)
	if a.Cross(b) < 0 {
		a, b = b, a
	}
	// The shadow is to the left of three lines: two from the source, and the edge.
	sides := [3]struct {
		along geom.Point
		past  float64
	}{{a, -grazing}, {b.Mul(-1), -grazing}, {a.Sub(b), a.Cross(b)}}
	if a.Cross(b) < 1e-12 {
		return
	}
	for y := range rows {
		low, high := 0.0, 62.0
		for _, side := range &sides {
			switch room := side.along.X*(float64(y)-source.Y) - side.past; {
			case side.along.Y > 0:
				high = min(high, source.X+room/side.along.Y)
			case side.along.Y < 0:
				low = max(low, source.X+room/side.along.Y)
			case room < 0:
				high = -1
			}
		}
		if low <= high {
			rows[y] &^= (2<<int(high) - 1) &^ (1<<int(math.Ceil(low)) - 1)
		}
	}
}
