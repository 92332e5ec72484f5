package waves

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/polar"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/wavefield"
)

type polarViewer struct {
	*atlas
	grid *polar.Grid
	eye  geom.Point
}

func (v *polarViewer) Shows(box geom.Box, cell float64) (some, all bool) {
	box = box.Move(v.eye.Mul(-1))
	farthest := geom.Pt(max(-box.Min.X, box.Max.X), max(-box.Min.Y, box.Max.Y)).Len()
	some, all = shown(cell, v.grid.Spacing(math.Sqrt(box.DistanceSquared(geom.Point{}))), v.grid.Spacing(farthest))
	if !some || v.grid.Window(box, 1).Empty() {
		return false, false
	}
	return some, all
}

// DrawPolar draws the slope and the height at a polar grid's points. It returns the metres at the heights' full
// scale, or zero if no wave shows and the layer is not to be read.
func (p *Pass) DrawPolar(d *water.Draw, grid *polar.Grid, dst gpu.Layer) (heightRange float64) {
	p.polar, p.waves, p.foam = polarViewer{&p.atlas, grid, d.ToMetres.Origin}, nil, nil
	if d.Water.Frozen() || !p.gather(d, &p.polar) || len(p.waves) == 0 {
		return 0
	}
	third := Third{HeightRange: d.Layer.Field.Tallest() + 0.001}
	p.beginMesh(grid.Part(dst))
	p.drawOnGrid(key{Polar: true}, d, grid, dst, third, p.waves, 0, blendWaves())
	return third.HeightRange
}

// DrawCurvature draws that of the same waves, for caustics. It reports whether the layer is to be read.
func (p *Pass) DrawCurvature(d *water.Draw, grid *polar.Grid, dst gpu.Layer) bool {
	if len(p.waves) == 0 || d.Water.Material.Caustics == 0 {
		return false
	}
	p.beginMesh(grid.Part(dst))
	p.drawOnGrid(key{Polar: true}, d, grid, dst, Third{}, p.waves, 0, blendWaves())
	return true
}

// DrawFoam adds their foam to that of the masks.
func (p *Pass) DrawFoam(d *water.Draw, grid *polar.Grid, masks gpu.Layer) {
	if p.mesh.Reset(); len(p.foam) > 0 {
		p.drawOnGrid(key{Polar: true, Foam: true}, d, grid, masks, Third{}, p.foam, len(p.waves), gpu.BlendMaxAlpha())
	}
}

func (p *Pass) drawOnGrid(key key, d *water.Draw, grid *polar.Grid, dst gpu.Layer, third Third, patches []wavefield.Patch, firstSlot int, blend ebiten.Blend) {
	p.eachPart(d, patches, firstSlot, func(metres geom.Box, like ebiten.Vertex) {
		if points := grid.Window(metres, float64(dst.Stride)); !points.Empty() {
			texels := dst.FromPixels().Cover(geom.BoxOf(points)).Cells().Intersect(grid.Part(dst))
			p.mesh.Quad(geom.BoxOf(texels), geom.Identity(), like)
		}
	})
	program := p.load(key, dst, third)
	grid.Bind(program)
	program.Draw(dst.Image, &p.mesh, blend)
}
