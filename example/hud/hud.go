// Package hud draws the example's text and buttons, and reads its pointer.
package hud

import (
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// The size of a letter at a scale of 1.
const (
	letterWidth = 6
	LineHeight  = 16
)

// Gold marks what is chosen or wanted.
func Gold() color.RGBA { return color.RGBA{R: 255, G: 205, B: 80, A: 255} }

// HUD keeps a scratch image for enlarging text. Its zero value is ready.
type HUD struct{ scratch *ebiten.Image }

// Fill paints a rectangle.
func Fill(dst *ebiten.Image, r image.Rectangle, c color.Color) {
	vector.FillRect(dst, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
}

// Plate paints a dark, translucent rectangle for text to stand on.
func Plate(dst *ebiten.Image, r image.Rectangle) {
	Fill(dst, r, color.RGBA{R: 6, G: 14, B: 26, A: 180})
}

// Measure returns the size of some lines of text.
func Measure(text string, scale int) image.Point {
	var size image.Point
	for line := range strings.SplitSeq(text, "\n") {
		size = image.Pt(max(size.X, len(line)*letterWidth+2), size.Y+LineHeight)
	}
	return size.Mul(scale)
}

// Text writes ASCII from a corner.
func (h *HUD) Text(dst *ebiten.Image, text string, corner image.Point, scale int) {
	if h.scratch == nil {
		h.scratch = ebiten.NewImage(1024, 256)
	}
	part := h.scratch.SubImage(image.Rectangle{Max: Measure(text, 1)}).(*ebiten.Image)
	part.Clear()
	ebitenutil.DebugPrint(part, text)
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(float64(scale), float64(scale))
	options.GeoM.Translate(float64(corner.X), float64(corner.Y))
	dst.DrawImage(part, &options)
}

// Label writes text on a plate, centred on a point.
func (h *HUD) Label(dst *ebiten.Image, text string, centre image.Point, scale int) {
	size := Measure(text, scale)
	h.Button(dst, text, image.Rectangle{Max: size}.Add(centre.Sub(size.Div(2))).Inset(-5*scale), scale, false)
}

// Button writes text in the middle of a plate.
func (h *HUD) Button(dst *ebiten.Image, text string, r image.Rectangle, scale int, chosen bool) {
	if Plate(dst, r); chosen {
		Fill(dst, image.Rect(r.Min.X, r.Max.Y-3, r.Max.X, r.Max.Y), Gold())
	}
	h.Text(dst, text, r.Min.Add(r.Size().Sub(Measure(text, scale)).Div(2)), scale)
}

// Pointer is the mouse or the first finger.
type Pointer struct {
	At            image.Point
	Pressed, Held bool
	// Dragged is how far the mouse moved with its right button down, or a second finger did.
	Dragged image.Point

	touches []ebiten.TouchID
	mouse   image.Point
}

// Update reads this tick's input.
func (p *Pointer) Update() {
	mouse := image.Pt(ebiten.CursorPosition())
	p.Pressed, p.Held, p.Dragged = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft), ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft), image.Point{}
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) {
		p.Dragged = mouse.Sub(p.mouse)
	}
	p.At, p.mouse, p.touches = mouse, mouse, ebiten.AppendTouchIDs(p.touches[:0])
	switch len(p.touches) {
	case 0:
	case 1:
		p.At, p.Held, p.Pressed = image.Pt(ebiten.TouchPosition(p.touches[0])), true, inpututil.TouchPressDuration(p.touches[0]) == 1
	default:
		if second := p.touches[1]; inpututil.TouchPressDuration(second) > 1 {
			p.Dragged = image.Pt(ebiten.TouchPosition(second)).Sub(image.Pt(inpututil.TouchPositionInPreviousTick(second)))
		}
	}
}

// Axis returns 1, −1 or 0 for two sets of keys.
func Axis(more, less [2]ebiten.Key) (axis float64) {
	if ebiten.IsKeyPressed(more[0]) || ebiten.IsKeyPressed(more[1]) {
		axis++
	}
	if ebiten.IsKeyPressed(less[0]) || ebiten.IsKeyPressed(less[1]) {
		axis--
	}
	return axis
}
