package components

import (
	"cmp"
	"image/color"
)

// A zero that stands for a default gives way to that default, so that a game reads the value in
// force, and editing one part of it keeps the rest. A zero that follows other fields, as
// Cloud.BillowSize follows the cloud's width, stays.

// FillDefaults replaces the zeros that stand for defaults. A world does so as it takes a component.
func (w *Water) FillDefaults() {
	if w.Depth == (Depth{}) {
		w.Depth = Shelf(2.5, 4)
	}
	if w.Sea.Waves == (Waves{}) {
		w.Sea.Waves = NaturalWaves()
	}
	m := &w.Material
	if *m == (Material{}) {
		*m = Lake()
	}
	if m.Style.HasRamp() && m.Ramp == (Ramp{}) {
		m.Ramp = m.naturalRamp()
	}
	m.FresnelExponent = cmp.Or(m.FresnelExponent, 5)
	m.GlintSize = cmp.Or(m.GlintSize, 0.05)
	m.DetailSize = cmp.Or(m.DetailSize, 12)
	m.FoamSize = cmp.Or(m.FoamSize, Lake().FoamSize)
}

// FillDefaults replaces the zeros that stand for defaults. A world does so as it takes a component.
func (b *Body) FillDefaults() { b.Density = cmp.Or(b.Density, 0.5) }

// FillDefaults replaces the zeros that stand for defaults. A world does so as it takes a component.
func (l *Lamp) FillDefaults() { l.Radius = cmp.Or(l.Radius, 3) }

// FillDefaults replaces the zeros that stand for defaults. A world does so as it takes a component.
func (r *Ripples) FillDefaults() { r.Capacity = cmp.Or(r.Capacity, DefaultRippleCapacity) }

// FillDefaults replaces the zeros that stand for defaults. A world does so as it takes a component.
func (l *Lightning) FillDefaults() {
	l.Color = cmp.Or(l.Color, color.RGBA{R: 176, G: 170, B: 255, A: 255})
	l.Fractal = cmp.Or(l.Fractal, NaturalFractal())
	l.Animation = cmp.Or(l.Animation, NaturalAnimation())
}

// FillDefaults replaces the zeros that stand for defaults. A world does so as it takes a component.
func (s *Storm) FillDefaults() {
	whole := [8]float64{1, 1, 1, 1, 1, 1, 1, 1}
	s.Width = cmp.Or(s.Width, 4096)
	s.Height = cmp.Or(s.Height, 512)
	s.Profile = cmp.Or(s.Profile, whole)
	s.Outline = cmp.Or(s.Outline, whole)
	s.Cloud.fillDefaults()
}

// FillDefaults replaces the zeros that stand for defaults. A world does so as it takes a component.
func (s *CloudSea) FillDefaults() { s.Cloud.fillDefaults() }

func (c *Cloud) fillDefaults() {
	*c = cmp.Or(*c, Cumulus())
	c.Color = cmp.Or(c.Color, Cumulus().Color)
}

// FillDefaults replaces the zeros that stand for defaults in a space. A world does so as it takes a component.
func (w *Weather) FillDefaults(space Space) {
	reach := 16.0
	if space.Axes == AxesWorld3D {
		reach = 1200
	}
	w.Reach = cmp.Or(w.Reach, reach)
}
