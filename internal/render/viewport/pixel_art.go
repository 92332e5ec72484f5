package viewport

import (
	"image/color"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// MaxPalette is the most colours in a palette.
const MaxPalette = 64

// The weights of each channel's gap, in finding the nearest colour.
const (
	RedWeight   = 2
	GreenWeight = 4
	BlueWeight  = 3
)

// PixelArt is plugin.PixelArt.
type PixelArt struct {
	Size    float64
	Shades  int
	Palette color.Palette
}

// On reports whether any of it is set.
func (a *PixelArt) On() bool { return a.Size > 0 || a.Shades > 0 || len(a.Palette) > 0 }

// bayerSide is the big pixels along a side of the pattern that pixel art blends two waters with.
const bayerSide = 4

// BindBigPixels sets the uniforms of big_pixels.kage, given the map from the shader's pixels to the game's.
func (v *Viewport) BindBigPixels(p *gpu.Program, toMap geom.Affine) {
	toCells := geom.Identity()
	if size := v.PixelArt.Size; size > 0 && v.Flat {
		toCells = toMap.Then(geom.Scale(1 / size))
	}
	p.SetAxes("PixelsToCells", toCells)
	p.SetAxes("CellsToPixels", toCells.Inverse())
	p.SetPoint("OriginCell", toCells.Origin.Wrap(bayerSide))
}

// BindPalette sets the uniforms of water/palette.kage.
func (a *PixelArt) BindPalette(p *gpu.Program) {
	p.Set("ShadeSteps", float64(max(a.Shades-1, 0)))
	p.Set("PaletteSize", float64(len(a.Palette)))
	palette := p.Floats("Palette", 3*MaxPalette)
	for i, c := range a.Palette {
		entry := channels(c)
		gpu.Fill(palette[3*i:], entry[:]...)
	}
}

// Tint returns a colour under a light, in sRGB, quantised as palette.kage would.
func (a *PixelArt) Tint(c, light color.RGBA) [3]float64 {
	lit := [3]float64{float64(c.R) * float64(light.R), float64(c.G) * float64(light.G), float64(c.B) * float64(light.B)}
	for i := range lit {
		lit[i] /= 255 * 255
		if steps := float64(a.Shades - 1); steps > 0 {
			lit[i] = math.Round(lit[i]*steps) / steps
		}
	}
	nearest, least := lit, math.Inf(1)
	for _, entry := range a.Palette {
		candidate, miss := channels(entry), 0.0
		for i, weight := range [3]float64{RedWeight, GreenWeight, BlueWeight} {
			miss += weight * (candidate[i] - lit[i]) * (candidate[i] - lit[i])
		}
		if miss < least {
			nearest, least = candidate, miss
		}
	}
	return nearest
}

func channels(c color.Color) [3]float64 {
	r, g, b, _ := c.RGBA()
	return [3]float64{float64(r) / 0xffff, float64(g) / 0xffff, float64(b) / 0xffff}
}
