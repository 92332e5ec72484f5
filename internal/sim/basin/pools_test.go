package basin_test

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestMain(m *testing.M) { expect.SeededMain(m) }

// side is that of the board of metre squares that the members lie on.
const side = 12

func middleOf(square image.Point) geom.Point { return geom.PointOf(square).Add(geom.Pt(0.5, 0.5)) }

// drawMember returns a rectangle, or a ragged map of tiles.
func drawMember(t *rapid.T, serial uint64) basin.Member {
	cols, rows := rapid.IntRange(1, 6).Draw(t, "cols"), rapid.IntRange(1, 6).Draw(t, "rows")
	m := basin.Member{
		Serial: serial, Depth: basin.Shelving(float64(1+serial%3), 0),
		Origin: geom.PointOf(image.Pt(rapid.IntRange(0, 6).Draw(t, "x"), rapid.IntRange(0, 6).Draw(t, "y"))),
		Shape:  region.NewRectangle(geom.Point{}, geom.PointOf(image.Pt(cols, rows))),
	}
	if rapid.Bool().Draw(t, "tiles") {
		wet := rapid.SliceOfN(rapid.Bool(), cols*rows, cols*rows).Draw(t, "wet")
		var err error
		m.Shape, err = region.NewCells(cols, rows, 1, func(col, row int) bool { return wet[row*cols+col] })
		expect.NoError(t, err)
	}
	return m
}

func drawMembers(t *rapid.T) (members []basin.Member) {
	for i := range rapid.IntRange(1, 6).Draw(t, "count") {
		members = append(members, drawMember(t, uint64(i+1)))
	}
	return members
}

func holds(m *basin.Member, p geom.Point) bool { return m.Shape.Holds(p.Sub(m.Origin)) }

// floodFill returns the squares of each body of water.
func floodFill(members []basin.Member) (pools [][]image.Point) {
	seen := map[image.Point]bool{}
	var fill func(at image.Point, pool []image.Point) []image.Point
	fill = func(at image.Point, pool []image.Point) []image.Point {
		if seen[at] || !slices.ContainsFunc(members, func(m basin.Member) bool { return holds(&m, middleOf(at)) }) {
			return pool
		}
		seen[at], pool = true, append(pool, at)
		for _, step := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			pool = fill(at.Add(step), pool)
		}
		return pool
	}
	for n := range side * side {
		if pool := fill(image.Pt(n%side, n/side), nil); pool != nil {
			pools = append(pools, pool)
		}
	}
	return pools
}

func TestPoolsAreThoseOfAFloodFillThroughAnyEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, members := basin.New(1, rapid.Bool().Draw(t, "side-on")), drawMembers(t)
		for edit := range uint64(6) {
			b.Update(members)
			if rapid.IntRange(0, 3).Draw(t, "asked") < 3 {
				expectPools(t, b, members)
			}
			switch i := rapid.IntRange(0, len(members)-1).Draw(t, "member"); rapid.IntRange(0, 3).Draw(t, "edit") {
			case 0:
				if tiles, ok := members[i].Shape.(*region.Cells); ok {
					cols, rows := tiles.Dimensions()
					flipped := image.Pt(rapid.IntRange(0, cols-1).Draw(t, "col"), rapid.IntRange(0, rows-1).Draw(t, "row"))
					var err error
					members[i].Shape, err = region.NewCells(cols, rows, 1, func(col, row int) bool {
						return tiles.Holds(middleOf(image.Pt(col, row))) != (image.Pt(col, row) == flipped)
					})
					expect.NoError(t, err)
				}
			case 1:
				members[i] = drawMember(t, members[i].Serial)
			case 2:
				members = append(slices.Delete(members, i, i+1), drawMember(t, 10+edit))
			default:
				members = append(members, drawMember(t, 10+edit))
			}
		}
	})
}

func expectPools(t *rapid.T, b *basin.Basin, members []basin.Member) {
	named := map[basin.Pool]bool{{}: true}
	for _, squares := range floodFill(members) {
		pool, bounds := b.PoolAt(middleOf(squares[0])), geom.Nowhere()
		if named[pool] {
			t.Fatalf("the pool at %v is dry, or has another's name", squares[0])
		}
		named[pool] = true
		for _, square := range squares {
			expect.Equal(t, "the pool at "+square.String(), b.PoolAt(middleOf(square)), pool)
			bounds = bounds.Union(geom.Around(middleOf(square)).Grow(0.5))
		}
		extent := b.ExtentOf(pool)
		expect.Equal(t, "its bounds", extent.Bounds, bounds)
		expect.Equal(t, "its topmost member reaches its top", b.BoundsOf(extent.Topmost).Min.Y <= bounds.Min.Y, true)
	}
}
