package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// cloudMapSize is the side of the clouds' part of the sky's map.
const cloudMapSize = 112

// drawCloudsOnSkyMap adds the clouds to the sky that water at a level reflects.
func (v *View) drawCloudsOnSkyMap(pass *Pass, level float64) {
	order := v.farToNear(pass, func(c *frame.Cloud) bool { return c.Base.Z()+c.Size.Z() > level })
	if len(order) == 0 {
		return
	}
	size, scale := image.Pt(cloudMapSize, cloudMapSize), float64(skyMapSize)/(cloudMapSize-2)
	v.marched.fit(size)
	v.clear(v.marched.Image, image.Rectangle{Max: size}, pass.Cache)
	for _, cloud := range order {
		p := pass.Cache.program(forKind(kage.StormMarch, cloud))
		images := v.bindMarch(p, pass, cloud, v.volumeOf(pass, cloud), 1)
		eye := pass.lens.eye.Sub(cloud.Base)
		p.Set("CloudEye", eye.X(), eye.Y(), level-cloud.Base.Z(), 0)
		p.Set("March", 0.09, 32, 0.02, 1)
		p.Draw(v.marched.Image, v.grid(image.Point{}, size, geom.Translate(square(0.5-cloudMapSize/2)).Then(geom.Scale(scale/126)), 1), ebiten.BlendSourceOver, images)
	}
	copyImage(v.layers.Image, v.marched.Image, v.over(geom.Box{Max: square(skyMapSize)}, geom.Scale(1)),
		geom.Scale(1/scale).Then(geom.Translate(square(1))), ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true})
}

// drawShadowsOnFan puts out the glitter and the caustics under clouds.
func (v *View) drawShadowsOnFan(job *Job, size image.Point) {
	for _, cloud := range v.farToNear(job.Pass, func(c *frame.Cloud) bool { return c.Look.Shadow > 0 }) {
		vol, p, eye := v.volumeOf(job.Pass, cloud), job.Cache.program(kage.FanShadow), job.lens.eye.Sub(cloud.Base)
		vol.bindCache(p, job.Pass, cloud)
		v.fan.bind(p)
		p.Set("FanEye", eye[0], eye[1], eye[2]-v.fan.eye)
		v.mesh.Reset()
		v.mesh.gridQuad(job.layerCorner(skinLayer), size, geom.Scale(2), 0)
		multiplied := ebiten.Blend{
			BlendFactorSourceRGB: ebiten.BlendFactorZero, BlendFactorSourceAlpha: ebiten.BlendFactorZero,
			BlendFactorDestinationRGB: ebiten.BlendFactorSourceColor, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
		}
		p.Draw(v.layers.Image, &v.mesh, multiplied, [4]*ebiten.Image{vol.grids.Image})
	}
}
