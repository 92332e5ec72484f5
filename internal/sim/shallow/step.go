package shallow

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/sim/flow"
)

const (
	// surveySteps is how often foam moves, and tiles fall asleep.
	surveySteps = 4
	// quietSurveys is how many of those a tile must be quiet for.
	quietSurveys = 8
	// stillSpeed is that under which water is at rest, in metres a second.
	stillSpeed = 0.004
	// stillStep is the metres by which levels may differ between a tile that sleeps and one that moves.
	stillStep = 0.0005

	// courant is the share of a cell that a wave may cross in a substep.
	courant      = 0.55
	mostSubsteps = 4
	// tilesPerCore is the least that are worth waking a core for.
	tilesPerCore = 8
)

// pace is what all tiles share in a substep.
type pace struct {
	dt float64
	// deepest is the most depth that carries a flow. Past it, waves would outrun the step.
	deepest float64
	// last says that it ends a step.
	last bool
	part part
}

// part is some of the work of a substep.
type part uint8

const (
	depths part = 1 << iota
	velocities
)

type (
	jobs struct {
		sharing sharing
		moving  moving
	}
	sharing struct{ *Grid }
	moving  struct{ *Grid }
)

func (j *sharing) Do(_ *worker, i int) { j.fillHalo(j.awake[i]) }

func (j *moving) Do(w *worker, i int) {
	t := j.awake[i]
	w.move(j.Grid, t)
	if j.Open {
		j.holdRim(t)
	}
	if j.pace.last && j.surveys(t) {
		w.moveFoam(j.Grid, t)
		w.findLips(j.Grid, t)
		t.look(j.Grid)
	}
}

// surveys reports whether it is a tile's turn. They take turns, so that every step costs the same.
func (g *Grid) surveys(t *Tile) bool { return (int(g.steps)+t.at.X+2*t.at.Y)%surveySteps == 0 }

// Step implements flow.Simulation.
func (g *Grid) Step() {
	g.begun = true
	g.steps++
	if g.setting.Rain > 0 {
		g.rain()
	}
	if len(g.awake) == 0 {
		g.pace.part = 0
		return
	}
	for left := g.choosePace(); left > 0; left-- {
		g.pace.last = left == 1
		g.crew.Do(&g.jobs.sharing, len(g.awake), 8*tilesPerCore)
		g.crew.Do(&g.jobs.moving, len(g.awake), tilesPerCore)
		g.wakeNeighbours()
	}
	for _, t := range g.awake {
		if g.pace.part&depths != 0 || t.quiet == quietSurveys-1 {
			g.touch(t)
		}
	}
	g.awake = slices.DeleteFunc(g.awake, g.fallsAsleep)
	slices.SortFunc(g.awake, readingOrder) // so that falls do not depend on the order of waking
	if g.steps%surveySteps == 0 || len(g.awake) == 0 {
		g.findFalls()
	}
}

func readingOrder(a, b *Tile) int { return cmp.Or(a.at.Y-b.at.Y, a.at.X-b.at.X) }

// choosePace returns how many substeps the step in hand takes. Where waves are slow enough, one substep lasts for two
// steps: the depths move in the first, and the velocities in the second.
func (g *Grid) choosePace() (substeps int) {
	finest := min(g.Cell.X, g.Cell.Y)
	switch needed := g.quickestSignal() * flow.TimeStep / (courant * finest); {
	case g.pace.part == depths:
		g.pace.part, g.pace.dt, substeps = velocities, 2*flow.TimeStep, 1
	case needed < 0.47:
		g.pace.part, g.pace.dt, substeps = depths, 2*flow.TimeStep, 1
	default:
		substeps = int(min(math.Floor(needed)+1, mostSubsteps))
		g.pace.part, g.pace.dt = depths|velocities, flow.TimeStep/float64(substeps)
	}
	g.pace.deepest = math.Pow(courant*finest/g.pace.dt, 2) / flow.Gravity
	return substeps
}

// quickestSignal returns the metres a second at which anything that matters crosses the grid. A thin sheet may be faster.
func (g *Grid) quickestSignal() (quickest float64) {
	for _, t := range g.awake {
		wave := math.Sqrt(flow.Gravity * t.deepest)
		quickest = max(quickest, wave+0.4*min(t.fastest, 2*wave))
	}
	return quickest
}

