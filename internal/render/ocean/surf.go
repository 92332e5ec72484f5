package ocean

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/shore"
)

// Surf is a water's breakers, with its coast on the GPU.
type Surf struct {
	water  *frame.Water
	coast  *ebiten.Image // nil if there is none
	origin geom.Point    // q = 0, in metres from the water's origin
}

func (p *Pass) surfOf(d *water.Draw) Surf {
	w := d.Water
	surf := Surf{water: w, origin: d.ToMetres.Origin}
	if w.Coast != nil && w.Surf.Profile != nil {
		surf.coast = p.coasts.Use(w, w.Coast, func() *ebiten.Image { return uploadCoast(w.Coast, w.Surf.Profile) })
	}
	return surf
}

func uploadCoast(coast *shore.Coast, profile *shore.Profile) *ebiten.Image {
	size := image.Pt(max(coast.Cols, shore.ProfileCols), shore.ProfileRows+coast.Rows)
	bytes := make([]byte, 4*size.X*size.Y)
	put := func(texels []shore.Texel, cols, firstRow int) {
		for i, texel := range texels {
			*(*shore.Texel)(bytes[4*((firstRow+i/cols)*size.X+i%cols):]) = texel
		}
	}
	put(profile[:], shore.ProfileCols, 0)
	put(coast.Texels, coast.Cols, shore.ProfileRows)
	return gpu.Upload(size, bytes)
}

// justShortOfLast returns the farthest place in a grid at which a filter stays inside it.
func justShortOfLast(cols, rows int) geom.Point {
	return geom.Pt(max(float64(cols)-1.001, 1e-6), max(float64(rows)-1.001, 1e-6))
}

// Bind sets the uniforms of surf.kage and coast.kage.
func (s Surf) Bind(p *gpu.Program) {
	p.SetImage("Coast", s.coast)
	var perMetre float64
	var origin, last geom.Point
	if coast := s.water.Coast; coast != nil && s.water.Sea.Active() {
		perMetre = 1 / coast.Cell
		origin, last = s.origin.Sub(coast.Origin).Mul(perMetre), justShortOfLast(coast.Cols, coast.Rows)
	}
	p.Set("CoastNodesPerMetre", perMetre)
	p.SetPoint("CoastOrigin", origin)
	p.SetPoint("LastCoastNode", last)

	meanders := p.Floats("Meanders", 9)
	for i, k := range shore.Meanders() {
		gpu.Fill(meanders[3*i:], k.X, k.Y, geom.Wrap(k.Dot(s.origin), 2*math.Pi))
	}
	surf := &s.water.Surf
	p.Set("SurfHeight", surf.Height)
	p.Set("SurfWidth", max(surf.Width, 1))
	p.Set("SurfClock", surf.Clock)
	p.Set("SetPhase", surf.SetPhase)
	p.Set("SurfFoam", s.water.SurfFoam())
}

// BindWithFoam sets those of swash.kage and whitecaps.kage too.
func (s Surf) BindWithFoam(p *gpu.Program) {
	s.Bind(p)
	p.Set("RunUp", s.water.Surf.RunUp)
	p.Set("WhitecapThreshold", s.water.FoamThreshold())
	p.Set("WhitecapGain", s.water.FoamGain())
}
