package plugin_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// standingOut counts the pixels that differ clearly from both of those a little to either side.
func standingOut(picture *image.RGBA, area image.Rectangle) float64 {
	return countOf(picture, func(x, y int, pixel color.RGBA) bool {
		gap := func(x int) float64 { return math.Abs(float64(pixel.G) - float64(picture.RGBAAt(x, y).G)) }
		return image.Pt(x, y).In(area.Intersect(picture.Rect.Inset(3))) && min(gap(x-3), gap(x+3)) > 20
	})
}

func TestRainAndSnowReadOnAnyArtAtAnyZoomAndStopAtShelters(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		for _, falling := range []c.Conditions{{Rain: 1, WindSpeed: 12}, {Snow: 1, WindSpeed: 3}} {
			for _, zoom := range []float64{0.01, 1, 12} {
				s := newStage(t, options)
				s.view.GeoM.Scale(zoom, zoom)
				_, err := s.AddShelter(c.Shelter{Shape: c.Rect(120/zoom, -900/zoom, 900/zoom, 1800/zoom)})
				expect.NoError(t, err)
				s.view.PixelArt.Size = map[float64]float64{1: 1}[zoom]
				expect.NoError(t, s.SetWeather(falling, 0))
				s.Update(1)
				for _, shade := range []uint8{10, 128, 245} {
					s.ground = plain(grey(shade))
					picture := s.shot()
					expect.Over(t, "pixels that stand out", standingOut(picture, image.Rect(0, 0, 120, height)), 60)
					expect.Equal(t, "and under the roof", standingOut(picture, image.Rect(124, 0, width, height)), 0)
				}
			}
		}
	})
}

func TestRainSplashesOnSolids(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.SideOn(16)})
	_, err := s.AddSolid(c.Solid{Shape: c.Rect(-99, 90, 400, 99)})
	expect.NoError(t, err)
	s.ground = plain(grey(0))
	expect.NoError(t, s.SetWeather(c.Conditions{Rain: 1}, 0))
	var onRock, inAir float64
	for range 6 {
		s.Update(0.3)
		picture := s.shot()
		onRock, inAir = onRock+standingOut(picture, image.Rect(0, 86, width, 90)), inAir+standingOut(picture, image.Rect(0, 56, width, 60))
		expect.Equal(t, "rain in the rock", standingOut(picture, image.Rect(0, 93, width, height)), 0)
	}
	expect.Over(t, "drops just over the rock, against those in the air", onRock/inAir, 1.8)
}

func isometric() (camera ebiten.GeoM) {
	camera.Rotate(math.Pi / 4)
	camera.Scale(1.4, 0.7)
	camera.Translate(96, 100)
	return camera
}

func TestUpIsUpTheScreenUnderAnyCamera(t *testing.T) {
	var turned ebiten.GeoM
	turned.Rotate(2)
	turned.Translate(96, 100)
	for _, camera := range []ebiten.GeoM{isometric(), turned} {
		s := newStage(t, plugin.Options{Space: c.TopDown(32)})
		s.ground, s.view.GeoM = plain(grey(0)), camera
		bolt, err := s.AddLightning(c.Lightning{
			Shapes: []c.BoltShape{{Keys: []c.Vec{{0, 0, 120}, {}}}}, Fractal: c.Fractal{Seed: 1}, Animation: c.Animation{Loop: true}, Width: 0.1,
		})
		expect.NoError(t, err)
		s.Update(1)
		core := brightPart(s.shot(), 230)
		expect.Under(t, "a plumb bolt's width", float64(core.Dx()), 8)
		expect.Near(t, "its foot", float64(core.Max.Y), 100, 4)
		expect.Near(t, "its height", float64(core.Dy()), 120*plugin.TopDownLift*max(math.Hypot(camera.Element(0, 0), camera.Element(1, 0)), 1), 7)

		bolt.Remove()
		expect.NoError(t, s.SetWeather(c.Conditions{Rain: 1}, 0))
		s.Update(1)
		picture := s.shot()
		pairs := func(dx, dy int) float64 {
			return countOf(picture, func(x, y int, pixel color.RGBA) bool { return pixel.G > 60 && picture.RGBAAt(x+dx, y+dy).G > 60 })
		}
		expect.Over(t, "rain that runs down the screen, against any that leans", pairs(0, 3)/max(pairs(2, 3), pairs(-2, 3), pairs(3, 1), pairs(-3, 1)), 3)
	}
}

