package wavefield

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/shallow"
	"github.com/squall/squall/internal/sim/union"
)

// stage is how much of a tile's ground is up to date. Each needs those before it.
type stage int

const (
	unmeasured    stage = iota
	bedMeasured         // the waters
	wallsMeasured       // and the solids, which is all that a step needs
	sightMeasured       // and how to sum the tile beside them
)

// bed is the response of each of a tile's own cells.
type bed [Side][Side]response

// ground is what a tile's waves meet.
type ground struct {
	stage stage

	// wallsMoved says that a solid has, and that the next step at which it may will measure that.
	wallsMoved bool
	followedAt int64 // the last step at which it did
	refreshAt  int64 // the first at which flowing water may have it measured again

	overBed   cellSet // the cells that are wet but for solids
	low, high float64 // the heights of the surfaces there
	flooded   bool    // a tide is over the bed's own outline
	// bed is nil unless the tile has had a band. Open water shares one.
	bed, ownBed *bed
	flow        *flowMap
	flows       bool

	walls
	sight
}

// worker is the memory of one core.
type worker struct {
	chart   basin.Chart
	edges   union.Edges
	liquids [stride * stride]*Liquid
	scratch grid
	// depths is that of each cell under the datum, and walls its distance from the edge of the shapes.
	depths, walls []float64
	shallows      struct {
		depths, walls [stride * stride]float64
		velocities    [stride * stride]geom.Point
	}
}

// nodes returns the centres of the tile's cells, in the basin's coordinates.
func (t *tile) nodes() union.Nodes {
	perMetre := t.field.medium.Basin.PerMetre()
	first := t.bounds().Min.Add(t.field.Anchor).Sub(geom.Square((halo - 0.5) * t.cell()))
	return union.Nodes{First: first.Mul(perMetre), Step: geom.Square(t.cell() * perMetre), Cols: stride, Rows: stride}
}

// reserveGround takes the memory that measure needs, which cannot be done on several cores. It reports
// whether there is anything to measure for a step.
func (t *tile) reserveGround(withBed bool) (stale bool) {
	solver := t.field.solver
	if t.ground == nil {
		t.ground = solver.grounds.take()
		t.ground.reset()
		t.ground.refreshAt = solver.step + int64(t.at.X*5+t.at.Y*3+t.level)&15
	}
	g := t.ground
	if withBed && g.ownBed == nil {
		g.ownBed, g.stage = solver.beds.take(), unmeasured
	}
	if g.stage == unmeasured && g.ownBed != nil && g.flow == nil && t.mayFlow() {
		g.flow = solver.flows.take()
	}
	return g.stage < wallsMeasured
}

func (t *tile) mayFlow() (flows bool) {
	m := &t.field.medium
	m.Basin.Shapes().Each(t.nodes().Bounds(), func(member int) bool {
		liquid := &m.Liquids[member]
		flows = liquid.Current.Flows() || liquid.Velocity != geom.Point{}
		return !flows
	})
	return flows
}

// reset readies one that is new or has been another tile's. Its lists get room for all but the wildest coast.
func (g *ground) reset() {
	const usualEdges, usualCells = 64, 256
	g.wallsMoved, g.followedAt = false, 0
	g.stage, g.bed, g.edges = unmeasured, nil, slices.Grow(g.edges[:0], usualEdges)
	g.bounded = slices.Grow(g.bounded[:0], usualCells)
	g.ghosts, g.shadowed = slices.Grow(g.ghosts[:0], usualCells), slices.Grow(g.shadowed[:0], usualCells)
}

// measure brings the ground up to the stage that a step needs, after reserveGround.
func (t *tile) measure(w *worker) {
	if t.ground.stage < bedMeasured {
		t.measureBed(w)
	}
	if t.ground.stage < wallsMeasured {
		t.measureWalls(w)
		t.ground.stage = wallsMeasured
	}
}

// measured is reserveGround and measure, on the caller's goroutine.
func (t *tile) measured(withBed bool) *ground {
	if t.reserveGround(withBed) {
		t.measure(t.field.solver.crew.First())
	}
	return t.ground
}

func (t *tile) measureBed(w *worker) {
	g, nodes := t.ground, t.nodes()
	g.overBed, g.flows, g.bed = cellSet{}, false, g.ownBed
	if !t.findLiquids(w, nodes) {
		return
	}
	if grid := w.liquids[0].Shallows; grid != nil {
		t.soundShallows(w, nodes, grid)
	} else {
		w.chart.Measure(t.field.medium.Basin, nodes, nodes.Step.X)
		w.depths, w.walls = w.chart.Depth, w.chart.Wall
	}
	open, deep, onBank := true, deepCells*t.cell(), nodes.Step.X/1024
	for i, liquid := range &w.liquids {
		w.depths[i] += liquid.Tide
		if w.walls[i] > onBank && w.depths[i] > 0 && liquid.Viscosity < 1 {
			g.overBed[i/stride] |= 1 << (i % stride)
			open = open && w.depths[i] >= deep && liquid.Viscosity == 0
		}
	}
	switch {
	case g.ownBed == nil:
		return
	case open:
		g.bed = &t.field.solver.openBeds[t.level]
	default:
		t.fillBed(w)
	}
	if g.flow != nil {
		t.fillFlow(w, nodes)
	}
}

