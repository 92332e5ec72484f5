package flat

import (
	"cmp"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

// path is how a piece is shaded.
type path int

const (
	deepPath  path = iota // open, and on a coarser canvas of its own
	openPath              // far from any bank
	plainPath             // its look has it all
	pickPath              // each pixel has one of several looks
	blendPath             // some have two
)

func (p path) isOpen() bool { return p <= openPath }

func pathOf(block *water.Block, open bool) path {
	switch {
	case block.Blended:
		return blendPath
	case len(block.Looks) > 1:
		return pickPath
	case open:
		return openPath
	}
	return plainPath
}

// piece is a box of the layer's coordinates for one look to shade. Pieces are drawn by stage, and then by look.
type piece struct {
	stage, look int
	path        path
	like        ebiten.Vertex
	box         geom.Box
}

// drawOrder is equal for pieces that one draw can take. The vertex tells a plain one from one that picks.
func drawOrder(a, b *piece) int {
	draw := func(p path) path {
		if p == pickPath {
			return plainPath
		}
		return p
	}
	return cmp.Or(a.stage-b.stage, a.look-b.look, int(draw(a.path)-draw(b.path)))
}

func boundsOf(pieces []piece) geom.Box {
	box := geom.Nowhere()
	for i := range pieces {
		box = box.Union(pieces[i].box)
	}
	return box
}

func sortPieces(pieces []piece) {
	order := func(a, b piece) int { return drawOrder(&a, &b) }
	if !slices.IsSortedFunc(pieces, order) {
		slices.SortStableFunc(pieces, order)
	}
}

// addRuns has each block of a range append its pieces, and joins like ones along the rows, and then like rows. It cuts them
// down to a box, and to the area's reach.
func (p *Pass) addRuns(a *Area, shore *water.ShoreField, blocks image.Rectangle, within geom.Box, appendOf func([]piece, image.Point) []piece) {
	// Pieces overlap a little, so that no crack opens between them under a turned camera. Shading a pixel
	// twice gives the same colour, unless it is blended.
	overlap := a.FromLayer.Inverse().Stretch() / 4
	within, blocks = within.Intersect(a.reach), blocks.Intersect(shore.Visible())
	lastRow := len(p.pieces)
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		row := len(p.pieces)
		reaching := row // the first that may reach the block in hand
		for x := blocks.Min.X; x < blocks.Max.X; x++ {
			first, end := reaching, len(p.pieces)
			reaching, p.ofBlock = end, appendOf(p.ofBlock[:0], image.Pt(x, y))
			for i := range p.ofBlock {
				next := &p.ofBlock[i]
				next.box = shore.BoxOf(image.Pt(x, y)).Grow(gpu.If(next.path != blendPath, overlap)).Intersect(within)
				if next.box.Empty() {
					continue
				}
				if run := next.extend(p.pieces[first:end]); run >= 0 {
					reaching = min(reaching, first+run)
				} else {
					p.pieces = append(p.pieces, *next)
				}
			}
		}
		if deepen(p.pieces[lastRow:row], p.pieces[row:]) {
			p.pieces = p.pieces[:row]
		} else {
			lastRow = row
		}
	}
}

// deepen adds a row's runs to those over them if all are alike, and reports whether they are. A GPU shades some
// pixels twice along the edges of each triangle.
func deepen(over, row []piece) bool {
	alike := func(a, b piece) bool {
		return a.joins(&b) && a.box.Min.X == b.box.Min.X && a.box.Max.X == b.box.Max.X
	}
	if len(row) == 0 || !slices.EqualFunc(over, row, alike) {
		return false
	}
	for i := range over {
		over[i].box.Max.Y = row[i].box.Max.Y
	}
	return true
}

func (p *piece) joins(other *piece) bool {
	return p.path != blendPath && other.look == p.look && other.path == p.path && other.like == p.like
}

// extend adds a piece to the one of some runs that it carries on, and returns which, or −1.
func (p *piece) extend(runs []piece) int {
	for i := range runs {
		if run := &runs[i]; p.joins(run) && run.box.Max.X >= p.box.Min.X {
			run.box.Max.X = p.box.Max.X
			return i
		}
	}
	return -1
}

// meshPieces makes a mesh on the area's canvas of the first pieces, for as long as they go together, and returns the
// rest. Each is grown by some pixels.
func (p *Pass) meshPieces(a *Area, pieces []piece, margin float64, together func(*piece) bool) []piece {
	toCanvas := a.toCanvas()
	margin *= a.FromLayer.Inverse().Stretch()
	for p.mesh.Reset(); len(pieces) > 0 && together(&pieces[0]); pieces = pieces[1:] {
		like := pieces[0].like
		like.SrcY = float32(gpu.If(pieces[0].path >= pickPath, 1))
		p.mesh.Quad(pieces[0].box.Grow(margin), toCanvas, like)
	}
	return pieces
}

// drawPieces draws some that are sorted. load returns the program for the area's look, with its uniforms set.
func (p *Pass) drawPieces(a *Area, pieces []piece, load func(path) *gpu.Program) {
	// Where two canvases meet, each needs the texels that its filter reads.
	const filterReach = 2.5
	margin := gpu.If(len(pieces) > 0 && pieces[0].path == deepPath, filterReach)
	for len(pieces) > 0 {
		first := &pieces[0]
		a.Water, a.canvas = a.Layer.Looks[first.look], p.canvasOf(a, first.path)
		pieces = p.meshPieces(a, pieces, margin, func(next *piece) bool { return drawOrder(first, next) == 0 })
		for _, step := range water.BlendSteps(first.path == blendPath) {
			program := load(first.path)
			step.Bind(program)
			program.Set("OwnLook", float64(first.look))
			program.Draw(a.canvas.image, &p.mesh, step.Blend())
		}
	}
}
