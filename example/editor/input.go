package editor

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/example/scenes"
)

// input is all that the author does in one tick.
type input struct {
	hud.Pointer
	keys           []ebiten.Key // that have just gone down
	typed          []rune
	control, shift bool
	wheel          float64
	steering       scenes.Input
	closing        bool // the window
}

// next reads the tick after this one.
func (in input) next() input {
	in.Update()
	in.keys, in.typed = inpututil.AppendJustPressedKeys(nil), ebiten.AppendInputChars(nil)
	in.control = ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	in.shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	_, in.wheel = ebiten.Wheel()
	in.steering, in.closing = scenes.ReadInput(&in.Pointer), ebiten.IsWindowBeingClosed()
	return in
}

func (in input) cursor() components.Point { return pointOf(in.At) }

// pressed reports a key without Ctrl.
func (in input) pressed(key ebiten.Key) bool { return !in.control && slices.Contains(in.keys, key) }

// chord reports a key with Ctrl, or Cmd.
func (in input) chord(key ebiten.Key) bool { return in.control && slices.Contains(in.keys, key) }

func (in input) deletes() bool {
	return in.pressed(ebiten.KeyDelete) || in.pressed(ebiten.KeyBackspace)
}

func (in input) enters() bool {
	return in.pressed(ebiten.KeyEnter) || in.pressed(ebiten.KeyNumpadEnter)
}
