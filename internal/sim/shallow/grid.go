// Package shallow solves the shallow-water equations over a bed, for flowing water seen from above or in 3D.
//
// Depths lie at the centres of cells and velocities on their faces, after Stelling and Duinmeijer (2003). What leaves
// one cell enters the next, and momentum is conserved through bores. The grid is kept in tiles, which exist where
// water has been and take time only while it moves.
package shallow

import (
	"image"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// Side is the cells along a tile.
	Side = 32
	// halo is the cells of its neighbours that a tile keeps round its own.
	halo   = 2
	stride = Side + 2*halo

	// wall is the height of the bed where no water can go.
	wall = 1e6
	// film is the depth under which water clings to the ground.
	film = 0.001
	// WetDepth is that from which there is water to see and to feel.
	WetDepth = 0.005
)

// field is a number for each cell of a tile and its halo. Single precision would lose volume, and converting to and
// from it stalls the processor.
type field [stride * stride]float64

// Tile is a square of the grid.
type Tile struct {
	// Version differs after any change to how it looks.
	Version uint64

	at         image.Point // among the tiles
	bed, depth field
	// u is the velocity through a cell's left face, and v through its top one.
	u, v, foam field
	stones     [stride * stride]uint8 // the terrain's slope, as a share of stoniestSlope
	dryAt      [Side * Side]uint32    // the step by which each cell will have dried
	solid      [Side]uint32           // a bit for each cell that a solid stands in
	roofed     [Side]uint32           // and that no rain reaches

	awake            bool
	quiet            int // the surveys for which it has been
	fastest, deepest float64
	restless         uint16 // a bit for each of the 3×3 tiles round it that it is about to disturb
	survey
}

// Grid is one flowing water. It is not safe for concurrent use.
type Grid struct {
	Layout
	setting flow.Setting
	shelf   *basin.Basin // nil if the bed is a grid
	scratch union.Scratch

	across, down int
	tiles        []*Tile // row by row; nil where no water has been
	made, awake  []*Tile
	bounds       geom.Box

	steps                 uint32
	begun                 bool // it has left its starting state
	seenSolids, seenRoofs uint64
	version               uint64
	displaced             []displacement

	pace     pace
	crew     parallel.Crew[worker]
	jobs     jobs
	falls    []cluster
	fallIn   map[image.Point]int
	fallList []flow.Fall
}

// New returns a grid with a layout that Fits. It has no water until it Follows a setting.
func New(layout Layout) *Grid {
	size := geom.Shrink(layout.cells().Max, Side)
	g := &Grid{Layout: layout, across: size.X, down: size.Y, tiles: make([]*Tile, size.X*size.Y), bounds: geom.Nowhere(), steps: 1}
	g.fallIn = map[image.Point]int{}
	g.jobs = jobs{sharing: sharing{g}, moving: moving{g}}
	return g
}

// index returns that of a cell of the grid in its tile's fields.
func index(cell image.Point) int { return (cell.Y&(Side-1)+halo)*stride + cell.X&(Side-1) + halo }

func tileOf(cell image.Point) image.Point { return image.Pt(cell.X>>5, cell.Y>>5) }

func (g *Grid) hasPlace(at image.Point) bool {
	return uint(at.X) < uint(g.across) && uint(at.Y) < uint(g.down)
}

// tile returns nil if there is none.
func (g *Grid) tile(at image.Point) *Tile {
	if !g.hasPlace(at) {
		return nil
	}
	return g.tiles[at.Y*g.across+at.X]
}

// ensure makes a dry one if there is none. It takes a place within the grid.
func (g *Grid) ensure(at image.Point) *Tile {
	slot := &g.tiles[at.Y*g.across+at.X]
	if *slot == nil {
		t := &Tile{at: at}
		*slot, g.made, g.bounds = t, append(g.made, t), g.bounds.Union(g.BoxOf(t))
		g.measure(t, t.cells())
		g.findRoofs(t)
	}
	return *slot
}

func (t *Tile) cells() image.Rectangle { return geom.RectAt(t.at.Mul(Side), image.Pt(Side, Side)) }

// BoxOf returns a tile's place, in metres.
func (g *Grid) BoxOf(t *Tile) geom.Box { return g.FromCells().Cover(geom.BoxOf(t.cells())) }

// EachTile visits those that touch a box.
func (g *Grid) EachTile(box geom.Box, visit func(*Tile)) {
	g.eachPlace(g.cellsOver(box.Intersect(g.bounds)), func(at image.Point) {
		if t := g.tile(at); t != nil {
			visit(t)
		}
	})
}

// eachPlace visits those of the tiles that have some cells.
func (g *Grid) eachPlace(cells image.Rectangle, visit func(at image.Point)) {
	if cells = cells.Intersect(g.cells()); !cells.Empty() {
		eachCell(image.Rectangle{Min: tileOf(cells.Min), Max: geom.Shrink(cells.Max, Side)}, visit)
	}
}

func eachCell(cells image.Rectangle, visit func(image.Point)) {
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			visit(image.Pt(x, y))
		}
	}
}

// wake has a tile stepped until it is quiet again.
func (g *Grid) wake(t *Tile) {
	if t.quiet = 0; !t.awake {
		t.awake, g.awake = true, append(g.awake, t)
	}
}

// disturb wakes the tiles in and beside some cells, whose depths or bed have been changed.
func (g *Grid) disturb(cells image.Rectangle) {
	g.eachPlace(cells.Inset(-halo), func(at image.Point) {
		t := g.ensure(at)
		g.wake(t)
		g.touch(t)
	})
}

// touch records that a tile has changed, and with it the rims of its neighbours' reliefs.
func (g *Grid) touch(t *Tile) {
	g.version++
	for side := range 9 {
		if near := g.tile(t.at.Add(offsetOf(side))); near != nil {
			near.Version = g.version
		}
	}
}

// offsetOf returns the step to one of the 3×3 places round another, in reading order.
func offsetOf(side int) image.Point { return image.Pt(side%3-1, side/3-1) }

// Bounds implements flow.Simulation.
func (g *Grid) Bounds() geom.Box { return g.bounds.Intersect(g.Map()) }

// Moving implements flow.Simulation.
func (g *Grid) Moving() int { return len(g.awake) * Side * Side }

// Reaches implements flow.Simulation.
func (g *Grid) Reaches(p geom.Point) bool {
	return g.Map().Holds(p) && (g.shelf == nil || g.setting.Holds(p))
}

// MovesIn reports whether any water in a box is.
func (g *Grid) MovesIn(box geom.Box) (moves bool) {
	g.EachTile(box, func(t *Tile) { moves = moves || t.awake })
	return moves
}

// Highest returns a height over the datum that no water is at.
func (g *Grid) Highest() (highest float64) {
	for _, t := range g.made {
		highest = max(highest, t.highest)
	}
	return highest
}
