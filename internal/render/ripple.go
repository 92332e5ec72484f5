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
			job.field.bind(p, job, job.pixels())
		}
		scale.bind(p, job.ToMetres)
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
	inSight := job.ToArea.Inverse().Cover(job.pixels())
	r.eachPool(divided, func(rings []screenRing) {
		pool := rings[0].pool
		pixels, like := job.pixels(), ebiten.Vertex{}
		if divided {
			like.ColorR = float32(job.state.labels.of(pool))
			pixels = job.ToArea.Cover(job.Water.Basin.PoolBounds(pool).Intersect(inSight)).Grow(overhang).Intersect(pixels)
		}
		tiles := cellsOver(r.tilesToTarget(fineLayer).Inverse().Cover(pixels))
		if !pixels.Empty() {
			grid := newTileGrid(tiles, float64(tileTexels*r.coarseness), job.ToMetres)
			for layer := range r.bins {
				bins := &r.bins[layer]
				bins.reset(grid.size)
				for i := range rings {
					if rings[i].layer == layer {
						bins.cross(&grid, &rings[i])
					}
				}
				bins.write(&r.table)
			}
			r.mesh(tiles, like)
		}
	})
	r.meshBare(cellsOver(r.tilesToTarget(fineLayer).Inverse().Cover(job.pixels())).Max, divided)
}

func (r *ripplePass) eachPool(divided bool, visit func([]screenRing)) {
	if divided {
		slices.SortFunc(r.rings, func(a, b screenRing) int { return cmp.Or(cmp.Compare(a.pool, b.pool), cmp.Compare(a.index, b.index)) })
	}
	for rest := r.rings; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].pool == rest[0].pool {
			count++
		}
		visit(rest[:count])
		rest = rest[count:]
	}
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

// mesh covers the tiles that have rings. The smooth layer goes under the fine one: going round its
// tiles would cost more in vertices than it saved.
func (r *ripplePass) mesh(tiles image.Rectangle, like ebiten.Vertex) {
	for layer := range r.bins {
		bins := &r.bins[layer]
		bins.runs(&r.table, layer == coarseLayer && bins.dense(), func(run image.Rectangle, header int) {
			r.meshes[layer].tileRun(run.Add(tiles.Min), r.tilesToTarget(layer), header, like)
			if layer == coarseLayer {
				r.meshes[smoothLayer].tileRun(run.Add(tiles.Min), r.tilesToTarget(smoothLayer), header, like)
			}
		})
	}
}

// tileRun adds a run of tiles whose headers lie side by side, so that interpolation picks each one's own.
func (m *Mesh) tileRun(run image.Rectangle, toTarget geom.Affine, header int, like ebiten.Vertex) {
	like.SrcX, like.SrcY = float32(header%tableWidth), float32(header/tableWidth)+0.5
	corners := m.Quad(boxOf(run), toTarget, like)
	corners[1].SrcX += float32(run.Dx())
	corners[3].SrcX += float32(run.Dx())
}
