package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

const (
	// Levels is the number of grids. Each has cells twice as wide as the last.
	Levels     = 9
	finestCell = 1.0 / 16
	// middleNumber is the radians a cell at which a band's crests and groups are fitted to water's speeds.
	// From 0.7 to 2.3 its crests are within 5%.
	middleNumber = 1.15
	// WaveCells is the cells in such a wave.
	WaveCells = 2 * math.Pi / middleNumber

	// paces is how many gravities a band can have. Each is twice the last, and the first is the Earth's.
	paces = 7
	// slowPeriod is the steps in a move of most bands, and slowMove its seconds.
	slowPeriod = 2
	slowMove   = slowPeriod * timeStep
	// steepest is the height, in cells, at which a crest breaks.
	steepest = 0.42
	// deepCells is the depth past which a band does not feel the bed.
	deepCells = 3
)

// CellOf returns the width of a level's cells.
func CellOf(level int) float64 { return finestCell * float64(int(1)<<level) }

// levelOf returns the level, with a fraction, whose middle wave has a length.
func levelOf(wavelength float64) float64 { return math.Log2(wavelength / (WaveCells * finestCell)) }

// frequencyOf returns that of a level's middle wave on deep water, in radians a second.
func frequencyOf(level int) float64 { return math.Sqrt(Gravity * middleNumber / CellOf(level)) }

// periodOf returns the steps from one move of a band to its next. Most waves are slow enough to move at every
// other, which halves their cost.
func periodOf(pace, level int) int64 {
	if pace > min(level+1, 3) && pace != foamKind {
		return 1
	}
	return slowPeriod
}

// movesAt reports whether a band moves on from a step. Levels take turns, so that every step costs the same.
func movesAt(pace, level int, step int64) bool {
	return periodOf(pace, level) == 1 || (step+int64(level))&1 == 0
}

// turnOf returns the radians that a band's middle wave turns through in a move.
func turnOf(pace, level int) float64 {
	return math.Sqrt(Gravity*middleNumber*float64(int(1)<<pace)/CellOf(level)) * float64(periodOf(pace, level)) * timeStep
}

// tallestOf returns the height that no source takes a level's waves past. A splash's jet comes near it.
func tallestOf(level int) float64 { return min(7*steepest*CellOf(level), 0.35+0.25*CellOf(level)) }

// fastestPace returns the greatest at which a level's steps are stable.
func fastestPace(level int) int { return min(level+3, paces-1) }

// thickness is what a viscosity does to waves.
type thickness struct {
	gravity float64 // the share of it that is left
	damping float64 // as a share of the critical
}

func thicknessOf(viscosity float64) thickness {
	return thickness{gravity: 1 - 0.85*viscosity, damping: 0.6 * viscosity * viscosity}
}

// keptOf returns the share of a velocity that is left after some seconds, if heights decay at a rate.
func keptOf(rate, seconds float64) float32 { return float32(1 / (1 + 2*rate*seconds)) }

// response is how one cell moves in a slow move:
//
//	next = now + kept·(now − before) + gravity·(stiffness·(the sum under [1 4 1]⊗[1 4 1]) − spring·now)
type response struct {
	stiffness, spring, kept float32
	perBreaking             float32 // one over the square of the height at which a crest breaks
}

// responseOf fits ω² = a + b·L, where L is the stencil's Laplacian, to the tangent of ω² = gk·tanh(kh). slope is
// that of the bed.
func responseOf(level int, depth, slope, viscosity float64) response {
	const (
		laplacian = 1.18303 // 2 − 2·cos(middleNumber)
		growth    = 1.82553 // its derivative
		// A wake's tallest waves lie a little inside its wedge. Groups that are so much quick put them at Kelvin's angle.
		quickening = 1.055
	)
	cell, thick, tanh := CellOf(level), thicknessOf(viscosity), 1.0
	cells := min(depth/cell, deepCells)
	if cells < deepCells {
		tanh = math.Tanh(middleNumber * cells)
	}
	square := middleNumber * tanh
	b := min(quickening*(tanh+middleNumber*cells*(1-tanh*tanh))/growth, square/laplacian)
	a, scale := square-b*laplacian, Gravity*thick.gravity/cell*slowMove*slowMove

	// A wave that climbs a beach grows too short for its grid, which would turn it back. It is spent first, by
	// as much as its speed falls. A steep bank is crossed too soon for that, and reflects.
	const friction, spending = 0.004, 4.0
	frequency := frequencyOf(level)
	beach := min(spending*slope*math.Sqrt(Gravity/depth)/2, 0.6*frequency) * geom.Smoothstep(0.9, 0.3, cells)
	rate := frequency*frequency/560 + frequency*(0.015+thick.damping*math.Sqrt(thick.gravity*tanh)) + beach + friction/max(depth, 0.01)*(1-tanh)
	breaking := max(min(steepest*cell, 0.39*depth), 0.015)
	return response{
		stiffness: float32(scale * b / 6), spring: float32(scale * (a + 6*b)),
		kept: keptOf(rate, slowMove), perBreaking: float32(1 / (breaking * breaking)),
	}
}
