package shore

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestMain(m *testing.M) { expect.SeededMain(m) }

// islands returns two round islands of radius 10 on a slope of 1 in 10, at x = ±25.
func islands() (*Coast, *Foreshore, func(geom.Point) float64) {
	distance := func(p geom.Point) float64 { return geom.Pt(math.Abs(p.X)-25, p.Y).Len() - 10 }
	grid := region.NewGrid(400, 400, geom.Pt(-100, -100), geom.Pt(200, 200))
	var depths []float32
	for i := range 400 * 400 {
		depths = append(depths, float32(distance(grid.Centre(i))/10))
	}
	sea, bed := basin.New(1, false), basin.Surveyed(region.NewRaster(grid, depths))
	sea.Update([]basin.Member{{Serial: 1, Shape: region.Everywhere{}, Depth: bed}})
	return NewCoast(sea), NewForeshore(bed, 1), distance
}

func TestCoastKnowsDistanceAndDirection(t *testing.T) {
	coast, foreshore, distance := islands()
	rapid.Check(t, func(t *rapid.T) {
		out := geom.Heading(rapid.Float64Range(-1.6, 1.6).Draw(t, "angle"))
		radius := rapid.Float64Range(7, 110).Draw(t, "radius")
		p := geom.Pt(25, 0).Add(out.Mul(radius))
		got, toLand := coast.At(p, 0)
		// Rounding the creases is a blur, which adds half its variance times the curvature.
		const variance = 4.0 / 3 * finestCell * finestCell
		expect.Near(t, "distance", got, distance(p)+variance/2/radius, 0.02+0.2*geom.Smoothstep(36, 38, got))
		if got < 38 {
			expect.Near(t, "direction", toLand.Add(out).Len(), 0, 0.02)
		}
	})
	expect.Near(t, "distance to a depth of 2 m", foreshore.DistanceTo(2), 20, 0.5)
}

func TestSurfHasNoSeamAndArrivesUnevenly(t *testing.T) {
	coast, foreshore, _ := islands()
	surf := Surf{Profile: NewProfile(), Beat: ocean.Beat{Period: 6}}
	surf.Fit(foreshore.DistanceTo(BreakingDepth(1.5)), 1.5, 1, 1)
	at := func(p geom.Point) Breaker {
		distance, toLand := coast.At(p, 0)
		return surf.At(p, distance, toLand)
	}
	for range 12 {
		surf.Clock += 0.5 / 6
		for y := -20.0; y < 20; y += 0.7 {
			left, right := at(geom.Pt(-0.002, y)), at(geom.Pt(0.002, y))
			expect.Near(t, "step in height where the shores meet", left.Height, right.Height, 0.01)
			expect.Near(t, "step in slope", left.Slope.Sub(right.Slope).Len(), 0, 0.08)
			expect.Near(t, "step in flow", left.Flow.Sub(right.Flow).Len(), 0, 0.08)
		}
	}

	// On every side of the island a crest passes, heading for land, but not all at once.
	var arrivals geom.Point
	for side := range 12 {
		out := geom.Heading(float64(side) * math.Pi / 6)
		var crest Breaker
		var when float64
		for range 120 {
			surf.Clock += 0.05 / 6
			if now := at(geom.Pt(25, 0).Add(out.Mul(22))); now.Height > crest.Height {
				crest, when = now, surf.Clock
			}
		}
		expect.Over(t, "crest's height", crest.Height, 0.3)
		expect.Over(t, "its flow towards land", -crest.Flow.Dot(out), 0.1)
		arrivals = arrivals.Add(geom.Heading(2 * math.Pi * when).Mul(1.0 / 12))
	}
	expect.Under(t, "unison of arrivals", arrivals.Len(), 0.8)
	expect.Near(t, "depth where waves break, times 0.78", BreakerLine*surf.Width/10*0.78, 1.5, 0.1)
}

