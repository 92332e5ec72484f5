package region

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
)

// eachSubject checks grids of each kind and border, and edits of them. The older of each two is
// checked after the edit, which shows that it has not changed.
func eachSubject(t *testing.T, check func(t *testing.T, random *rand.Rand, s *subject, b border, r Region)) {
	eachEdit(t, func(t *testing.T, random *rand.Rand, before, _ *subject, _ image.Rectangle) {
		b := border(random.IntN(int(borders)))
		if r := before.forms()[b]; r != nil {
			check(t, random, before, b, r)
		}
	})
}

func eachEdit(t *testing.T, check func(t *testing.T, random *rand.Rand, before, after *subject, cells image.Rectangle)) {
	sides := []int{1, 2, 7, 63, 64, 65, 128, 150}
	for seed := range uint64(90) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			random := newRandom(seed)
			s := newSubject(random, kind(seed)%kinds, sides[random.IntN(len(sides))], sides[random.IntN(len(sides))])
			if s.open = random.IntN(3) == 0; s.open {
				s.region = s.region.Opened().(Editable)
			}
			for range 5 {
				next, cells := s.edited(random)
				expect.Equal(t, "open", next.region.Open(), s.open)
				check(t, random, s, next, cells)
				s = next
			}
		})
	}
}

// flood returns the pixels joined to one, and marks them.
func (s *subject) flood(from image.Point, seen []bool) (pixels []image.Point) {
	reach := func(at image.Point) {
		if s.wet(at, closedBorder) && !seen[at.Y*s.size.X+at.X] {
			seen[at.Y*s.size.X+at.X], pixels = true, append(pixels, at)
		}
	}
	reach(from)
	for i := 0; i < len(pixels); i++ {
		for _, step := range [4]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			reach(pixels[i].Add(step))
		}
	}
	return pixels
}

func TestPoolsMatchFloodFill(t *testing.T) {
	eachSubject(t, func(t *testing.T, _ *rand.Rand, s *subject, b border, r Region) {
		seen, names := make([]bool, len(s.values)), map[Pool]bool{Dry: true}
		eachPoint(image.Rectangle{Max: s.size}.Inset(-2), func(at image.Point) {
			if p := s.centre(at); r.Holds(p) != s.wet(at, b) || (r.PoolAt(p) != Dry) != s.wet(at, b) {
				t.Fatalf("at %v Holds is %v and the pool is %v", at, r.Holds(p), r.PoolAt(p))
			}
			pixels := s.flood(at, seen)
			if len(pixels) == 0 {
				return
			}
			name, want := r.PoolAt(s.centre(at)), geom.Nowhere()
			expect.Equal(t, "the name is taken", names[name], false)
			names[name] = true
			for _, pixel := range pixels {
				if got := r.PoolAt(s.centre(pixel)); got != name {
					t.Fatalf("%v is in pool %v, and is joined to %v in %v", pixel, got, at, name)
				}
				want = want.Union(geom.Around(s.centre(pixel)).Grow(pixelSize / 2))
			}
			bounds, brim := r.Extent(name)
			expect.Equal(t, "brim", brim, want.Min.Y+pixelSize/2)
			expect.Equal(t, "extent", bounds, drawnOut(want, s.area(), b))
			expect.Equal(t, "the bounds hold it", r.Bounds().Union(bounds), r.Bounds())
		})
		expect.Equal(t, "empty", r.Bounds().Empty(), len(names) == 1)
	})
}

// drawnOut makes a box endless where it meets an open side of an area.
func drawnOut(box, area geom.Box, b border) geom.Box {
	ends := [4]*float64{left: &box.Min.X, right: &box.Max.X, top: &box.Min.Y, bottom: &box.Max.Y}
	for side, edge := range [4]float64{left: area.Min.X, right: area.Max.X, top: area.Min.Y, bottom: area.Max.Y} {
		if *ends[side] == edge && b.opens(side) {
			*ends[side] = math.Inf(side%2*2 - 1)
		}
	}
	return box
}

func distanceTo(edges []geom.Segment, p geom.Point) float64 {
	distance := math.Inf(1)
	for _, edge := range edges {
		distance = min(distance, edge.Closest(p).Sub(p).Len())
	}
	return distance
}

func TestTileDistanceMatchesBruteForce(t *testing.T) {
	const limit = 40
	eachSubject(t, func(t *testing.T, random *rand.Rand, s *subject, b border, r Region) {
		for try := 0; try < 10 && s.kind != maskKind; try++ {
			p, want := s.somewhere(random), float64(limit)
			own := image.Pt(geom.Floor(p.X/pixelSize), geom.Floor(p.Y/pixelSize))
			eachPoint(single(own).Inset(-limit/pixelSize), func(at image.Point) {
				if s.wet(at, b) != s.wet(own, b) {
					want = min(want, math.Sqrt(geom.Around(s.centre(at)).Grow(pixelSize/2).DistanceSquared(p)))
				}
			})
			if !s.wet(own, b) {
				want = -want
			}
			expect.Near(t, "distance", signedDistance(r, p, limit), want, 1e-9)
		}
	})
}

