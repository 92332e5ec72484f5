package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
)

// volumeSoundings is the points at which still water is measured. A Fibonacci number of them covers a box most evenly.
const volumeSoundings = 4181

// Volume returns the cubic metres in the pool that Sample finds at a position, or zero. Side-on, the world is one metre
// thick. It is exact for flowing water, and +Inf for an endless sea. Its cost follows the size of the pool.
func (w *World) Volume(at components.Vec) float64 {
	sample, wet := w.Sample(at)
	if !wet {
		return 0
	}
	f, water := &w.frame, w.waters.active(sample.Water)
	layer := water.Layer
	onMap, _ := f.Space.Split(at)
	if f.Space.SideOn() {
		_, onMap = f.HomeUnder(onMap, layer.TallestCrest()*f.Space.UnitsPerMetre)
	}
	if layer.Flows() {
		return layer.Flowing.PoolVolume(f.Space.Metres(onMap.Sub(layer.Origin)))
	}
	pool := layer.HomeAt(onMap).Pool
	if pool.Dry() { // it is swash
		return 0
	}
	return stillVolume(f, layer, pool, layer.Basin.PoolBounds(pool).Move(layer.Origin))
}

// VolumeIn returns the cubic metres of all the water in an area of the map, or side-on of the section. That includes
// what is falling, side-on. A bad area is reported to OnError.
func (w *World) VolumeIn(area components.Area) (volume float64) {
	fields := check.Fields{Of: "VolumeIn"}
	fields.Position("area", area.X, area.Y)
	fields.Range("area.Width", area.Width, 0, 2*check.Far)
	fields.Range("area.Height", area.Height, 0, 2*check.Far)
	if !w.badSample.Passes(fields.Err, w.onError) {
		return 0
	}
	f, box := &w.frame, geom.Box{Min: geom.Pt(area.X, area.Y), Max: geom.Pt(area.X+area.Width, area.Y+area.Height)}
	f.Settle()
	for _, layer := range f.Layers {
		if layer.Flows() {
			volume += layer.Flowing.VolumeIn(box.Move(layer.Origin.Mul(-1)).Scale(1 / f.Space.UnitsPerMetre))
			continue
		}
		volume += stillVolume(f, layer, basin.Pool{}, box)
	}
	return volume
}

// stillVolume sounds one of a layer's pools within a box of the map, or all of them for the dry one.
func stillVolume(f *frame.Frame, layer *frame.Layer, pool basin.Pool, box geom.Box) (volume float64) {
	metre, bounds := f.Space.UnitsPerMetre, layer.Bounds()
	if f.Space.SideOn() {
		bounds.Min.Y -= layer.Flood * metre
		if !pool.Dry() {
			box.Min.Y -= layer.Flood * metre
		}
	}
	if box = box.Intersect(bounds); box.Empty() {
		return 0
	}
	if box.Endless() {
		return math.Inf(1)
	}
	if pool.Dry() && len(layer.Waters) > 1 {
		return stillVolumeByWater(f, layer, box)
	}
	return sound(f, layer, box, volumeSoundings, func(home frame.Home) bool { return pool.Dry() || home.Pool == pool })
}

// stillVolumeByWater sounds each water by itself, so that no puddle is missed in a large area.
func stillVolumeByWater(f *frame.Frame, layer *frame.Layer, box geom.Box) (volume float64) {
	each := max(2*volumeSoundings/len(layer.Waters), 144)
	for _, water := range layer.Waters {
		bounds := water.Bounds()
		if f.Space.SideOn() {
			bounds.Min.Y -= max(water.Tide, 0) * f.Space.UnitsPerMetre
		}
		if own := bounds.Intersect(box); !own.Empty() {
			volume += sound(f, layer, own, each, func(home frame.Home) bool { return home.Water == water })
		}
	}
	return volume
}

// sound measures at the points of a golden lattice. No two share a row or a column, so straight banks are found finely.
func sound(f *frame.Frame, layer *frame.Layer, box geom.Box, points int, counts func(frame.Home) bool) (volume float64) {
	size := box.Size()
	for i := range points {
		along := float64(i) + 0.5
		_, down := math.Modf(along * math.Phi)
		if home, depth := layer.StillDepthAt(box.Min.Add(geom.Pt(along/float64(points)*size.X, down*size.Y))); depth > 0 && counts(home) {
			volume += depth
		}
	}
	return volume / float64(points) * size.X * size.Y / (f.Space.UnitsPerMetre * f.Space.UnitsPerMetre)
}
