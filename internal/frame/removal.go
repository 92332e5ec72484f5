package frame

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/wavefield"
)

// farthestDrift is the metres of a move through a shared layer, past which a water has been put in a new
// place. Short of that its waves are carried along as by a current.
const farthestDrift = 0.5

// removal takes a water's waves with it when it leaps, or goes to another layer.
type removal struct {
	water *Water
	// These are as they were before.
	layer  *Layer
	shape  region.Region
	origin geom.Point // in the layer's field
	cargo  wavefield.Cargo
}

// noteWaters records where the waters of stirred layers are, before they are dealt into layers again.
func (s *settler) noteWaters(f *Frame) {
	for _, l := range f.Layers {
		for i := 0; l.Field.Stirred() && i < len(l.Waters); i++ {
			origin := f.Space.Metres(l.members[i].Origin).Sub(l.Field.Anchor)
			s.removals = append(s.removals, removal{water: l.Waters[i], layer: l, shape: l.members[i].Shape, origin: origin})
		}
	}
}

// unloadWaves takes out the waves of those that have gone elsewhere, while their old layers still have fields.
func (s *settler) unloadWaves(f *Frame) {
	for i := range s.removals {
		r, metre := &s.removals[i], f.Space.UnitsPerMetre
		w, field := r.water, r.layer.Field
		if !w.Active || w.Layer == r.layer && f.Space.Metres(w.Origin.Sub(w.Layer.Origin)).Sub(field.Anchor).Sub(r.origin).Len() <= farthestDrift {
			continue
		}
		bounds := r.shape.Bounds()
		r.cargo = field.Unload(r.origin, geom.Box{Min: f.Space.Metres(bounds.Min), Max: f.Space.Metres(bounds.Max)}, func(p geom.Point) bool {
			return r.shape.Holds(p.Mul(metre))
		})
		w.lastOrigin = w.Origin
	}
}

func (s *settler) loadWaves(f *Frame) {
	for _, r := range s.removals {
		if l := r.water.Layer; len(r.cargo) > 0 {
			l.Sources()
			l.tellField()
			l.Field.Load(f.Space.Metres(r.water.Origin.Sub(l.Origin)), r.cargo)
		}
	}
	clear(s.removals)
	s.removals = s.removals[:0]
}
