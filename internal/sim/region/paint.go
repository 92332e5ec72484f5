package region

import (
	"image"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// painter makes the tree of an outline in which some blocks are new.
type painter struct {
	*outline
	forest forest
	// blocks is those at places, in reading order.
	places image.Rectangle
	blocks []*block
	// All that is wet throughout is one block, and one node for each level.
	fullBlock *block
	full      []*node
}

// painted returns an outline in which draw has changed some cells. It is given each row of them in
// order, a block's width at a time, and index counts those from the grid's left. A grid that is too
// ragged is refused, before most of the memory for it is spent.
func (o *outline) painted(cells image.Rectangle, draw func(row, index int, l *line)) (*outline, error) {
	next := *o
	p := painter{outline: &next, full: make([]*node, o.levels+1)}
	p.places = image.Rectangle{Min: cells.Min.Div(wordCells), Max: geom.Shrink(cells.Max, wordCells)}
	if err := p.drawBlocks(cells, draw); err != nil {
		return nil, err
	}
	next.root, next.cost.Pieces = p.grow(o.root, image.Point{}, o.levels), 0
	if root := next.root; root != nil {
		next.cost.Pieces = root.pieces + piecesPerPool*next.pools()
		if err := next.cost.Check("Outline"); err != nil {
			return nil, err
		}
		next.cost.Pieces += piecesPerBlock * root.blocks
	}
	next.markBanks(cells)
	return &next, nil
}

func (p *painter) drawBlocks(cells image.Rectangle, draw func(row, index int, l *line)) error {
	var l line
	var total budget.Cost
	old, band := make([]*block, p.places.Dx()), make([]block, p.places.Dx())
	for first := p.places.Min.Y * wordCells; first < cells.Max.Y; first += wordCells {
		for i := range band {
			old[i], band[i] = p.blockAt((p.places.Min.X+i)*wordCells, first), block{}
		}
		for y := range wordCells {
			for i := range band {
				old[i].readRow(y, &l)
				if row := first + y; row >= cells.Min.Y && row < cells.Max.Y {
					draw(row, p.places.Min.X+i, &l)
				}
				band[i].appendRow(y, &l)
			}
		}
		for i := range band {
			p.blocks = append(p.blocks, p.keep(&band[i], old[i]))
			total.Pieces += band[i].pieces()
		}
		if err := total.Check("Outline"); err != nil {
			return err
		}
	}
	return nil
}

// keep returns a lasting block with the same cells.
func (p *painter) keep(drawn, old *block) *block {
	switch {
	case drawn.runs+len(drawn.masks) == 0:
		return nil
	case old != nil && drawn.difference(old).Empty():
		return old
	case p.fullBlock != nil && drawn.full():
		return p.fullBlock
	}
	kept := *drawn
	if kept.full() {
		p.fullBlock = &kept
	}
	return &kept
}

// grow returns a node with the new blocks in it. Its corner is in cells.
func (p *painter) grow(old *node, corner image.Point, level int) *node {
	place := corner.Div(wordCells)
	if !geom.RectAt(place, image.Pt(1<<level, 1<<level)).Overlaps(p.places) {
		return old
	}
	if level == 0 {
		at := place.Sub(p.places.Min)
		return p.leaf(old, p.blocks[at.Y*p.places.Dx()+at.X])
	}
	var quarters [4]*node
	for i := range quarters {
		quarters[i] = p.grow(old.quarter(i), corner.Add(quarterAt(i, level)), level-1)
	}
	switch full := p.full[level-1]; {
	case quarters == [4]*node{}:
		return nil
	case old != nil && quarters == old.quarters:
		return old
	case quarters != [4]*node{full, full, full, full}:
		return newBranch(&p.forest, quarters, level, p.naming, old)
	case p.full[level] == nil:
		p.full[level] = newBranch(&p.forest, quarters, level, p.naming, nil)
	}
	return p.full[level]
}

func (p *painter) leaf(old *node, b *block) *node {
	switch {
	case b == nil:
		return nil
	case b == old.cells():
		return old
	case b != p.fullBlock:
		return newLeaf(&p.forest, b, p.naming)
	case p.full[0] == nil:
		p.full[0] = newLeaf(&p.forest, b, p.naming)
		p.full[0].pieces, p.full[0].blocks = 0, 0 // it is shared
	}
	return p.full[0]
}
