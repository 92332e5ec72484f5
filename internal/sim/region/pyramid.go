package region

import (
	"image"
	"math/bits"
	"slices"

	"github.com/squall/squall/internal/geom"
)

// pyramid is a quadtree of the squares that a bank passes through. Square (x, y) lies between the
// centres of cells (x−1, y−1) and (x, y), and holds a bank if its four cells are not all alike.
type pyramid struct {
	origin, cell geom.Point // the first corner of square (0, 0), and a square's size
	levels       []level
}

// level has a byte for each block of 2^(n+1) squares a side, with a bit for each busy quarter. The
// bytes are in pages, which are nil where there is no bank, so memory follows the banks' length.
type level struct {
	across int
	pages  []*page
}

const pageSide = 16

type page [pageSide * pageSide]uint8

func (l *level) pageAt(x, y int) **page {
	return &l.pages[uint(y)/pageSide*uint(l.across)+uint(x)/pageSide]
}

func (p *page) block(x, y int) *uint8 { return &p[uint(y)%pageSide*pageSide+uint(x)%pageSide] }

// placed returns the same squares, for cells of a size whose first corner is at origin.
func (p *pyramid) placed(origin, cell geom.Point) pyramid {
	return pyramid{origin: origin.Sub(cell.Mul(0.5)), cell: cell, levels: p.levels}
}

func (p *pyramid) bytes() (total int) {
	for _, l := range p.levels {
		for _, held := range l.pages {
			total += bits.UintSize / 8
			if held != nil {
				total += len(held)
			}
		}
	}
	return total
}

func newPyramid(r *runs) pyramid {
	var p pyramid
	for shift := 1; shift <= bits.Len(uint(max(r.cols, r.rows))); shift++ {
		across, down := r.cols>>shift/pageSide+1, r.rows>>shift/pageSide+1
		p.levels = append(p.levels, level{across, make([]*page, across*down)})
	}
	for y := 0; y <= r.rows; y++ {
		above, below := r.row(y-1), r.row(y)
		// The runs' ends, merged in order, cut the row of squares into stretches that are alike.
		for a, b, last := 0, 0, 0; a < 2*len(above) || b < 2*len(below); {
			next := min(runEnd(above, a), runEnd(below, b))
			for x := last; x < next && a%2 != b%2; x++ {
				p.set(x, y, true)
			}
			p.set(next, y, true)
			if runEnd(above, a) == next {
				a++
			}
			if runEnd(below, b) == next {
				b++
			}
			last = next
		}
	}
	return p
}

// runEnd returns the nth of a row's starts and ends.
func runEnd(row []run, n int) int {
	switch {
	case n >= 2*len(row):
		return 1 << 30
	case n%2 == 0:
		return int(row[n/2].from)
	}
	return int(row[n/2].to)
}

func (p *pyramid) set(x, y int, busy bool) {
	for i := range p.levels {
		held := p.levels[i].pageAt(x/2, y/2)
		if *held == nil {
			*held = new(page)
		}
		block, bit := (*held).block(x/2, y/2), uint8(1)<<(y%2*2+x%2)
		if busy == (*block&bit != 0) {
			return
		}
		*block ^= bit
		x, y, busy = x/2, y/2, *block != 0
	}
}

// edited returns a copy that is true to r, which differs from the original grid in one cell.
func (p *pyramid) edited(r *runs, col, row int) pyramid {
	next := pyramid{p.origin, p.cell, slices.Clone(p.levels)}
	for i := range next.levels {
		next.levels[i].pages = slices.Clone(next.levels[i].pages)
	}
	for corner := range 4 {
		x, y := col+corner%2, row+corner/2
		for i := range next.levels {
			if held := next.levels[i].pageAt(x>>(i+1), y>>(i+1)); *held != nil {
				own := **held
				*held = &own
			}
		}
		wet := r.square(x, y)
		next.set(x, y, wet != [4]bool{} && wet != [4]bool{true, true, true, true})
	}
	return next
}

// square reports which of a square's four cells are wet, in reading order.
func (r *runs) square(x, y int) [4]bool {
	return [4]bool{r.at(x-1, y-1) != Dry, r.at(x, y-1) != Dry, r.at(x-1, y) != Dry, r.at(x, y) != Dry}
}

func (p *pyramid) corner(x, y int) geom.Point {
	return geom.Pt(p.origin.X+float64(x)*p.cell.X, p.origin.Y+float64(y)*p.cell.Y)
}

// hunt calls examine, nearer squares first, for each busy square that could improve the search.
func (p *pyramid) hunt(s *search, examine func(x, y int)) {
	p.descend(len(p.levels)-1, 0, 0, s, examine)
}

func (p *pyramid) descend(depth, x, y int, s *search, examine func(x, y int)) {
	held := *p.levels[depth].pageAt(x, y)
	if held == nil {
		return
	}
	busy := *held.block(x, y)
	middle, nearest := p.corner((2*x+1)<<depth, (2*y+1)<<depth), 0
	if s.from.X > middle.X {
		nearest |= 1
	}
	if s.from.Y > middle.Y {
		nearest |= 2
	}
	for turn := range 4 {
		quarter := nearest ^ turn
		if busy>>quarter&1 == 0 {
			continue
		}
		qx, qy := 2*x+quarter&1, 2*y+quarter>>1
		box := geom.Box{Min: p.corner(qx<<depth, qy<<depth), Max: p.corner((qx+1)<<depth, (qy+1)<<depth)}
		switch {
		case box.DistanceSquared(s.from) >= s.squared:
		case depth == 0:
			examine(qx, qy)
		default:
			p.descend(depth-1, qx, qy, s, examine)
		}
	}
}

// each visits the busy squares among some, until the list is full.
func (p *pyramid) each(depth, x, y int, among image.Rectangle, list *edgeList, visit func(x, y int)) {
	held := *p.levels[depth].pageAt(x, y)
	if held == nil {
		return
	}
	for quarter := range 4 {
		qx, qy := 2*x+quarter&1, 2*y+quarter>>1
		switch {
		case list.full || *held.block(x, y)>>quarter&1 == 0:
		case !image.Rect(qx<<depth, qy<<depth, (qx+1)<<depth, (qy+1)<<depth).Overlaps(among):
		case depth == 0:
			visit(qx, qy)
		default:
			p.each(depth-1, qx, qy, among, list, visit)
		}
	}
}

// squaresIn returns those of a grid that are nearest to a box, and one more all round.
func (p *pyramid) squaresIn(box geom.Box, cols, rows int) image.Rectangle {
	at := func(point geom.Point) image.Point {
		return image.Pt(int(geom.Clamp((point.X-p.origin.X)/p.cell.X, 0, float64(cols))), int(geom.Clamp((point.Y-p.origin.Y)/p.cell.Y, 0, float64(rows))))
	}
	return image.Rectangle{Min: at(box.Min), Max: at(box.Max).Add(image.Pt(1, 1))}.Inset(-1)
}
