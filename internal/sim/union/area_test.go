package union_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestMain(m *testing.M) { expect.SeededMain(m) }

const (
	side = 12 // of the board
	gap  = 0.005
)

// board is rectangles on a grid of unit squares, as members and square by square.
type board struct {
	members []union.Member
	top     [side][side]int // one more than the topmost member
}

// drawBoard makes each rectangle as a rectangle, a polygon or tiles, and some of them turned by a right angle.
func drawBoard(t *rapid.T) (b board) {
	for i := range rapid.IntRange(1, 7).Draw(t, "count") {
		x, y := rapid.IntRange(0, 7).Draw(t, "x"), rapid.IntRange(0, 7).Draw(t, "y")
		cols, rows := rapid.IntRange(1, 5).Draw(t, "cols"), rapid.IntRange(1, 5).Draw(t, "rows")
		for n := range cols * rows {
			b.top[y+n/cols][x+n%cols] = i + 1
		}
		m := union.Member{Serial: uint64(i + 1), Origin: geom.Pt(float64(x), float64(y))}
		if rapid.Bool().Draw(t, "turned") {
			m.Heading, m.Origin.X, cols, rows = math.Pi/2, float64(x+cols), rows, cols
		}
		size := geom.Pt(float64(cols), float64(rows))
		tiles, err := region.NewCells(cols, rows, 1, func(_, _ int) bool { return true })
		expect.NoError(t, err)
		m.Shape = rapid.SampledFrom([]region.Region{
			region.NewRectangle(geom.Point{}, size), region.NewPolygon([][]geom.Point{{{}, {Y: size.Y}, size, {X: size.X}}}), tiles,
		}).Draw(t, "shape")
		b.members = append(b.members, m)
	}
	return b
}

func (b *board) area() union.Area {
	set := &union.Set{Gap: gap}
	set.Update(b.members)
	return set.All()
}

func (b *board) at(p geom.Point) int {
	if col, row := geom.Floor(p.X), geom.Floor(p.Y); min(col, row) >= 0 && max(col, row) < side {
		return b.top[row][col] - 1
	}
	return union.None
}

// outline returns the sides of squares that have the area on just one side.
func (b *board) outline() (edges []geom.Segment) {
	for n := range (side + 1) * (side + 1) {
		corner := geom.Pt(float64(n%(side+1)), float64(n/(side+1)))
		for _, along := range []geom.Point{{X: 1}, {Y: 1}} {
			middle, aside := corner.Add(along.Mul(0.5)), geom.Pt(along.Y, along.X).Mul(0.5)
			if (b.at(middle.Add(aside)) == union.None) != (b.at(middle.Sub(aside)) == union.None) {
				edges = append(edges, geom.Segment{A: corner, B: corner.Add(along)})
			}
		}
	}
	return edges
}

// drawPoint keeps off the lines of the grid.
func drawPoint(t *rapid.T) geom.Point {
	return geom.Pt(float64(rapid.IntRange(-10, 130).Draw(t, "px"))+0.31, float64(rapid.IntRange(-10, 130).Draw(t, "py"))+0.57).Mul(0.1)
}

func distanceTo(edges []geom.Segment, p geom.Point) float64 {
	distance := math.Inf(1)
	for _, edge := range edges {
		distance = min(distance, edge.Closest(p).Sub(p).Len())
	}
	return distance
}

func TestAreaHasTheTopmostMemberAndNoBankAtASeam(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, limit := drawBoard(t), rapid.SampledFrom([]float64{0.3, 2, 50}).Draw(t, "limit")
		area, outline := b.area(), b.outline()
		var scratch union.Scratch
		for range 20 {
			p := drawPoint(t)
			expect.Equal(t, "member", area.At(p), b.at(p))
			want := min(distanceTo(outline, p), limit)
			if b.at(p) == union.None {
				want = -want
			}
			expect.Near(t, "distance", area.Distance(&scratch, p, limit), want, gap)
		}
	})
}

