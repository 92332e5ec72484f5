package wavefield

import (
	"math/bits"

	"github.com/squall/squall/internal/geom"
)

// A band's cells are the weights of a quartic B-spline. Refining those gives the same surface on the next
// level, so a tile's sum is its own bands and its parent's sum, and the surface is read from the finest tile
// alone. Sums are made when they are first wanted.

// term is what a sum is of.
type term int

const (
	heightTerm term = iota
	riseTerm
	terms
)

// refining is the weights of the parent's three cells, for the first of the two that lie in the middle one.
const nearWeight, ownWeight, farWeight = 5.0 / 16, 10.0 / 16, 1.0 / 16

// reserveSum readies a tile for sum, which can then run on any core. It reports whether there is need.
func (t *tile) reserveSum(of term) bool {
	s := t.field.solver
	if t.summed[of] == s.version && t.sums[of] != nil {
		return false
	}
	if t.sighted(); t.sums[of] == nil {
		t.sums[of] = s.grids.take()
		*t.sums[of] = grid{}
	}
	t.summed[of], t.used = s.version, s.step
	return true
}

// summedNow returns a sum of a stirred tile.
func (t *tile) summedNow(of term) *grid {
	if t.reserveSum(of) {
		if t.parent.stirred() {
			t.parent.summedNow(of)
		}
		t.sum(t.field.solver.crew.First(), of)
	}
	return t.sums[of]
}

// sum needs the parent's.
func (t *tile) sum(w *worker, of term) {
	g, sum, share := t.ground, t.sums[of], t.field.solver.share
	if t.parent.stirred() {
		t.refine(sum, t.parent.sums[of], &w.scratch)
	} else {
		*sum = grid{}
	}
	ofNow, ofBefore := share, 1-share
	if of == riseTerm {
		ofNow, ofBefore = stepRate, -stepRate
	}
	for _, b := range t.bands[:paces] {
		if b == nil {
			continue
		}
		now, before := b.now, b.before
		for i := stride; i < stride*(stride-1); i++ {
			sum[i] += ofNow*now[i] + ofBefore*before[i]
		}
	}
	g.clearDry(sum)
	for _, ghost := range g.ghosts {
		total := float32(0)
		for from := uint16(ghost.around); from != 0; from &= from - 1 {
			total += sum[int(ghost.cell)+offsetOf(bits.TrailingZeros16(from))]
		}
		sum[ghost.cell] = total / float32(bits.OnesCount16(uint16(ghost.around)))
	}
}

// refine fills all but the rim of a sum from the parent's.
func (t *tile) refine(sum, coarse, widened *grid) {
	const pairs = stride/2 - 1
	left, top := parentCell(t.at, 1, 1)
	for y := range pairs + 2 {
		from, to := (*[pairs + 2]float32)(coarse[(top+y-1)*stride+left-1:]), widened.row(y)
		for x := range pairs {
			own := ownWeight * from[x+1]
			to[2*x+1], to[2*x+2] = nearWeight*from[x]+own+farWeight*from[x+2], farWeight*from[x]+own+nearWeight*from[x+2]
		}
	}
	for y := range pairs {
		over, level, under, first, second := widened.row(y), widened.row(y+1), widened.row(y+2), sum.row(2*y+1), sum.row(2*y+2)
		for x := 1; x < stride-1; x++ {
			a, own, b := over[x], ownWeight*level[x], under[x]
			first[x], second[x] = nearWeight*a+own+farWeight*b, farWeight*a+own+nearWeight*b
		}
	}

	// Water that sees little of the parent's, as up a narrow creek, gets less of its waves.
	const leastSeen = 0.2
	weights := [2][3]float32{{nearWeight, ownWeight, farWeight}, {farWeight, ownWeight, nearWeight}}
	for _, cell := range t.ground.shadowed {
		x, y := int(cell.cell)%stride, int(cell.cell)/stride
		column, row := parentCell(t.at, x, y)
		var total, seen float32
		for from := uint16(cell.around); from != 0; from &= from - 1 {
			bit := bits.TrailingZeros16(from)
			weight := weights[(x-halo)&1][bit%3] * weights[(y-halo)&1][bit/3]
			total, seen = total+weight*coarse[row*stride+column+offsetOf(bit)], seen+weight
		}
		sum[cell.cell] = total / max(seen, leastSeen)
	}
}

// spline is the weights of the five cells round a place, for its height and for its slope a cell.
type spline struct{ height, slope [5]float32 }

// splineAt takes the cells from the nearest one's centre.
func splineAt(offset float64) spline {
	t := float32(offset)
	square := t * t
	before, after := 0.5-t, 0.5+t
	even, odd := 19.0/96+square*(0.25-square/6), t*(11.0/24-square/6)
	evenSlope, oddSlope := t*(0.5-square*2/3), 11.0/24-square/2
	cubeBefore, cubeAfter := before*before*before, after*after*after
	return spline{
		height: [5]float32{cubeBefore * before / 24, even - odd, 115.0/192 + square*(square/4-0.625), even + odd, cubeAfter * after / 24},
		slope:  [5]float32{-cubeBefore / 6, evenSlope - oddSlope, t * (square - 1.25), evenSlope + oddSlope, cubeAfter / 6},
	}
}

func dot(weights, values *[5]float32) float32 {
	return weights[0]*values[0] + weights[1]*values[1] + weights[2]*values[2] + weights[3]*values[3] + weights[4]*values[4]
}

// At returns the waves at a point of the basin, less those that are much shorter than a radius.
func (f *Field) At(p geom.Point, radius float64) Wave {
	if f == nil || f.tallest == 0 {
		return Wave{}
	}
	p = p.Sub(f.Anchor)
	t := f.finestOver(p, radius)
	if t == nil {
		return Wave{}
	}
	at := t.toCells(p)
	x, y := min(max(int(at.X+0.5), halo), halo+Side-1), min(max(int(at.Y+0.5), halo), halo+Side-1)
	across, down := splineAt(at.X-float64(x)), splineAt(at.Y-float64(y))
	heights, rises := t.summedNow(heightTerm), t.summedNow(riseTerm)
	var height, slope, rise [5]float32
	for row := range height {
		first := (y+row-splineReach)*stride + x - splineReach
		values := (*[5]float32)(heights[first:])
		height[row], slope[row], rise[row] = dot(&across.height, values), dot(&across.slope, values), dot(&across.height, (*[5]float32)(rises[first:]))
	}
	if middle := height[splineReach]; middle*middle < stillness*stillness {
		return Wave{}
	}
	return Wave{
		Height: float64(dot(&down.height, &height)), Rise: float64(dot(&down.height, &rise)),
		Slope: geom.Pt(float64(dot(&down.height, &slope)), float64(dot(&down.slope, &height))).Mul(1 / t.cell()),
	}
}

// finestOver returns the tile to read at a point, or nil if the water is still.
func (f *Field) finestOver(p geom.Point, radius float64) *tile {
	finest := 0
	for finest < Levels-1 && CellOf(finest) < radius/2 {
		finest++
	}
	leaf := tileOver(0, p)
	t, stirred := f.roots[above(leaf, Levels-1)], false
	for t != nil {
		if stirred = stirred || t.waves > 0; t.level == 0 {
			break
		}
		quarter := quarterOf(above(leaf, t.level-1))
		if child := t.children[quarter]; child != nil && child.wavesWithin > 0 && t.level > finest {
			t = child
		} else if stirred && t.sighted().needsFiner(t.level, quarter, max(finest-1, 0)) {
			t = t.child(quarter)
		} else {
			break
		}
	}
	if !stirred {
		return nil
	}
	return t
}
