package systems_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// valley is a flowing water over a bed of some metres, which is wet at first where x is under wetTo.
func (s stage) valley(width, height, cell, wetTo float64, depthAt func(x, y float64) float64) c.Water {
	metre := s.space.UnitsPerMetre
	return c.Water{
		Shape: c.Rect(0, 0, wetTo*metre, height*metre), Position: s.place(0, 0, 0), Flows: true,
		Depth: c.DepthFunc(c.Area{Width: width * metre, Height: height * metre}, cell*metre, func(x, y float64) float64 { return depthAt(x/metre, y/metre) }),
	}
}

func flatBed(depth float64) func(x, y float64) float64 {
	return func(_, _ float64) float64 { return depth }
}

func roughBed(x, y float64) float64 {
	return 0.3 + 0.8*math.Sin(1.3*x)*math.Cos(0.9*y) + 0.3*math.Sin(7*x+5*y)
}

func (s stage) volumeIn(x, y, width, height float64) float64 {
	metre := s.space.UnitsPerMetre
	return s.VolumeIn(c.Area{X: (x + s.away) * metre, Y: (y + s.away) * metre, Width: width * metre, Height: height * metre})
}

func (s stage) wholeVolume() float64 { return s.volumeIn(-1e4, -1e4, 2e4, 2e4) }

// levelAt returns the metres of the surface at rest over the datum, from above or in 3D.
func (s stage) levelAt(x, y float64) float64 {
	sample := s.sample(x, y, 50)
	return s.metres(sample.Surface).up - sample.Height
}

func (s stage) spring(x, y, rate float64) systems.Handle[c.Spring] {
	return mustAdd(s.t, s.AddSpring, c.Spring{Position: s.place(x, y, 0), Rate: rate})
}

func (s stage) moving() (cells int) {
	for _, layer := range s.frame().Layers {
		if layer.Flows() {
			cells += layer.Flowing.Moving()
		}
	}
	return cells
}

func (s stage) wait(seconds float64) { s.play(seconds, func() {}) }

// inOneSetting is for what takes long, and does not depend on the setting.
func inOneSetting(t *testing.T, space c.Space) stage {
	open := func(options systems.Options, waters ...c.Water) *fixture { return newFixture(t, options, waters...) }
	return stage{setting: setting{space: space}, open: open}.fresh()
}

func TestBrokenDamFollowsRitter(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		for _, test := range []struct{ depth, cell, seconds float64 }{{1, 0.25, 2}, {0.5, 0.2, 2}, {4, 0.5, 2}, {10, 1, 2}} {
			s := s.fresh()
			s.water(s.valley(120, 2, test.cell, 50, flatBed(test.depth)))
			s.wait(test.seconds)
			wave, dam := math.Sqrt(9.81*test.depth), s.sample(50, 1, 0)
			t.Logf("%v m deep: %.3f of his depth, and %.3f of his speed", test.depth, dam.Depth/(4*test.depth/9), s.metres(dam.Velocity).x/(2*wave/3))
			expect.Near(t, "the depth at the dam", dam.Depth, 4*test.depth/9, 0.1*4*test.depth/9)
			expect.Near(t, "the speed at the dam", s.metres(dam.Velocity).x, 2*wave/3, 0.1*2*wave/3)
			expect.Equal(t, "wet well behind Ritter's front", s.wet(50+1.2*wave*test.seconds, 1, 0), true)
			expect.Equal(t, "wet past his front", s.wet(50+2.05*wave*test.seconds, 1, 0), false)
		}
	})
}

func TestTankSloshesAtItsPeriod(t *testing.T) {
	s := inOneSetting(t, c.TopDown(32))
	s.water(c.Water{Shape: c.Rect(0, 0, 20*32, 2*32), Depth: c.Shelf(1, 0), Flows: true})
	for x := 0.5; x < 20; x++ {
		expect.NoError(t, s.Pour(s.place(x, 1, 0), 0.1*math.Cos(math.Pi*x/20)))
	}
	var crossings []float64
	before := 1.0
	s.play(36, func() {
		tilt := s.volumeIn(0, 0, 10, 2) - s.volumeIn(10, 0, 10, 2)
		if tilt*before < 0 {
			crossings = append(crossings, s.Time())
		}
		before = tilt
	})
	period := (crossings[4] - crossings[0]) / 2
	t.Logf("the period is %.2f s", period)
	expect.Near(t, "the period", period, 12.8, 0.02*12.8)
}

