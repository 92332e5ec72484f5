package viewport

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

const enlargeShader gpu.File = "viewport/enlarge"

// Reduced is a picture that is shaded at one pixel in every stride along each side, and then enlarged.
type Reduced struct{ *gpu.Buffer }

// Prepare makes room for a viewport's picture, with a rim for filtering to read.
func (r *Reduced) Prepare(port *Viewport, stride int) {
	r.Fit(port.Bounds().Size().Div(stride).Add(image.Pt(3, 3)))
}

// Enlarge draws the picture over some of the target's pixels.
func (r *Reduced) Enlarge(programs *gpu.Library, port *Viewport, pixels geom.Box, stride int, filter ebiten.Filter, blend ebiten.Blend) {
	p := gpu.Load(programs, enlargeShader)
	p.SetImage("Small", r.Image)
	p.SetTexel("LastTexel", geom.Shrink(port.Bounds().Size(), stride).Sub(image.Pt(1, 1)))
	p.Set("TexelsPerPixel", 1/float64(stride))
	p.SetBool("Filtered", filter == ebiten.FilterLinear)
	port.Draw(p, pixels, blend)
}
