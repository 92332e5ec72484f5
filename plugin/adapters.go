package plugin

import "github.com/hajimehoshi/ebiten/v2"

// System adapts Update to an ECS whose systems take a pointer to E. Each call advances one of
// Ebitengine's ticks. For Donburi:
//
//	world.AddSystem(plugin.System[ecs.ECS](fx))
func System[E any](p *Plugin) func(*E) {
	return func(*E) {
		if tps := ebiten.TPS(); tps > 0 {
			p.Update(1 / float64(tps))
		} else { // ticks follow the display, and there is no fixed step to go by
			p.Update(1.0 / ebiten.DefaultTPS)
		}
	}
}

// Renderer adapts one of a view's Draw methods to an ECS whose renderers take a pointer to E.
// For Donburi:
//
//	world.AddRenderer(layer, plugin.Renderer[ecs.ECS](view.DrawWater))
func Renderer[E any](draw func(dst *ebiten.Image)) func(*E, *ebiten.Image) {
	return func(_ *E, dst *ebiten.Image) { draw(dst) }
}
