package region

import (
	"slices"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// Polygon is the area inside an outline and outside its holes. It is one pool.
type Polygon struct {
	loops [][]geom.Point
	edges []geom.Segment
	// boxes is a binary heap over the edges in loop order, where neighbours are close in space.
	// Edge i is leaf len(boxes)/2 + i.
	boxes []geom.Box
	cost  budget.Cost
	// rectangle is one cell that covers it, if it was made as one.
	rectangle *Grid
}

// NewRectangle returns the area with a least corner and a size.
func NewRectangle(corner, extent geom.Point) *Polygon {
	grid := NewGrid(1, 1, corner, extent)
	far := grid.Area.Max
	p := NewPolygon([][]geom.Point{{corner, geom.Pt(far.X, corner.Y), far, geom.Pt(corner.X, far.Y)}})
	p.rectangle = &grid
	return p
}

// Rectangle returns nil unless NewRectangle made the polygon.
func (p *Polygon) Rectangle() *Grid { return p.rectangle }

// Costs implements Region.
func (p *Polygon) Costs() budget.Costs { return budget.Costs{&p.cost} }

// NewPolygon closes each loop of points. A point is inside if an odd number of loops surround it.
func NewPolygon(loops [][]geom.Point) *Polygon {
	p := &Polygon{loops: loops}
	for _, loop := range loops {
		for i, point := range loop {
			p.edges = append(p.edges, geom.Segment{A: point, B: loop[(i+1)%len(loop)]})
		}
	}
	p.cost.Pieces = piecesPerPoint * len(p.edges)
	leaves := 1
	for leaves < len(p.edges) {
		leaves *= 2
	}
	p.boxes = slices.Repeat([]geom.Box{geom.Nowhere()}, 2*leaves)
	for i, edge := range p.edges {
		p.boxes[leaves+i] = geom.Around(edge.A, edge.B)
	}
	for node := leaves - 1; node > 0; node-- {
		p.boxes[node] = p.boxes[2*node].Union(p.boxes[2*node+1])
	}
	return p
}

// Points returns how many there are in all the loops.
func (p *Polygon) Points() int { return len(p.edges) }

// Loops returns the outline and then the holes.
func (p *Polygon) Loops() [][]geom.Point { return p.loops }

func crossing(edge geom.Segment, y float64) (x float64, ok bool) {
	if (edge.A.Y > y) == (edge.B.Y > y) {
		return 0, false
	}
	return geom.Lerp(edge.A.X, edge.B.X, (y-edge.A.Y)/(edge.B.Y-edge.A.Y)), true
}

// Tangle returns the start of an edge that crosses another, if there is one.
func (p *Polygon) Tangle() (geom.Point, bool) {
	for _, edge := range p.edges {
		crossed := false
		p.visit(1, geom.Around(edge.A, edge.B), func(other geom.Segment) { crossed = crossed || edge.Crosses(other) })
		if crossed {
			return edge.A, true
		}
	}
	return geom.Point{}, false
}

// visit calls each for the edges under node whose boxes touch within.
func (p *Polygon) visit(node int, within geom.Box, each func(geom.Segment)) {
	box := &p.boxes[node]
	if box.Min.Y > within.Max.Y || box.Max.Y < within.Min.Y || box.Min.X > within.Max.X || box.Max.X < within.Min.X {
		return
	}
	if leaf := node - len(p.boxes)/2; leaf >= 0 {
		each(p.edges[leaf])
		return
	}
	p.visit(2*node, within, each)
	p.visit(2*node+1, within, each)
}

// Bounds implements Region.
func (p *Polygon) Bounds() geom.Box { return p.boxes[1] }

// PoolAt implements Region.
func (p *Polygon) PoolAt(point geom.Point) Pool {
	if p.rectangle == nil {
		return p.parity(1, point)
	}
	if box := &p.boxes[1]; point.X >= box.Min.X && point.X < box.Max.X && point.Y >= box.Min.Y && point.Y < box.Max.Y {
		return 1
	}
	return Dry
}

// parity returns 1 if an odd number of the edges under a node pass to the right of a point, and else 0.
func (p *Polygon) parity(node int, point geom.Point) Pool {
	if box := &p.boxes[node]; box.Min.Y > point.Y || box.Max.Y <= point.Y || box.Max.X < point.X {
		return 0
	}
	leaf := node - len(p.boxes)/2
	if leaf < 0 {
		return p.parity(2*node, point) ^ p.parity(2*node+1, point)
	}
	if x, ok := crossing(p.edges[leaf], point.Y); ok && x > point.X {
		return 1
	}
	return 0
}

// Bank implements Region.
func (p *Polygon) Bank(point geom.Point, limit float64) (geom.Point, bool) {
	s := search{from: point, squared: limit * limit}
	p.descend(1, &s)
	return s.best, s.found
}

func (p *Polygon) descend(node int, s *search) {
	if leaf := node - len(p.boxes)/2; leaf >= 0 {
		s.offer(p.edges[leaf])
		return
	}
	near, far := 2*node, 2*node+1
	toNear, toFar := p.boxes[near].DistanceSquared(s.from), p.boxes[far].DistanceSquared(s.from)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < s.squared {
		p.descend(near, s)
	}
	if toFar < s.squared {
		p.descend(far, s)
	}
}

// Lattice implements Region.
func (p *Polygon) Lattice() Lattice {
	return Lattice{Origin: p.Bounds().Min, Pitch: p.Bounds().Size().Mul(0.5)}
}

// Holds implements Region.
func (p *Polygon) Holds(point geom.Point) bool { return p.PoolAt(point) != Dry }

// Extent implements Region.
func (p *Polygon) Extent(Pool) (bounds geom.Box, brim float64) {
	// Cutting a little under the highest point opens a brim that was drawn not quite level.
	return p.Bounds(), p.Bounds().Min.Y + 0.02*p.Bounds().Size().Y
}

// AppendEdges implements Region.
func (p *Polygon) AppendEdges(edges []geom.Segment, box geom.Box, most int) ([]geom.Segment, bool) {
	list := edgeList{edges: edges, box: box, most: most}
	p.gather(1, &list)
	return list.edges, !list.full
}

func (p *Polygon) gather(node int, list *edgeList) {
	if list.full || !p.boxes[node].Touches(list.box) {
		return
	}
	if leaf := node - len(p.boxes)/2; leaf >= 0 {
		list.add(p.edges[leaf])
		return
	}
	p.gather(2*node, list)
	p.gather(2*node+1, list)
}
