package plugin_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func (s *stage) addStorm(t *testing.T, storm c.Storm) *stage {
	t.Helper()
	_, err := s.AddStorm(storm)
	expect.NoError(t, err)
	s.Update(0)
	return s
}

// addSoot adds a black layer 400 m wide with no billows, so that the picture shows its transmittance.
func (s *stage) addSoot(t *testing.T, density float64, heightsAt func(x, z float64) (float64, float64)) *stage {
	t.Helper()
	look := c.Cloud{Coverage: 1, BillowSize: 40, Density: density, Color: grey(0), Overhead: 1}
	_, err := s.AddCloudSea(c.CloudSea{Layer: c.LayerFunc(c.Area{X: -200, Y: -200, Width: 400, Height: 400}, 2.5, heightsAt), Cloud: look})
	expect.NoError(t, err)
	expect.NoError(t, s.SetLight(c.Light{SunElevation: 1}))
	s.Update(0)
	return s
}

func nothing(_, _ c.Vec) (float64, color.RGBA) { return math.Inf(1), grey(255) }

func TestSlabTransmitsByBeersLaw(t *testing.T) {
	for _, density := range []float64{0.004, 0.02, 0.05} {
		for metres, camera := range map[float64]c.Camera{
			40:              {Eye: c.Vec{0, 150, 0}},
			40 * math.Sqrt2: looking(c.Vec{0, -20, 50}, math.Pi/4),
			25:              {Eye: c.Vec{0, 35, 0}}, // inside
			39.999:          {},                     // from above, in 2D
		} {
			s := new3DStage(t, camera).addSoot(t, density, func(_, _ float64) (float64, float64) { return 10, 50 })
			if s.ground = plain(grey(255)); camera != (c.Camera{}) {
				s.trace(nothing)
			}
			expect.Near(t, "light through the slab", meanOf(s.shot(), image.Rect(95, 63, 97, 65))[1], 255*math.Exp(-density*metres), 2)
		}
	}
}

// The article's three cases, across two ridges of 40 m each that overlap on the screen.
func TestHullBoundsOverlappingRidges(t *testing.T) {
	ridges := func(_, z float64) (float64, float64) {
		return 0, 20 + 60*min(max(0.5+(20-math.Abs(math.Abs(z)-60))/30, 0), 1)
	}
	for eye, metres := range map[float64]float64{300: 80, 150: 80, 60: 60, 0: 40, -60: 20, -150: 0} {
		s := new3DStage(t, looking(c.Vec{0, 50, eye}, 0)).addSoot(t, 0.01, ridges)
		s.trace(nothing)
		expect.Near(t, "light through the ridges", meanOf(s.shot(), image.Rect(95, 63, 97, 65))[1], 255*math.Exp(-0.01*metres), 4)
	}
}

// Nothing of earlier frames may linger after a post sweeps by or the camera cuts, and clouds end at the scene's depth.
func TestOccludersLeaveNoTrailsAndNoHalo(t *testing.T) {
	stageAt := func() *stage {
		s := new3DStage(t, looking(c.Vec{0, 1, 0}, 0)).addStorm(t, c.Storm{Position: c.Vec{0, -900, -4000}, Height: 1800, RingSpeeds: []float64{0}})
		s.view.Quality = plugin.QualityLow
		return s
	}
	s := stageAt()
	for x := -2.0; x < 2; x += 0.37 {
		s.view.Camera = looking(c.Vec{x, 1, 0}, 0)
		s.trace(withPost(-5, nothing))
		eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
			if s.ground.RGBAAt(x, y).G == 0 {
				expect.Equal(t, "the post", pixel, s.ground.RGBAAt(x, y))
			} else if y == 64 && x > 70 && x < 120 {
				expect.Under(t, "the cloud beside it", float64(pixel.R), 250)
			}
		})
		s.Update(0)
	}
	fresh := stageAt()
	for _, each := range []*stage{s, fresh} {
		each.view.Camera = looking(c.Vec{700, 300, -900}, -0.2)
		each.trace(nothing)
	}
	expect.Equal(t, "gap to a fresh view, just after a cut", worstGap(s.shot(), fresh.shot()), 0)
}

