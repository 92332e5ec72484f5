package wavefield

import (
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/parallel"
)

const (
	// keptSteps is how long a tile stays measured after its last use, and fewestKeptSteps if over mostKept are.
	keptSteps, fewestKeptSteps = 8 * stepRate, stepRate / 4
	mostKept                   = MostBands * 5 / 4
	// bandsPerCore and tilesPerCore are the least that are worth waking a core for, to step and to measure.
	bandsPerCore = 20
	tilesPerCore = 3
)

// Solver steps the fields of one world, which share its cap. Its zero value is ready.
type Solver struct {
	clock
	fields []*Field
	bands  []*band
	finest int // of those, on level zero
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
	moving  advancing
	summing summing
	// ringWalls is the memory of wallsRound.
	ringWalls []geom.Segment
	pools
}

type pools struct {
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
	const fewGrounds = 64
	if len(s.fields) == 0 && s.grounds.made > fewGrounds { // a level has ended, and the next may need far less
		s.pools = pools{}
	}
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
	s.moving = s.moving[:0]
	for _, b := range s.bands {
		if b.movesAt(s.step) {
			s.moving = append(s.moving, b)
		} else if b.kind == foamKind && b.wanted == s.step {
			b.shareNow()
		}
	}
	s.crew.Do(&s.moving, len(s.moving), bandsPerCore)
	for _, b := range s.moving {
		b.now, b.before = b.before, b.now
	}
	if s.step++; s.step%surveySteps == 0 {
		s.review()
	}
	for i := 0; i < len(s.fields) && s.step%fewestKeptSteps == 0 && s.grounds.inUse() > mostKept; i++ {
		s.fields[i].prune(s.step - fewestKeptSteps)
	}
}

// measure brings the ground of every band up to date, and lists those that a current carries.
func (s *Solver) measure() {
	s.stale, s.flowing = s.stale[:0], s.flowing[:0]
	for _, b := range s.bands {
		t, g := b.tile, b.tile.ground
		// A solid that keeps moving takes longer to cross a wider cell.
		if g.wallsMoved && s.step-g.followedAt >= 2<<t.level {
			g.stage, g.wallsMoved, g.followedAt = min(g.stage, bedMeasured), false, s.step
		}
		if g.stage < wallsMeasured && b == t.firstBand() && t.reserveGround(true) {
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
		if g.flows && (s.step+int64(b.tile.level))%carryPeriod(b.tile.level) == 0 {
			s.flowing = append(s.flowing, b)
		}
	}
}

func (t *tile) firstBand() *band {
	for _, b := range &t.bands {
		if b != nil {
			return b
		}
	}
	return nil
}

// The jobs of a step.
type (
	measuring []*tile
	advecting []*band
	advancing []*band
)

func (m *measuring) Do(w *worker, i int) { (*m)[i].measure(w) }

func (a *advecting) Do(w *worker, i int) {
	b := (*a)[i]
	if b.tile.ground.advect(b.now, &w.scratch); b.kind != foamKind {
		b.tile.ground.advect(b.before, &w.scratch)
	}
}

func (a *advancing) Do(_ *worker, i int) {
	b := (*a)[i]
	s := b.tile.field.solver
	if b.kind == foamKind {
		b.advance(s.foamBed, 1, 0)
	} else {
		period := float32(periodOf(b.kind, b.tile.level)) / slowPeriod
		// A bed's damping is for a slow move. This gives back the part of open water's that a quick one has not earned.
		unearned := (1 - s.openBeds[b.tile.level][0][0].kept) * (1 - period)
		b.advance(b.tile.ground.bed, float32(int(1)<<b.kind)*period*period, 1+unearned-b.spending-s.haste(b.kind, b.tile.level))
	}
	if b.shareBefore(); s.step%surveySteps >= surveySteps-slowPeriod {
		b.look()
	}
}

// Bands returns how many are being stepped, of MostBands.
func (s *Solver) Bands() int { return len(s.bands) }
