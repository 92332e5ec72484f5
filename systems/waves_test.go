package systems_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// eachView is one setting for each kind of space.
func eachView() []setting {
	return []setting{{c.TopDown(32), 0}, {c.World3D(100), 50_000}, {c.SideOn(32), -70_000}}
}

// onStages runs a test in each setting. The wave field knows nothing of stores.
func onStages(t *testing.T, settings []setting, test func(t *testing.T, s stage)) {
	for _, setting := range settings {
		t.Run(setting.String(), func(t *testing.T) {
			test(t, stage{setting: setting, open: func(o systems.Options, waters ...c.Water) *fixture { return newFixture(t, o, waters...) }}.fresh())
		})
	}
}

// lake adds a water from one X to another, of a depth. From above it is far wider than waves go.
func (s stage) lake(from, to, depth float64) systems.Handle[c.Water] {
	water := s.pool(rect, from, -60, to-from, 120)
	if water.Depth = c.Shelf(depth, 0); s.sideOn() {
		water = s.pool(rect, from, 0, to-from, depth)
	}
	return s.water(water)
}

// across is 1 if the map has a second axis along the surface, and 0 side-on.
func (s stage) across() float64 {
	if s.sideOn() {
		return 0
	}
	return 1
}

// heightAt is on the line that afloat is.
func (s stage) heightAt(x float64) float64 {
	at := s.afloat(x)
	if s.sideOn() {
		at = s.place(x, 0.2, 0)
		if sample, wet := s.Sample(s.place(x, 1.5, 0)); wet {
			return sample.Height
		}
	}
	sample, _ := s.Sample(at)
	return sample.Height
}

// record returns the heights at some places, 30 times a second.
func (s stage) record(seconds float64, places ...float64) [][]float64 {
	series := make([][]float64, len(places))
	s.play(seconds, func() {
		for i, x := range places {
			series[i] = append(series[i], s.heightAt(x))
		}
	})
	return series
}

func peak(series []float64) (tallest float64) {
	for _, height := range series {
		tallest = max(tallest, math.Abs(height))
	}
	return tallest
}

func less(a, b []float64) (difference []float64) {
	for i := range a {
		difference = append(difference, a[i]-b[i])
	}
	return difference
}

// component returns the part of a series at a frequency, in radians a second.
func component(series []float64, frequency float64) (sum complex128) {
	for i, height := range series {
		sum += cmplx.Rect(height, frequency*float64(i)/30)
	}
	return sum
}

// crestSpeed splashes, and times the crests that true water would give a length, between two gauges.
func (s stage) crestSpeed(wavelength, depth float64) (got, want float64) {
	number := 2 * math.Pi / wavelength
	frequency, gap := math.Sqrt(9.81*number*math.Tanh(number*depth)), wavelength/4
	s.lake(-100, 100, depth)
	s.Splash(s.afloat(0), min(math.Pow(wavelength/0.66, 3), 10))
	series := s.record(14, 2.5*wavelength, 2.5*wavelength+gap)
	lag := cmplx.Phase(component(series[1], frequency) / component(series[0], frequency))
	return frequency * gap / lag, frequency / number
}

func TestCrestsRunAtWatersSpeed(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		for _, wavelength := range []float64{0.5, 0.7, 1, 1.4, 2, 2.8, 4} {
			got, want := s.fresh().crestSpeed(wavelength, 20)
			t.Logf("%v m: %+.1f%%", wavelength, 100*(got/want-1))
			expect.Near(t, fmt.Sprint("speed of crests of ", wavelength), got, want, 0.1*want)
		}
	})
}

func TestWavesSlowInShallows(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		// Deep, these would run at 2.2 m/s.
		got, want := s.crestSpeed(3, 0.25)
		expect.Near(t, "speed over a quarter of a metre", got, want, 0.1*want)
	})
}

func TestLongWavesOutrunShortOnes(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		s.lake(-100, 100, 20)
		s.Splash(s.afloat(0), 3)
		s.Update(5)
		var crests []float64
		for x := 0.3; x < 9; x += 0.02 {
			if here := s.heightAt(x); here > 0.001 && here > s.heightAt(x-0.02) && here >= s.heightAt(x+0.02) {
				crests = append(crests, x)
			}
		}
		expect.Over(t, "rings", float64(len(crests)), 3.5)
		last := len(crests) - 1
		expect.Over(t, "the outermost spacing over the innermost", (crests[last]-crests[last-1])/(crests[1]-crests[0]), 2)
	})
}

