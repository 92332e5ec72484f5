// Package normalmap turns a game's normal map into a tile of slopes.
package normalmap

import (
	"image"
	"image/color"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pixels"
)

// Size is the number of slopes along a side of a tile.
const Size = 256

// Slopes is a tile of the surface's gradient, row by row, with Y down.
type Slopes [Size * Size]geom.Point

// Bytes is the memory that a tile takes.
const Bytes = 16 * Size * Size

// Map is what a components.NormalMap holds.
type Map struct {
	slopes *Slopes
	cost   *budget.Cost
	err    error
}

// Bad carries a constructor's error to where the map is used.
func Bad(err error) Map { return Map{err: err} }

// Of keeps slopes as they are.
func Of(slopes *Slopes) Map { return Map{slopes: slopes, cost: &budget.Cost{GridBytes: Bytes}} }

// Err returns the constructor's error.
func (m Map) Err() error { return m.err }

// Slopes returns nil for the zero Map and for a bad one.
func (m Map) Slopes() *Slopes { return m.slopes }

// Costs returns those of the map's parts.
func (m Map) Costs() budget.Costs { return budget.Costs{m.cost} }

// Read resamples an image that tiles, averaging if it is larger than Size.
func Read(img image.Image) Map {
	source := pixels.Read(img, func(stored color.NRGBA64) geom.Point {
		const neutral = 128 * 0x101
		up := max(float64(stored.B)-neutral, neutral/8)
		return geom.Pt(neutral-float64(stored.R), float64(stored.G)-neutral).Mul(1 / up)
	})
	width, height := img.Bounds().Dx(), img.Bounds().Dy()
	at := func(x, y int) geom.Point { return source[(y+height)%height*width+(x+width)%width] }
	taps := (max(width, height) + Size - 1) / Size
	slopes := new(Slopes)
	for row := range Size * taps {
		for col := range Size * taps {
			u := (float64(col)+0.5)*float64(width)/float64(Size*taps) - 0.5
			v := (float64(row)+0.5)*float64(height)/float64(Size*taps) - 0.5
			x, y := geom.Floor(u), geom.Floor(v)
			top, bottom := at(x, y).Towards(at(x+1, y), u-float64(x)), at(x, y+1).Towards(at(x+1, y+1), u-float64(x))
			sum := &slopes[row/taps*Size+col/taps]
			*sum = sum.Add(top.Towards(bottom, v-float64(y)).Mul(1 / float64(taps*taps)))
		}
	}
	return Of(slopes)
}
