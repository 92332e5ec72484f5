// Package wavefield simulates the waves of splashes, wakes and moving solids on grids, where they meet
// banks. It works in metres and seconds, in steps that are fixed to the clock.
//
// From above and in 3D the waves are a Field. Each octave of wavelengths is a band with a grid of its own,
// on which a nine-point stencil with a spring matches the speed of both crests and groups. The stencil joins
// only neighbours that see each other, so no wave crosses land. The grids are the levels of a quadtree
// of tiles, and a tile has a band only while that is disturbed.
//
// Side-on the waves are a Section: one row of cells along each surface.
package wavefield

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
)

// Gravity is the Earth's, which waves keep to, in metres a second squared.
const Gravity = flow.Gravity

const (
	// stepRate is the steps in a second.
	stepRate = 60
	timeStep = 1.0 / stepRate
	// rounding is the share of a step by which a sum of ticks may overshoot one.
	rounding = 1e-3
	// Memory is the seconds of a long tick that are simulated. Waves from before them are dropped.
	Memory = 10
	// surveySteps is how often the disturbed area is found again.
	surveySteps = 4
	// fadeSurveys is how many of those waves take to leave when they go, and fading the share that is left after each.
	fadeSurveys = 7
	fading      = 0.62
	// notDenormal is added to every cell, since arithmetic on the faint edge of a wave would be slow.
	notDenormal = 1e-20
	// stillness is the height under which the water is at rest. It is more than rounding lets through a wall.
	stillness = 1e-7
)

// Wave is the surface at a point.
type Wave struct {
	Height, Rise float64
	Slope        geom.Point
	Foam         float64 // side-on
}

// clock keeps the steps just ahead of the game's time, so that the surface is between the last two.
type clock struct {
	step  int64   // that the state has reached
	share float32 // of the way to it from the one before
}

// stepAt returns the first step that is not before a time, but for rounding.
func stepAt(time float64) int64 { return int64(math.Ceil(time*stepRate - rounding)) }

func timeOf(step int64) float64 { return float64(step) / stepRate }

// runTo returns the step to reach for a time, and whether it has leapt over some that are past Memory.
func (c *clock) runTo(time float64) (last int64, leapt bool) {
	last = stepAt(time)
	c.share = float32(min(1-(float64(last)-time*stepRate), 1))
	if leapt = last-c.step > Memory*stepRate; leapt {
		c.step = last - Memory*stepRate
	}
	return last, leapt
}

// pool keeps what is freed for the next use, so that a warm tick allocates nothing.
type pool[T any] struct {
	spare []*T
	made  int
}

// take returns one that holds anything.
func (p *pool[T]) take() *T {
	if len(p.spare) == 0 {
		// It grows by a share of what it has, so that a need that creeps up seldom allocates.
		batch := make([]T, p.made/4+4)
		p.made += len(batch)
		p.spare = slices.Grow(p.spare, p.made)
		for i := range batch {
			p.spare = append(p.spare, &batch[i])
		}
	}
	last := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	return last
}

func (p *pool[T]) inUse() int { return p.made - len(p.spare) }

// free takes back what a pointer holds, if anything, and clears the pointer.
func (p *pool[T]) free(used **T) {
	if *used != nil {
		p.spare, *used = append(p.spare, *used), nil
	}
}
