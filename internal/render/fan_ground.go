package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// A 3D view keeps the ground in nested fields round the eye, each four times as coarse as the last.
const (
	reliefLevels  = 8
	finestRelief  = 0.14 // metres between nodes
	reliefSpacing = 120  // how many of those a level reaches out
)

// drawGround resamples the nested fields onto the fan, each for its own rows.
func (v *View) drawGround(job *Job) {
	f, b, perMetre := &v.fan, job.Water.Basin, job.Frame.Space.UnitsPerMetre
	eye, banks := job.ToMetres.Origin.Mul(perMetre), b.Banks(0)
	if banks.Empty() {
		banks = geom.Around(eye)
	}
	farthest := math.Hypot(max(eye.X-banks.Min.X, banks.Max.X-eye.X), max(eye.Y-banks.Min.Y, banks.Max.Y-eye.Y))/perMetre + 8
	p, from := job.Cache.program(kage.FanGround), 0
	f.bind(p)
	for level := 0; from < f.size.Y; level++ {
		spacing := finestRelief * math.Exp2(2*float64(level))
		reach := spacing * reliefSpacing
		to := int(geom.Clamp(f.row(reach), 0, float64(f.size.Y)))
		if level == reliefLevels-1 || reach > farthest {
			to = f.size.Y
		}
		if to <= from || level == 0 && to < f.size.Y && job.Quality == QualityLow {
			continue
		}
		lattice, pixels := b.Lattice(), nodePixels/(spacing*perMetre)
		toLocal := geom.Affine{X: geom.Pt(spacingFor(lattice.Pitch.X, pixels), 0), Y: geom.Pt(0, spacingFor(lattice.Pitch.Y, pixels)), Origin: lattice.Origin}
		// Past the banks nothing changes, so the field stops there and its edge carries on.
		within := banks.Grow((8 + 8*spacing) * perMetre)
		covered := geom.Box{Min: within.Clamp(eye.Sub(square(reach * perMetre))), Max: within.Clamp(eye.Add(square(reach * perMetre)))}
		relief := &job.state.reliefs[level]
		relief.relief = true
		relief.update(job, toLocal, covered)
		box := job.ToArea.Cover(covered)
		relief.bind(p, job, box)
		p.Set("FieldBox", box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
		p.Draw(v.ground.Image, v.grid(image.Pt(0, from), image.Pt(f.size.X, to-from), geom.Translate(geom.Pt(0, float64(from))), 0), ebiten.BlendCopy, [4]*ebiten.Image{1: relief.image})
		from = to
	}
}
