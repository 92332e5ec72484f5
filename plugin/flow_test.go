package plugin_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
)

// ink is black and opaque at any depth, and has nothing on its surface.
func ink() c.Material {
	return c.Material{DetailSize: 5, ShallowOpacity: 1, DeepOpacity: 1, OpacityDepth: 1, DeepColor: grey(0)}
}

// flowingOver is a flowing water that begins at rest on a bed of some metres, which depthAt takes too.
func flowingOver(metre, width, height, cell float64, depthAt func(x, y float64) float64) c.Water {
	area := c.Area{Width: width * metre, Height: height * metre}
	return c.Water{
		Shape: c.Rect(0, 0, area.Width, area.Height), Flows: true,
		Depth: c.DepthFunc(area, cell*metre, func(x, y float64) float64 { return depthAt(x/metre, y/metre) }),
	}
}

// newRiverStage has a river that winds across the picture, from above or in 3D, and drops over a cliff.
func newRiverStage(t *testing.T, space c.Space) *stage {
	metre := space.UnitsPerMetre
	river := flowingOver(metre, 24, 16, 0.4, func(x, y float64) float64 {
		return x/20 - 6 - 0.3*math.Abs(y-8-2*math.Sin(x/4)) + 2*min(max(x-14, 0)*2, 1)
	})
	river.Shape = river.Shape.WithOpenEdges()
	s, source := newStage(t, plugin.Options{Space: space}, river), c.Vec{2 * metre, 9 * metre}
	if space.Axes == c.AxesWorld3D {
		source = c.Vec{2, 0, 9}
		s.view.Camera, s.view.Depth = c.Camera{Eye: c.Vec{20, 14, 18}, Target: c.Vec{12, 5, 8}}, plugin.Depth{Near: 0.05, Far: 200}
	}
	_, err := s.AddSpring(c.Spring{Position: source, Rate: 2})
	expect.NoError(t, err)
	s.Update(10)
	s.Update(10)
	return s
}

// newCaveStage has a spring that runs over a ledge into a pit, and a drain there.
func newCaveStage(t *testing.T) *stage {
	const tile = 8
	s := newStage(t, plugin.Options{Space: c.SideOn(16)}, c.Water{Shape: c.Rect(tile, 12*tile, 22*tile, 3*tile), Flows: true})
	s.solid(t, c.Solid{Shape: c.Cells(24, 16, tile, func(col, row int) bool { return col%23 == 0 || row == 15 || row == 4 && col < 10 })})
	for _, spring := range []c.Spring{{Position: c.Vec{20, 20}, Rate: 0.4}, {Position: c.Vec{170, 115}, Rate: -0.4}} {
		_, err := s.AddSpring(spring)
		expect.NoError(t, err)
	}
	s.Update(10)
	return s
}

func inEveryFlowingView(t *testing.T, test func(t *testing.T, s *stage)) {
	t.Run("top-down", func(t *testing.T) { test(t, newRiverStage(t, c.TopDown(8))) })
	t.Run("3D", func(t *testing.T) { test(t, newRiverStage(t, c.World3D(1))) })
	t.Run("side-on", func(t *testing.T) { test(t, newCaveStage(t)) })
}

func TestFlowingWatersEdgeHidesTheGrid(t *testing.T) {
	const radius, cell = 5.0, 0.5
	bowl := flowingOver(8, 16, 16, cell, func(x, y float64) float64 { return (radius - math.Hypot(x-8, y-8)) / 4 })
	bowl.Material = ink()
	for _, zoom := range []float64{1.4, 8, 40} {
		for _, turn := range []float64{0, 0.3, math.Pi / 4} {
			s := newStage(t, plugin.Options{Space: c.TopDown(8)}, bowl)
			s.ground = plain(grey(200))
			s.view.GeoM.Translate(-8*(8+radius*math.Cos(turn)), -8*(8+radius*math.Sin(turn)))
			s.view.GeoM.Scale(zoom, zoom)
			s.view.GeoM.Translate(width/2, height/2)
			toMap, farthestWet, nearestDry := s.view.GeoM, 0.0, math.Inf(1)
			toMap.Invert()
			eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
				mapX, mapY := toMap.Apply(float64(x)+0.5, float64(y)+0.5)
				if out := math.Hypot(mapX/8-8, mapY/8-8); pixel.G < 90 {
					farthestWet = max(farthestWet, out)
				} else {
					nearestDry = min(nearestDry, out)
				}
			})
			expect.Near(t, "the radius of the edge", farthestWet, radius, cell/2)
			expect.Under(t, "its raggedness, in cells", (farthestWet-nearestDry)/cell, 0.1)
		}
	}
}

