package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/store"
)

// waterSystem keeps the frame's waters true to the components.
type waterSystem struct {
	frame   *frame.Frame
	tracker tracker[components.Water, waterState]
	last    advance
	// defaultDepth is that of a water that gives none.
	defaultDepth components.Depth
	// candidate is the component that is being checked. A local one would be allocated at every edit.
	candidate components.Water
}

type waterState struct {
	source          components.Water // as it was when last valid
	resolved        frame.Water
	badSea, badFlow check.Once
	first           ocean.Forcing // that it was added with
	started         float64       // when its sea was last started
	lived           bool          // time has passed for its sea
}

type waterMember = member[components.Water, waterState]

// AddWater adds a water, which can be sampled and drawn at once.
func (w *World) AddWater(water components.Water) (Handle[components.Water], error) {
	if water.Shape == (components.Shape{}) {
		return Handle[components.Water]{}, missingShape("Water")
	}
	handle, err := w.waters.tracker.add(water, w.waters.check(&water))
	if stored := handle.Get(); stored != nil {
		weather := w.weather.standing()
		w.waters.last.sea = nil
		w.waters.resolve(w.waters.tracker.member(handle.id), stored, &weather)
	}
	return handle, err
}

func (s *waterSystem) init(w *World) {
	var blank components.Water
	blank.FillDefaults()
	s.frame, s.defaultDepth = &w.frame, blank.Depth
	s.tracker.init(w, w.stores.Water, s.claimOf)
}

// check names the first thing that this world would refuse in a water.
func (s *waterSystem) check(water *components.Water) error {
	if err := water.Validate(); err != nil {
		return err
	}
	return checkFlow(water, s.frame.Space)
}

func (s *waterSystem) claimOf(water components.Water) budget.Claim {
	claim := budget.Claim{Of: "Water", Own: budget.Cost{Waters: 1, GridBytes: flowBytes(&water, s.frame.Space)}}
	claim.Share("Shape", opaque.Open(water.Shape).Costs())
	claim.Share("Depth", opaque.Open(water.Depth).Costs())
	claim.Share("Current", opaque.Open(water.Current).Costs())
	claim.Share("Material.NormalMap", opaque.Open(water.Material.NormalMap).Costs())
	return claim
}

func (s *waterSystem) update(weather *spell) {
	clear(s.frame.Waters)
	s.frame.Waters, s.last.sea = s.frame.Waters[:0], nil
	s.tracker.gather(func(m *waterMember) {
		m.state.resolved.Active = false
		s.frame.WatersEdited()
	})
	for _, m := range s.tracker.members {
		s.resolve(m, m.component, weather)
	}
	s.frame.Settle()
}

// meetWeather gives new weather at once to the waters for which no time has passed.
func (s *waterSystem) meetWeather(weather spell) {
	s.last.sea = nil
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
	if state.resolved.Active && *component == state.source {
		state.badFlow = check.Once{}
	} else {
		water := &s.candidate
		*water = *component
		water.History = components.History{}
		if !state.badSea.Passes(water.Sea.Validate(), func(err error) {
			s.tracker.world.onError(check.Stored(m.id, "keeps its last good sea", check.Inside("Water", err)))
		}) {
			water.Sea = state.source.Sea
		}
		// Skipping a flowing water would take the river from under the game.
		if state.resolved.Active && state.source.Flows && water.Shape != (components.Shape{}) && !state.badFlow.Passes(s.checkRoom(m, water), func(err error) {
			s.tracker.world.onError(check.Stored(m.id, "flows on as it was", err))
		}) {
			*water = state.source
		}
		shows := s.tracker.shows(m, water, s.check(water), water.Shape == components.Shape{})
		if shows != state.resolved.Active || shows && *water != state.source {
			s.frame.WatersEdited()
		}
		if state.resolved.Active = shows; !shows {
			state.resolved.Layer = nil
			return
		}
		s.rebuild(m, water)
		if water.Contents == component.Contents {
			component.Contents = components.Contents{}
		}
		if component.History != (components.History{}) {
			state.resume(component.History, weather)
			component.History = components.History{}
		}
	}
	s.advanceSea(state, weather)
	s.frame.Waters = append(s.frame.Waters, &state.resolved)
}

// checkRoom is check, and then charges the world for the water.
func (s *waterSystem) checkRoom(m *waterMember, water *components.Water) error {
	if err := s.check(water); err != nil {
		return err
	}
	return s.tracker.charge(m, water)
}

func (s *waterSystem) rebuild(m *waterMember, water *components.Water) {
	space, state, resolved := s.frame.Space, &m.state, &m.state.resolved
	if resolved.Shape == nil {
		state.first = forcingOf(water)
	}
	resolved.ID, resolved.Serial, state.source = m.id, m.serial, *water
	resolved.Shape, _ = opaque.Open(water.Shape).Region()
	resolved.Depth, resolved.Unsounded = opaque.Open(water.Depth), water.Depth == s.defaultDepth
	resolved.Origin, resolved.Datum = space.Split(water.Position)
	resolved.Level, resolved.Tide = resolved.Datum+water.Level*space.UnitsPerMetre, water.Level
	if space.SideOn() {
		resolved.Shape, resolved.Depth, resolved.Level = region.ClosedAbove(resolved.Shape), basin.Shelving(components.MaxDepth, 0), 0
	}
	resolved.Current, resolved.Waves = opaque.Open(water.Current), water.Sea.Waves
	resolved.Material, resolved.Sharp = water.Material, water.Sharp
	resolved.Material.Swell *= resolved.Fluidity()
	resolved.Material.DetailSpeed *= resolved.Fluidity()

	if state.source.Contents = (components.Contents{}); !water.Flows {
		resolved.Flowing = nil
		return
	}
	if resolved.Flowing == nil {
		resolved.Flowing = &frame.Flowing{}
	}
	resolved.Flowing.Setting.Shape, resolved.Flowing.Setting.Depth, resolved.Flowing.Setting.Level = resolved.Shape, resolved.Depth, water.Level
	if resolved.Flowing.Rainfall = water.Rainfall; water.Contents != (components.Contents{}) {
		resolved.Flowing.Pending = opaque.Open(water.Contents)
	}
	// Over a bed, its starting level is the plane that it mirrors the scene in.
	if resolved.Depth.Bed() == nil {
		resolved.Level, resolved.Tide = resolved.Datum, 0
	}
}
