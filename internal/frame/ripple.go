package frame

import (
	"cmp"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/ocean"
)

// RingCutoff is how many widths from its crest a ring is taken to end. It is down to 0.3% there.
const RingCutoff = 2.4

// Ring is a ripple at one instant, in metres from its layer's origin. Side-on, its centre is on
// the ledge of its opening.
type Ring struct {
	Centre                   geom.Point
	Radius, Frequency, Width float64
	Amplitude                float64 // faded
	Speed, Growth            float64 // of the radius and of the amplitude, per second
	Phase, Slip              float64 // by which the crests lag, in radians; their speed through the ring
	Pool                     basin.Pool
	Slot                     int
}

// Reach returns the distance from the centre beyond which the ring is flat.
func (r *Ring) Reach() float64 { return r.Radius + RingCutoff*r.Width }

// Detail returns the wavenumber of its finest feature: that of its crests, spread by its envelope.
func (r *Ring) Detail() float64 { return r.Frequency + 1/r.Width }

// addTo superposes a share of the ring's wave, at an offset from its centre.
func (r *Ring) addTo(wave *Wave, offset geom.Point, share float64) {
	distance := offset.Len()
	x := (distance - r.Radius) / r.Width
	if math.Abs(x) > 2*RingCutoff { // twice as far, so that velocity has no step to speak of
		return
	}
	sin, cos := math.Sincos(r.Frequency*r.Width*x - r.Phase)
	r.superpose(wave, offset.Mul(1/max(distance, 1e-9)), x, share*math.Exp(-x*x), sin, cos)
}

// superpose takes the way out from the centre, the widths past the crest, and the envelope and the sine there.
func (r *Ring) superpose(wave *Wave, outwards geom.Point, x, envelope, sin, cos float64) {
	slope := r.Amplitude * envelope * (r.Frequency*cos - 2*x/r.Width*sin)
	wave.Height += r.Amplitude * envelope * sin
	wave.Slope = wave.Slope.Add(outwards.Mul(slope))
	wave.Rise += envelope*(r.Growth*sin-r.Amplitude*r.Frequency*r.Slip*cos) - r.Speed*slope
}

// addAlong is addTo for a row of waves on one side of the centre, from an offset along X. The envelope and
// the sine each follow from the last by multiplying, which is many times quicker than finding them afresh.
func (r *Ring) addAlong(waves []Wave, offset, spacing, share float64) {
	side := math.Copysign(1, offset+spacing*float64(len(waves)-1)/2)
	x, step := (side*offset-r.Radius)/r.Width, side*spacing/r.Width
	if len(waves) < 4 || math.Abs(step) > 1 {
		for i := range waves {
			r.addTo(&waves[i], geom.Pt(offset+float64(i)*spacing, 0), share)
		}
		return
	}
	envelope, ratio, ratioStep := share*math.Exp(-x*x), math.Exp(-step*(2*x+step)), math.Exp(-2*step*step)
	phase, turn := geom.Heading(r.Frequency*r.Width*x-r.Phase), geom.Rotate(r.Frequency*r.Width*step)
	for i := range waves {
		r.superpose(&waves[i], geom.Pt(side, 0), x, envelope, phase.Y, phase.X)
		x, envelope, ratio, phase = x+step, envelope*ratio, ratio*ratioStep, turn.Direction(phase)
	}
}

// Rings is the live ripples of one layer, oldest first, with a spatial hash that is built by the
// first query after a change. Each ring is filed once, by its centre, in the finest grid whose
// cells are at least as wide as the ring.
type Rings struct {
	All []Ring
	// InField is those whose waves the field has taken over. They only hold their slots.
	InField []Ring

	power float64 // the sum of the squares of their amplitudes
	// reach is the farthest that any is felt from its centre. farthest is that or what it was before the last
	// Reset, so that it holds while the list is filled again.
	reach, farthest float64

	indexed bool
	grids   uint64 // a bit for each size of cell in use
	heads   []int32
	links   []ringLink
	byLedge []int32 // side-on, the rings from the top down and from left to right; empty until it is wanted
}

type ringLink struct {
	next int32
	cell ringCell
}

type ringCell struct{ grid, x, y int }

