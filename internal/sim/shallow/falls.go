package shallow

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
)

const (
	// cliff is the slope of the surface from which water is falling.
	cliff = 0.8
	// leastDrop is the height of the least fall, in metres, and leastTrickle its square metres a second.
	leastDrop, leastTrickle = 0.5, 0.03
	// widestFall is the cells across one. A wider lip has several.
	widestFall = 24
	// mostFalls bounds those of a grid. The most powerful are kept.
	mostFalls = 256
)

// lip is a cell from which water drops.
type lip struct {
	cell, out image.Point
	rate      float64 // cubic metres a second
}

// findLips lists a tile's, after its fluxes have been found.
func (w *worker) findLips(g *Grid, t *Tile) {
	t.lips = t.lips[:0]
	steep := cliff * min(g.Cell.X, g.Cell.Y)
	for i := halo * stride; i < (halo+Side)*stride && t.fastest > slowestChurn; i++ {
		low := t.bed[i] - steep
		if (t.bed[i-1] < low || t.bed[i+1] < low || t.bed[i-stride] < low || t.bed[i+stride] < low) && t.depth[i] > WetDepth && ownsColumn(i) {
			w.findLip(g, t, i)
		}
	}
}

// findLip adds one if water leaves a cell for a cliff, and has not come down one.
func (w *worker) findLip(g *Grid, t *Tile, i int) {
	cell := t.at.Mul(Side).Add(image.Pt(i%stride-halo, i/stride-halo))
	for side, flux := range [4]float64{-w.fluxes[0][i], w.fluxes[0][i+1], -w.fluxes[1][i], w.fluxes[1][i+stride]} {
		out, pitch, width := image.Pt(side%2*2-1, 0), g.Cell.X, g.Cell.Y
		if side >= 2 {
			out, pitch, width = image.Pt(0, out.X), width, pitch
		}
		step, trickle := out.X+out.Y*stride, flux*pitch/g.pace.dt
		if trickle < leastTrickle || t.bed[i]-t.bed[i+step]-t.depth[i+step] < cliff*pitch {
			continue
		}
		fed := false
		for _, from := range [4]int{i - 1, i + 1, i - stride, i + stride} {
			fed = fed || t.depth[from] > WetDepth && t.bed[from]-t.bed[i]-t.depth[i] > cliff*pitch
		}
		if !fed {
			t.lips = append(t.lips, lip{cell, out, trickle * width})
		}
	}
}

// cluster is the lips of one fall. Its sums are weighted by their rates.
type cluster struct {
	cells          image.Rectangle
	lip, foot, out geom.Point
	top, bottom    float64
	rate           float64
	xx, xy, yy     float64 // the second moments of the lips, about the first cell
	first          geom.Point
}

// Falls implements flow.Simulation.
func (g *Grid) Falls() []flow.Fall { return g.fallList }

// findFalls joins neighbouring lips into straight sheets, which do not show the grid.
func (g *Grid) findFalls() {
	g.falls, g.fallList = g.falls[:0], g.fallList[:0]
	clear(g.fallIn)
	for _, t := range g.awake {
		for i := range t.lips {
			g.addLip(&t.lips[i])
		}
	}
	for i := range g.falls {
		c := &g.falls[i]
		mean, out := c.lip.Mul(1/c.rate), c.out.Mul(1/(c.out.Len()+1e-12))
		across := geom.Pt(-out.Y, out.X)
		variance := (c.xx*across.X*across.X+2*c.xy*across.X*across.Y+c.yy*across.Y*across.Y)/c.rate - math.Pow(mean.Dot(across), 2)
		half := math.Sqrt(3*max(variance, 0) + g.cellArea()/4)
		lip := c.first.Add(mean)
		throw := max(c.foot.Mul(1/c.rate).Sub(mean).Dot(out), 0)
		top, bottom := c.top/c.rate, c.bottom/c.rate
		// It leaves at the critical speed, and clears the cliff by as far as that carries it.
		throw += 0.6 * math.Cbrt(flow.Gravity*c.rate/(2*half)) * math.Sqrt(2*(top-bottom)/flow.Gravity)
		g.fallList = append(g.fallList, flow.Fall{
			Lip: lip, Foot: lip.Add(out.Mul(throw)), Top: top, Bottom: bottom, Across: across.Mul(half), Rate: c.rate, Lands: true,
		})
	}
	if len(g.fallList) > mostFalls {
		slices.SortFunc(g.fallList, func(a, b flow.Fall) int { return cmp.Compare(b.Rate*(b.Top-b.Bottom), a.Rate*(a.Top-a.Bottom)) })
		g.fallList = g.fallList[:mostFalls]
	}
}

