package systems_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func metres() systems.Options { return systems.Options{Space: c.TopDown(1)} }

func windy(sea c.Sea) c.Water { return c.Water{Shape: c.Everywhere(), Sea: sea} }

// beach has land where x is negative, and deepens by 1 in 12.
func beach(sea c.Sea) c.Water {
	return c.Water{Shape: c.Everywhere(), Sea: sea, Depth: c.DepthFunc(c.Area{X: -20, Width: 200, Height: 40}, 1, func(x, _ float64) float64 { return x / 12 })}
}

// scattered returns points spread evenly over a square.
func scattered(count int, side float64) []c.Vec {
	points := make([]c.Vec, count)
	for i := range points {
		points[i] = c.Vec{math.Mod(0.7548777*float64(i), 1), math.Mod(0.5698403*float64(i), 1)}.Mul(side)
	}
	return points
}

func (f *fixture) significantHeight(points []c.Vec) float64 {
	var sum, squares float64
	for _, sample := range f.SampleAll(points, nil) {
		sum, squares = sum+sample.Height, squares+sample.Height*sample.Height
	}
	return 4 * math.Sqrt(squares/float64(len(points))-sum*sum/float64(len(points)*len(points)))
}

func TestSeaStateMatchesPublishedFigures(t *testing.T) {
	for _, test := range []struct{ wind, fetch, height, period float64 }{
		{5, 0, 0.533, 3.65}, {10, 0, 2.13, 7.30}, {20, 0, 8.53, 14.6}, {10, 1e4, 0.594, 2.89}, {10, 1e5, 2.14, 6.23},
	} {
		t.Run(fmt.Sprint(test.wind, " m/s over ", test.fetch), func(t *testing.T) {
			// Buoys record for 21 periods, and their spectra are averaged.
			const records = 128
			w, buoys := newFixture(t, metres(), windy(c.Sea{WindSpeed: test.wind, Fetch: test.fetch})), scattered(400, 30000)
			heights, dt := make([][records]float64, len(buoys)), test.period/6.1
			var samples []systems.Sample
			for record := range records {
				w.Update(dt)
				samples = w.SampleAll(buoys, samples)
				for i, sample := range samples {
					heights[i][record] = sample.Height * math.Sin(math.Pi*float64(record)/records)
				}
			}
			power, fft, peak := make([]float64, records/2+1), fourier.NewFFT(records), 1
			for i := range heights {
				for bin, amplitude := range fft.Coefficients(nil, heights[i][:]) {
					power[bin] += math.Pow(cmplx.Abs(amplitude), 2)
				}
			}
			for bin := range power {
				if power[bin] > power[peak] {
					peak = bin
				}
			}
			height, period := w.significantHeight(scattered(8000, 30000)), records*dt/float64(peak)
			t.Logf("Hs %.3g m, peak period %.3g s", height, period)
			expect.Near(t, "Hs", height, test.height, test.height/10)
			expect.Near(t, "peak period", period, test.period, test.period/10)
		})
	}
}

// A jump in velocity would kick boats. The run is longer than the loops of the waves that matter.
func TestVelocityIsContinuousAndIsTheHeightsChange(t *testing.T) {
	for name, x := range map[string]float64{"open sea": 150, "surf": 7} {
		w := newFixture(t, metres(), beach(c.Sea{WindSpeed: 8, Fetch: 3000}))
		last, jump, miss, power := w.at(x, 3), 0.0, 0.0, 0.0
		const ticks = 45000
		for range ticks {
			w.Update(0.001)
			now := w.at(x, 3)
			rise := (now.Height - last.Height) / 0.001
			jump, miss, power = max(jump, now.Velocity.Sub(last.Velocity).Len()), miss+math.Pow(rise-now.Velocity.Z(), 2), power+rise*rise
			last = now
		}
		t.Logf("%s: greatest jump %.4f m/s, RMS rise %.3f m/s, error %.1f%%", name, jump, math.Sqrt(power/ticks), 100*math.Sqrt(miss/power))
		expect.Under(t, name+": greatest jump over the RMS rise", jump/math.Sqrt(power/ticks), 0.08)
		expect.Under(t, name+": RMS error of the rise", math.Sqrt(miss/power), 0.1)
	}
}

