package flat

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

type inkKey struct {
	SeaSurface, Bank, Drawn, PixelArt bool // which all hold
	Flowing                           bool
}

func inkOf(flowing bool) inkKey { return inkKey{true, true, true, true, flowing} }

func (inkKey) File() gpu.File { return "flat/ink" }

// ink is what ink.kage has drawn for one look. Cell (x, y) lives at (x, y) modulo the size of the buffer.
type ink struct {
	gpu.Buffer
	// It holds these cells, counted from a corner in the world, as they were at a step's time.
	held   image.Rectangle
	corner geom.Point
	time   float64
	side   float64 // of a cell, in metres
}

func (k *ink) close() { k.Close() }

// drawInk brings the ink of the look in hand up to date over some of the area's pixels. A look that moves in steps keeps
// what it has until the next, and adds only the cells that come into sight.
func (p *Pass) drawInk(a *Area, pixels geom.Box, shore *water.ShoreField, scene *Scene, surface *Surface) *ebiten.Image {
	m, k := &a.Water.Material, p.inks.Of(a.Water)
	grid := a.Port.GridOf(m)
	toCells := geom.Translate(geom.PointOf(a.Pixels.Min)).Then(grid.FromPixels)
	corner := toCells.Origin.Floor()
	toCells.Origin = toCells.Origin.Sub(corner)
	wanted, before := toCells.Cover(pixels.Intersect(geom.BoxOf(a.onScreen()))).Cells().Inset(-1), k.Image
	wanted.Max = wanted.Min.Add(image.Pt(min(wanted.Dx(), mostInk()), min(wanted.Dy(), mostInk())))
	k.Fit(wanted.Size())

	var kept image.Rectangle
	time, moved := water.Clock(m, a.Frame.Time), k.corner.Sub(corner)
	if m.Style == components.StylePixel && m.FrameRate > 0 && k.time == time && k.side == grid.Side && k.Image == before && moved.Len() < viewport.CellPeriod {
		kept = k.held.Add(image.Pt(int(moved.X), int(moved.Y))).Intersect(wanted)
	}
	k.held, k.corner, k.time, k.side = wanted, corner, time, grid.Side

	p.inkMesh.Reset()
	first := corner.Wrap(viewport.CellPeriod)
	for _, cells := range without(wanted, kept) {
		p.addInk(cells, image.Pt(int(first.X), int(first.Y)), k.Bounds().Size())
	}
	program := gpu.Load(p.programs, inkOf(a.Layer.Flows()))
	a.bindBank(program, shore, true)
	surface.bind(program, a, true)
	scene.bindHulls(program)
	program.SetImage("Scene", scene.copy.Image)
	a.BindPlace(program)
	a.BindFlow(program)
	program.SetBool("Swirls", m.Style == components.StyleMolten || m.Crust > 0)
	program.Set("OutlineWidth", water.OutlineWidth(m))
	program.SetBool("SwellLines", m.Style != components.StyleOverlay)
	program.Draw(k.Image, &p.inkMesh, ebiten.BlendCopy)
	return k.Image
}

// mostInk is the cells along a side that there is room for.
func mostInk() int { return min(ebiten.MaxImageSize(), viewport.CellPeriod) }

// without returns four rectangles that cover one, less another that lies in it or is empty.
func without(whole, hole image.Rectangle) [4]image.Rectangle {
	if hole.Empty() {
		return [4]image.Rectangle{whole}
	}
	return [4]image.Rectangle{
		image.Rect(whole.Min.X, whole.Min.Y, whole.Max.X, hole.Min.Y), image.Rect(whole.Min.X, hole.Max.Y, whole.Max.X, whole.Max.Y),
		image.Rect(whole.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y), image.Rect(hole.Max.X, hole.Min.Y, whole.Max.X, hole.Max.Y),
	}
}

// addInk covers some cells, in up to four parts where they wrap round a buffer of a size. first is cell (0, 0) in the world.
func (p *Pass) addInk(cells image.Rectangle, first, size image.Point) {
	start := cells.Min.Add(first).Mod(image.Rectangle{Max: size})
	for _, wrap := range [4]image.Point{{}, {X: size.X}, {Y: size.Y}, size} {
		whole := geom.RectAt(start.Sub(wrap), cells.Size())
		if texels := whole.Intersect(image.Rectangle{Max: size}); !texels.Empty() {
			p.inkMesh.Grid(texels, geom.Translate(geom.PointOf(cells.Min.Add(texels.Min.Sub(whole.Min)))), 0)
		}
	}
}
