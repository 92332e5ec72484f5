package plugin_test

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func flatBed(depth float64, material c.Material) c.Water {
	return c.Water{Shape: c.Everywhere(), Depth: c.Shelf(depth, 0), Material: material}
}

func (s *stage) expectLight(t *testing.T, what string, want ...float64) {
	t.Helper()
	pixel := s.shot().RGBAAt(width/2, height/2)
	for i, got := range []uint8{pixel.R, pixel.G, pixel.B} {
		expect.Near(t, what, float64(got), gputest.Encoded(want[i%len(want)]), 1.5)
	}
}

func TestAbsorptionIsBeerLambert(t *testing.T) {
	s := newStage(t, plugin.Options{}, flatBed(5, c.Material{Absorption: [3]float64{0.340, 0.0565, 0.00922}}))
	s.ground = plain(grey(255))
	s.expectLight(t, "white through 5 m of pure water", 0.183, 0.754, 0.955)

	s.water.Get().Material.DeepColor, s.ground = grey(255), plain(grey(0))
	s.Update(0)
	s.expectLight(t, "the deep colour that replaces it", 1-0.183, 1-0.754, 1-0.955)

	s.water.Get().Material = c.Material{DeepColor: grey(255), ShallowOpacity: 0.2, DeepOpacity: 0.6, OpacityDepth: 10}
	s.Update(0)
	s.expectLight(t, "the veil half way down", 0.4)
}

func TestReflectanceIsSchlicks(t *testing.T) {
	for degrees, want := range map[float64]float64{0: 0.0204, 60: 0.0510, 80: 0.398} {
		s := newStage(t, plugin.Options{}, flatBed(1, c.Material{Reflection: 1, FresnelFloor: 0.0204, ViewTilt: degrees * math.Pi / 180}))
		s.ground = plain(grey(0))
		expect.NoError(t, s.SetLight(c.Light{Zenith: grey(255), Horizon: grey(255)}))
		s.expectLight(t, "a white sky's reflection", want)
	}
}

func TestSunGlintsOnlyWhereItIsMirrored(t *testing.T) {
	brightness := func(azimuth, reflection float64) float64 {
		s := newStage(t, plugin.Options{}, flatBed(1, c.Material{Reflection: reflection, FresnelFloor: 0.02, ViewTilt: 0.6, Glint: 1}))
		s.ground = plain(grey(0))
		expect.NoError(t, s.SetLight(c.Light{SunElevation: math.Pi/2 - 0.6, SunAzimuth: azimuth, Sun: grey(255)}))
		return float64(s.shot().RGBAAt(9, 9).G)
	}
	expect.Over(t, "facing the sun", brightness(0, 1), 240)
	expect.Under(t, "with the sun behind", brightness(math.Pi, 1), 3)
	expect.Under(t, "with no reflection", brightness(0, 0), 1)
}

func TestRefractionFollowsSlopeAndDepthUpToTheCap(t *testing.T) {
	// On a ramp of one shade a pixel, the change of shade is the shift.
	shift := func(depth, limit float64) (got, slope float64) {
		s := newStage(t, plugin.Options{}, flatBed(depth, c.Material{Refraction: 1, MaxRefraction: limit}))
		s.ground = gputest.Paint(width, height, func(x, _ int) color.RGBA { return grey(uint8(30 + x)) })
		expect.NoError(t, s.AddRipple(c.Ripple{Centre: c.Vec{32.5, 64.5}, Amplitude: 0.3, Frequency: 2, Speed: 2, Width: 1, Lifetime: 2}))
		s.Update(1)
		sample, _ := s.Sample(c.Vec{96.5, 64.5})
		return (float64(s.shot().RGBAAt(96, 64).G) - 126) / 32, -sample.Normal[0] / sample.Normal[2]
	}
	for _, depth := range []float64{1, 3} {
		got, slope := shift(depth, 1)
		expect.Near(t, "shift by Snell's law for small angles", got, depth*slope*(1-1/1.333), 0.03)
	}
	got, _ := shift(100, 0.25)
	expect.Near(t, "capped shift", got, 0.25, 0.03)
}

func TestCausticsGatherUnderCrests(t *testing.T) {
	s := newStage(t, plugin.Options{}, flatBed(0.8, c.Material{Caustics: 1}))
	s.ground = plain(grey(128))
	light := c.Daylight()
	light.SunElevation = math.Pi / 2
	expect.NoError(t, s.SetLight(light))
	calm, agreement, total := s.shot(), 0.0, 0.0
	expect.NoError(t, s.AddRipple(c.Ripple{Centre: c.Vec{96, 64}, Amplitude: 0.05, Frequency: 6, Speed: 1, Width: 0.6, Lifetime: 9}))
	s.Update(1)
	eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
		if sample, _ := s.Sample(c.Vec{float64(x) + 0.5, float64(y) + 0.5}); math.Abs(sample.Height) > 0.02 {
			if total++; (pixel.G > calm.RGBAAt(x, y).G) == (sample.Height > 0) {
				agreement++
			}
		}
	})
	expect.Over(t, "share of the bed that is lighter under crests and darker under troughs", agreement/total, 0.85)
}

