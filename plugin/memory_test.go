package plugin_test

import (
	"image"
	"image/color"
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

func TestCopiesOfAViewShareItsBuffers(t *testing.T) {
	s := newStage(t, plugin.Options{}, c.Water{Shape: pool()})
	want, original := s.shot(), s.view
	before, _ := memoryInUse()
	for range 10 {
		copied := *original
		s.view = &copied
		expect.Equal(t, "gap from the original's picture", worstGap(s.shot(), want), 0)
		defer runtime.KeepAlive(&copied)
	}
	after, _ := memoryInUse()
	expect.Under(t, "GPU memory over that before", after/before, 1.001)
}

func TestAViewTakesMemoryOnlyForWhatItShows(t *testing.T) {
	if testing.Short() {
		t.Skip("is long")
	}
	screen := ebiten.NewImageWithOptions(image.Rect(0, 0, 1920, 1080), &ebiten.NewImageOptions{Unmanaged: true})
	defer screen.Deallocate()
	screen.Fill(color.White)
	before, _ := memoryInUse()
	s := newStage(t, plugin.Options{Cache: &plugin.Cache{}, Space: c.TopDown(32)}, c.Water{Shape: c.Everywhere()})
	expectMiB := func(what string, most float64) {
		s.Update(0.05)
		s.draw(screen)
		after, _ := memoryInUse()
		t.Logf("%s: %.1f MiB", what, (after-before)/(1<<20))
		expect.Under(t, "MiB with "+what, (after-before)/(1<<20), most)
	}
	expectMiB("still water", 16)
	s.Splash(c.Vec{900, 500}, 1)
	expectMiB("a splash", 24)
	expect.NoError(t, s.SetWeather(c.Tempest(), 0))
	for range 100 {
		s.Update(0.1)
	}
	s.burning(t, c.Lightning{}, c.Vec{900, 100, 300}, c.Vec{900, 600, 0})
	expectMiB("a tempest and a bolt", 64)
}
