package shallows

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/shallow"
)

const (
	// A slot has a relief's depth and level on its left, and its flow, foam and wetness on its right.
	slotWidth, slotHeight = 2 * shallow.ReliefSide, shallow.ReliefSide
	slotBytes             = 4 * slotWidth * slotHeight
	// fewSlots is those down a column of a small atlas. Slots in a column are sent together.
	fewSlots = 56
	// dryingSteps is how stale the wetness of a tile at rest may get.
	dryingSteps = 8
	// stagedSlots is how many are made before they are sent, which bounds the memory for that.
	stagedSlots  = 256
	slotsPerCore = 4
	// A tile is shaded in squares of blockSide cells.
	blockSide, blocksAcross = 4, shallow.Side / 4
)

// levels is a range of heights. It is empty if its lowest is over its highest.
type levels struct{ lowest, highest float32 }

func noLevels() levels { return levels{math.MaxFloat32, -math.MaxFloat32} }

func (l *levels) add(level float32) {
	if level < l.lowest {
		l.lowest = level
	}
	if level > l.highest {
		l.highest = level
	}
}

// slot is a tile's place in an atlas.
type slot struct {
	tile          *shallow.Tile
	index, column int
	version       uint64 // of the tile; zero if the slot is stale
	step          uint32 // of the grid, when it was made
	seen          uint64 // the last picture that had it
	drying        bool
	// blocks is the levels of what there is to draw in each square of the tile, in reading order.
	blocks [blocksAcross * blocksAcross]levels
	shown  image.Rectangle // holds those that have any
	// Its levels are within span metres of middle.
	middle, span float32
}

func (s *slot) texels() image.Rectangle {
	return geom.RectAt(image.Pt(s.index/s.column*slotWidth, s.index%s.column*slotHeight), image.Pt(slotWidth, slotHeight))
}

// atlas holds the reliefs of the tiles of one grid that are in sight, or lately were.
type atlas struct {
	buffer     gpu.Buffer
	grid       *shallow.Grid
	depthRange float64
	slots      []*slot
	byTile     map[*shallow.Tile]*slot
	pictures   uint64
	column     int
	// inSight is the slots of the last picture, and shown those of them that have anything to draw.
	inSight, shown []*slot
	missing        []*shallow.Tile
}

func (a *atlas) close() { a.buffer.Close() }

// update brings up to date the tiles in a box that may show.
func (a *atlas) update(w *workshop, grid *shallow.Grid, depthRange float64, box geom.Box, shows func(geom.Box) bool) {
	if a.grid != grid {
		*a = atlas{buffer: a.buffer, grid: grid, byTile: map[*shallow.Tile]*slot{}, column: fewSlots}
	}
	a.pictures++
	a.inSight, a.missing = a.inSight[:0], a.missing[:0]
	grid.EachTile(box, func(t *shallow.Tile) {
		if !shows(grid.BoxOf(t)) {
			return
		}
		if s := a.byTile[t]; s != nil {
			s.seen, a.inSight = a.pictures, append(a.inSight, s)
		} else {
			a.missing = append(a.missing, t)
		}
	})
	if cleared := a.place(); cleared || a.depthRange != depthRange {
		a.depthRange = depthRange
		for _, s := range a.slots {
			s.version, s.column = 0, a.column
		}
	}
	w.stale = w.stale[:0]
	for _, s := range a.inSight {
		if s.version != s.tile.Version+1 || s.drying && grid.Steps()/dryingSteps != s.step/dryingSteps {
			w.stale = append(w.stale, s)
		}
	}
	w.build(a)
	a.shown = a.shown[:0]
	for _, s := range a.inSight {
		if !s.shown.Empty() {
			a.shown = append(a.shown, s)
		}
	}
}

// place gives the missing tiles the slots that have been longest out of sight, or new ones. It reports whether the
// image has been replaced.
func (a *atlas) place() (cleared bool) {
	const keptPictures = 120
	side, next := ebiten.MaxImageSize(), 0
	for _, t := range a.missing {
		full := len(a.slots) == side/slotWidth*(side/slotHeight)
		for next < len(a.slots) && (a.slots[next].seen == a.pictures || !full && a.pictures-a.slots[next].seen < keptPictures) {
			next++
		}
		if next == len(a.slots) {
			if full {
				break
			}
			a.slots = append(a.slots, &slot{})
		}
		s := a.slots[next]
		delete(a.byTile, s.tile)
		*s = slot{tile: t, index: next, column: a.column, seen: a.pictures}
		a.byTile[t], a.inSight = s, append(a.inSight, s)
	}
	before, column := a.buffer.Image, a.column
	for len(a.slots) > a.column*a.column/2 && a.column < side/slotHeight {
		a.column = min(2*a.column, side/slotHeight)
	}
	a.buffer.Fit(image.Pt((max(len(a.slots)-1, 0)/a.column+1)*slotWidth, a.column*slotHeight))
	return a.buffer.Image != before || a.column != column
}

