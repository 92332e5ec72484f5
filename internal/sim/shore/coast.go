package shore

import (
	"math"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/sim/basin"
)

const (
	// Reach is the farthest from land that surf can begin, in metres. Distances stop there.
	Reach = 128
	// MaxSide bounds a coast's grid. Past 1.4 km of map, its cells grow beyond finestCell metres.
	MaxSide    = 2000
	finestCell = 0.7
	exactCells = 60 // from the bank
	// Inland is the farthest up the land that a texel records, in metres.
	Inland = 16
)

// Texel holds the signed distance from land in its first two bytes, from −Inland to Reach, and the
// direction to land in the other two. The direction shrinks to nothing where two shores are equally
// near, so that their waves meet without a seam.
type Texel [4]uint8

// Coast is a signed distance field over a basin. Its nodes are Cell metres apart, from Origin.
type Coast struct {
	Cols, Rows int
	Origin     geom.Point
	Cell       float64
	Texels     []Texel
	// depths is the mean depth in each metre of distance from land.
	depths [Reach]float64
}

// gridOver returns a coast with no texels yet, or nil if the basin has no bank.
func gridOver(b *basin.Basin, perMetre float64) *Coast {
	area := b.Banks(Reach * perMetre)
	if area.Empty() {
		return nil
	}
	size := area.Size().Mul(1 / perMetre)
	c := &Coast{Cell: max(finestCell, max(size.X, size.Y)/(MaxSide-10))}
	c.Origin = area.Min.Mul(1 / perMetre).Sub(geom.Pt(4*c.Cell, 4*c.Cell))
	c.Cols, c.Rows = int(size.X/c.Cell)+9, int(size.Y/c.Cell)+9
	return c
}

// CostOfSurvey returns the size of what Survey would make.
func CostOfSurvey(b *basin.Basin, perMetre float64) budget.Cost {
	c := gridOver(b, perMetre)
	if c == nil {
		return budget.Cost{}
	}
	return budget.Cost{GridBytes: len(Texel{}) * c.Cols * c.Rows}
}

// Survey measures a basin. It returns nil if there is no land, or no water.
func Survey(b *basin.Basin, perMetre float64) *Coast {
	c := gridOver(b, perMetre)
	if c == nil {
		return nil
	}
	distances := c.Distances(b, perMetre)
	if distances == nil {
		return nil
	}
	c.sound(b, perMetre, distances)
	c.pack(distances)
	return c
}

// Node returns where a cell's node is, in metres.
func (c *Coast) Node(cell int) geom.Point {
	return c.Origin.Add(geom.Pt(float64(cell%c.Cols), float64(cell/c.Cols)).Mul(c.Cell))
}

// Distances returns each node's metres from the bank, positive in water, or nil if there is no bank.
// Wet nodes beside dry ones are the seeds, and each knows the exact bank nearest to it.
func (c *Coast) Distances(b *basin.Basin, perMetre float64) []float32 {
	wet := make([]bool, c.Cols*c.Rows)
	parallel.Split(len(wet), func(from, to int) {
		for cell := from; cell < to; cell++ {
			wet[cell] = b.PoolAt(c.Node(cell).Mul(perMetre)) != 0
		}
	})
	banks := map[int32]geom.Point{}
	nearest := nearestSeeds(c.Cols, c.Rows, func(cell int) bool {
		col := cell % c.Cols
		if !wet[cell] || wet[cell-min(col, 1)] && wet[cell+min(c.Cols-1-col, 1)] && wet[max(cell-c.Cols, col)] &&
			(cell+c.Cols >= len(wet) || wet[cell+c.Cols]) {
			return false
		}
		banks[int32(cell)] = b.Bank(c.Node(cell).Mul(perMetre), 1.01*c.Cell*perMetre).Mul(1 / perMetre)
		return true
	})
	if len(banks) == 0 {
		return nil
	}
	distances := make([]float32, len(wet))
	parallel.Split(len(wet), func(from, to int) {
		for cell := from; cell < to; cell++ {
			node := c.Node(cell)
			distance := banks[nearest[cell]].Sub(node).Len()
			// That bank is within a cell of the best. Where surf would show that, it bounds an exact search.
			if distance < exactCells*c.Cell {
				distance = math.Abs(b.Distance(node.Mul(perMetre), distance*perMetre)) / perMetre
			}
			if distances[cell] = float32(distance); !wet[cell] {
				distances[cell] *= -1
			}
		}
	})
	return distances
}

