package flat

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

type inkKey struct {
	SeaSurface, Drawn, PixelArt bool // which all hold
	Bank, Flowing               bool
}

func inkOf(bank, flowing bool) inkKey { return inkKey{true, true, true, bank, flowing} }

func (inkKey) File() gpu.File { return "flat/ink" }

// ink is what ink.kage has drawn for one look. Cell (x, y) lives at (x, y) modulo the size of the buffer.
type ink struct {
	gpu.Buffer
	// It holds these cells, counted from a corner in the world.
	held   image.Rectangle
	corner geom.Point
	step   inkStep
}

// inkStep is all that must stay the same for ink to be held.
type inkStep struct {
	image    *ebiten.Image
	time     float64
	side     float64 // of a cell, in metres
	shapes   uint64  // their version
	material components.Material
}

func (k *ink) close() { k.Close() }

// drawInk brings the ink of the look in hand up to date under its pieces. A look that moves in steps keeps what it has until
// the next, and adds only the cells that come into sight.
func (p *Pass) drawInk(a *Area, pieces []piece, shore *water.ShoreField, scene *Scene, surface *Surface) *ebiten.Image {
	m, k := &a.Water.Material, p.inks.Of(a.Water)
	grid := a.Port.GridOf(m)
	toCells := geom.Translate(a.FirstPixel()).Then(grid.FromPixels)
	corner := grid.FromPixels.Apply(geom.PointOf(a.Pixels.Min)).Floor()
	toCells.Origin = toCells.Origin.Sub(corner)
	// A cell's lines depend on its neighbours.
	under := func(box geom.Box) image.Rectangle {
		return toCells.Cover(a.FromLayer.Cover(box).Intersect(geom.BoxOf(a.onScreen()).Grow(1))).Cells().Inset(-1)
	}
	wanted := under(boundsOf(pieces))
	wanted.Max = wanted.Min.Add(image.Pt(min(wanted.Dx(), mostInk()), min(wanted.Dy(), mostInk())))
	k.Fit(wanted.Size())

	var kept image.Rectangle
	step, moved := inkStep{k.Image, water.Clock(m, a.Frame.Time), grid.Side, a.Layer.Basin.Version(), *m}, k.corner.Sub(corner)
	if water.Stepped(m) && k.step == step && moved.Len() < viewport.CellPeriod {
		kept = k.held.Add(image.Pt(int(moved.X), int(moved.Y))).Intersect(wanted)
	}
	k.held, k.corner, k.step = wanted, corner, step

	first := corner.Wrap(viewport.CellPeriod)
	cover := func(cells image.Rectangle) { p.addInk(cells, image.Pt(int(first.X), int(first.Y)), k.Bounds().Size()) }
	p.inkMesh.Reset()
	if water.Stepped(m) || !upright(a.FromLayer.Then(toCells)) { // what is held must be whole, and turned pieces would overlap
		for _, cells := range without(wanted, kept) {
			cover(cells)
		}
		p.loadInk(a, true, shore, scene, surface).Draw(k.Image, &p.inkMesh, ebiten.BlendCopy)
		return k.Image
	}
	for _, bank := range [2]bool{false, true} {
		for i := range pieces {
			if near := pieces[i].path != openPath; near == bank && (near || surface.stirs(scene)) {
				cover(under(pieces[i].box).Intersect(wanted))
			}
		}
		if !p.inkMesh.Empty() {
			p.loadInk(a, bank, shore, scene, surface).Draw(k.Image, &p.inkMesh, ebiten.BlendCopy)
		}
		p.inkMesh.Reset()
	}
	return k.Image
}

func upright(a geom.Affine) bool { return math.Abs(a.X.Y)+math.Abs(a.Y.X) < 1e-6*a.Stretch() }

// stirs reports whether open water may have anything in its ink.
func (s *Surface) stirs(scene *Scene) bool {
	return s.HasRings || s.HasSeaSurface || s.Field.Image != nil || scene.hulls.Image != nil
}

func (p *Pass) loadInk(a *Area, bank bool, shore *water.ShoreField, scene *Scene, surface *Surface) *gpu.Program {
	m, program := &a.Water.Material, gpu.Load(p.programs, inkOf(bank, a.Layer.Flows()))
	a.bindBank(program, shore, true)
	surface.bind(program, a, true)
	scene.bindHulls(program)
	program.SetImage("Scene", scene.copy.Image)
	a.BindPlace(program)
	a.BindFlow(program)
	program.SetBool("Swirls", water.Swirls(m))
	program.Set("OutlineWidth", water.OutlineWidth(m))
	program.SetBool("SwellLines", m.Style != components.StyleOverlay)
	return program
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