// Each band is baked as a tile, whose grid would show from above if the sum repeated with it.
func TestNoTileRepeats(t *testing.T) {
	w := newFixture(t, metres(), windy(c.Sea{WindSpeed: 10, Fetch: 1e4})) // the narrowest spectrum
	frame := opaque.Open(w.World).Frame
	worst := 0.0
	frame.Settle()
	for _, band := range frame.Waters[0].Sea.Bands() {
		tile := ocean.Cycles * band.Wavelength
		if tile < 40 { // within three peak wavelengths, any sea resembles itself
			continue
		}
		for _, lag := range []c.Vec{{band.Heading.X, band.Heading.Y}, {-band.Heading.Y, band.Heading.X}} {
			var together, alone float64
			for _, p := range scattered(2500, 8*tile) {
				here, there := w.at(p[:2]...).Height, w.at(p[0]+tile*lag[0], p[1]+tile*lag[1]).Height
				together, alone = together+here*there, alone+here*here
			}
			worst = max(worst, together/alone)
		}
	}
	t.Logf("greatest autocorrelation %.2f", worst)
	expect.Over(t, "greatest autocorrelation", worst, 0)
	expect.Under(t, "greatest autocorrelation at a tile's period", worst, 0.3)
}

func TestSeaNormalsFollowItsHeight(t *testing.T) {
	waves := c.NaturalWaves()
	for _, waves.Height = range []float64{0, 0.5, 1} {
		w := newFixture(t, metres(), beach(c.Sea{WindSpeed: 9, Waves: waves}))
		var miss, power float64
		for _, p := range scattered(1500, 90) {
			const step = 0.012
			normal, slope := w.at(p[0]+1, p[1]).Normal, (w.at(p[0]+1+step, p[1]).Height-w.at(p[0]+1-step, p[1]).Height)/(2*step)
			miss, power = miss+math.Pow(normal[0]/normal[2]+slope, 2), power+slope*slope
		}
		expect.Equal(t, "flat", power == 0, waves.Height == 0)
		expect.Under(t, "RMS error of the slope", math.Sqrt(miss), 0.15*math.Sqrt(power)+1e-12)
	}
}

// The steps are finest in light winds, where the waves could vanish or turn NaN.
func TestHeightNeverFallsAsWindRises(t *testing.T) {
	for _, fetch := range []float64{0, 2e4} {
		last, points := 0.0, scattered(600, 1e5)
		for wind := 0.0; wind <= 40; wind += max(0.04, wind/6) {
			height := newFixture(t, metres(), windy(c.Sea{WindSpeed: wind, Fetch: fetch})).significantHeight(points)
			if !(height >= last) || wind > 0.5 && height == 0 {
				t.Errorf("at %.2f m/s Hs is %v, after %v", wind, height, last)
			}
			last = height
		}
	}
}

func TestSeaFollowsTheWindSmoothly(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(metres())
		sea, points := w.water(windy(c.Sea{WindSpeed: 5})), scattered(2000, 1e6)
		sea.Get().Sea = c.Sea{WindSpeed: 10, WindDirection: math.Pi / 2}
		last := w.at(1e6, 1e6)
		for range 1200 {
			w.Update(1.0 / 60)
			expect.Near(t, "height far from the origin", w.at(1e6, 1e6).Height, last.Height, 0.06)
			last = w.at(1e6, 1e6)
		}
		expect.Near(t, "Hs", w.significantHeight(points), 2.13, 0.2)
		var downwind c.Vec // a surface that rises where it slopes down is moving that way
		for _, sample := range w.SampleAll(points, nil) {
			downwind = downwind.Add(sample.Normal.Mul(sample.Velocity.Z()))
		}
		expect.Near(t, "the waves' direction", math.Atan2(downwind.Y(), downwind.X()), math.Pi/2, 0.2)

		sea.Get().Sea.WindSpeed, sea.Get().Position[2] = math.NaN(), 5
		w.Update(20)
		w.Update(20)
		w.reports.Take(t, "keeps its last good sea: Water.Sea.WindSpeed is NaN")
		expect.Near(t, "Hs after a bad wind", w.significantHeight(points), 2.13, 0.2)
		sea.Get().Sea = c.Sea{}
		w.Update(100)
		expect.Equal(t, "surface in a calm", w.at(0, 0).Surface.Z(), 5)
	})
}