func TestTraceFindsTheOutlineAndNoMore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, box := drawBoard(t), geom.Around(drawPoint(t), drawPoint(t)).Grow(0.5)
		area, outline := b.area(), b.outline()
		var edges union.Edges
		expect.Equal(t, "whole", area.Trace(&edges, box, 1000), true)
		var traced []geom.Segment
		for _, edge := range edges.Outline {
			traced = append(traced, edge.Segment)
			for _, share := range []float64{0.013, 0.313, 0.617, 0.987} {
				p, inward := edge.At(share), area.Inward(edge).Mul(0.01)
				expect.Near(t, "a traced edge's distance from the outline", distanceTo(outline, p), 0, 1e-9)
				expect.Equal(t, "the area on its two sides", [2]bool{b.at(p.Add(inward)) != union.None, b.at(p.Sub(inward)) != union.None}, [2]bool{true, false})
			}
		}
		for _, edge := range outline {
			if box.Holds(edge.At(0.5)) {
				expect.Near(t, "an edge's distance from those traced", distanceTo(traced, edge.At(0.5)), 0, 1e-9)
			}
		}
		for _, seam := range edges.Seams {
			p, aside := seam.At(0.313), seam.Normal().Mul(0.01)
			expect.Equal(t, "the area is on both sides of a seam", b.at(p.Add(aside)) != union.None && b.at(p.Sub(aside)) != union.None, true)
		}
	})
}

func TestCastStopsAtTheOutline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, from := drawBoard(t), drawPoint(t)
		direction := geom.Heading(float64(rapid.IntRange(0, 23).Draw(t, "direction")) * math.Pi / 12)
		ray, want := geom.Segment{A: from, B: from.Add(direction.Mul(30))}, math.Inf(1)
		for _, edge := range b.outline() {
			if ray.Closest(edge.A).Sub(edge.A).Len() < 2*gap || ray.Closest(edge.B).Sub(edge.B).Len() < 2*gap {
				t.Skip("it grazes a corner, which may count as a crack")
			}
			if share, _ := ray.Meets(edge); ray.Crosses(edge) {
				want = min(want, 30*share)
			}
		}
		got := b.area().Cast(&union.Scratch{}, from, direction, math.Inf(1))
		expect.Near(t, "distance", min(got, 30), min(want, 30), 4*gap)
	})
}

func TestLogCoversEveryChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := drawBoard(t), drawBoard(t)
		set := union.Set{Gap: gap}
		set.Update(before.members)
		seen := set.Changes.Count()
		set.Update(before.members)
		expect.Equal(t, "changes after none", set.Changes.Count(), seen)
		set.Update(after.members)
		var changes []geom.Box
		set.Changes.Read(&seen, func(box geom.Box) { changes = append(changes, box) })
		for n := range side * side {
			p := geom.Pt(float64(n%side)+0.5, float64(n/side)+0.5)
			expect.Equal(t, "member", set.All().At(p), after.at(p))
			if before.at(p) != after.at(p) && !slices.ContainsFunc(changes, func(box geom.Box) bool { return box.Holds(p) }) {
				t.Fatalf("%v has changed, and the log has only %v", p, changes)
			}
		}
	})
}

func TestOnlyANarrowCrackIsClosed(t *testing.T) {
	for crack, closed := range map[float64]bool{0: true, gap / 2: true, 3 * gap: false} {
		square := region.NewRectangle(geom.Point{}, geom.Pt(4, 4))
		b := board{members: []union.Member{{Serial: 1, Shape: square}, {Serial: 2, Shape: square, Origin: geom.Pt(4+crack, 0)}}}
		expect.Equal(t, "it holds the crack", b.area().Holds(geom.Pt(4+crack/2, 2)), closed)
		expect.Equal(t, "the outline is far from it", b.area().Distance(&union.Scratch{}, geom.Pt(3.5, 2), 9) > 1.9, closed)
	}
}
