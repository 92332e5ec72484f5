package frame

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/bolt"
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
	// Burnt is the share of each fork that is gone from its tip. It goes on past 1 while the last
	// sparks fall, and rises by 1 in BurnTime seconds.
	Burnt, BurnTime float64
}

// Flash is the light that lightning throws on everything. It comes from the brightest bolt.
type Flash struct {
	At, Top  mgl64.Vec3 // the bolt's middle and its start, in upright metres
	Reach    float64    // the metres at which it is down to a half
	Color    color.RGBA
	Strength float64 // 0 to 1
}

// StrengthAt returns the flash's strength at a distance from it.
func (f *Flash) StrengthAt(distance float64) float64 {
	if f.Strength == 0 {
		return 0
	}
	return f.Strength * f.Reach * f.Reach / (f.Reach*f.Reach + distance*distance)
}
