package flat

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/water"
)

// bindShared sets the uniforms that both 2D views have.
func (p *Pass) bindShared(program *gpu.Program, a *Area, style water.Style, shore *water.ShoreField, scene *Scene) {
	p.shading.Bind(program, &a.Draw, style)
	a.bindBank(program, shore, style.PixelArt)
	scene.bind(program, a)
	if style.Drawn {
		a.BindSheet(program)
	} else {
		bindDetail(program, &a.Draw)
	}
}

// bindDetail sets the uniforms of detail.kage. Each pattern's two layers have unrelated sizes and headings.
func bindDetail(p *gpu.Program, d *water.Draw) {
	m, patterns := &d.Water.Material, d.Patterns()
	a := tiling.Layer{Size: geom.Square(m.DetailSize), Turn: -0.3, Velocity: geom.Pt(0.2, 1).Mul(m.DetailSpeed)}
	b := tiling.Layer{Size: geom.Square(m.DetailSize * 0.71), Turn: 0.42, Velocity: geom.Pt(0.1, -0.85).Mul(m.DetailSpeed)}
	slope, shares := m.Detail*d.TileShown(m.DetailSize), d.SlopeShares()
	patterns.Bind(p, "WaveletLayerA", a)
	patterns.Bind(p, "WaveletLayerB", b)
	p.SetAxes("WaveletTurnA", a.SlopeAxes(slope*shares[0]))
	p.SetAxes("WaveletTurnB", b.SlopeAxes(slope*shares[1]))

	patterns.Bind(p, "LaceLayerA", tiling.Layer{Size: geom.Square(m.FoamSize), Turn: 0.5, Velocity: geom.Pt(0.03, 0.02)})
	patterns.Bind(p, "LaceLayerB", tiling.Layer{Size: geom.Square(m.FoamSize * 0.57), Turn: 2.6, Velocity: geom.Pt(0.04, 0.03)})
	p.Set("LaceShown", d.TileShown(m.FoamSize))
}
