package plugin_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func blues() color.Palette {
	return color.Palette{color.RGBA{240, 250, 255, 255}, color.RGBA{90, 200, 230, 255}, color.RGBA{50, 130, 200, 255}, color.RGBA{20, 60, 140, 255}}
}

func isIn(palette color.Palette, pixel color.RGBA) bool {
	return slices.Contains(palette, color.Color(pixel))
}

// plainPixels has no marks of its own, so its only lines are outlines and rings.
func plainPixels() c.Material {
	m := c.Pixel(blues()...)
	m.Detail, m.Glint, m.Shafts = 0, 0, 0
	return m
}

func oval() c.Shape {
	var outline []c.Point
	for i := range 48 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 24)
		outline = append(outline, c.Point{96 + 88*cos, 64 + 57*sin})
	}
	return c.Polygon(outline)
}

// inAllViews looks at a pool of a material, in which stir(80, 60) makes rings.
func inAllViews(t *testing.T, m c.Material, test func(t *testing.T, s *stage)) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		test(t, newStage(t, options, c.Water{Shape: c.Rect(8, 58, 176, 62), Material: m}))
	})
	t.Run("3D", func(t *testing.T) {
		s := newStage(t, plugin.Options{Space: c.World3D(32)}, c.Water{Shape: c.Rect(8, -60, 176, 180), Material: m})
		s.view.Camera = c.Camera{Eye: c.Vec{96, 110, 190}, Target: c.Vec{96, 0, 40}}
		test(t, s)
	})
}

func countOf(picture *image.RGBA, holds func(x, y int, pixel color.RGBA) bool) (count float64) {
	eachPixel(picture, func(x, y int, pixel color.RGBA) {
		if holds(x, y, pixel) {
			count++
		}
	})
	return count
}

func changedBetween(a, b *image.RGBA) float64 {
	return countOf(a, func(x, y int, pixel color.RGBA) bool { return pixel != b.RGBAAt(x, y) })
}

func TestPixelWaterHasOnlyItsOwnColours(t *testing.T) {
	m := c.Pixel(blues()[2], blues()[0], blues()[3], blues()[1])
	m.Dither = 0.5
	inAllViews(t, m, func(t *testing.T, s *stage) {
		fall := c.Waterfall{Lip: c.Vec{150, 20}, Foot: c.Vec{150, 70}, Width: 20}
		if s.Space().Axes == c.AxesWorld3D {
			fall.Lip, fall.Foot = c.Vec{150, 50, 0}, c.Vec{150, 0, 20}
		}
		_, err := s.AddWaterfall(fall)
		expect.NoError(t, err)
		s.Splash(c.Vec{70, 0, 60}, 2)
		s.stir(80, 60)
		used := map[color.RGBA]bool{}
		eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
			if pixel != s.ground.RGBAAt(x, y) {
				used[pixel] = true
			}
		})
		for pixel := range used {
			if !isIn(blues(), pixel) {
				t.Fatalf("%v is not in the ramp", pixel)
			}
		}
		expect.Equal(t, "colours used", len(used), len(blues()))
	})
}

