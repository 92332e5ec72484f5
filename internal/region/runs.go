package region

import (
	"cmp"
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
}

func newRuns(cols, rows int, wet func(col, row int) bool) runs {
	r := runs{cols: cols, rows: rows, rowStart: make([]int32, 1, rows+1)}
	for row := range rows {
		r.all = appendRow(r.all, cols, func(col int) bool { return wet(col, row) })
		r.rowStart = append(r.rowStart, int32(len(r.all)))
	}
	r.label()
	return r
}

func appendRow(all []run, cols int, wet func(col int) bool) []run {
	open := false
	for col := range int32(cols) {
		isWet := wet(int(col))
		switch {
		case isWet && open:
			all[len(all)-1].to++
		case isWet:
			all = append(all, run{from: col, to: col + 1})
		}
		open = isWet
	}
	return all
}

// with returns a copy in which one cell differs.
func (r *runs) with(col, row int, wet bool) runs {
	edited := appendRow(nil, r.cols, func(c int) bool { return c == col && wet || c != col && r.at(c, row) != Dry })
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
			r.all[i].pool = Pool(row*r.cols) + Pool(r.all[i].from) + 1
			r.all[i].pool = r.all[root(i)].pool
		}
	}
}

// parts measures the pools, for cells of the given size whose first corner is at origin.
func (r *runs) parts(origin, cell geom.Point) []Part {
	var parts []Part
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
