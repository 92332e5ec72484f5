package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/fog"
	"github.com/squall/squall/kage"
)

// hullCorner is a vertex of the closed mesh round a cloud sea, which has a top and a bottom one at
// each corner of the layer's chunks.
type hullCorner struct {
	sighting
	cloudy  bool
	outside uint8  // a bit for each plane of the picture that it is beyond
	drawn   uint32 // one more than its place in the mesh, once it is there
}

// drawHull records how far each ray goes to the hull's nearest and farthest faces, and tells the
// march. If the eye is inside, the nearest face is one that it leaves by, or even the front of a
// further ridge, so the march starts at the eye instead.
func (v *View) drawHull(march *Program, pass *Pass, cloud *frame.Cloud, vol *volume) {
	layer, l, shrink := cloud.Layer, &pass.lens, pass.cloudShrink()
	cols, rows := layer.Across+1, len(layer.Chunks)/layer.Across+1
	chunk := geom.Pt(cloud.Size.X()/float64(layer.Cols), cloud.Size.Y()/float64(layer.Rows)).Mul(fog.ChunkSide)
	origin := cloud.Base.Sub(l.eye)
	least, lift, margin := geom.Pt(origin.X()-cloud.Size.X()/2, origin.Y()-cloud.Size.Y()/2), origin.Z()-cloud.Floor, cloud.Size.Z()/16
	v.hull = v.hull[:0]
	var over, under bool
	for i := range cols * rows {
		low, high, cloudy := layer.Corner(i%cols, i/cols)
		if low, high = low+lift-margin, high+lift+cloud.Bulge(); !cloudy {
			high = low
		}
		x, y := least.X+float64(i%cols)*chunk.X, least.Y+float64(i/cols)*chunk.Y
		if x*x < 1.1*chunk.X*chunk.X && y*y < 1.1*chunk.Y*chunk.Y {
			over, under = over || high > -1, under || low < 1
		}
		for _, z := range [2]float64{low, high} {
			s := l.see(x, y, z)
			corner := hullCorner{sighting: s, cloudy: cloudy}
			for plane, beyond := range [5]bool{s.depth < nearest, s.x < 0, s.y < 0, s.x > (l.size.X+3*shrink)*s.depth, s.y > (l.size.Y+3*shrink)*s.depth} {
				if beyond {
					corner.outside |= 1 << plane
				}
			}
			v.hull = append(v.hull, corner)
		}
	}
	v.mesh.Reset()
	toTexels := geom.Scale(1 / shrink).Then(geom.Translate(geom.Pt(0, float64(vol.hullRow()))))
	quad := func(a, b, c, d int) {
		if v.hull[a].cloudy || v.hull[b].cloudy || v.hull[c].cloudy || v.hull[d].cloudy {
			v.hullFace([3]int{a, b, c}, toTexels)
			v.hullFace([3]int{b, d, c}, toTexels)
		}
	}
	for i := range cols * rows {
		x, y, here, right, below := i%cols, i/cols, 2*i, 2*i+2, 2*(i+cols)
		if x < cols-1 && y < rows-1 {
			quad(here, right, below, below+2)
			quad(here+1, right+1, below+1, below+3)
		}
		if x < cols-1 && y%(rows-1) == 0 {
			quad(here, right, here+1, right+1)
		}
		if y < rows-1 && x%(cols-1) == 0 {
			quad(here, below, here+1, below+1)
		}
	}
	area, reach := image.Rectangle{Max: pass.cloudSize()}.Add(image.Pt(0, vol.hullRow())), origin.Len()+cloud.Size.Len()
	dst, p := vol.grids.SubImage(area).(*ebiten.Image), pass.Cache.program(kage.Hull)
	dst.Clear()
	l.bind(p, shrink)
	p.Set("HullRange", 1/reach, float64(area.Min.Y))
	p.Draw(dst, &v.mesh, brightest(), [4]*ebiten.Image{})
	march.Set("Hull", 0, float64(area.Min.Y), reach, flag(!over || !under))
}

// hullFace adds a triangle, cut at the near plane.
func (v *View) hullFace(face [3]int, toTexels geom.Affine) {
	if v.hull[face[0]].outside&v.hull[face[1]].outside&v.hull[face[2]].outside != 0 {
		return
	}
	place := func(s sighting) uint32 {
		at := toTexels.Apply(s.pixel())
		v.mesh.vertices = append(v.mesh.vertices, ebiten.Vertex{DstX: float32(at.X), DstY: float32(at.Y), ColorB: float32(1 / s.depth)})
		return uint32(len(v.mesh.vertices))
	}
	var kept [4]uint32
	count := 0
	for i, index := range face {
		at, next := &v.hull[index], &v.hull[face[(i+1)%3]]
		if at.depth >= nearest {
			if at.drawn == 0 {
				at.drawn = place(at.sighting)
			}
			kept[count], count = at.drawn, count+1
		}
		if at.depth < nearest != (next.depth < nearest) {
			kept[count], count = place(at.clipped(next.sighting)), count+1
		}
	}
	for i := 2; i < count; i++ {
		v.mesh.indices = append(v.mesh.indices, kept[0]-1, kept[i-1]-1, kept[i]-1)
	}
}