func TestPixelLinesAreOnePixelWide(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.TopDown(24)}, c.Water{Shape: oval(), Depth: c.Shelf(3, 0), Material: plainPixels()})
	s.ground = plain(grey(128))
	expect.NoError(t, s.AddRipple(c.Ripple{Centre: c.Vec{96, 64}, Amplitude: 0.05, Frequency: 12, Speed: 0.8, Width: 0.5, Lifetime: 9}))
	for range 5 {
		s.Update(0.27)
		picture := s.shot()
		white := func(x, y int) bool { return picture.RGBAAt(x, y) == blues()[0] }
		inRing := func(x, y int) bool { return math.Hypot(float64(x-96), float64(y-64)) < 44 }
		expect.Over(t, "pixels of rings", countOf(picture, func(x, y int, _ color.RGBA) bool { return white(x, y) && inRing(x, y) }), 30)
		eachPixel(picture, func(x, y int, _ color.RGBA) {
			dry := func(x, y int) bool { return picture.RGBAAt(x, y) == grey(128) }
			if !dry(x, y) && (dry(x-1, y) || dry(x+1, y) || dry(x, y-1) || dry(x, y+1)) && !white(x, y) {
				t.Fatalf("the outline has a gap at %d, %d", x, y)
			}
			company := 0
			for i := range 9 {
				if i != 4 && white(x+i%3-1, y+i/3-1) {
					company++
				}
			}
			doubled := (white(x-1, y) || white(x+1, y)) && white(x, y+1) && inRing(x, y) || white(x+1, y) && white(x, y+1) && white(x+1, y+1)
			if white(x, y) && (doubled || company == 0 && inRing(x, y)) {
				t.Fatalf("the pixel at %d, %d is doubled or stray", x, y)
			}
		})
	}
}

// A camera that moves by part of a pixel changes nothing, and one that moves by whole ones only moves the picture.
func TestPixelWaterDoesNotCrawl(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		options.Space.UnitsPerMetre = 12
		s := newStage(t, options, c.Water{Shape: c.Rect(-99, 8, 300, 200), Material: c.Pixel(), Sea: c.Sea{WindSpeed: 5, Fetch: 300}})
		s.ground = plain(grey(128))
		s.Splash(c.Vec{30, 9}, 2)
		s.Update(1.3)
		panned := func(pixels float64) *image.RGBA {
			s.view.GeoM.Reset()
			s.view.GeoM.Scale(3, 3)
			s.view.GeoM.Translate(-pixels, 0)
			return s.shot()
		}
		still := panned(0)
		expect.Equal(t, "pixels changed by 0.4 of one", changedBetween(still, panned(0.4)), 0)
		for _, pixels := range []int{1, 7} {
			moved := panned(float64(pixels) + 0.3)
			crawled := countOf(moved, func(x, y int, pixel color.RGBA) bool { return x > 12 && x < 170 && pixel != still.RGBAAt(x+pixels, y) })
			expect.Under(t, "art pixels changed by a pan", crawled/9, 3)
		}
	})
}

func TestPixelWaterCanMoveInSteps(t *testing.T) {
	m := c.Pixel()
	m.FrameRate = 4
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Rect(-99, 40, 400, 200), Material: m})
		s.ground = plain(grey(128))
		s.Splash(c.Vec{90, 44}, 1)
		s.Update(2.01)
		expect.NoError(t, s.AddRipple(c.Ripple{Centre: c.Vec{90, 80}, Amplitude: 0.05, Frequency: 9, Speed: 1, Width: 0.5, Lifetime: 9}))
		s.Update(0.5)
		first := s.shot()
		s.Update(0.2)
		expect.Equal(t, "pixels changed within a step", changedBetween(first, s.shot()), 0)
		s.view.GeoM.Translate(-5, 0)
		expect.Equal(t, "and as the camera moves", countOf(s.shot(), func(x, y int, pixel color.RGBA) bool {
			return x > 8 && x < 170 && pixel != first.RGBAAt(x+5, y)
		}), 0)
		s.view.GeoM.Reset()
		s.Update(0.1)
		expect.Over(t, "pixels changed by the next", changedBetween(first, s.shot()), 100)
	})
}

