package plugin

import (
	"reflect"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// longestTick is the most seconds that a tick counts for when ticks follow the display. A longer
// gap is a hitch, or a time in which the game did not run the system.
const longestTick = 0.25

// System adapts Update to an ECS whose systems take a pointer to E. Each call advances one of
// Ebitengine's ticks, or under SyncWithFPS the time since the last call. For Donburi:
//
//	world.AddSystem(plugin.System[ecs.ECS](fx))
//
// Time stands still while E's IsPaused method says so, and runs at the TimeScale of E or of its
// Time field. E need have neither.
func System[E any](p *Plugin) func(*E) {
	var last time.Time
	timeScale := timeScaleOf[E]()
	return func(ecs *E) {
		dt, now := 1.0/ebiten.DefaultTPS, time.Now()
		if tps := ebiten.TPS(); tps > 0 {
			dt = 1 / float64(tps)
		} else if !last.IsZero() {
			dt = min(now.Sub(last).Seconds(), longestTick)
		}
		last = now
		switch pausable, can := any(ecs).(interface{ IsPaused() bool }); {
		case ecs == nil:
			p.Update(dt)
		case can && pausable.IsPaused():
			p.Update(0) // edits still show, and the last tick's contacts are not told again
		default:
			p.UpdateScaled(dt, timeScale(ecs))
		}
	}
}

type timeScaler interface{ TimeScale() float64 }

// timeScaleOf looks for a field by name because Donburi keeps its scale in one, which no interface can ask for.
func timeScaleOf[E any]() func(*E) float64 {
	var field reflect.StructField
	if kind := reflect.TypeFor[E](); kind.Kind() == reflect.Struct {
		field, _ = kind.FieldByName("Time")
	}
	return func(ecs *E) float64 {
		scaler, has := any(ecs).(timeScaler)
		if !has && field.Type != nil && field.Type.Kind() == reflect.Pointer {
			if clock, err := reflect.ValueOf(ecs).Elem().FieldByIndexErr(field.Index); err == nil && !clock.IsNil() {
				scaler, has = clock.Interface().(timeScaler)
			}
		}
		if !has {
			return 1
		}
		return scaler.TimeScale()
	}
}

// Renderer adapts one of a view's Draw methods to an ECS whose renderers take a pointer to E.
// For Donburi:
//
//	world.AddRenderer(layer, plugin.Renderer[ecs.ECS](view.DrawWater))
func Renderer[E any](draw func(dst *ebiten.Image)) func(*E, *ebiten.Image) {
	return func(_ *E, dst *ebiten.Image) { draw(dst) }
}
