package components

import (
	"image/color"

	"github.com/squall/squall/internal/check"
)

// Light is the sun and the sky that water reflects. It never relights what the game has drawn.
// Colours are sRGB, alpha unused. The zero Light is Daylight().
type Light struct {
	// SunElevation is the sun's angle above the horizon, in radians.
	SunElevation float64
	// SunAzimuth is its bearing in radians: 0 is up the map (−Y, or −Z in 3D) and π/2 is +X.
	SunAzimuth float64
	// Sun colours glints, caustics and shafts. Black turns them off.
	Sun color.RGBA
	// Zenith and Horizon are the sky's colours overhead and low down.
	Zenith, Horizon color.RGBA
	// Ambient lights the water's own colour and its foam. White shows them as the material has them.
	Ambient color.RGBA
	// Visibility is the metres over which haze hides most of the water in a 3D view. Zero is no haze.
	Visibility float64
	// Wisps is the share of the sky that thin, high cloud covers, 0 to 1.
	Wisps float64
}

// Daylight is a clear late morning.
func Daylight() Light {
	return Light{
		SunElevation: 1.05, SunAzimuth: -0.75,
		Sun:        color.RGBA{R: 255, G: 247, B: 228, A: 255},
		Zenith:     color.RGBA{R: 92, G: 150, B: 226, A: 255},
		Horizon:    color.RGBA{R: 208, G: 230, B: 248, A: 255},
		Ambient:    color.RGBA{R: 255, G: 255, B: 255, A: 255},
		Visibility: 14000, Wisps: 0.4,
	}
}

// Validate names the first bad field.
func (l *Light) Validate() error {
	f := check.Fields{Of: "Light"}
	f.Range("SunElevation", l.SunElevation, -1.571, 1.571)
	f.Range("SunAzimuth", l.SunAzimuth, -check.Far, check.Far)
	f.ZeroOrRange("Visibility", l.Visibility, 1, check.Far)
	f.Range("Wisps", l.Wisps, 0, 1)
	return f.Err
}
