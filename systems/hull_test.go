package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func TestBargeFitsACanalAndStopsAtAQuay(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		for _, test := range []struct{ heading, lane, bow float64 }{{0, 15, 70}, {0, 8, 30}, {math.Pi / 2, 15, 30}} {
			s := s.fresh()
			s.water(s.pool(rect, 0, 0, 30, 30))
			s.water(s.pool(polygon, 30, 13, 40, 4))
			barge := s.body(c.Body{Position: s.place(15, test.lane, 0), Size: s.vec(14, 2, 1), Heading: test.heading, Floats: true})
			reach, farthest := 7*math.Cos(test.heading)+math.Sin(test.heading), 0.0
			s.play(7, func() {
				barge.Get().Velocity = s.vec(10, 0, 0)
				farthest = max(farthest, s.where(barge).x+reach)
			})
			expect.Near(t, fmt.Sprintf("%+v: its bow", test), farthest, test.bow-0.001, 0.001)
		}
	})
}

func TestFloaterRestsUnderARoofAndComesUpInTheShaft(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		for _, solids := range []bool{false, true} {
			s := s.fresh()
			water, rock := s.build("#~~#########", "#~~#########", "#~~~~~~~~~~#", "#~~~~~~~~~~#", "############")
			if !solids {
				rock.Remove()
			}
			crate := s.crate(s.place(9, 3.5, 0), 0.5)
			s.play(3, func() { expect.Over(t, "its top", s.where(crate).y-0.25, 2) })
			expect.Near(t, "its top", s.where(crate).y-0.25, 2, 0.002)
			expect.Equal(t, "submerged", crate.Get().Submerged, 1)
			water.Get().Current = c.Stream(c.Point{-2, 0})
			s.run(12, 30)
			expect.Near(t, "its side", s.where(crate).x-0.25, 1, 0.002)
			water.Get().Current = c.Current{} // in which it makes waves
			s.run(6, 30)
			expect.Near(t, "its elevation", s.elevation(crate.Get().Position), 0, 0.05)
		}
	})
}

func TestBoatTurnedIntoAShelfSlidesOffIt(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		lake := s.pool(rect, 0, 0, 60, 60)
		lake.Depth = c.Shelf(2.5, 4)
		s.water(lake)
		boat := s.body(c.Body{Position: s.place(2, 30, 0), Size: s.vec(8, 2, 1), Heading: math.Pi / 2, Floats: true})
		s.play(1, func() {
			boat.Get().Heading -= math.Pi / 60
			expect.Near(t, "elevation", s.where(boat).up, 0, 0.02)
		})
		s.Update(1.0 / 30)
		// It draws half a metre, which the shelf has at 4·(1 − √0.8) m from the bank. Its corners have swept wider.
		expect.Near(t, "its distance from the bank", s.where(boat).x, math.Hypot(4, 1)+4*(1-math.Sqrt(0.8)), 0.02)
	})
}

func TestTopThatIsNotQuiteLevelIsNoRoof(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		metre := s.space.UnitsPerMetre
		water := calm(c.Polygon([]c.Point{{0, 0}, {20 * metre, 0.07 * metre}, {20 * metre, 4 * metre}, {0, 4 * metre}}), s.place(0, 0, 0))
		water.Current = c.Stream(c.Point{1, 0})
		s.water(water)
		crate := s.crate(s.place(15, 2, 0), 0.5)
		s.run(20, 30)
		expect.Near(t, "elevation", s.elevation(crate.Get().Position), 0, 0.05)
		expect.Near(t, "its side", s.where(crate).x+0.25, 20, 0.002)
	})
}

