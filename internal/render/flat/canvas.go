package flat

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

// Natural water may be shaded at only some pixels, on a smaller canvas. That is then laid over just the pixels that it
// would have covered, so edges stay where they are, and land keeps its bytes.

// sampling is the pixels along each side of a texel that is shaded.
type sampling image.Point

func everyPixel() sampling   { return sampling{1, 1} }
func checkerboard() sampling { return sampling{1, 2} }

// layKey is that of the shaders that lay a canvas. They include files that test the last four fields.
type layKey struct {
	sideOn, Flowing                   bool
	SeaSurface, Bank, Drawn, PixelArt bool
}

func layOf(sideOn, flowing bool) layKey {
	return layKey{sideOn: sideOn, Flowing: flowing, SeaSurface: true, Bank: true}
}

func (k layKey) File() gpu.File {
	if k.sideOn {
		return "flat/lay_section"
	}
	return "flat/lay_above"
}

// ChooseSampling decides at which pixels an area is shaded.
func (p *Pass) ChooseSampling(a *Area) {
	// By the side of a picture over that of 1920×1080: from where pixels are fine enough for each.
	const leastCheckered, leastHalved = 0.83, 1.7
	port, style := a.Port, p.shading.Style(&a.Draw)
	fineness := math.Sqrt(port.Size.X * port.Size.Y / (1920 * 1080))
	switch {
	case port.Quality == viewport.High || !style.Smooth() || !a.suitsCanvas():
	case port.Quality == viewport.Low:
		stride := int(geom.Clamp(math.Round(2*fineness), 2, overhang))
		a.sampling = sampling{stride, stride}
	case style.Game: // it may draw single pixels
	case fineness >= leastHalved:
		a.sampling = sampling{2, 2}
	case fineness >= leastCheckered && !a.Frame.Space.SideOn(): // side-on, finding the edges twice costs what this saves
		a.sampling = checkerboard()
	}
}

func (a *Area) suitsCanvas() bool {
	const mostLooks = 8 // each takes one more draw
	looks := a.Layer.Looks
	// A halo lies on the game's art, which must stay sharp. Laying follows the swash, and the surface buffer holds only the last regime's.
	unsuited := func(look *frame.Water) bool {
		return look.Material.Style != components.StyleNatural || look.Material.Glow > 0 || a.Layer.RunUp > 0 && look.Regime != looks[0].Regime
	}
	return min(a.Port.Size.X, a.Port.Size.Y) >= 2*overhang && len(looks) <= mostLooks && !slices.ContainsFunc(looks, unsuited)
}

func (s sampling) stride() geom.Point { return geom.PointOf(image.Point(s)) }

// toCanvas takes the layer's coordinates to the texels that are shaded.
func (a *Area) toCanvas() geom.Affine {
	if a.sampling == everyPixel() {
		return a.toTarget()
	}
	return a.FromLayer.Then(geom.Translate(geom.PointOf(a.Pixels.Min))).Then(geom.ScaleAxes(a.sampling.stride()).Inverse())
}

// beginCanvas fills a smaller canvas with the game's picture, under and round the pieces that may have land in them.
func (p *Pass) beginCanvas(a *Area, pieces []piece) {
	if a.sampling == everyPixel() {
		return
	}
	size, stride := a.Port.Bounds().Size(), a.sampling.stride()
	p.reduced.Fit(image.Pt(size.X/a.sampling.X, size.Y/a.sampling.Y).Add(image.Pt(0, 1)))
	a.canvas = p.reduced.Image
	toCanvas, texels := a.toCanvas(), geom.Box{Max: a.lastTexel().Add(geom.Square(1))}
	p.mesh.Reset()
	for i := range pieces {
		if box := toCanvas.Cover(pieces[i].box).Grow(2).Whole().Intersect(texels); pieces[i].path != openPath && !box.Empty() {
			p.mesh.Quad(box, geom.Identity(), ebiten.Vertex{})
		}
	}
	// Each texel takes the centre of its first pixel.
	first := geom.PointOf(a.Port.Origin()).Add(geom.Square(0.5)).Sub(stride.Mul(0.5))
	p.mesh.CopyUnder(a.canvas, a.Port.Target, geom.ScaleAxes(stride).Then(geom.Translate(first)))
}

// lastTexel returns the last of a smaller canvas that is shaded.
func (a *Area) lastTexel() geom.Point {
	size := a.Port.Bounds().Size()
	if a.sampling == checkerboard() {
		size.Y++
	}
	return geom.PointOf(image.Pt(size.X/a.sampling.X-1, size.Y/a.sampling.Y-1))
}

// endCanvas returns the program that lays a smaller canvas over the target, or nil if there is none. The area is
// then shaded at every pixel.
func (p *Pass) endCanvas(a *Area) *gpu.Program {
	if a.sampling == everyPixel() {
		return nil
	}
	program := gpu.Load(p.programs, layOf(a.Frame.Space.SideOn(), a.Layer.Flows()))
	program.SetPoint("LastTexel", a.lastTexel())
	program.Set("TexelsPerPixel", gpu.If(a.sampling != checkerboard(), 1/float64(a.sampling.X)))
	a.canvas, a.sampling = a.Port.Target, everyPixel()
	return program
}

// bindLay sets the uniforms that both views' programs for laying have.
func (p *Pass) bindLay(program *gpu.Program, a *Area, shore *water.ShoreField) {
	program.SetImage("Canvas", p.reduced.Image)
	a.bindBank(program, shore, false)
}

// layPieces runs such a program over the pieces that were shaded. bind sets its uniforms for the area's look.
func (p *Pass) layPieces(a *Area, program *gpu.Program, pieces []piece, bind func()) {
	for len(pieces) > 0 {
		look := pieces[0].look
		pieces = p.meshPieces(a, pieces, func(next *piece) bool { return next.look == look })
		a.Water = a.Layer.Looks[look]
		bind()
		program.Set("OwnLook", float64(look))
		program.Draw(a.Port.Target, &p.mesh, ebiten.BlendCopy)
	}
}

// asShaded returns the area with the footprint of the pixels that are shaded, by which patterns are filtered.
func (a *Area) asShaded() Area {
	shaded := *a
	shaded.Footprint *= float64(a.sampling.X)
	return shaded
}
