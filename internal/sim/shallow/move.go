package shallow

import (
	"math"

	"github.com/squall/squall/internal/sim/flow"
)

const (
	// friction is a level bed's drag over the square of the speed, and clinging its drag over the speed, in metres a
	// second, which stops thin sheets.
	friction, clinging = 0.003, 0.001
	// A sloping bed is stony, which keeps rivers near the speed of their waves and has shores calm a lake. Each unit of
	// slope adds stoniness to both, up to stoniestSlope.
	stoniness, stoniestSlope = 0.2, 0.2
	// viscousClinging is that of a liquid of Viscosity ½.
	viscousClinging = 1.5
	// settling is the share of its speed that water loses in a second, and lulling what it loses too once it is slower
	// than lulledSpeed. Without them a lake would slosh unseen for many minutes, and never sleep.
	settling, lulling, lulledSpeed = 0.02, 0.12, 0.025
	// foresight is the share of a substep's change by which the pressure looks ahead. It damps waves a few cells long.
	foresight = 0.3
	// steepestPush is the slope of the bed past which water is falling, and gains no more speed along the map.
	steepestPush = 0.5
	// mostCourant is the share of a cell that water may cross in a substep.
	mostCourant = 0.7
)

// worker is the memory of one core.
type worker struct {
	// fluxes is the depth that crosses each cell's left face in a substep, and its top one.
	fluxes [2]field
	// drag is twice the depth of water whose momentum the bed takes in a substep.
	level, drag field
	next        [2]field
}

// move takes a tile through a substep, or half of one. It works out again what its neighbours do in its halo, to the last bit.
func (w *worker) move(g *Grid, t *Tile) {
	dt, part := g.pace.dt, g.pace.part
	damping := 1 + dt*(settling+lulling*max(1-t.fastest/lulledSpeed, 0))
	if part&velocities != 0 {
		t.fastest = w.findDrag(g, t)
	}
	reach := w.findFluxes(t, dt/g.Cell.X, dt/g.Cell.Y, g.pace.deepest)
	if part&depths != 0 {
		if reach > 0.24 {
			w.limitFluxes(t)
		}
		t.deepest = w.moveDepths(t)
	}
	if part&velocities != 0 {
		w.findLevels(t)
		accelerate[nextColumn](w, t, flow.Gravity*dt/g.Cell.X, steepestPush*g.Cell.X, damping)
		accelerate[nextRow](w, t, flow.Gravity*dt/g.Cell.Y, steepestPush*g.Cell.Y, damping)
		t.u, t.v = w.next[0], w.next[1]
	}
}

// findDrag returns the fastest speed, and slows any that would outrun the step.
func (w *worker) findDrag(g *Grid, t *Tile) (fastest float64) {
	dt, viscosity := g.pace.dt, g.setting.Viscosity
	most := mostCourant * min(g.Cell.X, g.Cell.Y) / dt
	sticky, smooth := 2*dt*(clinging+viscousClinging*viscosity/(1-viscosity+1e-300)), 2*dt*friction
	perStone := 2 * dt * stoniness * stoniestSlope / math.MaxUint8
	for i := range stride * stride {
		speed := t.u[i]*t.u[i] + t.v[i]*t.v[i]
		if speed = math.Sqrt(speed); speed > fastest {
			if fastest = speed; speed > most {
				t.u[i], t.v[i], fastest, speed = t.u[i]*most/speed, t.v[i]*most/speed, most, most
			}
		}
		stones := float64(t.stones[i]) * perStone
		w.drag[i] = sticky + stones + (smooth+stones)*speed
	}
	return fastest
}

// carried returns the depth that a flow takes with it from a cell, over the higher of two beds.
func carried(depth, bed, nextBed, deepest float64) float64 {
	if depth = min(depth, depth+bed-nextBed); depth < 0 {
		return 0
	}
	if depth > deepest {
		return deepest
	}
	return depth
}

// findFluxes returns the greatest share of a cell that water crosses.
func (w *worker) findFluxes(t *Tile, perX, perY, deepest float64) float64 {
	var most uint64 // the bits of a number with no sign are in its order
	for i := stride + 1; i < stride*stride; i++ {
		// The index of the cell upstream is reckoned, since a branch on it could not be foreseen.
		u, v := t.u[i]*perX, t.v[i]*perY
		left, up := int(math.Float64bits(u)>>63), int(math.Float64bits(v)>>63)*stride
		w.fluxes[0][i] = u * carried(t.depth[i-1+left], t.bed[i-1+left], t.bed[i-left], deepest)
		w.fluxes[1][i] = v * carried(t.depth[i-stride+up], t.bed[i-stride+up], t.bed[i-up], deepest)
		most = max(most, math.Float64bits(u)<<1, math.Float64bits(v)<<1)
	}
	return math.Float64frombits(most >> 1)
}

