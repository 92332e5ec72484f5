package render

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pattern"
)

// layer places a tiling pattern in the world.
type layer struct {
	size     geom.Point // of a tile, in metres
	turn     float64    // of the tile's axes, in radians
	velocity geom.Point // in metres a second, along the tile's axes
}

func square(side float64) geom.Point { return geom.Pt(side, side) }

// setLayers fills the uniform for pattern.kage. Position and time are wrapped here, in float64,
// so the shader sees only fractions of a tile however far out or late it is.
func (j *Job) setLayers(p *Program, name string, layers ...layer) {
	toWorld := j.toWorld().Then(geom.Translate(j.Water.Sea.Drift.Mul(-1)))
	floats := p.Uniform(name, 8*len(layers))
	for i, l := range layers {
		toTiles := toWorld.Then(geom.Rotate(-l.turn)).Then(geom.Translate(l.velocity.Mul(-j.Frame.Time))).
			Then(geom.Affine{X: geom.Pt(1/l.size.X, 0), Y: geom.Pt(0, 1/l.size.Y)})
		// The patterns have little energy near their finest scale, so a pixel may span two texels.
		level := int(geom.Clamp(math.Log2(toTiles.Stretch()*j.finest/j.ToMetres.Stretch()*pattern.Size*1.01), 0, pattern.Levels-1))
		texels := float64(int(pattern.Size) >> level)
		// A thousandth of a texel is held back, so that rounding cannot reach the next tile of the atlas.
		fill(floats[8*i:], toTiles.X.X, toTiles.X.Y, toTiles.Y.X, toTiles.Y.Y,
			geom.Wrap(toTiles.Origin.X-0.5/texels, 1), geom.Wrap(toTiles.Origin.Y-0.5/texels, 1),
			float64(pattern.LevelX(level)), texels-1e-3)
	}
}

// shown fades out a pattern whose tile is so small on the screen that it would be seen to repeat.
func (j *Job) shown(tile float64) float64 { return geom.Smoothstep(24, 80, tile/j.finest) }

// bindWater sets the uniforms that the top-down and side-on programs share.
func (j *Job) bindWater(p *Program) {
	m := &j.Water.Material
	j.field.bind(p, j, j.pixels())
	shift, screen := pointOf(j.Target.Bounds().Min.Sub(j.Area.Min)), boxOf(j.Target.Bounds().Sub(j.Area.Min))
	p.Set("SceneTexels", 1/float64(j.layout.sceneShrink))
	p.Set("TargetToArea", shift.X, shift.Y)
	p.Set("Screen", screen.Min.X, screen.Min.Y, screen.Max.X, screen.Max.Y)
	toPixels, pixel := j.ToMetres.Inverse(), max(j.ToMetres.Stretch(), j.PixelSize/j.Frame.Space.UnitsPerMetre)
	p.setAxes("ToPixels", toPixels)
	p.Set("ToMargin", 1/math.Hypot(toPixels.X.X, toPixels.Y.X), 1/math.Hypot(toPixels.X.Y, toPixels.Y.Y))
	p.Set("PixelSize", pixel)
	p.Set("PerPixelSize", 1/pixel)
	p.Set("Refraction", m.Refraction, m.MaxRefraction)
	p.Set("Fresnel", m.FresnelFloor, m.FresnelExponent, m.Reflection)
	j.bindWavelets(p)
	p.Set("LaceShown", j.shown(m.FoamSize))
	j.setLayers(p, "Lace", layer{square(m.FoamSize), 0.5, geom.Pt(0.03, 0.02)}, layer{square(m.FoamSize * 0.57), 2.6, geom.Pt(0.04, 0.03)})
	j.bindMaterial(p)
	if j.pixelArt() && !j.Debug.replacesWater() {
		j.bindSnapping(p)
	}
}

// bindMaterial sets the uniforms that every view's water has.
func (j *Job) bindMaterial(p *Program) {
	m, light := &j.Water.Material, &j.Frame.Light
	p.Set("Absorption", m.Absorption[:]...)
	p.setColor("DeepColor", linear(m.DeepColor).times(j.ambient()))
	crest := rgb{math.Exp(-3 * m.Absorption[0]), math.Exp(-3 * m.Absorption[1]), math.Exp(-6.5 * m.Absorption[2])}
	p.setColor("CrestColor", crest.times(j.ambient()).scaled(0.11))
	p.Set("Opacity", m.ShallowOpacity, m.DeepOpacity, 1/max(m.OpacityDepth, 1e-6))
	p.setColor("SunColor", sunlight(light))

	// Sizes and headings are unrelated, so that two layers never line up into a visible tile.
	size, speed := m.DetailSize, m.DetailSpeed
	p.Set("Caustics", m.Caustics*j.shown(size))
	j.setLayers(p, "CausticWebs", layer{square(size * 0.83), 0.35, geom.Pt(0.3, 0.4).Mul(speed)}, layer{square(size * 0.59), 2.2, geom.Pt(0.2, 0.5).Mul(speed)})
	p.setColor("FoamColor", linear(m.FoamColor).times(j.ambient()))
	foam := m.Foam
	if m.FoamWidth == 0 {
		foam = 0
	}
	p.Set("Foam", foam, 1/max(m.FoamWidth, 1e-6), geom.Wrap(j.Frame.Time*1.3, 2*math.Pi), m.Foam)

	if j.Debug.replacesWater() {
		j.bindDebug(p)
	} else if j.pixelArt() {
		j.bindPalette(p)
	}
}

func sunlight(light *components.Light) rgb {
	return linear(light.Sun).scaled(geom.Smoothstep(-0.03, 0.05, light.SunElevation))
}

func (j *Job) bindWavelets(p *Program) {
	m := &j.Water.Material
	layers := [2]layer{
		{square(m.DetailSize), -0.3, geom.Pt(0.2, 1).Mul(m.DetailSpeed)},
		{square(m.DetailSize * 0.71), 0.42, geom.Pt(0.1, -0.85).Mul(m.DetailSpeed)},
	}
	j.setLayers(p, "Wavelets", layers[:]...)
	turns := p.Uniform("WaveletTurn", 8)
	share, shares := 0.62, [2]float64{1, 1}
	if j.lively() && j.Water.Current.Field() != nil {
		_, share = j.flowPhases()
		shares = [2]float64{share, 1 - share}
	}
	p.Set("LayerShare", share)
	for i, l := range layers {
		// Two unrelated layers add in power.
		turn := geom.Rotate(l.turn).Then(geom.Scale(m.Detail * j.shown(m.DetailSize) * shares[i] / math.Hypot(shares[0], shares[1]) * pattern.SlopeRange * 255 / 127))
		fill(turns[4*i:], turn.X.X, turn.X.Y, turn.Y.X, turn.Y.Y)
	}
}
