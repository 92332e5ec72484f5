package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/kage"
)

// towardsSun returns the sun's direction as map X, map Y and up.
func towardsSun(light *components.Light) mgl64.Vec3 {
	bearing, height := geom.Heading(light.SunAzimuth), geom.Heading(light.SunElevation)
	return mgl64.Vec3{bearing.Y * height.X, -bearing.X * height.X, height.Y}
}

// glintRadiance is the sun's image at a Glint of 1, relative to white.
const glintRadiance = 90

func (v *View) drawTopDown(job *Job, cache *Cache) {
	family := kage.TopDown
	if job.lively() {
		family = kage.Lively
		v.drawSurface(job, cache)
	}
	open := family + (kage.TopDownOpen - kage.TopDown)
	images := [4]*ebiten.Image{v.scene.Image, job.field.image, v.ripples.draw(job, cache), job.patterns(cache)}
	draw := func(id kage.Program, wanted func(*block) bool) {
		v.mesh.Reset()
		job.coverBlocks(&v.mesh, job.field.visible, func(b *block) bool { return wanted(b) && !b.flat }, ebiten.Vertex{})
		job.coverBlocks(&v.mesh, job.field.visible, func(b *block) bool { return wanted(b) && b.flat }, ebiten.Vertex{ColorR: float32(job.Water.Basin.Deepest())})
		if len(v.mesh.indices) > 0 {
			p := cache.program(id)
			job.bindTopDown(p)
			if id != open {
				p.Set("EdgeSharpness", 1/max(job.Water.Material.EdgeSoftness, 1e-6))
			}
			p.Draw(job.Target, &v.mesh, ebiten.BlendCopy, images)
		}
	}
	if id := job.variant(family); id != family {
		draw(id, func(b *block) bool { return b.wet })
		return
	}
	draw(open, func(b *block) bool { return b.open })
	draw(family, func(b *block) bool { return b.wet && !b.open })
}

func (j *Job) bindTopDown(p *Program) {
	m, light := &j.Water.Material, &j.Frame.Light
	j.bindWater(p)
	sun, eye := towardsSun(light), mgl64.Vec3{0, math.Sin(m.ViewTilt), math.Cos(m.ViewTilt)}
	facet := sun.Add(eye)
	facet = facet.Mul(-1 / max(facet.Z(), 1e-3))
	p.Set("Sun", sun[:]...)
	p.Set("Eye", eye[:]...)
	p.Set("Glint", facet.X(), facet.Y(), 1/max(m.GlintSize*m.GlintSize, 1e-6), m.Glint*glintRadiance)
	bends := m.Detail * 2 * math.Pi * pattern.WaveletCycles / m.DetailSize
	hidden := 0.0
	for _, b := range j.Water.Sea.Bands[longerThan(j.Water.Sea.Bands, 4*surfacePixels*j.ToMetres.Stretch()):] {
		hidden += 4 * math.Pi * math.Pi * b.Height * b.Height / (b.Wavelength * b.Wavelength)
	}
	p.Set("Ruffle", bends*bends/4, hidden/16)
	if j.lively() {
		j.bindLively(p)
	}

	p.setColor("Zenith", linear(light.Zenith).plus(j.flash().scaled(0.4)))
	p.setColor("Horizon", linear(light.Horizon).plus(j.flash().scaled(0.7)))
	toPhases := j.toWorld().Then(geom.Affine{X: geom.Pt(0.23, -0.11), Y: geom.Pt(0.14, 0.31), Origin: geom.Pt(0.05, 0.03).Mul(j.Frame.Time)})
	p.setAxes("SkyAxes", toPhases)
	p.Set("SkyPhases", geom.Wrap(toPhases.Origin.X, 2*math.Pi), geom.Wrap(toPhases.Origin.Y, 2*math.Pi))
	if corner := pointOf(j.spriteCorner()); j.hasSprites() {
		p.Set("Sprites", corner.X, corner.Y, 1)
	} else {
		p.Set("Sprites", 0, 0, 0)
	}
}

// coverBlocks adds quads over the wanted blocks of a range, cut down to the work area.
func (j *Job) coverBlocks(m *Mesh, blocks image.Rectangle, wanted func(*block) bool, like ebiten.Vertex) {
	toTarget, toLocal := j.toTarget(), j.ToArea.Inverse()
	blocks = blocks.Intersect(j.field.visible)
	inSight := toLocal.Cover(j.pixels().Grow(-1))
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		from := blocks.Min.X
		for x := from; x <= blocks.Max.X; x++ {
			if x < blocks.Max.X && wanted(j.field.block(image.Pt(x, y))) {
				continue
			}
			// Runs overlap a little, so that no crack opens between them under a turned camera.
			// Shading a pixel twice gives the same colour.
			run := geom.Box{Min: j.field.boxOf(image.Pt(from, y)).Min, Max: j.field.boxOf(image.Pt(x-1, y)).Max}
			if run = run.Grow(toLocal.Stretch() / 4).Intersect(inSight); x > from && !run.Empty() {
				m.Quad(run, toTarget, like)
			}
			from = x + 1
		}
	}
}
