package particle

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/polar"
	"github.com/squall/squall/internal/render/water"
)

// patchOf returns the map from the unit disc to where a puff has spread to, and its opacity.
func patchOf(puff *frame.Puff, time float64) (geom.Affine, float64) {
	age, stride := time-puff.Start, puff.Along.Len()
	radius := puff.Radius * (1.3 + 0.9*math.Sqrt(age))
	length := max(radius, 3*stride)
	// It is thickest in its first second. Neighbours overlap, so each adds less the longer it is.
	left := 1 - age/frame.PuffLife
	opacity := puff.Strength * left * left * (0.5 + 0.6*math.Exp(-age)) * 1.9 * stride / length
	return geom.ScaleAxes(geom.Pt(length, radius)).Then(geom.Along(puff.Along.Mul(1/stride), puff.Centre)), opacity
}

// eachPatch visits the patches of a layer's puffs, in metres from its origin.
func eachPatch(d *water.Draw, visit func(patch geom.Affine, opacity float64)) {
	for _, w := range d.Layer.Waters {
		for i := range w.Puffs {
			patch, opacity := patchOf(&w.Puffs[i], d.Frame.Time)
			patch.Origin = patch.Origin.Add(d.Frame.Space.Metres(w.Origin.Sub(d.Layer.Origin)))
			visit(patch, opacity)
		}
	}
}

// DrawFoamFlat adds the puffs over some pixels to the foam of a sea layer, for a view from above.
func (p *Pass) DrawFoamFlat(d *water.Draw, dst gpu.Layer, pixels geom.Box) {
	inSight := d.ToMetres.Cover(pixels.Grow(2 * float64(dst.Stride)))
	toTexels := d.ToMetres.Inverse().Then(dst.FromPixels()).Then(geom.Translate(geom.Square(0.5)))
	p.mesh.Reset()
	eachPatch(d, func(patch geom.Affine, opacity float64) {
		if inSight.Grow(patch.Stretch()).Holds(patch.Origin) {
			p.mesh.Disc(patch.Then(toTexels), ebiten.Vertex{ColorA: float32(opacity)})
		}
	})
	p.drawFoam(dst)
}

// DrawFoamPolar adds them to the foam of the masks on a polar grid.
func (p *Pass) DrawFoamPolar(d *water.Draw, grid *polar.Grid, dst gpu.Layer) {
	toTexels := dst.FromPixels().Then(geom.Translate(geom.Square(0.5)))
	p.mesh.Reset()
	eachPatch(d, func(patch geom.Affine, opacity float64) {
		patch.Origin = patch.Origin.Sub(d.ToMetres.Origin)
		// Round the eye the grid is too curved for a quad.
		opacity *= geom.Smoothstep(1.5, 2.5, patch.Origin.Len()/patch.Stretch())
		middle := grid.Bearing(patch.Origin)
		if opacity == 0 || !grid.MayFace(middle) {
			return
		}
		corners := p.mesh.Disc(patch, ebiten.Vertex{ColorA: float32(opacity)})
		for n := range corners {
			q := geom.Pt(float64(corners[n].DstX), float64(corners[n].DstY))
			texel := toTexels.Apply(geom.Pt(grid.Column(geom.Turn(middle, grid.Bearing(q), 1)), grid.Row(q.Len())))
			corners[n].DstX, corners[n].DstY = float32(texel.X), float32(texel.Y)
		}
	})
	p.drawFoam(dst)
}

func (p *Pass) drawFoam(dst gpu.Layer) {
	if !p.mesh.Empty() {
		gpu.Load(p.programs, foamShader).Draw(dst.Clipped(), &p.mesh, gpu.BlendAddAlpha())
	}
}
