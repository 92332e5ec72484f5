package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

const (
	// glowShrink is the pixels along a texel of the near glow.
	glowShrink = 4
	// boltRange is the light that the layer's full scale stands for, as glow_add.kage has it.
	boltRange = 16
	// haloTaps is the width of the wide blur, in its own texels.
	haloTaps = 13
)

// lightningPass holds the bolts' own layer, and two buffers that its glow goes back and forth between.
type lightningPass struct {
	layer buffer
	glow  [2]buffer
}

func brightest() ebiten.Blend {
	blend := ebiten.BlendLighter
	blend.BlendOperationRGB, blend.BlendOperationAlpha = ebiten.BlendOperationMax, ebiten.BlendOperationMax
	return blend
}

// screened adds light less and less as the target nears white.
func screened() ebiten.Blend {
	blend := ebiten.BlendLighter
	blend.BlendFactorDestinationRGB = ebiten.BlendFactorOneMinusSourceColor
	blend.BlendFactorDestinationAlpha = ebiten.BlendFactorOneMinusSourceAlpha
	return blend
}

// haloRatio returns the texels of the near glow along one of the wide blur's.
func (p *Pass) haloRatio() int { return int(geom.Clamp(math.Round(p.lens.size.Y/200), 2, 8)) }

// prepareLightning makes the buffers for any bolt, and runs its programs once, so that the first
// bolt of a storm does not stall on them.
func (v *View) prepareLightning(pass *Pass) {
	l, margin := &v.lightning, glowShrink*pass.haloRatio()
	size, first := pass.Target.Bounds().Size().Add(image.Pt(2*margin, 2*margin)), l.layer.Image == nil
	l.layer.fit(withinLimit(size))
	for i := range l.glow {
		l.glow[i].fit(size.Div(glowShrink).Add(image.Pt(size.X/margin, 0)).Add(image.Pt(4*haloTaps, 2*haloTaps)))
	}
	if first {
		for _, id := range [4]kage.Program{kage.Bolt, kage.GlowBlur, kage.GlowAdd, kage.Mote} {
			pass.Cache.program(id).rehearse(l.layer.Image)
		}
	}
}

// drawLightning takes the most within the bolts' layer, and only then adds that to the scene, since
// taking the most against a blue sky would turn a yellow bolt's tips red.
func (v *View) drawLightning(pass *Pass) {
	covered := v.traceBolts(pass, geom.Scale(1), 1, 0)
	if covered.Empty() {
		return
	}
	l, wide := &v.lightning, glowShrink*pass.haloRatio()
	within := func(reach float64) image.Rectangle {
		return cellsOver(covered.Grow(reach).Intersect(geom.Box{Max: pass.lens.size})).Intersect(image.Rectangle{Max: pass.Target.Bounds().Size()})
	}
	if within(0).Empty() {
		return
	}
	shown, toHalo := within(float64(wide)*(haloTaps/2+1)*flag(!pass.Frame.Steady)), geom.Scale(1/float64(wide))
	lit := cellsOver(toHalo.Cover(boxOf(within(0))))
	v.prepareLightning(pass)
	v.clear(l.layer.Image, scaled(lit, wide), pass.Cache)
	p := pass.Cache.program(kage.Bolt)
	p.Set("BoltRange", boltRange)
	p.Draw(l.layer.Image, &v.bolts, brightest(), v.bindSolids(p, pass, nil))

	corner := v.drawGlow(pass, lit, cellsOver(toHalo.Cover(boxOf(shown))))
	p = pass.Cache.program(kage.GlowAdd)
	p.setCorners("Lit", scaled(lit, wide).Intersect(l.layer.Bounds()))
	p.Set("Glow", corner.X, corner.Y, 1.0/glowShrink, 2*flag(!pass.Frame.Steady)/math.Sqrt(1+float64(len(pass.Frame.Bolts))/8))
	p.Draw(pass.Target, v.over(boxOf(shown), pass.toTarget()), screened(), [4]*ebiten.Image{l.glow[1].Image, l.layer.Image})
}

