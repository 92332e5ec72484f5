package lightning

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

// The glow is two blurs of the bolts' layer: a near one, and a wide halo.
const (
	glowShrink = 4  // the pixels along a texel of the near one
	nearTaps   = 7  // its width, in those texels
	haloTaps   = 13 // the halo's, in its own
)

// haloRatio returns the texels of the near glow along one of the halo's, which keeps the halo in
// proportion to the picture.
func haloRatio(port *viewport.Viewport) int {
	return int(geom.Clamp(math.Round(port.Size.Y/200), 2, 8))
}

// drawGlow blurs the lit part of the bolts' layer over a wider area. Both are in the halo's texels.
// It returns the glow's image, and where the picture's corner is in it.
func (p *Pass) drawGlow(port *viewport.Viewport, lit, halo image.Rectangle) (*ebiten.Image, image.Point) {
	ratio, b := haloRatio(port), blur{gpu.Load(p.programs, blurShader)}
	// The near glow and the halo lie side by side, each with a rim for filtering to read.
	nearCorner := image.Pt(1, 1).Sub(halo.Min.Mul(ratio))
	haloCorner := image.Pt(halo.Dx()*ratio+3, 1).Sub(halo.Min)
	litNear := geom.Enlarge(lit, ratio).Add(nearCorner)
	first, second := p.glows[0].Image, p.glows[1].Image

	// Each gain keeps the ever fainter light within the range of a byte.
	b.addHalo(geom.Point{}, 0, 0)
	b.shrink(first, litNear, p.bolts.Image, geom.Enlarge(lit, ratio*glowShrink), glowShrink, 1)
	b.shrink(second, lit.Add(haloCorner), first, litNear, ratio, 2)
	b.spread(first, halo.Add(haloCorner), second, lit.Add(haloCorner), haloTaps, 2)
	b.addHalo(geom.PointOf(haloCorner).Sub(geom.PointOf(nearCorner).Mul(1/float64(ratio))), 1/float64(ratio), 1.3)
	b.spread(second, geom.Enlarge(halo, ratio).Add(nearCorner), first, litNear, nearTaps, 3.6)
	return second, nearCorner
}

// bindGlow sets the uniforms of glow.kage.
func bindGlow(p *gpu.Program, glow *ebiten.Image, lit image.Rectangle) {
	p.SetImage("Glow", glow)
	p.SetTexel("LitMin", lit.Min)
	p.SetTexel("LitMax", lit.Max)
}

// blur is the program of blur.kage.
type blur struct{ *gpu.Program }

func (b blur) addHalo(corner geom.Point, texels, gain float64) {
	b.SetPoint("HaloCorner", corner)
	b.Set("HaloTexels", texels)
	b.Set("HaloGain", gain)
}

func (b blur) setKernel(taps int, firstTap, falloff, gain float64) {
	b.Set("Taps", float64(taps))
	b.Set("FirstTap", firstTap)
	b.Set("Falloff", falloff)
	b.Set("Gain", gain)
}

// shrink averages squares of so many texels.
func (b blur) shrink(dst *ebiten.Image, to image.Rectangle, src *ebiten.Image, from image.Rectangle, by int, gain float64) {
	b.setKernel(by, 0, 0, gain/float64(by*by))
	bindGlow(b.Program, src, from.Intersect(src.Bounds()))
	b.DrawGrid(dst, to, geom.Scale(float64(by)).Then(geom.Translate(geom.PointOf(from.Min))), ebiten.BlendCopy)
}

// spread blurs at one size, over an area and its rim.
func (b blur) spread(dst *ebiten.Image, to image.Rectangle, src *ebiten.Image, from image.Rectangle, taps int, gain float64) {
	// The weights add up to a quarter of their disc.
	radius := float64(taps/2 + 1)
	b.setKernel(taps, 1-radius, 1/(radius*radius), gain*4/(math.Pi*radius*radius))
	bindGlow(b.Program, src, from.Intersect(src.Bounds()))
	to = to.Inset(-1)
	b.DrawGrid(dst, to, geom.Translate(geom.PointOf(to.Min)), ebiten.BlendCopy)
}