func TestUntouchedPixelsKeepTheirBytes(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: pool(), Material: glass()}).stir(60, 40)
		s.ground = gputest.Paint(width, height, func(x, y int) color.RGBA {
			alpha := uint8(255 - y%4*60)
			return color.RGBA{R: min(uint8(x+y), alpha), G: min(uint8(x*y), alpha), B: min(uint8(3*x), alpha), A: alpha}
		})
		expect.Equal(t, "worst change under water that does nothing", worstGap(s.shot(), s.ground), 0)
	})
}

func TestWaterCoversExactlyItsTiles(t *testing.T) {
	wet := func(col, row int) bool { return (col*col+row*5)%7 < 4 }
	for _, tile := range []int{4, 7, 16} {
		s := newStage(t, plugin.Options{}, c.Water{
			Shape: c.Cells(width/tile, height/tile, float64(tile), wet), Material: c.Material{ShallowOpacity: 1, DeepOpacity: 1},
		})
		s.ground = plain(grey(255))
		wrong := 0
		eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
			corner := min(x%tile, tile-1-x%tile)+min(y%tile, tile-1-y%tile) < 2 // rounded by anti-aliasing
			if inside := x < width/tile*tile && y < height/tile*tile && wet(x/tile, y/tile); inside && !corner && pixel.G > 127 || !inside && pixel != grey(255) {
				wrong++
			}
		})
		expect.Equal(t, "wrong pixels", wrong, 0)
	}
}

func TestDebugDepthMatchesSample(t *testing.T) {
	s := newStage(t, plugin.Options{}, c.Water{Shape: pool(), Depth: c.Shelf(2, 1.5), Material: glass()})
	s.view.Debug = plugin.DebugDepth
	eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
		if sample, _ := s.Sample(c.Vec{float64(x) + 0.5, float64(y) + 0.5}); sample.Depth > 0.4 {
			expect.Near(t, "depth", float64(pixel.R)/255*2, sample.Depth, 0.05)
		}
	})
}

func TestDrawnNormalsAreThoseOfTheHeight(t *testing.T) {
	s := newStage(t, plugin.Options{}, flatBed(1, glass()))
	s.view.Debug = plugin.DebugNormals
	expect.Under(t, "gap from flat", worstGap(s.shot(), plain(color.RGBA{R: 128, G: 128, B: 255, A: 255})), 2)
	s.stir(80, 60)
	heightAt := func(x, y float64) float64 { sample, _ := s.Sample(c.Vec{x, y}); return sample.Height }
	want := gputest.Paint(width, height, func(col, row int) color.RGBA {
		x, y := float64(col)+0.5, float64(row)+0.5
		normal := c.Vec{heightAt(x-0.01, y) - heightAt(x+0.01, y), heightAt(x, y-0.01) - heightAt(x, y+0.01), 0.02 / 32}.Normalize()
		return color.RGBA{R: uint8(128 + 127.5*normal[0]), G: uint8(128 + 127.5*normal[1]), B: uint8(127.9 + 127.5*normal[2]), A: 255}
	})
	expect.Over(t, "the ripples' effect", worstGap(want, plain(want.RGBAAt(0, 0))), 40)
	expect.Under(t, "mean gap from differences of height", meanGap(s.shot(), want), 0.6)
	expect.Under(t, "worst gap from differences of height", worstGap(s.shot(), want), 8)
}

func TestNormalMapSetsTheWavelets(t *testing.T) {
	ridges := gputest.Paint(64, 64, func(x, _ int) color.RGBA {
		return color.RGBA{R: uint8(128.5 + 40*math.Sin(float64(x)*math.Pi/4)), G: 128, B: 250, A: 255}
	})
	s := newStage(t, plugin.Options{}, flatBed(1, c.Material{Detail: 0.1, DetailSize: 6, NormalMap: c.NewNormalMap(ridges)}))
	s.view.Debug = plugin.DebugNormals
	var across, along float64
	eachPixel(s.shot(), func(_, _ int, pixel color.RGBA) {
		across, along = across+math.Pow(float64(pixel.R)/127.5-1, 2), along+math.Pow(float64(pixel.G)/127.5-1, 2)
	})
	expect.Near(t, "RMS slope", math.Sqrt((across+along)/(width*height)), 0.1, 0.01)
	expect.Over(t, "slope across the ridges over that along them", across/along, 5)
}

