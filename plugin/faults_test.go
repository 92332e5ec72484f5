package plugin_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// motion returns the least and the greatest change between frames, and the mean roughness of one.
func (s *stage) motion(frames int, dt float64) (least, most, roughness float64) {
	least = math.Inf(1)
	last := s.shot()
	for range frames {
		s.Update(dt)
		next := s.shot()
		least, most, last = min(least, meanGap(last, next)), max(most, meanGap(last, next)), next
	}
	for i := 8; i < len(last.Pix); i++ {
		roughness += math.Abs(float64(last.Pix[i]) - 2*float64(last.Pix[i-4]) + float64(last.Pix[i-8]))
	}
	return least, most, roughness / float64(len(last.Pix))
}

// expectSameFarAndLate compares the motion at the start with that 1,000 km out, and 30 days on.
func expectSameFarAndLate(t *testing.T, perMetre float64, measure func(out, clock float64) (least, most, roughness float64)) {
	t.Helper()
	wantLeast, wantMost, wantRoughness := measure(0, 0)
	for _, far := range [][2]float64{{1e6 * perMetre, 0}, {0, 30 * 86400}} {
		least, most, roughness := measure(far[0], far[1])
		expect.Near(t, "least change", least/wantLeast, 1, 0.3)
		expect.Near(t, "most change", most/wantMost, 1, 0.3)
		expect.Near(t, "roughness", roughness/wantRoughness, 1, 0.3)
	}
}

// Large positions and times lose precision in a shader's float32, and water would step or smear.
func TestFarOutAndLateIsAsSmoothAsTheStart(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		measure := func(out, clock float64) (least, most, roughness float64) {
			options.Clock = clock
			s := newStage(t, options, c.Water{Shape: c.Rect(out-400, out+20, 900, 900)})
			s.view.GeoM.Translate(-out, -out)
			s.ground = plain(grey(180))
			return s.stir(out+70, out+30).motion(8, 1.0/60)
		}
		expectSameFarAndLate(t, 32, measure)
	})
}

// Every layer's time wraps at least once in this run.
func TestPatternsWrapWithoutAJump(t *testing.T) {
	material := c.Lake()
	material.DetailSize, material.DetailSpeed = 3, 1
	s := newStage(t, plugin.Options{Clock: 30 * 86400}, flatBed(1, material))
	s.ground = plain(grey(180))
	least, most, _ := s.motion(400, 0.03)
	expect.Under(t, "most change over least", most/least, 1.6)
}

func rough() c.Material {
	return c.Material{Refraction: 100, MaxRefraction: 1, Detail: 1, DetailSize: 5}
}

// The land is magenta and the bed is green, so any red in the water came from the land.
func TestRefractionNeverFetchesLand(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		for _, zoom := range []float64{1, 3} {
			s := newStage(t, options, c.Water{Shape: pool(), Depth: c.Shelf(9, 0), Material: rough()}).stir(100, 60)
			s.view.GeoM.Translate(-96, -64)
			s.view.GeoM.Scale(zoom, zoom)
			s.view.GeoM.Rotate(0.3 * (zoom - 1))
			s.view.GeoM.Translate(96, 64)
			toMap := s.view.GeoM
			toMap.Invert()
			s.ground = gputest.Paint(width, height, func(x, y int) color.RGBA {
				mapX, mapY := toMap.Apply(float64(x)+0.5, float64(y)+0.5)
				if _, wet := s.Sample(c.Vec{mapX, mapY}); wet {
					return color.RGBA{G: uint8(100 + x%9*16), A: 255}
				}
				return color.RGBA{R: 255, B: 255, A: 255}
			})
			picture, leaks := s.shot(), 0
			eachPixel(picture, func(x, y int, pixel color.RGBA) {
				if s.ground.RGBAAt(x, y).R == 0 && pixel.R > 1 {
					leaks++
				}
			})
			expect.Over(t, "refraction's effect", meanGap(picture, s.ground), 2)
			expect.Equal(t, "pixels of water with magenta", leaks, 0)
		}
	})
}