func TestWeatherObeysPixelArt(t *testing.T) {
	palette := color.Palette{grey(20), grey(70), grey(120), grey(180), grey(250)}
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options)
		s.ground, s.sky = plain(grey(120)), options.Space.Axes == c.AxesSideOn
		s.view.PixelArt = plugin.PixelArt{Size: 4, Palette: palette}
		s.view.GeoM.Translate(2, 2)
		expect.NoError(t, s.SetWeather(c.Conditions{WindSpeed: 9, Cover: 0.7, Rain: 1, Snow: 1, Fog: 0.3}, 0))
		_, err := s.Strike(c.Vec{90, -20, 150}, c.Vec{90, 100})
		expect.NoError(t, err)
		s.Update(0.25)
		picture := s.shot()
		expect.Over(t, "pixels of weather", changedBetween(picture, s.ground), 2000)
		eachPixel(picture, func(x, y int, pixel color.RGBA) {
			if !isIn(palette, pixel) || pixel != picture.RGBAAt(max((x+2)/4*4-2, 0), max((y+2)/4*4-2, 0)) {
				t.Fatalf("the pixel at %d, %d is %v, which is off the palette or the grid", x, y, pixel)
			}
		})
		s.view.GeoM.Translate(0.4, 0)
		expect.Under(t, "big pixels that crawl", changedBetween(picture, s.shot())/16, 8)
	})
}

func TestSetWeatherAloneGivesAStormWhereverTheCameraIs(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		for _, place := range []struct{ x, zoom float64 }{{0, 0.3}, {1e6, 0.3}, {-3e4, 0.02}} {
			s := newStage(t, options, c.Water{Shape: c.Rect(40, 40, 560, 400)})
			s.ground = plain(grey(0))
			s.view.GeoM.Translate(-place.x, -place.x/2)
			s.view.GeoM.Scale(place.zoom, place.zoom)
			expect.NoError(t, s.SetWeather(c.Conditions{Lightning: 40}, 0))
			seen := 0.0
			for range 6 {
				for s.Update(0.05); len(s.Thunder()) == 0; {
					s.Update(0.05)
				}
				seen += min(countOf(s.shot(), func(_, _ int, pixel color.RGBA) bool { return pixel.R > 200 }), 1)
			}
			expect.Equal(t, "bolts in sight", seen, 6)
		}
	})
}

func TestCloudsGoOnAndDoNotRepeatInAWideView(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.TopDown(32)})
	s.ground = plain(grey(200))
	s.view.GeoM.Translate(-1e6, 0)
	s.view.GeoM.Scale(0.01, 0.01) // 600 m across
	expect.NoError(t, s.SetWeather(c.Conditions{Cover: 0.6}, 0))
	s.Update(1)
	picture := s.shot()
	for _, side := range []image.Rectangle{image.Rect(0, 0, 40, height), image.Rect(width-40, 0, width, height)} {
		expect.Under(t, "the ground at a side", meanOf(picture, side)[1], 195)
	}
	unlike := func(shift int) (sum float64) {
		eachPixel(picture, func(x, y int, pixel color.RGBA) {
			if x < 60 {
				sum += math.Abs(float64(pixel.G) - float64(picture.RGBAAt(x+shift, y).G))
			}
		})
		return sum
	}
	for shift := 12; shift < 130; shift++ {
		expect.Over(t, "how unlike itself it is further on, against 4 pixels on", unlike(shift)/unlike(4), 1)
	}
}

func TestFlatWaterReflectsClouds(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Rect(-99, 70, 400, 200)})
		storm := c.FairWeather()
		storm.Position, storm.Width, storm.Height = map[c.Axes]c.Vec{c.AxesTopDown: {0, 0, 300}, c.AxesSideOn: {0, -300}}[s.Space().Axes], 400, 30
		storm.Cloud.Coverage, storm.Cloud.Color = 1, red()
		water := func() *image.RGBA {
			s.Update(0)
			screen := ebiten.NewImageFromImage(plain(grey(0)))
			s.view.DrawSky(screen)
			screen.Fill(grey(0)) // so that only the water has them
			s.view.DrawWater(screen)
			return gputest.Read(screen)
		}
		cloudless := meanOf(water(), image.Rect(0, 76, width, 96))
		_, err := s.AddStorm(storm)
		expect.NoError(t, err)
		expect.Over(t, "the red that a red cloud adds", meanOf(water(), image.Rect(0, 76, width, 96))[0]-cloudless[0], 3)
	})
}

func TestFogHidesWhatIsFarAndKeepsOutOfCaves(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 2, 0}, 0))
	s.trace(floorAt(0, grey(0)))
	expect.NoError(t, s.SetWeather(c.Conditions{Fog: 0.6}, 0))
	s.Update(0)
	picture := s.shot()
	near, far := meanOf(picture, image.Rect(0, 120, width, 128))[1], meanOf(picture, image.Rect(0, 64, width, 66))[1]
	expect.Over(t, "fog at the horizon", far, 180)
	expect.Under(t, "fog at one's feet", near, 40)

	side := newStage(t, plugin.Options{Space: c.SideOn(16)})
	side.ground = plain(grey(0))
	_, err := side.AddSolid(c.Solid{Shape: c.Rect(0, 60, width, 8)})
	expect.NoError(t, err)
	expect.NoError(t, side.SetWeather(c.Conditions{Fog: 0.6}, 0))
	side.Update(0)
	picture = side.shot()
	expect.Over(t, "fog over the ground", meanOf(picture, image.Rect(0, 30, width, 60))[1], 30)
	expect.Equal(t, "and in the cave under it", meanOf(picture, image.Rect(0, 90, width, height)), [3]float64{})
}
