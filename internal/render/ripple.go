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
// that are smooth at the present zoom are summed at a half to a quarter of the resolution.
type ripplePass struct {
	waves, coarse buffer
	flat          bool // the wave buffer is clear all over
	coarseness    int  // pixels along a texel of the coarse buffer
	general       bool // there are several pools, or rings with a phase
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
	r.project(job)
	if len(r.rings) == 0 {
		if !r.flat {
			r.waves.Clear()
		}
		r.flat = true
		return r.waves.Image
	}
	r.flat = false
	scale := r.layRings(job)
	r.writeRings(&scale)
	r.bin(job)

	r.coarse.fit(size.Div(2).Add(image.Pt(2*tileTexels, 2*tileTexels)))
	for layer, target := range [2]*ebiten.Image{r.coarse.Image, r.waves.Image} {
		cache.program(kage.Spray).Draw(target, &r.bare[layer], ebiten.BlendClear, [4]*ebiten.Image{})
	}
	images := [4]*ebiten.Image{r.table.upload(), job.field.image}
	first := kage.RippleCoarse
	if r.general {
		first = kage.GeneralRippleCoarse
	}
	for _, layer := range [3]int{coarseLayer, smoothLayer, fineLayer} {
		if len(r.meshes[layer].indices) == 0 {
			continue
		}
		p := cache.program(first + kage.Program(layer))
		if r.general {
			job.field.bind(p, job)
		}
		scale.bind(p, job)
		p.Set("Coarseness", float64(r.coarseness), 1/float64(r.coarseness))
		target := r.coarse.Image
		if layer != coarseLayer {
			target, images[2] = r.waves.Image, r.coarse.Image
		}
		p.Draw(target, &r.meshes[layer], ebiten.BlendCopy, images)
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
		tiles := cellsOver(r.tilesToTarget(fineLayer).Inverse().Cover(pixels))
		if !pixels.Empty() {
			grid := newTileGrid(tiles, float64(tileTexels*r.coarseness), job.ToMetres)
			for layer := range r.bins {
				r.bins[layer].fill(&r.table, &grid, rest[:count], layer)
			}
			r.mesh(tiles, like)
		}
		rest = rest[count:]
	}
	r.meshBare(cellsOver(r.tilesToTarget(fineLayer).Inverse().Cover(job.pixels())).Max, divided)
}

func (r *ripplePass) tilesToTarget(layer int) geom.Affine {
	if layer == coarseLayer {
		return geom.Scaling(tileTexels)
	}
	return geom.Scaling(float64(tileTexels * r.coarseness))
}

// meshBare covers the tiles without coarse rings, or all of them if pools may leave parts of tiles undrawn.
func (r *ripplePass) meshBare(tiles image.Point, all bool) {
	r.bare[coarseLayer].Reset()
	r.bare[fineLayer].Reset()
	if !all && r.bins[coarseLayer].dense() {
		return
	}
	for y := range tiles.Y {
		from := 0
		for x := 0; x <= tiles.X; x++ {
			if x < tiles.X && (all || r.bins[coarseLayer].count(x, y) == 0) {
				continue
			}
			for layer := 0; layer < len(r.bare) && x > from; layer++ {
				r.bare[layer].Quad(boxOf(image.Rect(from, y, x, y+1)), r.tilesToTarget(layer), ebiten.Vertex{})
			}
			from = x + 1
		}
	}
}

// mesh covers the tiles that have rings with runs of quads, and writes their headers. The smooth
// layer goes under the fine one: going round its tiles would cost more in vertices than it saved.
func (r *ripplePass) mesh(tiles image.Rectangle, like ebiten.Vertex) {
	for layer := range r.bins {
		bins, toTarget := &r.bins[layer], r.tilesToTarget(layer)
		if bins.busy == 0 {
			continue
		}
		dense := layer == coarseLayer && bins.dense()
		for y := range tiles.Dy() {
			counts := bins.row(y)
			for x := 0; x < len(counts); x++ {
				if counts[x] == 0 && !dense {
					continue
				}
				// The headers of a run lie side by side, so that interpolation picks each tile's own.
				first, length := r.table.texels(), 1
				for x+length < len(counts) && first%tableWidth+length < tableWidth && (dense || counts[x+length] > 0) {
					length++
				}
				r.table.resize(first + length)
				for i := range length {
					writeHeader(r.table.bytes[(first+i)*4:], bins.list(x+i, y))
				}
				run := boxOf(image.Rect(x, y, x+length, y+1).Add(tiles.Min))
				like.SrcX, like.SrcY = float32(first%tableWidth), float32(first/tableWidth)+0.5
				corners := r.meshes[layer].Quad(run, toTarget, like)
				corners[1].SrcX += float32(length)
				corners[3].SrcX += float32(length)
				if layer == coarseLayer {
					r.meshes[smoothLayer].Quad(run, r.tilesToTarget(smoothLayer), like)
				}
				x += length - 1
			}
		}
	}
}