func TestRingsAreRound(t *testing.T) {
	w := newFixture(t, systems.Options{Space: c.TopDown(1)}, c.Water{Shape: c.Everywhere(), Depth: c.Shelf(20, 0)})
	centre := c.Vec{1.97, 0.31}
	w.Splash(centre, 1)
	w.Update(3)
	var whole, uneven float64
	for radius := 0.0; radius < 4; radius += 0.03 {
		var sum, squares float64
		for angle := range 24 {
			sin, cos := math.Sincos(float64(angle) * 0.27)
			height := w.at(centre.X()+radius*cos, centre.Y()+radius*sin).Height
			sum, squares = sum+height/24, squares+height*height/24
		}
		whole, uneven = whole+squares, uneven+squares-sum*sum
	}
	t.Logf("%.1f%%", 100*math.Sqrt(uneven/whole))
	expect.Under(t, "the share of a ring's height that varies round it", math.Sqrt(uneven/whole), 0.06)
}

// echoOf returns the height of what comes back from a bank at x = 3, over that of the splash's mirror image.
func (s stage) echoOf(build func(stage)) float64 {
	open, banked := s.fresh(), s.fresh()
	open.lake(-100, 100, 4)
	build(banked)
	open.Splash(s.afloat(0), 3)
	banked.Splash(s.afloat(0), 3)
	free := open.record(12, 1.5, 4.5)
	return peak(less(banked.record(12, 1.5)[0], free[0])) / peak(free[1])
}

func TestSheerWallsEcho(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		for name, build := range map[string]func(stage){
			"bank":  func(s stage) { s.lake(-100, 3, 4) },
			"solid": func(s stage) { s.lake(-100, 100, 4); s.rock(rect, 3, -50, 0.05, 100) },
			"solid in a water that has been placed": func(s stage) {
				s.water(s.pool(cells, -50, -20*s.across(), 100, 4+40*s.across()))
				s.rock(rect, 3, -50, 1, 100)
			},
			"ice": func(s stage) {
				s.lake(-100, 3, 4)
				s.lake(3, 100, 4).Get().Material = c.Ice()
			},
		} {
			echo := s.echoOf(build)
			t.Logf("%s: %.2f", name, echo)
			expect.Near(t, name, echo, 1, 0.2)
		}
	})
}

func TestWallsEchoAtAnyAngle(t *testing.T) {
	for _, angle := range []float64{0.2, math.Pi / 4, 2} {
		along := func(metres float64) c.Vec { return c.Vec{math.Cos(angle), math.Sin(angle)}.Mul(metres) }
		deep := c.Water{Shape: c.Everywhere(), Depth: c.Shelf(4, 0)}
		open, walled := newFixture(t, systems.Options{Space: c.TopDown(1)}, deep), newFixture(t, systems.Options{Space: c.TopDown(1)}, deep)
		walled.solid(c.Solid{Shape: c.Rect(3.1, -50, 0.03, 100), Heading: angle})
		open.Splash(c.Vec{}, 3)
		walled.Splash(c.Vec{}, 3)
		height := func(w *fixture, metres float64) float64 { return w.at(along(metres).X(), along(metres).Y()).Height }
		var echo, image, behind float64
		for range 360 {
			open.Update(1.0 / 30)
			walled.Update(1.0 / 30)
			echo, image = max(echo, math.Abs(height(walled, 1.5)-height(open, 1.5))), max(image, math.Abs(height(open, 4.7)))
			behind = max(behind, math.Abs(height(walled, 3.4)))
		}
		t.Logf("%.2f rad: %.2f", angle, echo/image)
		expect.Near(t, fmt.Sprint("echo at ", angle), echo/image, 1, 0.3)
		expect.Equal(t, "waves behind a wall 3 cm thick", behind, 0)
	}
}

