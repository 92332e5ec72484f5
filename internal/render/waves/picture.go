package waves

import (
	"image"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

// Picture is a field as it has been drawn for the pixels of a view. It is zero if none shows.
type Picture struct {
	gpu.Layer
	// HeightRange is the metres at the full scale of what it holds beside the slope. Zero has it hold the curvature.
	HeightRange float64
	// Stirred is the pixels outside which it is not to be read.
	Stirred geom.Box
}

// Bind sets the uniforms of layer.kage.
func (f *Picture) Bind(p *gpu.Program, d *water.Draw) {
	p.SetTexel("FieldCorner", f.Texels.Min)
	p.Set("FieldTexels", gpu.If(!d.Water.Frozen(), f.TexelsPerPixel()))
	p.Set("FieldHeightRange", f.HeightRange)
	p.Set("FieldCurvatureRange", gpu.If(f.HeightRange == 0, curvatureRange))
	p.Set("FieldBox", f.Stirred.Min.X, f.Stirred.Min.Y, f.Stirred.Max.X, f.Stirred.Max.Y)
}

// texelsOver returns those that the filter reads for some pixels.
func (f *Picture) texelsOver(pixels geom.Box) image.Rectangle {
	return f.FromPixels().Cover(pixels).Grow(1).Cells().Intersect(f.Texels)
}
