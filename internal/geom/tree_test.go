package geom_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestMain(m *testing.M) { expect.SeededMain(m) }

// boxes are mostly small, and some are empty or endless.
func boxes() *rapid.Generator[geom.Box] {
	return rapid.Custom(func(t *rapid.T) geom.Box {
		whole := func(name string, least, most int) float64 { return float64(rapid.IntRange(least, most).Draw(t, name)) }
		corner := geom.Pt(whole("x", -20, 20), whole("y", -20, 20))
		switch whole("kind", 0, 20) {
		case 18:
			return geom.Nowhere()
		case 19:
			return geom.Plane()
		case 20:
			return geom.Box{Min: geom.Pt(math.Inf(-1), corner.Y), Max: geom.Plane().Max}
		}
		return geom.Box{Min: corner, Max: corner.Add(geom.Pt(whole("width", 0, 8), whole("height", 0, 8)))}
	})
}

func TestTreeFindsWhatASearchOfAllFinds(t *testing.T) {
	var tree geom.Tree // kept, so that it is built over what was left
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(0, 70).Draw(t, "count")
		var all []geom.Box
		boxOf := func(i int) geom.Box { return all[i] }
		for _, file := range []func(){func() { tree.Build(count, boxOf) }, func() { tree.Refit(boxOf) }} {
			all = rapid.SliceOfN(boxes(), count, count).Draw(t, "boxes")
			file()
			query := boxes().Filter(func(box geom.Box) bool { return !box.Empty() }).Draw(t, "query").Finite()
			var got, want []int
			bounds := geom.Nowhere()
			for i, box := range all {
				if bounds = bounds.Union(box); !box.Intersect(query).Empty() {
					want = append(want, i)
				}
			}
			tree.Each(query, func(i int) bool {
				got = append(got, i)
				return true
			})
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("it finds %v, want %v", got, want)
			}
			expect.Equal(t, "bounds", tree.Bounds(), bounds)

			visits := 0
			tree.Each(query, func(int) bool {
				visits++
				return false
			})
			expect.Equal(t, "visits when the first says stop", visits, min(len(want), 1))
		}
	})
}