func TestLakeOnARoughBedStaysAtRestAndCostsNothing(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		water := s.valley(30, 20, 0.25, 30, roughBed)
		water.Level = 0.2
		s.water(water)
		s.rock(rect, 10, 5, 3, 3)
		s.wait(0.1)
		expect.Equal(t, "the cells that move", s.moving(), 0)
		// Stirring it with nothing has every cell stepped.
		for x := range 8 {
			s.spring(4*float64(x)+1, 10, 1e-12)
		}
		s.wait(3)
		expect.Over(t, "the cells that move", float64(s.moving()), 0)
		for x := 0.3; x < 30; x += 0.7 {
			if sample := s.sample(x, 10.1, 1); sample.Water != 0 {
				expect.Under(t, "the speed", s.metres(sample.Velocity).x, 1e-6)
				expect.Near(t, "the level", s.levelAt(x, 10.1), 0.2, 1e-6)
			}
		}
	})
}

func TestVolumeIsKeptOver100000Ticks(t *testing.T) {
	s := inOneSetting(t, c.World3D(1))
	water := s.water(s.valley(20, 8, 0.5, 8, func(x, y float64) float64 { return roughBed(x, y) + math.Floor(x/7) }))
	gate := s.rock(rect, 0, 2, 1, 3)
	s.wait(0.1)
	start := s.wholeVolume()
	for tick := range 100_000 {
		if tick%200 == 0 {
			gate.Get().Position[0] = 9 + 9*math.Sin(float64(tick))
		}
		if tick%400 == 0 {
			dab := c.Brush{Stroke: c.Stroke(tick / 400 % 2), Centre: c.Point{17, 4}, Radius: 3, Amount: 4}
			var err error
			water.Get().Depth, err = water.Get().Depth.Painted(dab)
			expect.NoError(t, err)
		}
		s.Update(1.0 / 60)
	}
	expect.Over(t, "the cells that move", float64(s.moving()), 0)
	expect.Near(t, "the volume", s.wholeVolume(), start, 1e-10*start)
}

func TestDepthIsSoundOnCliffsAndAfterAHitch(t *testing.T) {
	s := inOneSetting(t, c.World3D(1))
	s.water(s.valley(24, 24, 0.25, 6, func(x, y float64) float64 {
		return 2 + 40*math.Floor(x/6) - 30*math.Mod(math.Floor(x)*math.Floor(y), 2)
	}))
	start := s.wholeVolume()
	expect.NoError(t, s.Pour(s.place(3, 12, 0), 5000))
	for _, dt := range []float64{0, 0.001, 0.5, 1.0 / 60, 1e5, 1.0 / 144} {
		s.Update(dt)
		for i := range 48 * 48 {
			x, y := float64(i%48)/2, float64(i/48)/2
			if volume, sample := s.volumeIn(x, y, 0.25, 0.25), s.sample(x, y, 99); !(volume >= 0 && sample.Depth >= 0 && sample.Velocity.Len() < 100) {
				t.Fatalf("after %v s, (%v, %v) has %v m³ and %+v", dt, x, y, volume, sample)
			}
		}
		expect.Near(t, "the volume", s.wholeVolume(), start+5000, 1e-9*start)
	}
}

// river is a channel 40 m long that falls by 1 in 40, with its edges open.
func (s stage) river() systems.Handle[c.Water] {
	water := s.valley(40, 12, 0.5, 40, func(x, y float64) float64 { return x/40 - 1.5 - 0.08*(y-6)*(y-6) - max(2-x, 0) })
	water.Shape = water.Shape.WithOpenEdges()
	s.spring(4, 6, 2)
	return s.water(water)
}

func TestSteadyRiverGivesWhatItGets(t *testing.T) {
	inSettings(t, fromAbove()[1:3], func(t *testing.T, s stage) {
		s.river()
		s.wait(70)
		before := s.wholeVolume()
		s.wait(10)
		expect.Near(t, "what it keeps of 20 m³", s.wholeVolume()-before, 0, 0.2)
		discharge := 0.0
		for y := 0.05; y < 12; y += 0.1 {
			sample := s.sample(25, y, 9)
			discharge += 0.1 * sample.Depth * s.metres(sample.Velocity).x
		}
		expect.Near(t, "the discharge that Sample shows", discharge, 2, 0.1)
		expect.Near(t, "the fall of its surface", s.levelAt(15, 6)-s.levelAt(35, 6), 0.5, 0.1)
		expect.Over(t, "the lean of its normal downstream", s.metres(s.sample(25, 6, 9).Normal.Mul(s.space.UnitsPerMetre)).x, 0.015)
	})
}

