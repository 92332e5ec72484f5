package wavefield

import (
	"math"
	"math/bits"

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
	cut      [stride * stride]around
	bounded  []marked
	wetCells int  // of its own
	open     bool // every cell is wet, and there is no edge
	// nearWall is the cells from which the spline reaches a dry one, or one that has a cut.
	nearWall cellSet
	// version differs after any change to which are wet.
	version uint32
}

func (t *tile) measureWalls(w *worker) {
	g, nodes, wasWet := t.ground, t.nodes(), t.ground.wet
	g.wet, g.edges, g.bounded, g.nearWall = g.overBed, g.edges[:0], g.bounded[:0], cellSet{}
	clear(g.cut[:])
	if g.low > g.high || !t.traceWalls(w, nodes) {
		g.wet, g.edges = cellSet{}, g.edges[:0]
	}
	if g.wet != wasWet {
		g.version++
	}
	g.open = len(g.edges) == 0
	for _, row := range &g.wet {
		g.open = g.open && row == wholeRow
	}
	g.wetCells = 0
	for _, row := range g.wet[halo : halo+Side] {
		g.wetCells += bits.OnesCount64(row & innerRow)
	}
	if !g.open {
		g.closeBothWays()
	}
}

// traceWalls finds the edges, cuts the links across them and dries the cells in obstacles. It reports false if
// there are too many.
func (t *tile) traceWalls(w *worker, nodes union.Nodes) bool {
	g, m := t.ground, &t.field.medium
	box := nodes.Bounds().Grow((wallMargin - halo + 0.5) * nodes.Step.X)
	trace := func(area union.Area, origin geom.Point, obstacle bool) bool {
		if !area.TraceOutline(&w.edges, box.Move(origin), mostWalls) {
			return false
		}
		first, edges := nodes.First.Add(origin), w.edges.Outline
		for i, edge := range edges {
			edges[i].Segment = geom.Segment{A: edge.A.Sub(first).Mul(1 / nodes.Step.X), B: edge.B.Sub(first).Mul(1 / nodes.Step.X)}
		}
		for len(edges) > 0 {
			if count := speckEdges(edges); obstacle && count > 0 {
				edges = edges[count:]
			} else {
				g.addEdge(edges[0].Segment)
				edges = edges[1:]
			}
		}
		return true
	}
	if !trace(m.banks(g.flooded), geom.Point{}, false) {
		return false
	}
	onMap := nodes
	onMap.First = nodes.First.Add(m.Origin)
	for _, area := range m.obstacles(g.low, g.high) {
		if !area.Near(box.Move(m.Origin)) {
			continue
		}
		if !trace(area, m.Origin, true) {
			return false
		}
		g.dry(area, onMap)
	}
	return true
}

// speckEdges returns how many edges close round a speck, which lies between cells and is too small for their
// waves to feel. It is zero if the first begins none.
func speckEdges(edges []union.Edge) int {
	const widest = 0.5
	box := geom.Around(edges[0].A)
	for i, edge := range edges {
		box = box.Union(edge.Bounds())
		if size := box.Size(); max(size.X, size.Y) > widest || i > 0 && edge.A.Sub(edges[i-1].B).Len() > grazing {
			return 0
		}
		if i > 1 && edge.B.Sub(edges[0].A).Len() <= grazing {
			if box = box.Grow(grazing); math.Ceil(box.Min.X) <= box.Max.X && math.Ceil(box.Min.Y) <= box.Max.Y {
				return 0
			}
			return i + 1
		}
	}
	return 0
}

// nearGrid reports whether an edge comes within some cells of a tile's grids.
func nearGrid(edge geom.Segment, cells float64) bool {
	return edge.Bounds().Touches(geom.Box{Max: geom.Square(stride - 1)}.Grow(cells))
}

func (g *walls) addEdge(edge geom.Segment) {
	if g.edges = append(g.edges, edge); !nearGrid(edge, 1) {
		return
	}
	line := lineOf(edge)
	square := line.square(geom.Point{}, 1)
	line.eachCellNear(1.5, 0, func(x, y int) {
		hidden := line.hides(geom.Pt(float64(x), float64(y)), &square)
		// A cell on the line is on neither side.
		if g.cut[y*stride+x] |= hidden; hidden&(leftward|rightward) == leftward|rightward || hidden&(upward|downward) == upward|downward {
			g.wet[y] &^= 1 << x
		}
	})
}

// dry takes out the cells in an obstacle whose edges have been added. Along a row that changes only at a cut.
func (g *walls) dry(area union.Area, nodes union.Nodes) {
	for y := range stride {
		for wet := g.wet[y]; wet != 0; {
			var from, to int
			from, to, wet = firstRun(wet)
			inside := false
			for x := from; x < to; x++ {
				if x == from || g.cut[y*stride+x]&leftward != 0 {
					inside = area.Holds(nodes.At(x, y))
				}
				if inside {
					g.wet[y] &^= 1 << x
				}
			}
		}
	}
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
	var cut cellSet
	for y := 1; y < stride-1; y++ {
		for x := 1; x < stride-1; x++ {
			i := y*stride + x
			if !g.wet.has(x, y) {
				continue
			}
			for hidden := uint16(g.cut[i]); hidden != 0; hidden &= hidden - 1 {
				bit := bits.TrailingZeros16(hidden)
				g.cut[i+offsetOf(bit)] |= 1 << (8 - bit)
			}
			g.cut[i] |= allAround &^ g.wet.around(x, y)
		}
	}
	for y := 1; y < stride-1; y++ {
		for x := 1; x < stride-1; x++ {
			if i := y*stride + x; g.cut[i] != 0 && g.wet.has(x, y) {
				if cut[y] |= 1 << x; min(x, y) >= halo && max(x, y) < halo+Side {
					g.bounded = append(g.bounded, marked{uint16(i), g.cut[i] &^ self})
				}
			}
		}
	}
	for y := range stride {
		row := cut[y] | wholeRow&^g.wet[y]
		row |= row<<1 | row>>1 | row<<2 | row>>2
		for near := max(y-splineReach, 0); near <= min(y+splineReach, stride-1); near++ {
			g.nearWall[near] |= row
		}
	}
}