func TestWaterCanLieOverWater(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		lake, trough := c.Water{Shape: c.Everywhere()}, s.pool(rect, -5, -5, 10, 10)
		trough.Depth, trough.Position = c.Shelf(1, 0), s.vec(0, 0, 12)
		for _, order := range [][]c.Water{{lake, trough}, {trough, lake}} {
			s := s.fresh()
			ids := []systems.Handle[c.Water]{s.water(order[0]), s.water(order[1])}
			if order[0] != lake {
				slices.Reverse(ids)
			}
			boat, duck, stone := s.crate(s.place(-8, 0, 0), 1), s.crate(s.place(3, 3, 12), 0.5), s.crate(s.place(-3, 3, 30), 0.2)
			stone.Get().Density = 3
			s.play(8, func() {
				boat.Get().Velocity[0] = s.vec(1.5, 0, 0)[0]
				expect.Near(t, "the boat's elevation", s.where(boat).up, 0, 0.1)
				for _, contact := range s.Contacts() {
					expect.Equal(t, "a contact is with the lake", contact.Water == ids[0].ID(), contact.Body == boat.ID())
				}
			})
			expect.Near(t, "the boat's way", s.where(boat).x, 4, 0.5)
			expect.Near(t, "the duck's elevation", s.where(duck).up, 12, 0.05)
			expect.Near(t, "the stone's", s.where(stone).up, 11.1, 1e-6)
			if s.space.Axes == c.AxesWorld3D {
				for up, want := range map[float64]int{-1: 0, 5: 0, 11.5: 1, 20: 1} {
					expect.Equal(t, fmt.Sprint("the water at a height of ", up), s.sample(0, 0, up).Water, ids[want].ID())
				}
			}
		}
	})
}

func TestPlankOnEndFloatsByItsLength(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 10, 4))
		plank := s.body(c.Body{Position: s.afloat(5), Size: s.vec(2, 0.2, 0), Heading: math.Pi / 2, Density: 0.75, Floats: true})
		s.run(10, 30)
		expect.Near(t, "elevation", s.elevation(plank.Get().Position), 2*(0.5-0.75), 0.01)
	})
}

func TestFloaterSlidesAlongJointsWithoutSnagging(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, kind := range shapeKinds() {
			for _, solid := range []bool{false, true} {
				s := s.fresh()
				// The wall is at y = 2, and side-on it is a roof.
				s.water(s.pool(rect, -2, 0, 2, 6))
				for x := 0.0; x < 16; x++ {
					if solid {
						s.water(s.pool(rect, x, 0, 1, 6))
						s.rock(kind, x, 0, 1, 2)
					} else {
						s.water(s.pool(rect, x, 3, 1, 3))
						s.water(s.pool(kind, x, 2, 1, 1))
					}
				}
				if s.sideOn() && !solid {
					s.rock(rect, 0, 0, 16, 2)
				}
				crate := s.body(c.Body{Position: s.place(1, 3, 0), Size: s.vec(0.8, 0.4, 0.4), Heading: 0.3, Floats: true})
				s.play(6, func() { crate.Get().Velocity = s.vec(2, -1, 0) })
				what := fmt.Sprintf("%v, solid %v", kind, solid)
				expect.Near(t, what+": its way", s.where(crate).x, 1+6*2, 0.6)
				expect.Near(t, what+": its corner", s.where(crate).y-0.4*math.Sin(0.3)-0.2*math.Cos(0.3), 2, 0.002)
			}
		}
	})
}

func TestFloaterHeldInACornerIsStill(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, density := range []float64{0.5, 3} {
			s := s.fresh()
			metre := s.space.UnitsPerMetre
			water := calm(c.Polygon([]c.Point{{0, 0}, {6 * metre, 0}, {7 * metre, 3 * metre}, {0, 2 * metre}}), s.place(0, 0, 0))
			water.Current = c.Stream(c.Point{2, 0})
			if !s.sideOn() {
				water.Current = c.Stream(c.Point{2, 2})
			}
			s.water(water)
			crate := s.body(c.Body{Position: s.place(5, 1, 0), Size: s.vec(0.8, 0.4, 0.4), Heading: 0.4, Density: density, Floats: true})
			s.run(40, 30)
			rest, stray := crate.Get().Position, 0.0
			for _, dt := range []float64{0.01, 0.3, 0.002, 0.02, 0.02, 0.1} {
				s.Update(dt)
				move := crate.Get().Position.Sub(rest)
				if density < 1 { // it bobs on the waves that the stream makes round it
					move = move.Sub(s.upwards(s.elevation(crate.Get().Position) - s.elevation(rest)))
				}
				stray = max(stray, move.Len()/metre)
			}
			if density > 1 || !s.sideOn() { // side-on, one that floats bobs on its own wake
				expect.Under(t, fmt.Sprint("its stray at a density of ", density), stray, 0.002)
			}
		}
	})
}

