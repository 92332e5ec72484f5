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

const swellHeight = 2.5

// breakingBeach returns a view from the shallows of a swell that comes in along +Z, at a time when a lip is in the air.
func breakingBeach(t *testing.T) *stage {
	s := new3DStage(t, looking(c.Vec{0, 2.5, -20}, -0.05), c.Water{
		Shape: c.Everywhere(), Material: c.Ocean(), Sea: c.Sea{Swell: c.Swell{Height: swellHeight, Period: 8, Direction: math.Pi / 2}},
		Depth: c.DepthFunc(c.Area{X: -150, Y: -200, Width: 300, Height: 220}, 4, func(_, z float64) float64 { return -0.075 * z }),
	})
	s.ground = image.NewRGBA(image.Rect(0, 0, 640, 360))
	s.Update(7)
	return s
}

// overhang returns how many pixels show water that is well over Sample's surface.
func (s *stage) overhang() (pixels float64) {
	surface := s.surface()
	eachPixel(s.ground, func(x, y int, _ color.RGBA) {
		if at, wet := surface(x, y); wet && x%2+y%2 == 0 && at.Sub(s.view.Camera.Eye).Len() < 40 {
			if sample, _ := s.Sample(at); at.Y()-sample.Height > 0.15*swellHeight {
				pixels += 4
			}
		}
	})
	return pixels
}

func TestBreakersThrowALipOverTheWaterThatSampleGives(t *testing.T) {
	s := breakingBeach(t)
	s.ground = image.NewRGBA(image.Rect(0, 0, 1080, 1080))
	expect.Over(t, "pixels of lip", s.overhang(), 1500)
	lipped := s.surface()
	s.view.Debug = plugin.DebugHeight // which draws what lies under it
	bare, squares, worst, count := s.surface(), 0.0, 0.0, 0.0
	eachPixel(s.ground, func(x, y int, _ color.RGBA) {
		lip, _ := lipped(x, y)
		under, wet := bare(x, y)
		if !wet || lip == under || under.Sub(s.view.Camera.Eye).Len() > 25 {
			return
		}
		expect.Over(t, "the lip's lead on the water behind it", lip.Z()-under.Z(), -0.3)
		sample, _ := s.Sample(under)
		miss := (under.Y() - sample.Height) * sample.Normal.Y() / swellHeight // square to the face
		squares, worst, count = squares+miss*miss, max(worst, math.Abs(miss)), count+1
	})
	t.Logf("under %.0f pixels of lip: RMS %.2f%% of Hs, worst %.2f%%", count, 100*math.Sqrt(squares/count), 100*worst)
	expect.Under(t, "worst error over Hs", worst, 0.02)
	s.view.Debug, s.view.Quality = 0, plugin.QualityLow
	expect.Under(t, "pixels of lip at low quality", s.overhang(), 500)
}

func TestTheGamesSceneHidesLipsAndSpray(t *testing.T) {
	s, magenta := breakingBeach(t), color.RGBA{R: 255, B: 255, A: 255}
	s.trace(func(_, ray c.Vec) (float64, color.RGBA) {
		if math.Mod(ray.X()+9, 0.2) < 0.1 {
			return 1, magenta
		}
		return math.Inf(1), grey(200)
	})
	for range 4 {
		s.Update(0.7)
		eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
			if s.ground.RGBAAt(x, y) == magenta && pixel != magenta {
				t.Fatalf("the bar at (%d, %d) is %v", x, y, pixel)
			}
		})
	}
}

// Whatever appears or vanishes at once changes a small part of the picture far more in one frame than in those beside it.
func TestSurfAndGaleDoNotPop(t *testing.T) {
	gale := new3DStage(t, looking(c.Vec{0, 11, 0}, -0.1), openSea(21))
	for name, s := range map[string]*stage{"surf": breakingBeach(t), "gale": gale} {
		s.ground = gputest.Paint(256, 144, func(_, _ int) color.RGBA { return grey(120) })
		var frames [4]*image.RGBA
		worst := 0.0
		for frame := range 130 {
			s.Update(1.0 / 60)
			s.view.Camera = looking(s.view.Camera.Eye.Add(c.Vec{0.03, 0, 0.01}), -0.08)
			if frames = [4]*image.RGBA{frames[1], frames[2], frames[3], gputest.Shrink(s.shot(), 8)}; frame < 3 {
				continue
			}
			eachPixel(frames[0], func(x, y int, _ color.RGBA) {
				step := func(i int) float64 {
					return math.Abs(float64(frames[i+1].RGBAAt(x, y).R) - float64(frames[i].RGBAAt(x, y).R))
				}
				worst = max(worst, step(1)-2*max(step(0), step(2)))
			})
		}
		t.Logf("%s: %.0f", name, worst)
		expect.Under(t, name+": the greatest lone step of a block of 8×8, in bytes", worst, 20)
	}
}