// A fetch past the edge would streak the red border inwards if clamped, or leave a hole if not.
func TestRefractionIsCleanAtTheScreensEdge(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Rect(-500, -500, 2000, 2000), Material: rough()})
		inside := image.Rect(0, 0, width, height).Inset(1)
		s.ground = gputest.Paint(width, height, func(x, y int) color.RGBA {
			if !image.Pt(x, y).In(inside) {
				return color.RGBA{R: 255, B: 200, A: 255}
			}
			return color.RGBA{G: uint8((x + y) / 4 % 2 * 255), B: 200, A: 255}
		})
		picture, streaks, holes := s.shot(), 0, 0
		eachPixel(picture, func(x, y int, pixel color.RGBA) {
			if image.Pt(x, y).In(inside.Inset(1)) && pixel.R > 1 {
				streaks++
			}
			if pixel.B < 199 || pixel.A != 255 {
				holes++
			}
		})
		expect.Over(t, "refraction's effect", meanGap(picture, s.ground), 10)
		expect.Equal(t, "streaks and holes", [2]int{streaks, holes}, [2]int{})
	})
}

// A sub-image starts away from (0, 0), and has neighbours that must be neither read nor drawn on.
func TestSubImagesGiveTheSamePicture(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Rect(-50, 30, 400, 400)}).stir(60, 40)
		expectSameOnSubImages(t, s)
	})
}

func expectSameOnSubImages(t *testing.T, s *stage) {
	t.Helper()
	sprites := gputest.Paint(width, height, func(x, _ int) color.RGBA { return color.RGBA{R: uint8(x / 96 * 200), A: uint8(x / 96 * 200)} })
	s.view.Reflections = ebiten.NewImageFromImage(sprites)
	want, place := s.shot(), image.Rect(37, 19, 37+width, 19+height)
	framed := func(picture *image.RGBA) *image.RGBA {
		loud := gputest.Paint(300, 200, func(x, y int) color.RGBA { return color.RGBA{R: 255, G: uint8(x * y), B: 255, A: 255} })
		draw.Draw(loud, place, picture, image.Point{}, draw.Src)
		return loud
	}
	s.view.GeoM.Translate(37, 19)
	s.view.Reflections = ebiten.NewImageFromImage(framed(sprites)).SubImage(place).(*ebiten.Image)
	if depth := s.view.Depth.Image; depth != nil {
		s.view.Depth.Image = ebiten.NewImageFromImage(framed(gputest.Read(depth))).SubImage(place).(*ebiten.Image)
	}
	sheet, ground := ebiten.NewImage(300, 200), ebiten.NewImageFromImage(framed(s.ground))
	for range 30 {
		sheet.DrawImage(ground, nil)
		s.draw(sheet.SubImage(place).(*ebiten.Image))
		expect.Under(t, "worst gap", worstGap(gputest.Read(sheet), framed(want)), 3)
		gputest.NextFrame()
	}
}

func memoryInUse() (gpu, heap float64) {
	for range 70 { // the engine keeps sub-images for 60 ticks
		gputest.NextFrame()
	}
	runtime.GC()
	runtime.GC() // the profile is a cycle behind
	var stats runtime.MemStats
	var info ebiten.DebugInfo
	runtime.ReadMemStats(&stats)
	ebiten.ReadDebugInfo(&info)
	// The engine keeps its largest upload buffers, which is a high-water mark and no leak.
	records := make([]runtime.MemProfileRecord, 1<<14)
	count, _ := runtime.MemProfile(records, false)
	for _, record := range records[:min(count, len(records))] {
		if slices.ContainsFunc(record.Stack(), func(pc uintptr) bool { return strings.Contains(runtime.FuncForPC(pc).Name(), "bytesPool") }) {
			stats.HeapAlloc -= uint64(record.InUseBytes())
		}
	}
	return float64(info.TotalGPUImageMemoryUsageInBytes), float64(stats.HeapAlloc)
}

