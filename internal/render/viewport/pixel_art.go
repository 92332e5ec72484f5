package viewport

import (
	"image/color"
	"math"

	"github.com/squall/squall/internal/gpu"
)

// MaxPalette is the most colours in a palette.
const MaxPalette = 64

// The weights of each channel's gap, in finding the nearest colour.
const (
	redWeight   = 2
	greenWeight = 4
	blueWeight  = 3
)

// PixelArt is plugin.PixelArt.
type PixelArt struct {
	Size    float64
	Shades  int
	Palette color.Palette
}

// On reports whether any of it is set.
func (a *PixelArt) On() bool { return a.Size > 0 || a.Limited() }

// Limited reports whether it limits the colours.
func (a *PixelArt) Limited() bool { return a.Shades > 0 || len(a.Palette) > 0 }

// BindPalette sets the uniforms of viewport/palette.kage.
func (a *PixelArt) BindPalette(p *gpu.Program) {
	p.Set("ShadeSteps", float64(max(a.Shades-1, 0)))
	p.Set("PaletteSize", float64(len(a.Palette)))
	palette := p.Floats("Palette", 3*MaxPalette)
	for i, c := range a.Palette {
		entry := channels(c)
		gpu.Fill(palette[3*i:], entry[:]...)
	}
}

// Quantize returns an sRGB colour as palette.kage would.
func (a *PixelArt) Quantize(lit [3]float64) [3]float64 {
	for i := range lit {
		if steps := float64(a.Shades - 1); steps > 0 {
			lit[i] = math.Round(lit[i]*steps) / steps
		}
	}
	nearest, least := lit, math.Inf(1)
	for _, entry := range a.Palette {
		candidate, miss := channels(entry), 0.0
		for i, weight := range [3]float64{redWeight, greenWeight, blueWeight} {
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
