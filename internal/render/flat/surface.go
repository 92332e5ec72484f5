package flat

import (
	"image"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// seaPixels is the pixels along a texel of the sea's layers.
const seaPixels = 4

// Surface is the layers of the surface buffer from above, as surface.kage describes them. Other passes
// fill them: the rings' first, since that pass may spill over the rest.
type Surface struct {
	Rings         gpu.Layer
	HasRings      bool // whoever fills that layer sets this
	Sea, Flow     gpu.Layer
	HasSeaSurface bool // likewise
}

// Surface lays out the surface buffer for a work area. Its rings' layer is flat wherever rings have not been drawn.
func (p *Pass) Surface(a *Area) Surface {
	s := laySurface(a, 1)
	if !gpu.Fits(s.Flow.Texels.Max) {
		s = laySurface(a, 2)
	}
	a.foamy = slices.ContainsFunc(a.Layer.Waters, func(w *frame.Water) bool { return len(w.Puffs) > 0 })
	var sea image.Rectangle
	if slices.ContainsFunc(a.Layer.Looks, a.needsSeaSurface) {
		sea = s.Sea.Texels.Union(s.Flow.Texels)
	}
	p.surface.Fit(s.Rings.Texels.Union(sea).Max)
	s.Rings.Image, s.Sea.Image, s.Flow.Image = p.surface.Image, p.surface.Image, p.surface.Image

	if p.seaTexels.Overlaps(s.Rings.Texels) { // a smaller work area has had its sea there
		p.programs.Clear(p.surface.Image, p.seaTexels)
		p.seaTexels = image.Rectangle{}
	}
	p.seaTexels = p.seaTexels.Union(sea)
	return s
}

// HasSeaSurface reports whether the regime in hand needs the sea's layers.
func (a *Area) HasSeaSurface() bool { return a.needsSeaSurface(a.Water) }

func (a *Area) needsSeaSurface(w *frame.Water) bool {
	return w.Sea.Active() || w.Current.Field() != nil || a.foamy || a.Frame.Rain.Strength > 0
}

func laySurface(a *Area, ringStride int) Surface {
	rings := geom.Shrink(a.Pixels.Size(), ringStride)
	size := a.Pixels.Size().Div(seaPixels).Add(image.Pt(3, 3))
	sea := geom.RectAt(a.pastShorterSide(rings), size)
	return Surface{
		Rings: gpu.Layer{Texels: image.Rectangle{Max: rings}, Stride: ringStride},
		Sea:   gpu.Layer{Texels: sea, Stride: seaPixels},
		Flow:  gpu.Layer{Texels: sea.Add(size.Sub(a.pastShorterSide(size))), Stride: seaPixels},
	}
}

// bind sets the uniforms of surface.kage.
func (s *Surface) bind(p *gpu.Program, a *Area) {
	p.SetImage("Surface", s.Rings.Image)
	p.Set("RingTexels", gpu.If(s.HasRings, 1/float64(s.Rings.Stride)))
	centres := geom.BoxOf(a.onScreen()).Grow(-0.5)
	p.SetPoint("FirstRingPixel", centres.Min)
	p.SetPoint("LastRingPixel", centres.Max)
	if !s.HasSeaSurface {
		return
	}
	slope, height := a.SeaRange()
	p.SetTexel("SeaCorner", s.Sea.Texels.Min)
	p.SetTexel("FlowCorner", s.Flow.Texels.Min)
	p.Set("SlopeRange", slope)
	p.Set("HeightRange", height)
	p.Set("RunUp", a.Water.Surf.RunUp)
	// From above only colour tells a crest, so it is lit fully at a lower height than in 3D.
	p.Set("PerCrestHeight", 1/max(0.55*a.Water.Sea.Height, 0.4))
}
