// Package sky draws the sky behind a scene, and the map of it that water reflects.
package sky

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/viewport"
)

const (
	// MapSize is the side of the sky's map.
	MapSize = 256
	// MapRadius is that of the disc in it, which leaves a rim for filtering to read.
	MapRadius = MapSize/2 - 2
	// overcast is the weather's cover that hides the wisps.
	overcast = 0.95
	// discRadiance is the sun's, relative to white.
	discRadiance = 30
)

type key struct{ GameImage bool }

func (key) File() gpu.File { return "sky/sky" }

// Effect returns that of kage/sky.
func Effect() gpu.Effect {
	return gpu.Effect{
		Shaders:   []gpu.Key{key{}, key{GameImage: true}},
		Constants: gpu.Constants{"skyMapSize": MapSize, "skyMapRadius": MapRadius},
	}
}

// Layout returns the size of a face of a game's sky of this size and the step between faces, which is
// zero for a panorama. It reports whether the size is that of a sky at all.
func Layout(size image.Point) (face, step image.Point, ok bool) {
	switch {
	case size.X == 6*size.Y:
		return image.Pt(size.Y, size.Y), image.Pt(size.Y, 0), size.Y > 0
	case size.Y == 6*size.X:
		return image.Pt(size.X, size.X), image.Pt(0, size.X), true
	}
	return size, image.Point{}, size.X/2 == size.Y
}

// Source is what a sky is made from: the game's own image, or if that is nil the light and the time.
type Source struct {
	Image *ebiten.Image
	Time  float64
	Cover float64 // the weather's
}

// Pass draws skies.
type Pass struct {
	programs *gpu.Library
	atlas    *tiling.Atlas
	reduced  viewport.Reduced
}

// NewPass returns a pass.
func NewPass(programs *gpu.Library, scratch *gpu.Scratch, atlas *tiling.Atlas) *Pass {
	return &Pass{programs: programs, atlas: atlas, reduced: viewport.Reduced{Buffer: &scratch.Half}}
}

// Draw fills the target. A 2D view looks up the map, with the horizon low in the picture.
func (p *Pass) Draw(port *viewport.Viewport, source Source) {
	const hazeStride = 8
	projection := port.Projection
	if projection.Flat {
		camera := components.Camera{Target: components.Vec{0, 0.3, -1}}
		projection = viewport.Perspective(frame.Space(components.World3D(1)), port.Bounds(), camera)
	}
	draw := func(pixels geom.Box, stride int, filter ebiten.Filter) {
		program := p.load(port, source, false)
		projection.BindProjection(program, float64(stride))
		if stride == 1 {
			port.Draw(program, pixels, ebiten.BlendCopy)
			return
		}
		p.reduced.Prepare(port, stride)
		program.DrawPixels(p.reduced.Image, geom.Scale(1/float64(stride)).Cover(pixels).Grow(1), ebiten.BlendCopy, image.Point{})
		p.reduced.Enlarge(p.programs, port, pixels, stride, filter, ebiten.BlendCopy)
	}
	detailed := port.Pixels()
	if port.PixelArt.On() {
		draw(detailed, 1, ebiten.FilterNearest)
		return
	}
	// Under the horizon a procedural sky is only haze, and the scene mostly covers it.
	if high := projection.AboveHorizon(); source.Image == nil && high != detailed {
		draw(projection.BelowHorizon(), hazeStride, ebiten.FilterNearest)
		detailed = high
	}
	usual := 1
	switch {
	case !port.IsLarge() || source.Image != nil:
	case source.Cover >= overcast:
		usual = 4
	default:
		usual = 2
	}
	draw(detailed, viewport.Pick(port.Quality, max(usual, 3), usual, 1), ebiten.FilterLinear)
}

// DrawMap fills a layer of MapSize with the map.
func (p *Pass) DrawMap(port *viewport.Viewport, source Source, dst gpu.Layer) {
	program := p.load(port, source, true)
	port.BindProjection(program, 1)
	program.DrawGrid(dst.Image, dst.Texels, TexelsToDisc(), ebiten.BlendCopy)
}

// TexelsToDisc takes the map's texels to the unit disc.
func TexelsToDisc() geom.Affine {
	return geom.Translate(geom.Square(-(MapSize - 1) / 2.0)).Then(geom.Scale(1.0 / MapRadius))
}

func (p *Pass) load(port *viewport.Viewport, source Source, ontoMap bool) *gpu.Program {
	program := gpu.Load(p.programs, key{GameImage: source.Image != nil})
	program.SetBool("OntoMap", ontoMap)
	program.SetBool("Crisp", port.PixelArt.On() && !ontoMap)
	port.Grid().Bind(program, geom.Point{}, geom.Point{})
	port.PixelArt.BindPalette(program)
	if source.Image != nil {
		face, step, _ := Layout(source.Image.Bounds().Size())
		program.SetImage("Sky", source.Image)
		program.SetTexel("FaceSize", face)
		program.SetTexel("FaceStep", step)
		return program
	}
	light := &port.Light
	light.BindSun(program, gpu.Linear(light.Sun))
	light.BindFlash(program)
	program.SetVec("Zenith", gpu.Linear(light.Zenith))
	program.SetVec("Horizon", gpu.Linear(light.Horizon))
	program.Set("SunDisc", gpu.If(!ontoMap, discRadiance)) // the water has its glitter for that

	// The two layers of wisps are sheared, and drift across each other, in tiles.
	drift := geom.Pt(source.Time*0.0009+0.3, source.Time*0.0004)
	broad := geom.Affine{X: geom.Pt(0.13, 0.03), Y: geom.Pt(-0.02, 0.17), Origin: drift}
	fine := geom.Affine{X: geom.Pt(0.62, -0.55), Y: geom.Pt(0.5, 1.1), Origin: geom.Pt(drift.Y, drift.X).Mul(3)}
	program.SetImage("Patterns", p.atlas.Image())
	tiling.BindLevel(program, "BroadWispLayer", broad, 0)
	tiling.BindLevel(program, "FineWispLayer", fine, 0)
	program.Set("WispCover", light.Wisps*geom.Smoothstep(overcast, 0.7, source.Cover))
	return program
}
