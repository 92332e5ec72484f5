package wavefield

// A band's cells are the weights of a quartic B-spline. Refining those gives the same surface on the next
// level, so a tile's sum is its own bands and its parent's sum, and the surface is read from the finest tile
// alone. Sums are made when they are first wanted.

// term is what a sum is of.
type term int

const (
	heightTerm term = iota
	riseTerm
	terms
)

// refining is the weights of the parent's three cells, for the first of the two that lie in the middle one.
const nearWeight, ownWeight, farWeight = 5.0 / 16, 10.0 / 16, 1.0 / 16

// reserveSum readies a tile for sum, which can then run on any core. It reports whether there is need.
func (t *tile) reserveSum(of term) bool {
	s := t.field.solver
	if t.summed[of] == s.version && t.sums[of] != nil {
		return false
	}
	if t.sighted(); t.sums[of] == nil {
		t.sums[of] = s.grids.take()
		*t.sums[of] = grid{}
	}
	t.summed[of], t.used = s.version, s.step
	return true
}

// summedNow returns a sum of a stirred tile.
func (t *tile) summedNow(of term) *grid {
	if t.reserveSum(of) {
		if t.parent.stirred() {
			t.parent.summedNow(of)
		}
		t.sum(t.field.solver.crew.First(), of)
	}
	return t.sums[of]
}

// sum needs the parent's.
func (t *tile) sum(w *worker, of term) {
	g, sum := t.ground, t.sums[of]
	// Rows that have no water are left out. They come in pairs, under one of the parent's.
	top, bottom := 1, stride-1
	for top < bottom && g.wet[top]|g.wet[top+1] == 0 {
		top += 2
	}
	for top < bottom && g.wet[bottom-1]|g.wet[bottom-2] == 0 {
		bottom -= 2
	}
	rows, fresh := sum[top*stride:bottom*stride], !t.parent.stirred()
	if !fresh {
		t.refine(sum, t.parent.sums[of], &w.scratch, top, bottom)
	}
	for _, b := range t.bands[:paces] {
		if b == nil {
			continue
		}
		if fresh {
			clear(rows)
		}
		fresh = false
		ofNow, ofBefore := b.blend(of)
		now, before := b.now[top*stride:][:len(rows)], b.before[top*stride:][:len(rows)]
		for i := range rows {
			rows[i] += ofNow*now[i] + ofBefore*before[i]
		}
	}
	g.clearDry(sum)
	applyBlends(sum, sum, g.ghosts)
}

// refine fills a range of a sum's rows from the parent's.
func (t *tile) refine(sum, coarse, widened *grid, firstRow, endRow int) {
	const pairs = stride/2 - 1
	left, top := parentCell(t.at, 1, 1)
	for y := firstRow / 2; y < endRow/2+2; y++ {
		from, to := (*[pairs + 2]float32)(coarse[(top+y-1)*stride+left-1:]), widened.row(y)
		for x := range pairs {
			own := ownWeight * from[x+1]
			to[2*x+1], to[2*x+2] = nearWeight*from[x]+own+farWeight*from[x+2], farWeight*from[x]+own+nearWeight*from[x+2]
		}
	}
	for y := firstRow / 2; y < endRow/2; y++ {
		over, level, under, first, second := widened.row(y), widened.row(y+1), widened.row(y+2), sum.row(2*y+1), sum.row(2*y+2)
		for x := 1; x < stride-1; x++ {
			a, own, b := over[x], ownWeight*level[x], under[x]
			first[x], second[x] = nearWeight*a+own+farWeight*b, farWeight*a+own+nearWeight*b
		}
	}
	applyBlends(sum, coarse, t.ground.shadowed)
}
