package region

import (
	"image"
	"math"
	"math/bits"

	"github.com/squall/squall/internal/geom"
)

// pyramid is a persistent quadtree of the corners of cells that are near a bank. Corner (x, y) lies
// between cells (x−1, y−1) and (x, y), and is busy unless its four cells are all wet or all dry.
// A nil pyramid has none that is, so memory follows the banks' length.
type pyramid struct {
	quarters [4]*pyramid
	page     *page // of a leaf
}

// page has a block's worth of corners, in groups of 8×8. Each word is eight rows of eight bits.
type page struct {
	busyGroups uint64
	groups     [wordCells]uint64
}

const (
	groupShift = 3
	groupSide  = 1 << groupShift
)

// squareBits returns the bits of a square of side 2^shift in such a word.
func squareBits(x, y, shift int) uint64 {
	return [...]uint64{0x1, 0x0303, 0x0f0f0f0f}[shift] << (uint(y)%groupSide*groupSide + uint(x)%groupSide)
}

// quarter returns the node that has a quarter of p, or nil if no corner there is busy. The quarter
// begins at a corner, and has a side of 2^shift.
func (p *pyramid) quarter(quarter int, at image.Point, shift int) *pyramid {
	var busy uint64
	x, y := at.X>>groupShift, at.Y>>groupShift
	switch {
	case shift >= wordShift:
		return p.quarters[quarter]
	case shift >= groupShift:
		busy = p.page.busyGroups & squareBits(x, y, shift-groupShift)
	default:
		busy = p.page.groups[uint(y)%groupSide*groupSide+uint(x)%groupSide] & squareBits(at.X, at.Y, shift)
	}
	if busy == 0 {
		return nil
	}
	return p
}

// bankShift is the logarithm of the side of the outline's pyramids.
func (o *outline) bankShift() int { return max(bits.Len(uint(max(o.cols, o.rows))), wordShift) }

// markBanks brings the pyramids up to date round some cells.
func (o *outline) markBanks(cells image.Rectangle) {
	corners := image.Rectangle{Min: cells.Min, Max: cells.Max.Add(image.Pt(1, 1))}
	o.banks = o.marked(o.banks, image.Point{}, o.bankShift(), corners)
}

// marked returns a square of each border's pyramid. Away from the grid's sides they are one.
func (o *outline) marked(old [borders]*pyramid, at image.Point, shift int, corners image.Rectangle) (next [borders]*pyramid) {
	square := geom.RectAt(at, image.Pt(1<<shift, 1<<shift))
	if !square.Overlaps(corners) {
		return old
	}
	var made [borders]pyramid
	for i := 0; i < 4 && shift > wordShift; i++ {
		var quarters [borders]*pyramid
		for b, p := range old {
			if p != nil {
				quarters[b] = p.quarters[i]
			}
		}
		for b, p := range o.marked(quarters, at.Add(quarterAt(i, shift-wordShift)), shift-1, corners) {
			made[b].quarters[i] = p
		}
	}
	for b := range borders {
		if b != closedBorder && square.In(image.Rect(1, 1, o.cols, o.rows)) {
			next[b] = next[closedBorder]
			continue
		}
		if shift == wordShift {
			made[b].page = o.pageAt(at, b)
		}
		if p := made[b]; p != (pyramid{}) {
			kept := p
			next[b] = &kept
		}
	}
	return next
}

// pageAt returns nil if no corner in it is busy.
func (o *outline) pageAt(at image.Point, b border) *page {
	var marks page
	allAbove, someAbove := o.pairs(at.X, at.Y-1, b)
	for y := range min(wordCells, o.rows+1-at.Y) {
		all, some := o.pairs(at.X, at.Y+y, b)
		busy := (some | someAbove) &^ (all & allAbove)
		for group := y / groupSide * groupSide; busy != 0; group, busy = group+1, busy>>groupSide {
			if row := busy & lowBits(groupSide); row != 0 {
				marks.groups[group] |= row << (y % groupSide * groupSide)
				marks.busyGroups |= 1 << group
			}
		}
		allAbove, someAbove = all, some
	}
	if marks.busyGroups == 0 {
		return nil
	}
	kept := marks
	return &kept
}

