package render

import (
	"image/color"
	"math"

	"github.com/squall/squall/internal/geom"
)

func (j *Job) bindSnapping(p *Program) {
	toCells := geom.Scale(1)
	if j.PixelSize > 0 {
		toCells = j.ToArea.Inverse().Then(geom.Translate(j.Water.Origin)).Then(geom.Scale(1 / j.PixelSize))
	}
	back := toCells.Inverse()
	p.Set("SnapAxes", toCells.X.X, toCells.X.Y, toCells.Y.X, toCells.Y.Y, back.X.X, back.X.Y, back.Y.X, back.Y.Y)
	p.Set("SnapShift", geom.Wrap(toCells.Origin.X, 1), geom.Wrap(toCells.Origin.Y, 1))
}

func (j *Job) bindPalette(p *Program) {
	p.Set("Shades", float64(max(j.Shades-1, 0)))
	p.Set("PaletteSize", float64(len(j.Palette)))
	palette := p.Uniform("Palette", 3*MaxPalette)
	for i, c := range j.Palette {
		entry := channels(c)
		fill(palette[3*i:], entry[:]...)
	}
}

// finished returns a lit colour in sRGB, posterised or from the palette as finish_palette.kage would.
func (s *Settings) finished(c, light color.RGBA) [3]float64 {
	wanted := [3]float64{float64(c.R) * float64(light.R), float64(c.G) * float64(light.G), float64(c.B) * float64(light.B)}
	for i := range wanted {
		if wanted[i] /= 255 * 255; s.Shades > 0 {
			wanted[i] = math.Round(wanted[i]*float64(s.Shades-1)) / float64(s.Shades-1)
		}
	}
	chosen, least := wanted, math.Inf(1)
	for _, entry := range s.Palette {
		candidate, miss := channels(entry), 0.0
		for i, weight := range [3]float64{2, 4, 3} {
			miss += weight * (candidate[i] - wanted[i]) * (candidate[i] - wanted[i])
		}
		if miss < least {
			chosen, least = candidate, miss
		}
	}
	return chosen
}

func channels(c color.Color) [3]float64 {
	r, g, b, _ := c.RGBA()
	return [3]float64{float64(r) / 0xffff, float64(g) / 0xffff, float64(b) / 0xffff}
}
