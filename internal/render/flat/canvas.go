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
func halved() sampling       { return sampling{2, 2} }

// canvas is an image that water is shaded on: the target, or a smaller one.
type canvas struct {
	image *ebiten.Image
	sampling
}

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
func (p *Pass) ChooseSampling(a *Area, shore *water.ShoreField) {
	// By the side of a picture over that of 1920×1080: from where pixels are fine enough for each.
	const leastCheckered, leastHalved = 0.83, 1.7
	port, style := a.Port, p.shading.Style(&a.Draw)
	fineness := math.Sqrt(port.Size.X * port.Size.Y / (1920 * 1080))
	switch {
	case port.Quality == viewport.High || !style.Smooth() || !a.suitsCanvas():
	case port.Quality == viewport.Low:
		stride := int(geom.Clamp(math.Round(3.6*fineness), 2, overhang))
		a.sampling = sampling{stride, stride}
	case style.Game: // it may draw single pixels
	case fineness >= leastHalved:
		a.sampling = halved()
	case fineness >= leastCheckered && !a.Frame.Space.SideOn() && !a.isPatchwork(shore): // in those, laying costs what this saves
		a.sampling = checkerboard()
	}
}

// isPatchwork reports whether several looks meet in over a fifth of the blocks that have water.
func (a *Area) isPatchwork(shore *water.ShoreField) bool {
	if len(a.Layer.Looks) == 1 {
		return false
	}
	blocks, wet, shared := shore.Visible(), 0.0, 0.0
	for i := range blocks.Dx() * blocks.Dy() {
		looks := len(shore.Block(blocks.Min.Add(image.Pt(i%blocks.Dx(), i/blocks.Dx()))).Looks)
		wet, shared = wet+gpu.If(looks > 0, 1), shared+gpu.If(looks > 1, 1)
	}
	return 5*shared > wet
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

// deepFrom returns the metres from which open water so veils its bed that a checkerboard would be wasted on it. Sparkles,
// rain and mirror images need their pixels at any depth.
func (a *Area) deepFrom(scene *Scene) float64 {
	const mostContrast = 0.25 // of the game's art
	look := a.Layer.Looks[0]
	if a.sampling != checkerboard() || len(a.Layer.Looks) > 1 || !scene.isTarget(a) || a.needsSeaSurface(look) {
		return math.Inf(1)
	}
	m := &look.Material
	for depth := 0.25; depth < 100; depth *= 1.1 {
		veil := min(geom.Lerp(m.ShallowOpacity, m.DeepOpacity, min(depth/max(m.OpacityDepth, 1e-6), 1)), m.DeepOpacity)
		if (1-veil)*math.Exp(-m.Absorption[1]*depth) <= mostContrast { // green is most of what the eye sees
			return depth
		}
	}
	return math.Inf(1)
}

// toCanvas takes the layer's coordinates to the texels of the canvas in hand.
func (a *Area) toCanvas() geom.Affine {
	if a.canvas.sampling == everyPixel() {
		return a.toTarget()
	}
	return a.FromLayer.Then(geom.Translate(geom.PointOf(a.Pixels.Min))).Then(geom.ScaleAxes(a.canvas.stride()).Inverse())
}

// canvasOf returns the one that a path is shaded on.
func (p *Pass) canvasOf(a *Area, path path) canvas {
	buffer, sampling := p.reduced, a.sampling
	switch {
	case sampling == everyPixel():
		return canvas{a.Port.Target, sampling}
	case path == deepPath: // only if the scene has not been copied
		buffer, sampling = p.scene, halved()
	}
	buffer.Fit(sampling.texels(a.Port).Max)
	return canvas{buffer.Image, sampling}
}

// texels returns those of a viewport that are shaded.
func (s sampling) texels(port *viewport.Viewport) image.Rectangle {
	size := port.Bounds().Size()
	if s == checkerboard() {
		size.Y++
	}
	return image.Rect(0, 0, size.X/s.X, size.Y/s.Y)
}

// beginCanvas fills a smaller canvas with the game's picture, under and round the pieces that may have land in them.
func (p *Pass) beginCanvas(a *Area, pieces []piece) {
	if a.sampling == everyPixel() {
		return
	}
	a.canvas = p.canvasOf(a, plainPath)
	toCanvas, texels, stride := a.toCanvas(), geom.BoxOf(a.sampling.texels(a.Port)), a.sampling.stride()
	p.mesh.Reset()
	for i := range pieces {
		if box := toCanvas.Cover(pieces[i].box).Grow(3).Whole().Intersect(texels); !pieces[i].path.isOpen() && !box.Empty() {
			p.mesh.Quad(box, geom.Identity(), ebiten.Vertex{})
		}
	}
	// Each texel takes the centre of its first pixel.
	first := geom.PointOf(a.Port.Origin()).Add(geom.Square(0.5)).Sub(stride.Mul(0.5))
	p.mesh.CopyUnder(a.canvas.image, a.Port.Target, geom.ScaleAxes(stride).Then(geom.Translate(first)))
}

// loadLay returns the program that lays the smaller canvas of a path, with the uniforms set that both views have. It
// takes the target in hand.
func (p *Pass) loadLay(a *Area, path path, shore *water.ShoreField) *gpu.Program {
	program, from := gpu.Load(p.programs, layOf(a.Frame.Space.SideOn(), a.Layer.Flows())), p.canvasOf(a, path)
	a.canvas = canvas{a.Port.Target, everyPixel()}
	program.SetImage("Canvas", from.image)
	program.SetTexel("LastTexel", from.texels(a.Port).Max.Sub(image.Pt(1, 1)))
	program.Set("TexelsPerPixel", gpu.If(from.sampling != checkerboard(), 1/float64(from.X)))
	a.bindBank(program, shore, false)
	return program
}

// layPieces lays those that were shaded on a smaller canvas, and leaves the area to be shaded at every pixel. bind
// sets the rest of the uniforms, for the area's look.
func (p *Pass) layPieces(a *Area, pieces []piece, shore *water.ShoreField, bind func(*gpu.Program)) {
	for len(pieces) > 0 && a.sampling != everyPixel() {
		first := &pieces[0]
		a.Water = a.Layer.Looks[first.look]
		program := p.loadLay(a, first.path, shore)
		bind(program)
		program.Set("OwnLook", float64(first.look))
		pieces = p.meshPieces(a, pieces, 0, func(next *piece) bool {
			return next.look == first.look && (next.path == deepPath) == (first.path == deepPath)
		})
		program.Draw(a.Port.Target, &p.mesh, ebiten.BlendCopy)
	}
	a.sampling = everyPixel()
}

// asShaded returns the area with the footprint of the pixels that are shaded, by which patterns are filtered.
func (a *Area) asShaded() Area {
	shaded := *a
	shaded.Footprint *= float64(a.sampling.X)
	return shaded
}
