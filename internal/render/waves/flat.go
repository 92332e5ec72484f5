package waves

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

// Flat is a field as it has been drawn for a view from above. It is zero if none shows.
type Flat struct {
	gpu.Layer
	Third
	// Stirred is the pixels outside which it is not to be read.
	Stirred geom.Box
}

// Bind sets the uniforms of layer.kage.
func (f *Flat) Bind(p *gpu.Program, d *water.Draw) {
	p.SetTexel("FieldCorner", f.Texels.Min)
	p.Set("FieldTexels", f.TexelsPerPixel())
	p.Set("FieldHeightRange", f.HeightRange)
	p.Set("FieldCurvatureRange", gpu.If(f.HeightRange == 0, curvatureRange))
	box := f.Stirred
	if f.Image == nil || d.Water.Frozen() {
		box = geom.Box{Min: geom.Square(1)}
	}
	p.Set("FieldBox", box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
}

type flatViewer struct {
	*atlas
	inSight geom.Box
	spacing float64
}

func (v *flatViewer) Shows(box geom.Box, cell float64) (some, all bool) {
	if !box.Touches(v.inSight) {
		return false, false
	}
	return shown(cell, v.spacing, v.spacing)
}

// DrawFlat draws into a layer whose first texel is at the work area's first pixel. It may use fewer of its
// texels, at a greater stride. With heights the layer holds those, and otherwise the curvature.
func (p *Pass) DrawFlat(d *water.Draw, dst gpu.Layer, heights bool) Flat {
	// Shading filters the layer linearly, so it wants more texels to a wave than a polar grid has.
	const caution, texelsPerCell, coarsestStride = 1.3, 2, 4
	pixels, spacing := dst.Pixels(), caution*d.Footprint*float64(dst.Stride)
	pixels.Max = pixels.Max.Sub(geom.Square(2 * float64(dst.Stride))) // the filter reads one texel more
	p.flat = flatViewer{&p.atlas, d.ToMetres.Cover(pixels), spacing}
	if !p.gather(d, &p.flat) {
		return Flat{}
	}
	finest, stirred := math.Inf(1), geom.Nowhere()
	toPixels := d.ToMetres.Inverse()
	toPixels.Origin = geom.Point{}
	cover := func(metres geom.Box, like ebiten.Vertex) {
		finest, stirred = min(finest, 1/float64(like.ColorB)), stirred.Union(metres)
	}
	p.eachPart(d, p.waves, 0, cover)
	p.eachPart(d, p.foam, len(p.waves), cover)
	if stride := int(min(finest/d.Footprint/texelsPerCell, coarsestStride)); stride > dst.Stride {
		dst.Stride = stride
	}
	drawn := Flat{Layer: dst, Stirred: toPixels.Cover(stirred).Intersect(pixels)}
	if heights {
		drawn.HeightRange = d.Layer.Field.Tallest()
	}

	// A texel's own centre is where it is shaded for.
	toTexels := dst.FromPixels().Then(geom.Translate(geom.Square(0.5)))
	texels := toTexels.Cover(drawn.Stirred).Grow(2).Cells().Intersect(dst.Texels)
	draw := func(key key, blend ebiten.Blend) {
		program := p.load(key, dst, drawn.Third)
		program.SetAxes("PixelsToMetres", d.ToMetres)
		program.Set("Spacing", spacing)
		program.Draw(dst.Clipped(), &p.mesh, blend)
	}
	fromMetres := toPixels.Then(toTexels)
	add := func(metres geom.Box, like ebiten.Vertex) {
		p.mesh.Quad(metres.Grow(d.Footprint*float64(dst.Stride)), fromMetres, like)
	}
	p.beginMesh(texels)
	p.eachPart(d, p.waves, 0, add)
	draw(key{}, blendWaves())
	if p.mesh.Reset(); len(p.foam) > 0 {
		p.eachPart(d, p.foam, len(p.waves), add)
		draw(key{Foam: true}, gpu.BlendMaxAlpha())
	}
	return drawn
}

// beginMesh starts with a quad that makes some texels flat.
func (p *Pass) beginMesh(texels image.Rectangle) {
	p.mesh.Reset()
	p.mesh.Quad(geom.BoxOf(texels), geom.Identity(), ebiten.Vertex{})
}