func TestCloudsPassBehindThingsThinnerThanTheirRays(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 1, 0}, 0)).addStorm(t, c.Storm{Position: c.Vec{0, -900, -4000}, Height: 1800, RingSpeeds: []float64{0}})
	s.view.Quality = plugin.QualityLow
	for _, x := range []float64{0.5, 1.5} { // the post is one pixel wide
		s.view.Camera.Eye[0], s.view.Camera.Target[0] = x/4, x/4
		s.trace(func(eye, ray c.Vec) (float64, color.RGBA) {
			if math.Abs(eye.X()+33*ray.X()) < 0.12 {
				return 33, grey(0)
			}
			return nothing(eye, ray)
		})
		column := 95 - int(x)
		expect.Equal(t, "the post is there", s.ground.RGBAAt(column, 64), grey(0))
		expect.Under(t, "cloud over it", float64(s.shot().RGBAAt(column, 64).G), 2)
	}
}

func smallSupercell() c.Storm {
	storm := c.Supercell()
	storm.Width, storm.Height, storm.RingWidth, storm.Cloud.Overhead = 150, 45, 14, 1
	return storm
}

// Annuli that wound up would make the picture rougher with time.
func TestCloudsSurviveDistanceTimeAndSubImages(t *testing.T) {
	measure := func(out, clock float64) (least, most, roughness float64) {
		s, storm := newStage(t, plugin.Options{Space: c.World3D(1), Clock: clock}), smallSupercell()
		storm.Position = c.Vec{out, 0, out}
		s.addStorm(t, storm).view.Camera = c.Camera{Eye: c.Vec{out, 170, out + 40}, Target: storm.Position}
		s.sky = true
		return s.motion(4, 0.25)
	}
	expectSameFarAndLate(t, 1, measure)
	s := new3DStage(t, looking(c.Vec{0, 1, 190}, 0.1), openSea(4)).addStorm(t, smallSupercell())
	s.addSoot(t, 0.01, func(_, _ float64) (float64, float64) { return 5, 20 }).trace(withPost(185, nothing))
	expectSameOnSubImages(t, s)
}

func TestAnnuliTurnAtTheirOwnSpeedsWithNoSeam(t *testing.T) {
	storm := c.Storm{Width: 128, Height: 14, RingSpeeds: []float64{math.Pi / 2, math.Pi / 2, 0}, RingWidth: 20, Twist: 0.3}
	storm.Position, storm.Cloud = c.Vec{64, 64, 5}, c.Cloud{Coverage: 0.5, Erosion: 0.4, Density: 0.15, Color: grey(0), Overhead: 1}
	s := newStage(t, plugin.Options{Space: c.TopDown(1)}).addStorm(t, storm)
	s.ground = plain(grey(255))
	before := s.shot()
	s.Update(1)
	after := s.shot()
	var inner, outer, unturned float64
	var steps, counts [64]float64
	eachPixel(after, func(x, y int, pixel color.RGBA) {
		gap := func(picture *image.RGBA, x, y int) float64 {
			return math.Abs(float64(pixel.G) - float64(picture.RGBAAt(x, y).G))
		}
		radius := math.Hypot(float64(x)-63.5, float64(y)-63.5)
		switch {
		case radius < 19:
			inner, unturned = inner+gap(before, y, 127-x), unturned+gap(before, x, y)
		case radius > 42 && radius < 46:
			outer += gap(before, x, y)
		}
		if radius < 56 {
			steps[int(radius/2)] += gap(after, x+1, y) + gap(after, x, y+1)
			counts[int(radius/2)]++
		}
	})
	expect.Under(t, "the inner annuli's change once turned back, over that without", inner/unturned, 0.15)
	expect.Under(t, "the still annulus's change, likewise", outer/unturned, 0.05)
	for _, seam := range []int{10, 20} {
		mean := func(band int) float64 { return (steps[band] + steps[band-1]) / (counts[band] + counts[band-1]) }
		expect.Under(t, "roughness where annuli meet, over that beside", mean(seam)/max(mean(seam-2), mean(seam+2)), 1.4)
	}
}