// maze is a level of water, rock and, side-on, air. Wherever a hull of a metre can go, it can turn.
func maze() []string {
	return []string{
		"##################",
		"#      ####      #",
		"#      ####      #",
		"#~~~~~~####~~~~~~#",
		"#~~~~~~####~~~~~~#",
		"#~~##~~~~~~~~##~~#",
		"#~~##~~~~~~~~##~~#",
		"#~~~~~~~~##~~~~~~#",
		"#~~~~~~~~##~~~~~~#",
		"##################",
	}
}

// eachPoint visits a lattice over a body's box, less a margin, in metres.
func (s stage) eachPoint(body systems.Handle[c.Body], margin float64, visit func(x, y float64)) {
	const steps = 6
	at, size := s.where(body), s.metres(body.Get().Size)
	sin, cos := math.Sincos(body.Get().Heading)
	for i := range (steps + 1) * (steps + 1) {
		along := max(size.x-2*margin, 0) * (float64(i%(steps+1))/steps - 0.5)
		across := max(size.y-2*margin, 0) * (float64(i/(steps+1))/steps - 0.5)
		visit(at.x+along*cos-across*sin, at.y+along*sin+across*cos)
	}
}

// jostle pushes and turns a floater at random, through ticks of any length, and has each one checked.
func (s stage) jostle(t *testing.T, body systems.Handle[c.Body], seed uint64, ticks int, check func() string) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 13))
	for tick := range ticks {
		dt, b := []float64{1.0 / 60, 1.0 / 60, 1.0 / 30, 0.001, 0.1, 0.7}[random.IntN(6)], body.Get()
		switch random.IntN(8) {
		case 0:
			b.Velocity = s.vec(random.NormFloat64(), random.NormFloat64(), 0).Mul(3)
		case 1:
			b.Velocity = s.vec(random.NormFloat64(), random.NormFloat64(), 0).Mul(20)
		case 2, 3:
			b.Heading += random.NormFloat64() * 0.4
		}
		before := *b
		s.Update(dt)
		metre := s.space.UnitsPerMetre
		step, fault := s.metres(body.Get().Position.Sub(before.Position)), check()
		moved := math.Hypot(step.x, step.y)
		if allowed := (before.Velocity.Len()*dt+before.Size.Len())/metre + 2*s.Gravity()*dt*dt + dt + 0.003; !(moved < allowed) || math.IsNaN(step.up) {
			fault = fmt.Sprintf("it is thrown %.2f m", moved)
		}
		if fault != "" {
			t.Errorf("seed %d, tick %d of %v s, from %+v at %+v: %s at %+v with size %+v and heading %v", seed, tick, dt,
				s.metres(before.Position.Sub(s.place(0, 0, 0))), s.metres(before.Velocity), fault, s.where(body), s.metres(before.Size), before.Heading)
			return
		}
	}
}

func (s stage) randomFloater(seed uint64, at c.Vec) systems.Handle[c.Body] {
	sizes := []c.Vec{s.vec(1, 0.4, 0.5), s.vec(0.7, 0.7, 0.7), s.vec(1, 0.05, 0), s.vec(0.1, 0.1, 0.1), {}}
	return s.body(c.Body{Position: at, Size: sizes[seed%5], Density: []float64{0.5, 0.9, 2}[seed%3], Floats: true})
}

const jostles = 15

