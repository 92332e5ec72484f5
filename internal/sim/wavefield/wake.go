package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// A hull presses on the water as it goes, and the waves that keep up with it make Kelvin's wedge. The
// tallest are at its edge, 19.5° off the path, and are two thirds as long as those that run straight after it.
//
// A hull cannot raise waves much longer than itself, so the real wake of a fast one narrows. Players expect
// the wedge, so those waves run under a greater gravity, which shortens them and leaves the angles alone.
const (
	// cuspWave is the length of the waves at the edge, over the square of the speed.
	cuspWave = 2.0 / 3 * 2 * math.Pi / Gravity
	// longestTrueWave is the length up to which any hull's waves keep to the Earth's gravity.
	longestTrueWave = 2.8
	// FastestWake is the speed at which wakes stop growing.
	FastestWake = 100
	// Between these speeds a wake takes over from paddling, as its waves grow long enough for the grids.
	paddlingSpeed, wakeSpeed = 0.7, 1.1
)

// wake is a stroke's waves in one band.
type wake struct {
	stroke      *Stroke
	pace, level int
	lead        geom.Point // from the hull's centre
	// height is what it presses in a step. It does so at every few, which slow waves cannot tell.
	height float64
	every  int64
}

func (f *Field) planWake(s *Stroke) {
	speed := min(s.Through.Len(), FastestWake)
	share := geom.Smoothstep(paddlingSpeed, wakeSpeed, speed)
	if share == 0 {
		return
	}
	length := cuspWave * speed * speed
	// Near the border between two paces it has both.
	const blending = 0.25
	pace := geom.Clamp(math.Log2(length/max(longestTrueWave, 2.4*s.Radius))+1, 1, paces+blending) - 1
	next := geom.Smoothstep(0, blending, pace-math.Floor(pace))
	for i, part := range [2]float64{1 - next, next} {
		if whole := min(int(pace)+i, paces-1); part > 0 {
			f.planWedge(s, speed, length/float64(int(1)<<whole), whole, share*part)
		}
	}
}

// planWedge takes the length of the waves at the wedge's edge.
func (f *Field) planWedge(s *Stroke, speed, length float64, pace int, share float64) {
	const (
		steepness = 0.17 // of the tallest waves, as height over length
		draught   = 0.62 // the most that they are of the hull's radius
		leading   = 0.3  // of their length, as the tallest lie a little inside the wedge
	)
	middle := levelOf(length)
	height := min(steepness*length, draught*max(s.Radius, 0.05)) * s.Felt * share
	first, last := levelsOver(middle, 2.6, 0.7)
	for level := first; level <= last; level++ {
		// Longer waves would be arcs across the path. Shorter ones are the feathers within the arms.
		off, cell := float64(level)-middle, CellOf(level)
		part := geom.Smoothstep(0.7, 0, off) * math.Exp2(0.55*min(off, 0)) * geom.Smoothstep(-2.6, -1.8, off) * f.solver.detail(level)
		if part < 0.02 || pace > fastestPace(level) {
			continue
		}
		turn := frequencyOf(level) * math.Sqrt(float64(int(1)<<pace)) * timeStep
		f.wakes = append(f.wakes, wake{
			stroke: s, pace: pace, level: level, lead: s.Through.Mul(min(leading*length, s.Radius) / s.Through.Len()),
			height: height * part * speed * timeStep / (2 * kernelWidth * cell),
			every:  int64(geom.Clamp(min(0.4/turn, 0.8*cell/(speed*timeStep)), 1, 4)),
		})
	}
}

// paddle has a slow hull leave a ring at each of its strokes.
func (f *Field) paddle(s *Stroke, step int64) {
	speed := s.Through.Len()
	if speed >= wakeSpeed {
		return
	}
	level := int(geom.Clamp(levelOf(1.6*s.Radius)+0.5, 1, Levels-1))
	period := 2 * math.Pi / frequencyOf(level)
	at, moving := s.at(step)
	if !moving || (step+7*int64(s.Serial))%int64(period*stepRate+0.5) != 0 {
		return
	}
	share := geom.Smoothstep(wakeSpeed, paddlingSpeed, speed) * s.Felt * math.Sqrt(speed) * min(s.Radius/0.3+0.2, 1)
	for finer := range 2 {
		if height := -1.5 * share * CellOf(level-finer) * f.solver.detail(level-finer); height != 0 {
			f.pulses = append(f.pulses, pulse{at: at.Sub(f.Anchor), level: level - finer, height: height, seconds: 0.8 * period, left: 1, step: step + 1})
		}
	}
}

func (w *wake) press(f *Field, step int64) {
	if (step+int64(w.stroke.Serial))%w.every != 0 {
		return
	}
	at, moving := w.stroke.at(step)
	if !moving {
		return
	}
	f.press(w.pace, w.level, at.Sub(f.Anchor), w.lead, -w.height*float64(w.every))
}

// churn leaves foam in a hull's track: along each side, and thickest astern.
func (f *Field) churn(s *Stroke, step int64) {
	speed, radius := s.Through.Len(), geom.Clamp(0.75*s.Abeam, 0.4, widestFoam)
	every := int64(geom.Clamp(0.6*radius/(speed*timeStep), 1, 6))
	if (step+int64(s.Serial))%every != 0 {
		return
	}
	at, moving := s.at(step)
	share := s.churn() * 1.8 * min(speed*timeStep*float64(every)/radius, 1)
	if !moving || share == 0 {
		return
	}
	ahead := s.Through.Mul(1 / speed)
	abeam, sides := geom.Pt(-ahead.Y, ahead.X), int(min(s.Abeam/radius*1.2, 6))
	for i := -sides; i <= sides; i++ {
		// Each streak wanders, and comes in gouts.
		out, beat := float64(i)/max(float64(sides), 1), geom.Wrap(timeOf(step)*speed/(s.Radius+1), 200*math.Pi)+float64(s.Serial)+2.4*float64(i)
		wander, gout := 0.3*radius*math.Sin(1.1*beat), 1+0.3*math.Sin(2.3*beat)+0.2*math.Sin(3.7*beat)
		offset := abeam.Mul(0.9*s.Abeam*out + wander).Add(ahead.Mul(s.Ahead * (1.1*out*out - 0.7)))
		f.froth(at.Sub(f.Anchor), offset, radius, share*gout*(1-0.55*math.Abs(out)))
	}
}
