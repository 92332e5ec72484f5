package main

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/scenes"
	"github.com/squall/squall/plugin"
)

// game runs the scenes in a window.
type game struct {
	options plugin.Options
	scene   scenes.Scene
	index   int
}

func (g *game) Update() error {
	view := g.scene.Stage().View
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyEscape):
		return ebiten.Termination
	case inpututil.IsKeyJustPressed(ebiten.KeyTab):
		return g.open((g.index + 1) % len(scenes.Names()))
	case inpututil.IsKeyJustPressed(ebiten.KeyV):
		view.Debug = (view.Debug + 1) % (plugin.DebugSlots + 1)
	case inpututil.IsKeyJustPressed(ebiten.KeyP) && view.PixelArt.Size == 0:
		view.PixelArt = plugin.PixelArt{Size: 4, Shades: 16}
	case inpututil.IsKeyJustPressed(ebiten.KeyP):
		view.PixelArt = plugin.PixelArt{}
	}
	return g.scene.Update(readInput())
}

func (g *game) open(index int) error {
	scene, err := scenes.Open(scenes.Names()[index], g.options)
	if err != nil {
		return err
	}
	g.scene.Stage().FX.Close()
	g.scene, g.index = scene, index
	return nil
}

func readInput() scenes.Input {
	held := func(keys ...ebiten.Key) float64 {
		if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
			return 1
		}
		return 0
	}
	x, y := ebiten.CursorPosition()
	return scenes.Input{
		Move: components.Point{
			held(ebiten.KeyRight, ebiten.KeyD) - held(ebiten.KeyLeft, ebiten.KeyA),
			held(ebiten.KeyDown, ebiten.KeyS) - held(ebiten.KeyUp, ebiten.KeyW),
		},
		Jump:   inpututil.IsKeyJustPressed(ebiten.KeySpace),
		Click:  inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Cursor: components.Point{float64(x), float64(y)},
		Next:   inpututil.IsKeyJustPressed(ebiten.KeyM),
	}
}

func (g *game) Draw(screen *ebiten.Image) {
	g.scene.Draw(screen)
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%s\nTab: next scene   P: pixel art   V: debug views   %.0f fps", g.scene.Help(), ebiten.ActualFPS()), 8, 10)
}

func (*game) Layout(width, height int) (int, int) { return max(width, 1), max(height, 1) }
