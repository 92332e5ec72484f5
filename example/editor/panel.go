package editor

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/scene"
)

const (
	materialTab = iota
	seaTab
	weatherTab
	sunTab
	brushTab
)

func tabNames() [5]string { return [...]string{"Look", "Sea", "Sky", "Sun", "Brush"} }

const panelWidth, rowHeight = 200, 24

// panel is the tabs and the sliders at the right.
type panel struct {
	tab, water int
	held       bool // the pointer went down on it
	row        int
	share      float64 // of the slider that was last set
}

type slider struct {
	name      string
	low, high float64
	value     *float64
	channel   *uint8 // in place of value, for a colour
}

func (s *slider) get() float64 {
	if s.channel != nil {
		return float64(*s.channel)
	}
	return *s.value
}

func (s *slider) set(share float64) {
	if value := math.Round((s.low+(s.high-s.low)*min(max(share, 0), 1))*1000) / 1000; s.channel != nil {
		*s.channel = uint8(value)
	} else {
		*s.value = value
	}
}

// sliders returns the tab's, pointing into a scene.
func (p *panel) sliders(e *Editor, s *scene.Scene) []slider {
	of := func(name string, value *float64, low, high float64) slider {
		return slider{name, low, high, value, nil}
	}
	switch {
	case p.tab == brushTab:
		return []slider{of("Size", &e.brush.size, -2, 2)}
	case p.tab == weatherTab:
		s.Weather = cmp.Or(s.Weather, &components.Weather{Now: components.Conditions{WindSpeed: 6}})
		now := &s.Weather.Now
		return []slider{
			of("WindSpeed", &now.WindSpeed, 0, 30), of("WindDirection", &now.WindDirection, -3.14, 3.14), of("Cover", &now.Cover, 0, 1),
			of("Rain", &now.Rain, 0, 1), of("Lightning", &now.Lightning, 0, 60),
		}
	case p.tab == sunTab:
		return []slider{
			of("SunElevation", &s.Light.SunElevation, -0.2, 1.57), of("SunAzimuth", &s.Light.SunAzimuth, -3.14, 3.14), of("Wisps", &s.Light.Wisps, 0, 1),
		}
	case len(s.Waters) == 0:
		return nil
	}
	water := &s.Waters[p.water%len(s.Waters)]
	if sea := &water.Sea; p.tab == seaTab {
		return []slider{
			of("WindSpeed", &sea.WindSpeed, 0, 30), of("WindDirection", &sea.WindDirection, -3.14, 3.14), of("Fetch", &sea.Fetch, 0, 100_000),
			of("Height", &sea.Waves.Height, 0, 4), of("Choppiness", &sea.Waves.Choppiness, 0, 2), of("FoamOffset", &sea.Waves.FoamOffset, -1, 1),
			of("FoamScale", &sea.Waves.FoamScale, 0, 4), of("Surf", &sea.Waves.Surf, 0, 4), of("RunUp", &sea.Waves.RunUp, 0, 4),
			of("Swell", &sea.Swell.Height, 0, 8), of("Swell direction", &sea.Swell.Direction, -3.14, 3.14),
		}
	}
	m := &water.Material
	return []slider{
		{"Deep red", 0, 255, nil, &m.DeepColor.R}, {"Deep green", 0, 255, nil, &m.DeepColor.G}, {"Deep blue", 0, 255, nil, &m.DeepColor.B},
		of("Absorbs red", &m.Absorption[0], 0, 3), of("Absorbs green", &m.Absorption[1], 0, 3), of("Absorbs blue", &m.Absorption[2], 0, 3),
		of("DeepOpacity", &m.DeepOpacity, 0, 1), of("Refraction", &m.Refraction, 0, 4), of("Caustics", &m.Caustics, 0, 2),
		of("Reflection", &m.Reflection, 0, 1), of("Glint", &m.Glint, 0, 4), of("Detail", &m.Detail, 0, 0.4), of("Foam", &m.Foam, 0, 1),
		of("Viscosity", &m.Viscosity, 0, 1),
	}
}

func rowBox(size image.Point, row int) image.Rectangle {
	return image.Rect(size.X-panelWidth, row*rowHeight, size.X, (row+1)*rowHeight-2)
}

// update reports whether the panel has taken the pointer. Row 0 is the tabs, and row 1 picks the water.
func (p *panel) update(e *Editor) bool {
	share := float64(e.pointer.At.X-(e.size.X-panelWidth)) / panelWidth
	if e.pointer.Pressed {
		p.row = e.pointer.At.Y / rowHeight
		p.held = share >= 0
	}
	// An undo or a reload can take the slider away in the middle of a drag.
	p.held = p.held && (e.pointer.Held || e.pointer.Pressed) && p.row < 2+len(p.sliders(e, e.scene.Clone()))
	switch {
	case !p.held:
	case p.row >= 2:
		p.slide(e, share)
	case e.pointer.Pressed && p.row == 0:
		p.tab = min(int(share*5), brushTab)
		e.status = tabNames()[p.tab]
	case e.pointer.Pressed:
		p.water++
	}
	return p.held
}

// slide leaves the scene alone while the pointer rests, so that a save in the middle of a drag stays clean.
func (p *panel) slide(e *Editor, share float64) {
	if !e.pointer.Pressed && share == p.share {
		return
	}
	if p.tab != brushTab {
		e.drag()
	}
	s := p.sliders(e, e.scene)[p.row-2]
	s.set(share)
	p.share, e.status = share, "set "+s.name
	e.showEdits()
}

func (p *panel) draw(e *Editor, screen *ebiten.Image) {
	for tab, name := range tabNames() {
		box := rowBox(e.size, 0)
		box.Min.X += tab * panelWidth / 5
		box.Max.X = box.Min.X + panelWidth/5 - 1
		e.hud.Button(screen, name, box, 1, tab == p.tab)
	}
	waters := len(e.scene.Waters)
	e.hud.Button(screen, fmt.Sprintf("Water %d of %d", min(p.water%max(waters, 1)+1, waters), waters), rowBox(e.size, 1), 1, false)
	for i, s := range p.sliders(e, e.scene.Clone()) {
		box := rowBox(e.size, 2+i)
		hud.Plate(screen, box)
		filled := box
		filled.Max.X = box.Min.X + int(panelWidth*min(max((s.get()-s.low)/(s.high-s.low), 0), 1))
		hud.Fill(screen, filled, color.RGBA{R: 30, G: 92, B: 140, A: 220})
		e.hud.Text(screen, s.name, box.Inset(6), text.AlignStart, 1)
		e.hud.Text(screen, fmt.Sprintf("%.5g", s.get()), box.Inset(6), text.AlignEnd, 1)
	}
}
