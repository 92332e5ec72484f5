package ripple

import (
	"math"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/polar"
	"github.com/squall/squall/internal/render/water"
)

const (
	// maxPolarRings bounds the rings that a 3D view draws of one layer. Past it, older ones are left out.
	maxPolarRings = 4096
	// finestRing is the detail, in radians from one point of the grid to the next, at which a ring is gone.
	finestRing = 2.6
	// maxTilesAcross lets a word hold a row of tiles.
	maxTilesAcross = 64
)

type polarState struct {
	waves gpu.Buffer
	bins  bins
	tiles gpu.Mesh
}

// DrawPolar returns an image of the rings at a polar grid's points, or nil if none shows.
func (p *Pass) DrawPolar(d *water.Draw, grid *polar.Grid) *ebiten.Image {
	p.cullToGrid(d, grid)
	if len(p.rings) == 0 {
		return nil
	}
	ranges := rangesOf(p.rings, 1)
	writeRings(&p.table, p.rings, &ranges)

	s := &p.polar
	side := max(grid.Size.X/maxTilesAcross+1, tileTexels)
	s.tiles.Reset()
	s.bins.reset(geom.Shrink(grid.Size, side))
	for i := range p.rings {
		crossPolar(&s.bins, grid, float64(side), &p.rings[i])
	}
	s.bins.write(&p.table)
	if s.bins.writeHeaders(&p.table, true, func(r run) { r.addTo(&s.tiles, side) }); s.tiles.Empty() {
		return nil
	}

	s.waves.Fit(grid.Size)
	program := gpu.Load(p.programs, polarKey{Slipping: true})
	program.SetImage("RingTable", p.table.Upload())
	grid.Bind(program)
	ranges.bind(program, geom.Identity())
	program.Draw(s.waves.Image, &s.tiles, ebiten.BlendCopy)
	return s.waves.Image
}

// cullToGrid takes the rings that the grid reaches and resolves, newest first.
func (p *Pass) cullToGrid(d *water.Draw, grid *polar.Grid) {
	nearest, farthest := grid.Radius(0), grid.Radius(float64(grid.Size.Y-1))
	p.rings = p.rings[:0]
	all := d.Layer.Rings.All
	for i := len(all) - 1; i >= 0 && len(p.rings) < maxPolarRings; i-- {
		source := &all[i]
		distance := source.Centre.Sub(d.ToMetres.Origin).Len()
		near, far := max(distance-source.Reach(), nearest), min(distance+source.Reach(), farthest)
		if source.Amplitude != 0 && near <= far && source.Detail()*grid.Spacing(near) <= finestRing {
			p.add(source, d.ToMetres.Origin)
		}
	}
}

// crossPolar records the tiles that a ring's band touches. It gathers a row's in a word first, so that
// a ring that wraps round the eye is not listed twice.
func crossPolar(b *bins, grid *polar.Grid, side float64, r *ring) {
	distance, bearing := max(r.centre.Len(), 1e-6), grid.Bearing(r.centre)
	outer, inner := r.radius+tileCutoff*r.width, max(r.radius-tileCutoff*r.width, 0)
	columns, lastRow := float64(b.stride-1), float64(grid.Size.Y-1)

	// spread is the bearing, either side of the centre's, at which a circle round the eye crosses one round the centre.
	spread := func(radius, about float64) float64 {
		return math.Acos(geom.Clamp((radius*radius+distance*distance-about*about)/(2*max(radius, 1e-6)*distance), -1, 1))
	}
	between := func(from, to float64) (tiles uint64) {
		for _, turn := range [3]float64{-2 * math.Pi, 0, 2 * math.Pi} {
			first := uint(geom.Clamp(grid.Column(from+turn)/side, 0, columns))
			end := uint(geom.Clamp(grid.Column(to+turn)/side+1, 0, columns))
			tiles |= (1<<end - 1) &^ (1<<first - 1)
		}
		return tiles
	}
	tangent := math.Sqrt(max(distance*distance-outer*outer, 0)) // the radius at which the ring looks widest
	firstRow := max(grid.Row(max(distance-outer, 0)), 0)
	for y := math.Floor(firstRow / side); y*side <= min(grid.Row(distance+outer), lastRow); y++ {
		near, far := grid.Radius(y*side), grid.Radius(min(y*side+side-1, lastRow))
		widest, hollow := spread(geom.Clamp(tangent, near, far), outer), spread(far, inner)
		if inner <= distance {
			hollow = min(hollow, spread(near, inner))
		}
		for tiles := between(bearing-widest, bearing-hollow) | between(bearing+hollow, bearing+widest); tiles != 0; {
			first := bits.TrailingZeros64(tiles)
			end := first + bits.TrailingZeros64(^(tiles >> first))
			b.add(int(y), first, end, r.index)
			tiles &^= 1<<end - 1
		}
	}
}
