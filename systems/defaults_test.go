package systems_test

import (
	"errors"
	"image/color"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/ecsdouble"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

func added[T any](t *testing.T, add func(T) (systems.Handle[T], error), component T) systems.Handle[T] {
	t.Helper()
	handle, err := add(component)
	expect.NoError(t, err)
	return handle
}

func mist() c.Layer {
	return c.LayerFunc(c.Area{Width: 9, Height: 9}, 3, func(_, _ float64) (float64, float64) { return 0, 2 })
}

func TestTheGameReadsAndEditsTheDefaultsInForce(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(systems.Options{Space: c.World3D(1)})
		water := w.water(endless())
		expect.Equal(t, "water", *water.Get(), c.Water{Shape: c.Everywhere(), Depth: c.Shelf(2.5, 4), Material: c.Lake(), Sea: c.Sea{Waves: c.NaturalWaves()}})
		water.Get().Sea = c.Sea{WindSpeed: 10}
		water.Get().Sea.Waves.Choppiness = 0
		w.Update(40)
		expect.Near(t, "Hs with one field of Waves edited", w.significantHeight(scattered(3000, 1e5)), 2.13, 0.2)

		water.Get().Material = c.Material{Foam: 1}
		expect.Equal(t, "a material of the game's own", water.Get().Material, c.Material{Foam: 1, FresnelExponent: 5, GlintSize: 0.05, DetailSize: 12, FoamSize: 6})

		bolt := added(t, w.AddLightning, c.Lightning{}).Get()
		expect.Equal(t, "bolt", bolt.Fractal == c.NaturalFractal() && bolt.Animation == c.NaturalAnimation() && bolt.Color != color.RGBA{}, true)
		storm, whole := added(t, w.AddStorm, c.Storm{RingSpeeds: []float64{0}}).Get(), [8]float64{1, 1, 1, 1, 1, 1, 1, 1}
		expect.Equal(t, "storm", storm.Cloud == c.Cumulus() && storm.Profile == whole && storm.Outline == whole, true)
		expect.Equal(t, "its size, and billows that follow it", [3]float64{storm.Width, storm.Height, storm.Cloud.BillowSize}, [3]float64{4096, 512, 0})
		expect.Equal(t, "cloud sea", added(t, w.AddCloudSea, c.CloudSea{Layer: mist()}).Get().Cloud, c.Cumulus())
		expect.Equal(t, "density", w.body(c.Body{}).Get().Density, 0.5)
		expect.NoError(t, w.SetWeather(c.Calm(), 0))
		expect.Equal(t, "reach", w.Weather().Get().Reach, 1200)
	})
}

func TestDefaultsReachComponentsThatTheGameCreates(t *testing.T) {
	world, waters := ecsdouble.NewWorld(), &ecsdouble.ComponentType[c.Water]{}
	w := newFixture(t, systems.Options{Stores: systems.Stores{Water: store.Donburi(world, waters)}})
	entry := world.Entry(world.Create(waters))
	w.Update(0)
	expect.Equal(t, "material of a water that is still inert", waters.Get(entry).Material, c.Lake())
}

func TestErrorsGiveTheComponentAndTheField(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(systems.Options{})
		w.water(endless())
		water, body := w.water(endless()), w.body(c.Body{})
		bolt := added(t, w.AddLightning, c.Lightning{Shapes: []c.BoltShape{line(`a "b"`, "", 0)}, Age: -99})
		storm, weather := added(t, w.AddStorm, c.Supercell()), added(t, w.AddWeather, c.Weather{})
		for _, test := range []struct {
			want  store.Error
			spoil func()
		}{
			{store.Error{ID: water.ID(), Component: "Water", Field: "Sea.Waves.Surf"}, func() { water.Get().Sea.Waves.Surf = 9 }},
			{store.Error{ID: water.ID(), Component: "Water", Field: "Material.Foam"}, func() { water.Get().Material.Foam = 9 }},
			{store.Error{ID: body.ID(), Component: "Body", Field: "Size[1]"}, func() { body.Get().Size[1] = -1 }},
			{store.Error{ID: bolt.ID(), Component: "Lightning", Field: "Shapes[0].Keys[1][2]"}, func() { bolt.Get().Shapes[0].Keys[1][2] = math.NaN() }},
			{store.Error{ID: storm.ID(), Component: "Storm", Field: "RingSpeeds"}, func() { storm.Get().RingSpeeds = make([]float64, 99) }},
			{store.Error{ID: weather.ID(), Component: "Weather", Field: "Next.Rain"}, func() { weather.Get().Next.Rain = 2 }},
			{store.Error{Component: "Splash", Field: "strength"}, func() { w.Splash(c.Vec{}, -1) }},
		} {
			test.spoil()
			w.Update(0.1)
			var got *store.Error
			if !errors.As(errors.Join(w.reports...), &got) {
				t.Fatalf("got %v for %s", w.reports, test.want.Field)
			}
			test.want.Message, w.reports = got.Message, nil
			expect.Equal(t, "error", *got, test.want)
		}
		_, err := w.AddWater(c.Water{Shape: c.Rect(0, 0, -1, 1)})
		var got *store.Error
		expect.Equal(t, "a constructor's error is the field's", errors.As(err, &got) && got.Component == "Water" && got.Field == "Shape", true)
	})
}
