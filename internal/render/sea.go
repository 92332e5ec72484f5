package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/shore"
	"github.com/squall/squall/kage"
)

// The layouts of the loops' atlas and of the present tiles, as sea_frame.kage and sea.kage have them.
const (
	framesPerRow = 16
	tilesPerRow  = 7
	tilePitch    = ocean.Size + 2
)

func (c *Cache) loopAtlas() *ebiten.Image {
	if c.loops == nil {
		const width = framesPerRow * ocean.Size
		texels := c.Library().Texels()
		bytes := make([]byte, 4*len(texels))
		for i, texel := range texels {
			frame, row, col := i/(ocean.Size*ocean.Size), i/ocean.Size%ocean.Size, i%ocean.Size
			*(*ocean.Texel)(bytes[4*((frame/framesPerRow*ocean.Size+row)*width+frame%framesPerRow*ocean.Size+col):]) = texel
		}
		c.loops = newImage(width, len(texels)/width)
		c.loops.WritePixels(bytes)
	}
	return c.loops
}

func tileCorner(band int) image.Point {
	return image.Pt(band%tilesPerRow, band/tilesPerRow).Mul(tilePitch)
}

// drawTiles blends each band's frames into its present tile.
func (v *View) drawTiles(bands []ocean.Band, cache *Cache) {
	v.tiles.fit(image.Pt(tilesPerRow*tilePitch, tileCorner(len(bands)).Y+tilePitch))
	v.mesh.Reset()
	for i := range bands {
		b := &bands[i]
		frame := func(offset int) float32 { return float32(b.Loop*ocean.Frames + (b.Frame+offset)&(ocean.Frames-1)) }
		corners := v.mesh.Quad(geom.Box{Max: square(tilePitch)}, geom.Translate(pointOf(tileCorner(i))), ebiten.Vertex{
			ColorR: b.Weights[0], ColorG: b.Weights[1], ColorB: b.Weights[2], ColorA: b.Weights[3],
			Custom0: frame(-1), Custom1: frame(0), Custom2: frame(1), Custom3: frame(2),
		})
		for corner := range corners {
			corners[corner].SrcX, corners[corner].SrcY = float32(corner%2*tilePitch), float32(corner/2*tilePitch)
		}
	}
	cache.program(kage.SeaFrame).Draw(v.tiles.Image, &v.mesh, ebiten.BlendCopy, [4]*ebiten.Image{cache.loopAtlas()})
}

// bindBands sets the uniforms of sea.kage to a half-open range of bands, with q = 0 at origin.
// The bands are made taller by what filtering on a grid of this spacing will take off them.
func bindBands(p *Program, bands []ocean.Band, from, to int, origin geom.Point, spacing float64) {
	floats := p.Uniform("Bands", 8*ocean.MaxBands)
	for i := range bands[from:to] {
		b := &bands[from+i]
		axis, place, turn := b.Heading.Mul(1/(ocean.Cycles*b.Wavelength)), b.Tiles(origin), min(2*math.Pi*spacing/b.Wavelength, 1.3)
		fill(floats[8*i:], axis.X, axis.Y, geom.Wrap(place.X, 1), geom.Wrap(place.Y, 1), b.Height*(1+turn*turn/12), b.Chop, b.Wavelength, b.Foam)
	}
	corner := pointOf(tileCorner(from))
	p.Set("BandTiles", corner.X, corner.Y, float64(to-from))
}

// longerThan returns how many of the bands are longer than a wavelength.
func longerThan(bands []ocean.Band, wavelength float64) int {
	count := 0
	for count < len(bands) && bands[count].Wavelength > wavelength {
		count++
	}
	return count
}

// coastImage returns the image that shore.kage reads, or nil if there is no coast.
func (j *Job) coastImage() *ebiten.Image {
	coast := j.Water.Coast
	if coast == nil || j.Water.Surf.Profile == nil {
		return nil
	}
	return j.shared.coasts.use(&j.state.coast, coast, func() *ebiten.Image {
		width := max(coast.Cols, shore.ProfileCols)
		bytes := make([]byte, 4*width*(shore.ProfileRows+coast.Rows))
		put := func(texels []shore.Texel, cols, firstRow int) {
			for i, texel := range texels {
				*(*shore.Texel)(bytes[4*((firstRow+i/cols)*width+i%cols):]) = texel
			}
		}
		put(j.Water.Surf.Profile[:], shore.ProfileCols, 0)
		put(coast.Texels, coast.Cols, shore.ProfileRows)
		img := newImage(width, shore.ProfileRows+coast.Rows)
		img.WritePixels(bytes)
		return img
	})
}

// bindShore sets the uniforms of shore.kage, with q = 0 at origin.
func (j *Job) bindShore(p *Program, origin geom.Point) {
	surf := &j.Water.Surf
	if coast := j.Water.Coast; coast != nil && j.Water.Sea.Active() {
		node := origin.Sub(coast.Origin).Mul(1 / coast.Cell)
		p.Set("CoastPlace", 1/coast.Cell, 1, node.X, node.Y)
		p.Set("CoastLast", float64(coast.Cols)-1.001, float64(coast.Rows)-1.001)
	} else {
		p.Set("CoastPlace", 0, 0, 0, 0)
		p.Set("CoastLast", 0, 0)
	}
	meanders := p.Uniform("Meanders", 9)
	for i, k := range shore.Meanders() {
		fill(meanders[3*i:], k.X, k.Y, geom.Wrap(k.Dot(origin), 2*math.Pi))
	}
	p.Set("Surf", surf.Height, max(surf.Width, 1), surf.RunUp, surf.Clock)
	p.Set("SetPhase", surf.SetPhase)
	p.Set("SurfFoam", j.Water.SurfFoam())
}
