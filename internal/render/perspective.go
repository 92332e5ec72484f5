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
	"github.com/squall/squall/internal/pattern"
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

func (v *View) drawWatersIn3D(pass *Pass) error {
	if err := cmp.Or(fits(pass.Target.Bounds().Size()), fits(pass.layersSize())); err != nil {
		return err
	}
	v.clearDepths(pass)
	v.submerged = false
	// A ray meets the nearer level first, so that one goes on top.
	v.order = append(v.order[:0], pass.Frame.Waters...)
	defer clear(v.order)
	eye, space, skyMapped := pass.Perspective.Eye.Y(), pass.Frame.Space, false
	slices.SortStableFunc(v.order, func(a, b *frame.Water) int { return cmp.Compare(math.Abs(b.Level-eye), math.Abs(a.Level-eye)) })
	for _, water := range v.order {
		job := &v.job
		*job = Job{Pass: pass, Water: water, ToMetres: geom.Moving(geom.Pt(pass.lens.eye.X(), pass.lens.eye.Y()).Sub(space.Metres(water.Origin)))}
		job.ToArea = geom.Scaling(1 / space.UnitsPerMetre).Then(job.ToMetres.Inverse())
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
	return nil
}

// pixelsOf returns the part of the picture that a water may cover.
func (v *View) pixelsOf(job *Job) geom.Box {
	f, l, box := &v.fan, &job.lens, job.outline()
	if f.under || math.Abs(f.eye) < f.waves+1 && box.Grow(1).Holds(geom.Point{}) && f.eye < f.waves {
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
	mesh, corner := v.over(pixels.Intersect(geom.Box{Max: pass.lens.size}), geom.Scaling(1)), pass.Target.Bounds().Min
	copyImage(v.scene.Image, pass.Target, mesh, geom.Moving(pointOf(corner)), ebiten.DrawTrianglesOptions{Blend: ebiten.BlendCopy})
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
	images[0], images[3] = v.scene.Image, job.patterns(job.Cache)
	job.bindOptics(p)
	job.bindMirror(p)
	if side < 0 {
		p.Set("BedLevel", -job.Water.Basin.Depth(job.ToMetres.Origin.Mul(job.Frame.Space.UnitsPerMetre)))
	}
	if shrink == 1 {
		p.Draw(job.Target, v.over(pixels, job.Pass.toTarget()), ebiten.BlendCopy, images)
		return
	}
	half := geom.Scaling(0.5)
	v.shrunk.fit(job.Target.Bounds().Size().Div(2).Add(image.Pt(2, 2)))
	v.clear(v.shrunk.Image, cellsOver(half.Cover(pixels).Grow(2)), job.Cache)
	p.Draw(v.shrunk.Image, v.over(half.Cover(pixels), geom.Scaling(1)), ebiten.BlendCopy, images)
	v.enlarge(job.Pass, pixels, shrink, ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear})
}

// sunRadiance is the sun's light on a surface square to it, at a Glint of 1, relative to white.
const sunRadiance = 3.5

func (j *Job) bindOptics(p *Program) {
	m, water, sun := &j.Water.Material, j.Water, towardsSun(&j.Frame.Light)
	j.bindMaterial(p)
	j.bindFlash(p)
	j.bindRain(p)
	p.Set("Sun", sun[:]...)
	p.Set("Optics", m.FresnelFloor, m.Reflection, m.Glint*sunRadiance, 1/max(m.EdgeSoftness, 1e-4))
	p.Set("Bending", m.Refraction, m.MaxRefraction, reliefOf(water.Basin), 1/max(0.7*water.Sea.Height, 0.5))
	p.Set("Haze", flag(j.Frame.Light.Visibility > 0)/max(j.Frame.Light.Visibility, 1))
	p.Set("CausticFade", 70/m.DetailSize)
	p.Set("LayerShare", 0.62)

	variance := 0.0
	for _, b := range water.Sea.Bands {
		variance += 4 * math.Pi * math.Pi * b.Height * b.Height / (b.Wavelength * b.Wavelength)
	}
	p.Set("SeaSlopes", j.fanSlopes()*255/127, variance, 1/math.Log2(2+5*water.Sea.Period*water.Sea.Period), m.GlintSize*m.GlintSize/3)
	shares := [2]float64{math.Sqrt2 / 2, math.Sqrt2 / 2}
	if field := water.Current.Field(); field != nil {
		seconds, share := j.flowPhases()
		p.Set("FlowPhases", seconds[0]*field.Fastest*255/127, seconds[1]*field.Fastest*255/127, 1, share)
		shares = [2]float64{share / math.Hypot(share, 1-share), (1 - share) / math.Hypot(share, 1-share)}
	} else {
		p.Set("FlowPhases", 0, 0, 0, 0.58)
	}
	j.bindRuffles(p, shares)

	along, size := water.Sea.Direction, m.FoamSize
	stretch := 1 + geom.Smoothstep(0, 0.5, water.Sea.Height)*0.7
	j.setLayers(p, "Streaks",
		layer{geom.Pt(0.5*stretch, 0.5).Mul(size), along + 0.12, geom.Pt(0.1, 0.02)},
		layer{geom.Pt(0.17, 0.15).Mul(size), along - 0.2, geom.Pt(0.05, -0.03)},
		layer{geom.Pt(1.5*stretch*stretch, 1.5).Mul(size), along, geom.Pt(0.2, 0)})
	p.Set("StreakFade", 130/size)
}

func (j *Job) bindRuffles(p *Program, shares [2]float64) {
	m, wind := &j.Water.Material, j.Water.Sea.Direction-math.Pi/2
	var layers [4]layer
	turns, fades := p.Uniform("RuffleTurn", 16), p.Uniform("RuffleFade", 12)
	// The widest layer only stands in for the others far away, where they are gone.
	for i, ruffle := range [4]struct{ size, turn, speed, slope, from float64 }{
		{0.13, 0.9, 0.55, 0.75, 0}, {0.43, 0.42, -0.75, 0.9, 0}, {0.9, -0.3, 1, 0.8, 0}, {3.1, 0.15, 1.7, 0.55, 0.006},
	} {
		size, slope := m.DetailSize*ruffle.size, m.Detail*ruffle.slope*shares[i%2]
		layers[i] = layer{square(size), wind + ruffle.turn, geom.Pt(0.15, 1).Mul(m.DetailSpeed * ruffle.speed)}
		turn := geom.Turning(layers[i].turn).Then(geom.Scaling(slope * pattern.SlopeRange * 255 / 127))
		fill(turns[4*i:], turn.X.X, turn.X.Y, turn.Y.X, turn.Y.Y)
		fill(fades[3*i:], 1/max(ruffle.from*m.DetailSize, 1e-9), 42/size, slope*slope)
	}
	j.setLayers(p, "Ruffles", layers[:]...)
}