// A path crosses an odd number of edges just when its ends differ, and the nearest edge is the bank.
func TestEdgesAreTheBoundaryOfHoldsAndBank(t *testing.T) {
	eachSubject(t, func(t *testing.T, random *rand.Rand, s *subject, _ border, r Region) {
		for range 12 {
			path := geom.Segment{A: s.somewhere(random)}
			path.B = path.A.Add(geom.Heading(7 * random.Float64()).Mul(30 * random.Float64()))
			edges, whole := r.AppendEdges(nil, path.Bounds(), math.MaxInt)
			odd := false
			for _, edge := range edges {
				odd = odd != edge.Crosses(path)
			}
			expect.Equal(t, "an odd number of crossings", odd, r.Holds(path.A) != r.Holds(path.B))
			expect.Equal(t, "whole", whole, true)
			if len(edges) > 0 {
				some, whole := r.AppendEdges(nil, path.Bounds(), len(edges)-1)
				expect.Equal(t, "too many are refused", !whole && len(some) < len(edges), true)
			}
			edges, _ = r.AppendEdges(nil, geom.Around(path.A).Grow(12), math.MaxInt)
			expect.Near(t, "distance", math.Abs(signedDistance(r, path.A, 12)), min(distanceTo(edges, path.A), 12), 1e-9)
		}
	})
}

func changesOf(before, after Region) (boxes []geom.Box) {
	Changes(before, after, func(box geom.Box) { boxes = append(boxes, box) })
	return boxes
}

func TestChangesHoldAnEditAndLittleElse(t *testing.T) {
	eachEdit(t, func(t *testing.T, random *rand.Rand, before, after *subject, cells image.Rectangle) {
		near := geom.Scale(float64(pixelSize * before.side)).Cover(geom.BoxOf(cells)).Move(before.origin).Grow(pixelSize)
		for b := range borders {
			old, next := before.forms()[b], after.forms()[b]
			if old == nil {
				continue
			}
			boxes := changesOf(old, next)
			for _, box := range boxes {
				expect.Equal(t, "it is near the edit", near.Union(box.Intersect(before.area())), near)
			}
			for range 200 {
				p := near.Min.Add(geom.Pt(random.Float64()*(near.Size().X+12)-6, random.Float64()*(near.Size().Y+12)-6))
				if old.Holds(p) != next.Holds(p) && !slices.ContainsFunc(boxes, func(box geom.Box) bool { return box.Holds(p) }) {
					t.Fatalf("%v changed, and is in none of %v", p, boxes)
				}
			}
		}
	})
}

func TestChangesFindWhereARebuiltGridDiffers(t *testing.T) {
	cells := func(hole int) Region {
		return must(NewCells(300, 200, 1, func(col, row int) bool { return row*300+col != hole }))
	}
	mask := func(hole int) Region {
		values := slices.Repeat([]float32{1}, 300*200)
		values[hole] = -1
		return must(NewContour(NewRaster(NewGrid(300, 200, geom.Point{}, geom.Pt(300, 200)), values), false))
	}
	for margin, build := range map[float64]func(int) Region{0.5: cells, 1: mask} {
		want := []geom.Box{geom.Around(geom.Pt(5.5, 9.5)).Grow(margin), geom.Around(geom.Pt(250.5, 9.5)).Grow(margin)}
		expect.Equal(t, "changes", fmt.Sprint(changesOf(build(9*300+5), build(9*300+250))), fmt.Sprint(want))
	}
	expect.Equal(t, "opening the edges", slices.Contains(changesOf(cells(0), cells(0).(Editable).Opened()), geom.Plane()), true)
}

func TestStraightBanksAreOneEdgeAndAMaskKeepsItsCorners(t *testing.T) {
	area := geom.Box{Max: geom.Pt(300, 200)}
	cells := must(NewCells(300, 200, 1, func(_, _ int) bool { return true }))
	mask := must(NewContour(NewRaster(NewGrid(150, 90, area.Min, area.Max), slices.Repeat([]float32{1}, 150*90)), false))
	for _, r := range []Editable{cells, mask} {
		edges, _ := r.AppendEdges(nil, area.Grow(1), 100)
		expect.Equal(t, "edges", len(edges), 4)
		expect.Equal(t, "bounds", r.Bounds(), area)
		for _, corner := range area.Corners() {
			expect.Equal(t, "just inside a corner", r.Holds(corner.Towards(area.Centre(), 1e-9)), true)
			expect.Near(t, "a corner's distance", signedDistance(r, corner, 1), 0, 1e-9)
		}
		open := r.Opened()
		edges, _ = open.AppendEdges(nil, area.Grow(1e9), 100)
		expect.Equal(t, "open edges", len(edges), 0)
		expect.Equal(t, "one surface", ClosedAbove(open), ClosedAbove(open))
		expect.Near(t, "depth under it, far away", signedDistance(ClosedAbove(open), geom.Pt(-1e9, 500), math.Inf(1)), 500, 1e-6)
	}
}

func TestAnEditSharesAllThatItLeaves(t *testing.T) {
	allocations := func(side int) float64 {
		lakes := must(NewCells(side, side, 1, func(col, row int) bool { return (col/23+row/17)%3 > 0 }))
		return testing.AllocsPerRun(3, func() { must(lakes.Stamped(CellStamp(30, 5, false))) })
	}
	expect.Under(t, "allocations on a map 256 times the size, over those on a small one", allocations(2048)/allocations(128), 2)
}