// pairs takes a word's worth of a row's cells, each with the one before it. It returns which pairs
// are wet throughout, and which have any water.
func (o *outline) pairs(col, row int, b border) (all, some uint64) {
	if b.opens(bottom) {
		row = min(row, o.rows-1)
	}
	if b.opens(top) {
		row = max(row, 0)
	}
	wet, shore := o.blockAt(col, row).words(row & (wordCells - 1))
	wetBefore, shoreBefore := o.blockAt(col-1, row).words(row & (wordCells - 1))
	wetBefore, shoreBefore = wet<<1|wetBefore>>(wordCells-1), shore<<1|shoreBefore>>(wordCells-1)
	if col == 0 && b.opens(left) {
		wetBefore |= wet & 1
	}
	if b.opens(right) {
		wet |= wetBefore & (1 << (o.cols - col))
	}
	return wet & wetBefore, wet | wetBefore | shore | shoreBefore
}

// tracer finds a grid's bank through its pyramid. Each corner answers for a square of a layout.
type tracer struct {
	layout
	busy  *pyramid
	shift int
}

func (o *outline) tracer(squares layout) tracer {
	return tracer{squares, o.banks[squares.border], o.bankShift()}
}

// hunt calls examine, nearer squares first, for each busy square that could improve the search.
func (t *tracer) hunt(s *search, examine func(image.Point)) {
	among := t.cellsIn(geom.Box{Min: s.from, Max: s.from}.Grow(math.Sqrt(s.squared)))
	if p, at, shift := t.enclosing(among); p != nil {
		t.descend(p, at, shift, s, examine)
	}
}

// enclosing returns the least square that holds some, and the shift of its quarters. It is nil if none of them is busy.
func (t *tracer) enclosing(among image.Rectangle) (p *pyramid, at image.Point, shift int) {
	differing := bits.Len(uint((among.Min.X ^ (among.Max.X - 1)) | (among.Min.Y ^ (among.Max.Y - 1))))
	for p, shift = t.busy, t.shift-1; p != nil && shift >= max(differing, 1); shift-- {
		x, y := among.Min.X>>shift&1, among.Min.Y>>shift&1
		at = at.Add(image.Pt(x<<shift, y<<shift))
		p = p.quarter(x|y<<1, at, shift)
	}
	return p, at, shift
}

// descend takes the shift of p's quarters.
func (t *tracer) descend(p *pyramid, at image.Point, shift int, s *search, examine func(image.Point)) {
	half := image.Pt(1<<shift, 1<<shift)
	// Two opposite quarters give the gaps to both columns and both rows.
	from := geom.Box{Min: s.from, Max: s.from}
	first, last := t.cover(geom.RectAt(at, half), from), t.cover(geom.RectAt(at.Add(half), half), from)
	gaps, nearest := [2]geom.Point{first.Clamp(s.from).Sub(s.from), last.Clamp(s.from).Sub(s.from)}, 0
	if s.from.X > last.Min.X {
		nearest |= 1
	}
	if s.from.Y > last.Min.Y {
		nearest |= 2
	}
	for turn := range 4 {
		i := nearest ^ turn
		if gap := geom.Pt(gaps[i&1].X, gaps[i>>1&1].Y); !(gap.Dot(gap) < s.squared) {
			continue
		}
		corner := at.Add(image.Pt(i&1<<shift, i>>1<<shift))
		switch quarter := p.quarter(i, corner, shift); {
		case quarter == nil:
		case shift == 0:
			examine(corner)
		default:
			t.descend(quarter, corner, shift-1, s, examine)
		}
	}
}

// each visits the busy squares among some, until a list is full.
func (t *tracer) each(among image.Rectangle, list *edgeList, visit func(image.Point)) {
	if p, at, shift := t.enclosing(among); p != nil {
		p.each(at, shift, among, list, visit)
	}
}

func (p *pyramid) each(at image.Point, shift int, among image.Rectangle, list *edgeList, visit func(image.Point)) {
	for i := 0; i < 4 && !list.full; i++ {
		corner := at.Add(image.Pt(i&1<<shift, i>>1<<shift))
		if corner.X >= among.Max.X || corner.Y >= among.Max.Y || corner.X+1<<shift <= among.Min.X || corner.Y+1<<shift <= among.Min.Y {
			continue
		}
		switch quarter := p.quarter(i, corner, shift); {
		case quarter == nil:
		case shift == 0:
			visit(corner)
		default:
			quarter.each(corner, shift-1, among, list, visit)
		}
	}
}