func TestRiverCarriesFloatersDownAndWadersStandInIt(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		river := s.river()
		s.wait(20)
		log := s.body(c.Body{Position: s.place(8, 6, 2), Size: s.vec(1, 0.2, 0.2), Floats: true})
		s.wait(8)
		at := s.where(log)
		expect.Over(t, "how far it has come", at.x, 18)
		expect.Near(t, "its height", at.up, s.levelAt(at.x, at.y), 0.1)
		hit, found := s.Raycast(s.place(20, 6, 30), s.vec(1, 0, -5))
		expect.Equal(t, "the water that a ray meets", hit.Water, river.ID())
		expect.Near(t, "its height", s.metres(hit.Surface).up, s.levelAt(25.8, 6), 0.05)
		if found && s.space.Axes == c.AxesTopDown {
			wader := s.body(c.Body{Position: s.place(20, 6, 0), Size: s.vec(0.4, 0.4, 0.4)})
			s.wait(0.1)
			expect.Over(t, "the share of a wader that is under water", wader.Get().Submerged, 0.2)
		}
	})
}

func TestOpenEdgeHoldsASeasLevel(t *testing.T) {
	s := inOneSetting(t, c.TopDown(32))
	water := s.valley(16, 8, 0.5, 16, func(x, _ float64) float64 { return 1 - x/8 })
	water.Shape = water.Shape.WithOpenEdges()
	sea := s.water(water)
	expect.NoError(t, s.Pour(s.place(5, 4, 0), 30))
	s.wait(60)
	expect.Near(t, "the level after a flood", s.levelAt(5, 4), 0, 0.02)
	sea.Get().Level = 0.5
	s.wait(60)
	expect.Near(t, "the level after a tide", s.levelAt(10, 4), 0.5, 0.02)
}

func TestSolidsAreDamsAndGates(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		for _, thickness := range []float64{1, 0.05} {
			s := s.fresh()
			s.water(s.valley(16, 4, 0.5, 8, flatBed(1)))
			gate := s.slab(8.1, thickness, -1, 1)
			s.wait(2)
			expect.Equal(t, "what has leaked", s.volumeIn(9.5, 0, 7, 4), 0)
			gate.Get().Position = s.vec(0, 0, 1)
			s.wait(4)
			expect.Over(t, "what has passed under it", s.volumeIn(9.5, 0, 7, 4), 8)
			gate.Get().Position = s.vec(0, 0, -1)
			s.wait(1)
			expect.Near(t, "the volume once it has shut", s.wholeVolume(), 32, 1e-9)
		}
	})
}

func TestDiggingAChannelDrainsALakeWhichThenSleeps(t *testing.T) {
	s := inOneSetting(t, c.TopDown(32))
	lake := s.water(s.valley(20, 8, 0.25, 8, func(x, _ float64) float64 { return 1 - 2*math.Exp(-(x-9)*(x-9)/4) }))
	s.wait(1)
	start := s.Volume(s.place(2, 4, 0))
	expect.Near(t, "the pool's volume", start, s.wholeVolume(), 1e-9)
	for x := 6.0; x < 13; x++ {
		var err error
		lake.Get().Depth, err = lake.Get().Depth.Painted(c.Brush{Stroke: c.Lower, Centre: c.Point{32 * x, 32 * 4}, Radius: 48, Amount: 1.2})
		expect.NoError(t, err)
	}
	s.wait(180)
	expect.Near(t, "the difference in level", s.levelAt(2, 4), s.levelAt(18, 4), 0.005)
	expect.Near(t, "the volume", s.wholeVolume(), start, 1e-9)
	expect.Equal(t, "the cells that move", s.moving(), 0)
}

