package ripple

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

// tileTexels is the side of a tile in the coarse buffer.
// Smaller tiles waste less of the GPU's time and more of the CPU's.
const tileTexels = 12

// flatState is what a view from above needs. Rings that are smooth at the present zoom are summed at
// a half to a quarter of the resolution, and enlarged one axis at a time. The rest are added to them.
type flatState struct {
	coarse     gpu.Buffer
	widened    *gpu.Buffer
	coarseness int             // pixels along a texel of the coarse buffer
	stirred    image.Rectangle // outside these pixels, the rings' layer is flat

	coarseBins, fineBins bins
	// The tiles of each pass: coarse rings in their own buffer, those enlarged, and fine rings.
	coarseTiles, enlargedTiles, fineTiles gpu.Mesh
	// The tiles that those leave uncovered, to be cleared.
	bareCoarse, bareEnlarged gpu.Mesh
}

func (f *flatState) coarseTilePixels() int { return tileTexels * f.coarseness }

func (f *flatState) fineTilePixels() int { return f.coarseTilePixels() / 2 }

// DrawFlat fills the rings' layer of a surface buffer, for a view from above. The layer must begin at
// (0, 0), and be flat wherever this pass has not drawn. Whole tiles are drawn, so it may spill over.
// It reports whether any ring shows. If none does, the layer is not to be read.
func (p *Pass) DrawFlat(full *water.Draw, dst gpu.Layer) bool {
	d, f := *full, &p.flat
	d.FromLayer = d.FromLayer.Then(geom.Scale(1 / float64(dst.Stride)))
	d.ToMetres = geom.Scale(float64(dst.Stride)).Then(d.ToMetres)
	size, pixels := dst.Texels.Size(), geom.BoxOf(dst.Texels)

	slipping := p.cull(&d, size)
	if len(p.rings) == 0 {
		return false
	}
	ranges := rangesOf(p.rings, d.ToMetres.Stretch()*float64(size.X+size.Y)/2)
	writeRings(&p.table, p.rings, &ranges)
	covered := p.bin(&d, pixels)
	f.meshBare(pixels, covered)

	f.coarse.Fit(size.Div(2).Add(image.Pt(2*tileTexels, 2*tileTexels)))
	f.widened.Fit(image.Pt(size.X, size.Y/2+2*tileTexels))
	p.programs.ClearMesh(f.coarse.Image, &f.bareCoarse)
	p.programs.ClearMesh(dst.Image, &f.bareEnlarged)
	table := p.table.Upload()

	draw := func(key flatKey, dst *ebiten.Image, tiles *gpu.Mesh, pixelsPerTexel int) {
		if tiles.Empty() {
			return
		}
		key.Slipping = key.Sum && slipping
		program := gpu.Load(p.programs, key)
		program.Set("PixelsPerTexel", float64(pixelsPerTexel))
		if key.Sum {
			program.SetImage("RingTable", table)
			ranges.bind(program, d.ToMetres)
		}
		if key.Enlarge {
			f.bindEnlarge(program, f.widened.Image)
		}
		program.Draw(dst, tiles, ebiten.BlendCopy)
	}
	draw(flatKey{Sum: true}, f.coarse.Image, &f.coarseTiles, f.coarseness)
	p.widen(covered)
	// The fine tiles go over the enlarged ones: going round them would cost more in vertices than it saved.
	draw(flatKey{Enlarge: true}, dst.Image, &f.enlargedTiles, 1)
	draw(flatKey{Sum: true, Enlarge: true}, dst.Image, &f.fineTiles, 1)
	return true
}

func (f *flatState) bindEnlarge(program *gpu.Program, coarse *ebiten.Image) {
	program.SetImage("Coarse", coarse)
	program.Set("PerCoarseness", 1/float64(f.coarseness))
}

func (p *Pass) widen(covered image.Rectangle) {
	const filterReach = 2
	if covered.Empty() {
		return
	}
	f, program := &p.flat, gpu.Load(p.programs, widenShader)
	f.bindEnlarge(program, f.coarse.Image)
	rows := geom.ScaleAxes(geom.Pt(1, 1/float64(f.coarseness))).Cover(geom.BoxOf(covered))
	program.DrawPixels(f.widened.Image, rows.Grow(filterReach), ebiten.BlendCopy, image.Point{})
}

// bin lists the rings by tile, meshes the tiles that have any, and returns the pixels round those.
func (p *Pass) bin(d *water.Draw, pixels geom.Box) (covered image.Rectangle) {
	f := &p.flat
	f.coarseTiles.Reset()
	f.enlargedTiles.Reset()
	f.fineTiles.Reset()
	side := f.coarseTilePixels()
	first := p.list(&f.coarseBins, true, pixels, side, d.ToMetres)
	f.coarseBins.writeHeaders(&p.table, f.coarseBins.dense(), func(r run) {
		r.tiles = r.tiles.Add(first)
		r.addTo(&f.coarseTiles, tileTexels)
		r.addTo(&f.enlargedTiles, side)
		covered = covered.Union(geom.Enlarge(r.tiles, side))
	})
	side = f.fineTilePixels()
	first = p.list(&f.fineBins, false, pixels, side, d.ToMetres)
	f.fineBins.writeHeaders(&p.table, false, func(r run) {
		r.tiles = r.tiles.Add(first)
		r.addTo(&f.fineTiles, side)
		covered = covered.Union(geom.Enlarge(r.tiles, side))
	})
	return covered
}

// list writes the lists of the coarse rings or the fine ones, for the tiles over some pixels. It
// returns the first of those tiles.
func (p *Pass) list(b *bins, coarse bool, pixels geom.Box, tileSide int, toMetres geom.Affine) image.Point {
	tiles := geom.Scale(1 / float64(tileSide)).Cover(pixels).Cells()
	grid := newTileGrid(tiles, float64(tileSide), toMetres)
	b.reset(tiles.Size())
	for i := range p.rings {
		if p.rings[i].coarse == coarse {
			grid.cross(b, &p.rings[i])
		}
	}
	b.write(&p.table)
	return tiles.Min
}

// meshBare covers the tiles without coarse rings, as far as the rings of this draw and the last reach.
func (f *flatState) meshBare(pixels geom.Box, covered image.Rectangle) {
	f.bareCoarse.Reset()
	f.bareEnlarged.Reset()
	side := f.coarseTilePixels()
	toTiles := geom.Scale(1 / float64(side))
	tiles := toTiles.Cover(geom.BoxOf(covered.Union(f.stirred))).Cells().Inset(-1).Intersect(toTiles.Cover(pixels).Cells())
	if f.stirred.In(geom.Enlarge(tiles, side)) { // or else a larger water has left rings beyond this one
		f.stirred = image.Rectangle{}
	}
	f.stirred = f.stirred.Union(covered)
	if f.coarseBins.dense() {
		return
	}
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		from := tiles.Min.X
		for x := from; x <= tiles.Max.X; x++ {
			if x < tiles.Max.X && f.coarseBins.count(x, y) == 0 {
				continue
			}
			if x > from {
				bare := geom.BoxOf(image.Rect(from, y, x, y+1))
				f.bareCoarse.Quad(bare, geom.Scale(tileTexels), ebiten.Vertex{})
				f.bareEnlarged.Quad(bare, geom.Scale(float64(side)), ebiten.Vertex{})
			}
			from = x + 1
		}
	}
}