// Neither resizing the screen nor making and closing plugins may leak.
func TestMemoryLevelsOff(t *testing.T) {
	canvas, kept := ebiten.NewImage(160, 160), newStage(t, plugin.Options{}, c.Water{Shape: pool()}).stir(60, 60)
	churn := func(resizes, scenes int) {
		for i := range resizes {
			kept.view.DrawWater(canvas.SubImage(image.Rect(0, 0, 160-i*37%150, 160-i*91%150)).(*ebiten.Image))
			gputest.NextFrame()
		}
		for i := range scenes {
			options := plugin.Options{Cache: &cache}
			if i%25 == 0 {
				options.Cache = nil
			}
			fx, err := plugin.New(&options)
			expect.NoError(t, err)
			_, err = fx.AddWater(c.Water{Shape: pool()})
			expect.NoError(t, err)
			fx.Splash(c.Vec{60, 60}, 1)
			fx.Update(0.3)
			fx.NewView().DrawWater(canvas)
			fx.Close()
			gputest.NextFrame()
		}
	}
	churn(150, 3)
	gpuBefore, heapBefore := memoryInUse()
	churn(500, 100)
	gpu, heap := memoryInUse()
	expect.Over(t, "GPU memory in use", gpu, 0)
	expect.Under(t, "growth of GPU memory", gpu-gpuBefore, 1)
	expect.Under(t, "growth of the heap", heap-heapBefore, 8<<20)
}

func TestClosingA3DStormFreesEveryImage(t *testing.T) {
	storm := func() {
		s := new3DStage(t, looking(c.Vec{0, 3, 0}, 0), shelvingSea(c.Ocean())).burning(t, c.Lightning{}, c.Vec{0, 9, -20}, c.Vec{0, 0, -20})
		s.sky, s.view.Quality = true, plugin.QualityLow
		expect.NoError(t, s.SetWeather(c.Tempest(), 0))
		s.addSoot(t, 0.01, func(_, _ float64) (float64, float64) { return 5, 20 }).trace(nothing)
		s.shot()
		s.view.Depth.Image.Deallocate()
		s.Close()
	}
	storm()
	before, _ := memoryInUse()
	storm()
	after, _ := memoryInUse()
	expect.Under(t, "growth of GPU memory", after-before, 1)
}

func TestDroppedViewsAreFreed(t *testing.T) {
	s, canvas := newStage(t, plugin.Options{}, c.Water{Shape: pool()}), ebiten.NewImage(width, height)
	s.shot()
	s.view.DrawWater(canvas)
	before, _ := memoryInUse()
	for range 40 {
		s.NewView().DrawWater(canvas)
	}
	memoryInUse() // ends in a collection, whose work the next frames do
	after, _ := memoryInUse()
	expect.Under(t, "MiB that are left of the views' 20", (after-before)/(1<<20), 1)
}

func TestWatersShareTheImagesOfWhatTheyShare(t *testing.T) {
	bumps := gputest.Paint(8, 8, func(x, y int) color.RGBA { return color.RGBA{R: uint8(120 + x*y), G: 128, B: 255, A: 255} })
	water := c.Water{Shape: c.Rect(0, 0, 9, 9), Material: c.Lake(), Current: c.FlowFunc(c.Area{Width: 512, Height: 512}, 1, func(x, _ float64) c.Point { return c.Point{x / 99} })}
	water.Material.NormalMap = c.NewNormalMap(bumps)
	s := newStage(t, plugin.Options{}, water)
	s.shot()
	one, _ := memoryInUse()
	for i := range 15 {
		water.Position[0] = float64(10 + 10*i)
		_, err := s.AddWater(water)
		expect.NoError(t, err)
	}
	s.shot()
	many, _ := memoryInUse()
	expect.Under(t, "MiB for 15 more, where each map takes 1 or more", (many-one)/(1<<20), 1)
}
