package plugin_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/systems"
)

// paint is a material of one flat colour, which hides the ground.
func paint(red, green, blue uint8) c.Material {
	return c.Material{DeepColor: color.RGBA{R: red, G: green, B: blue, A: 255}, ShallowOpacity: 1, DeepOpacity: 1}
}

func (s *stage) solid(t *testing.T, solid c.Solid) systems.Handle[c.Solid] {
	t.Helper()
	handle, err := s.AddSolid(solid)
	expect.NoError(t, err)
	return handle
}

func (s *stage) shelter(t *testing.T, shelter c.Shelter) systems.Handle[c.Shelter] {
	t.Helper()
	handle, err := s.AddShelter(shelter)
	expect.NoError(t, err)
	return handle
}

// cave has a shaft, a tunnel under the top row, an air pocket, and a column of water on a pool.
func cave(kind byte) c.Shape {
	rows := [...]string{
		"#..####~~###",
		"#~~~~~#~~..#",
		"#~~####~~..#",
		"#~~#..#~~..#",
		"#~~#~~#~~~~#",
		"#~~~~~#~~~~#",
		"#~~~~~##~~~#",
		"############",
	}
	return c.Cells(12, len(rows), 16, func(col, row int) bool { return rows[row][col] == kind })
}

// expectDrawnWhereSampled holds the picture to Sample, but for a margin in the game's units round the
// water's edge. place returns the position that a pixel shows.
func (s *stage) expectDrawnWhereSampled(t *testing.T, what string, margin float64, place func(x, y int) (c.Vec, bool)) {
	t.Helper()
	across := 1
	if s.Space().Axes == c.AxesWorld3D {
		across = 2
	}
	var missing, stray, wetPixels int
	eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
		at, shows := place(x, y)
		wet := 0
		for corner := 0; corner < 9 && shows; corner++ {
			near := at
			near[0], near[across] = at[0]+margin*float64(corner%3-1), at[across]+margin*float64(corner/3-1)
			if _, is := s.Sample(near); is {
				wet++
			}
		}
		switch drawn := pixel != s.ground.RGBAAt(x, y); {
		case wet == 9 && !drawn:
			missing++
		case wet == 9:
			wetPixels++
		case wet == 0 && drawn:
			stray++
		}
	})
	expect.Equal(t, what+": pixels of water that are missing, and those that are on land", [2]int{missing, stray}, [2]int{})
	expect.Over(t, what+": pixels of water", float64(wetPixels), 100)
}

func flatPlace(x, y int) (c.Vec, bool) { return centreOf(x, y).Vec3(0), true }

func TestJoinedWatersAreDrawnAsOne(t *testing.T) {
	halves := [][2]c.Shape{
		{c.Rect(0, 32, 96, 96), c.Rect(96, 32, 96, 96)},
		{c.Rect(0, 32, 192, 48), c.Rect(0, 80, 192, 48)},
		{c.Rect(64, 32, 128, 96), c.Rect(0, 32, 128, 96)},
		{c.Polygon([]c.Point{{0, 32}, {120, 32}, {60, 128}, {0, 128}}), c.Polygon([]c.Point{{120, 32}, {192, 32}, {192, 128}, {60, 128}})},
		{c.Cells(12, 8, 16, func(col, row int) bool { return row > 1 && (col+row)%2 == 0 }), c.Cells(12, 8, 16, func(col, row int) bool { return row > 1 && (col+row)%2 == 1 })},
	}
	for _, space := range []c.Space{c.TopDown(32), c.SideOn(32), c.World3D(32)} {
		picture := func(shapes ...c.Shape) *image.RGBA {
			s := newStage(t, plugin.Options{Space: space})
			for _, shape := range shapes {
				_, err := s.AddWater(c.Water{Shape: shape, Sea: c.Sea{WindSpeed: 2}})
				expect.NoError(t, err)
			}
			splash := c.Vec{80, 40}
			if space.Axes == c.AxesWorld3D {
				s.view.Camera, splash = c.Camera{Eye: c.Vec{96, 150, 220}, Target: c.Vec{96, 0, 80}}, c.Vec{80, 0, 60}
			}
			s.Splash(splash, 0.19)
			s.Update(0.9)
			return s.shot()
		}
		whole := picture(c.Rect(0, 32, 192, 96))
		for i, pair := range halves {
			if gap := meanGap(whole, picture(pair[:]...)); gap > 1 {
				t.Errorf("%+v: pair %d is %.2f steps of a byte from the whole water, on average", space, i, gap)
			}
		}
	}
}

