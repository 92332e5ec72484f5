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

func TestTransmittanceIn3DIsPureWaters(t *testing.T) {
	for _, givesDepth := range []bool{false, true} {
		water := c.Water{Shape: c.Everywhere(), Depth: c.Shelf(5, 0), Material: c.Material{Absorption: [3]float64{0.340, 0.0565, 0.00922}}}
		s := new3DStage(t, c.Camera{Eye: c.Vec{0, 9, 0}}, water)
		if givesDepth {
			s.water.Get().Depth = c.Shelf(1, 0)
			s.Update(0)
			s.trace(floorAt(-5, grey(255)))
		}
		s.view.Debug = plugin.DebugTransmittance
		for i, got := range meanOf(s.shot(), image.Rect(95, 63, 97, 65)) {
			expect.Near(t, "light left after 5 m", got, 255*[3]float64{0.183, 0.754, 0.955}[i], 1.5)
		}
	}
}

// tetra3d's depth starts behind the eye.
func TestDepthMayStartBehindTheEye(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 3, 0}, -0.6), c.Water{Shape: c.Everywhere(), Material: c.Tropical()})
	s.trace(floorAt(-1, grey(200)))
	want := s.shot()
	s.view.Depth.Near = -40
	s.trace(floorAt(-1, grey(200)))
	expect.Over(t, "the water's effect", meanGap(want, s.ground), 10)
	expect.Under(t, "gap from a range that starts ahead", meanGap(s.shot(), want), 0.05)
}

func TestReflectanceIn3DIsFresnels(t *testing.T) {
	for degrees, want := range map[float64]float64{0: 0.0204, 60: 0.0597, 80: 0.348} {
		s := new3DStage(t, looking(c.Vec{0, 5, 0}, (degrees-90)*math.Pi/180), c.Water{Shape: c.Everywhere(), Material: c.Material{Reflection: 1}})
		s.view.Debug = plugin.DebugReflectance
		expect.Near(t, "reflectance", meanOf(s.shot(), image.Rect(95, 63, 97, 65))[1], 255*want, 3)
	}
}

func shelvingSea(material c.Material) c.Water {
	return c.Water{
		Shape: c.Everywhere(), Material: material, Sea: c.Sea{WindSpeed: 8, WindDirection: 4},
		Depth: c.DepthFunc(c.Area{X: -80, Y: -110, Width: 160, Height: 160}, 0.5, func(x, z float64) float64 { return (math.Hypot(x+12, z+34) - 14) / 8 }),
	}
}

// Boats float on what Sample returns, so that must be the surface that is drawn.
func TestSurfaceIn3DIsSamples(t *testing.T) {
	const significantHeight = 1.365
	s := new3DStage(t, looking(c.Vec{0, 7, 8}, -0.55), shelvingSea(glass()))
	s.ground = image.NewRGBA(image.Rect(0, 0, 1280, 720))
	s.sail(t, c.Vec{12, 0, 0}, c.Vec{-4, 0, -1}, 4)
	s.Splash(c.Vec{3, 0, 1}, 8)
	s.Update(0.9)
	s.view.Debug = plugin.DebugHeight // which has no lips
	surface := s.surface()
	var squares, worst, count float64
	for i := 0; count < 1000; i++ {
		at, wet := surface(i*7919%1280, i*i%719)
		if !wet {
			continue
		}
		if sample, _ := s.Sample(at); sample.Depth > 0.5 && at.Sub(s.view.Camera.Eye).Len() < 30 {
			miss := (at.Y() - sample.Height) / significantHeight
			squares, worst, count = squares+miss*miss, max(worst, math.Abs(miss)), count+1
		}
	}
	t.Logf("RMS %.2f%% of Hs, worst %.2f%%", 100*math.Sqrt(squares/count), 100*worst)
	expect.Under(t, "RMS error over Hs", math.Sqrt(squares/count), 0.01)
	expect.Under(t, "worst error over Hs", worst, 0.02)
}

