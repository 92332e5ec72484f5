// Package lightning draws bolts, their glow, and their images in water.
package lightning

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

const (
	boltShader      gpu.File = "lightning/bolt"
	blurShader      gpu.File = "lightning/blur"
	compositeShader gpu.File = "lightning/composite"
)

// The light that full scale stands for: in the bolts' own layer, and in a 3D view's mirror image.
const (
	boltRange   = 16
	mirrorRange = 3
)

// Effect returns that of kage/lightning.
func Effect() gpu.Effect {
	return gpu.Effect{
		Shaders: []gpu.Key{boltShader, blurShader, compositeShader},
		Constants: gpu.Constants{
			"boltRange": boltRange, "boltReach": boltReach, "hueSteps": hueSteps, "glowShrink": glowShrink, "haloTaps": haloTaps,
		},
	}
}

// Pass draws lightning.
type Pass struct {
	programs *gpu.Library
	bolts    *gpu.Buffer
	glows    [2]*gpu.Buffer // that the glow goes back and forth between
	mesh     gpu.Mesh
}

// NewPass returns a pass with no buffers yet.
func NewPass(programs *gpu.Library, scratch *gpu.Scratch) *Pass {
	return &Pass{programs: programs, bolts: &scratch.Whole, glows: [2]*gpu.Buffer{&scratch.Half, {}}}
}

// Close frees the buffer that is its own.
func (p *Pass) Close() { p.glows[1].Close() }

// Rehearse runs the pass's programs.
func (p *Pass) Rehearse() {
	for _, shader := range Effect().Shaders {
		gpu.Load(p.programs, shader).Rehearse()
	}
}

// Reserve makes the buffers for any bolt in a viewport.
func (p *Pass) Reserve(port *viewport.Viewport) {
	haloTexel := glowShrink * haloRatio(port)
	size := port.Bounds().Size().Add(image.Pt(2*haloTexel, 2*haloTexel))
	p.bolts.Fit(image.Pt(min(size.X, ebiten.MaxImageSize()), min(size.Y, ebiten.MaxImageSize())))
	for i := range p.glows {
		p.glows[i].Fit(size.Div(glowShrink).Add(image.Pt(size.X/haloTexel+4*haloTaps, 2*haloTaps)))
	}
}

// Draw blends by maximum within the bolts' layer, and only then adds that to the scene, since a
// maximum against a blue sky would turn a yellow bolt's tips red.
func (p *Pass) Draw(port *viewport.Viewport, f *frame.Frame, occluders viewport.Occluders) {
	t := tracer{mesh: &p.mesh, port: port, to: geom.Identity()}
	covered := t.traceAll(f)
	pixelsWithin := func(reach float64) image.Rectangle {
		return covered.Grow(reach).Intersect(port.Pixels()).Cells().Intersect(port.Bounds())
	}
	if covered.Empty() || pixelsWithin(0).Empty() {
		return
	}
	haloTexel := glowShrink * haloRatio(port)
	toHalo := geom.Scale(1 / float64(haloTexel))
	shown := geom.BoxOf(pixelsWithin(gpu.If(!f.Steady, float64(haloTexel*(haloTaps/2+1)))))
	lit := toHalo.Cover(geom.BoxOf(pixelsWithin(0))).Cells()
	litPixels := geom.Enlarge(lit, haloTexel)

	p.Reserve(port)
	p.programs.Clear(p.bolts.Image, litPixels)
	p.drawMesh(p.bolts.Image, boltRange, occluders)
	glow, corner := p.drawGlow(port, lit, toHalo.Cover(shown).Cells())

	program := gpu.Load(p.programs, compositeShader)
	program.SetImage("Bolts", p.bolts.Image)
	bindGlow(program, glow, litPixels.Intersect(p.bolts.Bounds()))
	program.SetTexel("GlowCorner", corner)
	// Many bolts share the glow, so that together they do not white out the picture.
	program.Set("GlowRange", gpu.If(!f.Steady, 2/math.Sqrt(1+float64(len(f.Bolts))/8)))
	port.Draw(program, shown, gpu.BlendScreen())
}

// Mirrored reports whether there is lightning for water to reflect.
func Mirrored(f *frame.Frame) bool { return len(f.Bolts) > 0 && !f.Steady }

// DrawMirrored adds the bolts to a layer that water at a level reflects, if that has an image. The
// layer begins at a pixel of the viewport. Side-on the bolts stay upright, and the water does the mirroring.
func (p *Pass) DrawMirrored(port *viewport.Viewport, f *frame.Frame, level float64, dst gpu.Layer, firstPixel image.Point) {
	if dst.Image == nil || !Mirrored(f) {
		return
	}
	t := tracer{
		mesh: &p.mesh, port: port, mirrored: !f.Space.SideOn(), level: level,
		to: geom.Translate(geom.PointOf(firstPixel).Mul(-1)).Then(dst.FromPixels()),
	}
	if !t.traceAll(f).Empty() {
		p.drawMesh(dst.Clipped(), gpu.If(!port.Flat, mirrorRange), viewport.Occluders{})
	}
}

func (p *Pass) drawMesh(dst *ebiten.Image, lightRange float64, occluders viewport.Occluders) {
	program := gpu.Load(p.programs, boltShader)
	occluders.Bind(program)
	program.Set("LightRange", lightRange)
	program.Draw(dst, &p.mesh, gpu.BlendMax())
}
