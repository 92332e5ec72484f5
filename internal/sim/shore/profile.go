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
	// CrestPlace is where the crest is across a wave.
	CrestPlace = 0.36
	// MaxLean is the farthest that a crest is thrown forward, in wave widths.
	MaxLean = 0.09
)

// The stages of a breaker's life: its crest pitches forward, the lip lands, and the tube falls in and leaves a bore,
// which is soon spent.
const (
	Pitching  = 0.37
	Landing   = 0.465
	Collapsed = 0.55
	Spent     = 0.9
)

// Profile is the life of a breaker. Each texel holds the upward offset in two bytes, from −½ to
// 1½ of the breaker's height, then the forward offset and the foam. A texel describes the water
// that is at its place, so nothing needs inverting. What the forward offset throws past the face is the lip.
type Profile [ProfileRows * ProfileCols]Texel

// offsetsAt returns those of the water at a place across the wave.
func offsetsAt(across, life float64) (forward, up float64) {
	swelling, hollow := geom.Smoothstep(0, Pitching+0.03, life), geom.Smoothstep(0.2, Pitching+0.03, life)
	fallen, spent := geom.Smoothstep(Landing, Collapsed+0.05, life), geom.Smoothstep(Landing, Spent, life)
	// The face is drawn up into a hollow wall. After breaking, the crest slumps into a bore with a long back.
	width, sharpness := geom.Lerp(geom.Lerp(0.17, hollowFace-0.45*roundedTop, hollow), 0.07, fallen), geom.Lerp(geom.Lerp(2, 1.2, hollow), 2.4, fallen)
	if across > CrestPlace {
		width, sharpness = geom.Lerp(0.2, 0.16, hollow)+0.12*fallen, geom.Lerp(2, 1.8, hollow)
	}
	hump := math.Exp(-math.Pow((math.Hypot(across-CrestPlace, roundedTop)-roundedTop)/width, sharpness))
	ends := geom.Smoothstep(0, 0.2, across) * geom.Smoothstep(1, 0.7, across)
	height := shoaling * swelling * (1 - 0.42*fallen - 0.36*spent) * geom.Smoothstep(1, 0.84, life)
	return MaxLean * swelling * swelling * hump * ends, height * (hump - troughShare) * ends
}

const (
	// shoaling is how much taller than the sea's waves a breaker stands, from trough to crest.
	shoaling = 1.2
	// hollowFace is the width of the face as it pitches, in that of the wave.
	hollowFace = 0.04
	// roundedTop is likewise that of its top.
	roundedTop = 0.026
	// troughShare is the part of that which is under the level.
	troughShare = 0.2
)

func foamAt(across, life float64) float64 {
	spilt := geom.Smoothstep(Landing-0.02, Landing+0.035, life)
	toe, trail := CrestPlace-0.125, geom.Lerp(0.03, 0.42, geom.Smoothstep(Landing-0.02, 0.75, life))
	front := geom.Smoothstep(toe-0.035, toe+0.015, across)
	behind := max(across-CrestPlace, 0)
	left := 0.5*math.Exp(-behind/0.07) + 0.55*math.Exp(-behind/trail)
	// The crest feathers before it breaks.
	feather := 0.4 * geom.Smoothstep(Pitching-0.02, Landing, life) * math.Exp(-math.Pow((across-CrestPlace)/0.018, 2))
	return max(spilt*front*left, feather) * geom.Smoothstep(1, 0.8, across) * geom.Smoothstep(1, 0.9, life)
}

// NewProfile generates the breaker.
func NewProfile() *Profile {
	profile := new(Profile)
	for i := range profile {
		across, life := float64(i%ProfileCols)/(ProfileCols-1), float64(i/ProfileCols)/(ProfileRows-1)
		forward, up := offsetsAt(across, life)
		height := uint16((up-ProfileLowest)*ProfileSteps + 0.5)
		profile[i] = Texel{uint8(height >> 8), uint8(height), uint8(forward/MaxLean*255 + 0.5), uint8(min(foamAt(across, life), 1)*255 + 0.5)}
	}
	return profile
}

// At returns the offsets, in the breaker's height and width, and the foam.
func (p *Profile) At(across, life float64) (forward, up, foam float64) {
	texel := bilinear(p[:], ProfileCols, ProfileRows, geom.Pt(across*(ProfileCols-1), life*(ProfileRows-1)))
	return texel.third * (MaxLean / 255), texel.wide/ProfileSteps + ProfileLowest, texel.fourth * (1.0 / 255)
}
