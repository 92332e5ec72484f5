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
	wide          buffer          // the coarse buffer, enlarged along its rows
	stirred       image.Rectangle // outside these pixels, the wave buffer is flat
	coarseness    int             // pixels along a texel of the coarse buffer
	general       bool            // there are several pools, or rings with a phase
	rings         []screenRing
	table         table
	bins          [2]tileBins
	meshes        [3]Mesh
	rows          Mesh    // of the wide buffer, that the meshes read
	bare          [2]Mesh // what the meshes leave uncovered in each buffer, to be cleared
}

// The ripple programs in kage's order. The first two are also the resolutions that rings have.
const (
	coarseLayer = iota
	fineLayer
	smoothLayer
)

// draw returns the wave buffer for the job's area.
func (r *ripplePass) draw(job *Job) *ebiten.Image {
	size := job.Area.Size()
	r.waves.fit(size)
	if job.Cache.waveBaseline != nil {
		r.stirred = r.waves.Bounds()
		job.Cache.waveBaseline(r.waves.Image, job)
		return r.waves.Image
	}
	r.project(job)
	if len(r.rings) == 0 {
		if !r.stirred.Empty() {
			r.waves.Clear()
		}
		r.stirred = image.Rectangle{}
		return r.waves.Image
	}
	scale := r.layRings(job)
	r.writeRings(&scale)
	r.bin(job)

	r.coarse.fit(size.Div(2).Add(image.Pt(2*tileTexels, 2*tileTexels)))
	r.wide.fit(image.Pt(size.X, size.Y/2+2*tileTexels))
	for layer, target := range [2]*ebiten.Image{r.coarse.Image, r.waves.Image} {
		job.Cache.program(kage.Spray).Draw(target, &r.bare[layer], ebiten.BlendClear, [4]*ebiten.Image{})
	}
	images := [4]*ebiten.Image{r.table.upload(), job.field.image}
	first := kage.RippleCoarse
	if r.general {
		first = kage.GeneralRippleCoarse
	}
	draw := func(id kage.Program, dst *ebiten.Image, mesh *Mesh) {
		if len(mesh.indices) == 0 {
			return
		}
		p := job.Cache.program(id)
		if r.general {
			job.field.bind(p, job, job.pixels())
		}
		scale.bind(p, job.ToMetres)
		p.Set("Coarseness", float64(r.coarseness), 1/float64(r.coarseness))
		p.Draw(dst, mesh, ebiten.BlendCopy, images)
	}
	draw(first, r.coarse.Image, &r.meshes[coarseLayer])
	images[2] = r.coarse.Image
	draw(kage.RippleWiden, r.wide.Image, &r.rows)
	images[2] = r.wide.Image
	draw(first+smoothLayer, r.waves.Image, &r.meshes[smoothLayer])
	draw(first+fineLayer, r.waves.Image, &r.meshes[fineLayer])
	return r.waves.Image
}

