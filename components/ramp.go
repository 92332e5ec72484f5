package components

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/squall/squall/internal/check"
)

// MaxRamp is the most colours in a Ramp.
const MaxRamp = 8

// Ramp is the colours that a style draws with. The first is for foam and lines, and the rest run from the
// shallows to the deep. It is immutable and cheap to copy, and carries its constructor's error as a Shape does.
type Ramp struct {
	colors [MaxRamp]color.RGBA
	count  int
	err    error
}

// NewRamp takes 2 to 8 colours. Their alpha is unused.
func NewRamp(colors ...color.Color) Ramp {
	switch {
	case len(colors) < 2 || len(colors) > MaxRamp:
		return Ramp{err: check.Fault("NewRamp", fmt.Sprintf("got %d colours", len(colors)), fmt.Sprintf("give 2 to %d", MaxRamp))}
	case slices.Contains(colors, nil):
		return Ramp{err: check.Fault("NewRamp", "got a nil colour", "remove it")}
	}
	r := Ramp{count: len(colors)}
	for i, c := range colors {
		r.colors[i] = opaqueColor(c)
	}
	return r
}

// lightestFirst returns it sorted.
func (r Ramp) lightestFirst() Ramp {
	slices.SortStableFunc(r.colors[:r.count], func(a, b color.RGBA) int { return cmp.Compare(luma(b), luma(a)) })
	return r
}

func opaqueColor(c color.Color) color.RGBA {
	straight := color.NRGBAModel.Convert(c).(color.NRGBA)
	if rgba, is := c.(color.RGBA); is && max(rgba.R, rgba.G, rgba.B) > rgba.A { // its alpha was left out
		straight = color.NRGBA(rgba)
	}
	return color.RGBA{R: straight.R, G: straight.G, B: straight.B, A: 255}
}

func luma(c color.RGBA) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

// Len returns the number of colours. The zero Ramp has none.
func (r Ramp) Len() int { return r.count }

// At returns a colour. Past either end it returns the one at that end.
func (r Ramp) At(i int) color.RGBA { return r.colors[max(min(i, r.count-1), 0)] }

// Err returns what was wrong with the colours, if anything.
func (r Ramp) Err() error { return r.err }
