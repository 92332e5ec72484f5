// Package hud draws the example's text and buttons, and reads its pointer.
package hud

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
)

// In pixels, at a scale of 1.
const (
	fontSize   = 12
	lineHeight = 16
)

// Gold marks what is chosen or wanted.
func Gold() color.RGBA { return color.RGBA{R: 255, G: 205, B: 80, A: 255} }

// HUD writes text.
type HUD struct {
	font *text.GoTextFaceSource
	ink  ebiten.ColorScale
}

// New loads the font.
func New() (*HUD, error) { return withFont(gomedium.TTF) }

// NewMono loads a font of one width, for code.
func NewMono() (*HUD, error) { return withFont(gomono.TTF) }

func withFont(ttf []byte) (*HUD, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(ttf))
	if err != nil {
		return nil, err
	}
	return &HUD{font: font}, nil
}

// Inked returns a HUD that writes in a colour.
func (h *HUD) Inked(ink color.Color) *HUD {
	inked := &HUD{font: h.font}
	inked.ink.ScaleWithColor(ink)
	return inked
}

// Fill paints a rectangle.
func Fill(dst *ebiten.Image, r image.Rectangle, c color.Color) {
	vector.FillRect(dst, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
}

// Plate paints a dark, translucent rectangle for text to stand on.
func Plate(dst *ebiten.Image, r image.Rectangle) {
	Fill(dst, r, color.RGBA{R: 6, G: 14, B: 26, A: 180})
}

func (h *HUD) face(scale int) text.Face {
	return &text.GoTextFace{Source: h.font, Size: float64(fontSize * scale)}
}

// Measure returns the size of some lines of text.
func (h *HUD) Measure(lines string, scale int) image.Point {
	width, height := text.Measure(lines, h.face(scale), float64(lineHeight*scale))
	return image.Pt(int(math.Ceil(width)), int(math.Ceil(height)))
}

// Wrap breaks a line between words, so that it fits a width at a scale of 1.
func (h *HUD) Wrap(line string, width int) string {
	var lines []string
	for word := range strings.SplitSeq(line, " ") {
		if last := len(lines) - 1; last >= 0 && h.Measure(lines[last]+" "+word, 1).X <= width {
			lines[last] += " " + word
		} else if word != "" {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}

// Text writes lines halfway down a box: at its left, in its middle or at its right.
func (h *HUD) Text(dst *ebiten.Image, lines string, box image.Rectangle, align text.Align, scale int) {
	spare := box.Size().Sub(h.Measure(lines, scale))
	corner := box.Min.Add(spare.Div(2))
	switch align {
	case text.AlignStart:
		corner.X = box.Min.X
	case text.AlignEnd:
		corner.X = box.Min.X + spare.X
	case text.AlignCenter:
	}
	var options text.DrawOptions
	options.LineSpacing, options.ColorScale = float64(lineHeight*scale), h.ink
	options.GeoM.Translate(float64(corner.X), float64(corner.Y)) // whole pixels keep the glyphs sharp
	text.Draw(dst, lines, h.face(scale), &options)
}

// Label writes text on a plate, centred on a point.
func (h *HUD) Label(dst *ebiten.Image, lines string, centre image.Point, scale int) {
	size := h.Measure(lines, scale)
	h.Button(dst, lines, image.Rectangle{Max: size}.Add(centre.Sub(size.Div(2))).Inset(-6*scale), scale, false)
}

// Button writes text in the middle of a plate.
func (h *HUD) Button(dst *ebiten.Image, lines string, r image.Rectangle, scale int, chosen bool) {
	Plate(dst, r)
	if chosen {
		Fill(dst, image.Rect(r.Min.X, r.Max.Y-3, r.Max.X, r.Max.Y), Gold())
	}
	h.Text(dst, lines, r, text.AlignCenter, scale)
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