func TestJostledFloaterNeverEntersABankARoofOrASolid(t *testing.T) {
	sketch := maze()
	builds := map[string]func(s stage){
		"tiles":            func(s stage) { s.water(calm(s.tiles("~", sketch))) },
		"tiles and solids": func(s stage) { s.build(sketch...) },
		"a piece for each tile": func(s stage) {
			for i := range len(sketch) * len(sketch[0]) {
				col, row := i%len(sketch[0]), i/len(sketch[0])
				switch kind := shapeKinds()[i%4]; sketch[row][col] {
				case '~':
					s.water(s.pool(kind, float64(col), float64(row), 1, 1))
				case '#':
					s.rock(kind, float64(col), float64(row), 1, 1)
				}
			}
		},
		"tiles of a set": func(s stage) {
			maskOf := func(letter byte) c.Shape {
				const fine = 4
				metre := s.space.UnitsPerMetre
				img := painted(fine*len(sketch[0]), fine*len(sketch), func(col, row int) bool { return sketch[row/fine][col/fine] == letter })
				return c.Tiles(len(sketch[0]), len(sketch), metre, c.NewTileSet(img, fine, nil), func(col, row int) c.Tile {
					return c.Tile(1 + row*len(sketch[0]) + col)
				})
			}
			s.water(calm(maskOf('~'), s.place(0, 0, 0)))
			s.solid(c.Solid{Shape: maskOf('#').WithOpenEdges(), Position: s.place(0, 0, 0)})
		},
		"solids in a sea": func(s stage) {
			rock, position := s.tiles("#", sketch)
			s.water(c.Water{Shape: c.Everywhere(), Position: s.place(0, 3, 0), Level: -0.2})
			s.solid(c.Solid{Shape: rock, Position: position})
		},
	}
	for _, setting := range everySetting() {
		for name, build := range builds {
			t.Run(fmt.Sprint(setting, "/", name), func(t *testing.T) {
				s := stage{setting: setting, fixture: newFixture(t, systems.Options{Space: setting.space, RippleCapacity: 8})}
				build(s)
				for seed := range uint64(jostles) {
					body := s.randomFloater(seed, s.place(8, 6, 0))
					s.jostle(t, body, seed, 60, func() (fault string) {
						if name == "tiles" && s.sideOn() && s.where(body).y < 3 { // it has leapt out, and there is no rock to land on
							body.Get().Position, body.Get().Teleported = s.place(8, 6, 0), true
						}
						s.eachPoint(body, 0.002, func(x, y float64) {
							col, row := int(math.Floor(x)), int(math.Floor(y))
							if row < 0 || row >= len(sketch) || col < 0 || col >= len(sketch[0]) {
								fault = "it has escaped"
							} else if tile := sketch[row][col]; tile == '#' && (name != "tiles" || row > 2) || tile == ' ' && !s.sideOn() && name != "solids in a sea" {
								fault = fmt.Sprintf("it is in the tile at %d, %d", col, row)
							}
						})
						return fault
					})
					body.Remove()
				}
			})
		}
	}
}

func TestJostledFloaterNeverEntersASlantingBank(t *testing.T) {
	// The pond is a regular polygon of twelve sides round (0, 0), with a diamond in the middle.
	// Side-on, its top side is the surface.
	const sides, apothem, diamond = 12, 4.0, 1.0
	for _, setting := range everySetting() {
		s := stage{setting: setting, fixture: newFixture(t, systems.Options{Space: setting.space, RippleCapacity: 8})}
		metre := s.space.UnitsPerMetre
		var bank []c.Point
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / sides)
			bank = append(bank, c.Point{cos, sin}.Mul(metre*apothem/math.Cos(math.Pi/sides)))
		}
		s.water(calm(c.Polygon(bank, []c.Point{{diamond * metre, 0}, {0, diamond * metre}, {-diamond * metre, 0}, {0, -diamond * metre}}), s.place(0, 0, 0)))
		for seed := range uint64(jostles) {
			body := s.randomFloater(seed, s.place(2.5, 0, 0))
			s.jostle(t, body, seed, 100, func() (fault string) {
				if s.sideOn() && s.where(body).y < -3.2 {
					body.Get().Position, body.Get().Teleported = s.place(2.5, 0, 0), true
				}
				s.eachPoint(body, 0.002, func(x, y float64) {
					off := math.Remainder(math.Atan2(y, x), 2*math.Pi/sides)
					if math.Hypot(x, y)*math.Cos(off) > apothem || math.Abs(x)+math.Abs(y) < diamond {
						fault = fmt.Sprint(setting, ": it is ashore")
					}
				})
				return fault
			})
			body.Remove()
		}
	}
}

