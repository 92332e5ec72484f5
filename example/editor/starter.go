package editor

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

func emptyScene(space components.Space) *scene.Scene {
	return &scene.Scene{Space: space, Light: components.Daylight()}
}

// seaScene has something for each of the tools that need it: a sea, a bolt and a bank of cloud.
func seaScene() *scene.Scene {
	bank := components.LayerFunc(components.Area{X: -160, Y: -330, Width: 320, Height: 280}, 4, func(_, _ float64) (float64, float64) { return 0, 7 })
	mist := components.Cumulus()
	mist.BillowSize, mist.Wind = 24, components.Point{0.5, 0}
	sea := components.Water{Shape: components.Everywhere(), Depth: components.Shelf(30, 0), Material: components.Ocean(), Sea: components.Sea{WindSpeed: 6}}
	sea.FillDefaults()
	bolt := newLightning()
	bolt.Shapes = []components.BoltShape{{Name: "trunk", Keys: []components.Vec{{0, 30, 0}, {3, 15, 0}, {0, 0, 0}}}}
	return &scene.Scene{
		Space: components.World3D(1), Light: components.TimeOfDay(17.3),
		Waters:    []components.Water{sea},
		Lightning: []components.Lightning{bolt},
		CloudSeas: []components.CloudSea{{Layer: bank, Cloud: mist}},
	}
}

func newLightning() components.Lightning {
	return components.Lightning{
		Width: 0.15, Fractal: components.Fractal{Depth: 5, Roughness: 0.6, Forks: 2, ForkAngle: 0.8, Taper: 0.6}, Animation: components.Animation{Loop: true},
	}
}
