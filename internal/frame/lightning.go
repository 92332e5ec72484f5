package frame

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/sim/bolt"
)

// Lightning is a bolt at one moment of its life. Its points are in upright metres.
type Lightning struct {
	bolt.Bolt
	Color color.RGBA
	Width float64 // metres
	// Slender keeps it thin on the screen however near it is, as the glare of real lightning stays.
	Slender bool
	// Grown is the place in the growth that the leader has come to.
	Grown float64
	// Channel is the brightness of the shapes, and Branches that of the forks; 1 is a steady burn.
	Channel, Branches float64
	// Shimmer is the share by which the shapes' brightness varies along them, in a wave of this phase.
	Shimmer, ShimmerPhase float64
	// Flare is the light where its roots land, from 1 at a stroke to 0.
	Flare float64
	// Burnt is the share of the burning of its branches that is over. It goes on past 1 while the last
	// sparks fall, and rises by 1 in BurnTime seconds.
	Burnt, BurnTime float64
	Landing
}

// Flash is the light that one bolt throws on everything. A place has the most of any, which can
// only fall while each of them does.
type Flash struct {
	At, Top  mgl64.Vec3 // the bolt's middle and its start, in upright metres
	Reach    float64    // the metres at which it is down to a half
	Color    color.RGBA
	Strength float64 // 0 to 1
	Landing
}

// Landing is where a bolt of weather with no focus comes down. Such a bolt stands for one in every place, so a
// view may draw it elsewhere. Any other bolt's is zero.
type Landing struct {
	Foot mgl64.Vec3
	// Spread is the weather's reach, in metres.
	Spread float64
}

// Near returns the shift along the ground that brings the foot within its spread of a place.
func (l *Landing) Near(place mgl64.Vec3) (shift mgl64.Vec3) {
	for axis := range 2 {
		if period := 2 * l.Spread; period > 0 {
			shift[axis] = period * math.Round((place[axis]-l.Foot[axis])/period)
		}
	}
	return shift
}

// StrengthAt returns the flash's strength at a place.
func (f *Flash) StrengthAt(place mgl64.Vec3) float64 {
	gap := f.At.Add(f.Near(place)).Sub(place)
	return f.Strength * f.Reach * f.Reach / (f.Reach*f.Reach + gap.LenSqr())
}
