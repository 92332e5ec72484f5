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
	next := tickOf[E]()
	return func(ecs *E) { p.UpdateScaled(next(ecs)) }
}

// Steps is System in five parts, so that a game can put its own systems between them. Add each
// once, in this order, in place of System.
type Steps[E any] struct {
	Weather   func(*E) // advances the clock as System does, and moves the weather and the clouds
	Waters    func(*E) // takes in edits to waters, and moves their seas
	Bodies    func(*E) // floats the bodies, and finds their contacts
	Ripples   func(*E) // recycles the ripple slots, and steps the waves
	Lightning func(*E) // grows the bolts, and finds their thunder
}

// NewSteps returns a plugin's steps as systems of an ECS. For Donburi:
//
//	steps := plugin.NewSteps[ecs.ECS](fx)
//	world.AddSystem(steps.Weather).AddSystem(steps.Waters).AddSystem(steer).
//		AddSystem(steps.Bodies).AddSystem(steps.Ripples).AddSystem(steps.Lightning)
func NewSteps[E any](p *Plugin) Steps[E] {
	next := tickOf[E]()
	return Steps[E]{
		Weather:   func(ecs *E) { p.StepWeather(next(ecs)) },
		Waters:    func(*E) { p.StepWaters() },
		Bodies:    func(*E) { p.StepBodies() },
		Ripples:   func(*E) { p.StepRipples() },
		Lightning: func(*E) { p.StepLightning() },
	}
}

// tickOf returns a function that gives the length and the time scale of each tick of an ECS.
func tickOf[E any]() func(*E) (dt, scale float64) {
	var last time.Time
	timeScale := timeScaleOf[E]()
	return func(ecs *E) (dt, scale float64) {
		dt, now := 1.0/ebiten.DefaultTPS, time.Now()
		if tps := ebiten.TPS(); tps > 0 {
			dt = 1 / float64(tps)
		} else if !last.IsZero() {
			dt = min(now.Sub(last).Seconds(), longestTick)
		}
		last = now
		if ecs == nil {
			return dt, 1
		}
		if pausable, can := any(ecs).(interface{ IsPaused() bool }); can && pausable.IsPaused() {
			return 0, 1 // edits still show, and the last tick's contacts are not told again
		}
		return dt, timeScale(ecs)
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