func TestJostledFloaterNeverEntersTheBed(t *testing.T) {
	// A round bowl, with a bar across it that dries.
	depthAt := func(x, y float64) float64 { return min(2-(x*x+y*y)/18, (x-2)*(x-2)-0.7) }
	for _, setting := range fromAbove() {
		for _, level := range []float64{0, 0.2, -0.5} {
			s := stage{setting: setting, fixture: newFixture(t, systems.Options{Space: setting.space, RippleCapacity: 8})}
			metre := s.space.UnitsPerMetre
			water := calm(c.Everywhere(), s.place(0, 0, 0))
			water.Level, water.Depth = level, c.DepthFunc(c.Area{X: -10 * metre, Y: -10 * metre, Width: 20 * metre, Height: 20 * metre}, metre/8,
				func(x, y float64) float64 { return depthAt(x/metre, y/metre) })
			s.water(water)
			for seed := range uint64(jostles) {
				body := s.randomFloater(seed, s.place(-1, 0, level))
				s.jostle(t, body, seed, 100, func() (fault string) {
					keel := s.where(body).up - s.metres(body.Get().Size).up/2
					if body.Get().Size[0]*body.Get().Size[1]*body.Get().Size[2] == 0 {
						keel = max(keel, level) // it has no draught
					}
					s.eachPoint(body, 0, func(x, y float64) {
						if into := -depthAt(x, y) - keel; into > 0.03 || s.where(body).x > 2 && keel < level+0.1 {
							fault = fmt.Sprintf("%v at a level of %v: it is %.2f m into the bed, or past the bar,", setting, level, into)
						}
					})
					return fault
				})
				body.Remove()
			}
		}
	}
}

func TestExtremeBodiesAndSolidsStayValid(t *testing.T) {
	for _, setting := range everySetting() {
		random := rand.New(rand.NewPCG(3, 4))
		size := func() float64 { return []float64{0, 1e-300, 1e-3, 1, 30, 1e4, 1e9}[random.IntN(7)] }
		signed := func() float64 { return size() * float64(1-2*random.IntN(2)) }
		for range 25 {
			s := stage{setting: setting, fixture: newFixture(t, systems.Options{Space: setting.space, RippleCapacity: 8})}
			water, rock := s.build(maze()...)
			sea := s.strand()
			expect.NoError(t, s.SetGravity([]float64{0.01, 0, c.MaxGravity}[random.IntN(3)]))
			body := s.body(c.Body{Position: s.place(8, 6, 0), Size: c.Vec{size(), size(), size()}, Density: min(size(), 100), Floats: random.IntN(4) > 0})
			s.shelter(c.Shelter{Shape: c.Everywhere(), Height: size(), Dry: true, On: body.ID()})
			for range 8 {
				water.Get().Level, sea.Get().Level = min(max(signed(), -c.MaxDepth), 3), min(size(), c.MaxDepth)
				rock.Get().Heading, rock.Get().Height = signed(), size()
				body.Get().Velocity, body.Get().Heading = c.Vec{signed(), signed(), signed()}, signed()
				s.Update(min(size(), 1e4))
				expect.NoError(t, body.Get().Validate())
				outputs := body.Get().Acceleration.Len() + body.Get().Up.Len() + body.Get().Submerged
				expect.Equal(t, "its outputs are NaN", math.IsNaN(outputs), false)
			}
		}
	}
}