func TestWavesDieOnABeach(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		// The beach falls by one in eight from x = 6, and so is clear of the splash's longest waves at the gauge.
		back := func(wall bool) float64 {
			s, metre := s.fresh(), s.space.UnitsPerMetre
			depthAt := func(x float64) float64 { return min((6-x)/8, 0.6) }
			water := calm(c.Everywhere(), s.place(-40, 0, 0))
			water.Depth = s.terrain(60, func(x float64) float64 { return depthAt(x - 40) })
			if s.sideOn() {
				water.Shape = c.Polygon([]c.Point{{0, 0}, {46 * metre, 0}, {41.2 * metre, 0.6 * metre}, {0, 0.6 * metre}})
			}
			if s.water(water); wall {
				s.rock(rect, 3.5, -50, 1, 100)
			}
			s.Splash(s.afloat(0), 3)
			s.Update(6.5)
			return peak(s.record(13, 1)[0])
		}
		beach, wall := back(false), back(true)
		t.Logf("%.4f m from the beach, and %.4f m from a wall", beach, wall)
		expect.Under(t, "what comes back, over what a wall sends", beach/wall, 0.4)
	})
}

func TestWavesSpreadThroughAGapAndRoundAnIsland(t *testing.T) {
	onStages(t, eachView()[:2], func(t *testing.T, s stage) {
		for _, test := range []struct {
			name  string
			rocks [][4]float64
			x, y  float64 // out of sight of the splash
		}{
			{"gap", [][4]float64{{2, -50, 0.5, 51.25}, {2, 2.75, 0.5, 50}}, 3.5, 4.5},
			{"island", [][4]float64{{2, 1, 1.5, 2}}, 4.5, 2},
		} {
			s := s.fresh()
			s.lake(-100, 100, 4)
			for _, r := range test.rocks {
				s.rock(rect, r[0], r[1], r[2], r[3])
			}
			s.Splash(s.afloat(0), 6)
			expect.Over(t, "waves behind the "+test.name, s.roughest(test.x, test.y, 9), 0.005)
		}
	})
}

func TestWavesNeverCrossLand(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		for _, wall := range []struct{ x, width float64 }{{1, 0.5}, {1.03, 0.1}, {0.9, 0.02}, {0.7, 2.3}} {
			s := s.fresh()
			// A current that runs at the wall must not wash them over it.
			s.lake(-20, wall.x, 4).Get().Current = c.Stream(c.Point{0.7, 0})
			s.lake(wall.x+wall.width, 20, 4).Get().Current = c.Stream(c.Point{0.7, 0})
			s.Splash(s.afloat(wall.x-0.1), 10)
			expect.NoError(t, s.AddRipple(c.Ripple{Centre: s.afloat(0), Amplitude: 0.1, Frequency: 3, Speed: 3, Width: 1, Lifetime: 4}))
			swimmer := s.body(c.Body{Position: s.afloat(-6), Size: s.vec(1, 1, 1)})
			s.travel(swimmer, s.vec(6, 0, 0), 1, 30)
			series := s.record(4, wall.x-0.3, wall.x+wall.width+0.2, wall.x+wall.width+1)
			expect.Over(t, "waves before the wall", peak(series[0]), 0.02)
			expect.Equal(t, fmt.Sprintf("waves behind %+v", wall), peak(series[1])+peak(series[2]), 0)
		}
	})
}

func TestFloatersByAWallRideOnlyTheWavesOnTheirSide(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		for _, wall := range []float64{1.5, 1.57, 1.81} {
			s := s.fresh()
			s.lake(-20, wall, 4)
			s.lake(wall+0.05, 20, 4)
			cork := func(x float64) systems.Handle[c.Body] {
				return s.body(c.Body{Position: s.afloat(x), Size: s.vec(0.1, 0.1, 0.1), Floats: true})
			}
			before, behind := cork(wall-0.06), cork(wall+0.11)
			s.run(6, 30)
			rest := s.elevation(behind.Get().Position)
			s.Splash(s.afloat(0), 4)
			var rocked, leaked float64
			s.play(4, func() {
				rocked = max(rocked, math.Abs(s.elevation(before.Get().Position)-rest))
				leaked = max(leaked, math.Abs(s.elevation(behind.Get().Position)-rest))
			})
			expect.Over(t, "heave before the wall", rocked, 0.02)
			expect.Under(t, "heave behind it", leaked, 1e-4)
		}
	})
}

func TestCurrentsCarryWaves(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		metre := s.space.UnitsPerMetre
		for _, current := range []c.Current{
			c.Stream(c.Point{-1.2, 0}), c.FlowFunc(c.Area{Width: metre, Height: metre}, metre, func(_, _ float64) c.Point { return c.Point{-1.2, 0} }),
		} {
			s := s.fresh()
			s.lake(-100, 100, 10).Get().Current = current
			s.Splash(s.afloat(0), 2)
			s.Update(4)
			var energy, moment float64
			for x := -14.0; x < 6; x += 0.05 {
				energy, moment = energy+math.Pow(s.heightAt(x), 2), moment+x*math.Pow(s.heightAt(x), 2)
			}
			expect.Near(t, "the middle of the rings", moment/energy, -4.8, 1)
		}
	})
}

