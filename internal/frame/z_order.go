package frame

import (
	"math/bits"
	"slices"

	"github.com/squall/squall/internal/geom"
)

// ClearWaters empties the list of waters and keeps its memory.
func (f *Frame) ClearWaters() {
	clear(f.Waters)
	f.Waters, f.bounds = f.Waters[:0], f.bounds[:0]
}

// PushWater puts a water on top.
func (f *Frame) PushWater(water *Water) { f.Waters, f.bounds = append(f.Waters, water), f.bounds[:0] }

// index lays a binary tree of boxes over the waters. Node i has the children 2i and 2i + 1.
func (f *Frame) index() {
	leaves := 1 << bits.Len(uint(max(len(f.Waters), 1)-1))
	f.bounds = slices.Grow(f.bounds, 2*leaves)[:2*leaves]
	for i := range leaves {
		if f.bounds[leaves+i] = geom.Nowhere(); i < len(f.Waters) {
			box, origin := f.Waters[i].Basin.Bounds(), f.Waters[i].Origin
			f.bounds[leaves+i] = geom.Box{Min: box.Min.Add(origin), Max: box.Max.Add(origin)}
		}
	}
	for node := leaves - 1; node > 0; node-- {
		f.bounds[node] = f.bounds[2*node].Union(f.bounds[2*node+1])
	}
}

// EachWaterNear visits the waters whose bounds come within reach of p along each axis, from the topmost
// down, for as long as visit returns true.
func (f *Frame) EachWaterNear(p, reach geom.Point, visit func(*Water) bool) {
	if len(f.bounds) == 0 {
		f.index()
	}
	low, high, leaves := p.Sub(reach), p.Add(reach), len(f.bounds)/2
	for node := 1; node > 0; {
		if b := &f.bounds[node]; b.Min.X <= high.X && b.Max.X >= low.X && b.Min.Y <= high.Y && b.Max.Y >= low.Y {
			if node < leaves {
				node = 2*node + 1
				continue
			}
			if node-leaves < len(f.Waters) && !visit(f.Waters[node-leaves]) {
				return
			}
		}
		// Climb while this is a first child, then step to the sibling before.
		node = node>>bits.TrailingZeros(uint(node)) - 1
	}
}

// HomeAt returns the topmost water at a point of the map.
func (f *Frame) HomeAt(p geom.Point) (home Home) {
	f.EachWaterNear(p, geom.Point{}, func(water *Water) bool {
		if pool := water.PoolAt(p); pool != 0 {
			home = Home{water, pool}
		}
		return home.Water == nil
	})
	return home
}