func TestMaterialsBlendOverAMetreEachSideUnlessSharp(t *testing.T) {
	for _, sharp := range []bool{false, true} {
		s := newStage(t, plugin.Options{Space: c.TopDown(32)},
			c.Water{Shape: c.Rect(0, 0, 96, 128), Material: paint(200, 0, 0)},
			c.Water{Shape: c.Rect(96, 0, 96, 128), Material: paint(0, 0, 200), Sharp: sharp})
		for _, ground := range []*image.RGBA{s.ground, plain(color.RGBA{})} {
			s.ground = ground
			picture := s.shot()
			for x := 8; x < width-8; x++ {
				metres := (float64(x) + 0.5 - 96) / 32
				along := min(max((metres+1)/2, 0), 1)
				share := along * along * (3 - 2*along)
				if sharp {
					share = max(math.Copysign(1, metres), 0)
				}
				pixel := picture.RGBAAt(x, 64)
				expect.Near(t, "blue", float64(pixel.B), 200*share, 4)
				expect.Near(t, "red", float64(pixel.R), 200*(1-share), 4)
				expect.Near(t, "alpha", float64(pixel.A), 255, 1)
			}
		}
	}
}

func TestPixelArtBlendsWithinItsPalette(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.TopDown(32)},
		c.Water{Shape: c.Rect(0, 0, 96, 128), Material: paint(255, 0, 0)}, c.Water{Shape: c.Rect(96, 0, 96, 128), Material: paint(0, 0, 255)})
	s.view.PixelArt = plugin.PixelArt{Size: 2, Shades: 2}
	counts := map[color.RGBA]float64{}
	eachPixel(s.shot(), func(x, _ int, pixel color.RGBA) {
		if x >= 88 && x < 104 {
			counts[pixel]++
		}
	})
	expect.Equal(t, "colours at the join", len(counts), 2)
	expect.Near(t, "share of blue", counts[color.RGBA{B: 255, A: 255}]/(16*height), 0.5, 0.1)
}

func TestSideOnPictureFollowsRockAirAndLevel(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.SideOn(32)}, c.Water{Shape: cave('~'), Material: paint(0, 0, 200)})
	s.solid(t, c.Solid{Shape: cave('#')})
	s.shelter(t, c.Shelter{Shape: c.Rect(150, 84, 20, 20), Dry: true})
	rock := newStage(t, plugin.Options{Space: c.TopDown(32)}, c.Water{Shape: cave('#'), Material: paint(9, 9, 9)})
	rockArt := rock.shot()
	s.front = func(picture *image.RGBA) {
		eachPixel(rockArt, func(x, y int, pixel color.RGBA) {
			if pixel != s.ground.RGBAAt(x, y) {
				picture.SetRGBA(x, y, s.ground.RGBAAt(x, y))
			}
		})
	}
	for _, level := range []float64{0, -0.2, 0.3, -0.9, -1.7} {
		s.water.Get().Level = level
		s.Update(0.1)
		s.expectDrawnWhereSampled(t, "a cave", 1.6, flatPlace)
	}
}

func TestAnAirPocketHasASurfaceLine(t *testing.T) {
	material := paint(0, 0, 100)
	material.Foam, material.FoamColor = 1, grey(255)
	s := newStage(t, plugin.Options{Space: c.SideOn(32)}, c.Water{Shape: cave('~'), Material: material})
	lined := func(picture *image.RGBA, x, y int) bool { return picture.RGBAAt(x, y).R > 120 }
	before := s.shot()
	s.solid(t, c.Solid{Shape: cave('#')})
	after := s.shot()
	for name, test := range map[string]struct {
		x, y int
		want [2]bool
	}{
		"the shaft": {30, 16, [2]bool{true, true}}, "the tunnel": {80, 16, [2]bool{true, false}},
		"the pocket": {80, 64, [2]bool{false, true}}, "the column's top": {128, 0, [2]bool{true, true}},
		"the pool at its foot": {160, 64, [2]bool{false, true}}, "inside the column": {128, 64, [2]bool{}},
	} {
		expect.Equal(t, "a line at "+name+", without solids and with", [2]bool{lined(before, test.x, test.y), lined(after, test.x, test.y)}, test.want)
	}
}

func slopingShore(x, _ float64) float64 { return (x - 96) / 64 }

func TestPictureFromAboveFollowsTheTide(t *testing.T) {
	for name, water := range map[string]c.Water{
		"a beach": {Shape: c.Everywhere(), Depth: c.DepthFunc(c.Area{Width: width, Height: height}, 2, slopingShore)},
		"a shelf": {Shape: pool(), Depth: c.Shelf(2, 1.5)},
	} {
		water.Material = paint(0, 0, 200)
		s := newStage(t, plugin.Options{Space: c.TopDown(32)}, water)
		s.shelter(t, c.Shelter{Shape: c.Rect(0, 0, 30, 14), Position: c.Vec{150, 40}, Heading: 0.7, Dry: true})
		for _, level := range []float64{0, 0.4, -0.3, 1.2, -0.9} {
			s.water.Get().Level = level
			s.Update(0.1)
			s.expectDrawnWhereSampled(t, name, 2.5, flatPlace)
		}
	}
}

