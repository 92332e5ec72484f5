package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// cave is build for a water that flows.
func (s stage) cave(sketch ...string) (systems.Handle[c.Water], systems.Handle[c.Solid]) {
	water, rock := s.build(sketch...)
	water.Get().Flows = true
	s.Update(0)
	return water, rock
}

func (s stage) setRock(rock systems.Handle[c.Solid], col, row int, isRock bool) {
	var err error
	rock.Get().Shape, err = rock.Get().Shape.WithCell(col, row, isRock)
	expect.NoError(s.t, err)
}

// surfaceOver returns the Y of the side-on surface at rest over a point.
func (s stage) surfaceOver(x, y float64) float64 {
	sample := s.sample(x, y, 0)
	expect.Equal(s.t, "wet", sample.Water != 0, true)
	return sample.Height - s.elevation(sample.Surface)
}

// settle returns the seconds in which all flowing water comes to rest.
func (s stage) settle(most float64) float64 {
	s.t.Helper()
	start := s.Time()
	for s.Update(1.0 / 60); s.moving() > 0; s.Update(1.0 / 60) {
		if s.Time()-start > most {
			s.t.Fatalf("%d cells still move after %v s", s.moving(), most)
		}
	}
	return s.Time() - start
}

func TestLiquidRisesThroughAUBend(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		s.cave(
			"#~~~#######.#",
			"#~~~#######.#",
			"#~~~#######.#",
			"#~~~#######.#",
			"#~~~#######.#",
			"#~~~#######.#",
			"#~~~#######.#",
			"#~~~........#",
			"#############",
		)
		s.settle(8)
		// 24 m³ fill the 11 of the bottom row, and stand 13/4 m over that.
		expect.Near(t, "the left arm", s.surfaceOver(2.5, 6), 7-13.0/4, 1.0/256)
		expect.Near(t, "the right arm", s.surfaceOver(11.5, 6), 7-13.0/4, 1.0/256)
		expect.Equal(t, "the volume", s.Volume(s.place(2.5, 6, 0)), 24)
		expect.Near(t, "the depth", s.sample(2.5, 6, 0).Depth, 4.25, 0.01)
	})
}

func TestLiquidFallsSpreadsAndLiesFlat(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		s.cave(
			"#....~~~~~.......................#",
			"#....~~~~~.......................#",
			"#....~~~~~.......................#",
			"#....~~~~~.......................#",
			"#................................#",
			"#................................#",
			"#................................#",
			"#................................#",
			"#................................#",
			"##################################",
		)
		s.wait(0.8)
		expect.Equal(t, "what has landed before a free fall would", s.Volume(s.place(7, 8.9, 0)), 0)
		expect.Equal(t, "the volume in the air", s.wholeVolume(), 20)
		s.settle(10)
		for x := 1.2; x < 33; x += 1.5 {
			expect.Near(t, "the surface", s.surfaceOver(x, 8.9), 9-20.0/32, 1.0/256)
		}
	})
}

func TestDiggingDrainsALakeAndLeavesNoFilm(t *testing.T) {
	for _, hole := range [][2]int{{12, 3}, {24, 2}} {
		s := inOneSetting(t, c.SideOn(32))
		_, rock := s.cave(
			"#.......................#....#",
			"#~~~~~~~~~~~~~~~~~~~~~~~#....#",
			"#~~~~~~~~~~~~~~~~~~~~~~~#....#",
			"#########################....#",
			"#............................#",
			"#............................#",
			"#............................#",
			"#............................#",
			"##############################",
		)
		expect.Under(t, "the seconds that a full lake moves for", s.settle(1), 0.1)
		s.setRock(rock, hole[0], hole[1], false)
		s.wait(1.5)
		expect.Equal(t, "there is a fall", len(s.frame().Falls) > 0, true)
		expect.Over(t, "the current towards the hole", s.metres(s.sample(9, 2.8, 0).Velocity).x, 0.1)
		s.settle(45)
		expect.Under(t, "what is left of the lake", s.volumeIn(0, 0, 25, 3), 0.05)
		expect.Equal(t, "the volume", s.wholeVolume(), 46)
	}
}

