package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/kage"
)

// towardsSun returns the sun's direction as map X, map Y and up.
func towardsSun(light *components.Light) mgl64.Vec3 {
	bearing, height := geom.Heading(light.SunAzimuth), geom.Heading(light.SunElevation)
	return mgl64.Vec3{bearing.Y * height.X, -bearing.X * height.X, height.Y}
}

// glintRadiance is the sun's image at a Glint of 1, relative to white.
const glintRadiance = 90

func (v *View) drawTopDown(job *Job) {
	family := kage.TopDown
	if job.lively() {
		family = kage.Lively
		v.drawSurface(job)
	}
	open := family + (kage.TopDownOpen - kage.TopDown)
	images := [4]*ebiten.Image{v.scene.Image, job.field.image, v.ripples.draw(job), job.patterns()}
	banked, toTarget := job.variant(family), job.toTarget()
	v.mesh.Reset()
	v.openMesh.Reset()
	job.eachRun(job.field.visible, func(b *block) blockKind { return b.blockKind }, func(run geom.Box, kind blockKind) {
		mesh, like := &v.mesh, ebiten.Vertex{}
		if kind.flat {
			like.ColorR = float32(job.Water.Basin.Deepest())
		}
		if kind.open && banked == family {
			mesh = &v.openMesh
		}
		mesh.Quad(run, toTarget, like)
	})
	draw := func(id kage.Program, mesh *Mesh) {
		if len(mesh.indices) > 0 {
			p := job.Cache.program(id)
			job.bindTopDown(p)
			if id != open {
				p.Set("EdgeSharpness", 1/max(job.Water.Material.EdgeSoftness, 1e-6))
			}
			p.Draw(job.Target, mesh, ebiten.BlendCopy, images)
		}
	}
	draw(open, &v.openMesh)
	draw(banked, &v.mesh)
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
	hidden := ocean.SlopeVariance(j.Water.Sea.Bands[longerThan(j.Water.Sea.Bands, 4*surfacePixels*j.ToMetres.Stretch()):])
	p.Set("Ruffle", bends*bends/4, hidden/16)
	if j.lively() {
		j.bindLively(p)
	}

	p.setColor("Zenith", linear(light.Zenith).plus(j.flashes.light.scaled(0.4)))
	p.setColor("Horizon", linear(light.Horizon).plus(j.flashes.light.scaled(0.7)))
	toPhases := j.toWorld().Then(geom.Affine{X: geom.Pt(0.23, -0.11), Y: geom.Pt(0.14, 0.31), Origin: geom.Pt(0.05, 0.03).Mul(j.Frame.Time)})
	p.setAxes("SkyAxes", toPhases)
	p.Set("SkyPhases", geom.Wrap(toPhases.Origin.X, 2*math.Pi), geom.Wrap(toPhases.Origin.Y, 2*math.Pi))
	corner := pointOf(j.layout.sprites.Min)
	p.Set("Sprites", corner.X, corner.Y, flag(j.hasSprites())/float64(j.layout.spriteShrink))
}