func TestMovingSolidPushesWater(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		s.lake(-30, 30, 3)
		gate := s.rock(rect, 0, -2, 0.5, 8)
		expect.Equal(t, "waves while it stands", peak(s.record(1, 2)[0]), 0)
		for range 10 {
			gate.Get().Position[0] += s.vec(1.0/30, 0, 0)[0]
			s.Update(1.0 / 30)
		}
		expect.Over(t, "the water before it", s.heightAt(1.05), 0.02)
		expect.Under(t, "the water behind it", s.heightAt(0.1), -0.02)
		expect.Over(t, "waves 3 m on", peak(s.record(6, 4)[0]), 0.01)
	})
}

func TestSideOnWavesKeepToTheSurfaceThatWasTouched(t *testing.T) {
	onStages(t, sideOn(), func(t *testing.T, s stage) {
		s.build("#~~~~#~~~~#", "#~~~~#~~~~#", "#~~~~~~~~~#", "###########", "#.........#", "#~~~~~~~~~#", "###########")
		s.Splash(s.place(4, 0, 0), 3)
		var touched, beside, under float64
		s.play(4, func() {
			touched, beside = max(touched, math.Abs(s.sample(2, 1, 0).Height)), max(beside, math.Abs(s.sample(6.1, 1, 0).Height))
			under = max(under, math.Abs(s.sample(4, 5.9, 0).Height))
		})
		expect.Over(t, "waves where it fell", touched, 0.02)
		expect.Equal(t, "waves in the other arm, and in the cave under it", beside+under, 0)
	})
}

func TestWavesGoWithTheirWater(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, still stage) {
		for name, step := range map[string]c.Vec{"leaps": still.vec(8, 16, 0), "glides": still.vec(0.01, 0.02, 0), "rises": still.vec(0, -0.01, 0.01)} {
			still, moving := still.fresh(), still.fresh()
			var tank systems.Handle[c.Water]
			for _, s := range []stage{still, moving} {
				s.water(s.pool(rect, -900, 0, 4, 4)) // so that it shares its layer
				tank = s.water(s.pool(rect, 0, 0, 12, 4))
				s.Splash(s.afloat(6), 3)
				s.Update(1.5)
			}
			for range 10 {
				tank.Get().Position = tank.Get().Position.Add(step)
				still.Update(1.0 / 60)
				moving.Update(1.0 / 60)
			}
			var want, miss float64
			for x := 3.0; x < 9; x += 0.1 {
				here, _ := moving.Sample(moving.place(x, 2, 0).Add(tank.Get().Position))
				want, miss = want+math.Pow(still.sample(x, 2, 0).Height, 2), miss+math.Pow(here.Height-still.sample(x, 2, 0).Height, 2)
			}
			expect.Under(t, "the change in the waves of one that "+name, math.Sqrt(miss/want), 0.25)
		}
	})
}

func TestViscosityCalmsWavesUpToIce(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		last := math.Inf(1)
		for _, viscosity := range []float64{0, 0.3, 0.7} {
			s := s.fresh()
			s.lake(-30, 30, 4).Get().Material.Viscosity = viscosity
			s.Splash(s.afloat(0), 3)
			series := s.record(5, 0.2, 1.5)
			expect.Over(t, "waves where it fell", peak(series[0]), 0.01)
			expect.Under(t, fmt.Sprint("waves at a viscosity of ", viscosity), peak(series[1]), 0.6*last)
			last = peak(series[1])
		}
		ice := s.lake(-30, 30, 4).Get()
		ice.Material, ice.Sea.WindSpeed = c.Lake(), 8
		ice.Material.Viscosity = 1
		s.Update(60)
		s.Splash(s.afloat(0), 10)
		expect.NoError(t, s.AddRipple(c.Ripple{Centre: s.afloat(0), Amplitude: 0.1, Frequency: 3, Speed: 1, Width: 1, Lifetime: 4}))
		s.travel(s.body(c.Body{Position: s.afloat(-3), Size: s.vec(1, 1, 1)}), s.vec(3, 0, 0), 1, 30)
		expect.Under(t, "waves on ice", peak(s.record(2, 0.5)[0]), 1e-6)
	})
}