// inTheAir returns the light that spray adds over the horizon of a level camera, in whole white pixels.
func (s *stage) inTheAir(eye c.Vec) (sum float64) {
	s.view.Camera, s.ground = looking(eye, 0), gputest.Paint(320, 180, func(_, _ int) color.RGBA { return grey(0) })
	surface := s.surface()
	eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
		if _, wet := surface(x, min(y+2, 179)); !wet && y < 88 {
			sum += float64(pixel.G) / 255
		}
	})
	return sum
}

func TestWhatThrowsSpray(t *testing.T) {
	most := func(s *stage, eye c.Vec, move func()) (most float64) {
		for range 16 {
			for range 10 {
				move()
				s.Update(0.05)
			}
			most = max(most, s.inTheAir(eye))
		}
		return most
	}
	rest := func() {}
	expect.Equal(t, "a breeze", most(new3DStage(t, c.Camera{}, openSea(12)), c.Vec{0, 2.6, 0}, rest), 0)
	expect.Over(t, "a gale", most(new3DStage(t, c.Camera{}, openSea(22)), c.Vec{0, 6.5, 0}, rest), 5)
	expect.Over(t, "breakers", most(breakingBeach(t), c.Vec{0, 2, -15}, rest), 40)

	rock := new3DStage(t, c.Camera{}, openSea(12))
	_, err := rock.AddSolid(c.Solid{Shape: c.Rect(-2, -14, 4, 4)})
	expect.NoError(t, err)
	expect.Over(t, "a breeze on a rock", most(rock, c.Vec{0, 2.6, 0}, rest), 20)
	cliff := openSea(9)
	cliff.Shape = c.Rect(-300, -300, 303, 400)
	expect.Over(t, "on a cliff", most(new3DStage(t, c.Camera{}, cliff), c.Vec{0, 2, 0}, rest), 20)

	for speed, sprays := range map[float64]bool{0.5: false, 9: true} {
		s := new3DStage(t, c.Camera{}, openSea(0))
		boat, err := s.AddBody(c.Body{Position: c.Vec{-4 * speed, 0, -9}, Size: c.Vec{6, 1, 2.4}})
		expect.NoError(t, err)
		thrown := most(s, c.Vec{0, 0.4, 0}, func() { boat.Get().Position[0] += speed * 0.05 })
		expect.Equal(t, "a bow throws any", thrown > 3, sprays)
	}
}

func TestCloudGoesBehindSpray(t *testing.T) {
	s := breakingBeach(t)
	s.view.Camera = looking(c.Vec{0, 1.5, -24}, 0.1)
	s.trace(func(_, _ c.Vec) (float64, color.RGBA) { return math.Inf(1), grey(0) })
	expect.NoError(t, s.SetWeather(c.Conditions{Cover: 1}, 0))
	brightest := 0.0
	for range 8 {
		s.Update(0.6)
		surface, count := s.surface(), 0.0
		eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
			if _, wet := surface(x, min(y+3, 359)); !wet && pixel.G > 175 {
				count++
			}
		})
		brightest = max(brightest, count)
	}
	expect.Over(t, "white pixels against the overcast", brightest, 2000)
}

func TestANarrowlyShadedSeaKeepsTheGamesEdges(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 3, 0}, -0.2), shelvingSea(c.Ocean()))
	s.ground = image.NewRGBA(image.Rect(0, 0, 601, 900))
	s.trace(withPost(-6, floorAt(-30, grey(200))))
	narrow, magenta := s.shot(), color.RGBA{R: 255, B: 255, A: 255}
	eachPixel(narrow, func(x, y int, pixel color.RGBA) {
		post, beside := s.ground.RGBAAt(x, y) == magenta, s.ground.RGBAAt(x-1, y) == magenta || s.ground.RGBAAt(x+1, y) == magenta
		if post != (pixel == magenta) || beside && !post && int(pixel.R) > int(pixel.G)+40 {
			t.Fatalf("(%d, %d) is %v over %v", x, y, pixel, s.ground.RGBAAt(x, y))
		}
	})
	target := placed(t, s.ground, image.Pt(37, 19))
	s.draw(target)
	expect.Equal(t, "gap at another place in a texture", worstGap(gputest.Read(target), narrow), 0)
	s.view.Quality = plugin.QualityHigh
	expect.Under(t, "gap from high quality", meanGap(narrow, s.shot()), 5)
}