func TestASealedPocketDrainsAndAPuddleEnds(t *testing.T) {
	s := inOneSetting(t, c.SideOn(32))
	_, rock := s.cave(
		"########################################",
		"#~~#####################################",
		"########################################",
		"#......................................#",
		"########################################",
	)
	s.settle(1)
	s.setRock(rock, 1, 2, false)
	s.settle(15)
	expect.Under(t, "what is left in the pocket", s.volumeIn(0, 0, 40, 2), 0.01)
	expect.Over(t, "the puddle's depth", s.sample(2, 3.99, 0).Depth, 0.1)
	expect.Equal(t, "wet at the far end", s.wet(30, 3.999, 0), false)
}

func TestLiquidIsKeptExactlyWhileRockComesAndGoes(t *testing.T) {
	s, random := inOneSetting(t, c.SideOn(32)), rand.New(rand.NewPCG(1, 2))
	sketch := make([]string, 16)
	for row := range sketch {
		for range 24 {
			sketch[row] += string("#~.."[random.IntN(4)])
		}
	}
	_, rock := s.cave(sketch...)
	start := s.wholeVolume()
	for tick := range 100_000 {
		if tick%20 == 0 {
			s.setRock(rock, random.IntN(24), random.IntN(16), random.IntN(3) == 0)
		}
		if s.Update(1.0 / 60); tick%100 == 0 && s.wholeVolume() != start {
			t.Fatalf("the volume has gone from %v to %v by tick %d", start, s.wholeVolume(), tick)
		}
	}
	s.settle(60)
}

func TestAnyCaveComesToRest(t *testing.T) {
	for seed := range uint64(40) {
		s, random := inOneSetting(t, c.SideOn(32)), rand.New(rand.NewPCG(seed, 0))
		sketch := make([]string, 30)
		for row := range sketch {
			for range 40 {
				sketch[row] += string("###~~~...."[random.IntN(10)])
			}
		}
		s.cave(sketch...)
		start := s.wholeVolume()
		s.settle(90)
		expect.Equal(t, "the volume", s.wholeVolume(), start)
	}
}

func TestLiquidLeavesByOpenEdgesOrKeepsASea(t *testing.T) {
	s := inOneSetting(t, c.SideOn(32))
	water, _ := s.cave(
		"......#......",
		"~~~~~~#......",
		"~~~~~~#......",
		"##########.##",
	)
	water.Get().Shape = water.Get().Shape.WithOpenEdges()
	expect.NoError(t, s.Pour(s.place(3, 0.5, 0), 2))
	expect.NoError(t, s.Pour(s.place(8, 0.5, 0), 4))
	s.settle(30)
	expect.Near(t, "the sea's level", s.surfaceOver(3, 2), 1, 0.01)
	expect.Under(t, "what is left on the land", s.volumeIn(7, -5, 10, 20), 0.3)
}

func TestFloatersRideRisingLiquidAndSplashesMakeWaves(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		s.cave(
			"#..........#",
			"#..........#",
			"#..........#",
			"#~~~~~~~~~~#",
			"############",
		)
		crate := s.crate(s.place(3, 1, 0), 0.5)
		s.wait(0.9)
		expect.Over(t, "the waves of its splash", s.roughest(4.5, 3.8, 1.5), 0.005)
		spring := s.spring(9, 3.5, 5)
		s.wait(4)
		spring.Remove()
		s.wait(4)
		expect.Near(t, "its height", s.where(crate).y, 1, 0.05)
		expect.Near(t, "its share under water", crate.Get().Submerged, 0.5, 0.1)
		s.Splash(s.place(6, 1, 0), 2)
		expect.Over(t, "the waves at the new level", math.Abs(s.roughest(7, 2, 2)), 0.01)
	})
}
