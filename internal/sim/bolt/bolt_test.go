package bolt

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/squall/squall/internal/testutil/expect"
)

func TestMain(m *testing.M) { expect.SeededMain(m) }

// randomTrees returns shapes in any order, so children often come before their parents.
func randomTrees(t *rapid.T) ([]Shape, Form) {
	key := rapid.Custom(func(t *rapid.T) mgl64.Vec3 {
		return mgl64.Vec3(rapid.SliceOfN(rapid.Float64Range(-50, 50), 3, 3).Draw(t, "key"))
	})
	shapes := make([]Shape, rapid.IntRange(1, 8).Draw(t, "shapes"))
	order := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7}[:len(shapes)]).Draw(t, "order")
	for i, at := range order {
		shapes[at] = Shape{Keys: rapid.SliceOfN(key, 2, 5).Draw(t, "keys"), Parent: -1}
		if parent := rapid.IntRange(-1, i-1).Draw(t, "parent"); parent >= 0 {
			shapes[at].Parent, shapes[at].ParentKey = order[parent], rapid.IntRange(0, len(shapes[order[parent]].Keys)-1).Draw(t, "parent's key")
		}
	}
	share := func(name string) float64 { return rapid.Float64Range(0, 1).Draw(t, name) }
	return shapes, Form{rapid.IntRange(0, 5).Draw(t, "depth"), share("roughness"), rapid.IntRange(0, 7).Draw(t, "forks"), share("angle"), share("taper"), rapid.Uint64().Draw(t, "seed")}
}

func TestRandomTreesGrowThroughTheirKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shapes, form := randomTrees(t)
		var b, twin Bolt
		time := rapid.SampledFrom([]float64{0, 3.7}).Draw(t, "time")
		b.Grow(shapes, form, time)
		twin.Grow(shapes, form, time)
		expect.Equal(t, "equal seeds agree", slices.Equal(b.Points, twin.Points), true)

		hops, lastHops, spans, segments := map[int]int{-1: -1}, 0, 0, 0
		for _, s := range b.Strands {
			points := b.Points[s.First : s.First+s.Segments+1]
			for i, p := range points {
				expect.Equal(t, "is in order, and from 0 to 1", p.Growth >= points[max(i-1, 0)].Growth && p.Growth <= 1 && !math.IsNaN(p.At.Len()), true)
			}
			if segments += s.Segments; s.Generation > 0 {
				expect.Equal(t, "a fork starts on an earlier point", slices.Contains(b.Points[:s.First], points[0]), true)
				continue
			}
			shape := shapes[s.shape]
			for i, key := range shape.Keys {
				expect.Equal(t, "key", points[s.Segments-(len(shape.Keys)-1-i)<<form.Depth].At, key)
			}
			if shape.Parent >= 0 {
				expect.Equal(t, "start", points[0].At, shapes[shape.Parent].Keys[shape.ParentKey])
			}
			hops[s.shape], spans = hops[shape.Parent]+1, spans+s.Segments>>form.Depth
			expect.Equal(t, "comes breadth first", hops[s.shape] >= lastHops, true)
			lastHops = hops[s.shape]
		}
		expect.Equal(t, "shapes grown", len(hops)-1, len(shapes))
		expect.Equal(t, "segments", segments, spans*SegmentsPerSpan(form.Depth, form.Forks))
	})
}

func TestBoltStraysIn3DAndForksLeanItsWay(t *testing.T) {
	var b Bolt
	shapes, form := []Shape{{Keys: []mgl64.Vec3{{0, 0, 100}, {}}, Parent: -1}}, Form{8, 0.5, 11, 0.65, 0.6, 3}
	b.Grow(shapes, form, 0)
	var spread [2]float64
	for _, p := range b.Points[:257] {
		spread = [2]float64{max(spread[0], math.Abs(p.At[0])), max(spread[1], math.Abs(p.At[1]))}
	}
	expect.Near(t, "the lesser sideways spread", min(spread[0], spread[1]), 10, 8)
	for _, fork := range b.Strands[1:12] {
		way := b.Points[fork.First+fork.Segments].At.Sub(b.Points[fork.First].At).Normalize()
		expect.Near(t, "angle to the channel", math.Acos(-way.Z()), 0.65, 0.3)
		expect.Under(t, "width", fork.Start, 0.7)
		expect.Under(t, "tip over start", fork.End/fork.Start, 0.5)
	}
	time := 0.0
	expect.Equal(t, "allocations to grow again", testing.AllocsPerRun(5, func() { time += 0.1; b.Grow(shapes, form, time) }), 0)
}

func TestBranchesNarrowToNothingAndBurnFromTheirTips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shapes, form := randomTrees(t)
		form.Taper = max(form.Taper, 0.25)
		var b Bolt
		b.Grow(shapes, form, 0)
		for i := range b.Strands {
			s := &b.Strands[i]
			if s.IsRoot() {
				expect.Equal(t, "what is left of a root", s.Unburnt(9), 1)
				continue
			}
			if s.Generation > 0 || !b.carriesOn(shapes, s.shape) {
				expect.Near(t, "width at the tip", s.WidthAt(1), 0, 1e-12)
			}
			expect.Equal(t, "what is left at the stroke", s.Unburnt(0), 1)
			expect.Under(t, "what is left at the end", s.Unburnt(1.001), 1e-9)
			for burnt := 0.01; burnt < 1; burnt += 0.07 {
				if s.Unburnt(burnt) > 0 {
					expect.Over(t, "its parent's length past the joint", b.Strands[s.parent].Unburnt(burnt)-s.joint, -1e-9)
				}
			}
		}
	})
}