func TestSpringsDrainsAndRainMoveTheirVolumes(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		tank := s.pool(rect, 0, 0, 8, 4)
		tank.Flows, tank.Rainfall = true, 0.01
		s.water(tank)
		start, tolerance := s.wholeVolume(), 1e-3
		spring := s.spring(2, 1, 0.5)
		s.wait(2)
		expect.Near(t, "what a spring has given", s.wholeVolume()-start, 1, tolerance)
		spring.Get().Rate = -1
		s.wait(2)
		expect.Near(t, "what a drain has left", s.wholeVolume()-start, -1, tolerance)
		spring.Remove()
		expect.NoError(t, s.Pour(s.place(6, 1, 0), 1))
		expect.Near(t, "what Pour has put back", s.wholeVolume()-start, 0, tolerance)

		roof, _ := s.block(rect, 0, map[bool]float64{true: -9}[s.sideOn()], 4, 4)
		s.shelter(c.Shelter{Shape: roof, Position: s.vec(0, 0, 3), Height: s.space.UnitsPerMetre})
		expect.NoError(t, s.SetWeather(c.Conditions{Rain: 0.5}, 0))
		s.wait(4)
		open := map[bool]float64{true: 4, false: 16}[s.sideOn()]
		expect.Near(t, "what has rained in", s.wholeVolume()-start, 0.005*4*open, 0.005*0.3*open)
	})
}

func TestARiverOnAHugeMapCostsOnlyTheRiver(t *testing.T) {
	s := inOneSetting(t, c.World3D(1))
	s.water(s.valley(1024, 1024, 1, 1024, func(x, y float64) float64 { return x/50 - 30 - 0.3*math.Abs(y-500) }))
	s.spring(100, 500, 5)
	s.wait(20)
	expect.Equal(t, "wet downstream", s.wet(125, 500, 50), true)
	expect.Under(t, "the cells that move", float64(s.moving()), 10_000)
}

func TestFlowIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var first []float64
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		s := inOneSetting(t, c.World3D(1))
		s.water(s.valley(80, 80, 0.25, 40, roughBed))
		for y := 2.0; y < 80; y += 4 {
			for x := 2.0; x < 80; x += 4 {
				expect.NoError(t, s.Pour(s.place(x, y, 0), 3))
			}
		}
		s.wait(0.5)
		for i := range 1600 {
			if volume := s.volumeIn(float64(i%40)*2, float64(i/40)*2, 2, 2); cores == 1 {
				first = append(first, volume)
			} else if volume != first[i] {
				t.Fatalf("square %d has %v m³ on %d cores, and %v on one", i, volume, cores, first[i])
			}
		}
	}
}

func TestBadFlowIsRefusedAndTheWaterStaysAsItWas(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		tank := s.pool(rect, 0, 0, 8, 4)
		tank.Flows = true
		water := s.water(tank)
		expect.NoError(t, s.Pour(s.place(2, 2, 0), 3))
		s.wait(0.2)
		start, metre := s.wholeVolume(), s.space.UnitsPerMetre

		_, err := s.AddWater(c.Water{Shape: c.Everywhere(), Flows: true})
		expect.Error(t, err, "endless")
		_, err = s.AddSpring(c.Spring{Rate: math.NaN()})
		expect.Error(t, err, "Spring.Rate")
		expect.Error(t, s.Pour(s.place(2, 2, 0), math.Inf(1)), "Pour.volume")
		expect.Error(t, s.Pour(s.place(200, 2, 0), 1), "no flowing water")
		huge := s.valley(2, 2, 0.25, 1e5, flatBed(1))
		_, err = s.AddWater(huge)
		expect.Error(t, err, map[bool]string{true: "16384", false: "4096"}[s.sideOn()])

		for _, bad := range []c.Water{{Shape: c.Everywhere(), Flows: true}, huge, {Shape: c.Rect(0, 0, metre, metre), Flows: true, Rainfall: -1}} {
			*water.Get() = bad
			s.wait(0.1)
			s.reports.Take(t, "flows on as it was")
			expect.Near(t, "the volume", s.wholeVolume(), start, 1e-9)
			*water.Get() = tank
			s.wait(0.1)
		}
	})
}

func TestANewBedOfAnotherSizeKeepsTheWater(t *testing.T) {
	s := inOneSetting(t, c.TopDown(32))
	water := s.water(s.valley(16, 8, 0.5, 8, flatBed(1)))
	s.wait(1)
	water.Get().Depth = s.valley(24, 8, 0.3, 8, flatBed(1)).Depth
	s.wait(1)
	expect.Near(t, "the volume", s.wholeVolume(), 64, 1e-9)
}

