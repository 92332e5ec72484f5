// Package scenes holds the example's games. Each uses only Squall's public API.
package scenes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/example/solid"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

// Tick is the length of one update, in seconds.
const Tick = 1.0 / 60

// Scene is one small game.
type Scene interface {
	// Script returns the input of a player who shows the scene off.
	Script(tick int) Input
	Update(Input) error
	Draw(screen *ebiten.Image)
	Help() string
	Stage() *Stage
}

// Overlay is a scene with a HUD of its own.
type Overlay interface {
	// DrawOverlay draws it, and returns the labels of the buttons for Jump and Next.
	DrawOverlay(screen *ebiten.Image, h *hud.HUD) (jump, next string)
}

// Stage is what every scene has of Squall.
type Stage struct {
	FX   *plugin.Plugin
	View *plugin.View

	sight        components.Projection
	style        int
	ownMaterials map[store.ID]components.Material
}

// aim sets the view's camera for a screen.
func (s *Stage) aim(screen *ebiten.Image, camera components.Camera) *plugin.View {
	s.View.Camera, s.sight = camera, camera.Projection(screen.Bounds())
	return s.View
}

// drawScenery draws the sky and the models that add gives the painter, and tells the view their depth.
func (s *Stage) drawScenery(screen *ebiten.Image, camera components.Camera, painter *solid.Painter, add func()) *plugin.View {
	view := s.aim(screen, camera)
	view.DrawSky(screen)
	painter.Begin(camera, screen.Bounds(), s.light())
	add()
	painter.Draw(screen)
	view.Depth = painter.Depth
	return view
}

// light is what the game lights its own models with: the sky, and any flash of lightning.
func (s *Stage) light() components.Light {
	light, flash := s.FX.Light(), 0.4*s.FX.Flash(s.View.Camera.Eye)
	for _, channel := range [3]*uint8{&light.Ambient.R, &light.Ambient.G, &light.Ambient.B} {
		*channel += uint8(flash * float64(255-*channel))
	}
	return light
}

// pointedAt returns the water under the cursor in the last 3D frame.
func (s *Stage) pointedAt(cursor components.Point) (systems.Sample, bool) {
	if s.sight.Focal == 0 {
		return systems.Sample{}, false
	}
	return s.FX.Raycast(s.sight.Eye, s.sight.Ray(cursor))
}

type entry struct {
	name  string
	space components.Space
	open  func(Stage) (Scene, error)
}

func entries() []entry {
	return []entry{
		{"voyage", components.World3D(1), newVoyage},
		{"pond", components.TopDown(56), newPond},
		{"cavern", components.SideOn(48), newCavern},
		{"coast", components.TopDown(coastScale), newCoast},
		{"ocean", components.World3D(1), newOcean},
		{"lightning", components.World3D(1), newLightning},
		{"storm", components.World3D(1), newStorm},
		{"cloudsea", components.World3D(1), newCloudSea},
		{"harbour", components.World3D(1), newHarbour},
		{"river", components.World3D(1), newRiver},
		{"mine", components.SideOn(40), newMine},
		{"village", components.TopDown(villageScale), newVillage},
		{"surf", components.World3D(1), newSurf},
		{"isometric", components.TopDown(isoTile), newIsometric},
	}
}

// Names lists the scenes.
func Names() (names []string) {
	for _, e := range entries() {
		names = append(names, e.name)
	}
	return names
}

// Open starts a scene. It sets the options' Space itself.
func Open(name string, options plugin.Options) (Scene, error) {
	index := slices.Index(Names(), name)
	if index < 0 {
		return nil, fmt.Errorf("there is no scene %q: choose one of %s", name, strings.Join(Names(), ", "))
	}
	options.Space = entries()[index].space
	fx, err := plugin.New(&options)
	if err != nil {
		return nil, err
	}
	return entries()[index].open(Stage{FX: fx, View: fx.NewView()})
}

// filling returns the camera that fills the screen with the middle of a world of this size.
func filling(screen *ebiten.Image, world components.Point) ebiten.GeoM {
	width, height := float64(screen.Bounds().Dx()), float64(screen.Bounds().Dy())
	zoom := max(width/world[0], height/world[1])
	var camera ebiten.GeoM
	camera.Translate(-world[0]/2, -world[1]/2)
	camera.Scale(zoom, zoom)
	camera.Translate(width/2, height/2)
	return camera
}

func onMap(camera ebiten.GeoM, cursor components.Point) components.Point {
	camera.Invert()
	x, y := camera.Apply(cursor[0], cursor[1])
	return components.Point{x, y}
}

func onScreen(camera ebiten.GeoM, p components.Point) components.Point {
	x, y := camera.Apply(p[0], p[1])
	return components.Point{x, y}
}

// nextMaterial returns the preset after the present one.
func nextMaterial(present components.Material) components.Material {
	switch present {
	case components.Pond():
		return components.Lake()
	case components.Lake():
		return components.Tropical()
	case components.Tropical():
		return components.Swamp()
	}
	return components.Pond()
}
