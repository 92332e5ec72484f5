package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// A hull heaps up the water as it goes, and the waves that keep up with it make Kelvin's wedge. The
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

// stroke disturbs the water round a hull that is at a point of the field, for one step.
func (f *Field) stroke(s *Stroke, at geom.Point) {
	speed := min(s.Through.Len(), FastestWake)
	// Each hull has steps of its own for what need not be done at every one.
	beat := f.solver.step + 2*int64(s.Serial)
	share := geom.Smoothstep(paddlingSpeed, wakeSpeed, speed)
	if share < 1 {
		f.paddle(s, at, beat, 1-share)
	}
	if share == 0 {
		return
	}
	f.churn(s, at, beat)
	length, longest := cuspWave*speed*speed, max(longestTrueWave, 2.4*s.Radius)
	if length <= longest {
		f.wedge(s, at, beat, length, 0, share)
		return
	}
	// Just past the border between two paces it has both.
	const blending = 0.25
	pace := min(math.Log2(length/longest), paces-1)
	next := geom.Smoothstep(0, blending, pace-math.Floor(pace))
	for i, part := range [2]float64{1 - next, next} {
		if whole := int(pace) + i; part > 0 {
			f.wedge(s, at, beat, length/float64(int(1)<<whole), whole, share*part)
		}
	}
}

// wedge presses on the bands of one pace. It takes the length of the waves at the wedge's edge.
func (f *Field) wedge(s *Stroke, at geom.Point, beat int64, length float64, pace int, share float64) {
	const (
		steepness = 0.3  // the height of the tallest waves where they begin, over their length
		draught   = 0.62 // the most that it is of the hull's radius
		leading   = 0.3  // of their length, as the tallest lie a little inside the wedge
		// The levels that it has, in octaves from those waves. In a crowd, where the finest would be lost, it has fewer.
		finestAlone, finestInCrowd, coarsest = -2.6, -1.75, 0.62
		fewHulls, manyHulls                  = 6, 14
	)
	finest := geom.Lerp(finestAlone, finestInCrowd, geom.Smoothstep(fewHulls, manyHulls, float64(f.hulls)))
	speed, middle := min(s.Through.Len(), FastestWake), levelOf(length)
	first, last := levelsOver(middle, -finest, coarsest)
	for level := first; level <= last; level++ {
		// Slow waves cannot tell a push at every other move from a steady one.
		cell, every := CellOf(level), periodOf(pace, level)
		if pace < level-1 && speed*float64(2*every)*timeStep < 0.8*cell {
			every *= 2
		}
		if (beat+int64(level))&(every-1) != 0 || pace > fastestPace(level) || f.rough(pace, level, at) {
			continue
		}
		// Longer waves would be arcs across the path. Shorter ones are the feathers within the arms.
		off := float64(level) - middle
		part := geom.Smoothstep(coarsest, 0, off) * math.Exp2(0.4*min(off, 0)) * geom.Smoothstep(finest, finest+0.7, off) * f.solver.detail(level)
		if part > 0.02 {
			height := min(steepness*length, draught*max(s.Radius, 0.05)) * s.Felt * share * part
			crossed := speed * float64(every) * timeStep / (2 * kernelWidth * cell)
			f.press(pace, level, at, s.Through.Mul(min(leading*length, s.Radius)/s.Through.Len()), height*crossed)
		}
	}
}

// rough reports whether a band is already as rough as a crowd can make it. More sources then cost next to nothing.
func (f *Field) rough(pace, level int, at geom.Point) bool {
	t := f.find(level, tileOver(level, at))
	return t != nil && t.bands[pace] != nil && t.bands[pace].roughness > 1
}

// paddle has a slow hull leave a ring at each of its strokes.
func (f *Field) paddle(s *Stroke, at geom.Point, beat int64, share float64) {
	level := int(geom.Clamp(levelOf(1.6*s.Radius)+0.5, 1, Levels-1))
	period := 2 * math.Pi / frequencyOf(level)
	if (beat+5*int64(s.Serial))%int64(period*stepRate+0.5) != 0 {
		return
	}
	share *= s.Felt * math.Sqrt(s.Through.Len()) * min(s.Radius/0.3+0.2, 1)
	for _, level := range [2]int{level - 1, level} {
		if height := -1.5 * share * CellOf(level) * f.solver.detail(level); height != 0 && !f.rough(0, level, at) {
			f.pulses = append(f.pulses, pulse{at: at, current: s.Current, level: level, height: height, seconds: 0.8 * period, left: 1, step: f.solver.step + 1})
		}
	}
}

// churn leaves foam in a hull's track: along each side, and thickest astern.
func (f *Field) churn(s *Stroke, at geom.Point, beat int64) {
	speed, radius := s.Through.Len(), geom.Clamp(0.75*s.Abeam, 0.4, widestFoam)
	every := int64(geom.Clamp(0.6*radius/(speed*timeStep), 1, 6))
	churn := s.churn()
	// A crowd leaves it no whiter than one of them would.
	if churn == 0 || (beat+int64(s.Serial))%every != 0 || f.foamAt(at) > 1.2*churn {
		return
	}
	share, ahead := churn*1.8*min(speed*timeStep*float64(every)/radius, 1), s.Through.Mul(1/speed)
	abeam, sides := geom.Pt(-ahead.Y, ahead.X), int(min(s.Abeam/radius, 6))
	for i := -sides; i <= sides; i++ {
		// Each streak wanders, and comes in gouts.
		out, phase := float64(i)/max(float64(sides), 1), geom.Wrap(timeOf(beat)*speed/(s.Radius+1), 20*math.Pi)+2.4*float64(i)
		wander, gout := 0.3*radius*math.Sin(1.1*phase), 1+0.4*math.Sin(2.7*phase)
		offset := abeam.Mul(0.9*s.Abeam*out + wander).Add(ahead.Mul(s.Ahead * (1.1*out*out - 0.7)))
		f.froth(at, offset, radius, share*gout*(1-0.55*math.Abs(out)))
	}
}
