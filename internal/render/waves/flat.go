package waves

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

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
func (p *Pass) DrawFlat(d *water.Draw, dst gpu.Layer, heights bool) Picture {
	const texelsPerCell, coarsestStride = 2, 4
	pixels, spacing := dst.Pixels(), filtering*max(d.Footprint*float64(dst.Stride), d.Cell)
	pixels.Max = pixels.Max.Sub(geom.Square(2 * float64(dst.Stride))) // the filter reads one texel more
	p.flat = flatViewer{&p.atlas, d.ToMetres.Cover(pixels), spacing}
	if p.gather(d, &p.flat); len(p.waves)+len(p.foam) == 0 {
		return Picture{}
	}
	finest, stirred := math.Inf(1), geom.Nowhere()
	for _, parts := range [2][]part{p.waves, p.foam} {
		for i := range parts {
			finest, stirred = min(finest, parts[i].cell), stirred.Union(parts[i].box)
		}
	}
	toPixels := d.ToMetres.Inverse()
	toPixels.Origin = geom.Point{}
	if stride := int(min(finest/d.Footprint/texelsPerCell, coarsestStride)); stride > dst.Stride {
		dst.Stride = stride
	}
	drawn := Picture{Layer: dst, Stirred: toPixels.Cover(stirred).Intersect(pixels)}
	if heights {
		drawn.HeightRange = d.Layer.Field.Tallest()
	}

	// A texel's own centre is where it is shaded for.
	toTexels := toPixels.Then(dst.FromPixels()).Then(geom.Translate(geom.Square(0.5)))
	draw := func(key key, parts []part, blend ebiten.Blend) {
		for i := range parts {
			p.mesh.Quad(parts[i].box.Grow(d.Footprint*float64(dst.Stride)), toTexels, parts[i].like)
		}
		program := p.load(key, dst, drawn.HeightRange)
		program.SetAxes("PixelsToMetres", d.ToMetres)
		program.Set("Spacing", spacing)
		program.Draw(dst.Clipped(), &p.mesh, blend)
	}
	p.beginMesh(drawn.texelsOver(drawn.Stirred))
	draw(key{}, p.waves, blendWaves())
	if p.mesh.Reset(); len(p.foam) > 0 {
		draw(key{Foam: true}, p.foam, gpu.BlendMaxAlpha())
	}
	return drawn
}
