package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// ripplePass draws a water's rings into the wave buffer.
//
// Targets have 8 bits, so adding rings by blending would lose the faint ones. Instead the CPU lists
// the rings that cross each tile of the screen, and a shader sums each list in floating point. Rings
// that are smooth at the present zoom are summed at half resolution, for a quarter of the cost.
type ripplePass struct {
	waves, coarse buffer
	flat          bool // the wave buffer is clear all over
	rings         []screenRing
	table         table
	bins          [2]tileBins
	meshes        [3]Mesh
	bare          [2]Mesh // what the meshes leave uncovered in each buffer, to be cleared
}

// The ripple programs in kage's order. The first two are also the resolutions that rings have.
const (
	coarseLayer = iota
	fineLayer
	smoothLayer
)

// draw returns the wave buffer for the job's area.
func (r *ripplePass) draw(job *Job, cache *Cache) *ebiten.Image {
	size := job.Area.Size()
	r.waves.fit(size)
	if cache.waveBaseline != nil {
		r.flat = false
		cache.waveBaseline(r.waves.Image, job)
		return r.waves.Image
	}
	scale := r.project(job)
	if len(r.rings) == 0 {
		if !r.flat {
			r.waves.Clear()
		}
		r.flat = true
		return r.waves.Image
	}
	r.flat = false
	r.writeRings(&scale)
	r.bin(job)

	r.coarse.fit(size.Div(2).Add(image.Pt(tilePixels, tilePixels)))
	for layer, target := range [2]*ebiten.Image{r.coarse.Image, r.waves.Image} {
		cache.program(kage.Spray).Draw(target, &r.bare[layer], ebiten.BlendClear, [4]*ebiten.Image{})
	}
	images := [4]*ebiten.Image{r.table.upload(), job.field.image}
	first := kage.RippleCoarse
	if job.Water.Basin.Divided() {
		first = kage.PoolRippleCoarse
	}
	for layer, target := range [3]*ebiten.Image{r.coarse.Image, r.waves.Image, r.waves.Image} {
		p := cache.program(first + kage.Program(layer))
		job.field.bind(p, job)
		scale.bind(p, job)
		p.Draw(target, &r.meshes[layer], ebiten.BlendCopy, images)
		images[2] = r.coarse.Image
	}
	return r.waves.Image
}

// bin lists the rings by tile, one pool at a time, since each may show only in its own.
func (r *ripplePass) bin(job *Job) {
	for layer := range r.meshes {
		r.meshes[layer].Reset()
	}
	divided := job.Water.Basin.Divided()
	if divided {
		slices.SortFunc(r.rings, func(a, b screenRing) int { return cmp.Or(cmp.Compare(a.pool, b.pool), cmp.Compare(a.index, b.index)) })
	}
	inSight := job.ToArea.Inverse().Cover(job.pixels())
	for rest := r.rings; len(rest) > 0; {
		count, pool := 1, rest[0].pool
		for count < len(rest) && rest[count].pool == pool {
			count++
		}
		pixels, like := job.pixels(), ebiten.Vertex{}
		if divided {
			like.ColorR = float32(job.field.label(pool))
			pixels = job.ToArea.Cover(job.Water.Basin.PoolBounds(pool).Intersect(inSight)).Grow(overhang).Intersect(pixels)
		}
		tiles := cellsOver(geom.Scaling(1.0 / tilePixels).Cover(pixels))
		if !pixels.Empty() {
			for layer := range r.bins {
				r.bins[layer].fill(&r.table, tiles, job.ToMetres, rest[:count], layer)
			}
			r.mesh(tiles, like)
		}
		rest = rest[count:]
	}
	for layer := range r.bare {
		r.meshBare(layer, cellsOver(geom.Scaling(1.0/tilePixels).Cover(job.pixels())).Max, divided)
	}
}

func tilesToTarget(layer int) geom.Affine {
	if layer == coarseLayer {
		return geom.Scaling(tilePixels / 2)
	}
	return geom.Scaling(tilePixels)
}

// meshBare covers the tiles without rings, or all of them if pools may leave parts of tiles undrawn.
func (r *ripplePass) meshBare(layer int, tiles image.Point, all bool) {
	r.bare[layer].Reset()
	for y := range tiles.Y {
		from := 0
		for x := 0; x <= tiles.X; x++ {
			if x < tiles.X && (all || r.bins[coarseLayer].count(x, y)+r.bins[layer].count(x, y) == 0) {
				continue
			}
			if x > from {
				r.bare[layer].Quad(boxOf(image.Rect(from, y, x, y+1)), tilesToTarget(layer), ebiten.Vertex{})
			}
			from = x + 1
		}
	}
}

// mesh covers the tiles that have rings with runs of quads, and writes their headers.
func (r *ripplePass) mesh(tiles image.Rectangle, like ebiten.Vertex) {
	coarse, fine := &r.bins[coarseLayer], &r.bins[fineLayer]
	for layer := range r.meshes {
		busy := func(x, y int) bool {
			if layer == fineLayer {
				return fine.count(x, y) > 0
			}
			return coarse.count(x, y) > 0 && (layer == coarseLayer || fine.count(x, y) == 0)
		}
		for y := range tiles.Dy() {
			for x := 0; x < tiles.Dx(); {
				// The headers of a run lie side by side, so that interpolation picks each tile's own.
				first, length := r.table.texels(), 0
				for x+length < tiles.Dx() && first%tableWidth+length < tableWidth && busy(x+length, y) {
					length++
				}
				if length == 0 {
					x++
					continue
				}
				r.table.resize(first + length)
				for i := range length {
					writeHeader(r.table.bytes[(first+i)*4:], r.bins[min(layer, fineLayer)].list(x+i, y))
				}
				like.SrcX, like.SrcY = float32(first%tableWidth), float32(first/tableWidth)+0.5
				corners := r.meshes[layer].Quad(boxOf(image.Rect(x, y, x+length, y+1).Add(tiles.Min)), tilesToTarget(layer), like)
				corners[1].SrcX += float32(length)
				corners[3].SrcX += float32(length)
				x += length
			}
		}
	}
}