func TestPictureIn3DFollowsSolidsSheltersAndTheTide(t *testing.T) {
	beach := c.DepthFunc(c.Area{X: -20, Y: -20, Width: 40, Height: 40}, 0.5, func(x, _ float64) float64 { return (x + 2) / 8 })
	s := new3DStage(t, looking(c.Vec{0, 9, 0}, -1.2), c.Water{Shape: c.Everywhere(), Depth: beach, Material: paint(0, 0, 200)})
	s.ground, s.sky = plain(grey(128)), false
	s.solid(t, c.Solid{Shape: c.Rect(2, -5, 2, 2)})
	s.solid(t, c.Solid{Shape: c.Rect(0, -8, 6, 2), Position: c.Vec{0, 0.2, 0}, Height: 1}) // a deck that the flood reaches
	s.shelter(t, c.Shelter{Shape: c.Rect(4, -2, 2, 2), Dry: true})
	sight := s.sight()
	for _, level := range []float64{0, 0.4, -0.3} {
		s.water.Get().Level = level
		s.Update(0.1)
		s.expectDrawnWhereSampled(t, "a harbour", 0.5, func(x, y int) (c.Vec, bool) {
			ray := sight.Ray(centreOf(x, y))
			return sight.Eye.Add(ray.Mul((level - sight.Eye.Y()) / ray.Y())), true
		})
	}
}

func TestWaterTucksIntoSolidsAndNoFurther(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		for name, shape := range map[string]c.Shape{"beside it": c.Rect(0, 32, 96, 96), "under it": c.Rect(0, 32, 192, 96)} {
			s := newStage(t, options, c.Water{Shape: shape, Material: paint(0, 0, 200)})
			s.solid(t, c.Solid{Shape: c.Rect(96, 0, 200, 128)})
			picture := s.shot()
			for x := 80; x < width; x++ {
				if inside := (float64(x) + 0.5 - 96) / 32; inside < 0.15 {
					expect.Equal(t, name+": red of the ground that shows", picture.RGBAAt(x, 80).R, 0)
				} else if inside > 0.21 {
					expect.Equal(t, name+": rock", picture.RGBAAt(x, 80), s.ground.RGBAAt(x, 80))
				}
			}
		}
	})
}

func TestOpenEdgesLeaveNoBankRoundAMap(t *testing.T) {
	picture := func(shape c.Shape) *image.RGBA {
		s := newStage(t, plugin.Options{Space: c.TopDown(32)}, c.Water{Shape: shape, Sea: c.Sea{WindSpeed: 5}})
		s.Update(1)
		return s.shot()
	}
	sea := c.Cells(4, 4, 16, func(_, _ int) bool { return true })
	expect.Under(t, "gap from an endless sea", meanGap(picture(sea.WithOpenEdges()), picture(c.Everywhere())), 0.1)
}

func TestNoRainFallsOrRingsUnderAShelter(t *testing.T) {
	for _, space := range []c.Space{c.TopDown(32), c.SideOn(32), c.World3D(32)} {
		picture := func(rain float64) *image.RGBA {
			s := newStage(t, plugin.Options{Space: space}, c.Water{Shape: c.Rect(-400, 64, 1000, 400)})
			switch space.Axes {
			case c.AxesSideOn:
				s.solid(t, c.Solid{Shape: c.Rect(96, -200, 900, 8)})
			case c.AxesWorld3D:
				s.view.Camera = c.Camera{Eye: c.Vec{96, 90, 300}, Target: c.Vec{96, 0, 240}}
				fallthrough
			default:
				s.shelter(t, c.Shelter{Shape: c.Rect(96, -900, 900, 1800)})
			}
			expect.NoError(t, s.SetWeather(c.Conditions{Rain: rain}, 0))
			s.Update(1)
			return s.shot()
		}
		var changed [2]float64 // in the open, and under the roof
		dry := picture(0)
		eachPixel(picture(1), func(x, y int, pixel color.RGBA) {
			if gap := math.Abs(float64(pixel.G) - float64(dry.RGBAAt(x, y).G)); gap > 2 && (x < 88 || x > 104) {
				changed[x/96]++
			}
		})
		expect.Over(t, "pixels that rain changes in the open", changed[0], 50)
		expect.Equal(t, "those under the roof", changed[1], 0)
	}
}

