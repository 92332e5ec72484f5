package systems_test

import (
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func TestWeatherDrivesSeaCloudsLightAndBolts(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		f := open(systems.Options{Space: c.World3D(1), RippleCapacity: 4096},
			c.Water{Shape: c.Everywhere(), Sea: c.Sea{WindSpeed: 5}}, c.Water{Shape: c.Rect(9000, 0, 9, 9)})
		_, err := f.AddStorm(c.FairWeather())
		expect.NoError(t, err)
		frame := opaque.Open(f.World).Frame
		gale := c.Conditions{WindSpeed: 20, WindDirection: math.Pi / 2, Cover: 1, Rain: 1, Lightning: 30}
		expect.NoError(t, f.SetWeather(gale, 10))
		for tick := range 100 {
			before := f.Weather().Get().Now
			f.Update(0.1)
			now := f.Weather().Get().Now
			expect.Near(t, "wind", now.WindSpeed, 5+0.15*float64(tick+1), 1e-6)
			expect.Near(t, "step in rain", now.Rain, before.Rain, 0.05)
		}
		bolts, rippled := 0, 0
		for range 2400 {
			f.Update(0.1)
			for _, clap := range f.Thunder() {
				if !clap.Again {
					bolts++
					expect.Under(t, "distance from the focus", clap.Position.Len(), 1201)
					rippled += min(len(frame.Layers[0].Rings.All), 1)
				}
			}
		}
		expect.Equal(t, "conditions in the end", f.Weather().Get().Now, gale)
		expect.Near(t, "bolts in four minutes", float64(bolts), 120, 25)
		expect.Equal(t, "those that rippled", rippled, bolts)
		expect.Near(t, "the sea's height", frame.Waters[0].Sea.Height, 8.53, 0.3)
		expect.Equal(t, "the pond's", frame.Waters[1].Sea.Height, 0)
		expect.Near(t, "the storm's wind", frame.Clouds[1].Look.Wind.Sub(c.Point{0, 20}).Len(), 0, 1e-9)
		expect.Equal(t, "the sun's red", f.Light().Sun.R, 0)

		expect.Error(t, f.SetWeather(c.Conditions{Rain: 2}, 1), "Weather.Next.Rain is 2")
		f.Weather().Remove()
		f.Update(4)
		expect.Equal(t, "light and clouds without it", f.Light() == c.Daylight() && len(frame.Clouds) == 1, true)
	})
}

func TestRainTakesNoRippleSlots(t *testing.T) {
	f := newFixture(t, systems.Options{RippleCapacity: 1}, c.Water{Shape: c.Everywhere()})
	expect.NoError(t, f.SetWeather(c.Conditions{Rain: 1}, 0))
	expect.NoError(t, f.AddRipple(c.Ripple{Amplitude: 0.1, Width: 1, Lifetime: 99, Frequency: 7}))
	for range 100 {
		f.Update(0.1)
	}
	frame := opaque.Open(f.World).Frame
	expect.Equal(t, "the game's ripple", frame.Layers[0].Rings.All[0].Frequency, 7)
}

func TestBadCloudsAreSkippedAndComeBack(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		f := open(systems.Options{})
		_, err := f.AddStorm(c.Storm{})
		expect.Error(t, err, "RingSpeeds is empty")
		storm, err := f.AddStorm(c.Supercell())
		expect.NoError(t, err)
		f.Stores().CloudSea.Add(c.CloudSea{})
		frame := opaque.Open(f.World).Frame
		for i, twist := range []float64{0, math.NaN(), math.NaN(), 1} {
			storm.Get().Twist = twist
			f.Update(0.1)
			expect.Equal(t, "clouds shown", len(frame.Clouds), [...]int{1, 0, 0, 1}[i])
		}
		f.reports.Take(t, "Storm.Twist is NaN")
	})
}

func TestSampleDoesNotFeelTheRain(t *testing.T) {
	for _, space := range []c.Space{c.TopDown(1), c.SideOn(1)} {
		f := newFixture(t, systems.Options{Space: space}, c.Water{Shape: c.Everywhere(), Material: c.Material{Foam: 1}})
		expect.NoError(t, f.SetWeather(c.Conditions{Cover: 1, Rain: 1}, 0))
		f.Update(1)
		for x := 0.0; x < 3; x += 0.05 {
			sample, _ := f.Sample(c.Vec{x, 1})
			expect.Equal(t, "height", sample.Height, 0)
		}
	}
}

func TestRemovedWeatherFades(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		f := open(systems.Options{})
		frame := opaque.Inside(f.World).Frame
		expect.NoError(t, f.SetWeather(c.Conditions{Cover: 1, Rain: 1, Snow: 1, Fog: 1}, 0))
		f.Update(0.1)
		f.Weather().Remove()
		for range 245 {
			air, sun := frame.Air, f.Light().Sun.R
			f.Update(1.0 / 60)
			expect.Near(t, "the step in rain, snow and fog", frame.Air.Rain+frame.Air.Snow+frame.Air.Fog, air.Rain+air.Snow+air.Fog-0.015, 0.0151)
			expect.Near(t, "the step in the sun", float64(f.Light().Sun.R), float64(sun), 5)
		}
		expect.Equal(t, "it is gone after four seconds", !frame.HasWeather() && f.Light() == c.Daylight(), true)

		// Weather that takes its place at once is not held up.
		expect.NoError(t, f.SetWeather(c.Tempest(), 0))
		f.Update(0.1)
		f.Weather().Remove()
		expect.NoError(t, f.SetWeather(c.Mist(), 0))
		f.Update(0.1)
		expect.Equal(t, "rain and fog", [2]float64{frame.Air.Rain, frame.Air.Fog}, [2]float64{0, c.Mist().Fog})
	})
}

// This is the README's game, whose screen is 640 by 480.
func TestBoltsWithNoFocusLandNearTheWater(t *testing.T) {
	f := newFixture(t, systems.Options{}, c.Water{Shape: c.Rect(40, 40, 560, 400), Material: c.Ice()})
	expect.NoError(t, f.SetWeather(c.Tempest(), 0))
	for bolts := 0; bolts < 40; {
		f.Update(0.25)
		for _, clap := range f.Thunder() {
			bolts++
			expect.Near(t, "X", clap.Position.X(), 320, 280)
			expect.Near(t, "Y", clap.Position.Y(), 240, 200)
		}
	}
}

// A view from above draws water at no height, and lifts a bolt by its own.
func TestTopDownBoltsEndAtNoHeightOnWaterOfAnyLevel(t *testing.T) {
	for _, level := range []float64{-1.5, 2} {
		f := newFixture(t, systems.Options{RippleCapacity: 64}, c.Water{Shape: c.Everywhere(), Level: level})
		expect.NoError(t, f.SetWeather(c.Conditions{Cover: 1, Lightning: 60}, 0))
		for len(f.Thunder()) == 0 {
			f.Update(0.1)
		}
		expect.Equal(t, "the height of its end", f.Thunder()[0].Position.Z(), 0)
		f.Update(0.1)
		expect.Over(t, "its rings", float64(len(opaque.Open(f.World).Frame.Layers[0].Rings.All)), 0)
	}
}