func TestBreakerSwellsSteepensSpillsAndDies(t *testing.T) {
	profile := NewProfile()
	measure := func(life float64) (height, front, back, foam float64) {
		for across := 0.0; across < 1; across += 0.01 {
			_, up, white := profile.At(across, life)
			_, next, _ := profile.At(across+0.01, life)
			height, front, back, foam = max(height, up), max(front, next-up), max(back, up-next), foam+white/100
		}
		return height, front, back, foam
	}
	young, _, _, youngFoam := measure(0.2)
	tall, front, back, _ := measure(Pitching + 0.03)
	spent, _, _, spentFoam := measure(0.75)
	expect.Over(t, "growth", tall/young, 1.5)
	expect.Over(t, "steepness of the front over the back", front/back, 3)
	expect.Under(t, "what is left after spilling", spent/tall, 0.5)
	expect.Equal(t, "foam before breaking", youngFoam, 0)
	expect.Over(t, "foam after", spentFoam, 0.15)
	for _, life := range []float64{0, 1} {
		height, _, _, foam := measure(life)
		expect.Near(t, "height and foam at the ends of life", height+foam, 0, 0.002)
	}
}

func TestSineIsTheLibrarys(t *testing.T) {
	for _, turns := range []float64{0, -3, 1e5} {
		for x := 0.0; x < 7; x += 0.01 {
			expect.Near(t, "sine", sine(x+2*math.Pi*turns), math.Sin(x), 4e-6)
		}
	}
}

func straightSurf() Surf {
	surf := Surf{Profile: NewProfile(), Beat: ocean.Beat{Period: 8}}
	surf.Fit(40, 2.5, 1, 1)
	return surf
}

// crestDistance returns that of one wave's crest from a straight shore along Y.
func crestDistance(s *Surf, y, wave float64) (distance float64) {
	for range 40 {
		distance -= 0.6 * s.Width * (s.CrestCount(geom.Pt(distance, y), distance) - wave)
	}
	return distance
}

func TestALipOverhangsItsFaceAndLandsOnIt(t *testing.T) {
	surf, overhangs, landings := straightSurf(), 0, 0
	for ; surf.Clock < 2; surf.Clock += 0.004 {
		x := crestDistance(&surf, 5, 3)
		crest := surf.CrestAt(geom.Pt(x, 5), x, geom.Pt(-1, 0))
		height := func(ahead float64) float64 {
			p := geom.Pt(x, 5).Add(crest.Ahead.Mul(ahead))
			return surf.At(p, p.X, geom.Pt(-1, 0)).Height
		}
		root, _ := crest.LipAt(0, false)
		expect.Near(t, "the lip's root over the surface", root.Y, height(0), 0.01)
		tip, _ := crest.LipAt(1, false)
		switch pitch := crest.Pitch(); {
		case pitch > 0.45 && pitch < 0.6:
			overhangs++
			expect.Over(t, "air under the tip, in the wave's heights", (tip.Y-height(tip.X))/crest.Tall, 0.15)
		case pitch > 1 && pitch < 1.1:
			landings++
			expect.Near(t, "the same as it lands", (tip.Y-height(tip.X))/crest.Tall, 0, 0.15)
		}
	}
	expect.Over(t, "times seen overhanging, and landing", float64(min(overhangs, landings)), 2)
}

func TestABreakPeelsAlongItsCrest(t *testing.T) {
	surf, landed, lives := straightSurf(), [200]float64{}, [200]float64{}
	for ; surf.Clock < 2.4; surf.Clock += 0.005 {
		for y := range landed {
			x := crestDistance(&surf, float64(y), 3)
			life := surf.CrestAt(geom.Pt(x, float64(y)), x, geom.Pt(-1, 0)).Life
			if life > Pitching && life < Collapsed {
				expect.Over(t, "how much older it is", life-lives[y], -1e-9)
			}
			if lives[y] = life; life < Landing {
				landed[y] = surf.Clock * surf.Period
			}
		}
	}
	first, last, sections := landed[0], landed[0], 0
	for y := 1; y < len(landed); y++ {
		first, last = min(first, landed[y]), max(last, landed[y])
		expect.Near(t, "when it lands a metre on", landed[y], landed[y-1], 1)
		if y%10 == 0 && y+10 < len(landed) && landed[y] < min(landed[y-10], landed[y+10]) {
			sections++
		}
	}
	expect.Over(t, "seconds from the first landing to the last", last-first, 4)
	expect.Over(t, "sections in 200 m", float64(sections), 1.5)
}
