package ocean

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
	sim "github.com/squall/squall/internal/sim/ocean"
)

const (
	framesPerRow = 16 // in the loops' atlas
	tilesPerRow  = 7  // of the bands' present tiles
	tilePitch    = sim.Size + 2
	// fewestSamples is those to a wavelength at which a band has faded out.
	fewestSamples = 2.4
)

// Loops is the baked loops on the GPU, which all views share. Its zero value is empty and ready.
type Loops struct{ image *ebiten.Image }

// Image returns their atlas.
func (l *Loops) Image(library *sim.Library) *ebiten.Image {
	if l.image == nil {
		const width = framesPerRow * sim.Size
		texels := library.Texels()
		bytes := make([]byte, 4*len(texels))
		for i, texel := range texels {
			frame, row, col := i/(sim.Size*sim.Size), i/sim.Size%sim.Size, i%sim.Size
			x, y := frame%framesPerRow*sim.Size+col, frame/framesPerRow*sim.Size+row
			*(*sim.Texel)(bytes[4*(y*width+x):]) = texel
		}
		l.image = gpu.Upload(image.Pt(width, len(texels)/width), bytes)
	}
	return l.image
}

// Close frees the atlas.
func (l *Loops) Close() { gpu.Release(&l.image) }

// Bands is a run of a sea's bands, from the longest, whose present tiles are on the GPU.
type Bands struct {
	bands     []sim.Band
	first     int // the first one's place among the tiles
	tiles     *ebiten.Image
	origin    geom.Point // q = 0, in metres on the map
	chopRange float64
	crowding  float64
}

// Empty reports whether the run has no band.
func (b Bands) Empty() bool { return len(b.bands) == 0 }

// split returns the bands that are longer than a wavelength, and the rest.
func (b Bands) split(wavelength float64) (long, short Bands) {
	count := sim.LongerThan(b.bands, wavelength)
	long, short = b, b
	long.bands, short.bands = b.bands[:count], b.bands[count:]
	short.first += count
	return long, short
}

func tileCorner(band int) image.Point {
	return image.Pt(band%tilesPerRow, band/tilesPerRow).Mul(tilePitch)
}

// blendBands blends each band's frames into its present tile.
func (p *Pass) blendBands(d *water.Draw, shortest float64) Bands {
	const chopReach = 2.4 // significant heights
	sea := d.Water.Sea
	bands := sea.Bands()[:sim.LongerThan(sea.Bands(), shortest)]
	if len(bands) == 0 {
		return Bands{}
	}
	p.tiles.Fit(image.Pt(tilesPerRow*tilePitch, tileCorner(len(bands)).Y+tilePitch))
	p.mesh.Reset()
	for i := range bands {
		b := &bands[i]
		frame := func(offset int) float32 { return float32(b.Loop*sim.Frames + (b.Frame+offset)&(sim.Frames-1)) }
		corners := p.mesh.Quad(geom.Box{Max: geom.Square(tilePitch)}, geom.Translate(geom.PointOf(tileCorner(i))), ebiten.Vertex{
			ColorR: b.Weights[0], ColorG: b.Weights[1], ColorB: b.Weights[2], ColorA: b.Weights[3],
			Custom0: frame(-1), Custom1: frame(0), Custom2: frame(1), Custom3: frame(2),
		})
		for corner := range corners {
			corners[corner].SrcX, corners[corner].SrcY = float32(corner%2*tilePitch), float32(corner/2*tilePitch)
		}
	}
	program := gpu.Load(p.programs, blendFramesShader)
	program.SetImage("Loops", p.loops.Image(d.Frame.Library))
	program.Draw(p.tiles.Image, &p.mesh, ebiten.BlendCopy)
	return Bands{
		bands: bands, tiles: p.tiles.Image, origin: d.ToWorld().Origin, chopRange: chopReach * sea.Height,
		crowding: min(sea.Choppiness, 1) * (0.6 + 0.5*d.Windiness()),
	}
}

// Bind sets the uniforms of bands.kage. The bands are made taller by what filtering on a grid of this
// spacing will take off them.
func (b Bands) Bind(p *gpu.Program, spacing float64) {
	const mostRadians = 1.3 // between samples, that is made up for
	places, forms := p.Floats("BandPlaces", 4*sim.MaxBands), p.Floats("BandForms", 4*sim.MaxBands)
	for i := range b.bands {
		band := &b.bands[i]
		axis, place := band.Heading.Mul(1/(sim.Cycles*band.Wavelength)), band.Tiles(b.origin).Wrap(1)
		radians := min(2*math.Pi*spacing/band.Wavelength, mostRadians)
		gpu.Fill(places[4*i:], axis.X, axis.Y, place.X, place.Y)
		gpu.Fill(forms[4*i:], band.Height*(1+radians*radians/12), band.Chop, band.Wavelength, band.Foam)
	}
	p.SetImage("BandTiles", b.tiles)
	p.SetTexel("FirstTile", tileCorner(b.first))
	p.Set("BandCount", float64(len(b.bands)))
	p.Set("LeastCrowding", b.crowding)
	p.Set("ChopRange", b.chopRange)
}
