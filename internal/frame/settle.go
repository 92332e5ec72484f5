package frame

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/shore"
)

// settler derives the layers from the waters, when they are first wanted after a change.
type settler struct {
	edited, moved bool // a water has been changed; a sea has
	edits         uint64
	tree          geom.Tree
	stack         stacker
	spare         []*Layer
	removals      []removal
	lookIDs       int // dealt out so far

	seas       firsts[ocean.State]
	regimes    firsts[regime]
	looks      firsts[look]
	foreshores map[basin.Depth]*shore.Foreshore
	profile    *shore.Profile
}

// WatersEdited says that a water has come, gone or changed.
func (f *Frame) WatersEdited() { f.settled.edited, f.settled.moved = true, true }

// Edits differs after any Settle that has taken in a change to a water.
func (f *Frame) Edits() uint64 { return f.settled.edits }

// SeasMoved says that some water's own sea has.
func (f *Frame) SeasMoved() { f.settled.moved = true }

// Settle brings the layers, the solids and the shelters up to date. It is cheap if they are.
func (f *Frame) Settle() {
	if f.Solids.edited || f.Dry.edited || f.Roofs.edited || f.settled.moved {
		f.settle()
	}
}

func (f *Frame) settle() {
	edited := f.settled.edited || f.Solids.edited || f.Dry.edited
	f.settlePrisms()
	for _, w := range f.Waters {
		if w.Flowing != nil {
			f.followFlow(w)
		}
	}
	if f.settled.moved {
		f.settleWaters()
	}
	for i := 0; edited && i < len(f.Layers); i++ {
		f.Layers[i].followField()
	}
	f.settled.loadWaves(f)
}

func (f *Frame) settleWaters() {
	s := &f.settled
	if s.edited {
		f.restack()
		s.edits++
	}
	if regrouped := f.poseSeas(); regrouped || s.edited {
		f.findForeshores()
		for _, l := range f.Layers {
			l.classify(&s.regimes, &s.looks)
		}
		s.tree.Build(len(f.Layers), func(i int) geom.Box { return f.Layers[i].Bounds() })
	}
	for _, l := range f.Layers {
		l.fitSurf(s.breaker)
	}
	s.edited, s.moved = false, false
}

func (s *settler) breaker() *shore.Profile {
	if s.profile == nil {
		s.profile = shore.NewProfile()
	}
	return s.profile
}

// poseSeas poses one of each set of equal seas. It reports whether the sets have changed.
func (f *Frame) poseSeas() (regrouped bool) {
	for _, w := range f.Waters {
		sea := &f.settled.seas.of(w.OwnSea.State(), w).OwnSea
		if sea == &w.OwnSea {
			sea.Pose(f.Library)
		}
		regrouped = regrouped || w.Sea != sea || sea.Active() != w.rough
		w.Sea, w.rough = sea, sea.Active()
	}
	f.settled.seas.forget()
	return regrouped
}

// findForeshores measures each depth that has waves once, and forgets those that are gone.
func (f *Frame) findForeshores() {
	s := &f.settled
	if len(s.foreshores) > 2*len(f.Waters) || s.foreshores == nil {
		s.foreshores = map[basin.Depth]*shore.Foreshore{}
	}
	for _, w := range f.Waters {
		if w.foreshore = nil; !w.Sea.Active() || f.Space.SideOn() || w.Flowing != nil {
			continue
		}
		if s.foreshores[w.Depth] == nil {
			s.foreshores[w.Depth] = shore.NewForeshore(w.Depth, f.Space.UnitsPerMetre)
		}
		w.foreshore = s.foreshores[w.Depth]
	}
}

// restack deals the waters into layers. Each group keeps the layer that one of its waters had, and with it
// whatever has been measured and drawn.
func (f *Frame) restack() {
	s := &f.settled
	old := f.Layers
	s.noteWaters(f)
	for _, l := range old {
		l.Active = false
	}
	f.Layers = s.spare[:0]
	for waters := range s.stack.groups(f) {
		var layer *Layer
		for _, w := range waters {
			if layer == nil && w.Layer != nil && w.Layer.frame != nil && !w.Layer.Active {
				layer = w.Layer
			}
		}
		if layer == nil {
			layer = &Layer{frame: f, Basin: basin.New(f.Space.UnitsPerMetre, f.Space.SideOn())}
		}
		layer.Active = true
		layer.take(waters)
		f.Layers = append(f.Layers, layer)
	}
	s.unloadWaves(f)
	for _, l := range old {
		if !l.Active {
			l.Field.Close()
			*l = Layer{}
		}
	}
	clear(old)
	s.spare = old
}
