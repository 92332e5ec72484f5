package region

import "image"

// naming gives each pool of each cell a number, in reading order. The numbers are linear in the
// cell's place, so a square can count from its own corner.
type naming struct {
	cols int
	set  *TileSet
}

func (n naming) of(col, row int) Pool { return Pool((row*n.cols + col) * n.set.mostPools) }

// node is a square of a persistent quadtree of blocks. A nil one is dry. An edit copies the path to
// its block, and labels afresh only as far up as a square looks different from outside.
type node struct {
	quarters [4]*node
	block    *block // of a leaf
	*labelling
	firstPiece [4]int32 // of each quarter's open pools

	bounds image.Rectangle // of the water, in pixels
	// These count all that is under the node.
	enclosed, pieces, blocks int
}

// quarterAt returns the corner of a quarter, in cells from that of a node so many levels over the leaves.
func quarterAt(quarter, level int) image.Point {
	return image.Pt(quarter&1, quarter>>1).Mul(wordCells << (level - 1))
}

// quarterOf returns the quarter of such a node that a cell is in.
func quarterOf(col, row, level int) int {
	shift := uint(wordShift+level-1) % 64
	return col>>shift&1 | row>>shift&1<<1
}

func (n *node) quarter(quarter int) *node {
	if n == nil {
		return nil
	}
	return n.quarters[quarter]
}

func (n *node) cells() *block {
	if n == nil {
		return nil
	}
	return n.block
}

func (n *node) outside() *labelling {
	if n == nil {
		return nil
	}
	return n.labelling
}

func newLeaf(f *forest, b *block, names naming) *node {
	n := &node{block: b, labelling: b.label(f, wordCells, names), blocks: 1}
	n.enclosed, n.pieces = len(n.pools)-n.open, len(n.labels)
	for _, p := range n.pools {
		n.bounds = n.bounds.Union(p.bounds())
	}
	return n
}

// newBranch joins quarters. If they look from outside as those of old do, it keeps old's labelling.
func newBranch(f *forest, quarters [4]*node, level int, names naming, old *node) *node {
	n, same := &node{quarters: quarters}, old != nil
	for i, q := range quarters {
		same = same && q.outside().sameSides(old.quarters[i].outside())
		if q != nil {
			n.bounds = n.bounds.Union(q.bounds.Add(quarterAt(i, level).Mul(names.set.side)))
			n.enclosed, n.pieces, n.blocks = n.enclosed+q.enclosed, n.pieces+q.pieces, n.blocks+q.blocks
		}
	}
	if same {
		n.labelling, n.firstPiece = old.labelling, old.firstPiece
	} else {
		n.label(f, level, names)
	}
	n.enclosed += len(n.pools) - n.open
	return n
}

func (n *node) label(f *forest, level int, names naming) {
	var sides [4][4][]stretch
	for i, q := range n.quarters {
		if q == nil {
			continue
		}
		corner := quarterAt(i, level)
		x, y := int32(corner.X*names.set.side), int32(corner.Y*names.set.side)
		sides[i], n.firstPiece[i] = q.sides, f.next()
		for _, p := range q.pools[:q.open] {
			f.add(p.moved(names.of(corner.X, corner.Y), x, y))
		}
		f.extend(left+i&1, q.sides[left+i&1], n.firstPiece[i], y)
		f.extend(top+i>>1, q.sides[top+i>>1], n.firstPiece[i], x)
	}
	for _, seam := range [4]struct{ a, b, side int }{{0, 1, right}, {2, 3, right}, {0, 2, bottom}, {1, 3, bottom}} {
		f.seam(sides[seam.a][seam.side], n.firstPiece[seam.a], sides[seam.b][seam.side^1], n.firstPiece[seam.b])
	}
	n.labelling = f.finish()
}

// poolOf follows a piece of the block at a cell up the tree. It returns the piece's pool, and its
// label if that reaches the node's side.
func (n *node) poolOf(piece int32, col, row, level int, names naming) (p pool, label int32, open bool) {
	if level > 0 {
		quarter := quarterOf(col, row, level)
		p, label, open = n.quarters[quarter].poolOf(piece, col, row, level-1, names)
		if !open {
			corner := quarterAt(quarter, level)
			return p.moved(names.of(corner.X, corner.Y), int32(corner.X*names.set.side), int32(corner.Y*names.set.side)), 0, false
		}
		piece = n.firstPiece[quarter] + label
	}
	label = n.labels[piece]
	return n.pools[label], label, int(label) < n.open
}

// eachDifference visits, for each block that differs between two nodes, the cells that do.
func (n *node) eachDifference(other *node, corner image.Point, level int, visit func(cells image.Rectangle)) {
	switch {
	case n == other:
	case level > 0:
		for i := range 4 {
			n.quarter(i).eachDifference(other.quarter(i), corner.Add(quarterAt(i, level)), level-1, visit)
		}
	default:
		if cells := n.cells().difference(other.cells()); !cells.Empty() {
			visit(cells.Add(corner))
		}
	}
}
