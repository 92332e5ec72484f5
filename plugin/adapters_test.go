package plugin_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// donburiECS has the shape of Donburi's ecs.ECS, which runs its systems while paused.
type donburiECS struct{ Time *donburiTime }

type donburiTime struct {
	scale  float64
	paused bool
}

func (e *donburiECS) IsPaused() bool      { return e.Time.paused }
func (t *donburiTime) TimeScale() float64 { return t.scale }

func TestAdaptersHaveDonburisTypes(t *testing.T) {
	type ecs struct{}
	s := newStage(t, plugin.Options{}, c.Water{Shape: pool()})
	plugin.System[ecs](s.Plugin)(&ecs{})
	screen := ebiten.NewImageFromImage(s.ground)
	plugin.Renderer[ecs](s.view.DrawWater)(&ecs{}, screen)
	expect.Near(t, "time", s.Time(), 1.0/60, 1e-12)
	expect.Equal(t, "gap from a direct draw", worstGap(gputest.Read(screen), s.shot()), 0)
}

func TestSystemFollowsPauseAndTimeScale(t *testing.T) {
	defer ebiten.SetTPS(ebiten.TPS())
	ebiten.SetTPS(50)
	s, ecs := newStage(t, plugin.Options{}, c.Water{Shape: pool()}), &donburiECS{&donburiTime{scale: 0.25}}
	system := plugin.System[donburiECS](s.Plugin)
	_, err := s.AddBody(c.Body{Position: c.Vec{60, 60}})
	expect.NoError(t, err)
	system(ecs)
	expect.Equal(t, "a tick in slow motion, and its contacts", [2]float64{s.Time(), float64(len(s.Contacts()))}, [2]float64{0.005, 1})
	ecs.Time.paused = true
	system(ecs)
	expect.Equal(t, "a paused tick, and its contacts", [2]float64{s.Time(), float64(len(s.Contacts()))}, [2]float64{0.005, 0})
	ecs.Time.paused = false
	expect.Equal(t, "allocations", testing.AllocsPerRun(5, func() { system(ecs) }), 0)
}

// The clock here is synctest's, which moves only by sleeping.
func TestSystemKeepsTimeWhenTicksFollowTheDisplay(t *testing.T) {
	expect.Equal(t, "ticks", ebiten.TPS(), ebiten.SyncWithFPS)
	s, ecs := newStage(t, plugin.Options{}), &donburiECS{&donburiTime{scale: 1}}
	synctest.Test(t, func(t *testing.T) {
		system := plugin.System[donburiECS](s.Plugin)
		system(ecs)
		play := func(frames int, each time.Duration) float64 {
			before := s.Time()
			for range frames {
				time.Sleep(each)
				system(ecs)
			}
			return s.Time() - before
		}
		expect.Near(t, "a second at 144 Hz", play(144, time.Second/144), 1, 1e-6)
		expect.Near(t, "a second at 24 Hz", play(24, time.Second/24), 1, 1e-6)
		expect.Near(t, "a minute in the background", play(1, time.Minute), 0.25, 1e-9)
	})
}

func TestStepsKeepTimeAsSystemDoes(t *testing.T) {
	defer ebiten.SetTPS(ebiten.TPS())
	ebiten.SetTPS(50)
	s, ecs := newStage(t, plugin.Options{}, c.Water{Shape: pool()}), &donburiECS{&donburiTime{scale: 0.25}}
	steps := plugin.NewSteps[donburiECS](s.Plugin)
	tick := func() {
		for _, system := range []func(*donburiECS){steps.Weather, steps.Waters, steps.Bodies, steps.Ripples, steps.Lightning} {
			system(ecs)
		}
	}
	_, err := s.AddBody(c.Body{Position: c.Vec{60, 60}})
	expect.NoError(t, err)
	tick()
	expect.Equal(t, "a tick in slow motion, and its contacts", [2]float64{s.Time(), float64(len(s.Contacts()))}, [2]float64{0.005, 1})
	ecs.Time.paused = true
	tick()
	expect.Equal(t, "the clock after a paused tick", s.Time(), 0.005)
	expect.Equal(t, "allocations", testing.AllocsPerRun(5, tick), 0)
}
