package wavefield

import (
	"image"
	"math/bits"
)

// band is a tile's waves of one pace, or its foam.
type band struct {
	tile        *tile
	kind        int
	now, before *grid
	beside      [9]*band // in reading order, with itself in the middle
	wiped       uint32   // the version of the walls that its dry cells were cleared for

	survey
	// leaving is the surveys until it is freed, or zero. One that has been evicted cannot be called back.
	leaving int
	evicted bool
	wanted  int64 // the last step at which a source or a neighbour disturbed it
}

func neighbourOffset(i int) image.Point { return image.Pt(i%3-1, i/3-1) }

// newBand gives a tile one that is at rest.
func (s *Solver) newBand(t *tile, kind int) *band {
	b := s.spareBands.take()
	*b = band{tile: t, kind: kind, now: s.grids.take(), before: s.grids.take(), wanted: s.step}
	*b.now, *b.before = grid{}, grid{}
	t.reserveGround(true)
	t.bands[kind], s.bands = b, append(s.bands, b)
	t.count(kind, 1)
	for i := range b.beside {
		if other := t.field.find(t.level, t.at.Add(neighbourOffset(i))); other != nil && other.bands[kind] != nil {
			b.beside[i], other.bands[kind].beside[8-i] = other.bands[kind], b
			if i != 4 {
				copyHalo(b.now, b.beside[i].now, 8-i)
				copyHalo(b.before, b.beside[i].before, 8-i)
			}
		}
	}
	return b
}

// release frees a band. The caller takes it off the solver's list.
func (s *Solver) release(b *band) {
	*b.now, *b.before = grid{}, grid{}
	b.shareBoth()
	for i, other := range b.beside {
		if other != nil {
			other.beside[8-i] = nil
		}
	}
	b.tile.bands[b.kind] = nil
	b.tile.count(b.kind, -1)
	if g := b.tile.ground; b.tile.firstBand() == nil { // it must be as a new one would, since drawing can keep it
		if g.wallsMoved {
			g.stage = min(g.stage, bedMeasured)
		}
		g.wallsMoved, g.followedAt = false, 0
	}
	s.grids.free(&b.now)
	s.grids.free(&b.before)
	b.tile = nil
	s.spareBands.free(&b)
}

// copyHalo copies the rim of a grid to the halo of the one on a side of it.
func copyHalo(to, from *grid, side int) {
	way := neighbourOffset(side)
	first, rows := image.Pt(halo+max(way.X, 0)*(Side-halo), halo+max(way.Y, 0)*(Side-halo)), halo
	if way.Y == 0 {
		rows = Side
	}
	at, shift := first.Y*stride+first.X, (way.Y*stride+way.X)*Side
	for end := at + rows*stride; at < end; at += stride {
		if way.X == 0 {
			*(*[Side]float32)(to[at-shift:]) = [Side]float32(from[at:])
		} else {
			*(*[halo]float32)(to[at-shift:]) = [halo]float32(from[at:])
		}
	}
}

// shareNow and shareBefore fill the neighbours' halos.

func (b *band) shareNow() {
	for side, other := range &b.beside {
		if other != nil && other != b {
			copyHalo(other.now, b.now, side)
		}
	}
}

func (b *band) shareBefore() {
	for side, other := range &b.beside {
		if other != nil && other != b {
			copyHalo(other.before, b.before, side)
		}
	}
}

func (b *band) shareBoth() {
	b.shareNow()
	b.shareBefore()
}

// clearDry zeroes the cells of a grid that are not wet.
func (g *walls) clearDry(values *grid) {
	for y := 0; y < stride && !g.open; y++ {
		for dry := wholeRow &^ g.wet[y]; dry != 0; {
			var from, to int
			from, to, dry = firstRun(dry)
			clear(values.row(y)[from:to])
		}
	}
}

// movesAt reports whether the band moves on from a step. Foam does so once for each survey.
func (b *band) movesAt(step int64) bool {
	return movesAt(b.kind, b.tile.level, step) && (b.kind != foamKind || step%surveySteps >= surveySteps-slowPeriod)
}

// blend returns the weights of now and before in a term of the surface, at the clock's time.
func (b *band) blend(of term) (ofNow, ofBefore float32) {
	s, period := b.tile.field.solver, float32(periodOf(b.kind, b.tile.level))
	if of == riseTerm {
		return stepRate / period, -stepRate / period
	}
	left := 1 - s.share // steps
	if !b.movesAt(s.step) {
		left++
	}
	return 1 - left/period, left / period
}

// advance writes the next move over the one before. It is Verlet's method.
func (b *band) advance(bed *bed, gravity, kept float32) {
	g := b.tile.ground
	for y := halo; y < halo+Side; y++ {
		for wet := g.wet[y] & innerRow; wet != 0; {
			var from, to int
			from, to, wet = firstRun(wet)
			advanceRun(b.before.row(y)[from:to], b.now[y*stride+from-stride-1:], bed[y-halo][from-halo:], gravity, kept)
		}
	}
	// A neighbour that is not seen counts as level with the cell, which makes a wall a mirror.
	for _, edge := range g.bounded {
		i, pull := int(edge.cell), float32(0)
		for cut := uint16(edge.around); cut != 0; cut &= cut - 1 {
			bit := bits.TrailingZeros16(cut)
			pull += float32(1+3*(bit&1)) * (b.now[i] - b.now[i+offsetOf(bit)])
		}
		b.before[i] += gravity * bed[i/stride-halo][i%stride-halo].stiffness * pull
	}
}

// advanceRun takes the present heights from the cell up and to the left of the run's first.
func advanceRun(next, now []float32, responses []response, gravity, kept float32) {
	count := len(next)
	over, level, under := now[2:][:count], now[stride+2:][:count], now[2*stride+2:][:count]
	responses = responses[:count]
	height := now[stride+1]
	left, middle := now[0]+4*now[stride]+now[2*stride], now[1]+4*height+now[2*stride+1]
	for x := range next {
		r, ahead := &responses[x], level[x]
		right := over[x] + 4*ahead + under[x]
		pull := r.stiffness*(left+4*middle+right) - r.spring*height
		next[x] = height + kept*r.kept*(height-next[x]) + gravity*pull + notDenormal
		left, middle, height = middle, right, ahead
	}
}

func (g *grid) scale(by float32) {
	for i := range g {
		g[i] *= by
	}
}