func TestSpritesAreMirroredOnlyInWater(t *testing.T) {
	s := newStage(t, plugin.Options{}, c.Water{Shape: c.Rect(0, 0, 96, 128)})
	without := s.shot()
	s.view.Reflections = ebiten.NewImageFromImage(gputest.Paint(width, height, func(_, y int) color.RGBA {
		return color.RGBA{R: uint8(y / 64 * 255), A: uint8(y / 64 * 255)}
	}))
	with := s.shot()
	expect.Over(t, "red added under the sprite", float64(with.RGBAAt(48, 96).R)-float64(without.RGBAAt(48, 96).R), 30)
	expect.Equal(t, "clear water", with.RGBAAt(48, 30), without.RGBAAt(48, 30))
	expect.Equal(t, "land", with.RGBAAt(150, 96), sand(150, 96))
}

func TestSideOnSurfaceIsSamplesAndAntiAliased(t *testing.T) {
	rows := []string{"......", "~~~...", "~~~.~~", "~~~.~~"}
	s := newStage(t, plugin.Options{Space: c.SideOn(32)}, c.Water{
		Shape:    c.Cells(6, 4, 32, func(col, row int) bool { return rows[row][col] == '~' }),
		Material: c.Material{ShallowOpacity: 1, DeepOpacity: 1, Swell: 0.1},
	}).stir(40, 32)
	s.ground = plain(grey(255))
	picture, lowest, highest := s.shot(), 0.0, float64(height)
	for x := range width {
		covered := 0.0
		for y := range 110 {
			covered += 1 - float64(picture.RGBAAt(x, y).G)/255
		}
		sample, wet := s.Sample(c.Vec{float64(x) + 0.5, 120})
		if !wet {
			expect.Equal(t, "water in the wall", covered, 0)
			continue
		}
		expect.Near(t, "drawn surface", 110-covered, sample.Surface.Y(), 0.3)
		if x < 96 {
			lowest, highest = max(lowest, sample.Surface.Y()), min(highest, sample.Surface.Y())
		}
	}
	expect.Over(t, "range of the surface", lowest-highest, 3)
}

func TestSideOnMirrorsTheSceneAndThrowsDroplets(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.SideOn(32)}, c.Water{Shape: c.Everywhere(), Position: c.Vec{0, 64}, Material: c.Material{Reflection: 1}})
	s.ground = gputest.Paint(width, height, func(x, y int) color.RGBA {
		if x > 96 && y > 44 && y < 54 {
			return grey(255)
		}
		return grey(0)
	})
	picture := s.shot()
	expect.Over(t, "the bar's image", float64(picture.RGBAAt(150, 78).G), 90)
	expect.Equal(t, "over, under and beside it", [3]uint8{picture.RGBAAt(150, 68).G, picture.RGBAAt(150, 90).G, picture.RGBAAt(50, 78).G}, [3]uint8{})

	s.water.Get().Material, s.ground = c.Lake(), plain(grey(0))
	s.Splash(c.Vec{96, 64}, 2)
	for i, want := range []bool{true, false} {
		s.Update(0.3 + 2*float64(i))
		air := s.shot().Pix[:width*52*4]
		expect.Equal(t, "droplets in the air", slices.ContainsFunc(air, func(b uint8) bool { return b > 50 && b < 255 }), want)
	}
}

func TestPixelArtSnapsToTheWorldAndItsPalette(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: pool()}).stir(60, 40)
		s.ground = plain(grey(170))
		s.view.GeoM.Scale(2, 2)
		s.view.GeoM.Translate(-41, -31)
		palette := color.Palette{grey(170), color.RGBA{G: 60, B: 90, A: 255}, color.RGBA{R: 60, G: 130, B: 150, A: 255}, grey(240)}
		for _, art := range []plugin.PixelArt{{Size: 2, Palette: palette}, {Size: 2, Shades: 4}} {
			s.view.PixelArt = art
			picture, used, wrong := s.shot(), map[color.RGBA]bool{}, 0
			eachPixel(picture, func(x, y int, pixel color.RGBA) {
				used[pixel] = true
				if pixel != picture.RGBAAt(max((x+1)/4*4-1, 0), max((y+3)/4*4-3, 0)) {
					wrong++
				}
			})
			expect.Equal(t, "pixels unlike their block", wrong, 0)
			expect.Over(t, "colours", float64(len(used)), 2)
			for pixel := range used {
				expect.Equal(t, "an allowed colour", slices.Contains(art.Palette, color.Color(pixel)) || art.Shades > 0 && pixel.R%85+pixel.G%85+pixel.B%85 == 0, true)
			}
		}
	})
}

func TestPresetsMatchTheirGoldenImages(t *testing.T) {
	for name, material := range map[string]c.Material{"pond": c.Pond(), "lake": c.Lake(), "tropical": c.Tropical(), "swamp": c.Swamp()} {
		gputest.Golden(t, name, newStage(t, plugin.Options{}, c.Water{Shape: pool(), Material: material}).stir(60, 70).shot())
	}
	s := newStage(t, plugin.Options{Space: c.SideOn(32)}, c.Water{Shape: pool()}).stir(60, 32)
	gputest.Golden(t, "side-on", s.shot())
	s.view.Debug = plugin.DebugSlots
	gputest.Golden(t, "slots", s.shot())
}
