package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/sim/wavefield"
	"github.com/squall/squall/internal/testutil/expect"
)

// stir splashes, rings and swims in a small pool, for some seconds at a tick rate.
func (s stage) stir(seconds, rate float64) {
	s.water(s.pool(rect, 0, 0, 12, 4))
	s.rock(polygon, 8, -1, 0.6, 2)
	swimmer := s.body(c.Body{Position: s.afloat(1), Size: s.vec(0.8, 0.8, 0.8)})
	s.Splash(s.afloat(6), 2)
	expect.NoError(s.t, s.AddRipple(c.Ripple{Centre: s.afloat(10), Amplitude: 0.05, Frequency: 8, Speed: 1, Width: 0.3, Lifetime: 5}))
	s.travel(swimmer, s.vec(2, 0, 0), seconds, int(rate))
}

func TestWavesAreAlikeAtAnyTickRate(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, want stage) {
		want.stir(3, 60)
		for _, rate := range []float64{1, 7, 50, 144, 1000} {
			got, tallest := want.fresh(), 0.0
			got.stir(3, rate)
			for x := 0.1; x < 12; x += 0.1 {
				expect.Near(t, fmt.Sprint("height at ", rate), got.heightAt(x), want.heightAt(x), 0.001)
				tallest = max(tallest, got.heightAt(x))
			}
			expect.Over(t, "tallest wave", tallest, 0.02)
		}
	})
}

func TestWavesAreEqualOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	onStages(t, eachView()[:1], func(t *testing.T, s stage) {
		var heights [2][]float64
		for i, cores := range []int{1, 8} {
			runtime.GOMAXPROCS(cores)
			s, random := s.fresh(), rand.New(rand.NewPCG(1, 2))
			s.lake(-25, 25, 3).Get().Current = c.Stream(c.Point{0.3, 0.2})
			s.rock(polygon, 3, -4, 0.4, 9)
			for range 60 {
				s.Splash(s.place(50*random.Float64()-25, 30*random.Float64()-15, 0), 2)
				s.Update(1.0 / 30)
			}
			for x := -24.0; x < 24; x++ {
				heights[i] = append(heights[i], s.heightAt(x))
			}
		}
		expect.Over(t, "waves", peak(heights[0]), 0.01)
		expect.Equal(t, "the greatest difference", peak(less(heights[0], heights[1])), 0)
	})
}

func TestWavesRiseAsTheirHeightChanges(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		s.stir(2, 60)
		s.Update(0.004)
		before := [...]float64{s.heightAt(4.3), s.heightAt(6.9), s.heightAt(7.9)}
		s.Update(0.001)
		for i, x := range [...]float64{4.3, 6.9, 7.9} {
			sample := s.sample(x, 2, 0)
			rise, normal := s.metres(sample.Velocity).up, s.metres(sample.Normal)
			slope := -normal.x / normal.up
			if s.sideOn() {
				rise, slope = -s.metres(sample.Velocity).y, normal.x/normal.y
			}
			expect.Near(t, "rise", rise, (sample.Height-before[i])/0.001, 0.005)
			expect.Near(t, "slope", slope, (s.heightAt(x+0.005)-s.heightAt(x-0.005))/0.01, 0.005)
		}
	})
}

func TestWaterComesWhollyToRest(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		metre := s.space.UnitsPerMetre
		eddy := c.FlowFunc(c.Area{X: s.away * metre, Y: s.away * metre, Width: 12 * metre, Height: 4 * metre}, metre/2, func(x, y float64) c.Point {
			return c.Point{3 * math.Sin(y/metre*1.5), 3 * math.Cos(x/metre)}
		})
		for _, current := range []c.Current{{}, c.Stream(c.Point{5, -2}), eddy} {
			s := s.fresh()
			s.water(s.pool(rect, 0, 0, 12, 4)).Get().Current = current
			s.rock(polygon, 8, -1, 0.6, 2)
			if current == (c.Current{}) {
				s.body(c.Body{Position: s.aloft(3, 2), Size: s.vec(0.05, 0.05, 0.05), Density: 0.1, Floats: true})
				s.crate(s.aloft(5, 2), 1)
			}
			s.Splash(s.afloat(6), 10)
			s.run(70, 10)
			for x := 0.1; x < 12; x += 0.3 {
				expect.Equal(t, "height", s.heightAt(x), 0)
			}
			expect.Equal(t, "bands that are stepped", s.frame().Solver.Bands(), 0)
		}
	})
}

func TestNoInputMakesWavesGrow(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		// It all comes at about the pace at which the pool sloshes.
		s.water(s.pool(rect, 0, 0, 4, 4))
		gate, hull := s.rock(rect, 0.5, -1, 0.3, 4), s.body(c.Body{Position: s.afloat(2), Size: s.vec(3, 3, 3)})
		var tallest [2]float64
		for tick := range 900 {
			swing := math.Sin(s.Time() * 2.8)
			for range 8 {
				s.Splash(s.afloat(3), 10)
				expect.NoError(t, s.AddRipple(c.Ripple{Centre: s.afloat(3), Amplitude: 0.01, Frequency: 3, Speed: 2, Width: 0.8, Lifetime: 1}))
			}
			gate.Get().Position[0], hull.Get().Position = s.vec(0.4*swing, 0, 0)[0], s.afloat(2.5+swing)
			s.Update(1.0 / 30)
			for x := 1.5; x < 4; x += 0.3 {
				tallest[tick/450] = max(tallest[tick/450], math.Abs(s.heightAt(x)))
			}
		}
		t.Logf("%.2f m", tallest)
		expect.Under(t, "the tallest wave", max(tallest[0], tallest[1]), 2)
		expect.Under(t, "the later over the earlier", tallest[1]/tallest[0], 1.25)
	})
}

