// Package scenes holds the example's games. Each uses only Squall's public API.
package scenes

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/plugin"
)

// Tick is the length of one update, in seconds.
const Tick = 1.0 / 60

// Input is what the player does in one tick.
type Input struct {
	Move   components.Point // each axis from −1 to 1
	Jump   bool
	Click  bool
	Cursor components.Point // in the screen's pixels
	Next   bool             // steps through the scene's looks
}

// Scene is one small game.
type Scene interface {
	// Script returns the input of a player who shows the scene off.
	Script(tick int) Input
	Update(Input) error
	Draw(screen *ebiten.Image)
	Help() string
	Stage() *Stage
}

// Stage is what every scene has of Squall.
type Stage struct {
	FX   *plugin.Plugin
	View *plugin.View
}

func newStage(options plugin.Options, space components.Space) (Stage, error) {
	options.Space = space
	fx, err := plugin.New(&options)
	if err != nil {
		return Stage{}, err
	}
	return Stage{fx, fx.NewView()}, nil
}

// Names lists the scenes.
func Names() []string { return []string{"pond", "cavern", "coast"} }

// Open starts a scene. It sets the options' Space itself.
func Open(name string, options plugin.Options) (Scene, error) {
	switch name {
	case "pond":
		return newPond(options)
	case "cavern":
		return newCavern(options)
	case "coast":
		return newCoast(options)
	}
	return nil, fmt.Errorf("there is no scene %q: choose one of %s", name, strings.Join(Names(), ", "))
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
