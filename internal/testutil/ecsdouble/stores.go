package ecsdouble

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

// Stores binds every kind of component to a world.
func Stores(world World) systems.Stores {
	return systems.Stores{
		Water:     bind[components.Water](world),
		Solid:     bind[components.Solid](world),
		Shelter:   bind[components.Shelter](world),
		Spring:    bind[components.Spring](world),
		Waterfall: bind[components.Waterfall](world),
		Lamp:      bind[components.Lamp](world),
		Ripples:   bind[components.Ripples](world),
		Body:      bind[components.Body](world),
		Lightning: bind[components.Lightning](world),
		Storm:     bind[components.Storm](world),
		CloudSea:  bind[components.CloudSea](world),
		Weather:   bind[components.Weather](world),
	}
}

func bind[T any](world World) store.Store[T] { return store.Donburi(world, &ComponentType[T]{}) }
