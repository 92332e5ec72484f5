package systems_test

import (
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/ecsdouble"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

// fixture is a world whose reports the test must account for.
type fixture struct {
	*systems.World
	t       *testing.T
	reports expect.Errors
}

var cache systems.Cache

type opener func(options systems.Options, waters ...c.Water) *fixture

// onBothStores runs a test on plain slices and again on the Donburi binding.
func onBothStores(t *testing.T, test func(t *testing.T, open opener)) {
	t.Run("slice", func(t *testing.T) {
		test(t, func(options systems.Options, waters ...c.Water) *fixture { return newFixture(t, options, waters...) })
	})
	t.Run("donburi", func(t *testing.T) {
		test(t, func(options systems.Options, waters ...c.Water) *fixture {
			options.Stores = ecsdouble.Stores(ecsdouble.NewWorld())
			return newFixture(t, options, waters...)
		})
	})
}

func newFixture(t *testing.T, options systems.Options, waters ...c.Water) *fixture {
	t.Helper()
	f := &fixture{t: t}
	options.OnError, options.Cache = f.reports.Add, &cache
	var err error
	f.World, err = systems.NewWorld(&options)
	expect.NoError(t, err)
	for _, water := range waters {
		f.water(water)
	}
	t.Cleanup(func() {
		for _, err := range f.reports {
			t.Error("unexpected report:", err)
		}
	})
	return f
}

func mustAdd[T any](t *testing.T, add func(T) (systems.Handle[T], error), component T) systems.Handle[T] {
	t.Helper()
	handle, err := add(component)
	expect.NoError(t, err)
	return handle
}

func (f *fixture) water(water c.Water) systems.Handle[c.Water] {
	f.t.Helper()
	return mustAdd(f.t, f.AddWater, water)
}

func (f *fixture) body(body c.Body) systems.Handle[c.Body] {
	f.t.Helper()
	return mustAdd(f.t, f.AddBody, body)
}

func (f *fixture) at(position ...float64) systems.Sample {
	sample, _ := f.Sample(c.VecOf(position))
	return sample
}

func (f *fixture) ripples() (all []c.Ripple) {
	f.Stores().Ripples.Each(func(_ store.ID, slots *c.Ripples) {
		for _, ripple := range slots.All {
			all = append(all, *ripple)
		}
	})
	return all
}

// slots returns the world's only Ripples.
func (f *fixture) slots() (only *c.Ripples) {
	f.Stores().Ripples.Each(func(_ store.ID, slots *c.Ripples) { only = slots })
	return only
}

func endless() c.Water { return c.Water{Shape: c.Everywhere()} }

func TestWatersCanBeMovedEditedAndRemoved(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(systems.Options{})
		first, lower, upper := w.water(c.Water{Shape: c.Rect(500, 0, 9, 9)}), w.water(endless()), w.water(c.Water{Shape: c.Rect(0, 0, 100, 100)})
		expect.Equal(t, "top water, before any Update", w.at(50, 50).Water, upper.ID())
		first.Remove() // swaps the last water into its place
		w.Update(0)
		expect.Equal(t, "top water, after a removal", w.at(50, 50).Water, upper.ID())

		w.Splash(c.Vec{50, 50}, 1)
		w.Update(0.5)
		height := w.at(70, 50).Height
		upper.Get().Position, upper.Get().Depth = c.Vec{1000, 0, 64}, c.Shelf(7, 0)
		w.Update(0)
		left := w.at(70, 50)
		expect.Equal(t, "where it was", [2]float64{float64(left.Water), left.Depth}, [2]float64{float64(lower.ID()), 2.5})
		expect.Near(t, "the ripple that is left there", left.Height, 0, 1e-4)
		expect.Over(t, "the ripple", math.Abs(height), 0.005)
		expect.Near(t, "the ripple, moved along", w.at(1070, 50).Surface.Z(), 64+32*height, 0.01)
		expect.Equal(t, "depth", w.at(1070, 50).Depth, 7)

		upper.Remove()
		w.Update(0)
		expect.Equal(t, "handle", upper.Get(), nil)
		expect.Equal(t, "ripples of removed water", len(w.ripples()), 0)
	})
}

