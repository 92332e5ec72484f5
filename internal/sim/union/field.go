package union

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
)

// Nodes is a small grid of points, numbered row by row.
type Nodes struct {
	First, Step geom.Point
	Cols, Rows  int
}

// Len returns how many there are.
func (n Nodes) Len() int { return n.Cols * n.Rows }

// At returns the place of one.
func (n Nodes) At(col, row int) geom.Point {
	return geom.Pt(n.First.X+float64(col)*n.Step.X, n.First.Y+float64(row)*n.Step.Y)
}

// Node returns the place of one by its number.
func (n Nodes) Node(i int) geom.Point { return n.At(i%n.Cols, i/n.Cols) }

// Bounds holds them all.
func (n Nodes) Bounds() geom.Box { return geom.Box{Min: n.First, Max: n.At(n.Cols-1, n.Rows-1)} }

// Field is an area's exact signed distance at some nodes. It keeps its memory from one use to the next.
type Field struct {
	// Distance is positive inside, and clamped to the limit.
	Distance []float64
	// Nearest is the index in Edges.Outline of each node's nearest edge, or None if that is not known.
	Nearest []int32
	// Uniform says that every node is beyond the limit, on one side.
	Uniform bool
	Edges   Edges

	nodes      Nodes
	segments   []segment
	candidates []candidate
	scratch    Scratch
}

// segment is an edge from the first node, ready to be measured to.
type segment struct {
	start, along geom.Point
	perSquare    float64 // of its length
}

func (s *segment) squaredDistance(p geom.Point) float64 {
	offset := p.Sub(s.start)
	gap := offset.Sub(s.along.Mul(geom.Clamp(offset.Dot(s.along)*s.perSquare, 0, 1)))
	return gap.Dot(gap)
}

type candidate struct {
	segment int32
	squared float64
}

// Measure fills the field.
func (f *Field) Measure(a Area, nodes Nodes, limit float64) {
	box := nodes.Bounds()
	radius := box.Size().Len() / 2
	fromCentre := a.Distance(&f.scratch, box.Centre(), limit+radius)
	if f.Uniform = math.Abs(fromCentre) >= limit+radius; f.Uniform {
		f.fill(nodes, math.Copysign(limit, fromCentre))
		return
	}
	f.fill(nodes, limit)
	// Past so many edges it is quicker to search from each node.
	if !a.TraceOutline(&f.Edges, box.Grow(min(limit, math.Abs(fromCentre)+radius)), 64+8*nodes.Len()) {
		for i := range f.Distance {
			f.Distance[i] = a.Distance(&f.scratch, nodes.Node(i), limit)
		}
		return
	}
	f.measureToOutline(limit)
	f.sign(a)
}

// fill gives every node one distance.
func (f *Field) fill(nodes Nodes, distance float64) {
	f.nodes = nodes
	f.Distance = slices.Grow(f.Distance[:0], nodes.Len())[:nodes.Len()]
	f.Nearest = slices.Grow(f.Nearest[:0], nodes.Len())[:nodes.Len()]
	for i := range f.Distance {
		f.Distance[i], f.Nearest[i] = distance, None
	}
}

// measureToOutline lowers each node from the limit to its distance from the traced edges, which has no sign.
func (f *Field) measureToOutline(limit float64) {
	edges, nodes := f.Edges.Outline, f.nodes
	f.Uniform = len(edges) == 0
	f.segments, f.candidates = f.segments[:0], f.candidates[:0]
	for i := range edges {
		along := edges[i].B.Sub(edges[i].A)
		f.segments = append(f.segments, segment{edges[i].A.Sub(nodes.First), along, 1 / along.Dot(along)})
		f.candidates = append(f.candidates, candidate{segment: int32(i)})
	}
	f.descend(image.Rect(0, 0, nodes.Cols, nodes.Rows), 0, limit)
}

// descend measures a block of nodes to the candidates from first on. It keeps only those that could
// be the nearest to some node, and hands them to each quarter of the block.
func (f *Field) descend(block image.Rectangle, first int, limit float64) {
	const worthSplitting = 48 // nodes times candidates
	end := len(f.candidates)
	if block.Empty() || first == end {
		return
	}
	f.cull(block, first, limit)
	if size := block.Size(); size.X*size.Y*(len(f.candidates)-end-1) <= worthSplitting || size.X*size.Y <= 4 {
		f.measureEach(block, f.candidates[end:], limit)
	} else {
		middle := block.Min.Add(size.Div(2))
		f.descend(image.Rectangle{Min: block.Min, Max: middle}, end, limit)
		f.descend(image.Rect(middle.X, block.Min.Y, block.Max.X, middle.Y), end, limit)
		f.descend(image.Rect(block.Min.X, middle.Y, middle.X, block.Max.Y), end, limit)
		f.descend(image.Rectangle{Min: middle, Max: block.Max}, end, limit)
	}
	f.candidates = f.candidates[:end]
}

// cull appends the candidates that are left for a block.
func (f *Field) cull(block image.Rectangle, first int, limit float64) {
	step := f.nodes.Step
	half := geom.Pt(float64(block.Dx()-1)*step.X, float64(block.Dy()-1)*step.Y).Mul(0.5)
	centre := geom.Pt(float64(block.Min.X)*step.X, float64(block.Min.Y)*step.Y).Add(half)
	given, least := f.candidates[first:], math.Inf(1)
	for i := range given {
		given[i].squared = f.segments[given[i].segment].squaredDistance(centre)
		if given[i].squared < least {
			least = given[i].squared
		}
	}
	radius := half.Len()
	reach := min(math.Sqrt(least)+radius, limit) + radius
	reach *= reach * (1 + 1e-9)
	for _, c := range given {
		if c.squared <= reach {
			f.candidates = append(f.candidates, c)
		}
	}
}

func (f *Field) measureEach(block image.Rectangle, candidates []candidate, limit float64) {
	for row := block.Min.Y; row < block.Max.Y && len(candidates) > 0; row++ {
		for col := block.Min.X; col < block.Max.X; col++ {
			p := geom.Pt(float64(col)*f.nodes.Step.X, float64(row)*f.nodes.Step.Y)
			least, nearest := limit*limit, int32(None)
			for _, c := range candidates {
				if squared := f.segments[c.segment].squaredDistance(p); squared < least {
					least, nearest = squared, c.segment
				}
			}
			if nearest != None {
				node := row*f.nodes.Cols + col
				f.Distance[node], f.Nearest[node] = math.Sqrt(least), nearest
			}
		}
	}
}

// Beside returns an earlier neighbour of a node that no edge can part from it, or None.
func (f *Field) Beside(col, row int) int {
	const sure = 1.001
	node := row*f.nodes.Cols + col
	own := math.Abs(f.Distance[node])
	if col > 0 && own+math.Abs(f.Distance[node-1]) > sure*f.nodes.Step.X {
		return node - 1
	}
	if row > 0 && own+math.Abs(f.Distance[node-f.nodes.Cols]) > sure*f.nodes.Step.Y {
		return node - f.nodes.Cols
	}
	return None
}

// sign asks the area only about the nodes that have no such neighbour.
func (f *Field) sign(a Area) {
	for row := range f.nodes.Rows {
		for col := range f.nodes.Cols {
			distance := &f.Distance[row*f.nodes.Cols+col]
			if *distance == 0 {
				continue
			}
			if beside := f.Beside(col, row); beside != None && math.Abs(f.Distance[beside]) > a.set.Gap {
				*distance = math.Copysign(*distance, f.Distance[beside])
			} else if !a.Holds(f.nodes.At(col, row)) {
				*distance = -*distance
			}
		}
	}
}
