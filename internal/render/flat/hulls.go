package flat

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

const hullShader gpu.File = "flat/hull"

// hullReach is the metres from a body within which its outline can lie.
const hullReach = 0.75

// drawHulls fills the scene's layer with how near each pixel is to a body, and leaves it with no image if none shows.
func (p *Pass) drawHulls(a *Area, scene *Scene) {
	layer, metre := &scene.hulls, a.Frame.Space.UnitsPerMetre
	if layer.Image == nil {
		return
	}
	toTexels, inSight := a.FromLayer.Then(layer.FromPixels()), a.inSight()
	p.mesh.Reset()
	for i := range a.Frame.Hulls {
		h := &a.Frame.Hulls[i]
		centre, reach := h.Centre.Sub(a.Layer.Origin), geom.Pt(h.Reach(geom.Pt(1, 0)), h.Reach(geom.Pt(0, 1)))
		if box := (geom.Box{Min: centre.Sub(reach), Max: centre.Add(reach)}).Grow(hullReach * metre).Intersect(inSight); !box.Empty() {
			texel := toTexels.Apply(centre)
			p.mesh.Quad(box, toTexels, ebiten.Vertex{
				SrcX: float32(texel.X), SrcY: float32(texel.Y),
				ColorR: float32(h.Axis.X), ColorG: float32(h.Axis.Y), ColorB: float32(h.Half.X / metre), ColorA: float32(h.Half.Y / metre),
			})
		}
	}
	if p.mesh.Empty() {
		layer.Image = nil
		return
	}
	p.programs.Clear(layer.Image, layer.Texels)
	program := gpu.Load(p.programs, hullShader)
	program.SetAxes("TexelsToMetres", geom.Scale(float64(layer.Stride)).Then(a.ToMetres))
	program.Draw(layer.Clipped(), &p.mesh, gpu.BlendMax())
}

// bindHulls sets the uniforms of hulls.kage.
func (s *Scene) bindHulls(p *gpu.Program) {
	p.SetTexel("HullCorner", s.hulls.Texels.Min)
	p.Set("HullTexels", s.hulls.TexelsPerPixel())
}
