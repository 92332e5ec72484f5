package perspective

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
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
	labels water.Labels
	levels [reliefLevels]water.ShoreField
}

func (r *relief) close() {
	for i := range r.levels {
		r.levels[i].Close()
	}
}

// DrawGround resamples the nested fields onto the grid, each for its own rows. It returns an image as
// polar/ground.kage reads it, and the labels in it. Shade overwrites the image.
func (p *Pass) DrawGround(w *Placement) (*ebiten.Image, *water.Labels) {
	g, r := &w.Grid, p.reliefs.Of(w.Water)
	r.labels.Follow(w.Water.Basin)
	p.ground.Fit(image.Pt(g.Size.X, g.Size.Y+g.Every(chopStride).Y))

	metre, eye, banks := w.Frame.Space.UnitsPerMetre, w.underEye(), w.Water.Basin.Banks(0)
	if banks.Empty() {
		banks = geom.Around(eye)
	}
	toFarCorner := geom.Pt(max(eye.X-banks.Min.X, banks.Max.X-eye.X), max(eye.Y-banks.Min.Y, banks.Max.Y-eye.Y))
	farthest := toFarCorner.Len()/metre + bankInfluence

	program := gpu.Load(p.programs, groundShader)
	g.Bind(program)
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
		field.Relief = true
		field.Update(&w.Draw, &r.labels, water.NodeAxes(w.Water.Basin, geom.Square(water.NodePixels/(spacing*metre))), covered)

		positions := w.FromWater.Cover(covered)
		field.Bind(program, &w.Draw, positions)
		program.SetPoint("FieldMin", positions.Min)
		program.SetPoint("FieldMax", positions.Max)
		program.DrawGrid(p.ground.Image, image.Rect(0, from, g.Size.X, to), geom.Translate(geom.Pt(0, float64(from))), ebiten.BlendCopy)
		from = to
	}
	return p.ground.Image, &r.labels
}
