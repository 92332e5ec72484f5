package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// The finest level costs the most for its area, and shows the least. Sources leave it out as a world's bands of
// it, or of all levels, go from few to many.
const (
	fewFinest, manyFinest = 48, 72
	fewBands, manyBands   = 140, 190
)

// detail returns the share of its waves that a source gives a level.
func (s *Solver) detail(level int) float64 {
	if level > 0 {
		return 1
	}
	return geom.Smoothstep(manyFinest, fewFinest, float64(s.finest)) * geom.Smoothstep(manyBands, fewBands, float64(len(s.bands)))
}

// haste returns the share of their velocity that a band's waves lose in a move, so that they cover less water. Fast
// ones run no farther than slow ones, and short ones die sooner in a busy world.
func (s *Solver) haste(pace, level int) float32 {
	const ofPace, ofBustle = 0.008, 0.03
	const quietWorld, busyWorld = 90, 220 // bands
	haste := ofPace * float64(min(pace, 3)) * float64(periodOf(pace, level)) / slowPeriod
	if level < foamLevel {
		haste += ofBustle * geom.Smoothstep(quietWorld, busyWorld, float64(len(s.bands)))
	}
	return float32(haste)
}

// levelsOver returns the first and the last of those within some octaves under and over one.
func levelsOver(middle, under, over float64) (first, last int) {
	return int(geom.Clamp(math.Ceil(middle-under), 0, Levels)), int(geom.Clamp(math.Floor(middle+over), -1, Levels-1))
}

// StoneWave is the length of the steepest waves from a splash of strength 1.
const StoneWave = 0.66

// pulse is a splash's waves in one band. The water is pushed down, comes back as a jet and falls again,
// less each time.
type pulse struct {
	at, current   geom.Point
	drift         geom.Point // how far that carries it from one beat to the next
	level         int
	height        float64 // of the next beat, at the start
	seconds, left float64 // that it lasts, and the share of them
	step          int64   // of the next beat
}

func (f *Field) excite() {
	step := f.solver.step
	sift(&f.Splashes, func(s *Splash) bool {
		due := stepAt(s.Time)
		if due <= step && step-due < stepRate {
			f.splash(s)
		}
		return due > step
	})
	sift(&f.pulses, func(p *pulse) bool {
		if p.step > step || !movesAt(0, p.level, step) {
			return true
		}
		if step-p.step < slowPeriod && !f.rough(0, p.level, p.at) {
			p.at = f.press(0, p.level, p.at, p.drift, p.height*math.Sqrt(p.left))
		}
		beat := math.Pi / frequencyOf(p.level)
		p.height, p.left, p.step = -p.height, p.left-beat/p.seconds, p.step+int64(beat*stepRate+0.5)
		p.drift = p.current.Mul(beat)
		return p.left > 0
	})
	f.hulls = 0
	for i := range f.Strokes {
		if f.Strokes[i].has(step) {
			f.hulls++
		}
	}
	for i := range f.Strokes {
		if at, moving := f.Strokes[i].at(step); moving {
			f.stroke(&f.Strokes[i], at.Sub(f.Anchor))
		}
	}
	for i := range f.Shoves {
		f.shove(&f.Shoves[i], step)
	}
}

func (f *Field) splash(s *Splash) {
	const (
		steepness = 1.9 // the height of its steepest waves where they begin, in cells
		seconds   = 1.7 // for which a stone's goes on
	)
	at, size := s.At.Sub(f.Anchor), max(s.size(), 0.5)
	middle := levelOf(StoneWave * size)
	first, last := levelsOver(middle, 2.6, 2.3)
	for level := first; level <= last; level++ {
		// The short waves draw the rings. Long ones as steep would swamp them.
		off := float64(level) - middle
		share := math.Exp(-max(off, 0)*(0.8+0.45*off)) * geom.Smoothstep(-2.6, -1.6, off) * min(math.Sqrt(s.Strength/0.5), 1) * f.solver.detail(level)
		if share > 0.06 && !f.rough(0, level, at) {
			f.pulses = append(f.pulses, pulse{
				at: at, current: s.Current, level: level, height: -steepness * share * CellOf(level), seconds: seconds * math.Sqrt(size), left: 1, step: f.solver.step,
			})
		}
	}
	f.froth(at, geom.Point{}, s.Churn, 0.55*min(s.Churn, 1))
	f.froth(at, geom.Point{}, 0.62*size, 0.8*geom.Smoothstep(0.3, 2.5, s.Strength))
}

// shove raises water before a face that advances, and lowers it behind one that retreats.
func (f *Field) shove(s *Shove, step int64) {
	const every = 4
	at, moving := s.at(step)
	if !moving || step%every >= slowPeriod {
		return
	}
	at = at.Sub(f.Anchor)
	middle := levelOf(geom.Clamp(max(0.8*s.Size, 4*s.Length), 0.7, 30))
	first, last := levelsOver(middle, 0.9, 0.6)
	for level := first; level <= last; level++ {
		// A wave maker raises a wave about as high as its stroke.
		pieces := min(s.Length/(2*CellOf(level)), 1)
		if movesAt(0, level, step) {
			f.press(0, level, at, geom.Point{}, geom.Clamp(s.Speed, -4, 4)*every*timeStep*pieces*1.5)
		}
	}
	f.froth(at, geom.Point{}, s.Length, 0.06*geom.Smoothstep(0.4, 3, math.Abs(s.Speed)))
}
