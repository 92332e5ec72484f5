package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// Depth is plugin.Depth.
type Depth struct {
	Image     *ebiten.Image
	Near, Far float64
}

// waterDepthRange is the metres that the view's own image of the water's depth spans.
const waterDepthRange = 40_000

// waterDepthShrink returns the pixels along one of its texels.
func (p *Pass) waterDepthShrink() float64 { return pick(p.Quality, 3.0, 2, 1) }

// bindDepth sets the uniforms of depth.kage, and returns the game's image or nil.
func (p *Pass) bindDepth(program *Program) *ebiten.Image {
	if p.Depth.Image == nil || !p.in3D() {
		program.Set("DepthRange", 0, 0, 0)
		return nil
	}
	perMetre := p.Frame.Space.UnitsPerMetre
	program.Set("DepthRange", p.Depth.Near/perMetre, (p.Depth.Far-p.Depth.Near)/perMetre, 1)
	return p.Depth.Image
}

// bindSolids sets the uniforms of solid.kage too, and returns its images after a first one.
func (v *View) bindSolids(program *Program, pass *Pass, first *ebiten.Image) [4]*ebiten.Image {
	images := [4]*ebiten.Image{first, pass.bindDepth(program)}
	if v.depthFor == pass.lens && v.depthTick == pass.Frame.Tick {
		images[2] = v.waterDepth.Image
		program.Set("WaterDepthRange", 0, waterDepthRange, 1/pass.waterDepthShrink())
	} else {
		program.Set("WaterDepthRange", 0, 0, 0)
	}
	return images
}

// clearDepths empties the images that the water's depth is wanted in.
func (v *View) clearDepths(pass *Pass) {
	if pass.WaterDepth != nil {
		pass.WaterDepth.Clear()
	}
	if v.depthFor = (lens{}); pass.Frame.HasWeather() {
		size := shrunk(pass.Target.Bounds().Size(), int(pass.waterDepthShrink()))
		v.waterDepth.fit(size)
		v.clear(v.waterDepth.Image, image.Rectangle{Max: size}, pass.Cache)
		v.depthFor, v.depthTick = pass.lens, pass.Frame.Tick
	}
}

func (v *View) clear(dst *ebiten.Image, area image.Rectangle, cache *Cache) {
	cache.program(kage.Spray).Draw(dst, v.over(boxOf(area), geom.Scale(1)), ebiten.BlendClear, [4]*ebiten.Image{})
}

// drawDepths writes the depth of the surface whose fan is in the layers.
func (v *View) drawDepths(job *Job, side float64, pixels geom.Box) {
	write := func(dst *ebiten.Image, near, span, shrink float64) {
		p := job.Cache.program(kage.FanDepth)
		images := v.bindCast(p, job, side, shrink)
		p.Set("Written", near, 1/span)
		p.Draw(dst, v.over(geom.Scale(1/shrink).Cover(pixels), geom.Translate(pointOf(dst.Bounds().Min))), ebiten.BlendCopy, images)
	}
	if v.depthFor == job.lens {
		write(v.waterDepth.Image, 0, waterDepthRange, job.waterDepthShrink())
	}
	if perMetre := job.Frame.Space.UnitsPerMetre; job.WaterDepth != nil {
		write(job.WaterDepth, job.Depth.Near/perMetre, (job.Depth.Far-job.Depth.Near)/perMetre, 1)
	}
}
