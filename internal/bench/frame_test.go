package bench

import (
	"flag"
	"fmt"
	"image/color"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/scenes"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

var size = flag.String("size", "1280x720", "of the screen, as WxH")

func TestMain(m *testing.M) { gputest.Main(m) }

// warmUp is the frames that are drawn before any is timed.
const warmUp = 12

// rig is a screen, a picture to draw on it, and a fence.
type rig struct {
	screen, ground, fence *ebiten.Image
	pixel                 [4]byte
}

func newRig(b *testing.B) *rig {
	var width, height int
	_, err := fmt.Sscanf(*size, "%dx%d", &width, &height)
	expect.NoError(b, err)
	r := &rig{screen: ebiten.NewImage(width, height), fence: ebiten.NewImage(1, 1)}
	r.ground = ebiten.NewImageFromImage(gputest.Paint(width, height, func(x, y int) color.RGBA {
		return color.RGBA{R: uint8(150 + x*7%90), G: uint8(130 + y*5%90), B: uint8(90 + (x^y)%60), A: 255}
	}))
	b.Cleanup(func() {
		r.screen.Deallocate()
		r.ground.Deallocate()
		gputest.NextFrame()
	})
	return r
}

// time measures a frame up to the moment when the GPU has finished it. cpu-ms is the part before the
// engine hands it to the driver.
func (r *rig) time(b *testing.B, frame func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	finish := func() (issued time.Time) {
		r.screen.Clear()
		frame()
		issued = time.Now()
		r.wait()
		return issued
	}
	for range warmUp {
		finish()
		gputest.NextFrame()
	}
	var times, issuing []time.Duration
	for b.Loop() {
		// The engine recycles its upload buffers only when one of its own frames ends. That also
		// presents the window, which is no part of the work, so it is done off the clock.
		if len(times)%4 == 0 {
			b.StopTimer()
			gputest.NextFrame()
			r.wait()
			b.StartTimer()
		}
		start := time.Now()
		issuing = append(issuing, finish().Sub(start))
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	slices.Sort(issuing)
	b.ReportMetric(issuing[len(issuing)/2].Seconds()*1000, "cpu-ms")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
}

func (r *rig) wait() {
	r.fence.DrawImage(r.screen, nil)
	r.fence.ReadPixels(r.pixel[:])
}

func BenchmarkFrame(b *testing.B) {
	b.Run("scene=copy", func(b *testing.B) {
		r := newRig(b)
		r.time(b, func() { r.screen.DrawImage(r.ground, nil) })
	})
	for _, name := range scenes.Names() {
		b.Run("scene="+name, func(b *testing.B) { play(b, name, plugin.QualityDefault) })
	}
	b.Run("scene=river-3d", func(b *testing.B) {
		r, next, _ := rehearse(b, "river", func(*scenes.Stage) error { return nil }, scenes.Input{Next: true})
		r.time(b, next)
	})
}

func BenchmarkQuality(b *testing.B) {
	b.Run("scene=ocean/quality=low", func(b *testing.B) { play(b, "ocean", plugin.QualityLow) })
	b.Run("scene=ocean/quality=high", func(b *testing.B) { play(b, "ocean", plugin.QualityHigh) })
}

// BenchmarkWeather is the voyage and the surf at full storm, and the voyage through a change from calm in ten seconds.
func BenchmarkWeather(b *testing.B) {
	b.Run("state=tempest", func(b *testing.B) {
		r, next, _ := rehearse(b, "voyage", func(s *scenes.Stage) error { return s.FX.SetWeather(components.Tempest(), 0) })
		r.time(b, next)
	})
	b.Run("state=surf-in-tempest", func(b *testing.B) {
		r, next, _ := rehearse(b, "surf", func(s *scenes.Stage) error { return s.FX.SetWeather(components.Tempest(), 0) })
		r.time(b, next)
	})
	b.Run("state=changing", func(b *testing.B) {
		r, next, stage := rehearse(b, "voyage", func(s *scenes.Stage) error { return s.FX.SetWeather(components.Calm(), 0) })
		expect.NoError(b, stage.FX.SetWeather(components.Tempest(), 10))
		r.time(b, next)
	})
}

func play(b *testing.B, name string, quality plugin.Quality) {
	r, next, _ := rehearse(b, name, func(s *scenes.Stage) error {
		s.View.Quality = quality
		return nil
	})
	r.time(b, next)
}

// rehearse opens a scene, plays its first three seconds, and returns what plays a frame of it. Any inputs come first.
func rehearse(b *testing.B, name string, setUp func(*scenes.Stage) error, inputs ...scenes.Input) (*rig, func(), *scenes.Stage) {
	scene, err := scenes.Open(name, plugin.Options{OnError: func(err error) { b.Error(err) }})
	expect.NoError(b, err)
	b.Cleanup(scene.Stage().FX.Close)
	expect.NoError(b, setUp(scene.Stage()))
	for _, input := range inputs {
		expect.NoError(b, scene.Update(input))
	}
	r, tick := newRig(b), 0
	for ; tick < 180; tick++ {
		expect.NoError(b, scene.Update(scene.Script(tick)))
	}
	return r, func() {
		expect.NoError(b, scene.Update(scene.Script(tick)))
		scene.Draw(r.screen)
		tick++
	}, scene.Stage()
}