func TestToonWaterIsFlatAndOutlinesBanksSolidsAndBodies(t *testing.T) {
	shallow, deep := color.RGBA{90, 200, 230, 255}, color.RGBA{20, 60, 140, 255}
	m := c.Toon(shallow, deep)
	m.Detail, m.Glint = 0, 0
	s := newStage(t, plugin.Options{Space: c.TopDown(32)}, c.Water{Shape: c.Rect(4, 4, 400, 400), Depth: c.Shelf(3, 3), Material: m})
	_, err := s.AddSolid(c.Solid{Shape: c.Rect(110, 60, 20, 20)})
	expect.NoError(t, err)
	_, err = s.AddBody(c.Body{Position: c.Vec{160, 100}, Size: c.Vec{20, 20}})
	expect.NoError(t, err)
	s.Update(0.1)
	picture := s.shot()
	for name, at := range map[string]image.Point{"bank": {5, 60}, "solid": {120, 59}, "body": {170, 100}} {
		expect.Over(t, "foam at the "+name, float64(picture.RGBAAt(at.X, at.Y).R), 235)
	}
	flat := countOf(picture, func(_, _ int, pixel color.RGBA) bool {
		return pixel == shallow || pixel == m.Ramp.At(2) || pixel == deep
	})
	expect.Over(t, "the share that is exactly one of the bands", flat/(width*height), 0.75)
	expect.Equal(t, "the shallows", picture.RGBAAt(13, 60), shallow)
	expect.Equal(t, "the deep", picture.RGBAAt(100, 115), deep)
}

func TestDrawnWaterShowsARingByFormulaInEveryView(t *testing.T) {
	inAllViews(t, c.Toon(blues()[1], blues()[3]), func(t *testing.T, s *stage) {
		s.Update(0)
		calm, centre := s.shot(), map[c.Axes]c.Vec{c.AxesTopDown: {96, 89}, c.AxesSideOn: {96, 58}, c.AxesWorld3D: {96, 0, 40}}[s.Space().Axes]
		expect.NoError(t, s.AddRipple(c.Ripple{Centre: centre, Amplitude: 0.06, Frequency: 9, Speed: 1, Width: 0.3, Lifetime: 9}))
		s.Update(0.5)
		white := func(picture *image.RGBA) float64 {
			return countOf(picture, func(x, y int, pixel color.RGBA) bool {
				return pixel.R > 225 && calm.RGBAAt(x, y).R < 150 && x > 60 && x < 132 && y > 45 && y < 105
			})
		}
		expect.Over(t, "pixels of its line", white(s.shot()), 20)
	})
}

func TestOverlayLeavesTheArtAndAddsRings(t *testing.T) {
	inAllViews(t, c.Overlay(), func(t *testing.T, s *stage) {
		for _, art := range []color.RGBA{{30, 70, 120, 255}, {223, 246, 245, 255}} {
			s.ground = plain(art)
			s.Update(30)
			expect.Under(t, "what calm water changes", worstGap(s.shot(), s.ground), 2)
			s.Splash(c.Vec{70, 0, 60}, 2)
			s.stir(80, 60)
			expect.Over(t, "what a splash does", worstGap(s.shot(), s.ground), 25)
		}
	})
}

func TestGlowingLiquidsKeepTheirLightAtNight(t *testing.T) {
	for name, m := range map[string]c.Material{"lava": c.Lava(), "acid": c.Acid(), "toon": c.Toon(blues()[1], blues()[3])} {
		t.Run(name, func(t *testing.T) {
			inBothViews(t, func(t *testing.T, options plugin.Options) {
				s := newStage(t, options, c.Water{Shape: c.Rect(8, 58, 176, 62), Material: m})
				s.ground = plain(grey(0))
				s.Update(0)
				brightness := func(area image.Rectangle) float64 { return meanOf(s.shot(), area)[1] }
				middle, beside := image.Rect(20, 70, 170, 110), image.Rect(20, 44, 170, 50)
				day := brightness(middle)
				expect.NoError(t, s.SetLight(c.TimeOfDay(0)))
				if m.Glow == 0 {
					expect.Under(t, "night over day", brightness(middle)/day, 0.3)
					expect.Equal(t, "the light beside it", brightness(beside), 0)
					return
				}
				expect.Over(t, "night over day", brightness(middle)/day, 0.85)
				expect.Over(t, "the light beside it", brightness(beside), 10)
			})
		})
	}
}

