package systems

import (
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
)

const (
	// maxSprays bounds the splashes that throw droplets at once in one water.
	maxSprays = 128
	// leastSpray is the strength under which a splash throws no droplets.
	leastSpray = 0.2
)

// spray records what a splash throws into the air.
func (s *rippleSystem) spray(event splash, home mooring, strength float64) {
	if strength < leastSpray {
		return
	}
	water := s.world.waters.active(home.water)
	if len(water.Sprays) == maxSprays {
		water.Sprays = slices.Delete(water.Sprays, 0, 1)
	}
	perMetre := s.world.frame.Space.UnitsPerMetre
	onMap := home.local.Add(geom.Pt(0, basin.Gap)).Mul(perMetre).Add(water.Origin) // side-on, just under the surface
	surface := frame.Home{Water: water, Pool: home.pool}.SurfaceOver(onMap)
	water.Sprays = append(water.Sprays, frame.Spray{
		Centre: home.local, Height: surface.Sea(onMap.Sub(water.Layer.Origin).Mul(1 / perMetre)).Height,
		Start: event.time, Strength: strength, Seed: s.sprayRandom.Uint64(),
	})
}

func expireSprays(water *frame.Water, now float64) {
	water.Sprays = slices.DeleteFunc(water.Sprays, func(spray frame.Spray) bool { return now-spray.Start > frame.SprayLife })
}
