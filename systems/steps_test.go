package systems_test

import (
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

const tickLength = 1.0 / 30

// outcome is what a game can see of a busy world after some ticks.
type outcome struct {
	time              float64
	sample            systems.Sample
	floater           c.Vec
	contacts, thunder int
}

// playBusy has a floater fall into a windy river under lightning, with each tick made by tick.
func playBusy(t *testing.T, open opener, tick func(*fixture)) (outcome, *fixture) {
	f := open(systems.Options{Space: c.World3D(1)}, c.Water{Shape: c.Everywhere(), Sea: c.Sea{WindSpeed: 3}, Current: c.Stream(c.Point{1, 0})})
	floater, err := f.AddBody(c.Body{Position: c.Vec{0, 1, 0}, Size: c.Vec{1, 1, 1}, Floats: true})
	expect.NoError(t, err)
	_, err = f.Strike(c.Vec{2, 40, 0}, c.Vec{2, 0, 0})
	expect.NoError(t, err)
	expect.NoError(t, f.SetWeather(c.Conditions{WindSpeed: 8, Cover: 1}, 2))
	var seen outcome
	for range 45 {
		tick(f)
		seen.contacts += len(f.Contacts())
		seen.thunder += len(f.Thunder())
	}
	seen.time, seen.floater = f.Time(), floater.Get().Position
	seen.sample, _ = f.Sample(c.Vec{3, 0, 1})
	return seen, f
}

func TestStepsInOrderAreUpdate(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		want, _ := playBusy(t, open, func(f *fixture) { f.Update(tickLength) })
		expect.Equal(t, "there are contacts and thunder", want.contacts > 0 && want.thunder > 0, true)
		// A store moves its components as others come and go, so no step may keep hold of one.
		churn := func(f *fixture) {
			stores := f.Stores()
			stores.Ripples.Remove(stores.Ripples.Add(c.Ripples{}))
			stores.Body.Remove(stores.Body.Add(c.Body{}))
			stores.Lightning.Remove(stores.Lightning.Add(c.Lightning{}))
		}
		got, _ := playBusy(t, open, func(f *fixture) {
			f.StepWeather(tickLength, 1)
			for _, step := range []func(){f.StepWaters, f.StepBodies, f.StepRipples, f.StepLightning} {
				churn(f)
				step()
			}
		})
		expect.Equal(t, "outcome", got, want)
	})
}

func TestStepsOutOfOrderAreReportedOnceAndLoseNothing(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		want, _ := playBusy(t, open, func(f *fixture) { f.Update(tickLength) })
		for report, rest := range map[string]func(*fixture) []func(){
			"StepBodies was called when StepWaters was due": func(f *fixture) []func() {
				return []func(){f.StepBodies, f.StepWaters, f.StepRipples, f.StepLightning}
			},
			"StepLightning was called when StepWaters was due": func(f *fixture) []func() { return []func(){f.StepLightning} },
			"StepBodies was called when StepWeather was due": func(f *fixture) []func() {
				return []func(){f.StepWaters, f.StepBodies, f.StepRipples, f.StepLightning, f.StepBodies}
			},
		} {
			got, f := playBusy(t, open, func(f *fixture) {
				f.StepWeather(tickLength, 1)
				for _, step := range rest(f) {
					step()
				}
			})
			f.reports.Take(t, report)
			expect.Equal(t, "outcome", got, want)
		}
	})
}

func TestATickThatIsLeftUnfinishedEndsBeforeTheNext(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		want, _ := playBusy(t, open, func(f *fixture) { f.Update(tickLength) })
		got, f := playBusy(t, open, func(f *fixture) {
			f.StepWeather(tickLength, 1)
			f.StepWaters()
			f.StepBodies()
		})
		f.reports.Take(t, "StepWeather was called when StepRipples was due")
		expect.Equal(t, "the floater", got.floater, want.floater)
	})
}

func TestWhatAGameDoesBetweenStepsShowsInTheSameTick(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		f := open(systems.Options{Space: c.TopDown(1)})
		_, err := f.AddBody(c.Body{Position: c.Vec{5, 5}})
		expect.NoError(t, err)

		f.StepWeather(1, 1)
		f.Stores().Water.Add(c.Water{Shape: c.Rect(0, 0, 10, 10)})
		f.StepWaters()
		f.StepBodies()
		expect.Equal(t, "contacts with a water made after the weather", len(f.Contacts()), 1)
		expect.NoError(t, f.AddRipple(c.Ripple{Centre: c.Vec{5, 5}, Amplitude: 0.1, Frequency: 1, Width: 1, Lifetime: 9}))
		f.StepRipples()
		f.StepLightning()

		sample, _ := f.Sample(c.Vec{6, 5})
		expect.Near(t, "a new ripple a metre out, which is 0.1·sin 1/e", sample.Height, 0.030956, 1e-6)
	})
}

func TestLightningStirsTheWaterInTheTickThatItLands(t *testing.T) {
	f := newFixture(t, systems.Options{Space: c.World3D(1)}, c.Water{Shape: c.Everywhere()})
	_, err := f.Strike(c.Vec{0, 40, 0}, c.Vec{})
	expect.NoError(t, err)
	for len(f.Thunder()) == 0 && f.Time() < 5 {
		f.Update(0.25)
	}
	sample, _ := f.Sample(c.Vec{0.5, 0, 0})
	expect.Equal(t, "the water beside it has moved", sample.Height != 0, true)
}

func TestASeaThatIsAddedBetweenAnyStepsHasTheWeatherThatComesWithIt(t *testing.T) {
	heightWith := func(gap int) float64 {
		f := newFixture(t, systems.Options{Space: c.World3D(1)})
		for i, step := range []func(){func() { f.StepWeather(tickLength, 1) }, f.StepWaters, f.StepBodies, f.StepRipples, f.StepLightning} {
			step()
			if i == gap {
				f.water(c.Water{Shape: c.Everywhere(), Sea: c.Sea{WindSpeed: 3}})
				expect.NoError(t, f.SetWeather(c.Conditions{WindSpeed: 20}, 0))
			}
		}
		f.Update(1)
		sample, _ := f.Sample(c.Vec{3, 0, 1})
		return sample.Height
	}
	for gap := range 4 {
		expect.Equal(t, "height, against one added between ticks", heightWith(gap), heightWith(4))
	}
}
