package components

import (
	"image/color"
	"math"

	"github.com/squall/squall/internal/pixels"
)

// Style is how a material is drawn.
type Style int

// The styles.
const (
	StyleNatural Style = iota // as a photograph
	StyleToon                 // flat bands and smooth lines
	StylePixel                // exact colours and lines of one pixel
	StyleMolten               // a swirling blend of the ramp, with bubbles
	StyleOverlay              // the game's own art, with ripples on it
)

// HasRamp reports whether the style takes its colours from the material's Ramp.
func (s Style) HasRamp() bool { return s != StyleNatural && s != StyleOverlay }

// Toon is flat bands of colour from shallow to deep, with an outline of foam, drawn rings and sparkles.
func Toon(shallow, deep color.Color) Material {
	ends := NewRamp(shallow, deep)
	if ends.Err() != nil {
		return drawn(StyleToon, ends)
	}
	near, far := ends.At(0), ends.At(1)
	// White would glare on a dark water.
	lightness := min(float64(luma(near))/170, 1)
	doubled := func(channel uint8) uint8 { return uint8(min(2*int(channel), 255)) }
	foam := pixels.Mix(color.RGBA{R: doubled(near.R), G: doubled(near.G), B: doubled(near.B)}, rgb(0xffffff), 0.1+0.9*lightness*lightness)
	return drawn(StyleToon, NewRamp(foam, near, pixels.Mix(near, far, 0.5), far))
}

// Pixel is pixel art in exactly these 2 to 8 colours, in any order: the lightest is foam, and the darkest is deep.
// With none it has four blues.
func Pixel(colors ...color.Color) Material {
	if len(colors) == 0 {
		return Pixel(rgb(0xe8fcff), rgb(0x68d0e8), rgb(0x3898d8), rgb(0x2868b8))
	}
	return drawn(StylePixel, NewRamp(colors...).lightestFirst())
}

// Overlay leaves the game's own water art as it is, and adds distortion, rings, wakes and reflections.
func Overlay() Material {
	m := Lake()
	m.Style, m.FoamWidth, m.Glint, m.EdgeSoftness, m.Swell = StyleOverlay, 0, 0, 0, 0
	m.FoamColor = rgb(0xffffff)
	return m
}

// Lava is thick and glowing, under a drifting crust.
func Lava() Material {
	m := drawn(StyleMolten, NewRamp(rgb(0xfff0a0), rgb(0xffb428), rgb(0xf45a10), rgb(0xb0200c), rgb(0x54181a), rgb(0x261519)))
	m.Glow, m.Crust, m.Murk, m.Viscosity = 1, 0.55, 1, 0.7
	m.Reflection, m.Glint, m.Shafts, m.Swell = 0, 0, 0, 0.04
	return m
}

// Acid is thin, green and glowing, and bubbles.
func Acid() Material {
	m := drawn(StyleMolten, NewRamp(rgb(0xf2ffb0), rgb(0xa8f038), rgb(0x58c820), rgb(0x22902c), rgb(0x146034)))
	m.Glow, m.Viscosity = 0.8, 0.15
	m.Reflection, m.Glint, m.Shafts = 0.4, 0, 0
	return m
}

// drawn returns a material of a ramp. Its natural fields match, for the view from under it and for a change of style.
func drawn(style Style, ramp Ramp) Material {
	m := Lake()
	m.Style, m.Ramp, m.FoamColor, m.DeepColor = style, ramp, ramp.At(0), ramp.At(MaxRamp)
	m.Foam, m.EdgeSoftness = 1, 0
	shallows := ramp.At(1)
	for i, channel := range [3]uint8{shallows.R, shallows.G, shallows.B} {
		m.Absorption[i] = 0.15 + 1.8*(1-float64(channel)/255)
	}
	return m
}

// naturalRamp returns the colours that a material has in the natural style.
func (m *Material) naturalRamp() Ramp {
	through := func(channel int) uint8 { return uint8(235 * math.Exp(-0.55*m.Absorption[channel])) }
	shallows := color.RGBA{R: through(0), G: through(1), B: through(2), A: 255}
	return NewRamp(m.FoamColor, shallows, pixels.Mix(shallows, m.DeepColor, 0.4), pixels.Mix(shallows, m.DeepColor, 0.7))
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}
