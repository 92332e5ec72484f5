package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// mirrorShrink returns the pixels along a texel of the mirror image. Waves blur it anyway.
func (p *Pass) mirrorShrink() int {
	// The fan's layers can take five eighths of the image that it shares.
	room := ebiten.MaxImageSize() / 3
	return max(pick(p.Quality, 8, 4, 2), shrunk(p.Target.Bounds().Size(), room).Y)
}

func (p *Pass) mirrorSize() image.Point {
	return p.Target.Bounds().Size().Div(p.mirrorShrink()).Add(image.Pt(1, 1))
}

func (j *Job) mirrors() bool {
	return j.Water.Material.Reflection > 0 && (j.Sprites != nil || j.Depth.Image != nil || j.mirrorsBolts())
}

// drawMirror fills the mirror image from the game's own, or else from what is on the screen.
func (v *View) drawMirror(job *Job) {
	if !job.mirrors() {
		return
	}
	shrink, area := float64(job.mirrorShrink()), image.Rectangle{Max: job.mirrorSize().Add(image.Pt(1, 1))}.Add(image.Pt(skyMapSize, 0))
	p, images := job.Cache.program(kage.MirrorImage), [4]*ebiten.Image{job.Sprites}
	if job.Sprites == nil {
		p = job.Cache.program(kage.MirrorScreen)
		images = [4]*ebiten.Image{job.Target, job.bindDepth(p)}
		p.Set("MirrorSearch", max(v.fan.eye, 0.05), pick(job.Quality, 8.0, 12, 28))
	}
	job.lens.bind(p, 1)
	p.Draw(v.layers.Image, v.grid(area.Min, area.Size(), geom.Translate(square(0.5)).Then(geom.Scale(shrink)), int(shrink)), ebiten.BlendCopy, images)
	v.drawMirroredBolts(job, v.layers.Image, area, geom.Scale(1/shrink).Then(geom.Translate(pointOf(area.Min))))
}

func (j *Job) bindMirror(p *Program) {
	p.Set("Mirror", skyMapSize, 0, 1/float64(j.mirrorShrink()), flag(j.mirrors()))
}
