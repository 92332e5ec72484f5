package ocean

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

const gravity = 9.81

// spectrum is JONSWAP (Hasselmann et al. 1973), which with γ = 1 is Pierson–Moskowitz.
type spectrum struct {
	alpha, peak, gamma float64
	// forced is the share of the way to the fuller tail of a sea that a strong wind drives.
	forced float64
}

// spectrumOf takes a positive wind, and a fetch that is zero for a fully developed sea.
func spectrumOf(wind, fetch float64) spectrum {
	forced := geom.Smoothstep(5, 14, wind)
	developed := spectrum{alpha: 0.0081, peak: 0.877 * gravity / wind, gamma: 1, forced: forced}
	if fetch == 0 {
		return developed
	}
	// The two peaks meet at a dimensionless fetch of 15,800. The shapes are blended just before it.
	reach := gravity * fetch / (wind * wind)
	grown := geom.Smoothstep(1e4, 1.58e4, reach)
	return spectrum{
		alpha:  geom.Lerp(0.076*math.Pow(reach, -0.22), developed.alpha, grown),
		peak:   max(22*math.Cbrt(gravity*gravity/(wind*fetch)), developed.peak),
		gamma:  geom.Lerp(3.3, 1, grown),
		forced: forced,
	}
}

// at returns the variance of height per unit of angular frequency.
func (s spectrum) at(omega float64) float64 {
	width := 0.07
	if omega > s.peak {
		width = 0.09
	}
	off, ratio := (omega/s.peak-1)/width, s.peak/omega
	return s.alpha * gravity * gravity * math.Pow(omega, -5) * math.Exp(-1.25*ratio*ratio*ratio*ratio) * math.Pow(s.gamma, math.Exp(-off*off/2))
}

// tailGain steepens the waves that ride on the peak's. Measured, they fall off as ω⁻⁴ and not ω⁻⁵ (Donelan et al. 1985),
// up to a few times its frequency.
func (s spectrum) tailGain(omega float64) float64 {
	ratio := omega / s.peak
	return 1 + s.forced*2.1*geom.Smoothstep(1.3, 3, ratio)*geom.Smoothstep(13, 4.5, ratio)
}

// Frequency returns a wave's radians a second in water of a depth, or in deep water if that is zero.
func Frequency(wavelength, depth float64) float64 {
	k := 2 * math.Pi / wavelength
	if depth == 0 {
		return math.Sqrt(gravity * k)
	}
	return math.Sqrt(gravity * k * math.Tanh(k*depth))
}

// The cascades run from 2.4 km down to 0.3 m in quarter octaves.
const (
	cascades = 53
	longest  = 2400
)

func wavelengthOf(cascade float64) float64 { return longest * math.Exp2(-cascade/4) }

// wavelengths holds those of the whole cascades, which every sea reads at every tick.
var wavelengths = func() (table [cascades]float64) {
	for cascade := range table {
		table[cascade] = wavelengthOf(float64(cascade))
	}
	return table
}()

// heights shares the spectrum out, and returns the standard deviation of each cascade. Odd cascades
// are used only near the peak, where they place it finely and keep any one tile from standing out.
func (s spectrum) heights(depth float64) (heights [cascades]float64) {
	const steps = 4
	var plain, steepened float64
	for cascade := range cascades {
		for step := range steps {
			from := float64(cascade) - 0.5 + float64(step)/steps
			low, high := Frequency(wavelengthOf(from), depth), Frequency(wavelengthOf(from+1.0/steps), depth)
			variance := s.at((low+high)/2) * (high - low)
			gain := s.tailGain((low + high) / 2)
			heights[cascade] += variance * gain
			plain, steepened = plain+variance, steepened+variance*gain
		}
	}
	for cascade := 1; cascade < cascades; cascade += 2 {
		octaves := math.Log2(Frequency(wavelengthOf(float64(cascade)), depth) / s.peak)
		// Their loop is narrow, so just past the peak a whole one would stand out as a second peak.
		given := heights[cascade] * max(geom.Smoothstep(0.35, 0.6, math.Abs(octaves-0.1)), 0.4*geom.Smoothstep(0.06, 0.2, octaves))
		heights[cascade-1], heights[cascade], heights[cascade+1] = heights[cascade-1]+given/2, heights[cascade]-given, heights[cascade+1]+given/2
	}
	for cascade, variance := range heights {
		heights[cascade] = math.Sqrt(variance * plain / max(steepened, 1e-300)) // the significant height stays JONSWAP's
	}
	return heights
}