// limitFluxes keeps any cell from giving more than it has. None can unless water crosses over a quarter of one.
func (w *worker) limitFluxes(t *Tile) {
	across, down := &w.fluxes[0], &w.fluxes[1]
	for i := stride + 1; i < stride*(stride-1); i++ {
		left, right, up, under := across[i], across[i+1], down[i], down[i+stride]
		if depth := t.depth[i]; depth == 0 || 4*(left*left+right*right+up*up+under*under) <= depth*depth { // it bounds their sum
			continue
		}
		out := max(-left, 0) + max(right, 0) + max(-up, 0) + max(under, 0)
		if out <= t.depth[i] || uint(i%stride-1) >= stride-2 {
			continue
		}
		share := t.depth[i] / out
		across[i], across[i+1] = max(left, left*share), min(right, right*share)
		down[i], down[i+stride] = max(up, up*share), min(under, under*share)
	}
}

// moveDepths returns the greatest.
func (w *worker) moveDepths(t *Tile) (deepest float64) {
	for y := 1; y < halo+Side; y++ {
		for i := y*stride + 1; i < y*stride+halo+Side; i++ {
			depth := t.depth[i] + w.gain(i)
			if depth > deepest {
				deepest = depth
			} else if depth < 0 { // by rounding
				depth = 0
			}
			t.depth[i] = depth
		}
	}
	return deepest
}

func (w *worker) gain(i int) float64 {
	return (w.fluxes[0][i] - w.fluxes[0][i+1]) + (w.fluxes[1][i] - w.fluxes[1][i+stride])
}

func (w *worker) findLevels(t *Tile) {
	for i := stride + 1; i < (halo+Side)*stride; i++ {
		w.level[i] = t.bed[i] + t.depth[i] + foresight*w.gain(i)
	}
}

// An axis is a type whose length is the step along it through a field. So accelerate is compiled for each with
// constant offsets.
type (
	nextColumn = [1]struct{}
	nextRow    = [stride]struct{}
)

// accelerate finds the next velocities along an axis. push is the speed that a metre of head gives, and steepest the
// most fall in the bed between two cells that counts. The water that flows in round a face brings its own momentum.
func accelerate[Axis nextColumn | nextRow](w *worker, t *Tile, push, steepest, damping float64) {
	var axis Axis
	ahead, aside := len(axis), stride+1-len(axis)
	own, flux, cross, next := &t.u, &w.fluxes[0], &w.fluxes[1], &w.next[0]
	if ahead == stride {
		own, flux, cross, next = &t.v, cross, flux, &w.next[1]
	}
	for y := halo; y < halo+Side; y++ {
		for i := y*stride + halo; i < y*stride+halo+Side; i++ {
			depth, behind := t.depth[i], t.depth[i-ahead]
			head := w.level[i-ahead] - w.level[i]
			if depth < film || behind < film || head*head > steepest*steepest {
				crest := max(t.bed[i-ahead], t.bed[i])
				over := max(w.level[i-ahead], w.level[i]) - crest
				if over < film || crest == wall { // water that is buried waits
					next[i] = 0
					continue
				}
				head = max(min(head, over+steepest), -over-steepest)
			}

			// These are twice the inflow, and twice the momentum that it brings.
			u, inflow, brought := own[i], 0.0, 0.0
			if in := flux[i-ahead] + flux[i]; in > 0 {
				inflow, brought = in, in*own[i-ahead]
			}
			if out := flux[i] + flux[i+ahead]; out < 0 {
				inflow, brought = inflow-out, brought-out*own[i+ahead]
			}
			if in := cross[i-ahead] + cross[i]; in > 0 {
				inflow, brought = inflow+in, brought+in*own[i-aside]
			}
			if out := cross[i-ahead+aside] + cross[i+aside]; out < 0 {
				inflow, brought = inflow-out, brought-out*own[i+aside]
			}
			mass := depth + behind
			if mass < inflow {
				mass = inflow
			}
			next[i] = (mass*(u+push*head) + (brought - u*inflow)) / (mass*damping + w.drag[i])
		}
	}
}

// ownsColumn reports whether an index is not in the halo at a side.
func ownsColumn(i int) bool { return uint(i%stride-halo) < Side }