func TestGroundThatWaterLeavesIsDarkAndThenDries(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.TopDown(8)}, flowingOver(8, 24, 16, 0.4, func(x, y float64) float64 { return 1 - math.Hypot(x-8, y-8)/6 }))
	s.ground = plain(grey(200))
	_, err := s.AddSpring(c.Spring{Position: c.Vec{64, 64}, Rate: -20})
	expect.NoError(t, err)
	s.Update(6)
	s.Update(6)
	_, wet := s.Sample(c.Vec{64 + 32, 64})
	expect.Equal(t, "water on the bank", wet, false)
	drained := s.shot()
	expect.Under(t, "the bank's grey", float64(drained.RGBAAt(64+32, 64).G), 180)
	expect.Equal(t, "change to land that was never wet", worstGap(crop(drained, image.Rect(128, 0, width, height)), crop(s.ground, image.Rect(128, 0, width, height))), 0)
	for range 4 {
		s.Update(10)
	}
	expect.Equal(t, "the bank, once dry", s.shot().RGBAAt(64+32, 64), grey(200))
}

func TestDrawnRiverSlopesAsItsSamplesDo(t *testing.T) {
	s := newRiverStage(t, c.World3D(1))
	at, highest, lowest := s.surface(), math.Inf(-1), math.Inf(1)
	var misses, count float64
	eachPixel(s.ground, func(x, y int, _ color.RGBA) {
		drawn, shows := at(x, y)
		if !shows {
			return
		}
		if sample, wet := s.Sample(drawn); wet && sample.Depth > 0.1 && math.Abs(drawn.X()-14.5) > 1.5 {
			misses, count = misses+math.Abs(drawn.Y()-sample.Surface.Y()), count+1
			highest, lowest = max(highest, drawn.Y()), min(lowest, drawn.Y())
		}
	})
	expect.Over(t, "pixels of river", count, 300)
	expect.Over(t, "the metres that it drops", highest-lowest, 2.6)
	expect.Under(t, "its mean miss, in metres", misses/count, 0.03)
}

func TestSideOnLiquidAtRestIsDrawnAsStillWaterIs(t *testing.T) {
	shot := func(flows bool) *image.RGBA {
		s := newStage(t, plugin.Options{Space: c.SideOn(32)}, c.Water{Shape: c.Rect(16, 48, 160, 64), Flows: flows})
		s.solid(t, c.Solid{Shape: c.Cells(12, 8, 16, func(col, row int) bool { return col%11 == 0 || row == 7 })})
		s.Update(1)
		return crop(s.shot(), image.Rect(20, 0, 172, 108))
	}
	still := shot(false)
	expect.Over(t, "what still water changes", meanGap(still, crop(newStage(t, plugin.Options{}).ground, image.Rect(20, 0, 172, 108))), 20)
	expect.Under(t, "mean gap", meanGap(still, shot(true)), 2)
}

func TestAWaterfallIsASheetThatPartsRoundABody(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options)
		s.ground = plain(grey(60))
		_, err := s.AddWaterfall(c.Waterfall{Lip: c.Vec{96, 8}, Foot: c.Vec{96, 125}, Width: 96})
		expect.NoError(t, err)
		changeIn := func(part image.Rectangle) (sum float64) {
			for range 5 {
				s.Update(0.2)
				sum += meanGap(crop(s.shot(), part), crop(s.ground, part)) / 5
			}
			return sum
		}
		underBody := image.Rect(90, 58, 102, 70)
		whole := changeIn(underBody)
		expect.Over(t, "change in the sheet", whole, 15)
		expect.Equal(t, "change beside its lip", changeIn(image.Rect(0, 0, 20, 20)), 0)
		_, err = s.AddBody(c.Body{Position: c.Vec{96, 40}, Size: c.Vec{32, 32, 64}})
		expect.NoError(t, err)
		expect.Under(t, "change under a body", changeIn(underBody), whole/3)
	})
}

func TestFlowingWaterIsTheSameInEveryViewOfIt(t *testing.T) {
	inEveryFlowingView(t, func(t *testing.T, s *stage) {
		for range 9 {
			s.shot()
			s.Update(0.05)
		}
		old, fresh := s.shot(), s.NewView()
		expect.Over(t, "what the water changes", meanGap(old, s.ground), 1)
		fresh.Camera, fresh.Depth, s.view = s.view.Camera, s.view.Depth, fresh
		expect.Under(t, "gap from a new view", worstGap(s.shot(), old), 2)
		expectSameOnSubImages(t, s)
	})
}

func TestSteadyFlowAllocatesNothing(t *testing.T) {
	inEveryFlowingView(t, func(t *testing.T, s *stage) { s.expectNoAllocations(t, func(int) {}) })
}
