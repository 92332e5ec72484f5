package systems_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func line(name, parent string, key int) c.BoltShape {
	return c.BoltShape{Name: name, Parent: parent, ParentKey: key, Keys: []c.Vec{{0, 9, 0}, {1, 0, 0}}}
}

func TestBadTreesNameTheShape(t *testing.T) {
	f := newFixture(t, systems.Options{Space: c.World3D(1)})
	for text, lightning := range map[string]c.Lightning{
		`Shapes[1] ("b") is its own ancestor`:    {Shapes: []c.BoltShape{line("a", "b", 0), line("b", "c", 0), line("c", "b", 0)}},
		`Shapes[0] ("a") is its own ancestor`:    {Shapes: []c.BoltShape{line("a", "a", 0)}},
		`Shapes[0] has the Parent "z"`:           {Shapes: []c.BoltShape{line("", "z", 0)}},
		`Shapes[0] ("a") has the ParentKey 2`:    {Shapes: []c.BoltShape{line("a", "b", 2), line("b", "", 0)}},
		`Shapes[1] ("a") has the name of`:        {Shapes: []c.BoltShape{line("a", "", 0), line("a", "", 0)}},
		`Shapes[0] ("a") has 1 keys`:             {Shapes: []c.BoltShape{{Name: "a", Keys: []c.Vec{{}}}}},
		`Shapes[0] ("a").Keys[1][2] is NaN`:      {Shapes: []c.BoltShape{{Name: "a", Keys: []c.Vec{{}, {0, 0, math.NaN()}}}}},
		`Shapes[0] ("a") brings it to 245006336`: {Shapes: []c.BoltShape{line("a", "", 0)}, Fractal: c.Fractal{Depth: 16, Forks: 100}},
	} {
		_, err := f.AddLightning(lightning)
		expect.Error(t, err, text)
	}
}

func TestStrikeThundersRipplesAndGoes(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		f := open(systems.Options{Space: c.World3D(1)}, c.Water{Shape: c.Everywhere()})
		bolt, err := f.Strike(c.Vec{0, 60, 0}, c.Vec{5, 0, 5})
		expect.NoError(t, err)
		var claps []systems.Thunder
		var wave, flash float64
		for range 90 {
			f.Update(1.0 / 60)
			near, _ := f.Sample(c.Vec{7, 0, 5})
			claps, wave, flash = append(claps, f.Thunder()...), max(wave, near.Height), max(flash, f.Flash(c.Vec{}))
			if f.Time() < 0.15 {
				expect.Equal(t, "claps while the leader grows", len(claps), 0)
			}
		}
		expect.Equal(t, "first clap", claps[0], systems.Thunder{Lightning: bolt.ID(), Position: c.Vec{5, 0, 5}})
		expect.Equal(t, "a later one is marked", len(claps) == 1 || claps[1].Again, true)
		expect.Over(t, "ripple", wave, 0.03)
		expect.Over(t, "flash", flash, 0.8)
		expect.Equal(t, "the component, once faded", bolt.Get(), nil)
	})
}

func TestEditingRebuildsThatBoltAlone(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		f := open(systems.Options{Space: c.World3D(1)})
		var bolts [2]systems.Handle[c.Lightning]
		for i := range bolts {
			var err error
			bolts[i], err = f.AddLightning(c.Lightning{Shapes: []c.BoltShape{line("kid", "a", 1), line("a", "", 0)}, Animation: c.Animation{Hold: 99}})
			expect.NoError(t, err)
		}
		f.Update(0.1)
		frame := opaque.Open(f.World).Frame
		frame.Bolts[1].Points[5].Growth = -1 // growing again would wipe this mark
		before := slices.Clone(frame.Bolts[1].Points)
		bolts[0].Get().Shapes[1].Keys[0][0] = 7
		f.Update(0.1)
		expect.Equal(t, "edited start", frame.Bolts[0].Points[0].At[0], 7)
		expect.Equal(t, "the other is untouched", slices.Equal(frame.Bolts[1].Points, before), true)

		bolts[0].Get().Shapes[0].Parent = "nobody"
		f.Update(0.1)
		f.Update(0.1)
		f.reports.Take(t, `("kid") has the Parent "nobody"`)
		expect.Equal(t, "bolts still shown", len(frame.Bolts), 1)
		bolts[0].Get().Shapes[0].Parent, bolts[0].Get().Animation = "a", c.Animation{GrowthSpeed: 0.2, Loop: true}
		expect.Equal(t, "allocations while growing and crawling", testing.AllocsPerRun(20, func() { f.Update(0.1) }), 0)
		expect.Near(t, "growth", frame.Bolts[0].Grown, 0.2*2.3, 1e-9)
	})
}

func TestBoltBurnsForAsLongAsItHolds(t *testing.T) {
	for _, hold := range []float64{5, c.MaxTime} {
		f := newFixture(t, systems.Options{Space: c.World3D(1)})
		_, err := f.AddLightning(c.Lightning{Animation: c.Animation{Hold: hold}, Shapes: []c.BoltShape{line("", "", 0)}})
		expect.NoError(t, err)
		for range 120 {
			f.Update(1.0 / 60)
		}
		expect.Over(t, "its light", f.Flash(c.Vec{}), 0.05)
	}
}

func TestLightRisesOnlyOnTheBeat(t *testing.T) {
	for _, scale := range []float64{0.3, 1, 5} {
		f, random := newFixture(t, systems.Options{Space: c.World3D(1)}), rand.New(rand.NewPCG(3, 4))
		var rises []int
		last := 0.0
		for tick := range 1200 {
			if random.IntN(8) == 0 {
				out := math.Exp2(10 * random.Float64())
				_, err := f.Strike(c.Vec{out, out * (0.1 + random.Float64()), 0}, c.Vec{out, 0, 0})
				expect.NoError(t, err)
			}
			f.UpdateScaled(1.0/60, scale)
			light := f.Flash(c.Vec{})
			if light > last {
				rises = append(rises, tick)
				expect.Over(t, "claps with a rise", float64(len(f.Thunder())), 0)
			}
			last = light
		}
		expect.Over(t, "rises in 20 s", float64(len(rises)), 8)
		for i := 2; i < len(rises); i++ {
			expect.Over(t, "ticks that three rises span", float64(rises[i]-rises[i-2]), 60)
		}
	}
}
