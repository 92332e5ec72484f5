package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// article returns the article's height at a distance in metres.
func article(r c.Ripple, distance, time float64) float64 {
	age := time - r.Start
	x := distance - age*r.Speed
	return math.Sin(x*r.Frequency) * r.Amplitude * math.Exp(-x*x/(r.Width*r.Width)) * (1 - age/r.Lifetime)
}

func TestSampleIsTheArticlesSumInEverySpace(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		for space, up := range map[c.Space]int{c.TopDown(32): 2, c.World3D(2): 1} {
			w, random, unit := open(systems.Options{Space: space, Clock: 1}, endless()), rand.New(rand.NewPCG(1, 2)), space.UnitsPerMetre
			anywhere := func() c.Vec {
				p := c.Vec{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(30 * unit)
				p[up] = 0
				return p
			}
			ripples := make([]c.Ripple, 200)
			for i := range ripples {
				ripples[i] = c.Ripple{Centre: anywhere(), Start: 1 + random.Float64(), Amplitude: 0.1, Frequency: 9, Speed: 8 * random.Float64(), Width: 0.05 + random.Float64(), Lifetime: 4}
				expect.NoError(t, w.AddRipple(ripples[i]))
			}
			w.Update(1.5)
			height := func(p c.Vec, time float64) (sum float64) {
				for _, r := range ripples {
					sum += article(r, p.Sub(r.Centre).Len()/unit, time)
				}
				return sum
			}
			for range 100 {
				const step = 1e-7
				p := anywhere()
				got, want := w.at(p[:]...), height(p, 2.5)
				expect.Near(t, "height", got.Height, want, 1e-8)
				expect.Near(t, "surface", got.Surface[up], want*unit, 1e-6)
				expect.Near(t, "slope", -got.Normal[0]/got.Normal[up], (height(p.Add(c.Vec{step * unit}), 2.5)-want)/step, 1e-4)
				expect.Near(t, "velocity", got.Velocity[up]/unit, (height(p, 2.5+step)-want)/step, 1e-3)
			}
		}
	})
}

func TestRippleStaysInItsPoolUntilThePoolsJoin(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(systems.Options{})
		water := w.water(c.Water{Shape: c.Cells(5, 1, 16, func(col, _ int) bool { return col != 2 })})
		w.Splash(c.Vec{24, 8}, 1)
		w.Splash(c.Vec{40, 8}, 1) // on land
		w.Update(0.8)
		expect.Equal(t, "ripples", len(w.ripples()), 3)
		expect.Equal(t, "height across the dam", w.at(54, 8).Height, 0)
		var err error
		water.Get().Shape, err = water.Get().Shape.WithCell(2, 0, true)
		expect.NoError(t, err)
		tallest := 0.0
		for range 60 {
			w.Update(1.0 / 30)
			tallest = max(tallest, math.Abs(w.at(54, 8).Height))
		}
		expect.Over(t, "height with the dam gone", tallest, 0.002)
		w.Update(10)
		expect.Equal(t, "ripples at the end", len(w.ripples()), 0)
	})
}

func stillSideOn(shape c.Shape) c.Water {
	material := c.Lake()
	material.Swell = 0
	return c.Water{Shape: shape, Material: material}
}

func TestSideOnRipplesReboundAsMirrorImages(t *testing.T) {
	w := newFixture(t, systems.Options{Space: c.SideOn(10)}, stillSideOn(c.Rect(0, 100, 30, 50)))
	ripple := c.Ripple{Centre: c.Vec{7, 98}, Amplitude: 0.1, Frequency: 5, Speed: 2, Width: 0.4, Lifetime: 9}
	expect.NoError(t, w.AddRipple(ripple))
	for range 12 {
		w.Update(0.55)
		for x := 0.0; x < 3; x += 0.13 {
			want := 0.0
			for n := -5.0; n <= 5; n++ {
				want += article(ripple, math.Abs(x-0.7-6*n), w.Time()) + article(ripple, math.Abs(x+0.7-6*n), w.Time())
			}
			expect.Near(t, "surface Y", w.at(10*x, 130).Surface.Y(), 100-10*want, 1e-7)
			_, justUnder := w.Sample(c.Vec{10 * x, 100.01 - 10*want})
			_, justOver := w.Sample(c.Vec{10 * x, 99.99 - 10*want})
			expect.Equal(t, "wet under and over the surface", [2]bool{justUnder, justOver}, [2]bool{true, false})
		}
	}
}

func TestSideOnPoolsHaveTheirOwnLevels(t *testing.T) {
	rows := []string{"~~.....", "~~.~~..", "...~~~~"}
	w := newFixture(t, systems.Options{Space: c.SideOn(16)}, stillSideOn(c.Cells(7, 3, 16, func(col, row int) bool { return rows[row][col] == '~' })))
	for _, test := range []struct{ x, y, level, depth float64 }{{8, 20, 0, 2}, {56, 20, 16, 2}, {100, 40, 16, 2}} {
		expect.Equal(t, "level", w.at(test.x, test.y).Surface.Y(), test.level)
		expect.Near(t, "depth", w.at(test.x, test.y).Depth, test.depth, 1e-6)
		expect.Equal(t, "normal", w.at(test.x, test.y).Normal, c.Vec{0, -1})
	}
	expect.Equal(t, "water in the rock", w.at(100, 20).Water, 0)
}
