// Package tiling lays the patterns of internal/pattern over a picture.
package tiling

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/pattern"
)

// Effect returns that of kage/tiling.
func Effect() gpu.Effect {
	row := func(strip pattern.Strip) float64 { return float64(strip) * pattern.Size }
	return gpu.Effect{Constants: gpu.Constants{
		"waveletStrip": row(pattern.WaveletStrip), "causticStrip": row(pattern.CausticStrip),
		"laceStrip": row(pattern.LaceStrip), "billowStrip": row(pattern.BillowStrip),
		"stripWidth": pattern.StripWidth, "causticPeak": pattern.CausticPeak,
	}}
}

// Atlas holds the patterns, which all views share. Its zero value is empty and ready.
type Atlas struct{ image *ebiten.Image }

// Image returns the atlas on the GPU.
func (a *Atlas) Image() *ebiten.Image {
	if a.image == nil {
		a.image = upload(pattern.Load())
	}
	return a.image
}

// WithWavelets returns a new image of the atlas, with other slopes for its wavelets.
func WithWavelets(slopes []geom.Point) *ebiten.Image {
	tiles := pattern.Load()
	tiles.Wavelets = pattern.SlopeTiles(pattern.Normalised(slopes))
	return upload(tiles)
}

func upload(tiles pattern.Tiles) *ebiten.Image {
	return gpu.Upload(image.Pt(pattern.AtlasWidth, pattern.AtlasHeight), tiles.Atlas())
}

// Close empties the atlas.
func (a *Atlas) Close() { gpu.Release(&a.image) }

// Layer places a pattern in the world.
type Layer struct {
	Size     geom.Point // of a tile, in metres
	Turn     float64    // of the tile's axes, in radians
	Velocity geom.Point // in metres a second, along the tile's axes
}

// SlopeAxes returns the map from the slopes that a layer of wavelets reads to the world's, given
// their root mean square.
func (l Layer) SlopeAxes(slope float64) geom.Affine {
	return geom.Rotate(l.Turn).Then(geom.Scale(slope * pattern.SlopeRange))
}

// Mapping is how a shader's positions lie in the world at one time.
type Mapping struct {
	ToWorld geom.Affine // to metres
	Time    float64
	// Footprint is the size of the smallest pixel, in the shader's units.
	Footprint float64
}

// Bind sets a layer's uniform. Position and time are wrapped here, in float64, so the shader sees
// only fractions of a tile however far out or late it is.
func (m *Mapping) Bind(p *gpu.Program, name string, l Layer) {
	toTiles := m.ToWorld.
		Then(geom.Rotate(-l.Turn)).
		Then(geom.Translate(l.Velocity.Mul(-m.Time))).
		Then(geom.ScaleAxes(geom.Pt(1/l.Size.X, 1/l.Size.Y)))
	// The patterns have little energy near their finest scale, so a pixel may span two texels.
	level := int(geom.Clamp(math.Log2(toTiles.Stretch()*m.Footprint*pattern.Size*1.01), 0, pattern.Levels-1))
	halfTexel := 0.5 / float64(int(pattern.Size)>>level)
	toTiles.Origin = toTiles.Origin.Sub(geom.Square(halfTexel))
	BindLevel(p, name, toTiles, level)
}

// BindLevel sets a layer's uniform to one mip level, given the map from the shader's positions to tiles.
func BindLevel(p *gpu.Program, name string, toTiles geom.Affine, level int) {
	const heldBack = 1e-3 // of a texel, so that rounding cannot reach the next tile of the atlas
	origin := toTiles.Origin.Wrap(1)
	p.Set(name,
		toTiles.X.X, toTiles.X.Y, toTiles.Y.X, toTiles.Y.Y,
		origin.X, origin.Y, float64(pattern.LevelX(level)), float64(int(pattern.Size)>>level)-heldBack)
}
