package cloud

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/noise"
)

// curlsPerBillow is how many of the erosion's features lie along one of the shape's.
const curlsPerBillow = 5

// banksPerBillow is likewise for the banks that a storm's billows gather into.
const banksPerBillow = 0.45

// Noise holds the baked noises, which all views share. Its zero value is empty and ready.
type Noise struct {
	volumes [noise.Kinds]*noise.Volume
	image   *ebiten.Image
}

// Bake makes one of them, unless it is made.
func (n *Noise) Bake(kind noise.Kind) {
	if n.volumes[kind] == nil {
		n.volumes[kind] = noise.Bake(kind)
	}
}

// Image returns their atlas.
func (n *Noise) Image() *ebiten.Image {
	if n.image == nil {
		for kind := range noise.Kinds {
			n.Bake(kind)
		}
		n.image = gpu.Upload(image.Pt(noise.AtlasWidth, noise.AtlasHeight), noise.Atlas(n.volumes))
	}
	return n.image
}

// Close empties it.
func (n *Noise) Close() {
	gpu.Release(&n.image)
	*n = Noise{}
}

// bindDensity sets the uniforms of density.kage.
func bindDensity(p *gpu.Program, c *frame.Cloud) {
	p.SetVec("BoxSize", c.Size)
	p.Set("BillowSize", c.Look.BillowSize)
	p.Set("PerBillow", 1/c.Look.BillowSize)
	p.Set("Coverage", c.Look.Coverage)
	p.Set("Billowing", c.Look.Billow)
	p.Set("Erosion", c.Look.Erosion)
	p.Set("Extinction", c.Look.Density)
}

// bindNoise sets the uniforms of noise.kage, and for a storm those of storm.kage.
func (p *Pass) bindNoise(program *gpu.Program, c *frame.Cloud) {
	// Curls well up faster than the billows they are on, and so seem to roll over them.
	curlRates := [3]float64{curlsPerBillow, curlsPerBillow, 9}
	var shape, erosion, banks [3]float64
	key := hash.Key(c.Look.Seed)
	for axis, billows := range c.Drift {
		tiles := billows / noise.Billows
		shape[axis] = geom.Wrap(key.Float(axis)-tiles, 1)
		banks[axis] = geom.Wrap(key.Float(6+axis)-tiles*banksPerBillow, 1)
		erosion[axis] = geom.Wrap(key.Float(3+axis)-tiles*curlRates[axis], 1)
	}
	program.SetImage("Noise", p.noise.Image())
	program.SetVec("ShapeDrift", shape)
	program.SetVec("ErosionDrift", erosion)
	if c.Layer == nil {
		program.SetVec("BankDrift", banks)
		bindStorm(program, c)
	}
}

func bindStorm(p *gpu.Program, c *frame.Cloud) {
	turns, last := p.Floats("AnnulusTurns", 4*components.MaxRings), len(c.Angles)-1
	for i, angle := range c.Angles {
		own, next := geom.Heading(angle), geom.Heading(c.Angles[min(i+1, last)])
		gpu.Fill(turns[4*i:], own.X, own.Y, next.X, next.Y)
	}
	levels := p.Floats("Levels", 2*len(c.Profile))
	for i := range c.Profile {
		gpu.Fill(levels[2*i:], c.Profile[i], c.Outline[i])
	}
	p.Set("AnnuliPerMetre", 1/c.AnnulusWidth)
	p.Set("LastAnnulus", float64(last))
	p.Set("Twist", c.Twist)
}