func TestStillWaterHasAVolume(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 8, 4))
		s.water(s.pool(cells, 500, 0, 2, 4))
		s.rock(rect, 2, 1, 1, 1)
		depth := map[bool]float64{true: 1, false: 4}[s.sideOn()]
		expect.Near(t, "the pool's", s.Volume(s.place(1, 2, 0)), 31*depth, 0.4*depth)
		expect.Near(t, "an area's", s.volumeIn(4, -1, 1000, 9), 24*depth, 0.1*depth)
		expect.Equal(t, "that of dry land", s.Volume(s.place(20, 2, 0)), 0)
		s.water(c.Water{Shape: c.Everywhere(), Position: s.place(0, 50, 0)})
		expect.Equal(t, "that of a sea", s.Volume(s.place(20, 60, 0)), math.Inf(1))
	})
}

func TestWaterThatIsBuriedWaitsForTheSolidToLeave(t *testing.T) {
	for _, depth := range []c.Depth{c.Shelf(2, 3), c.DepthFunc(c.Area{Width: 20, Height: 9}, 0.5, roughBed)} {
		s := inOneSetting(t, c.TopDown(1))
		s.water(c.Water{Shape: c.Polygon([]c.Point{{0, 0}, {20, 2}, {17, 9}, {1, 8}}), Depth: depth, Flows: true})
		expect.NoError(t, s.Pour(s.place(9, 4, 0), 5))
		s.wait(0.5)
		start, lid := s.wholeVolume(), s.rock(rect, -9, -9, 40, 40)
		for _, change := range []func(){func() {}, func() { lid.Get().Position[0] += 15 }, lid.Remove} {
			change()
			s.wait(2)
			expect.Near(t, "the volume", s.wholeVolume(), start, 1e-9)
		}
	}
}

func TestAShapeThatGrowsPastItsGridIsFlooded(t *testing.T) {
	s := inOneSetting(t, c.TopDown(1))
	water := s.water(c.Water{Shape: c.Rect(0, 0, 10, 5), Depth: c.Shelf(1, 0), Flows: true})
	s.wait(0.5)
	water.Get().Shape = c.Rect(0, 0, 20, 5)
	s.wait(0.5)
	expect.Near(t, "the volume", s.wholeVolume(), 100, 1e-9)
	water.Get().Shape = c.Polygon([]c.Point{{0, 0}, {12, 0}, {0, 5}})
	s.wait(30)
	expect.Near(t, "the volume in a smaller basin", s.Volume(s.place(2, 1, 0)), 100, 1e-9)
}

func TestNoEditToTheGroundChangesTheVolume(t *testing.T) {
	for seed := range uint64(45) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := inOneSetting(t, []c.Space{c.TopDown(1), c.TopDown(1), c.SideOn(1)}[seed%3])
		start := c.Water{Shape: c.Polygon([]c.Point{{0, 0}, {20, 2}, {17, 12}, {1, 8}}), Flows: true}
		if seed%3 == 1 {
			start.Depth = c.DepthFunc(c.Area{Width: 40, Height: 20}, 0.5, roughBed)
		}
		water, rocks := s.water(start), []systems.Handle[c.Solid]{}
		s.wait(0.1)
		want := s.wholeVolume()
		for edit := range 40 {
			at, size := c.Vec{30*random.Float64() - 5, 20*random.Float64() - 5}, math.Pow(40, random.Float64())
			switch choice := random.IntN(7); {
			case choice == 0 || len(rocks) == 0:
				rock := c.Solid{Shape: c.Rect(-size/2, -size/3, size, size/1.5), Position: at.Add(c.Vec{0, 0, -3}), Height: float64(random.IntN(3) * 2)}
				rocks = append(rocks, mustAdd(t, s.AddSolid, rock))
			case choice == 1:
				rocks[0].Remove()
				rocks = rocks[1:]
			case choice == 2:
				rocks[0].Get().Position[0], rocks[0].Get().Heading = at[0], size
			case choice == 3:
				water.Get().Position[0] = size / 9
			case choice == 4:
				water.Get().Material.Viscosity = float64(random.IntN(3)) / 2
			case choice == 5 && seed%3 == 1:
				var err error
				water.Get().Depth, err = water.Get().Depth.Painted(c.Brush{Stroke: c.Stroke(edit % 4), Centre: at.Vec2(), Radius: size, Amount: size / 4})
				expect.NoError(t, err)
			case s.Pour(at, 2) == nil:
				want += 2
			}
			s.wait(0.15 * random.Float64())
			if got := s.wholeVolume(); math.Abs(got-want) > 1e-6*want {
				t.Errorf("with seed %d, edit %d leaves %v m³ of %v", seed, edit, got, want)
				break
			}
		}
	}
}
