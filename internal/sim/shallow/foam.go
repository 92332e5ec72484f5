package shallow

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/sim/flow"
)

const (
	// foamLife is the seconds in which foam thins to a third.
	foamLife = 1.7
	// faintestFoam is the share of the water under which it does not show.
	faintestFoam = 0.02
	// slowestChurn is the speed under which water makes none, in metres a second.
	slowestChurn = 0.5
)

// survey is what was found of a tile at its last.
type survey struct {
	foamy bool
	// roar is the square metres that it whitens in a second.
	roar float64
	// lowest and highest are the heights of its water, if it has any.
	lowest, highest float64
	lips            []lip
}

// moveFoam carries a tile's foam along through the steps since the last survey, and makes more.
func (w *worker) moveFoam(g *Grid, t *Tile) {
	const seconds, farthest = surveySteps * flow.TimeStep, halo - 0.01
	backX, backY := seconds/g.Cell.X, seconds/g.Cell.Y
	perX, perY := 1/g.Cell.X, 1/g.Cell.Y
	next, made, fluid := &w.next[0], 0.0, 1-g.setting.Viscosity
	if t.roar = 0; !t.foamy && t.fastest < slowestChurn/2 && !t.foamInHalo() {
		return
	}
	t.foamy = false
	for y := halo; y < halo+Side; y++ {
		for x := halo; x < halo+Side; x++ {
			i := y*stride + x
			if next[i] = 0; t.depth[i] < film {
				continue
			}
			// The halo's velocities are stale, so the last row and column take those before them.
			right, under := i+min(halo+Side-1-x, 1), i+min(halo+Side-1-y, 1)*stride
			u, v := (t.u[i]+t.u[right])/2, (t.v[i]+t.v[under])/2
			fromX, fromY := float64(x)-geom.Clamp(u*backX, -farthest, farthest), float64(y)-geom.Clamp(v*backY, -farthest, farthest)
			col, row := int(fromX), int(fromY)
			corner, alongX, alongY := t.foam[row*stride+col:], fromX-float64(col), fromY-float64(row)
			top, bottom := corner[0]+(corner[1]-corner[0])*alongX, corner[stride]+(corner[stride+1]-corner[stride])*alongX
			foam := (top + (bottom-top)*alongY) * (1 - seconds/foamLife)
			if square := u*u + v*v; square > slowestChurn*slowestChurn {
				spreading := (t.u[right]-t.u[i])*perX + (t.v[under]-t.v[i])*perY
				turning := (t.v[right]-t.v[i])*perX - (t.u[under]-t.u[i])*perY
				if t.depth[i-1]*t.depth[i+1]*t.depth[i-stride]*t.depth[i+stride] == 0 && t.isFront(i, u, v) {
					spreading = -3
				}
				more := min(seconds*fluid*churn(square, t.depth[i], spreading, turning, snagAt(t.at.Mul(Side).Add(image.Pt(x, y)))), 1)
				foam, made = foam+more*(1-foam), made+more
			}
			if foam > faintestFoam/4 {
				next[i], t.foamy = foam, t.foamy || foam > faintestFoam
			}
		}
	}
	t.foam, t.roar = *next, made*g.cellArea()/seconds
}

// isFront reports whether the water of a cell is running onto dry ground, and is not just passing a bank.
func (t *Tile) isFront(i int, u, v float64) bool {
	ahead := i + int(math.Copysign(1, u))
	if math.Abs(v) > math.Abs(u) {
		ahead = i + int(math.Copysign(stride, v))
	}
	return t.depth[ahead] == 0 && t.bed[ahead] < t.bed[i]+t.depth[i]
}

func (t *Tile) foamInHalo() bool {
	for n := range stride {
		if t.foam[stride+n]+t.foam[(halo+Side)*stride+n]+t.foam[n*stride+1]+t.foam[n*stride+halo+Side] > 0 {
			return true
		}
	}
	return false
}

// churn returns the share of some water that whitens in a second, given the square of its speed, and the divergence and
// the curl of its flow. That is where it outruns its own waves over a snag, piles into a bore, or is sheared into eddies.
func churn(squaredSpeed, depth, spreading, turning, snag float64) float64 {
	rapids := ramp(squaredSpeed, 0.4*flow.Gravity*depth, 2*flow.Gravity*depth) * ramp(squaredSpeed, 1, 7)
	bore, eddy := ramp(-spreading, 0.4, 3), ramp(math.Abs(turning), 0.9, 4)
	return (rapids*snag + (3*bore+eddy)*(0.6+0.3*snag)) * ramp(squaredSpeed, slowestChurn*slowestChurn, 2) * ramp(depth, 0, 0.06)
}

// snagAt is about 0.5 on average, and far more in a few cells. Foam streams from those in lines that follow the flow.
func snagAt(cell image.Point) float64 {
	luck := float64(hash.Key(0).With(cell.X<<16|cell.Y)>>40) / (1 << 24)
	luck *= luck
	luck *= luck
	return 5 * luck * luck * luck
}

// ramp rises from 0 at low to 1 at high.
func ramp(x, low, high float64) float64 {
	switch {
	case x <= low:
		return 0
	case x >= high:
		return 1
	}
	return (x - low) * (1 / (high - low))
}

// soaking returns the share of a cell that a depth covers, over the slope that its stones stand for. So the line that
// water leaves on a bank does not show the grid.
func soaking(g *Grid, depth float64, stones uint8) float64 {
	const thinnest = 0.03
	return ramp(depth, 0, thinnest+float64(stones)*(2.5*stoniestSlope/math.MaxUint8)*g.Cell.X)
}

// look notes which of a tile's cells are wet, and how high its water is.
func (t *Tile) look(g *Grid) {
	t.lowest, t.highest = wall, -wall
	for y := range Side {
		row, dryAt := (*[Side]float64)(t.depth[(y+halo)*stride+halo:]), (*[Side]uint32)(t.dryAt[y*Side:])
		for x, depth := range row {
			if depth <= WetDepth {
				continue
			}
			i := (y+halo)*stride + x + halo
			if depth > t.deepest {
				t.deepest = depth
			}
			dryAt[x] = max(dryAt[x], g.steps+uint32(soaking(g, depth, t.stones[i])*dryingSteps))
			if level := t.bed[i] + depth; level < t.lowest || level > t.highest && level < wall {
				t.lowest, t.highest = min(t.lowest, level), max(t.highest, level)
			}
		}
	}
}
