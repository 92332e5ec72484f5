package wavefield

import (
	"image"
	"math/bits"

	"github.com/squall/squall/internal/geom"
)

const (
	// splineReach is the cells on each side of the nearest that the spline reads.
	splineReach = 2
	// leastSeen is the share of a coarser level's cells under which water gets less of their waves, as up a narrow creek.
	leastSeen = 0.2
)

// blend makes a cell from a 3×3 square of others.
type blend struct {
	cell, first uint16
	weights     [9]float32
}

// blendOf shares out a whole among some of a square round a cell, by the weights of its columns and rows. If
// those come to less than least, so does the whole.
func blendOf(cell, middle int, from around, columns, rows *[3]float32, least float32) blend {
	b, sum := blend{cell: uint16(cell), first: uint16(middle - stride - 1)}, float32(0)
	for bit := range b.weights {
		b.weights[bit] = float32(from>>bit&1) * columns[bit%3] * rows[bit/3]
		sum += b.weights[bit]
	}
	scale := 1 / max(sum, least)
	for bit := range b.weights {
		b.weights[bit] *= scale
	}
	return b
}

func applyBlends(to, from *grid, blends []blend) {
	for i := range blends {
		b := &blends[i]
		v, w := (*[2*stride + 3]float32)(from[b.first:]), &b.weights
		to[b.cell] = w[0]*v[0] + w[1]*v[1] + w[2]*v[2] + (w[3]*v[stride] + w[4]*v[stride+1] + w[5]*v[stride+2]) +
			(w[6]*v[2*stride] + w[7]*v[2*stride+1] + w[8]*v[2*stride+2])
	}
}

// sight is how a tile is summed beside walls, so that waves meet them level and none shows beyond.
type sight struct {
	// shadowed is the cells that see only some of the 3×3 of the parent's that they are refined from.
	shadowed []blend
	// ghosts is the dry cells that the spline reads. Each is the mean of some that come before it.
	ghosts []blend
	// walled and thin are the quarters that have a bank, and that have water on both sides of one.
	walled, thin [4]bool
	// watery holds the own cells of each quarter that are in or beside water.
	watery      [4]image.Rectangle
	parentSeen  *ground
	parentWalls uint32
}

// sighted returns the ground, measured for summing. It is for the caller's goroutine.
func (t *tile) sighted() *ground {
	g := t.measured(false)
	var parent *ground
	var parentWalls uint32
	if t.parent.stirred() {
		parent = t.parent.measured(false)
		parentWalls = parent.version
	}
	if g.stage == sightMeasured && (parent == nil || parent == g.parentSeen && parentWalls == g.parentWalls) {
		return g
	}
	g.sight = sight{shadowed: g.shadowed[:0], ghosts: g.ghosts[:0], parentSeen: parent, parentWalls: parentWalls}
	for q := range g.watery {
		g.watery[q] = g.wateryPart(quarterCells(q))
	}
	if g.stage = sightMeasured; !g.open {
		g.findGhosts()
		g.markQuarters()
	}
	if parent != nil && (!g.open || !parent.open) {
		g.findShadowed(parent, t.at)
	}
	return g
}

// quarterCells returns those of a tile's own.
func quarterCells(quarter int) image.Rectangle {
	return geom.RectAt(image.Pt(quarter&1, quarter>>1).Mul(Side/2), image.Pt(Side/2, Side/2))
}

func (g *ground) wateryPart(cells image.Rectangle) (part image.Rectangle) {
	near := cells.Inset(-splineReach).Add(image.Pt(halo, halo))
	for y := near.Min.Y; y < near.Max.Y; y++ {
		if row := g.wet[y] & (1<<near.Max.X - 1<<near.Min.X); row != 0 {
			part = part.Union(image.Rect(bits.TrailingZeros64(row), y, bits.Len64(row), y+1).Inset(-splineReach))
		}
	}
	return part.Sub(image.Pt(halo, halo)).Intersect(cells)
}

// parentCell returns the cell of its parent's grids that holds one of a tile's.
func parentCell(at image.Point, x, y int) (int, int) {
	return (x-halo)>>1 + at.X&1*Side/2 + halo, (y-halo)>>1 + at.Y&1*Side/2 + halo
}

