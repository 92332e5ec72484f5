package region

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestMain(m *testing.M) { expect.SeededMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func drawPoint(t *rapid.T, low, high float64) geom.Point {
	return geom.Pt(rapid.Float64Range(low, high).Draw(t, "x"), rapid.Float64Range(low, high).Draw(t, "y"))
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
			expect.Near(t, "distance", signedDistance(r, p, 100), annulus(p), 0.03)
		}
	})
}

func TestEdgesOfEndlessWaterAndPolygons(t *testing.T) {
	box := geom.Box{Min: geom.Pt(-3, -1), Max: geom.Pt(5, 1)}
	edges, whole := ClosedAbove(Everywhere{}).AppendEdges(nil, box, 9)
	expect.Equal(t, "the surface", whole && slices.Equal(edges, []geom.Segment{{A: geom.Pt(-3, 0), B: geom.Pt(5, 0)}}), true)
	square := NewRectangle(geom.Pt(0, 0), geom.Pt(9, 9))
	edges, whole = square.AppendEdges(nil, box, 2)
	expect.Equal(t, "two sides of a square", whole && len(edges) == 2, true)
	_, whole = square.AppendEdges(nil, box, 1)
	expect.Equal(t, "with room for one", whole, false)
}

func TestQueriesAllocateNothing(t *testing.T) {
	g := newSubject(newRandom(1), maskKind, 90, 70)
	for _, r := range []Region{g.region, newSubject(newRandom(2), tilesKind, 90, 70).region.Opened(), newSubject(newRandom(3), cellsKind, 90, 70).region} {
		edited, edges, boxes := must(r.(Editable).Stamped(CellStamp(5, 5, true))), make([]geom.Segment, 0, 1000), 0
		expect.Equal(t, "allocations", testing.AllocsPerRun(3, func() {
			p := geom.Pt(11, 11)
			edited.Extent(edited.PoolAt(p))
			signedDistance(ClosedAbove(edited), p, 50)
			edited.AppendEdges(edges, geom.Around(p).Grow(9), cap(edges))
			Changes(r, edited, func(geom.Box) { boxes++ })
		}), 0)
	}
}

// signedDistance returns the distance from p to the bank, positive inside and clamped to ±limit.
func signedDistance(r Region, p geom.Point, limit float64) float64 {
	distance := limit
	if bank, ok := r.Bank(p, limit); ok {
		distance = bank.Sub(p).Len()
	}
	if !r.Holds(p) {
		return -distance
	}
	return distance
}