func TestCloudsShadeTheGroundAndShowInTheWater(t *testing.T) {
	storm := c.Storm{Position: c.Vec{0, 60, -100}, Width: 80, Height: 20, RingSpeeds: []float64{0}, Cloud: c.Cloud{Coverage: 1, Shadow: 0.5, Color: color.RGBA{R: 255}}}
	s := new3DStage(t, looking(c.Vec{0, 40, 0}, -0.55)).addStorm(t, storm)
	expect.NoError(t, s.SetLight(c.Light{SunElevation: math.Pi / 4, SunAzimuth: math.Pi / 2, Sun: grey(255), Zenith: color.RGBA{B: 255}, Horizon: color.RGBA{B: 255}}))
	s.trace(floorAt(0, grey(200)))
	at := func(picture *image.RGBA, p c.Vec) color.RGBA {
		pixel, _ := s.sight().ToScreen(p)
		return picture.RGBAAt(int(pixel[0]), int(pixel[1]))
	}
	picture := s.shot()
	expect.Near(t, "the shadow, 60 m from the sun", float64(at(picture, c.Vec{-60, 0, -100}).G), 100, 6)
	expect.Equal(t, "sunlit ground", at(picture, c.Vec{30, 0, -100}), grey(200))

	_, err := s.AddWater(c.Water{Shape: c.Everywhere(), Position: c.Vec{0, 39, 0}, Material: c.Material{Reflection: 1, FresnelFloor: 1}})
	expect.NoError(t, err)
	picture = s.shot()
	expect.Over(t, "blue of the sky's image, over that of the red cloud's", float64(at(picture, c.Vec{0, -60, -100}).B)-float64(at(picture, c.Vec{0, 12, -100}).B), 100)
}

func TestCloudsUnderTheEyeHideTheSeaWithoutDepth(t *testing.T) {
	s := new3DStage(t, c.Camera{Eye: c.Vec{0, 150, 0}}, c.Water{Shape: c.Everywhere(), Material: glass()})
	s.addSoot(t, 0.02, func(_, _ float64) (float64, float64) { return 10, 50 }).ground = plain(grey(255))
	expect.Near(t, "light through the cloud", meanOf(s.shot(), image.Rect(95, 63, 97, 65))[1], 255*math.Exp(-0.8), 2)
}

func TestSideOnStormsAreBehindAndFogIsInFront(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.SideOn(1)})
	s.ground = plain(grey(255))
	s.addStorm(t, c.Storm{Position: c.Vec{96, 50}, Width: 150, Height: 40, RingSpeeds: []float64{0}, Cloud: c.Cloud{Coverage: 1, Color: color.RGBA{R: 255}}})
	s.addSoot(t, 0.002, func(_, _ float64) (float64, float64) { return -125, -90 })
	picture := s.shot()
	expect.Equal(t, "the scene before the storm", picture.RGBAAt(96, 30), grey(255))
	expect.Near(t, "the scene behind 400 m of fog", float64(picture.RGBAAt(96, 108).G), 255*math.Exp(-0.8), 3)
	expect.NoError(t, s.SetLight(c.Daylight()))
	s.sky = true
	backdrop := s.shot().RGBAAt(96, 30)
	expect.Over(t, "the storm's red over its blue, on the sky", float64(backdrop.R)-float64(backdrop.B), 30)
}

func TestPaintingShowsAtOnce(t *testing.T) {
	s := new3DStage(t, c.Camera{Eye: c.Vec{0, 300, 0}})
	s.trace(nothing)
	sea, err := s.AddCloudSea(c.CloudSea{Layer: c.LayerFunc(c.Area{X: -200, Y: -200, Width: 400, Height: 400}, 4, func(_, _ float64) (float64, float64) { return 0, 60 })})
	expect.NoError(t, err)
	s.Update(0)
	before := s.shot()
	sea.Get().Layer, err = sea.Get().Layer.Painted(c.Brush{Stroke: c.Erase, Radius: 50, Amount: 1})
	expect.NoError(t, err)
	s.Update(0)
	after := s.shot()
	expect.Equal(t, "the hole, before and after", [2]bool{before.RGBAAt(96, 64) == grey(255), after.RGBAAt(96, 64) == grey(255)}, [2]bool{false, true})
	expect.Equal(t, "cloud far from it", after.RGBAAt(170, 64), before.RGBAAt(170, 64))
}

func TestCloudsMatchTheirGoldenImage(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, -9, 150}, 0.2)).addStorm(t, smallSupercell())
	s.sky = true
	gputest.Golden(t, "supercell", s.shot())
}
