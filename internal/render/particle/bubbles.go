package particle

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

const bubbleShader gpu.File = "particle/bubbles"

const (
	// plumeBudget is how many a picture has before they are thinned.
	plumeBudget = 96
	// Bubbles fade away as a metre shrinks from the one of these numbers of shaded pixels to the other.
	wholeBubbles, leastBubbles = 7, 3
)

// DrawBubbles draws the opacity of a side-on layer's bubbles, for its shading to read. It returns the
// pixels that it has filled, and leaves the rest as they were.
func (p *Pass) DrawBubbles(d *water.Draw, dst gpu.Layer) geom.Box {
	pixel := max(1/d.Port.Focal, d.Cell)
	opacity := geom.Smoothstep(leastBubbles, wholeBubbles, 1/pixel)
	if dst.Image == nil || opacity == 0 {
		return geom.Box{}
	}
	inSight, crest := d.ToMetres.Cover(dst.Pixels()), d.Layer.TallestCrest()
	p.crowd.reset()
	for _, w := range d.Layer.Waters {
		for i := range w.Plumes {
			plume := &w.Plumes[i]
			centre, room := placePlume(d, w, plume, crest)
			age := ageOf(d.Frame, w, plume.Start)
			if box := plume.Extent(age).Intersect(room); !box.Empty() && box.Move(centre).Touches(inSight) {
				p.crowd.addOne(w, i, age/plume.Life(), plume.Seed)
			}
		}
	}
	if p.crowd.thin(plumeBudget); len(p.crowd.members) == 0 {
		return geom.Box{}
	}

	toTexels, filled := d.ToMetres.Inverse().Then(dst.FromPixels()), geom.Nowhere()
	p.mesh.Reset()
	for _, m := range p.crowd.members {
		plume := &m.water.Plumes[m.index]
		centre, room := placePlume(d, m.water, plume, crest)
		age := ageOf(d.Frame, m.water, plume.Start)
		box := plume.Extent(age).Grow(bubbleGirth(pixel)).Intersect(room).Move(centre)
		texel := toTexels.Apply(centre).Sub(geom.PointOf(dst.Texels.Min))
		dissolved := geom.Smoothstep(0.8, 1, age/plume.Life())
		p.mesh.Quad(box, toTexels, ebiten.Vertex{
			SrcX: float32(texel.X), SrcY: float32(texel.Y),
			ColorR: float32(plume.Radius), ColorG: float32(age), ColorB: float32(plume.Seed % seeds),
			ColorA:  float32(opacity * m.share * (1 - dissolved)),
			Custom0: float32(room.Min.X), Custom1: float32(room.Min.Y), Custom2: float32(room.Max.X), Custom3: float32(plume.Plunge),
		})
		filled = filled.Union(box)
	}
	texels := toTexels.Cover(filled.Intersect(inSight)).Cells().Intersect(dst.Texels)
	p.programs.Clear(dst.Image, texels)
	program := gpu.Load(p.programs, bubbleShader)
	program.SetAxes("TexelsToMetres", toTexels.Inverse())
	program.Set("PixelSize", pixel)
	program.Draw(dst.Clipped(), &p.mesh, ebiten.BlendSourceOver)
	return dst.FromPixels().Inverse().Cover(geom.BoxOf(texels))
}

// bubbleGirth returns the metres by which a bubble may stick out of its plume.
func bubbleGirth(pixel float64) float64 { return max(0.2, 5*pixel) }

// placePlume returns where the current has carried a plume's centre, in metres from the layer's origin, and
// its room from there. Under a surface that takes in the crests, since the water's shading cuts it to them.
func placePlume(d *water.Draw, w *frame.Water, plume *frame.Plume, crest float64) (centre geom.Point, room geom.Box) {
	carried := geom.Pt(plume.Drift*(d.Frame.Time-plume.Start), 0)
	room = plume.Room.Move(carried.Mul(-1))
	room.Min.Y -= gpu.If(plume.Room.Open, crest)
	return plume.Centre.Add(carried).Add(d.Frame.Space.Metres(w.Origin.Sub(d.Layer.Origin))), room
}