// Reset empties the list and keeps its memory.
func (r *Rings) Reset() {
	r.All, r.byLedge, r.indexed, r.power = r.All[:0], r.byLedge[:0], false, 0
	r.InField, r.farthest, r.reach = r.InField[:0], r.reach, 0
}

// Add takes in a ring that is no older than the rest.
func (r *Rings) Add(ring Ring) {
	r.All = append(r.All, ring)
	r.power += ring.Amplitude * ring.Amplitude
	r.reach = max(r.reach, ring.Radius+2*RingCutoff*ring.Width)
	r.farthest = max(r.farthest, r.reach)
}

// move adds an offset to every centre.
func (r *Rings) move(by geom.Point) {
	for i := range r.All {
		r.All[i].Centre = r.All[i].Centre.Add(by)
	}
	r.byLedge, r.indexed = r.byLedge[:0], false
}

func cellsPerMetre(grid int) float64 { return 1 / float64(int64(1)<<grid) }

func (c ringCell) hash(buckets int) int {
	mixed := (uint64(c.x)*0x9e3779b97f4a7c15 ^ uint64(c.y)*0xc2b2ae3d27d4eb4f + uint64(c.grid)) * 0xd6e8feb86659fd93
	return int(mixed >> 32 * uint64(buckets) >> 32) // a share of them, which is quicker than a remainder
}

func (r *Rings) index() {
	if cap(r.links) < cap(r.All) {
		r.links, r.heads = make([]ringLink, cap(r.All)), make([]int32, 2*cap(r.All))
	}
	r.heads, r.grids, r.indexed = r.heads[:2*len(r.All)], 0, true
	clear(r.heads)
	for i := range r.All {
		ring := &r.All[i]
		_, grid := math.Frexp(max(2*(ring.Radius+2*RingCutoff*ring.Width), 0.5))
		centre := ring.Centre.Mul(cellsPerMetre(grid))
		cell := ringCell{grid, geom.Floor(centre.X), geom.Floor(centre.Y)}
		head := &r.heads[cell.hash(len(r.heads))]
		r.links[i], *head = ringLink{*head, cell}, int32(i+1)
		r.grids |= 1 << grid
	}
}

// Near calls visit for each ring that may reach p, and for few others.
func (r *Rings) Near(p geom.Point, visit func(*Ring)) {
	if !r.indexed {
		r.index()
	}
	for grid := 0; r.grids>>grid != 0; grid++ {
		if r.grids>>grid&1 == 0 {
			continue
		}
		first := p.Mul(cellsPerMetre(grid)).Sub(geom.Pt(0.5, 0.5))
		for corner := range 4 {
			cell := ringCell{grid, geom.Floor(first.X) + corner%2, geom.Floor(first.Y) + corner/2}
			for at := r.heads[cell.hash(len(r.heads))]; at != 0; at = r.links[at-1].next {
				if r.links[at-1].cell == cell {
					visit(&r.All[at-1])
				}
			}
		}
	}
}

// on visits the rings of an opening.
func (r *Rings) on(o *Opening, visit func(*Ring)) {
	order := func(i int32, p geom.Point) int {
		return cmp.Or(cmp.Compare(r.All[i].Centre.Y, p.Y), cmp.Compare(r.All[i].Centre.X, p.X))
	}
	if len(r.byLedge) != len(r.All) {
		r.byLedge = r.byLedge[:0]
		for i := range r.All {
			r.byLedge = append(r.byLedge, int32(i))
		}
		slices.SortFunc(r.byLedge, func(a, b int32) int { return cmp.Or(order(a, r.All[b].Centre), int(a-b)) })
	}
	first, _ := slices.BinarySearchFunc(r.byLedge, geom.Pt(o.From, o.Ledge), order)
	for _, i := range r.byLedge[first:] {
		if order(i, geom.Pt(o.To, o.Ledge)) > 0 {
			return
		}
		visit(&r.All[i])
	}
}

// addTo superposes the mean of one pool's rings over a disc.
func (r *Rings) addTo(wave *Wave, p geom.Point, radius float64, pool basin.Pool) {
	r.Near(p, func(ring *Ring) {
		if ring.Pool == pool {
			ring.addTo(wave, p.Sub(ring.Centre), ocean.Felt(ring.Frequency, radius))
		}
	})
}
