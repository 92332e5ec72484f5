package ocean

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/shore"
)

// Surf is a water's breakers, with its coast on the GPU.
type Surf struct {
	water  *frame.Water
	coast  *coastWindows // nil if there is none
	flat   bool
	origin geom.Point // q = 0, in metres on the map
}

func (p *Pass) surfOf(d *water.Draw, shown geom.Box) Surf {
	surf := Surf{water: d.Water, flat: d.Port.Flat, origin: d.ToWorld().Origin}
	if d.Layer.Coast != nil && d.Water.Surf.Profile != nil {
		surf.coast = p.coasts.Of(d.Layer)
		surf.coast.update(d, shown)
	}
	return surf
}

// justShortOfLast returns the farthest place in a grid at which a filter stays inside it.
func justShortOfLast(cols, rows int) geom.Point {
	return geom.Pt(max(float64(cols)-1.001, 1e-6), max(float64(rows)-1.001, 1e-6))
}

// Bind sets the uniforms of surf.kage and coast.kage.
func (s Surf) Bind(p *gpu.Program) {
	s.coast.bind(p)
	p.Set("CoastTide", s.water.Tide)

	meanders := p.Floats("Meanders", 12)
	for i, k := range shore.Meanders() {
		gpu.Fill(meanders[3*i:], k.X, k.Y, geom.Wrap(k.Dot(s.origin), 2*math.Pi))
	}
	surf := &s.water.Surf
	p.Set("SurfHeight", surf.Height)
	p.Set("SurfWidth", max(surf.Width, 1))
	p.Set("SurfClock", surf.Clock)
	p.Set("SetPhase", surf.SetPhase)
	p.Set("SurfBluntness", surf.Bluntness())
	p.SetBool("CrestHolding", !s.flat)
	p.Set("SurfRaggedness", surf.Raggedness())
	p.Set("SurfFoam", surf.Foam())
}

// BindWithFoam sets those of swash.kage and whitecaps.kage too.
func (s Surf) BindWithFoam(p *gpu.Program) {
	s.Bind(p)
	p.Set("RunUp", s.water.Surf.RunUp)
	p.Set("WhitecapThreshold", s.water.FoamThreshold())
	p.Set("WhitecapGain", s.water.FoamGain())
}
