package region

import (
	"image"
	"slices"
)

// Pools are found by connected-component labelling, first in each block of cells and then in each
// node of a quadtree over the blocks. A node sees only the pools that reach its quarters' sides.
// Everything is measured in pixels from the node's own corner, so that equal nodes can be one.

// The sides of a square. The opposite of a side is side^1.
const (
	left = iota
	right
	top
	bottom
)

// pool is as much of one as lies in a square.
type pool struct {
	name                   Pool // the least of its cells' names, less one
	minX, minY, maxX, maxY int32
}

func (p pool) bounds() image.Rectangle {
	return image.Rect(int(p.minX), int(p.minY), int(p.maxX), int(p.maxY))
}

func (p pool) moved(name Pool, x, y int32) pool {
	return pool{p.name + name, p.minX + x, p.minY + y, p.maxX + x, p.maxY + y}
}

func (p pool) union(q pool) pool {
	return pool{min(p.name, q.name), min(p.minX, q.minX), min(p.minY, q.minY), max(p.maxX, q.maxX), max(p.maxY, q.maxY)}
}

// stretch is wet pixels along a side, from and to being half-open.
type stretch struct{ from, to, label int32 }

// labelling sorts the pieces of a square into pools.
type labelling struct {
	labels []int32 // for each piece, an index of pools
	pools  []pool
	open   int // so many of the pools, from the first, reach a side
	sides  [4][]stretch
}

// sameSides reports whether two squares look alike from outside.
func (l *labelling) sameSides(other *labelling) bool {
	if l == other {
		return true
	}
	return l != nil && other != nil && slices.Equal(l.pools[:l.open], other.pools[:other.open]) &&
		slices.EqualFunc(l.sides[:], other.sides[:], slices.Equal[[]stretch])
}

// forest is a union-find over pieces. It keeps its memory from one labelling to the next.
type forest struct {
	parents []int32
	pieces  []pool
	sides   [4][]stretch
}

func (f *forest) next() int32 { return int32(len(f.pieces)) }

func (f *forest) add(piece pool) {
	f.parents, f.pieces = append(f.parents, f.next()), append(f.pieces, piece)
}

func (f *forest) root(piece int32) int32 {
	for f.parents[piece] != piece {
		f.parents[piece] = f.parents[f.parents[piece]]
		piece = f.parents[piece]
	}
	return piece
}

func (f *forest) unite(a, b int32) {
	if a, b = f.root(a), f.root(b); a != b {
		f.parents[max(a, b)], f.pieces[min(a, b)] = min(a, b), f.pieces[a].union(f.pieces[b])
	}
}

// seam unites the pieces that face each other along two sides. Each side's labels count from a piece.
func (f *forest) seam(a []stretch, firstA int32, b []stretch, firstB int32) {
	for len(a) > 0 && len(b) > 0 {
		if a[0].from < b[0].to && b[0].from < a[0].to {
			f.unite(firstA+a[0].label, firstB+b[0].label)
		}
		if a[0].to < b[0].to {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
}

// extend carries a side on with stretches that count from a piece, and from a place along it.
func (f *forest) extend(side int, stretches []stretch, first, along int32) {
	for _, s := range stretches {
		if list := f.sides[side]; len(list) > 0 && list[len(list)-1].to == along+s.from {
			list[len(list)-1].to = along + s.to
		} else {
			f.sides[side] = append(list, stretch{along + s.from, along + s.to, first + s.label})
		}
	}
}

// finish returns the pools, and empties the forest.
func (f *forest) finish() *labelling {
	const unlabelled = -1
	roots := 0
	for piece, parent := range f.parents {
		if int32(piece) == parent {
			roots++
		}
	}
	l := &labelling{labels: slices.Repeat([]int32{unlabelled}, len(f.pieces)), pools: make([]pool, 0, roots)}
	labelOf := func(piece int32) int32 {
		root := f.root(piece)
		if l.labels[root] == unlabelled {
			l.labels[root], l.pools = int32(len(l.pools)), append(l.pools, f.pieces[root])
		}
		return l.labels[root]
	}
	for side, stretches := range f.sides {
		for i := range stretches {
			stretches[i].label = labelOf(stretches[i].label)
		}
		l.sides[side], f.sides[side] = slices.Clone(stretches), stretches[:0]
	}
	l.open = len(l.pools)
	for piece := range f.next() {
		l.labels[piece] = labelOf(piece)
	}
	f.parents, f.pieces = f.parents[:0], f.pieces[:0]
	return l
}