// wakeNeighbours wakes the tiles that moving water has come near.
func (g *Grid) wakeNeighbours() {
	for _, t := range g.awake[:len(g.awake):len(g.awake)] {
		for side := 0; t.restless != 0 && side < 9; side++ {
			if at := t.at.Add(offsetOf(side)); t.restless>>side&1 != 0 && g.hasPlace(at) {
				g.wake(g.ensure(at))
			}
		}
	}
}

func (g *Grid) fallsAsleep(t *Tile) bool {
	if !g.surveys(t) {
		return false
	}
	if t.quiet++; t.fastest > stillSpeed || t.foamy {
		t.quiet = 0
	}
	if t.quiet < quietSurveys {
		return false
	}
	t.awake, t.fastest, t.lips, t.roar = false, 0, t.lips[:0], 0
	t.u, t.v, t.foam = field{}, field{}, field{}
	return true
}

// fillHalo copies the cells round a tile. One that sleeps is a wall, from both sides, so no water is lost into it.
func (g *Grid) fillHalo(t *Tile) {
	from, to, size := [3]int{Side, halo, halo}, [3]int{0, halo, halo + Side}, [3]int{halo, Side, halo}
	withFoam := g.pace.last && g.surveys(t)
	t.restless = 0
	for side := range 9 {
		col, row := side%3, side/3
		other := g.tile(t.at.Add(offsetOf(side)))
		if other == t {
			continue
		}
		source, target := from[row]*stride+from[col], to[row]*stride+to[col]
		if side%2 == 1 && (other == nil || !other.awake) && g.pressesOn(t, other, side) {
			t.restless |= 1 << side
		}
		for y := range size[row] {
			for i := y * stride; i < y*stride+size[col]; i++ {
				if other == nil || !other.awake {
					t.bed[target+i], t.depth[target+i], t.u[target+i], t.v[target+i], t.foam[target+i] = wall, 0, 0, 0, 0
					continue
				}
				t.bed[target+i], t.depth[target+i] = other.bed[source+i], other.depth[source+i]
				t.u[target+i], t.v[target+i] = other.u[source+i], other.v[source+i]
				if withFoam {
					t.foam[target+i] = other.foam[source+i]
				}
			}
		}
	}
}

// pressesOn reports whether water would cross one of a tile's four sides, if the tile there were awake. That may be nil.
// Moving water counts from a cell before the last, so that a front never meets a wall.
func (g *Grid) pressesOn(t, other *Tile, side int) bool {
	out := offsetOf(side)
	if !g.hasPlace(t.at.Add(out)) {
		return false
	}
	first, along, inward := image.Pt(max(out.X, 0), max(out.Y, 0)).Mul(Side-1), image.Pt(out.Y*out.Y, out.X*out.X), -out.X-out.Y*stride
	for n := range Side {
		cell := first.Add(along.Mul(n))
		i := index(cell)
		if behind := i + inward; t.depth[behind] > film && math.Abs(t.u[behind])+math.Abs(t.v[behind]) > 4*stillSpeed {
			return true
		}
		if other == nil {
			if t.depth[i] > film {
				return true
			}
			continue
		}
		next := index(cell.Add(out))
		here, there := t.bed[i]+t.depth[i], other.bed[next]+other.depth[next]
		if math.Abs(here-there) > stillStep && max(here, there)-max(t.bed[i], other.bed[next]) > 2*film {
			return true
		}
	}
	return false
}

// holdRim puts a tile's cells past an open edge back at their starting depth. So water leaves over dry ones, and wet
// ones are a sea.
func (g *Grid) holdRim(t *Tile) {
	all := g.cells()
	for _, rim := range [4]image.Rectangle{
		{Max: image.Pt(all.Max.X, 1)}, {Max: image.Pt(1, all.Max.Y)},
		{Min: image.Pt(0, all.Max.Y-1), Max: all.Max}, {Min: image.Pt(all.Max.X-1, 0), Max: all.Max},
	} {
		g.fill(t, rim.Intersect(t.cells()))
	}
}