func (g *Grid) addLip(l *lip) {
	top, _ := g.levelOf(l.cell)
	foot, bottom := g.footUnder(l.cell.Add(l.out))
	if top-bottom < leastDrop {
		return
	}
	c := g.clusterFor(l, top)
	p := g.centre(l.cell).Sub(c.first)
	c.cells, c.rate = c.cells.Union(geom.RectAt(l.cell, image.Pt(1, 1))), c.rate+l.rate
	c.lip, c.foot, c.out = c.lip.Add(p.Mul(l.rate)), c.foot.Add(g.centre(foot).Sub(c.first).Mul(l.rate)), c.out.Add(geom.PointOf(l.out).Mul(l.rate))
	c.top, c.bottom = c.top+top*l.rate, c.bottom+bottom*l.rate
	c.xx, c.xy, c.yy = c.xx+p.X*p.X*l.rate, c.xy+p.X*p.Y*l.rate, c.yy+p.Y*p.Y*l.rate
}

// clusterFor returns one that a lip at a height carries on, or else a new one.
func (g *Grid) clusterFor(l *lip, top float64) *cluster {
	const blockShift = 2 // clusters are found by the blocks of 4×4 cells that they have lips in
	blockOf := func(cell image.Point) image.Point { return image.Pt(cell.X>>blockShift, cell.Y>>blockShift) }
	index := len(g.falls)
	for _, corner := range [4]image.Point{{-2, -2}, {2, -2}, {-2, 2}, {2, 2}} {
		i, found := g.fallIn[blockOf(l.cell.Add(corner))]
		if !found || i >= index {
			continue
		}
		c := &g.falls[i]
		size := c.cells.Union(geom.RectAt(l.cell, image.Pt(1, 1))).Size()
		if l.cell.In(c.cells.Inset(-2)) && max(size.X, size.Y) <= widestFall && c.out.Dot(geom.PointOf(l.out)) >= 0 && math.Abs(c.top/c.rate-top) < leastDrop+g.Cell.X {
			index = i
		}
	}
	if index == len(g.falls) {
		g.falls = append(g.falls, cluster{first: g.centre(l.cell)})
	}
	g.fallIn[blockOf(l.cell)] = index
	return &g.falls[index]
}

// footUnder follows a cliff down from a cell by its steepest way. It returns where that ends, and the level there.
func (g *Grid) footUnder(cell image.Point) (foot image.Point, level float64) {
	const longest = 64 // cells
	level, _ = g.levelOf(cell)
	for range longest {
		foot = cell
		lowest := level - cliff*min(g.Cell.X, g.Cell.Y)
		for side := 1; side < 9; side += 2 {
			if next, known := g.levelOf(foot.Add(offsetOf(side))); known && next < lowest {
				cell, lowest = foot.Add(offsetOf(side)), next
			}
		}
		if cell == foot {
			break
		}
		level = lowest
	}
	return cell, level
}

// levelOf returns the height of a cell's surface or of its dry bed, if its tile exists.
func (g *Grid) levelOf(cell image.Point) (level float64, known bool) {
	t := g.tile(tileOf(cell))
	if t == nil {
		return wall, false
	}
	return t.bed[index(cell)] + t.depth[index(cell)], true
}

// EachRapid visits the middle of each tile that is making foam, with its level and the square metres that it whitens in a second.
func (g *Grid) EachRapid(visit func(at geom.Point, level, roar float64)) {
	for _, t := range g.awake {
		if t.roar > 0 && t.lowest <= t.highest {
			visit(g.BoxOf(t).Centre(), (t.lowest+t.highest)/2, t.roar)
		}
	}
}