// sound averages the depth by distance from land, from a scattering of the nodes.
func (c *Coast) sound(b *basin.Basin, perMetre float64, distances []float32) {
	var counts [Reach]float64
	for cell := 0; cell < len(distances); cell += 1 + len(distances)/20000*2 {
		if distance := distances[cell]; distance > 0 && distance < Reach {
			c.depths[int(distance)] += b.Depth(c.Node(cell).Mul(perMetre))
			counts[int(distance)]++
		}
	}
	deepest := 0.0
	for i, count := range counts {
		deepest = max(deepest, c.depths[i]/max(count, 1))
		c.depths[i] = deepest
	}
}

// DistanceTo returns how far from land the water is, on average, this deep. If it is never so
// deep, that is where it stops deepening. A terrace is passed over a range of depths, so that the
// surf does not leap across it as the sea grows.
func (c *Coast) DistanceTo(depth float64) float64 {
	const terraceRange = 0.2 // of the depth
	deepest := 0.98 * c.depths[Reach-1]
	depth = min(depth, deepest)
	before, distance, stride := 0.0, 0.0, 0.5
	for _, next := range &c.depths {
		if before >= deepest {
			break
		}
		span := max(next-before, terraceRange*min(depth, (deepest-depth)/2), 1e-9)
		distance += stride * geom.Clamp((depth-(before+next)/2)/span+0.5, 0, 1)
		before, stride = next, 1
	}
	return distance
}

// pack rounds off the creases where two shores are equally near, and takes the direction from the
// slope of the result. A straight shore's distances are unchanged.
func (c *Coast) pack(distances []float32) {
	at := func(values []float32, col, row int) float32 {
		return values[min(max(row, 0), c.Rows-1)*c.Cols+min(max(col, 0), c.Cols-1)]
	}
	spare := make([]float32, len(distances))
	for pass := range 4 {
		dx, dy := pass%2, 1-pass%2
		parallel.Split(len(distances), func(from, to int) {
			for cell := from; cell < to; cell++ {
				col, row := cell%c.Cols, cell/c.Cols
				spare[cell] = (at(distances, col-dx, row-dy) + distances[cell] + at(distances, col+dx, row+dy)) / 3
			}
		})
		distances, spare = spare, distances
	}
	c.Texels = make([]Texel, len(distances))
	parallel.Split(len(distances), func(from, to int) {
		for cell := from; cell < to; cell++ {
			col, row := cell%c.Cols, cell/c.Cols
			toLand := func(dx, dy int) uint8 {
				return uint8(geom.Clamp(float64(at(distances, col-dx, row-dy)-at(distances, col+dx, row+dy))/(2*c.Cell), -1, 1)*127 + 128.5)
			}
			distance := uint16(geom.Clamp((float64(distances[cell])+Inland)/(Reach+Inland), 0, 1)*65535 + 0.5)
			c.Texels[cell] = Texel{uint8(distance >> 8), uint8(distance), toLand(1, 0), toLand(0, 1)}
		}
	})
}

// At returns the distance from land and the direction to it, at a point in metres.
func (c *Coast) At(p geom.Point) (distance float64, toLand geom.Point) {
	texel := bilinear(c.Texels, c.Cols, c.Rows, p.Sub(c.Origin).Mul(1/c.Cell))
	return (texel[0]*256+texel[1])/65535*(Reach+Inland) - Inland, geom.Pt(texel[2]-128, texel[3]-128).Mul(1.0 / 127)
}

// bilinear blends the bytes of a grid, whose edges carry on outwards.
func bilinear(texels []Texel, cols, rows int, at geom.Point) (blended [4]float64) {
	x, y := geom.Clamp(at.X, 0, float64(cols)-1.001), geom.Clamp(at.Y, 0, float64(rows)-1.001)
	square, tx, ty := texels[int(y)*cols+int(x):], x-math.Floor(x), y-math.Floor(y)
	for i := range blended {
		top := geom.Lerp(float64(square[0][i]), float64(square[1][i]), tx)
		blended[i] = geom.Lerp(top, geom.Lerp(float64(square[cols][i]), float64(square[cols+1][i]), tx), ty)
	}
	return blended
}
