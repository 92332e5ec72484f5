package region

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/squall/squall/internal/geom"
)

// run is a stretch of wet cells in one row, from and to being half-open.
type run struct {
	from, to int32
	pool     Pool
}

// runs is a grid of wet and dry cells, run-length coded and labelled by pool.
type runs struct {
	cols, rows int
	all        []run
	rowStart   []int32 // where each row begins in all, and lastly len(all)
	pools      int
}

// Rows come as words with a bit for each cell, from the lowest. Bits past the last column are clear.
const wordCells = 64

func wordsIn(cols int) int { return (cols + wordCells - 1) / wordCells }

func wordOf(cols, index int, wet func(col int) bool) (word uint64) {
	for bit := range min(cols-index*wordCells, wordCells) {
		if wet(index*wordCells + bit) {
			word |= 1 << bit
		}
	}
	return word
}

func countRuns(cols, rows int, word func(row, index int) uint64) (count int) {
	for row := range rows {
		var before uint64
		for index := range wordsIn(cols) {
			wet := word(row, index)
			count += bits.OnesCount64(wet &^ (wet<<1 | before>>(wordCells-1)))
			before = wet
		}
	}
	return count
}

func newRuns(cols, rows, count int, word func(row, index int) uint64) runs {
	r := runs{cols: cols, rows: rows, all: make([]run, 0, count), rowStart: make([]int32, 1, rows+1)}
	for row := range rows {
		r.all = appendRow(r.all, cols, func(index int) uint64 { return word(row, index) })
		r.rowStart = append(r.rowStart, int32(len(r.all)))
	}
	r.label()
	return r
}

func appendRow(all []run, cols int, word func(index int) uint64) []run {
	first := len(all)
	for index := range wordsIn(cols) {
		for wet := word(index); wet != 0; {
			start := bits.TrailingZeros64(wet)
			end := start + bits.TrailingZeros64(^(wet >> start))
			from, to := int32(index*wordCells+start), int32(index*wordCells+end)
			if last := len(all) - 1; last >= first && all[last].to == from {
				all[last].to = to
			} else {
				all = append(all, run{from: from, to: to})
			}
			wet &^= 1<<end - 1
		}
	}
	return all
}

// pieces counts the runs, and the rows by their size beside a run's.
func (r *runs) pieces() int { return len(r.all) + r.rows/3 }

// with returns a copy in which one cell differs.
func (r *runs) with(col, row int, wet bool) runs {
	edited := appendRow(nil, r.cols, func(index int) uint64 {
		return wordOf(r.cols, index, func(c int) bool { return c == col && wet || c != col && r.at(c, row) != Dry })
	})
	next := runs{cols: r.cols, rows: r.rows, rowStart: slices.Clone(r.rowStart)}
	next.all = slices.Concat(r.all[:r.rowStart[row]], edited, r.all[r.rowStart[row+1]:])
	for later := row + 1; later <= r.rows; later++ {
		next.rowStart[later] += int32(len(edited) - len(r.row(row)))
	}
	next.label()
	return next
}

func (r *runs) row(row int) []run {
	if row < 0 || row >= r.rows {
		return nil
	}
	return r.all[r.rowStart[row]:r.rowStart[row+1]]
}

// from returns the runs of a row that end after col.
func (r *runs) from(col, row int) []run {
	list := r.row(row)
	low, high := 0, len(list)
	for low < high {
		if middle := (low + high) / 2; int(list[middle].to) <= col {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return list[low:]
}

func (r *runs) at(col, row int) Pool {
	if rest := r.from(col, row); len(rest) > 0 && int(rest[0].from) <= col {
		return rest[0].pool
	}
	return Dry
}

// label joins runs that share an edge, by union-find, and names each pool after its first cell.
func (r *runs) label() {
	parent := make([]int32, len(r.all))
	for i := range parent {
		parent[i] = int32(i)
	}
	root := func(i int32) int32 {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for row := 1; row < r.rows; row++ {
		above, below := r.rowStart[row-1], r.rowStart[row]
		for above < r.rowStart[row] && below < r.rowStart[row+1] {
			if r.all[above].from < r.all[below].to && r.all[below].from < r.all[above].to {
				a, b := root(above), root(below)
				parent[max(a, b)] = min(a, b)
			}
			if r.all[above].to < r.all[below].to {
				above++
			} else {
				below++
			}
		}
	}
	for row := range r.rows {
		for i := r.rowStart[row]; i < r.rowStart[row+1]; i++ {
			if first := root(i); first != i {
				r.all[i].pool = r.all[first].pool
				continue
			}
			r.all[i].pool = Pool(row*r.cols) + Pool(r.all[i].from) + 1
			r.pools++
		}
	}
}

// parts measures the pools, for cells of the given size whose first corner is at origin.
func (r *runs) parts(origin, cell geom.Point) []Part {
	parts := make([]Part, 0, r.pools)
	for row := range r.rows {
		top := origin.Y + float64(row)*cell.Y
		for _, wet := range r.row(row) {
			span := Span{origin.X + float64(wet.from)*cell.X, origin.X + float64(wet.to)*cell.X}
			box := geom.Box{Min: geom.Pt(span.From, top), Max: geom.Pt(span.To, top+cell.Y)}
			index, known := FindPart(parts, wet.pool)
			if !known {
				parts = append(parts, Part{Pool: wet.pool, Bounds: box, Brim: top + cell.Y/2})
			}
			part := &parts[index]
			part.Bounds = part.Bounds.Union(box)
			if top == part.Bounds.Min.Y {
				part.Top = append(part.Top, span)
			}
		}
	}
	return parts
}

// FindPart returns the index of a pool in a region's parts.
func FindPart(parts []Part, pool Pool) (int, bool) {
	return slices.BinarySearchFunc(parts, pool, func(part Part, pool Pool) int { return cmp.Compare(part.Pool, pool) })
}

func boundsOf(parts []Part) geom.Box {
	box := geom.Nowhere()
	for _, part := range parts {
		box = box.Union(part.Bounds)
	}
	return box
}
