// Package ringload is the load of ripples that the benchmarks time and the accuracy test checks.
package ringload

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
)

const (
	// ScreenMetres is the screen's height. Radii reach 1/12 of it, and rings are 1/144 of it wide.
	ScreenMetres = 36.0
	// Lifetime is the seconds in which a ring reaches that radius.
	Lifetime = 3.0
)

// Ripple returns the nth of an endless series, of which live are alive at any time after Lifetime.
// Centres spread evenly over an area of this many pixels, and amplitudes from 0.01 to 0.15 m.
func Ripple(n, live int, area geom.Point) components.Ripple {
	// Steps of irrational size fill a range evenly however many are taken.
	even := func(step float64) float64 { return math.Mod(0.5+step*float64(n), 1) }
	return components.Ripple{
		Centre:    components.Vec{even(0.8191725134) * area.X, even(0.6710436067) * area.Y},
		Start:     (float64(n) + 0.5) * Lifetime / float64(live),
		Amplitude: 0.01 + 0.14*even(0.5497004779),
		Frequency: 12, // the top of the article's range, and so the hardest to draw accurately
		Speed:     ScreenMetres / 12 / Lifetime,
		Width:     ScreenMetres / 144,
		Lifetime:  Lifetime,
	}
}