func TestPastTheCapTheQuietestWavesGoFirst(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		s.lake(-100, 100_000, 4)
		alone := s.fresh()
		alone.lake(-100, 100, 4)
		for tick := range 90 {
			for i := range 20 {
				s.Splash(s.afloat(float64(100+40*(20*tick+i))), 0.3)
			}
			if tick == 30 {
				s.Splash(s.afloat(0), 8)
				alone.Splash(s.afloat(0), 8)
			}
			s.Update(1.0 / 30)
			alone.Update(1.0 / 30)
			expect.Under(t, "bands", float64(s.frame().Solver.Bands()), wavefield.MostBands+1)
		}
		var want, miss float64
		for x := -2.0; x < 2; x += 0.1 {
			want, miss = want+math.Pow(alone.heightAt(x), 2), miss+math.Pow(s.heightAt(x)-alone.heightAt(x), 2)
		}
		expect.Under(t, "the change in the loud splash", math.Sqrt(miss/want), 0.3)
		quiet := 0
		for i := range 1800 {
			if s.heightAt(float64(100+40*i)+0.3) != 0 {
				quiet++
			}
		}
		expect.Over(t, "quiet splashes that are left", float64(quiet), 100)
		expect.Under(t, "quiet splashes that are left", float64(quiet), 1024)
	})
}

func TestRingGoesOnWhenItLosesItsSlot(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		for _, byTheGame := range []bool{false, true} {
			s := s.fresh()
			s.lake(-100, 100, 10)
			ring := c.Ripple{Centre: s.afloat(0), Amplitude: 0.05, Frequency: 7, Speed: 1.2, Width: 0.5, Lifetime: 6}
			expect.NoError(t, s.AddRipple(ring))
			s.Update(2)
			far := c.Ripple{Centre: s.afloat(60), Start: 3, Width: 1, Lifetime: 9}
			for range 64 {
				if byTheGame {
					_, err := s.slots().Add(far)
					expect.NoError(t, err)
				} else {
					expect.NoError(t, s.AddRipple(far))
				}
			}
			s.Update(0)
			expect.Equal(t, "the oldest slot's start", s.ripples()[0].Start, 3)
			for x := 1.5; x < 3.5; x += 0.1 {
				expect.Near(t, "height", s.heightAt(x), article(ring, x, 2), 0.005)
			}
			series := s.record(4, 1, 4)
			expect.Over(t, "waves outside it", peak(series[1]), 0.008)
			expect.Under(t, "waves inside it, over those", peak(series[0])/peak(series[1]), 0.4)
		}
	})
}

func TestRingKeepsItsFormulaUntilItMeetsABank(t *testing.T) {
	onStages(t, eachView()[:2], func(t *testing.T, s stage) {
		s.lake(-100, 100, 10)
		s.rock(rect, 5, -50, 0.2, 100)
		ring := c.Ripple{Centre: s.afloat(0), Amplitude: 0.05, Frequency: 7, Speed: 1.2, Width: 0.5, Lifetime: 9}
		expect.NoError(t, s.AddRipple(ring))
		// Its rim is 1.2 m ahead of its crest, so it meets the wall at 3.17 s.
		for _, test := range []struct{ seconds, tolerance float64 }{{3.1, 1e-8}, {0.1, 0.008}} {
			s.Update(test.seconds)
			for x := 2.5; x < 4.95; x += 0.1 {
				expect.Near(t, "height", s.heightAt(x), article(ring, x, s.Time()), test.tolerance)
			}
		}
		series := s.record(5, 4.98, 5.6)
		expect.Over(t, "waves at the wall", peak(series[0]), 0.015)
		expect.Equal(t, "waves behind it", peak(series[1]), 0)
	})
}

func TestCrowdOfRingsGoesToTheField(t *testing.T) {
	onStages(t, eachView(), func(t *testing.T, s stage) {
		s.lake(-100, 100, 10)
		s.Update(0)
		s.slots().Capacity = 4096
		ring := c.Ripple{Amplitude: 0.01, Frequency: 9, Speed: 1, Width: 0.3, Lifetime: 3}
		for i := range 2000 {
			ring.Centre = s.afloat(1 + float64(i)/200)
			expect.NoError(t, s.AddRipple(ring))
		}
		ring.Centre = s.afloat(70)
		expect.NoError(t, s.AddRipple(ring))
		s.Update(1)
		expect.Equal(t, "slots in use", len(s.ripples()), 2001)
		expect.Equal(t, "rings that Sample sums", len(s.frame().Layers[0].Rings.All), 1)
		expect.Near(t, "the lone ring", s.heightAt(71.1), article(ring, 1.1, 1), 1e-8)
		expect.Over(t, "the crowd's waves", peak(s.record(1, 0.5)[0]), 0.003)
	})
}
