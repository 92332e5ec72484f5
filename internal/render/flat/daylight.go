package flat

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

const daylightShader gpu.File = "flat/daylight"

// daylightReach is how many metres the light of a strip's surface goes into the water round it.
const daylightReach = 8

// drawDaylight fills a layer beside the scene's copy with how near each pixel is to any strip's surface.
// It has no image if there is no strip.
func (p *Pass) drawDaylight(a *Area, scene *Scene, strips []strip) gpu.Layer {
	if len(strips) == 0 {
		return gpu.Layer{}
	}
	layer := scene.daylight
	shown, toTexels := a.ToMetres.Cover(layer.Pixels()), a.ToMetres.Inverse().Then(layer.FromPixels())
	p.mesh.Reset()
	for i := range strips {
		o := &strips[i].opening[0]
		line := geom.Box{Min: geom.Pt(o.From, o.Level), Max: geom.Pt(o.To, o.Level)}.Intersect(shown.Grow(daylightReach))
		if box := line.Grow(daylightReach).Intersect(shown); !line.Empty() && !box.Empty() {
			from, to := line.Min.Sub(a.ToMetres.Origin), line.Max.Sub(a.ToMetres.Origin)
			p.mesh.Quad(box, toTexels, ebiten.Vertex{ColorR: float32(from.X), ColorG: float32(to.X), ColorB: float32(from.Y)})
		}
	}
	p.programs.Clear(layer.Image, layer.Texels)
	program := gpu.Load(p.programs, daylightShader)
	program.SetAxes("TexelsToMetres", toTexels.Inverse())
	program.SetTexel("DaylightCorner", layer.Texels.Min)
	program.Draw(layer.Clipped(), &p.mesh, gpu.BlendMax())
	return layer
}
