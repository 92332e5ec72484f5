package shore

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// The profile's columns run across one wave from its front to its back, and its rows through its life.
const (
	ProfileCols = 128
	ProfileRows = 64
	// ProfileLowest is the upward offset at zero, in the breaker's height, and ProfileSteps those to one such height.
	ProfileLowest = -0.5
	ProfileSteps  = 1 << 15
	// breaking is the point of its life at which a wave spills.
	breaking = 0.42
	// MaxLean is the farthest that a crest is thrown forward, in wave widths.
	MaxLean = 0.09
)

// Profile is the life of a breaker. Each texel holds the upward offset in two bytes, from −½ to
// 1½ of the breaker's height, then the forward offset and the foam. The forward offset has already
// been applied, so a texel describes the water that is at its place, and nothing needs inverting.
type Profile [ProfileRows * ProfileCols]Texel

// particle returns the offsets of the water that rests at a place across the wave.
func particle(rest, life float64) (forward, up float64) {
	swelling, spent := geom.Smoothstep(0, breaking, life), geom.Smoothstep(breaking, 0.85, life)
	hump := math.Exp(-math.Pow((rest-0.42)/geom.Lerp(0.2, 0.125, swelling), 2))
	// After breaking, the crest slumps into a bore with a long back.
	back := geom.Smoothstep(0.3, 0.5, rest) * geom.Smoothstep(1, 0.4, rest) * spent
	ends := geom.Smoothstep(0, 0.16, rest) * geom.Smoothstep(1, 0.75, rest)
	height := swelling * (1 - 0.72*spent) * geom.Smoothstep(1, 0.84, life)
	return MaxLean * swelling * swelling * hump * ends, height * (hump + 0.35*back*(1-hump) - 0.22) * ends
}

func foamAt(across, life float64) float64 {
	spilt := geom.Smoothstep(breaking-0.07, breaking+0.14, life)
	toe, trail := geom.Lerp(0.3, 0.235, spilt), geom.Lerp(0.02, 0.42, geom.Smoothstep(breaking-0.05, 0.8, life))
	front := geom.Smoothstep(toe-0.03, toe+0.015, across)
	left := 0.45*math.Exp(-max(across-0.33, 0)/0.06) + 0.6*math.Exp(-max(across-0.33, 0)/trail)
	return min(spilt*2, 1) * front * left * geom.Smoothstep(1, 0.8, across) * geom.Smoothstep(1, 0.9, life)
}

// NewProfile generates the breaker.
func NewProfile() *Profile {
	profile := new(Profile)
	for i := range profile {
		across, life := float64(i%ProfileCols)/(ProfileCols-1), float64(i/ProfileCols)/(ProfileRows-1)
		low, high := across, across+MaxLean
		for range 18 {
			if forward, _ := particle((low+high)/2, life); (low+high)/2-forward < across {
				low = (low + high) / 2
			} else {
				high = (low + high) / 2
			}
		}
		forward, up := particle(low, life)
		height := uint16((up-ProfileLowest)*ProfileSteps + 0.5)
		profile[i] = Texel{uint8(height >> 8), uint8(height), uint8(forward/MaxLean*255 + 0.5), uint8(min(foamAt(across, life), 1)*255 + 0.5)}
	}
	return profile
}

// At returns the offsets, in the breaker's height and width, and the foam.
func (p *Profile) At(across, life float64) (forward, up, foam float64) {
	texel := bilinear(p[:], ProfileCols, ProfileRows, geom.Pt(across*(ProfileCols-1), life*(ProfileRows-1)))
	return texel[2] / 255 * MaxLean, (texel[0]*256+texel[1])/ProfileSteps + ProfileLowest, texel[3] / 255
}
