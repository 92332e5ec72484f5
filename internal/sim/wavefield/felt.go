package wavefield

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/ocean"
)

// bandByBand returns what a body of a radius feels. It reads each band by itself, which spares the body the
// measuring and summing of whole tiles.
func (f *Field) bandByBand(p geom.Point, radius float64) (wave Wave) {
	const (
		leastFelt = 0.25
		// A body needs no finer spline than a quadratic, which leaves a band's middle wave so much taller.
		taller = 1.118
	)
	leaf := tileOver(0, p)
	for t := f.root(above(leaf, Levels-1)); t != nil && t.wavesWithin > 0; t = t.children[quarterOf(above(leaf, max(t.level-1, 0)))] {
		if t.waves == 0 {
			continue
		}
		perCell := 1 / t.cell()
		felt := ocean.Felt(middleNumber*perCell, radius)
		if felt < leastFelt {
			break
		}
		at := t.toCells(p)
		x, y := nearestCell(at)
		var heights, rises neighbourhood
		t.gather(&heights, &rises, y*stride+x)
		across, down := quadraticAt(at.X-float64(x)), quadraticAt(at.Y-float64(y))
		if g := t.measured(true); g.nearWall.has(x, y) {
			seen := g.seenFrom(at, x, y)
			mean := blendOf(0, 0, seen, &across.height, &down.height, leastSeen)
			heights.levelUnseen(seen, &mean.weights)
			rises.levelUnseen(seen, &mean.weights)
		}
		share := felt / taller
		wave.Height += share * heights.under(&across.height, &down.height)
		wave.Rise += share * rises.under(&across.height, &down.height)
		wave.Slope = wave.Slope.Add(geom.Pt(heights.under(&across.slope, &down.height), heights.under(&across.height, &down.slope)).Mul(share * perCell))
	}
	return wave
}

// quadratic is the weights of the three cells round a place, for its height and for its slope a cell.
type quadratic struct{ height, slope [3]float32 }

func quadraticAt(offset float64) quadratic {
	t := float32(offset)
	return quadratic{[3]float32{0.5 * (0.5 - t) * (0.5 - t), 0.75 - t*t, 0.5 * (0.5 + t) * (0.5 + t)}, [3]float32{t - 0.5, -2 * t, t + 0.5}}
}

// neighbourhood is 3×3 cells, in reading order.
type neighbourhood [9]float32

// gather adds up the tile's own bands round a cell.
func (t *tile) gather(heights, rises *neighbourhood, cell int) {
	for _, b := range t.bands[:paces] {
		if b == nil {
			continue
		}
		ofNow, ofBefore := b.blend(heightTerm)
		rate, _ := b.blend(riseTerm)
		for row := range 3 {
			first := cell + (row-1)*stride - 1
			now, before := (*[3]float32)(b.now[first:]), (*[3]float32)(b.before[first:])
			for i := range now {
				heights[3*row+i] += ofNow*now[i] + ofBefore*before[i]
				rises[3*row+i] += rate * (now[i] - before[i])
			}
		}
	}
}

func (n *neighbourhood) under(across, down *[3]float32) float64 {
	return float64(down[0]*(across[0]*n[0]+across[1]*n[1]+across[2]*n[2]) + down[1]*(across[0]*n[3]+across[1]*n[4]+across[2]*n[5]) +
		down[2]*(across[0]*n[6]+across[1]*n[7]+across[2]*n[8]))
}

// levelUnseen gives the cells that are not seen a mean of those that are.
func (n *neighbourhood) levelUnseen(seen around, weights *[9]float32) {
	var mean float32
	for i, value := range n {
		mean += weights[i] * value
	}
	for i := range n {
		if seen>>i&1 == 0 {
			n[i] = mean
		}
	}
}

// seenFrom returns the wet cells round one that no wall hides from a place in it.
func (g *walls) seenFrom(at geom.Point, x, y int) around {
	middle := geom.Pt(float64(x), float64(y))
	seen, near := g.wet.around(x, y), geom.Around(middle).Grow(1+grazing)
	for _, edge := range g.edges {
		if edge.Bounds().Touches(near) {
			line := lineOf(edge)
			square := line.square(middle.Sub(at), 1)
			seen &^= line.hides(at, &square)
		}
	}
	return seen
}