func TestWaterRunsUpTheBeachAndDrawsBack(t *testing.T) {
	section := c.Water{Shape: c.Polygon([]c.Point{{0, 0}, {240, 0}, {240, 20}}), Sea: c.Sea{WindSpeed: 8}}
	for w, sand := range map[*fixture]c.Vec{
		newFixture(t, metres(), beach(c.Sea{WindSpeed: 8})):         {-1, 5},
		newFixture(t, systems.Options{Space: c.SideOn(1)}, section): {-1, -0.09},
	} {
		wet := 0.0
		for range 400 {
			w.Update(0.1)
			if _, ok := w.Sample(sand); ok {
				wet++
			}
			expect.Equal(t, "water far up the land", w.at(-5.1, sand[1]).Water, 0)
		}
		expect.Near(t, "share of the time that the sand is wet", wet/400, 0.5, 0.3)
	}
}

func TestOddCoastsWork(t *testing.T) {
	for name, test := range map[string]struct {
		ground, speck uint8
		wet           [2]bool // at the speck, and away from it
	}{
		"no land": {0, 0, [2]bool{true, true}}, "no water": {255, 255, [2]bool{}},
		"one pixel of land": {0, 255, [2]bool{false, true}}, "one pixel of water": {255, 0, [2]bool{true, false}},
	} {
		img := image.NewGray(image.Rect(0, 0, 9, 9))
		for i := range img.Pix {
			img.Pix[i] = test.ground
		}
		img.SetGray(4, 4, color.Gray{Y: test.speck})
		for _, pixel := range []float64{0.1, 20} {
			waves := c.NaturalWaves()
			waves.RunUp = 0
			w := newFixture(t, metres(), c.Water{Shape: c.Everywhere(), Depth: c.HeightMap(img, c.Area{Width: 9 * pixel, Height: 9 * pixel}, -3, 3), Sea: c.Sea{WindSpeed: 10, Waves: waves}})
			w.Update(1)
			for i, x := range []float64{4.5, 8} {
				sample, wet := w.Sample(c.Vec{x * pixel, 4.5 * pixel})
				expect.Equal(t, name, wet, test.wet[i])
				expect.Under(t, name, math.Abs(sample.Height)+sample.Velocity.Len()+sample.Normal.Len(), 9)
			}
		}
	}
}

func TestSwellHasItsHeightPeriodAndDirection(t *testing.T) {
	for _, swell := range []c.Swell{{Height: 2, Period: 12, Direction: 1}, {Height: 0.5, Period: 3.3, Direction: -2.5}, {Height: 6}} {
		w, buoys := newFixture(t, metres(), windy(c.Sea{Swell: swell})), scattered(4000, 30000)
		expect.NoError(t, w.SetWeather(c.Tempest(), 0)) // which leaves water with no wind alone
		w.Update(20)
		expect.Near(t, "Hs", w.significantHeight(buoys), swell.Height, swell.Height/15)
		var heights, rises float64
		var onward c.Point
		for _, sample := range w.SampleAll(buoys, nil) {
			heights, rises = heights+sample.Height*sample.Height, rises+sample.Velocity.Z()*sample.Velocity.Z()
			onward = onward.Add(sample.Velocity.Vec2().Mul(sample.Height)) // water goes with the wave at its crest
		}
		period := cmp.Or(swell.Period, 10)
		expect.Near(t, "period", 2*math.Pi*math.Sqrt(heights/rises), period, period/15)
		expect.Near(t, "direction", math.Atan2(onward[1], onward[0]), swell.Direction, 0.2)
	}
}

func TestSwellAddsToTheWindsWavesAndDiesAway(t *testing.T) {
	w, buoys := newFixture(t, metres()), scattered(6000, 30000)
	water, err := w.AddWater(windy(c.Sea{WindSpeed: 10, Swell: c.Swell{Height: 2, Direction: 2}}))
	expect.NoError(t, err)
	expect.Near(t, "Hs of both", w.significantHeight(buoys), math.Hypot(2.13, 2), 0.2)
	water.Get().Sea.Swell = c.Swell{}
	for range 2000 {
		before := w.SampleAll(buoys[:4], nil)
		w.Update(0.02)
		for i, now := range w.SampleAll(buoys[:4], nil) {
			expect.Near(t, "height 20 ms on", now.Height, before[i].Height, 0.08)
		}
	}
	expect.Near(t, "Hs without it", w.significantHeight(buoys), 2.13, 0.15)
	_, err = w.AddWater(windy(c.Sea{Swell: c.Swell{Height: 1, Period: 1}}))
	expect.Error(t, err, "Swell.Period")
}
