package viewport

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
)

// Canvas is an image that stands for a viewport's target: that itself, or a smaller one.
type Canvas struct {
	Image  *ebiten.Image
	Stride geom.Point // the pixels along each side of a texel
}

// Canvas returns the target as one.
func (v *Viewport) Canvas() Canvas { return Canvas{v.Target, geom.Square(1)} }

// FromPixels takes the viewport's pixels to the image's texels. Where only columns are left out, a texel stands for the
// first of its pixels.
func (c *Canvas) FromPixels() geom.Affine {
	return geom.Translate(geom.Pt((c.Stride.X-c.Stride.Y)/2, 0)).
		Then(geom.ScaleAxes(geom.Pt(1/c.Stride.X, 1/c.Stride.Y))).
		Then(geom.Translate(geom.PointOf(c.Image.Bounds().Min)))
}
