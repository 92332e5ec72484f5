package region

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestMain(m *testing.M) { expect.SeededMain(m) }

type tiles struct {
	cols, rows int
	wet        []bool
}

func drawTiles(t *rapid.T) tiles {
	cols, rows := rapid.OneOf(rapid.IntRange(1, 17), rapid.IntRange(62, 130)).Draw(t, "cols"), rapid.IntRange(1, 9).Draw(t, "rows")
	return tiles{cols, rows, rapid.SliceOfN(rapid.Bool(), cols*rows, cols*rows).Draw(t, "wet")}
}

func (m tiles) at(col, row int) bool {
	return col >= 0 && row >= 0 && col < m.cols && row < m.rows && m.wet[row*m.cols+col]
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func drawPoint(t *rapid.T, low, high float64) geom.Point {
	return geom.Pt(rapid.Float64Range(low, high).Draw(t, "x"), rapid.Float64Range(low, high).Draw(t, "y"))
}

func TestCellDistanceMatchesBruteForceThroughEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawTiles(t)
		cells := must(NewCells(m.cols, m.rows, 2, m.at))
		for range 6 {
			p := drawPoint(t, -1.9, 20)
			p.X += 2 * float64(rapid.IntRange(0, max(m.cols-10, 0)).Draw(t, "along"))
			inside, want := m.at(geom.Floor(p.X/2), geom.Floor(p.Y/2)), 50.0
			for row := -1; row <= m.rows; row++ {
				for col := -1; col <= m.cols; col++ {
					if corner := geom.Pt(float64(col), float64(row)).Mul(2); m.at(col, row) != inside {
						want = min(want, math.Sqrt(geom.Box{Min: corner, Max: corner.Add(geom.Pt(2, 2))}.DistanceSquared(p)))
					}
				}
			}
			if !inside {
				want = -want
			}
			expect.Near(t, "distance", Distance(cells, p, 50), want, 1e-9)
			edit := rapid.IntRange(0, len(m.wet)-1).Draw(t, "edit")
			m.wet[edit] = !m.wet[edit]
			cells = cells.With(edit%m.cols, edit/m.cols, m.wet[edit])
		}
	})
}

func TestPoolsMatchFloodFill(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawTiles(t)
		cells, seen, pools := must(NewCells(m.cols, m.rows, 1, m.at)), map[[2]int]bool{}, map[Pool]bool{}
		var flood func(col, row int, pool Pool)
		flood = func(col, row int, pool Pool) {
			if m.at(col, row) && !seen[[2]int{col, row}] {
				seen[[2]int{col, row}] = true
				expect.Equal(t, "pool", cells.PoolAt(geom.Pt(float64(col)+0.5, float64(row)+0.5)), pool)
				for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
					flood(col+step[0], row+step[1], pool)
				}
			}
		}
		for i, wet := range m.wet {
			if col, row := i%m.cols, i/m.cols; wet && !seen[[2]int{col, row}] {
				pool := cells.PoolAt(geom.Pt(float64(col)+0.5, float64(row)+0.5))
				expect.Equal(t, "pool is reused", pools[pool], false)
				pools[pool] = true
				flood(col, row, pool)
			}
		}
		expect.Equal(t, "parts", len(cells.Parts()), len(pools))
	})
}

func TestAnnularShapesMatchTheirFormula(t *testing.T) {
	annulus := func(p geom.Point) float64 { return min(30-p.Len(), p.Len()-10) }
	var loops [2][]geom.Point
	for i := range 400 {
		out := geom.Heading(float64(i) * 2 * math.Pi / 400)
		loops[0], loops[1] = append(loops[0], out.Mul(30)), append(loops[1], out.Mul(10))
	}
	grid := Grid{Cols: 80, Rows: 160, Area: geom.Box{}.Grow(40)}
	var values []float32
	for i := range 80 * 160 {
		values = append(values, float32(annulus(geom.Pt(float64(i%80)-39.5, float64(i/80)/2-39.75))))
	}
	regions := []Region{NewPolygon(loops[:]), must(NewContour(NewRaster(grid, values), false)), must(NewContour(NewRaster(grid, values), true))}
	rapid.Check(t, func(t *rapid.T) {
		p := drawPoint(t, -60, 60)
		for _, r := range regions {
			expect.Near(t, "distance", Distance(r, p, 100), annulus(p), 0.03)
		}
	})
}

func TestContourDistanceIsContinuous(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawTiles(t)
		grid := Grid{Cols: m.cols, Rows: m.rows, Area: geom.Box{Max: geom.Pt(10, 10)}}
		var values []float32
		for i, wet := range m.wet {
			values = append(values, map[bool]float32{true: 0.1, false: -0.13}[wet]*float32(1+i%5))
		}
		contour, p, step := must(NewContour(NewRaster(grid, values), false)), drawPoint(t, -1, 5), geom.Pt(0.06, 0.08)
		for range 70 {
			expect.Near(t, "next distance", Distance(contour, p.Add(step), 3), Distance(contour, p, 3), 0.1+1e-9)
			p = p.Add(step)
		}
	})
}
