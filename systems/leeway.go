package systems

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/sim/union"
)

// leeway returns a distance, up to limit, that the hull can move without entering or leaving.
func (h *hull) leeway(f *frame.Frame, scratch *union.Scratch, limit float64) float64 {
	// tidalStride is that near a bank that a tide has moved, which is known only roughly, in metres.
	const tidalStride = 0.05
	metre, tall, near := f.Space.UnitsPerMetre, 0.0, false
	flood := 0.0 // over the shapes
	if f.Space.SideOn() && len(f.Layers) > 0 {
		tall, flood = h.halfHeight, f.Layers[0].Flood*metre
	}
	h.eachLayerNear(f, limit+tall+flood, func(layer *frame.Layer) {
		local, free := h.onMap.Sub(layer.Origin), 0.0
		switch {
		case layer.Flows():
			wet := layer.Flowing.Bounds().Scale(metre).Grow(metre)
			if free = 2 * tidalStride * metre; wet.Empty() {
				return
			}
			free = max(free, math.Sqrt(wet.DistanceSquared(local))-tall)
		case f.Space.SideOn():
			inside := layer.Basin.Shapes().Distance(scratch, local, limit+tall+flood)
			free = max(inside+layer.Ebb*metre, -inside-tall-flood, 0)
			if layer.Tidal() {
				free = max(free, tidalStride*metre)
			}
		case h.keelIn(layer)-layer.Highest >= limit:
			return
		default:
			free = h.leewayIn(layer, scratch, limit, tidalStride*metre)
		}
		limit, near = min(limit, free), true
	})
	if near {
		for _, prisms := range [2]*frame.Prisms{&f.Solids, &f.Dry} {
			if prisms.Len() > 0 {
				limit = min(limit, max(math.Abs(prisms.All().Distance(scratch, h.onMap, limit+tall))-tall, tidalStride*metre))
			}
		}
	}
	return limit
}

// keelIn returns the lowest that any of a layer's waters takes the keel to be.
func (h *hull) keelIn(layer *frame.Layer) float64 {
	if h.wades {
		return h.up - h.halfHeight + layer.Ebb*layer.Basin.PerMetre()
	}
	return h.up - h.halfHeight
}

func (h *hull) leewayIn(layer *frame.Layer, scratch *union.Scratch, limit, stride float64) float64 {
	local, keel := h.onMap.Sub(layer.Origin), h.keelIn(layer)
	inside := limit
	if h.room.left(h.onMap) < limit {
		inside = layer.Basin.Wet().Distance(scratch, local, limit)
	}
	if layer.Tidal() {
		if inside = layer.Basin.Shapes().Distance(scratch, local, limit); inside > 0 {
			inside = min(inside, stride)
		}
	}
	if inside <= 0 || keel > layer.Highest {
		return max(-inside, keel-layer.Highest)
	}
	if len(layer.Waters) > 1 && keel > layer.Lowest {
		return min(inside, stride)
	}
	return min(inside, max(layer.Lowest-keel, stride))
}
