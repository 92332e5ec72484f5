package render

import (
	"image"
	"math"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// maxFanRings bounds the rings that a 3D view draws of one water. Past it, older ones are left out.
const maxFanRings = 4096

// drawOnFan returns the wave buffer for the fan's points, or nil if no ring shows.
func (r *ripplePass) drawOnFan(v *View, job *Job) *ebiten.Image {
	f, scale := &v.fan, ringScale{length: 1, frequency: 1e-9}
	r.rings = r.rings[:0]
	all := job.Water.Rings.All
	for i := len(all) - 1; i >= 0 && len(r.rings) < maxFanRings; i-- {
		ring := &all[i]
		centre := ring.Centre.Sub(job.ToMetres.Origin)
		near := max(centre.Len()-ring.Reach(), f.radius(0))
		if ring.Amplitude == 0 || (ring.Frequency+1/ring.Width)*f.spacing(near) > 2.6 || near > min(centre.Len()+ring.Reach(), f.radius(float64(f.size.Y-1))) {
			continue
		}
		r.rings = append(r.rings, screenRing{
			centre: centre, radius: ring.Radius, frequency: ring.Frequency, width: ring.Width, amplitude: ring.Amplitude,
			phase: ring.Phase, pool: ring.Pool, index: uint16(len(r.rings) + 1),
		})
		scale.widen(&r.rings[len(r.rings)-1])
	}
	if len(r.rings) == 0 {
		return nil
	}
	r.writeRings(&scale)
	tile, bins, mesh := max(f.size.X/64+1, 12), &r.bins[0], &r.meshes[0]
	mesh.Reset()
	divided := job.Water.Basin.Divided()
	r.eachPool(divided, func(rings []screenRing) {
		bins.reset(f.size.Add(image.Pt(tile-1, tile-1)).Div(tile))
		for i := range rings {
			f.cross(bins, float64(tile), &rings[i])
		}
		bins.write(&r.table)
		var like ebiten.Vertex
		if divided {
			like.ColorR = float32(job.state.labels.of(rings[0].pool))
		}
		bins.runs(&r.table, !divided, func(run image.Rectangle, header int) { mesh.tileRun(run, geom.Scale(float64(tile)), header, like) })
	})
	if len(mesh.indices) == 0 {
		return nil
	}
	r.waves.fit(f.size)
	r.stirred = r.stirred.Union(image.Rectangle{Max: f.size.Add(image.Pt(tile, tile))})
	if divided {
		v.clear(r.waves.Image, image.Rectangle{Max: f.size}, job.Cache)
	}
	p := job.Cache.program(kage.FanRings)
	f.bind(p)
	scale.bind(p, geom.Scale(1))
	p.Draw(r.waves.Image, mesh, ebiten.BlendCopy, [4]*ebiten.Image{r.table.upload(), v.ground.Image})
	return r.waves.Image
}

// cross records the tiles that a ring's band touches. A row has at most 64, so a word holds them,
// and a ring that wraps round the eye is not listed twice.
func (f *fan) cross(bins *tileBins, tile float64, ring *screenRing) {
	distance, bearing := max(ring.centre.Len(), 1e-6), f.bearingOf(ring.centre)
	outer, inner := ring.radius+tileCutoff*ring.width, max(ring.radius-tileCutoff*ring.width, 0)
	// spread is the bearing, either side of the centre's, at which two circles cross.
	spread := func(radius, about float64) float64 {
		return math.Acos(geom.Clamp((radius*radius+distance*distance-about*about)/(2*max(radius, 1e-6)*distance), -1, 1))
	}
	columns, lastRow := float64(bins.stride-1), float64(f.size.Y-1)
	between := func(from, to float64) (tiles uint64) {
		for _, turn := range [3]float64{-2 * math.Pi, 0, 2 * math.Pi} {
			column := func(bearing float64) float64 { return (bearing + turn - f.bearing) / f.bearingStep / tile }
			first, end := uint(geom.Clamp(column(from), 0, columns)), uint(geom.Clamp(column(to)+1, 0, columns))
			tiles |= (1<<end - 1) &^ (1<<first - 1)
		}
		return tiles
	}
	for y := math.Floor(max(f.row(max(distance-outer, 0)), 0) / tile); y*tile <= min(f.row(distance+outer), lastRow); y++ {
		near, far := f.radius(y*tile), f.radius(min(y*tile+tile-1, lastRow))
		widest := spread(geom.Clamp(math.Sqrt(max(distance*distance-outer*outer, 0)), near, far), outer)
		hollow := min(spread(near, inner), spread(far, inner))
		if inner > distance {
			hollow = spread(far, inner)
		}
		for tiles := between(bearing-widest, bearing-hollow) | between(bearing+hollow, bearing+widest); tiles != 0; {
			first := bits.TrailingZeros64(tiles)
			end := first + bits.TrailingZeros64(^(tiles >> first))
			bins.add(int(y), first, end, ring.index)
			tiles &^= 1<<end - 1
		}
	}
}