func TestASwimmerShowsAtAnyDepthUnlessItIsMurky(t *testing.T) {
	gapAt := func(m c.Material, metres float64) float64 {
		s := newStage(t, plugin.Options{Space: c.SideOn(16)}, c.Water{Shape: c.Rect(-99, 64-16*metres, 500, 9000), Material: m})
		s.Update(0)
		swimmer := image.Rect(88, 56, 100, 72)
		over := func(shade uint8) [3]float64 {
			s.ground = gputest.Paint(width, height, func(x, y int) color.RGBA {
				if image.Pt(x, y).In(swimmer) {
					return grey(shade)
				}
				return grey(40)
			})
			return meanOf(s.shot(), swimmer.Inset(3))
		}
		white, dark := over(255), over(40)
		return (white[0] + white[1] + white[2] - dark[0] - dark[1] - dark[2]) / 3
	}
	for _, m := range []c.Material{c.Lake(), c.Pond(), c.Tropical(), c.Ocean(), c.Toon(blues()[1], blues()[3]), c.Pixel()} {
		for _, metres := range []float64{3, 20, 400} {
			expect.Over(t, "a white swimmer against a dark wall", gapAt(m, metres), 64)
		}
		m.Murk = 1
		expect.Under(t, "the same in murk", gapAt(m, 400), 5)
	}
}

func TestShaftsFallOnlyFromOpenSky(t *testing.T) {
	for _, m := range []c.Material{c.Lake(), c.Pixel()} {
		s := newStage(t, plugin.Options{Space: c.SideOn(8), Clock: 3}, c.Water{Shape: c.Rect(-99, 60, 400, 200)})
		_, err := s.AddSolid(c.Solid{Shape: c.Rect(96, -900, 400, 8)})
		expect.NoError(t, err)
		with := func(shafts float64) *image.RGBA {
			m.Shafts = shafts
			s.water.Get().Material = m
			s.Update(0)
			return s.shot()
		}
		lit, unlit := with(1), with(0)
		changed := func(from, to int) float64 {
			return countOf(lit, func(x, y int, pixel color.RGBA) bool { return x >= from && x < to && pixel != unlit.RGBAAt(x, y) })
		}
		expect.Over(t, "pixels of shafts in the open", changed(0, 90), 50)
		expect.Equal(t, "and under a roof far overhead", changed(125, width), 0)
	}
}

func TestBanksReflectFromTheScreen(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.TopDown(16)}, c.Water{Shape: c.Rect(-99, 64, 400, 200), Material: c.Overlay()})
	s.water.Get().Material.Refraction = 0
	s.ground = gputest.Paint(width, height, func(x, y int) color.RGBA {
		if image.Pt(x, y).In(image.Rect(80, 44, 110, 54)) {
			return color.RGBA{R: 255, A: 255}
		}
		return grey(0)
	})
	s.Update(0)
	expect.Equal(t, "the image before it is asked for", meanOf(s.shot(), image.Rect(84, 75, 106, 83))[0], 0)
	s.view.MirroredHeight = 3
	picture := s.shot()
	// What stands 10 to 20 pixels over the bank lies as far under it.
	expect.Over(t, "the image", meanOf(picture, image.Rect(84, 75, 106, 83))[0], 70)
	for _, round := range []image.Rectangle{image.Rect(84, 65, 106, 73), image.Rect(84, 85, 106, 120), image.Rect(0, 65, 76, 120)} {
		expect.Under(t, "the water round it", meanOf(picture, round)[0], 2)
	}
}

func TestStylesAllocateNothing(t *testing.T) {
	inAllViews(t, c.Pixel(), func(t *testing.T, s *stage) {
		s.view.PixelArt, s.view.MirroredHeight = plugin.PixelArt{Size: 2, Shades: 8}, 2
		_, err := s.AddLamp(c.Lamp{Position: c.Vec{90, 50, 20}, Color: grey(255)})
		expect.NoError(t, err)
		expect.NoError(t, s.SetWeather(c.Conditions{Rain: 1, Snow: 1, Fog: 1}, 0))
		s.expectNoAllocations(t, func(int) {})
	})
}
