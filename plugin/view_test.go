package plugin_test

import (
	"image"
	"image/color"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func TestPatternIsFixedToTheWorld(t *testing.T) {
	material := c.Tropical()
	material.Refraction = 0 // it fades at the screen's edge, which is not fixed to the world
	s := newStage(t, plugin.Options{}, c.Water{Shape: pool(), Material: material}).stir(70, 70)
	s.Update(0.7) // until the droplets are down
	s.ground = plain(grey(180))
	want := s.shot()
	for name, move := range map[string]func(*ebiten.GeoM){
		"pan":    func(g *ebiten.GeoM) { g.Translate(-23, 11) },
		"turn":   func(g *ebiten.GeoM) { g.Rotate(math.Pi / 2); g.Translate(150, -30) },
		"mirror": func(g *ebiten.GeoM) { g.Scale(-1, 1); g.Translate(width, 0) },
		"zoom":   func(g *ebiten.GeoM) { g.Scale(3, 3); g.Translate(-150, -150) },
	} {
		s.view.GeoM.Reset()
		move(&s.view.GeoM)
		got, gap, count := s.shot(), 0.0, 0.0
		eachPixel(want, func(x, y int, pixel color.RGBA) {
			if screenX, screenY := s.view.GeoM.Apply(float64(x)+0.5, float64(y)+0.5); screenX > 0 && screenY > 0 && screenX < width && screenY < height {
				gap, count = gap+math.Abs(float64(got.RGBAAt(int(screenX), int(screenY)).G)-float64(pixel.G)), count+1
			}
		})
		expect.Under(t, name, gap/count, max(s.view.GeoM.Element(0, 0), 1)) // zooming in also sharpens it
	}
}

func TestDrawingChangesNothing(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		watched, unwatched := newStage(t, options, c.Water{Shape: pool()}), newStage(t, options, c.Water{Shape: pool()})
		watched.stir(60, 40).view.GeoM.Scale(0.3, 5)
		watched.shot()
		watched.view.GeoM.Reset()
		unwatched.stir(60, 40)
		want := unwatched.stir(90, 40).shot()
		expect.Equal(t, "gap between equal worlds", worstGap(watched.stir(90, 40).shot(), want), 0)
		watched.view = watched.NewView()
		expect.Equal(t, "gap from a second view", worstGap(watched.shot(), want), 0)
	})
}

// placed returns a copy of a picture whose corner is at some place in its texture.
func placed(t *testing.T, picture *image.RGBA, corner image.Point) *ebiten.Image {
	texture := ebiten.NewImageWithOptions(image.Rectangle{Min: corner.Mul(-1), Max: picture.Rect.Max}, &ebiten.NewImageOptions{Unmanaged: true})
	t.Cleanup(texture.Deallocate)
	part := texture.SubImage(picture.Rect).(*ebiten.Image)
	part.WritePixels(picture.Pix)
	return part
}

// The engine moves images about in its atlases, so two views in one frame seldom draw at the same place.
func TestThePlaceOfAnImageInItsTextureLeavesNoTrace(t *testing.T) {
	shelving := new3DStage(t, looking(c.Vec{0, 3, 0}, -0.2), shelvingSea(c.Ocean()))
	shelving.trace(withPost(-6, floorAt(-2, grey(200))))
	stages := []*stage{shelving}
	for _, space := range []c.Space{c.TopDown(32), c.SideOn(32), c.World3D(32)} {
		s := newStage(t, plugin.Options{Space: space}, c.Water{Shape: pool()}).burning(t, c.Lightning{}, c.Vec{60, 0, 60}, c.Vec{90, 90, 60})
		if space.Axes == c.AxesWorld3D {
			s.view.Camera, s.sky = looking(c.Vec{90, 60, 200}, -0.2), true
		}
		expect.NoError(t, s.SetWeather(c.Conditions{Cover: 0.8, Rain: 1}, 0))
		stages = append(stages, s)
	}
	for _, s := range stages {
		shot := func(corner image.Point) *image.RGBA {
			if depth := s.view.Depth.Image; depth != nil {
				s.view.Depth.Image = placed(t, gputest.Read(depth), corner)
			}
			target := placed(t, s.ground, corner)
			s.draw(target)
			return gputest.Read(target)
		}
		for i, corner := range []image.Point{{1, 3}, {334, 174}, {3801, 7}, {3801, 7}, {5, 3907}, {5, 3907}} {
			s.stir(60, 35)
			s.view.Quality = []plugin.Quality{plugin.QualityDefault, plugin.QualityLow}[i%2]
			expect.Equal(t, "gap", worstGap(shot(corner), shot(image.Point{})), 0)
		}
	}
}

