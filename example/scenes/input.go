package scenes

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
)

// Input is what the player does in one tick.
type Input struct {
	Move        components.Point // each axis from −1 to 1
	Rise        float64          // likewise
	Look        components.Point // the pixels that the view was dragged by
	Cursor      components.Point // in the screen's pixels
	Click, Held bool             // the pointer has just gone down, and is down
	Jump        bool
	Next        bool // steps through the scene's looks
}

// ReadInput returns the keys and the pointer of this tick.
func ReadInput(pointer *hud.Pointer) Input {
	type keys = [2]ebiten.Key
	return Input{
		Move: components.Point{
			hud.Axis(keys{ebiten.KeyRight, ebiten.KeyD}, keys{ebiten.KeyLeft, ebiten.KeyA}),
			hud.Axis(keys{ebiten.KeyDown, ebiten.KeyS}, keys{ebiten.KeyUp, ebiten.KeyW}),
		},
		Rise:   hud.Axis(keys{ebiten.KeyE, ebiten.KeyPageUp}, keys{ebiten.KeyQ, ebiten.KeyPageDown}),
		Look:   components.Point{float64(pointer.Dragged.X), float64(pointer.Dragged.Y)},
		Cursor: components.Point{float64(pointer.At.X), float64(pointer.At.Y)},
		Click:  pointer.Pressed, Held: pointer.Held,
		Jump: inpututil.IsKeyJustPressed(ebiten.KeySpace), Next: inpututil.IsKeyJustPressed(ebiten.KeyM),
	}
}