// soundShallows takes the depths and the currents of flowing water. Its banks are where its depth ends.
func (t *tile) soundShallows(w *worker, nodes union.Nodes, grid *shallow.Grid) {
	// Water that is thinner, or steeper, is too broken to carry a wave.
	const thinnest, steepest = 0.04, 0.4
	g, perMetre, liquid := t.ground, t.field.medium.Basin.PerMetre(), w.liquids[0]
	w.depths, w.walls = w.shallows.depths[:], w.shallows.walls[:]
	g.low, g.high, g.flooded = math.Inf(1), math.Inf(-1), true
	for i := range w.depths {
		c := grid.At(nodes.Node(i).Mul(1 / perMetre))
		if w.depths[i], w.walls[i], w.shallows.velocities[i] = -liquid.Tide, 0, c.Velocity; c.Depth > thinnest && c.Slope.Dot(c.Slope) < steepest*steepest {
			level := liquid.Datum + c.Level*perMetre
			w.depths[i], w.walls[i] = c.Depth-liquid.Tide, math.Inf(1)
			if level < g.low || level > g.high {
				g.low, g.high = min(g.low, level), max(g.high, level)
			}
		}
	}
}

// findLiquids gives each cell the water that is there, or any that is near. It reports whether there is one.
func (t *tile) findLiquids(w *worker, nodes union.Nodes) bool {
	g, m := t.ground, &t.field.medium
	var first *Liquid
	alike := true
	g.low, g.high, g.flooded = math.Inf(1), math.Inf(-1), false
	m.Basin.Shapes().Each(nodes.Bounds(), func(member int) bool {
		liquid := &m.Liquids[member]
		if first == nil || liquid.Serial < first.Serial {
			liquid, first = first, liquid
		}
		alike = alike && (liquid == nil || liquid.movesAs(first))
		level := m.Liquids[member].Datum + m.Liquids[member].Tide*m.Basin.PerMetre()
		g.low, g.high, g.flooded = min(g.low, level), max(g.high, level), g.flooded || m.Liquids[member].Tide > 0
		return true
	})
	for i := range w.liquids {
		if w.liquids[i] = first; !alike {
			if member, _ := m.Basin.MemberAt(nodes.Node(i)); member != union.None {
				w.liquids[i] = &m.Liquids[member]
			}
		}
	}
	return first != nil
}

func (l *Liquid) movesAs(other *Liquid) bool {
	return l.Tide == other.Tide && l.Viscosity == other.Viscosity && l.Current == other.Current && l.Velocity == other.Velocity &&
		(l.Current.Field() == nil || l.Origin == other.Origin)
}

func (t *tile) fillBed(w *worker) {
	g, depths, deep := t.ground, w.depths, deepCells*t.cell()
	var last struct {
		depth, slope, viscosity float64
		response
	}
	for y := halo; y < halo+Side; y++ {
		for x := halo; x < halo+Side; x++ {
			if !g.overBed.has(x, y) {
				g.bed[y-halo][x-halo] = response{}
				continue
			}
			i := y*stride + x
			depth, slope, viscosity := min(depths[i], deep), 0.0, w.liquids[i].Viscosity
			if w.liquids[i].Shallows != nil { // its eddies tear waves up
				viscosity = max(viscosity, turbulence(w.shallows.velocities[i].Len()))
			}
			// A sheer bank is no slope.
			rise := func(dx, dy int) float64 {
				if !g.overBed.has(x+dx, y+dy) {
					return 0
				}
				return math.Abs(depths[i+dy*stride+dx] - depths[i])
			}
			if depth < t.cell() {
				slope = geom.Pt(max(rise(1, 0), rise(-1, 0)), max(rise(0, 1), rise(0, -1))).Len() / t.cell()
			}
			if depth != last.depth || slope != last.slope || viscosity != last.viscosity {
				last.depth, last.slope, last.viscosity, last.response = depth, slope, viscosity, responseOf(t.level, depth, slope, viscosity)
			}
			g.bed[y-halo][x-halo] = last.response
		}
	}
}

// turbulence returns the viscosity that stands for a river's at a speed. It goes in steps, so that cells share a response.
func turbulence(speed float64) float64 { return math.Floor(4*geom.Smoothstep(0.7, 2.2, speed)) / 8 }

func (t *tile) fillFlow(w *worker, nodes union.Nodes) {
	g, toCells := t.ground, float64(carryPeriod(t.level))*timeStep/t.cell()
	g.flow.moves = [2]bool{}
	for y := range stride {
		for run := range Side / flowRun {
			// It has the mean over its wet cells, or a narrow stream might be missed.
			var sum geom.Point
			wet := 0.0
			for x := halo + run*flowRun; x < halo+(run+1)*flowRun; x++ {
				switch liquid := w.liquids[y*stride+x]; {
				case !g.overBed.has(x, y):
				case liquid.Shallows != nil:
					// Carrying waves costs more than stepping them, and a lake's drift would not be seen.
					const slowest = 0.15
					velocity := w.shallows.velocities[y*stride+x]
					sum, wet = sum.Add(velocity.Mul(geom.Smoothstep(slowest, 2*slowest, velocity.Len()))), wet+1
				default:
					sum, wet = sum.Add(liquid.Current.At(nodes.At(x, y).Sub(liquid.Origin))).Add(liquid.Velocity), wet+1
				}
			}
			for axis, speed := range [2]float64{sum.X, sum.Y} {
				g.flow.runs[axis][y][run] = lagrangeOf(float32(geom.Clamp(speed/max(wet, 1)*toCells, -1, 1)))
				g.flow.moves[axis] = g.flow.moves[axis] || speed != 0
			}
		}
	}
	g.flows = g.flow.moves != [2]bool{}
}