func (g *ground) findShadowed(parent *ground, at image.Point) {
	weights := [2][3]float32{{nearWeight, ownWeight, farWeight}, {farWeight, ownWeight, nearWeight}}
	var hidden [stride * stride]around
	for _, edge := range g.edges {
		if !nearGrid(edge, 2) {
			continue
		}
		line := lineOf(edge)
		var toParent [4]square
		for q := range toParent {
			toParent[q] = line.square(geom.Pt(0.5-float64(q&1), 0.5-float64(q>>1)), 2)
		}
		line.eachCellNear(2.5, 1, func(x, y int) {
			if g.wet.has(x, y) {
				hidden[y*stride+x] |= line.hides(geom.Pt(float64(x), float64(y)), &toParent[quarterOf(image.Pt(x-halo, y-halo))])
			}
		})
	}
	for y := 1; y < stride-1; y++ {
		for x := 1; x < stride-1; x++ {
			if !g.wet.has(x, y) {
				continue
			}
			column, row := parentCell(at, x, y)
			if seen := parent.wet.around(column, row) &^ hidden[y*stride+x]; seen != allAround {
				g.shadowed = append(g.shadowed, blendOf(y*stride+x, row*stride+column, seen, &weights[(x-halo)&1], &weights[(y-halo)&1], leastSeen))
			}
		}
	}
}

func (g *ground) findGhosts() {
	const summed = wholeRow >> 2 << 1 // all but the rim
	var known cellSet
	nearest := [3]float32{1, 3, 1}
	for y := 1; y < stride-1; y++ {
		known[y] = g.wet[y] & summed
	}
	for range splineReach {
		next := known
		for y := 1; y < stride-1; y++ {
			near := known[y-1] | known[y] | known[y+1]
			for fresh := (near | near<<1 | near>>1) & summed &^ known[y]; fresh != 0; {
				var from, to int
				from, to, fresh = firstRun(fresh)
				for x := from; x < to; x++ {
					g.ghosts = append(g.ghosts, blendOf(y*stride+x, y*stride+x, known.around(x, y), &nearest, &nearest, 0))
					next[y] |= 1 << x
				}
			}
		}
		known = next
	}
}

func (g *ground) markQuarters() {
	mark := func(quarters *[4]bool, x, y int) {
		const middle, reach = halo + Side/2, splineReach + 1
		for q := range quarters {
			quarters[q] = quarters[q] || (q&1 == 0 && x < middle+reach || q&1 == 1 && x >= middle-reach) && (q < 2 && y < middle+reach || q >= 2 && y >= middle-reach)
		}
	}
	for y := 1; y < stride-1; y++ {
		for x := 1; x < stride-1; x++ {
			if g.cut[y*stride+x] != 0 && g.wet.has(x, y) {
				if mark(&g.walled, x, y); g.parted(x, y) {
					mark(&g.thin, x, y)
				}
			}
		}
	}
	for _, ghost := range g.ghosts {
		if x, y := int(ghost.cell)%stride, int(ghost.cell)/stride; g.inThinWall(x, y) {
			mark(&g.thin, x, y)
		}
	}
	// Water that is too small for any cell shows only by its edges.
	for _, edge := range g.edges {
		if middle := edge.At(0.5); min(middle.X, middle.Y) >= 0 && max(middle.X, middle.Y) < stride {
			mark(&g.walled, int(middle.X), int(middle.Y))
		}
	}
}

// parted reports whether a wall passes between a cell and a wet one beside it, with no way just round that.
// Waves hardly feel a corner or a post.
func (g *ground) parted(x, y int) bool {
	i := y*stride + x
	for _, side := range [4]struct{ bit, left, right int }{{1, 0, 2}, {3, 0, 6}, {5, 2, 8}, {7, 6, 8}} {
		detour := func(corner int) bool {
			back := 4 + side.bit - corner // from that corner to the cell beside
			return g.cut[i]>>corner&1 == 0 && g.cut[i+offsetOf(corner)]>>back&1 == 0
		}
		if (g.cut[i]&g.wet.around(x, y))>>side.bit&1 != 0 && !detour(side.left) && !detour(side.right) {
			return true
		}
	}
	return false
}

// inThinWall reports whether a dry cell has water near it on both sides one way, but not every way as a post has.
func (g *ground) inThinWall(x, y int) bool {
	wetAlong := func(way image.Point) bool {
		for at, left := image.Pt(x, y).Add(way), splineReach; left > 0; at, left = at.Add(way), left-1 {
			if at.In(image.Rect(0, 0, stride, stride)) && g.wet.has(at.X, at.Y) {
				return true
			}
		}
		return false
	}
	ways := 0
	for _, way := range [4]image.Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		if wetAlong(way) && wetAlong(way.Mul(-1)) {
			ways++
		}
	}
	return ways > 0 && ways < 4
}

// needsFiner reports whether a quarter's walls are too fine for the tile to be read there, short of a finest level.
func (g *ground) needsFiner(level, quarter, finest int) bool {
	const plainBankLevel = 2
	return level > finest && (g.thin[quarter] || g.walled[quarter] && level > plainBankLevel)
}
