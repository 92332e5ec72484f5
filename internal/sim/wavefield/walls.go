package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// wallMargin is the cells round a tile in which it knows the walls. A stamp reaches no farther.
	wallMargin = stampSide/2 + 1
	// mostWalls is how many edges a tile can have. A level's waves are too long for a place with more.
	mostWalls = 4096
	// grazing is the cells by which a line can miss a wall and still meet it, so that none slips through a corner.
	grazing = 1e-4
)

// around is a bit for each of a cell's 3×3 neighbourhood, in reading order.
type around uint16

const (
	self      around = 1 << 4
	allAround around = 1<<9 - 1
	leftward  around = 1 << 3
	rightward around = 1 << 5
	upward    around = 1 << 1
	downward  around = 1 << 7
)

// offsetOf returns the step through a grid to one of those.
func offsetOf(bit int) int { return (bit/3-1)*stride + bit%3 - 1 }

// around returns the neighbourhood of a cell that is not on the grid's rim.
func (s *cellSet) around(x, y int) around {
	return around(s[y-1]>>(x-1)&7 | s[y]>>(x-1)&7<<3 | s[y+1]>>(x-1)&7<<6)
}

// marked is a cell and some of its neighbourhood.
type marked struct {
	cell uint16
	around
}

// walls is where a tile's water ends.
type walls struct {
	wet   cellSet
	edges []geom.Segment // in the tile's cells
	// cut is the neighbours that each cell does not see, and bounded lists its own wet cells that have any.
	cut     [stride * stride]around
	bounded []marked
	open    bool // every cell is wet, and there is no edge
	// version differs after each measuring.
	version uint32
}

func (t *tile) measureWalls(w *worker) {
	g, nodes := t.ground, t.nodes()
	g.wet, g.edges, g.bounded, g.cut = g.overBed, g.edges[:0], g.bounded[:0], [stride * stride]around{}
	g.version++
	if g.low > g.high || !t.traceWalls(w, nodes) {
		g.wet, g.edges = cellSet{}, g.edges[:0]
	}
	g.open = len(g.edges) == 0
	for _, row := range &g.wet {
		g.open = g.open && row == wholeRow
	}
	if g.open {
		return
	}
	for _, edge := range g.edges {
		line := lineOf(edge)
		line.eachCellNear(1.5, 0, func(x, y int) {
			if g.wet.has(x, y) {
				g.cut[y*stride+x] |= line.hides(geom.Pt(float64(x), float64(y)), geom.Point{}, 1)
			}
		})
	}
	g.closeBothWays()
}

// traceWalls finds the edges, and dries the cells in obstacles. It reports false if there are too many.
func (t *tile) traceWalls(w *worker, nodes union.Nodes) bool {
	g, m := t.ground, &t.field.medium
	box := nodes.Bounds().Grow((wallMargin - halo + 0.5) * nodes.Step.X)
	trace := func(area union.Area, origin geom.Point) bool {
		whole, first := area.TraceOutline(&w.edges, box.Move(origin), mostWalls), nodes.First.Add(origin)
		for _, edge := range w.edges.Outline {
			g.edges = append(g.edges, geom.Segment{A: edge.A.Sub(first).Mul(1 / nodes.Step.X), B: edge.B.Sub(first).Mul(1 / nodes.Step.X)})
		}
		return whole
	}
	if !trace(m.banks(g.flooded), geom.Point{}) {
		return false
	}
	nodes.First = nodes.First.Add(m.Origin)
	for _, area := range m.obstacles(g.low, g.high) {
		if !area.Near(box.Move(m.Origin)) {
			continue
		}
		if !trace(area, m.Origin) {
			return false
		}
		w.field.Measure(area, nodes, nodes.Step.X/2)
		for i, inside := range w.field.Distance {
			if inside > -nodes.Step.X/1024 {
				g.wet[i/stride] &^= 1 << (i % stride)
			}
		}
	}
	return true
}

func (m *Medium) banks(flooded bool) union.Area {
	if flooded {
		return m.Basin.Shapes()
	}
	return m.Basin.Wet()
}

func (m *Medium) obstacles(low, high float64) [2]union.Area {
	return [2]union.Area{m.Solids.Between(low, high), m.Dry.Between(low, high).Fixed()}
}

// closeBothWays cuts the links to dry cells, and any that rounding has cut from one end only. A link that
// pulled one way would make energy.
func (g *walls) closeBothWays() {
	for y := 1; y < stride-1; y++ {
		for x := 1; x < stride-1; x++ {
			i := y*stride + x
			if !g.wet.has(x, y) {
				continue
			}
			cut := g.cut[i] | allAround&^g.wet.around(x, y)
			for bit := range 9 {
				cut |= g.cut[i+offsetOf(bit)] >> (8 - bit) & 1 << bit
			}
			if g.cut[i] = cut &^ self; g.cut[i] != 0 && min(x, y) >= halo && max(x, y) < halo+Side {
				g.bounded = append(g.bounded, marked{uint16(i), g.cut[i]})
			}
		}
	}
}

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

// hides returns which of a 3×3 square of points the line hides from one. Its middle is at an offset from that.
func (l *line) hides(from, offset geom.Point, spacing float64) (hidden around) {
	from = from.Sub(l.A)
	out, on := l.along.Cross(from), l.along.Dot(from)
	for bit := range 9 {
		way := offset.Add(geom.Pt(float64(bit%3-1), float64(bit/3-1)).Mul(spacing))
		if closing := l.along.Cross(way); out*(out+closing) <= 0 && closing != 0 {
			if met := on - l.along.Dot(way)*out/closing; met > -grazing && met < l.length+grazing {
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
