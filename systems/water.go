package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/basin"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/flow"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/region"
	"github.com/squall/squall/internal/shore"
	"github.com/squall/squall/store"
)

// waterSystem keeps the frame's waters true to the components.
type waterSystem struct {
	frame   *frame.Frame
	weather *weatherSystem
	profile *shore.Profile
	roster  roster[components.Water, waterState]
}

type waterState struct {
	source   components.Water // as it was when last valid
	resolved frame.Water
	badSea   check.Once
	started  bool         // its sea has been posed
	surveyed *basin.Basin // that the coast belongs to
}

type waterMember = member[components.Water, waterState]

func (s *waterSystem) init(w *World) {
	s.frame, s.weather = &w.frame, &w.weather
	s.roster.init(w.stores.Water, w.onError)
}

func (s *waterSystem) admit(id store.ID, water *components.Water) {
	s.resolve(s.roster.member(id), water, 0)
}

func (s *waterSystem) update(dt float64) {
	s.frame.ClearWaters()
	s.roster.gather(func(m *waterMember) { m.state.resolved.Active = false })
	for _, m := range s.roster.members {
		s.resolve(m, m.component, dt)
	}
}

// active returns the water with this ID if it is in the frame.
func (s *waterSystem) active(id store.ID) *frame.Water {
	if m := s.roster.byID[id]; m != nil && m.state.resolved.Active {
		return &m.state.resolved
	}
	return nil
}

func (s *waterSystem) resolve(m *waterMember, component *components.Water, dt float64) {
	state, water := &m.state, *component
	if !state.resolved.Active || water != state.source {
		if !state.badSea.Passes(water.Sea.Validate(), func(err error) {
			s.roster.report(check.Stored(m.id, "keeps its last good sea", check.Inside("Water", err)))
		}) {
			water.Sea = state.source.Sea
		}
		state.resolved.Active = s.roster.passes(m, water.Validate()) && water.Shape != components.Shape{}
		if !state.resolved.Active {
			return
		}
		s.rebuild(m.id, state, &water)
	}
	s.advanceSea(state, dt)
	s.frame.PileWater(&state.resolved)
}

func (s *waterSystem) rebuild(id store.ID, state *waterState, water *components.Water) {
	resolved := &state.resolved
	resolved.ID = id
	if water.Shape != state.source.Shape || water.Depth != state.source.Depth {
		resolved.Basin = s.basinOf(water)
	}
	resolved.Origin, resolved.Level = s.frame.Space.Split(water.Position)
	resolved.Current, resolved.Waves = flow.Current(water.Current), water.Sea.Waves
	resolved.Material, state.source = water.Material, *water
}

func (s *waterSystem) basinOf(water *components.Water) *basin.Basin {
	shape, _ := basin.Shape(water.Shape).Region()
	depth := water.Depth
	if s.frame.Space.SideOn() {
		depth = components.Shelf(components.MaxDepth, 0)
		if shape == (region.Everywhere{}) {
			shape = region.Below{}
		}
	}
	return basin.New(shape, basin.Depth(depth), s.frame.Space.UnitsPerMetre)
}
