package wavefield

import (
	"image"
	"math/bits"

	"github.com/squall/squall/internal/geom"
)

const (
	// Side is the cells along a tile.
	Side = 32
	// halo is the cells of its neighbours that a tile keeps round its own.
	halo   = 3
	stride = Side + 2*halo

	// foamKind is the band that holds foam, after those of the paces.
	foamKind = paces
	// foamLevel is the only one that has foam.
	foamLevel = 2
)

// grid is a number for each cell of a tile and its halo.
type grid [stride * stride]float32

func (g *grid) row(y int) *[stride]float32 { return (*[stride]float32)(g[y*stride:]) }

// cellSet is a bit for each of those.
type cellSet [stride]uint64

const (
	wholeRow = 1<<stride - 1
	innerRow = (1<<Side - 1) << halo
)

func (s *cellSet) has(x, y int) bool { return s[y]>>x&1 != 0 }

// firstRun returns the half-open range of a row's lowest run of bits, and the row without them.
func firstRun(row uint64) (from, to int, rest uint64) {
	from = bits.TrailingZeros64(row)
	to = from + bits.TrailingZeros64(^(row >> from))
	return from, to, row &^ (1<<to - 1)
}

// tile is a square of one level.
type tile struct {
	field    *Field
	level    int
	at       image.Point // among its level's tiles
	parent   *tile
	children [4]*tile // in reading order

	bands [paces + 1]*band
	// waves counts its bands of waves, wavesWithin those of its descendants too, and bandsWithin their foam too.
	waves, wavesWithin, bandsWithin int
	used                            int64 // the last step at which it was

	ground *ground
	sums   [terms]*grid
	summed [terms]uint64 // the solver's version that each is of
}

func (t *tile) cell() float64 { return CellOf(t.level) }

func (t *tile) bounds() geom.Box {
	size := Side * t.cell()
	corner := geom.PointOf(t.at).Mul(size)
	return geom.Box{Min: corner, Max: corner.Add(geom.Square(size))}
}

// toCells returns where a point is in the tile's grids, whose first cell is centred at (0, 0).
func (t *tile) toCells(p geom.Point) geom.Point {
	return p.Mul(1 / t.cell()).Sub(geom.PointOf(t.at.Mul(Side))).Add(geom.Square(halo - 0.5))
}

// nearestCell returns the one of a tile's own that is nearest to a place in its grids.
func nearestCell(at geom.Point) (x, y int) {
	return min(max(int(at.X+0.5), halo), halo+Side-1), min(max(int(at.Y+0.5), halo), halo+Side-1)
}

// tileOver returns the place of a level's tile that holds a point.
func tileOver(level int, p geom.Point) image.Point {
	p = p.Mul(1 / (Side * CellOf(level)))
	return image.Pt(geom.Floor(p.X), geom.Floor(p.Y))
}

// above returns the place of the tile so many levels over another.
func above(at image.Point, levels int) image.Point { return image.Pt(at.X>>levels, at.Y>>levels) }

func quarterOf(at image.Point) int { return at.X&1 + at.Y&1*2 }

// root returns a tile of the top level, or nil. Most fields have a few, which are quicker to search than to hash.
func (f *Field) root(at image.Point) *tile {
	const few = 4
	if len(f.rootList) > few {
		return f.roots[at]
	}
	for _, t := range f.rootList {
		if t.at == at {
			return t
		}
	}
	return nil
}

// find returns a tile, or nil if there is none.
func (f *Field) find(level int, at image.Point) *tile {
	t := f.root(above(at, Levels-1-level))
	for t != nil && t.level > level {
		t = t.children[quarterOf(above(at, t.level-1-level))]
	}
	return t
}

// tileAt makes it if there is none.
func (f *Field) tileAt(level int, at image.Point) *tile {
	top := above(at, Levels-1-level)
	t := f.root(top)
	if t == nil {
		if f.roots == nil {
			f.roots = map[image.Point]*tile{}
		}
		t = f.solver.tiles.take()
		*t = tile{field: f, level: Levels - 1, at: top}
		f.roots[top], f.rootList = t, append(f.rootList, t)
	}
	for t.level > level {
		t = t.child(quarterOf(above(at, t.level-1-level)))
	}
	t.used = f.solver.step
	return t
}

// child makes it if there is none.
func (t *tile) child(quarter int) *tile {
	solver := t.field.solver
	if t.children[quarter] == nil {
		child := solver.tiles.take()
		*child = tile{field: t.field, level: t.level - 1, at: t.at.Mul(2).Add(image.Pt(quarter&1, quarter>>1)), parent: t}
		t.children[quarter] = child
	}
	t.children[quarter].used = solver.step
	return t.children[quarter]
}

// count records that a band of a kind has come or gone.
func (t *tile) count(kind, change int) {
	waves := change
	if kind == foamKind {
		waves = 0
	}
	if t.waves += waves; t.level == 0 {
		t.field.solver.finest += waves
	}
	for ; t != nil; t = t.parent {
		t.wavesWithin, t.bandsWithin, t.used = t.wavesWithin+waves, t.bandsWithin+change, t.field.solver.step
	}
}

// stirred reports whether it or an ancestor has waves.
func (t *tile) stirred() bool {
	for t != nil && t.waves == 0 {
		t = t.parent
	}
	return t != nil
}

// prune frees the tiles that have no band and have not been used since a step. It reports whether this is one.
func (t *tile) prune(since int64) bool {
	bare := t.bandsWithin == 0 && t.used < since
	for i, child := range t.children {
		if child != nil && child.prune(since) {
			t.children[i] = nil
		}
		bare = bare && t.children[i] == nil
	}
	if !bare {
		return false
	}
	solver := t.field.solver
	if t.ground != nil {
		solver.beds.free(&t.ground.ownBed)
		solver.flows.free(&t.ground.flow)
	}
	solver.grounds.free(&t.ground)
	for i := range t.sums {
		solver.grids.free(&t.sums[i])
	}
	t.field = nil
	solver.tiles.free(&t)
	return true
}
