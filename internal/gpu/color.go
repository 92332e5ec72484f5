package gpu

import (
	"image/color"
	"math"
)

// RGB is a colour in linear light.
type RGB [3]float64

// Linear undoes the sRGB curve of IEC 61966-2-1. It ignores alpha.
func Linear(c color.RGBA) RGB { return RGB{linear(c.R), linear(c.G), linear(c.B)} }

func linear(channel uint8) float64 {
	v := float64(channel) / 255
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

// Grey returns equal light in each channel.
func Grey(light float64) RGB { return RGB{light, light, light} }

// Times multiplies channel by channel.
func (c RGB) Times(d RGB) RGB { return RGB{c[0] * d[0], c[1] * d[1], c[2] * d[2]} }

// Mul scales the light.
func (c RGB) Mul(s float64) RGB { return c.Times(Grey(s)) }

// Add sums two lights.
func (c RGB) Add(d RGB) RGB { return RGB{c[0] + d[0], c[1] + d[1], c[2] + d[2]} }

// Max takes the greater of each channel.
func (c RGB) Max(d RGB) RGB { return RGB{max(c[0], d[0]), max(c[1], d[1]), max(c[2], d[2])} }

// Encoded undoes Linear, for channels from 0 to 1.
func (c RGB) Encoded() (encoded [3]float64) {
	for i, light := range c {
		if encoded[i] = 12.92 * light; light > 0.0031308 {
			encoded[i] = 1.055*math.Pow(min(light, 1), 1/2.4) - 0.055
		}
	}
	return encoded
}