// workshop is the memory that a pass makes the slots of all its atlases with.
type workshop struct {
	crew  parallel.Crew[builder]
	stale []*slot
	batch []*slot
	atlas *atlas
	bytes []byte
}

type builder struct {
	drawer shallow.Drawer
	levels [shallow.ReliefSide][shallow.ReliefSide]float32
	marked [shallow.ReliefSide]uint64 // a bit for each node that is wet or dark
}

// findBlocks finds the squares of a tile that such a node weighs on.
func (b *builder) findBlocks(s *slot) {
	const reach = blockSide + 2*shallow.ReliefMargin
	s.shown = image.Rectangle{}
	for i := range s.blocks {
		col, row, marked := i%blocksAcross*blockSide, i/blocksAcross*blockSide, uint64(0)
		for _, nodes := range b.marked[row : row+reach] {
			marked |= nodes >> col & (1<<reach - 1)
		}
		if s.blocks[i] = noLevels(); marked == 0 {
			continue
		}
		s.shown = s.shown.Union(geom.RectAt(image.Pt(col, row).Div(blockSide), image.Pt(1, 1)))
		for y := row + 1; y < row+reach-1; y++ {
			for _, level := range b.levels[y][col+1 : col+reach-1] {
				s.blocks[i].add(level)
			}
		}
	}
}

func (w *workshop) build(a *atlas) {
	slices.SortFunc(w.stale, func(a, b *slot) int { return a.index - b.index })
	w.atlas = a
	for w.batch = range slices.Chunk(w.stale, stagedSlots) {
		w.bytes = slices.Grow(w.bytes[:0], len(w.batch)*slotBytes)[:len(w.batch)*slotBytes]
		w.crew.Do(w, len(w.batch), slotsPerCore)
		for first, end := 0, 0; first < len(w.batch); first = end {
			for end++; end < len(w.batch) && w.batch[end].texels().Min == w.batch[end-1].texels().Min.Add(image.Pt(0, slotHeight)); {
				end++
			}
			gpu.Part(a.buffer.Image, w.batch[first].texels().Union(w.batch[end-1].texels())).WritePixels(w.bytes[first*slotBytes : end*slotBytes])
		}
	}
	w.atlas, w.batch = nil, nil
}

// Do packs one slot.
func (w *workshop) Do(with *builder, i int) {
	s, grid, bytes, perDepth := w.batch[i], w.atlas.grid, w.bytes[i*slotBytes:][:slotBytes], 1/w.atlas.depthRange
	all := noLevels()
	clear(with.marked[:])
	s.drying = with.drawer.Relief(grid, s.tile, func(row int, nodes *[shallow.ReliefSide]shallow.Node) {
		texels := (*[4 * slotWidth]byte)(bytes[4*row*slotWidth:])
		for x := range nodes {
			n, motion := &nodes[x], texels[4*(shallow.ReliefSide+x):][:4]
			gpu.PutSignedPair(texels[4*x:], gpu.SignedRoot(float64(n.Depth)*perDepth))
			motion[0], motion[1] = gpu.SignedByte(float64(n.U)/water.FastestFlow), gpu.SignedByte(float64(n.V)/water.FastestFlow)
			motion[2], motion[3] = byte(n.Foam*255), byte(n.Wetness*255)
			with.levels[row][x] = n.Level
			if all.add(n.Level); n.Depth > 0 || n.Wetness > 0 {
				with.marked[row] |= 1 << x
			}
		}
	})
	s.version, s.step, s.middle, s.span = s.tile.Version+1, grid.Steps(), (all.lowest+all.highest)/2, (all.highest-all.lowest)/2+0.01
	with.findBlocks(s)
	for row := range with.levels {
		for x, level := range &with.levels[row] {
			gpu.PutSignedPair(bytes[4*(row*slotWidth+x)+2:], float64((level-s.middle)/s.span))
		}
	}
}