// Whatever a view has kept from earlier frames, it draws what a new one would.
func TestAChangingLevelLeavesNoTrace(t *testing.T) {
	for _, space := range []c.Space{c.TopDown(32), c.SideOn(32), c.World3D(32)} {
		random := rand.New(rand.NewPCG(13, uint64(space.Axes)))
		s := newStage(t, plugin.Options{Space: space}, c.Water{Shape: cave('~'), Sea: c.Sea{WindSpeed: 3}})
		rock, gate := s.solid(t, c.Solid{Shape: cave('#')}), s.solid(t, c.Solid{Shape: c.Rect(0, 0, 8, 40), Height: 9})
		roof := s.shelter(t, c.Shelter{Shape: c.Rect(0, 0, 30, 20), Dry: true})
		var extra systems.Handle[c.Water]
		place := func() c.Vec {
			if space.Axes == c.AxesWorld3D {
				return c.Vec{random.Float64() * width, 0, random.Float64() * height}
			}
			return c.Vec{random.Float64() * width, random.Float64() * height}
		}
		for step := range 40 {
			var err error
			switch col, row := random.IntN(12), random.IntN(8); random.IntN(8) {
			case 0:
				s.water.Get().Shape, err = s.water.Get().Shape.WithCell(col, row, random.IntN(2) == 0)
			case 1:
				rock.Get().Shape, err = rock.Get().Shape.WithCell(col, row, random.IntN(2) == 0)
			case 2:
				gate.Get().Position, gate.Get().Heading = place(), random.Float64()
			case 3:
				roof.Get().Position = place()
				err = s.SetWeather(c.Conditions{WindSpeed: 3, Rain: float64(random.IntN(2))}, 0)
			case 4:
				s.water.Get().Level = float64(random.IntN(3)-1) * 0.2
			case 5:
				extra.Remove()
				extra, err = s.AddWater(c.Water{Shape: c.Rect(0, 0, 48, 32), Position: place(), Material: c.Swamp(), Level: s.water.Get().Level})
			case 6:
				extra.Remove()
			default:
				s.view.GeoM.Reset()
				s.view.GeoM.Translate(random.Float64()*200-100, random.Float64()*100-50)
			}
			expect.NoError(t, err)
			if space.Axes == c.AxesWorld3D {
				s.view.Camera = c.Camera{Eye: c.Vec{s.view.GeoM.Element(0, 2), 90, 200}, Target: c.Vec{96, 0, 64}}
			}
			s.Splash(place(), 0.19)
			s.Update(0.1)
			kept, used := s.shot(), s.view
			s.view = s.NewView()
			s.view.GeoM, s.view.Camera = used.GeoM, used.Camera
			if _, worst := gputest.Difference(kept, s.shot()); worst > 0 {
				t.Errorf("%+v: at step %d a new view differs by %d", space, step, worst)
			}
			s.view.Close()
			s.view = used
		}
	}
}

func TestAWarmLevelAllocatesNothing(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Rect(144, 64, 96, 48), Material: c.Swamp()}, c.Water{Shape: cave('~')})
		s.solid(t, c.Solid{Shape: cave('#')})
		gate := s.solid(t, c.Solid{Shape: c.Rect(0, 0, 8, 40)})
		expect.NoError(t, s.SetWeather(c.Conditions{Rain: 1}, 0))
		s.expectNoAllocations(t, func(tick int) {
			gate.Get().Position = c.Vec{20 + 4*float64(tick), 50}
			s.water.Get().Level = -0.001 * float64(tick%8)
		})
	})
}

// Waters that do not touch are drawn as one layer, whatever their heights.
func TestABridgeIsABankOnlyOfTheWaterThatReachesIt(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.TopDown(32)},
		c.Water{Shape: c.Rect(0, 0, 80, 128), Position: c.Vec{0, 0, 64}, Material: paint(0, 0, 200)},
		c.Water{Shape: c.Rect(112, 0, 80, 128), Material: paint(0, 0, 200)})
	s.solid(t, c.Solid{Shape: c.Rect(0, 40, 192, 48), Position: c.Vec{0, 0, 16}, Height: 16})
	for _, test := range []struct {
		level float64
		wet   bool
	}{{0, true}, {0.4, true}, {0.7, false}, {0.9, false}, {1.2, true}, {0.6, false}} {
		s.water.Get().Level = test.level
		s.Update(0.1)
		picture := s.shot()
		expect.Equal(t, "water at the bridge, in the high pool and the low", [2]bool{picture.RGBAAt(40, 64).R == 0, picture.RGBAAt(150, 64).R == 0}, [2]bool{true, test.wet})
	}
}
