package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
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
	waves := v.ripples.draw(job, cache)
	p := cache.program(job.variant(kage.TopDown))
	m, light := &job.Water.Material, &job.Frame.Light
	job.bindWater(p)

	sun, eye := towardsSun(light), mgl64.Vec3{0, math.Sin(m.ViewTilt), math.Cos(m.ViewTilt)}
	facet := sun.Add(eye)
	facet = facet.Mul(-1 / max(facet.Z(), 1e-3))
	p.Set("Sun", sun[:]...)
	p.Set("Eye", eye[:]...)
	p.Set("Glint", facet.X(), facet.Y(), 1/max(m.GlintSize*m.GlintSize, 1e-6), m.Glint*glintRadiance)
	p.setColor("Zenith", linear(light.Zenith))
	p.setColor("Horizon", linear(light.Horizon))
	job.setLayers(p, "SkyClouds", layer{square(90), 0.4, geom.Pt(0.25, 0)})
	p.Set("EdgeSoftness", max(m.EdgeSoftness, 1e-6))
	if corner := pointOf(job.spriteCorner()); job.Sprites != nil {
		p.Set("Sprites", corner.X, corner.Y, 1)
	} else {
		p.Set("Sprites", 0, 0, 0)
	}

	v.mesh.Reset()
	job.coverBlocks(&v.mesh, job.field.visible, geom.Nowhere(), ebiten.Vertex{})
	p.Draw(job.Target, &v.mesh, ebiten.BlendCopy, [4]*ebiten.Image{v.scene.Image, job.field.image, waves, job.patterns(cache)})
}

// coverBlocks adds a quad for each block of a range that holds water or touches also, cut down to
// the work area.
func (j *Job) coverBlocks(m *Mesh, blocks image.Rectangle, also geom.Box, like ebiten.Vertex) {
	toTarget := j.toTarget()
	blocks = blocks.Intersect(j.field.visible)
	inSight := j.ToArea.Inverse().Cover(j.pixels().Grow(-1))
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		for x := blocks.Min.X; x < blocks.Max.X; x++ {
			box := j.field.boxOf(image.Pt(x, y)).Intersect(inSight)
			if !box.Empty() && (j.field.block(image.Pt(x, y)).wet || !box.Intersect(also).Empty()) {
				m.Quad(box, toTarget, like)
			}
		}
	}
}
