package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// One row of cells can afford true dispersion. The pull on a cell is a sum of springs to those 1, 2, 4 and
// so on away, each on a smoother copy of the surface and half as stiff as the last. That makes ω² grow as
// the wave number, as in Ottosson's pyramid. Shallow water leaves out the long springs.
const (
	octaves = 7
	// octaveGain makes their sum gk: it is ln 2 over the integral of sinc⁶(x/2).
	octaveGain = math.Ln2 * 20 / (11 * math.Pi)
	// tallestInSection is the height that no side-on wave passes.
	tallestInSection = 1.5
)

// sectionResponse is how one cell moves in a step.
type sectionResponse struct {
	springs     [octaves]float32
	kept, shift float32
}

func sectionResponseOf(s Sounding) sectionResponse {
	thick, depth := thicknessOf(s.Viscosity), max(s.Depth, 0.01)
	scale := Gravity * thick.gravity / SectionCell * timeStep * timeStep
	// Long waves have ω² = gh·k², so the springs share out the depth, from the shortest.
	var r sectionResponse
	left := depth / SectionCell
	for octave := range r.springs {
		span := float64(int(1) << octave)
		share := octaveGain * span
		if octave == 0 { // it stands for the finer ones too
			share *= 1.7
		}
		share = min(share, left)
		r.springs[octave], left = float32(scale*share/(span*span)), left-share
	}
	const usualFrequency = 6 // radians a second
	beach := 3.5 * geom.Smoothstep(0.22, 0.03, depth)
	r.kept = keptOf(0.22+beach+usualFrequency*thick.damping*math.Sqrt(thick.gravity), timeStep)
	r.shift = float32(geom.Clamp(s.Flow*timeStep/SectionCell, -1, 1))
	return r
}

// run is the memory for stepping cells that are joined. Its ends are mirrors.
type run struct {
	cells     []*cell
	smoothed  [octaves][]float32
	pull      [2][]float32
	soundings [stripCells]Sounding
	dry       cell // stands for those that there is no room for
}

// stepRuns steps every run of joined cells.
func (s *Section) stepRuns() {
	r := &s.run
	for i, t := range s.strips {
		s.sound(t)
		if i == 0 || s.strips[i-1].place != (place{t.ledge, t.index - 1}) {
			r.step()
		}
		for c := range t.cells {
			cell := &t.cells[c]
			if !cell.joined {
				r.step()
			}
			if cell.wet {
				r.cells = append(r.cells, cell)
			}
		}
	}
	r.step()
}

// mirrored returns the index of a cell, or of its image in the ends of so many. It can be that many past them.
func mirrored(i, count int) int {
	switch {
	case i < 0:
		return -1 - i
	case i >= count:
		return 2*count - 1 - i
	}
	return i
}

// smooth filters by [1 2 1]/4, with its taps a span apart.
func smooth(to, from []float32, span int) {
	for i := range to {
		to[i] = 0.5*from[i] + 0.25*(from[mirrored(i-span, len(to))]+from[mirrored(i+span, len(to))])
	}
}

func resized(values []float32, count int) []float32 {
	if count > cap(values) {
		return make([]float32, count, 2*count)
	}
	return values[:count]
}

// step steps the cells in hand, and lets go of them.
func (r *run) step() {
	const (
		// viscous is the steps ahead at which the springs take the surface, which damps short waves most.
		viscous = 0.35
		// settling draws the mean back to the level, in a few seconds.
		settling = 0.12 * timeStep * timeStep
		foamKept = 1 - timeStep/foamLife
	)
	cells, count := r.cells, len(r.cells)
	if count == 0 {
		return
	}
	r.cells = r.cells[:0]
	r.pull[0], r.pull[1] = resized(r.pull[0], count), resized(r.pull[1], count)
	r.advect(cells)
	r.smoothed[0] = resized(r.smoothed[0], count)
	for i, c := range cells {
		r.smoothed[0][i], c.pressure = c.now+viscous*(c.now-c.before)+c.pressure, 0
	}
	top := 0
	for ; top+1 < octaves && 2<<top <= count; top++ {
		r.smoothed[top+1] = resized(r.smoothed[top+1], count)
		smooth(r.smoothed[top+1], r.smoothed[top], 1<<top)
	}
	// Going back down through the same filters keeps the whole symmetric, so that it makes no energy.
	pull, coarser := r.pull[0], r.pull[1]
	clear(pull)
	for octave := top; octave >= 0; octave-- {
		if span := 1 << octave; octave < top {
			pull, coarser = coarser, pull
			smooth(pull, coarser, span)
		}
		heights := r.smoothed[octave]
		for i, c := range cells {
			left, right, own := mirrored(i-1<<octave, count), mirrored(i+1<<octave, count), c.springs[octave]
			pull[i] += 0.5 * ((own+cells[left].springs[octave])*(heights[left]-heights[i]) + (own+cells[right].springs[octave])*(heights[right]-heights[i]))
		}
	}
	for i, c := range cells {
		// A crest that is too steep breaks, which spends it and makes foam.
		rise, kept := c.now-c.before, c.kept
		slope := (r.smoothed[0][min(i+1, count-1)] - r.smoothed[0][max(i-1, 0)]) * (0.5 / SectionCell)
		if excess := slope*slope - 0.5; excess > 0 {
			kept /= 1 + 0.06*excess
			c.foam += min(0.03*excess, 0.1) * (1 - c.foam)
		}
		next := c.now + kept*rise + pull[i] - settling*c.now + notDenormal
		if next*next > tallestInSection*tallestInSection {
			next = float32(math.Copysign(tallestInSection, float64(next)))
		}
		c.now, c.before, c.foam = next, c.now, c.foam*foamKept+notDenormal
	}
}

// advect carries the cells along the current.
func (r *run) advect(cells []*cell) {
	flows := false
	for _, c := range cells {
		flows = flows || c.shift != 0
	}
	if !flows {
		return
	}
	var l lagrange
	from := r.pull[0]
	for field := range 3 {
		of := func(c *cell) *float32 { return [3]*float32{&c.now, &c.before, &c.foam}[field] }
		for i, c := range cells {
			from[i] = *of(c)
		}
		for i, c := range cells {
			if i == 0 || c.shift != l.shift {
				l = lagrangeOf(c.shift)
			}
			switch {
			case i >= halo && i < len(cells)-halo:
				*of(c) = l.fetch((*[6]float32)(from[i+l.first:]))
			case i+l.upstream() >= 0 && i+l.upstream() < len(cells):
				*of(c) = l.fetchNear(from, i, 1)
			default: // the water that comes in is still
				*of(c) *= 1 + c.shift*float32(l.upstream())
			}
		}
	}
}