func TestCrestsHideWhatIsBehindAndBreakTheHorizon(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{}, 0), openSea(14))
	s.ground = image.NewRGBA(image.Rect(0, 0, 640, 360))
	const troughs = 5
	var overHorizon, agree, count float64
	for range troughs {
		for under, _ := s.Sample(c.Vec{}); under.Height > -0.8; under, _ = s.Sample(c.Vec{}) {
			s.Update(0.25)
		}
		surface, sight := s.surface(), s.sight()
		for i := range 600 {
			x, y := i*37%640, 140+i*11%120
			at, wet := surface(x, y)
			want, hit := s.Raycast(sight.Eye, sight.Ray(centreOf(x, y)))
			if wet && y < 178 {
				overHorizon++
			}
			if count++; wet == hit && (!wet || at.Sub(want.Surface).Len() < 0.3+0.1*at.Len()) {
				agree++
			}
		}
		s.Update(5)
	}
	expect.Over(t, "pixels of water over the horizon", overHorizon/troughs, 30)
	expect.Over(t, "share that show the first crossing", agree/count, 0.95)
}

func TestBoundedWatersIn3DCoverTheirShapes(t *testing.T) {
	moat := c.Polygon([]c.Point{{-6, -14}, {5, -16}, {7, -3}, {-4, -5}}, []c.Point{{-1, -10}, {2, -10}, {0, -7}})
	for _, camera := range []c.Camera{looking(c.Vec{0, 6, 3}, -0.5), {Eye: c.Vec{1, 18, -9}, Target: c.Vec{1, 0, -9}}, {Eye: c.Vec{4, 3, -6}, Target: c.Vec{0, 0, -9}, Up: c.Vec{1, 1, 0}}} {
		s := new3DStage(t, camera, c.Water{Shape: moat}, c.Water{Shape: c.Rect(1, -13, 3, 2), Position: c.Vec{0, 1, 0}})
		surface, sight, picture := s.surface(), s.sight(), s.shot()
		var wrong, water float64
		eachPixel(picture, func(x, y int, pixel color.RGBA) {
			want, hit := s.Raycast(sight.Eye, sight.Ray(centreOf(x, y)))
			at, wet := surface(x, y)
			switch {
			case hit != wet || wet && at.Sub(want.Surface).Len() > 0.02:
				wrong++
			case wet:
				water++
			default:
				expect.Equal(t, "land", pixel, s.ground.RGBAAt(x, y))
			}
		})
		expect.Under(t, "wrong pixels over those of water", wrong/water, 0.015)
	}
}

func TestHillsOfTheHeightMapHideTheSea(t *testing.T) {
	wall := c.DepthFunc(c.Area{X: -50, Y: -60, Width: 100, Height: 70}, 0.5, func(_, z float64) float64 { return min(math.Abs(z+20)-3, 2) })
	s := new3DStage(t, looking(c.Vec{0, 6, 0}, -0.2), c.Water{Shape: c.Everywhere(), Depth: wall})
	surface := s.surface()
	for z, want := range map[float64]bool{-14: true, -20: false, -30: false, -50: true} { // the ridge's shadow ends at −40
		pixel, _ := s.sight().ToScreen(c.Vec{0, 0, z})
		_, wet := surface(int(pixel[0]), int(pixel[1]))
		expect.Equal(t, "water shows", wet, want)
	}
}

// Only the post in front and the screen's border have red, so none may show in the water.
func TestRefractionIn3DFetchesOnlyTheBed(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 3, 0}, -0.7), c.Water{Shape: c.Everywhere(), Material: rough()})
	s.trace(withPost(-2.5, floorAt(-3, color.RGBA{})))
	inside := image.Rect(0, 0, width, height).Inset(1)
	eachPixel(s.ground, func(x, y int, pixel color.RGBA) {
		if !image.Pt(x, y).In(inside) {
			s.ground.SetRGBA(x, y, color.RGBA{R: 200, B: 200, A: 255})
		} else if pixel.R == 0 {
			s.ground.SetRGBA(x, y, color.RGBA{G: uint8((x + y) / 4 % 2 * 255), B: 200, A: 255})
		}
	})
	picture, faults := s.shot(), 0
	eachPixel(picture, func(x, y int, pixel color.RGBA) {
		before := s.ground.RGBAAt(x, y)
		if before.R == 255 && pixel != before || before.R == 0 && image.Pt(x, y).In(inside.Inset(1)) && pixel.R > 1 || pixel.B < 199 {
			faults++
		}
	})
	expect.Over(t, "refraction's effect", meanGap(picture, s.ground), 10)
	expect.Equal(t, "leaks, streaks and holes", faults, 0)
}

