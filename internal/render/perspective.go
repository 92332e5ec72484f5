package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// perspective is what only a 3D view needs.
type perspective struct {
	fan                   fan
	order                 []*frame.Water
	layers, ground, spare buffer
	shrunk                buffer // the water at half the resolution, at low quality
	waterDepth            buffer
	depthFor              lens // and depthTick say which picture waterDepth belongs to
	submerged             bool // the lens is wholly under water
	depthTick             uint64
}

func (v *View) drawWatersIn3D(pass *Pass) {
	v.clearDepths(pass)
	v.submerged = false
	// A ray meets the nearer level first, so that one goes on top.
	v.order = append(v.order[:0], pass.Frame.Waters...)
	defer clear(v.order)
	eye, space, skyMapped := pass.Perspective.Eye.Y(), pass.Frame.Space, false
	slices.SortStableFunc(v.order, func(a, b *frame.Water) int { return cmp.Compare(math.Abs(b.Level-eye), math.Abs(a.Level-eye)) })
	for _, water := range v.order {
		job := &v.job
		*job = Job{Pass: pass, Water: water, ToMetres: geom.Translate(geom.Pt(pass.lens.eye.X(), pass.lens.eye.Y()).Sub(space.Metres(water.Origin)))}
		job.ToArea = geom.Scale(1 / space.UnitsPerMetre).Then(job.ToMetres.Inverse())
		if !v.fan.lay(job) {
			continue
		}
		pixels := v.pixelsOf(job)
		if pixels.Empty() {
			continue
		}
		if v.layers.fit(pass.layersSize()); !skyMapped {
			v.drawSkyMap(pass)
			v.drawCloudsOnSkyMap(pass, water.Level/space.UnitsPerMetre)
			skyMapped = true
		}
		v.begin(job)
		v.drawFan(job)
		v.scene.fit(pass.Target.Bounds().Size())
		// Refraction reaches at most halfway to an edge of the picture, and never far.
		v.copyPixels(pass, pixels.Grow(pass.lens.size.Y/8))
		if v.fan.over {
			v.drawMirror(job)
			v.shade(job, kage.OverWater, 1, pixels)
		}
		if v.fan.under {
			v.submerged = !v.fan.over
			v.shade(job, kage.UnderWater, -1, pixels)
		}
	}
}

// pixelsOf returns the part of the picture that a water may cover.
func (v *View) pixelsOf(job *Job) geom.Box {
	f, l, box := &v.fan, &job.lens, job.outline()
	if f.under || math.Abs(f.eye) < f.waves && box.Grow(1).Holds(geom.Point{}) {
		return geom.Box{Max: l.size}
	}
	top := max(f.waves, min(f.high, beachHeight))
	pixels := l.cover(mgl64.Vec3{box.Min.X, box.Min.Y, f.low - f.eye}, mgl64.Vec3{box.Max.X, box.Max.Y, top - f.eye})
	if f.eye > top {
		pixels = pixels.Intersect(l.belowHorizon(1))
	}
	return pixels
}

func (v *View) copyPixels(pass *Pass, pixels geom.Box) {
	mesh, corner := v.over(pixels.Intersect(geom.Box{Max: pass.lens.size}), geom.Scale(1)), pass.Target.Bounds().Min
	copyImage(v.scene.Image, pass.Target, mesh, geom.Translate(pointOf(corner)), ebiten.DrawTrianglesOptions{Blend: ebiten.BlendCopy})
}

func (v *View) shade(job *Job, family kage.Program, side float64, pixels geom.Box) {
	v.drawHorizon(job, side)
	v.drawDepths(job, side, pixels)
	id := job.variant(family)
	shrink, p := 1.0, job.Cache.program(id)
	if job.Quality == QualityLow && id == family {
		shrink = 2
	}
	images := v.bindCast(p, job, side, shrink)
	images[0], images[3] = v.scene.Image, job.patterns()
	job.bindOptics(p)
	job.bindMirror(p)
	if side < 0 {
		p.Set("BedLevel", -job.Water.Basin.Depth(job.ToMetres.Origin.Mul(job.Frame.Space.UnitsPerMetre)))
	}
	if shrink == 1 {
		p.Draw(job.Target, v.over(pixels, job.Pass.toTarget()), ebiten.BlendCopy, images)
		return
	}
	half := geom.Scale(0.5)
	v.shrunk.fit(job.Target.Bounds().Size().Div(2).Add(image.Pt(2, 2)))
	v.clear(v.shrunk.Image, cellsOver(half.Cover(pixels).Grow(2)), job.Cache)
	p.Draw(v.shrunk.Image, v.over(half.Cover(pixels), geom.Scale(1)), ebiten.BlendCopy, images)
	v.enlarge(job.Pass, pixels, shrink, ebiten.FilterLinear, ebiten.BlendSourceOver)
}
