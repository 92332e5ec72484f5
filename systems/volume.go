package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
)

// soundingsAcross is the columns along a side of the grid on which still water is measured.
const soundingsAcross = 256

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
	return sound(f, layer, box, soundingsAcross, func(home frame.Home) bool { return pool.Dry() || home.Pool == pool })
}

// stillVolumeByWater sounds each water on a grid of its own, so that no puddle is missed in a large area.
func stillVolumeByWater(f *frame.Frame, layer *frame.Layer, box geom.Box) (volume float64) {
	across := max(soundingsAcross/int(math.Sqrt(float64(len(layer.Waters)))), 8)
	for _, water := range layer.Waters {
		bounds := water.Bounds()
		if f.Space.SideOn() {
			bounds.Min.Y -= max(water.Tide, 0) * f.Space.UnitsPerMetre
		}
		if own := bounds.Intersect(box); !own.Empty() {
			volume += sound(f, layer, own, across, func(home frame.Home) bool { return home.Water == water })
		}
	}
	return volume
}

func sound(f *frame.Frame, layer *frame.Layer, box geom.Box, across int, counts func(frame.Home) bool) (volume float64) {
	cell := box.Size().Mul(1 / float64(across))
	for i := range across * across {
		p := box.Min.Add(geom.Pt((float64(i%across)+0.5)*cell.X, (float64(i/across)+0.5)*cell.Y))
		if home, depth := layer.StillDepthAt(p); depth > 0 && counts(home) {
			volume += depth
		}
	}
	return volume * cell.X * cell.Y / (f.Space.UnitsPerMetre * f.Space.UnitsPerMetre)
}