// A view's buffers only grow, so their sizes depend on what it has shown before.
func TestAViewsPastLeavesNoTrace(t *testing.T) {
	for _, space := range []c.Space{c.TopDown(7), c.SideOn(7), c.World3D(7)} {
		s := newStage(t, plugin.Options{Space: space}, c.Water{Shape: pool(), Sea: c.Sea{WindSpeed: 4}}).stir(60, 40)
		aim := func(view *plugin.View, x, y float64) {
			view.GeoM.Reset()
			view.GeoM.Scale(x, y)
			view.GeoM.Rotate(0.1)
			if space.Axes == c.AxesWorld3D {
				view.Camera = looking(c.Vec{90, 30 * y, 150 * x}, -0.5)
			}
		}
		aim(s.view, 0.9, 1.1)
		want, ground := s.shot(), s.ground
		s.ground = image.NewRGBA(image.Rect(0, 0, 900, 700))
		for _, zoom := range [][2]float64{{0.3, 5}, {5, 6}, {4, 0.2}} {
			aim(s.view, zoom[0], zoom[1])
			s.shot()
		}
		s.ground = ground
		aim(s.view, 0.9, 1.1)
		expect.Equal(t, "gap from a new view", worstGap(s.shot(), want), 0)
	}
}

func TestASmallSeaUnderATurnedCameraLeavesFarLandAlone(t *testing.T) {
	const radius, runUp = 45.0, 5 * 3.0
	var outline []c.Point
	for corner := range 6 {
		sin, cos := math.Sincos(float64(corner) * math.Pi / 3)
		outline = append(outline, c.Point{radius * cos, radius * sin})
	}
	for turn := 0.2; turn < 3; turn += 0.4 {
		s := newStage(t, plugin.Options{Space: c.TopDown(3)}, c.Water{Shape: c.Polygon(outline), Depth: c.Shelf(2, 12), Sea: c.Sea{WindSpeed: 9, Fetch: 3000}})
		s.ground = gputest.Paint(500, 300, func(_, _ int) color.RGBA { return grey(180) })
		s.view.GeoM.Rotate(turn)
		s.view.GeoM.Scale(2, 1.1)
		s.view.GeoM.Translate(250, 150)
		toMap, near, far := s.view.GeoM, 0.0, 0
		toMap.Invert()
		eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
			switch {
			case pixel == grey(180):
			case math.Hypot(toMap.Apply(float64(x), float64(y))) > radius+runUp:
				far++
			default:
				near++
			}
		})
		expect.Over(t, "pixels of water", near, 10000)
		expect.Equal(t, "changed pixels beyond the run-up", far, 0)
	}
}

func TestEachWaterHasItsOwnMaterial(t *testing.T) {
	paint := func(x float64, fill color.RGBA) c.Water {
		return c.Water{Shape: c.Rect(x, 0, 100, 128), Material: c.Material{DeepColor: fill, ShallowOpacity: 1, DeepOpacity: 1}}
	}
	red, blue := color.RGBA{R: 200, A: 255}, color.RGBA{B: 200, A: 255}
	s := newStage(t, plugin.Options{}, paint(0, red), paint(60, blue))
	picture := s.shot()
	expect.Equal(t, "colours", [3]color.RGBA{picture.RGBAAt(24, 60), picture.RGBAAt(96, 60), picture.RGBAAt(180, 60)}, [3]color.RGBA{red, blue, sand(180, 60)})
	s.water.Get().Position[0] = math.NaN()
	s.Update(0)
	s.reports.Take(t, "Water.Position[0] is NaN")
	expect.Equal(t, "the good water", s.shot().RGBAAt(80, 60), red)
}