func TestWaterMirrorsTheSceneFromTheScreenOrTheGamesPicture(t *testing.T) {
	for _, ownPicture := range []bool{false, true} {
		s := new3DStage(t, looking(c.Vec{0, 1.5, 0}, -0.1), c.Water{Shape: c.Everywhere(), Material: c.Material{Reflection: 1, FresnelFloor: 1}})
		expect.NoError(t, s.SetLight(c.Light{SunElevation: -1}))
		scene := withPost(-8, floorAt(-9, color.RGBA{}))
		if camera := s.view.Camera; ownPicture {
			s.view.Camera = camera.Mirrored(0)
			s.trace(withPost(-8, func(_, _ c.Vec) (float64, color.RGBA) { return math.Inf(1), color.RGBA{} }))
			s.view.Camera, s.view.Reflections, scene = camera, ebiten.NewImageFromImage(s.ground), floorAt(-9, grey(0))
		}
		s.trace(scene)
		picture := s.shot()
		for image, want := range map[c.Vec]bool{{0, -1.1, -8}: true, {0, -2.7, -8}: false, {1.2, -1.1, -8}: false} {
			pixel, _ := s.sight().ToScreen(image)
			expect.Equal(t, "the post's image shows", picture.RGBAAt(int(pixel[0]), int(pixel[1])).R > 200, want)
		}
	}
}

func TestSkyImagesFaceTheRightWay(t *testing.T) {
	faces := []c.Vec{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 1}}
	shade := func(d c.Vec) color.RGBA {
		return color.RGBA{R: uint8(128 + 120*d[0]), G: uint8(128 + 120*d[1]), B: uint8(128 + 120*d[2]), A: 255}
	}
	for name, sky := range map[string]*image.RGBA{
		"row":    gputest.Paint(96, 16, func(x, _ int) color.RGBA { return shade(faces[x/16]) }),
		"column": gputest.Paint(16, 96, func(_, y int) color.RGBA { return shade(faces[y/16]) }),
		"panorama": gputest.Paint(128, 64, func(x, y int) color.RGBA {
			bearing, down := (float64(x)-63.5)*math.Pi/64, (float64(y)+0.5)*math.Pi/64
			return shade(c.Vec{math.Sin(bearing) * math.Sin(down), math.Cos(down), -math.Cos(bearing) * math.Sin(down)})
		}),
	} {
		s := new3DStage(t, c.Camera{})
		s.sky, s.view.Sky = true, ebiten.NewImageFromImage(sky)
		for _, way := range faces {
			s.view.Camera.Target = way
			expect.Under(t, name, worstGap(plain(s.shot().RGBAAt(96, 64)), plain(shade(way))), 5)
		}
		_, err := s.AddWater(c.Water{Shape: c.Everywhere(), Material: c.Material{Reflection: 1, FresnelFloor: 1}})
		expect.NoError(t, err)
		s.view.Camera = c.Camera{Eye: c.Vec{0, 5, 0}}
		expect.Under(t, name+" in the water", worstGap(plain(s.shot().RGBAAt(96, 64)), plain(shade(faces[2]))), 5)
	}
}

func TestWaterlineSplitsThePictureCleanly(t *testing.T) {
	murk := c.Material{Absorption: [3]float64{9}, DeepColor: color.RGBA{B: 200}, ShallowOpacity: 1, DeepOpacity: 1}
	last := -1.0
	for height := -0.06; height < 0.07; height += 0.02 {
		s := new3DStage(t, looking(c.Vec{0, height, 0}, 0), c.Water{Shape: c.Everywhere(), Depth: c.Shelf(9, 0), Material: murk})
		s.ground = plain(color.RGBA{R: 255, A: 255})
		expect.NoError(t, s.SetLight(c.Light{Ambient: grey(255)}))
		picture, air := s.shot(), 0.0
		for y := range picture.Rect.Dy() {
			if air += float64(picture.RGBAAt(96, y).R) / 255; float64(y) > air+2 {
				expect.Under(t, "air under the waterline", float64(picture.RGBAAt(96, y).R), 130)
			}
		}
		// The line is where the surface cuts a ball of 0.2 m round the eye, or else the horizon.
		expect.Near(t, "rows of air", air, 64+s.sight().Focal*min(height, 0)/math.Sqrt(0.04-height*height), 1.5)
		expect.Over(t, "air as the eye rises", air, last-0.5)
		last = air
	}
}
