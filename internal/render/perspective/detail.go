package perspective

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/ocean"
)

// The pixels across a tile at which each pattern is gone.
const (
	waveletPixels = 48
	causticPixels = 70
	lacePixels    = 130
)

// bindDetail sets the uniforms of detail.kage.
func bindDetail(p *gpu.Program, d *water.Draw) {
	m, sea, patterns := &d.Water.Material, d.Water.Sea, d.Patterns()
	bindWavelets(p, d, &patterns)
	p.Set("SeaVariance", ocean.SlopeVariance(sea.Bands()))
	p.Set("PerSeaOctaves", 1/math.Log2(2+5*sea.Period*sea.Period))
	p.Set("PerCausticLimit", causticPixels/m.DetailSize)

	// Wind draws the broader lace out into streaks.
	size, stretch := m.FoamSize, 1+0.7*geom.Smoothstep(0, 0.5, sea.Height)
	patterns.Bind(p, "FineLaceLayer", tiling.Layer{Size: geom.Pt(0.17, 0.15).Mul(size), Turn: sea.Direction - 0.2, Velocity: geom.Pt(0.05, -0.03)})
	patterns.Bind(p, "MiddleLaceLayer", tiling.Layer{Size: geom.Pt(stretch, 1).Mul(size / 2), Turn: sea.Direction + 0.12, Velocity: geom.Pt(0.1, 0.02)})
	patterns.Bind(p, "BroadLaceLayer", tiling.Layer{Size: geom.Pt(stretch*stretch, 1).Mul(1.5 * size), Turn: sea.Direction, Velocity: geom.Pt(0.2, 0)})
	patterns.Bind(p, "StreakLayer", tiling.Layer{Size: geom.Pt(4.5, 1.1).Mul(size), Turn: sea.Direction, Velocity: geom.Pt(0.5, 0)})
	p.Set("Streakiness", 0.5*d.Windiness()+0.5*d.Gale())
	p.Set("MiddleLaceShare", d.FirstLayerShare(0.58))
	p.Set("PerLaceLimit", lacePixels/size)
}

func bindWavelets(p *gpu.Program, d *water.Draw, patterns *tiling.Mapping) {
	const widestOnset = 0.006 // of the material's DetailSize
	m, wind, shares := &d.Water.Material, d.Water.Sea.Direction-math.Pi/2, d.SlopeShares()
	turns, variances, limits := p.Floats("WaveletTurns", 16), p.Floats("WaveletVariances", 4), p.Floats("PerWaveletLimits", 4)
	// Each is relative to the material's detail, and to the wind.
	for i, wavelet := range [4]struct {
		name                     string
		size, turn, speed, slope float64
		windy                    float64 // how much steeper a wind makes it
	}{
		{"WaveletLayerA", 0.13, 0.9, 0.55, 0.75, 0.55},
		{"WaveletLayerB", 0.43, 0.8, -0.75, 0.9, 0.55},
		{"WaveletLayerC", 0.9, -0.9, 1, 0.8, 1},
		{"WaveletLayerD", 3.1, 0.15, 1.7, 0.55, 0.8},
	} {
		size, slope := m.DetailSize*wavelet.size, m.Detail*wavelet.slope*shares[i%2]*(1+wavelet.windy*d.Windiness())
		layer := tiling.Layer{Size: geom.Square(size), Turn: wind + wavelet.turn, Velocity: geom.Pt(0.15, 1).Mul(m.DetailSpeed * wavelet.speed)}
		patterns.Bind(p, wavelet.name, layer)
		axes := layer.SlopeAxes(slope)
		gpu.Fill(turns[4*i:], axes.X.X, axes.X.Y, axes.Y.X, axes.Y.Y)
		variances[i], limits[i] = float32(slope*slope), float32(waveletPixels/size)
	}
	p.Set("PerWidestOnset", 1/(widestOnset*m.DetailSize))
	p.Set("WaveletRiding", 0.03*m.DetailSize*d.Windiness())
	p.Set("Windiness", d.Windiness())
	// Far chop is laid out by direction, so it has no place in the world.
	far := tiling.Mapping{ToWorld: geom.Identity(), Time: d.Frame.Time}
	far.Bind(p, "FarChopLayer", tiling.Layer{Size: geom.Square(1), Turn: wind, Velocity: geom.Pt(0.003, 0.018)})
	p.Set("FarChopSlope", 1.25*m.Detail*d.Windiness())
	p.Set("FarWhitecapThreshold", 0.68+0.2*d.Water.FoamThreshold()+gpu.If(d.Water.FoamGain() == 0, 9))
	patterns.Bind(p, "GustLayer", tiling.Layer{Size: geom.Square(20 * m.DetailSize), Turn: wind, Velocity: geom.Pt(0, 3*m.DetailSpeed)})
}
