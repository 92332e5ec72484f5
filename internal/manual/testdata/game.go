// This is the reader's game: all that the manual's snippets name and do not declare. The test adds the snippets.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

// Each page starts with these afresh, and a lake.
var (
	fx    *plugin.Plugin
	view  *plugin.View
	world *systems.World
	err   error
)

// The level.
const (
	cols, rows      = 12, 12
	col, row        = 3, 4
	water           = 2
	angle, dt       = 0.3, 1.0 / 60
	gravityInPixels = 900
)

var (
	tiles         = [rows][cols]int{row: {col - 1: water}}
	gids          = [rows * cols]int{1, 1}
	area          = components.Area{Width: 2048, Height: 2048}
	shape, inside = components.Rect(0, 0, 640, 480), components.Rect(-8, -4, 16, 8)
	terrain       = &image.Gray{Pix: []uint8{0, 0, 0, 255}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}
	sheet         = &image.NRGBA{Pix: bytes.Repeat([]uint8{32, 96, 240, 255}, 16*16), Stride: 4 * 16, Rect: image.Rect(0, 0, 16, 16)}

	// These are LDtk's.
	level = struct{ WorldX, WorldY int }{256, 0}
	layer = struct {
		CWid, CHei int
		IntGridCSV []int
	}{1, 2, []int{2, 1}}
)

func isWater(_, row int) bool     { return row >= 4 && row < 10 }
func isRock(_, row int) bool      { return row >= 10 }
func isPool(col, row int) bool    { return col < 5 && row < 4 }
func ground(x, z float64) float64 { return (x + z) / 50 }

// What is in it.
const x, y = 100, 100

var (
	at, start, position, hinge, player, listener components.Vec = here, here, here, here, here, here

	here, size, thrust = components.Vec{x, y}, components.Vec{32, 16, 8}, components.Vec{50}
	from, to, hand     = components.Vec{x, y, 300}, here, components.Vec{5, 8}
	top, bottom        = components.Vec{x, 10}, here
	eye, target        = components.Vec{0, 5, 20}, components.Vec{}
	cursor             = components.Point{160, 140}
	units              = []unit{{sprite, 90, 100}, {sprite, 20, 20}}
)

type unit struct {
	sprite *ebiten.Image
	x, y   float64
}

// Its art and sound.
var (
	screen, depth, sprite = ebiten.NewImage(192, 160), ebiten.NewImage(192, 160), ebiten.NewImage(12, 18)
	camera                ebiten.GeoM

	white, sky, blue, navy = rgb(0xffffff), rgb(0x80c8f0), rgb(0x3070c0), rgb(0x183060)
	shallow, deep          = sky, navy
	orange, flicker        = rgb(0xffa040), rgb(0xe09030)
	palette                = color.Palette{white, sky, blue, navy}

	surf, falls, rain sound
)

func rgb(hex int) color.RGBA { return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

func drawGround(*ebiten.Image)      {}
func drawTiles(*ebiten.Image)       {}
func drawUnits(*ebiten.Image)       {}
func drawScene(_, _ *ebiten.Image)  {}
func draw(_, _ components.Vec)      {}
func playSplash(float64)            {}
func playThunder(components.Vec)    {}
func mark(string, store.ID, string) {}

type sound struct{}

func (sound) SetVolume(float64) {}

func buildLevel(cache *plugin.Cache) *plugin.Plugin {
	built, err := plugin.New(&plugin.Options{Cache: cache})
	check(err)
	return built
}

// Its network.
const serverSeed = 0

var clock float64

func send(_ []byte, time float64) { clock = time }

type page struct {
	name string
	run  func()
}

func check(err error) {
	if err != nil {
		_ = log.Output(2, err.Error())
	}
}

type game struct{}

func (game) Update() error {
	var cache plugin.Cache
	for _, p := range pages {
		fmt.Println(p.name)
		fx, err = plugin.New(&plugin.Options{Cache: &cache})
		check(err)
		view, world = fx.NewView(), fx.World
		_, err = fx.AddWater(components.Water{Shape: shape})
		check(err)
		p.run()
	}
	return ebiten.Termination
}

func (game) Draw(*ebiten.Image)         {}
func (game) Layout(int, int) (int, int) { return 64, 64 }

func main() {
	log.SetFlags(log.Lshortfile)
	check(ebiten.RunGame(game{}))
}
