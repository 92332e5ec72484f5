package frame

import (
	"image/color"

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
	// Burnt is the share of each fork that is gone from its tip. It goes on past 1 while the last
	// sparks fall, and rises by 1 in BurnTime seconds.
	Burnt, BurnTime float64
}

// Flash is the light that one bolt throws on everything. A place has the most of any, which can
// only fall while each of them does.
type Flash struct {
	At, Top  mgl64.Vec3 // the bolt's middle and its start, in upright metres
	Reach    float64    // the metres at which it is down to a half
	Color    color.RGBA
	Strength float64 // 0 to 1
}

// StrengthAt returns the flash's strength at a place.
func (f *Flash) StrengthAt(place mgl64.Vec3) float64 {
	return f.Strength * f.Reach * f.Reach / (f.Reach*f.Reach + f.At.Sub(place).LenSqr())
}
