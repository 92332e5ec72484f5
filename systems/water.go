package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/shore"
	"github.com/squall/squall/store"
)

// waterSystem keeps the frame's waters true to the components.
type waterSystem struct {
	frame          *frame.Frame
	profile        *shore.Profile
	tracker        tracker[components.Water, waterState]
	grounds        map[groundKey]*ground
	groundsChanged bool
}

type waterState struct {
	source   components.Water // as it was when last valid
	resolved frame.Water
	ground   *ground
	badSea   check.Once
	first    ocean.Forcing // that it was added with
	started  float64       // when its sea was last started
	lived    bool          // time has passed for its sea
}

type waterMember = member[components.Water, waterState]

// AddWater adds a water, which can be sampled and drawn at once.
func (w *World) AddWater(water components.Water) (Handle[components.Water], error) {
	if water.Shape == (components.Shape{}) {
		return Handle[components.Water]{}, missingShape("Water")
	}
	handle, err := w.waters.tracker.add(water, water.Validate())
	if stored := handle.Get(); stored != nil {
		weather := w.weather.standing()
		w.waters.resolve(w.waters.tracker.member(handle.id), stored, &weather)
	}
	return handle, err
}

func (s *waterSystem) init(w *World) {
	s.frame, s.grounds = &w.frame, map[groundKey]*ground{}
	s.tracker.init(w, w.stores.Water, s.claimOf)
}

func (s *waterSystem) claimOf(water components.Water) budget.Claim {
	claim := budget.Claim{Of: "Water", Own: budget.Cost{Waters: 1}}
	claim.Share("Shape", opaque.Open(water.Shape).Costs())
	claim.Share("Depth", opaque.Open(water.Depth).Costs())
	claim.Share("Current", opaque.Open(water.Current).Costs())
	claim.Share("Material.NormalMap", opaque.Open(water.Material.NormalMap).Costs())
	if water.Sea.WindSpeed > 0 {
		water.FillDefaults()
		claim.Share("Sea", budget.Costs{&s.groundOf(&water).coastCost})
	}
	return claim
}

func (s *waterSystem) update(weather *spell) {
	s.frame.ClearWaters()
	s.tracker.gather(func(m *waterMember) { m.state.resolved.Active, s.groundsChanged = false, true })
	for _, m := range s.tracker.members {
		s.resolve(m, m.component, weather)
	}
	s.dropUnusedGrounds()
}

// meetWeather gives new weather at once to the waters for which no time has passed.
func (s *waterSystem) meetWeather(weather spell) {
	for _, m := range s.tracker.members {
		if m.state.resolved.Active && !m.state.lived {
			s.advanceSea(&m.state, &weather)
		}
	}
}

// active returns the water with this ID if it is in the frame.
func (s *waterSystem) active(id store.ID) *frame.Water {
	if m := s.tracker.byID[id]; m != nil && m.state.resolved.Active {
		return &m.state.resolved
	}
	return nil
}

func (s *waterSystem) resolve(m *waterMember, component *components.Water, weather *spell) {
	state := &m.state
	if !state.resolved.Active || *component != state.source {
		water := *component
		water.History = components.History{}
		if !state.badSea.Passes(water.Sea.Validate(), func(err error) {
			s.tracker.world.onError(check.Stored(m.id, "keeps its last good sea", check.Inside("Water", err)))
		}) {
			water.Sea = state.source.Sea
		}
		state.resolved.Active = s.tracker.shows(m, &water, water.Validate(), water.Shape == components.Shape{})
		if !state.resolved.Active {
			return
		}
		s.rebuild(m.id, state, &water)
		if component.History != (components.History{}) {
			state.resume(component.History, weather)
			component.History = components.History{}
		}
	}
	s.advanceSea(state, weather)
	s.frame.PushWater(&state.resolved)
}

func (s *waterSystem) rebuild(id store.ID, state *waterState, water *components.Water) {
	resolved := &state.resolved
	if state.ground == nil {
		state.first = forcingOf(water)
	}
	if ground := s.groundOf(water); ground != state.ground {
		state.ground, s.groundsChanged = ground, true
		resolved.Basin, resolved.Coast, resolved.Beaches = ground.basin, nil, nil
	}
	resolved.ID = id
	resolved.Origin, resolved.Level = s.frame.Space.Split(water.Position)
	resolved.Current, resolved.Waves = opaque.Open(water.Current), water.Sea.Waves
	resolved.Material, state.source = water.Material, *water
}
