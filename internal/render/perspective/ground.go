package perspective

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/shallows"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

// The ground is kept in nested fields round the eye, each four times as coarse as the last, as in a clipmap.
const (
	reliefLevels = 8
	finestRelief = 0.14 // metres between nodes
	reliefNodes  = 120  // how many of those a level reaches out
	// bankInfluence is the metres past the banks, and the nodes too, within which the ground may change.
	bankInfluence = 8
)

type relief struct {
	levels [reliefLevels]water.ShoreField
}

func (r *relief) close() {
	for i := range r.levels {
		r.levels[i].Close()
	}
}

// DrawGround resamples the nested fields onto the grid, each for its own rows. That is as
// polar/ground.kage reads it, until Shade overwrites it. It fills the surface's
// cover too, if that is needed, and makes room for its field.
func (p *Pass) DrawGround(w *Placement, surface *Surface) {
	g, r := &w.Grid, p.reliefs.Of(w.Layer)
	surface.Field = gpu.Layer{Texels: geom.RectAt(image.Pt(0, g.Size.Y+g.Every(chopStride).Y), g.Every(1)), Stride: 1}
	if w.Layer.Field.Stirred() {
		p.ground.Fit(surface.Field.Texels.Max)
	}
	if surface.Shallows = (shallows.Picture{}); w.Layer.Flows() {
		surface.Shallows = shallows.Lay(image.Pt(surface.Field.Texels.Max.X, 0), g.Size, 1)
	}
	p.ground.Fit(surface.Shallows.Texels().Union(image.Rect(0, 0, g.Size.X, surface.Field.Texels.Min.Y)).Max)
	surface.Field.Image, surface.Shallows.Edge.Image = p.ground.Image, p.ground.Image

	metre, eye, banks := w.Frame.Space.UnitsPerMetre, w.underEye(), w.Layer.Basin.Banks()
	obstacles := w.Frame.Solids.Bounds().Union(w.Frame.Roofs.Bounds())
	if obstacles = obstacles.Move(w.Layer.Origin.Mul(-1)).Intersect(w.Layer.Basin.Bounds()); !obstacles.Empty() {
		banks = banks.Union(obstacles)
	}
	if banks.Empty() {
		banks = geom.Around(eye)
	}
	toFarCorner := geom.Pt(max(eye.X-banks.Min.X, banks.Max.X-eye.X), max(eye.Y-banks.Min.Y, banks.Max.Y-eye.Y))
	farthest := toFarCorner.Len()/metre + bankInfluence

	for level, from := 0, 0; from < g.Size.Y; level++ {
		spacing := math.Ldexp(finestRelief, 2*level)
		reach := spacing * reliefNodes
		to := int(geom.Clamp(g.Row(reach), 0, float64(g.Size.Y)))
		if level == reliefLevels-1 || reach > farthest {
			to = g.Size.Y
		}
		if to <= from || level == 0 && to < g.Size.Y && w.Port.Quality == viewport.Low {
			continue
		}
		// Past the banks nothing changes, so the field stops there and its edge carries on.
		within, round := banks.Grow(bankInfluence*(1+spacing)*metre), geom.Around(eye).Grow(reach*metre)
		covered := geom.Box{Min: within.Clamp(round.Min), Max: within.Clamp(round.Max)}
		field := &r.levels[level]
		field.Update(&w.Draw, &p.workshop, nil, water.NodeAxes(w.Layer.Basin, geom.Square(water.NodePixels/(spacing*metre))), covered)

		ground := p.loadResampler(groundShader, w, field, covered)
		ground.Set("PerGroundRange", 1/w.groundRange())
		ground.DrawGrid(p.ground.Image, image.Rect(0, from, g.Size.X, to), geom.Translate(geom.Pt(0, float64(from))), ebiten.BlendCopy)
		if needsCover(w.Frame, w.Layer) {
			drawCover(p.loadResampler(coverShader, w, field, covered), w, surface.cover, from, to)
		}
		from = to
	}
}

// loadResampler returns a program with the uniforms of resample.kage set.
func (p *Pass) loadResampler(shader gpu.File, w *Placement, field *water.ShoreField, covered geom.Box) *gpu.Program {
	program, positions := gpu.Load(p.programs, shader), w.FromLayer.Cover(covered)
	w.Grid.Bind(program)
	field.Bind(program, &w.Draw, positions)
	program.SetPoint("FieldMin", positions.Min)
	program.SetPoint("FieldMax", positions.Max)
	return program
}

// drawCover fills the texels that stand for some rows of the grid.
func drawCover(program *gpu.Program, w *Placement, cover gpu.Layer, from, to int) {
	texels, first := w.Grid.Part(cover), (from+maskStride-1)/maskStride
	if to < w.Grid.Size.Y {
		texels.Max.Y = texels.Min.Y + (to+maskStride-1)/maskStride
	}
	texels.Min.Y += first
	program.Set("OwnLook", float64(w.Water.LookIndex))
	program.DrawGrid(cover.Image, texels, geom.Translate(geom.Pt(0, float64(first))).Then(geom.Scale(maskStride)), ebiten.BlendCopy)
}

// groundRange returns the metres of height that the ground's full scale stands for.
func (w *Placement) groundRange() float64 {
	return max(w.Layer.Basin.Deepest(), w.Layer.Basin.Highest()) + math.Abs(w.Water.Tide) + gpu.If(w.Layer.Flows(), 1)
}