// bin lists the rings by tile, one pool at a time, since each may show only in its own.
func (r *ripplePass) bin(job *Job) {
	for layer := range r.meshes {
		r.meshes[layer].Reset()
	}
	divided := job.Water.Basin.Divided()
	inSight, covered := job.ToArea.Inverse().Cover(job.pixels()), image.Rectangle{}
	r.eachPool(divided, func(rings []screenRing) {
		pool := rings[0].pool
		pixels, like := job.pixels(), ebiten.Vertex{}
		if divided {
			like.ColorR = float32(job.state.labels.of(pool))
			pixels = job.ToArea.Cover(job.Water.Basin.PoolBounds(pool).Intersect(inSight)).Grow(overhang).Intersect(pixels)
		}
		for layer := 0; layer < len(r.bins) && !pixels.Empty(); layer++ {
			tiles, bins := cellsOver(geom.Scale(1/r.tilePixels(layer)).Cover(pixels)), &r.bins[layer]
			grid := newTileGrid(tiles, r.tilePixels(layer), job.ToMetres)
			bins.reset(grid.size)
			for i := range rings {
				if rings[i].layer == layer {
					bins.cross(&grid, &rings[i])
				}
			}
			bins.write(&r.table)
			covered = covered.Union(r.mesh(layer, tiles.Min, like))
		}
	})
	r.meshBare(job, covered, divided)
	if r.rows.Reset(); !covered.Empty() {
		toRows := geom.Affine{X: geom.Pt(1, 0), Y: geom.Pt(0, 1/float64(r.coarseness))}
		r.rows.Quad(toRows.Cover(boxOf(covered)).Grow(2), geom.Scale(1), ebiten.Vertex{})
	}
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

// tilePixels returns the side of a layer's tiles on the screen.
func (r *ripplePass) tilePixels(layer int) float64 {
	if layer == fineLayer {
		return float64(tileTexels * r.coarseness / 2)
	}
	return float64(tileTexels * r.coarseness)
}

// meshBare covers the tiles without coarse rings, or all of them if pools may leave parts of tiles
// undrawn, as far as the rings of this draw and the last reach.
func (r *ripplePass) meshBare(job *Job, covered image.Rectangle, all bool) {
	r.bare[coarseLayer].Reset()
	r.bare[fineLayer].Reset()
	side := r.tilePixels(coarseLayer)
	toTiles := geom.Scale(1 / side)
	tiles := cellsOver(toTiles.Cover(boxOf(covered.Union(r.stirred)))).Inset(-1).Intersect(cellsOver(toTiles.Cover(job.pixels())))
	if r.stirred.In(scaled(tiles, int(side))) { // or else a larger water has left rings beyond this one
		r.stirred = image.Rectangle{}
	}
	if r.stirred = r.stirred.Union(covered); !all && r.bins[coarseLayer].dense() {
		return
	}
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		from := tiles.Min.X
		for x := from; x <= tiles.Max.X; x++ {
			if x < tiles.Max.X && (all || r.bins[coarseLayer].count(x, y) == 0) {
				continue
			}
			if run := boxOf(image.Rect(from, y, x, y+1)); x > from {
				r.bare[coarseLayer].Quad(run, geom.Scale(tileTexels), ebiten.Vertex{})
				r.bare[fineLayer].Quad(run, geom.Scale(r.tilePixels(coarseLayer)), ebiten.Vertex{})
			}
			from = x + 1
		}
	}
}

// mesh covers a layer's tiles that have rings, and returns the pixels round them. The smooth layer
// goes under the fine one: going round its tiles would cost more in vertices than it saved.
func (r *ripplePass) mesh(layer int, first image.Point, like ebiten.Vertex) image.Rectangle {
	bins, toPixels := &r.bins[layer], geom.Scale(r.tilePixels(layer))
	var covered image.Rectangle
	bins.runs(&r.table, layer == coarseLayer && bins.dense(), func(run image.Rectangle, header int) {
		run = run.Add(first)
		if covered = covered.Union(run); layer == fineLayer {
			r.meshes[fineLayer].tileRun(run, toPixels, header, like)
			return
		}
		r.meshes[coarseLayer].tileRun(run, geom.Scale(tileTexels), header, like)
		r.meshes[smoothLayer].tileRun(run, toPixels, header, like)
	})
	return scaled(covered, int(r.tilePixels(layer)))
}

// tileRun adds a run of tiles whose headers lie side by side, so that interpolation picks each one's own.
func (m *Mesh) tileRun(run image.Rectangle, toTarget geom.Affine, header int, like ebiten.Vertex) {
	like.SrcX, like.SrcY = float32(header%tableWidth), float32(header/tableWidth)+0.5
	corners := m.Quad(boxOf(run), toTarget, like)
	corners[1].SrcX += float32(run.Dx())
	corners[3].SrcX += float32(run.Dx())
}
