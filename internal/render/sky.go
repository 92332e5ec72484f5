package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// skyMapSize is the side of the sky's map, as surroundings.kage has it.
const skyMapSize = 256

// SkyLayout returns the size of a face of a sky of this size and the step between faces, which is
// zero for a panorama. It reports whether the size is that of a sky at all.
func SkyLayout(size image.Point) (face, step image.Point, ok bool) {
	switch {
	case size.X == 6*size.Y:
		return image.Pt(size.Y, size.Y), image.Pt(size.Y, 0), size.Y > 0
	case size.Y == 6*size.X:
		return image.Pt(size.X, size.X), image.Pt(0, size.X), true
	}
	return size, image.Point{}, size.X/2 == size.Y
}

func (p *Pass) bindSky(l *lens, disc, shrink float64) (*Program, [4]*ebiten.Image) {
	if p.Sky != nil {
		program := p.Cache.program(kage.SkyImage)
		face, step, _ := SkyLayout(p.Sky.Bounds().Size())
		program.Set("SkyFace", float64(face.X), float64(face.Y), float64(step.X), float64(step.Y))
		l.bind(program, shrink)
		return program, [4]*ebiten.Image{p.Sky}
	}
	program, light := p.Cache.program(kage.SkyMade), &p.Frame.Light
	sun := towardsSun(light)
	l.bind(program, shrink)
	p.bindFlash(program)
	program.Set("Sun", sun[:]...)
	program.setColor("SunColor", linear(light.Sun))
	program.setColor("Zenith", linear(light.Zenith))
	program.setColor("Horizon", linear(light.Horizon))
	program.Set("Wisps", light.Wisps, disc, geom.Wrap(p.Frame.Time*0.0009+0.3, 1), geom.Wrap(p.Frame.Time*0.0004, 1))
	return program, [4]*ebiten.Image{3: p.Cache.patternAtlas()}
}

// drawSkyMap leaves out the sun's disc, for which the water has its glitter.
func (v *View) drawSkyMap(pass *Pass) {
	p, images := pass.bindSky(&pass.lens, 0, 1)
	p.Draw(v.layers.Image, v.grid(image.Point{}, image.Pt(skyMapSize, skyMapSize), geom.Translate(square(-127.5)).Then(geom.Scale(1.0/126)), 1), ebiten.BlendCopy, images)
}

// DrawSky fills the target with the sky. A 2D view looks up the map, with the horizon low in the picture.
func (v *View) DrawSky(call Pass) {
	pass := v.start(call)
	defer v.end()
	l := pass.lens
	if l.flat {
		camera := components.Camera{Target: components.Vec{0, 0.3, -1}}
		l = perspectiveLens(frame.Space(components.World3D(1)), l.size, camera.Projection(pass.Target.Bounds()))
	}
	whole, high := geom.Box{Max: l.size}, l.belowHorizon(-1)
	if pass.Sky != nil {
		high = whole
	}
	// Under the horizon a made sky is only haze, and the scene mostly covers it.
	if low := l.belowHorizon(1); high != whole {
		v.drawSkyPart(pass, &l, low, 8, ebiten.FilterNearest)
	}
	v.drawSkyPart(pass, &l, high, pick(pass.Quality, 3.0, 1, 1), ebiten.FilterLinear)
	v.drawClouds(pass, false)
}

func (v *View) drawSkyPart(pass *Pass, l *lens, pixels geom.Box, shrink float64, filter ebiten.Filter) {
	p, images := pass.bindSky(l, 30, shrink)
	if shrink == 1 {
		p.Draw(pass.Target, v.over(pixels, pass.toTarget()), ebiten.BlendCopy, images)
		return
	}
	v.shrunk.fit(cellsOver(geom.Box{Max: l.size.Mul(1 / shrink)}).Max.Add(image.Pt(2, 2)))
	p.Draw(v.shrunk.Image, v.over(geom.Scale(1/shrink).Cover(pixels).Grow(1), geom.Scale(1)), ebiten.BlendCopy, images)
	v.enlarge(pass, pixels, shrink, filter, ebiten.BlendCopy)
}