func TestBadViewIsReportedOnceAndDrawsNothing(t *testing.T) {
	for text, spoil := range map[string]func(*plugin.View){
		"singular":             func(v *plugin.View) { v.GeoM.Scale(1, 0) },
		"GeoM[2] is NaN":       func(v *plugin.View) { v.GeoM.Translate(math.NaN(), 0) },
		"PixelArt.Size is -1":  func(v *plugin.View) { v.PixelArt.Size = -1 },
		"PixelArt.Shades is 1": func(v *plugin.View) { v.PixelArt.Shades = 1 },
		"nil colour":           func(v *plugin.View) { v.PixelArt.Palette = make(color.Palette, 2) },
		"Debug is 99":          func(v *plugin.View) { v.Debug = 99 },
	} {
		s := newStage(t, plugin.Options{}, c.Water{Shape: pool()})
		spoil(s.view)
		s.shot()
		expect.Equal(t, "change", worstGap(s.shot(), s.ground), 0)
		s.reports.Take(t, text)
	}
	s := newStage(t, plugin.Options{}, c.Water{Shape: pool()})
	want := s.shot()
	s.view.Reflections = ebiten.NewImage(3, 3)
	expect.Equal(t, "gap from water without sprites", worstGap(s.shot(), want), 0)
	s.reports.Take(t, "View.Reflections is (3,3)")
	s.view.DrawWater(nil)
	s.reports.Take(t, "nil image")
}

func TestExtremeCamerasDrawWater(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Everywhere(), Position: c.Vec{0, -50}}).stir(0, -50)
		for _, zoom := range [][2]float64{{1e-5, 1e-5}, {1e5, 1e5}, {30, 0.01}, {-1, -1}} {
			s.view.GeoM.Reset()
			s.view.GeoM.Scale(zoom[0], zoom[1])
			s.view.GeoM.Rotate(0.8)
			s.view.GeoM.Translate(width/2, height/2)
			expect.Over(t, "the water's effect", meanGap(s.shot(), s.ground), 10)
		}
	})
}

// ownAllocations counts the allocations that Squall makes during work, leaving out the engine's.
func ownAllocations(work func()) int64 {
	count := func() (total int64) {
		runtime.GC()
		runtime.GC()
		n, _ := runtime.MemProfile(nil, true)
		records := make([]runtime.MemProfileRecord, 2*n+64)
		n, _ = runtime.MemProfile(records, true)
		for _, record := range records[:n] {
			for frames, more := runtime.CallersFrames(record.Stack()), true; more; {
				var frame runtime.Frame
				if frame, more = frames.Next(); strings.Contains(frame.Function, "/squall/") && !strings.Contains(frame.Function, "test") {
					total += record.AllocObjects
					break
				}
				more = more && !strings.Contains(frame.Function, "ebiten")
			}
		}
		return total
	}
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	before := count()
	work()
	return count() - before
}

func (s *stage) expectNoAllocations(t *testing.T, each func(tick int)) {
	t.Helper()
	if testing.Short() {
		t.Skip("does not depend on the driver")
	}
	screen := ebiten.NewImage(width, height)
	play := func(drawEvery int) {
		for tick := range 30 {
			each(tick)
			if s.Update(0.1); tick%drawEvery != 0 {
				continue
			}
			s.view.GeoM.Reset()
			s.view.GeoM.Translate(float64(-5*tick), 0)
			s.draw(screen)
			gputest.NextFrame()
		}
	}
	expect.Over(t, "allocations of making a shape", float64(ownAllocations(func() { pool() })), 0)
	for _, drawEvery := range []int{10, 10, 10, 10, 10, 1, 1} { // until the waves have spread as far as they go
		play(drawEvery)
	}
	expect.Equal(t, "allocations once warm", ownAllocations(func() { play(1) }), 0)
}

func TestWarmFrameAllocatesNothing(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Cells(40, 8, 16, func(col, row int) bool { return col%9 != 8 && row > 1 })})
		s.expectNoAllocations(t, func(tick int) { s.Splash(c.Vec{float64(40 + 5*tick), 40}, 1) })
	})
}

func TestCacheWarmsInSlices(t *testing.T) {
	var fresh plugin.Cache
	defer fresh.Close()
	slices := 0.0
	for done := 0.0; done < 1; slices++ {
		next := fresh.Warm()
		if next <= done {
			t.Fatalf("progress went from %v to %v", done, next)
		}
		done = next
	}
	expect.Over(t, "slices", slices, 8)
	expect.Equal(t, "progress after the end", fresh.Warm(), 1)
	water := c.Water{Shape: pool(), Sea: c.Sea{WindSpeed: 5}}
	expect.Equal(t, "gap to a cache that filled itself", worstGap(newStage(t, plugin.Options{Cache: &fresh}, water).shot(), newStage(t, plugin.Options{}, water).shot()), 0)
}
