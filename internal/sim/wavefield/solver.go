package wavefield

import (
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/parallel"
)

const (
	// keptSteps is how long a tile stays measured after its last use.
	keptSteps = 8 * stepRate
	// bandsPerCore and tilesPerCore are the least that are worth waking a core for, to step and to measure.
	bandsPerCore = 32
	tilesPerCore = 3
)

// Solver steps the fields of one world, which share its cap. Its zero value is ready.
type Solver struct {
	clock
	fields []*Field
	bands  []*band
	// version differs after any change to the surface.
	version uint64
	crowding

	ready    bool
	openBeds *[Levels]bed
	foamBed  *bed
	kernel   *kernel

	crew    parallel.Crew[worker]
	stale   measuring
	flowing advecting
	summing summing
	// ringWalls is the memory of wallsRound.
	ringWalls []geom.Segment

	tiles      pool[tile]
	spareBands pool[band]
	grids      pool[grid]
	grounds    pool[ground]
	beds       pool[bed]
	flows      pool[flowMap]
}

// NewField returns one that is at rest. It must Follow a medium before it is advanced or asked.
func (s *Solver) NewField() *Field {
	if !s.ready {
		s.ready, s.openBeds, s.foamBed, s.kernel = true, new([Levels]bed), uniformBed(foamResponse()), newKernel()
		for level := range s.openBeds {
			s.openBeds[level] = *uniformBed(responseOf(level, deepCells*CellOf(level), 0, 0))
		}
	}
	f := &Field{solver: s}
	s.fields = append(s.fields, f)
	return f
}

func uniformBed(r response) *bed {
	var b bed
	for i := range Side * Side {
		b[i/Side][i%Side] = r
	}
	return &b
}

// Close frees the field, which may be nil.
func (f *Field) Close() {
	if f == nil {
		return
	}
	s := f.solver
	s.releaseIf(func(b *band) bool { return b.tile.field == f })
	f.prune(s.step + 1)
	s.fields = slices.DeleteFunc(s.fields, func(other *Field) bool { return other == f })
}

func (s *Solver) releaseIf(gone func(*band) bool) {
	s.bands = slices.DeleteFunc(s.bands, func(b *band) bool {
		if !gone(b) {
			return false
		}
		s.release(b)
		return true
	})
}

// Advance takes in the fields' sources, and steps up to a time.
func (s *Solver) Advance(time float64) {
	first := s.step
	last, leapt := s.runTo(time)
	if leapt {
		s.releaseIf(func(*band) bool { return true })
	}
	s.version++
	sourced := false
	for _, f := range s.fields {
		sourced = sourced || !f.empty() || len(f.pulses) > 0
		f.planSources()
	}
	for s.step < last && (sourced || len(s.bands) > 0) {
		s.stepOnce()
	}
	s.step = last
	for _, f := range s.fields {
		f.takeRings(s.step, f.stampRing)
		if f.endTick(); first/stepRate != last/stepRate {
			f.prune(last - keptSteps)
		}
		if !f.Stirred() {
			f.tallest = 0
		}
	}
}

func (s *Solver) stepOnce() {
	for _, f := range s.fields {
		f.takeRings(s.step, f.stampRing)
	}
	if s.measure(); len(s.flowing) > 0 {
		s.crew.Do(&s.flowing, len(s.flowing), bandsPerCore/4)
		for _, b := range s.flowing {
			b.shareBoth()
		}
	}
	known := len(s.bands)
	for _, f := range s.fields {
		f.excite()
	}
	if len(s.bands) != known {
		s.measure()
	}
	s.step++
	s.crew.Do((*advancing)(s), len(s.bands), bandsPerCore)

	gone := false
	for _, b := range s.bands {
		if b.kind != foamKind || s.surveying() {
			b.now, b.before = b.before, b.now
		}
		if b.leaving > 0 {
			b.now.scale(fading)
			b.before.scale(fading)
			b.leaving--
			gone = gone || b.leaving == 1
		}
	}
	if gone {
		s.releaseIf(func(b *band) bool { return b.leaving == 1 })
	}
	if s.surveying() {
		s.review()
	}
}

func (s *Solver) surveying() bool { return s.step%surveySteps == 0 }

// measure brings the ground of every band up to date, and lists those that a current carries.
func (s *Solver) measure() {
	s.stale, s.flowing = s.stale[:0], s.flowing[:0]
	for _, b := range s.bands {
		if t := b.tile; t.ground.stage < wallsMeasured && b == t.firstBand() && t.reserveGround(true) {
			s.stale = append(s.stale, t)
		}
	}
	s.crew.Do(&s.stale, len(s.stale), tilesPerCore)
	for _, b := range s.bands {
		g := b.tile.ground
		if b.wiped != g.version {
			b.wiped = g.version
			g.clearDry(b.now)
			g.clearDry(b.before)
		}
		if g.flows {
			s.flowing = append(s.flowing, b)
		}
	}
}

func (t *tile) firstBand() *band {
	return t.bands[slices.IndexFunc(t.bands[:], func(b *band) bool { return b != nil })]
}

// The jobs of a step.
type (
	measuring []*tile
	advecting []*band
	advancing Solver
)

func (m *measuring) Do(w *worker, i int) { (*m)[i].measure(w) }

func (a *advecting) Do(w *worker, i int) {
	b := (*a)[i]
	if b.tile.ground.advect(b.now, &w.scratch); b.kind != foamKind {
		b.tile.ground.advect(b.before, &w.scratch)
	}
}

func (a *advancing) Do(_ *worker, i int) {
	s, b := (*Solver)(a), a.bands[i]
	switch {
	case b.kind != foamKind:
		b.advance(b.tile.ground.bed, float32(int(1)<<b.kind), b.kept())
	case s.surveying():
		b.advance(s.foamBed, 1, 0)
	default:
		b.shareNow()
		return
	}
	if b.shareBefore(); s.surveying() {
		b.look()
	}
}

// Bands returns how many are being stepped, of MostBands.
func (s *Solver) Bands() int { return len(s.bands) }