// drawGlow blurs the lit part of the layer over a wider area of the second glow buffer. Both are in
// the wide blur's texels. It returns where the picture's corner is in that buffer.
func (v *View) drawGlow(pass *Pass, lit, halo image.Rectangle) geom.Point {
	l, p, ratio := &v.lightning, pass.Cache.program(kage.GlowBlur), pass.haloRatio()
	// The near glow and the wide one lie side by side, each with a rim for filtering to read.
	near := image.Pt(1, 1).Sub(halo.Min.Mul(ratio))
	beside := image.Pt(halo.Dx()*ratio+3, 1).Sub(halo.Min)
	shrink := func(dst, src *ebiten.Image, to, from image.Rectangle, by int, gain float64) {
		p.Set("Blur", float64(by), 0, 0, gain/float64(by*by))
		v.drawBlur(p, dst, src, to, from, geom.Scale(float64(by)).Then(geom.Translate(pointOf(from.Min))))
	}
	blur := func(dst, src *ebiten.Image, to, from image.Rectangle, taps int, gain float64) {
		// The weights (1 − r²/R²)³ add up to a quarter of their disc.
		radius := float64(taps/2 + 1)
		p.Set("Blur", float64(taps), 1-radius, 1/(radius*radius), gain*4/(math.Pi*radius*radius))
		v.drawBlur(p, dst, src, to.Inset(-1), from, geom.Translate(pointOf(to.Inset(-1).Min)))
	}
	first, second, litNear := l.glow[0].Image, l.glow[1].Image, scaled(lit, ratio).Add(near)
	p.Set("Wider", 0, 0, 0, 0)
	shrink(first, l.layer.Image, litNear, scaled(lit, ratio*glowShrink), glowShrink, 1)
	shrink(second, first, lit.Add(beside), litNear, ratio, 2)
	blur(first, second, halo.Add(beside), lit.Add(beside), haloTaps, 2)
	shift := pointOf(beside).Sub(pointOf(near).Mul(1 / float64(ratio)))
	p.Set("Wider", shift.X, shift.Y, 1/float64(ratio), 1.3)
	blur(second, first, scaled(halo, ratio).Add(near), litNear, 7, 3.6)
	return pointOf(near)
}

func (v *View) drawBlur(p *Program, dst, src *ebiten.Image, to, lit image.Rectangle, toSource geom.Affine) {
	p.setCorners("Lit", lit.Intersect(src.Bounds()))
	p.Draw(dst, v.grid(to.Min, to.Size(), toSource, 0), ebiten.BlendCopy, [4]*ebiten.Image{src})
}

// mirrorsBolts reports whether there is lightning for the water to reflect.
func (p *Pass) mirrorsBolts() bool { return len(p.Frame.Bolts) > 0 && !p.Frame.Steady }

// drawMirroredBolts adds the bolts to a part of an image that water reflects. Side-on, that is the
// scene itself, and the water does the mirroring.
func (v *View) drawMirroredBolts(job *Job, dst *ebiten.Image, within image.Rectangle, to geom.Affine) {
	if !job.mirrorsBolts() {
		return
	}
	flip := -1.0
	if job.Frame.Space.SideOn() {
		flip = 1
	}
	if v.traceBolts(job.Pass, to, flip, job.Water.Level/job.Frame.Space.UnitsPerMetre).Empty() {
		return
	}
	p := job.Cache.program(kage.Bolt)
	p.Set("BoltRange", 3*flag(job.in3D()))
	p.Set("DepthRange", 0, 0, 0)
	p.Set("WaterDepthRange", 0, 0, 0)
	p.Draw(dst.SubImage(within).(*ebiten.Image), &v.bolts, brightest(), [4]*ebiten.Image{})
}
