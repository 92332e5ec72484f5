package flat

import (
	"image"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/shallows"
	"github.com/squall/squall/internal/render/waves"
)

// seaPixels is the pixels along a texel of the sea's layers.
const seaPixels = 4

// small reports whether the area has so few pixels that it is likely to be enlarged, and can afford fine buffers.
func (a *Area) small() bool { return a.Pixels.Dx()*a.Pixels.Dy() <= 700*500 }

// Surface is the layers of the surface buffer from above, as surface.kage describes them. Other passes
// fill them: the rings' first, since that pass may spill over the rest.
type Surface struct {
	Rings         gpu.Layer
	HasRings      bool // whoever fills that layer sets this
	Sea, Flow     gpu.Layer
	HasSeaSurface bool // likewise
	Field         waves.Picture
	Shallows      shallows.Picture
}

// Surface lays out the surface buffer for a work area. Its rings' layer is flat wherever rings have not been drawn.
func (p *Pass) Surface(a *Area) Surface {
	p.ringed = p.ringed || len(a.Layer.Rings.All) > 0
	s := p.laySurface(a, 1)
	if !gpu.Fits(s.Flow.Texels.Union(s.Field.Texels).Union(s.Shallows.Texels()).Max) {
		s = p.laySurface(a, 2)
	}
	var sea image.Rectangle
	if slices.ContainsFunc(a.Layer.Looks, a.needsSeaSurface) {
		sea = s.Sea.Texels.Union(s.Flow.Texels)
	}
	if a.Layer.Field.Stirred() {
		sea = sea.Union(s.Field.Texels)
	}
	sea = sea.Union(s.Shallows.Texels())
	if used := s.Rings.Texels.Union(sea); !used.Empty() {
		p.surface.Fit(used.Max)
	}
	s.Field.Image, s.Shallows.Edge.Image = p.surface.Image, p.surface.Image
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
	return w.Sea.Active() || w.Current.Field() != nil || a.Frame.Air.Rain > 0
}

// laySurface makes all but the sea's layers coarser by a factor. Waves are also no finer than shading is.
func (p *Pass) laySurface(a *Area, coarseness int) Surface {
	ringStride, edgeStride := max(coarseness, min(a.sampling.X, 2)), 4*coarseness
	if a.small() && coarseness == 1 {
		edgeStride = 2
	}
	var rings image.Point
	if p.ringed {
		rings = geom.Shrink(a.Pixels.Size(), ringStride)
	}
	size := a.Pixels.Size().Div(seaPixels).Add(image.Pt(3, 3))
	sea := geom.RectAt(a.pastShorterSide(rings), size)
	aside := size.Sub(a.pastShorterSide(size))
	fieldStride := edgeStride / 2 * ringStride / coarseness
	field := geom.RectAt(sea.Min.Add(aside.Mul(2)), a.Pixels.Size().Div(fieldStride).Add(image.Pt(3, 3)))
	var flowing shallows.Picture
	if a.Layer.Flows() {
		used := sea.Union(field).Max
		flowing = shallows.Lay(a.pastShorterSide(used), a.Pixels.Size().Div(edgeStride).Add(image.Pt(3, 3)), edgeStride)
	}
	return Surface{
		Shallows: flowing,
		Field:    waves.Picture{Layer: gpu.Layer{Texels: field, Stride: fieldStride}},
		Rings:    gpu.Layer{Texels: image.Rectangle{Max: rings}, Stride: ringStride},
		Sea:      gpu.Layer{Texels: sea, Stride: seaPixels},
		Flow:     gpu.Layer{Texels: sea.Add(aside), Stride: seaPixels},
	}
}

// bind sets the uniforms of surface.kage and shallows.kage. A drawn style has those of the sea whether there is one or not.
func (s *Surface) bind(p *gpu.Program, a *Area, drawn bool) {
	s.bindShallows(p, a)
	p.Set("RingTexels", gpu.If(s.HasRings && !a.Water.Frozen(), 1/float64(s.Rings.Stride)))
	s.Field.Bind(p, &a.Draw)
	centres := geom.BoxOf(a.onScreen()).Grow(-0.5)
	p.SetPoint("FirstRingPixel", centres.Min)
	p.SetPoint("LastRingPixel", centres.Max)
	if !s.HasSeaSurface && !drawn {
		return
	}
	slope, height := a.SeaRange()
	p.SetTexel("SeaCorner", s.Sea.Texels.Min)
	p.SetTexel("FlowCorner", s.Flow.Texels.Min)
	p.Set("SlopeRange", slope)
	p.Set("HeightRange", gpu.If(s.HasSeaSurface && a.Water.Sea.Active() || !drawn, height))
	p.Set("RunUp", a.Water.Surf.RunUp)
	// From above only colour tells a crest, so it is lit fully at a lower height than in 3D.
	p.Set("PerCrestHeight", 1/max(0.55*a.Water.Sea.Height, 0.4))
}

func (s *Surface) bindShallows(p *gpu.Program, a *Area) {
	p.SetImage("Surface", s.Rings.Image)
	if a.Layer.Flows() {
		s.Shallows.Bind(p, &a.Draw)
		p.Set("ShallowsTexels", 1/float64(s.Shallows.Edge.Stride))
		p.SetBool("Walled", a.Water.Depth.Bed() == nil)
	}
}