func TestGameOwnsBoundComponents(t *testing.T) {
	world, waters, ripples := ecsdouble.NewWorld(), &ecsdouble.ComponentType[c.Water]{}, &ecsdouble.ComponentType[c.Ripples]{Default: c.Ripples{Capacity: 2}}
	w := newFixture(t, systems.Options{Stores: systems.Stores{Water: store.Donburi(world, waters), Ripples: store.Donburi(world, ripples)}})
	entity, slots := world.Create(waters), world.Entry(world.Create(ripples))
	w.Update(0.1)
	expect.Equal(t, "a zero water", w.at(0, 0).Water, 0)
	waters.Set(world.Entry(entity), &c.Water{Shape: c.Everywhere()})
	waters.Each(world, func(*ecsdouble.Entry) { w.Splash(c.Vec{}, 1) })
	w.Update(0.1)
	expect.Equal(t, "after Set", w.at(0, 0).Water, store.ID(entity))
	expect.Equal(t, "ripples in the game's slots", ripples.Get(slots).Len(), 2)

	world.Remove(entity)
	reused := world.Create(waters)
	waters.Get(world.Entry(reused)).Shape = c.Rect(0, 0, 5, 5)
	w.Update(0.1)
	expect.Equal(t, "the water in the reused slot", w.at(1, 1).Water, store.ID(reused))
	expect.Equal(t, "ripples that it inherited", ripples.Get(slots).Len(), 0)
}

func TestBadValuesAreReportedOnceAndTheRestGoesOn(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(systems.Options{})
		good, bad, body := w.water(endless()), w.water(endless()), w.body(c.Body{})
		for _, test := range []struct {
			text string
			do   func()
		}{
			{"Water.Material.Foam is NaN", func() { bad.Get().Material.Foam = math.NaN() }},
			{"Body.Position[1] is +Inf", func() { body.Get().Position[1] = math.Inf(1) }},
			{"Splash.strength is -1", func() { w.Splash(c.Vec{}, -1) }},
			{"Sample.at[0] is NaN", func() { w.at(math.NaN()) }},
			{"Update.dt is -1", func() { w.Update(-1); w.Update(math.NaN()) }},
		} {
			test.do()
			test.do()
			w.Update(0.25)
			w.Update(0.25)
			w.reports.Take(t, test.text)
		}
		expect.Equal(t, "time", w.Time(), 2.5)
		expect.Equal(t, "the water left", w.at(0, 0).Water, good.ID())
		bad.Get().Material = c.Swamp()
		w.Update(0)
		expect.Equal(t, "the mended water", w.at(0, 0).Water, bad.ID())

		_, err := w.AddWater(c.Water{})
		expect.Error(t, err, "Water.Shape is not set")
		expect.Error(t, w.AddRipple(c.Ripple{}), "Ripple.Width is 0")
	})
	_, err := systems.NewWorld(&systems.Options{RippleCapacity: 65537})
	expect.Error(t, err, "Options.RippleCapacity is 65537")
	_, err = systems.NewWorld(&systems.Options{Clock: -1})
	expect.Error(t, err, "Options.Clock is -1")
}

func TestWarmTickAllocatesNothing(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		for _, space := range []c.Space{c.TopDown(32), c.SideOn(32)} {
			w := open(systems.Options{Space: space, RippleCapacity: 64}, c.Water{Shape: c.Rect(0, 0, 300, 300), Sea: c.Sea{WindSpeed: 3}})
			w.body(c.Body{Position: c.Vec{200, 9}, Size: c.Vec{20, 20}, Floats: true})
			body := w.body(c.Body{Size: c.Vec{9, 9, 9}})
			ticks := func() {
				for range 500 {
					body.Get().Position = c.Vec{100, 80 * math.Sin(5*w.Time())}
					w.Splash(c.Vec{50, 1}, 1)
					w.Update(1.0 / 60)
					w.Sample(c.Vec{60, 40})
				}
			}
			ticks() // for the waves to spread
			expect.Equal(t, "allocations in 500 ticks", testing.AllocsPerRun(2, ticks), 0)
		}
	})
}

func TestServersLinkNoEngine(t *testing.T) {
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	expect.NoError(t, err)
	expect.Equal(t, "imports Ebitengine", strings.Contains(string(imports), "ebiten"), false)
}

func TestSampleFindsTheTopmostOfManyWaters(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	place := func() c.Vec { return c.Vec{1000 * random.Float64(), 1000 * random.Float64()} }
	f := newFixture(t, systems.Options{})
	var corners []c.Vec
	var ids []store.ID
	for range 40 {
		corner := place()
		water, err := f.AddWater(c.Water{Shape: c.Rect(0, 0, 250, 150), Position: corner})
		expect.NoError(t, err)
		corners, ids = append(corners, corner), append(ids, water.ID())
		for range 50 {
			at, want := place(), store.ID(0)
			for i, corner := range corners {
				if in := at.Sub(corner); min(in[0], in[1], 250-in[0], 150-in[1]) > 0 {
					want = ids[i]
				}
			}
			got, _ := f.Sample(at)
			expect.Equal(t, "the water", got.Water, want)
		}
		f.Update(0)
	}
}
