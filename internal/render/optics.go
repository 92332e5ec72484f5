package render

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/internal/sim/ocean"
)

// sunRadiance is the sun's light on a surface square to it, at a Glint of 1, relative to white.
const sunRadiance = 3.5

func (j *Job) bindOptics(p *Program) {
	m, water, sun := &j.Water.Material, j.Water, towardsSun(&j.Frame.Light)
	j.bindMaterial(p)
	j.bindFlash(p)
	j.bindRain(p)
	p.Set("Sun", sun[:]...)
	p.Set("Optics", m.FresnelFloor, m.Reflection, m.Glint*sunRadiance, 1/max(m.EdgeSoftness, 1e-4))
	p.Set("Bending", m.Refraction, m.MaxRefraction, reliefOf(water.Basin), 1/max(0.7*water.Sea.Height, 0.5))
	p.Set("Haze", j.haze())
	p.Set("CausticFade", 70/m.DetailSize)
	p.Set("LayerShare", 0.62)

	p.Set("SeaSlopes", j.fanSlopes()*255/127, ocean.SlopeVariance(water.Sea.Bands), 1/math.Log2(2+5*water.Sea.Period*water.Sea.Period), m.GlintSize*m.GlintSize/3)
	shares := [2]float64{math.Sqrt2 / 2, math.Sqrt2 / 2}
	if field := water.Current.Field(); field != nil {
		seconds, share := j.flowPhases()
		p.Set("FlowPhases", seconds[0]*field.Fastest*255/127, seconds[1]*field.Fastest*255/127, 1, share)
		shares = [2]float64{share / math.Hypot(share, 1-share), (1 - share) / math.Hypot(share, 1-share)}
	} else {
		p.Set("FlowPhases", 0, 0, 0, 0.58)
	}
	j.bindRuffles(p, shares)

	along, size := water.Sea.Direction, m.FoamSize
	stretch := 1 + geom.Smoothstep(0, 0.5, water.Sea.Height)*0.7
	j.setLayers(p, "Streaks",
		layer{geom.Pt(0.5*stretch, 0.5).Mul(size), along + 0.12, geom.Pt(0.1, 0.02)},
		layer{geom.Pt(0.17, 0.15).Mul(size), along - 0.2, geom.Pt(0.05, -0.03)},
		layer{geom.Pt(1.5*stretch*stretch, 1.5).Mul(size), along, geom.Pt(0.2, 0)})
	p.Set("StreakFade", 130/size)
}

// haze returns the share of a distant thing that the air hides in a metre.
func (p *Pass) haze() float64 {
	return flag(p.Frame.Light.Visibility > 0) / max(p.Frame.Light.Visibility, 1)
}

func (j *Job) bindRuffles(p *Program, shares [2]float64) {
	m, wind := &j.Water.Material, j.Water.Sea.Direction-math.Pi/2
	var layers [4]layer
	turns, fades := p.Uniform("RuffleTurn", 16), p.Uniform("RuffleFade", 12)
	// The widest layer only stands in for the others far away, where they are gone.
	for i, ruffle := range [4]struct{ size, turn, speed, slope, from float64 }{
		{0.13, 0.9, 0.55, 0.75, 0}, {0.43, 0.42, -0.75, 0.9, 0}, {0.9, -0.3, 1, 0.8, 0}, {3.1, 0.15, 1.7, 0.55, 0.006},
	} {
		size, slope := m.DetailSize*ruffle.size, m.Detail*ruffle.slope*shares[i%2]
		layers[i] = layer{square(size), wind + ruffle.turn, geom.Pt(0.15, 1).Mul(m.DetailSpeed * ruffle.speed)}
		turn := geom.Rotate(layers[i].turn).Then(geom.Scale(slope * pattern.SlopeRange * 255 / 127))
		fill(turns[4*i:], turn.X.X, turn.X.Y, turn.Y.X, turn.Y.Y)
		fill(fades[3*i:], 1/max(ruffle.from*m.DetailSize, 1e-9), 42/size, slope*slope)
	}
	j.setLayers(p, "Ruffles", layers[:]...)
	j.setLayers(p, "Gusts", layer{square(20 * m.DetailSize), wind, geom.Pt(0, 3*m.DetailSpeed)})
}
