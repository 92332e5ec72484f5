package systems

import (
	"cmp"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/ocean"
)

const usualSwellPeriod = 10 // seconds

// forcingOf returns what a water's own fields ask of its sea.
func forcingOf(water *components.Water) ocean.Forcing {
	sea, stream := &water.Sea, opaque.Open(water.Current).Steady()
	if water.Flows {
		stream = geom.Point{}
	}
	var swell components.Swell
	if sea.Swell.Height > 0 {
		swell = sea.Swell
		swell.Period = cmp.Or(swell.Period, usualSwellPeriod)
	}
	return ocean.Forcing{
		Course: ocean.Course{
			WindSpeed: sea.WindSpeed, WindDirection: sea.WindDirection, Fetch: sea.Fetch, Depth: sea.Depth, Seed: sea.Seed,
			Stream: stream, SwellPeriod: swell.Period, SwellDirection: swell.Direction,
		},
		SwellHeight: swell.Height, Height: sea.Waves.Height * (1 - water.Material.Viscosity), Choppiness: sea.Waves.Choppiness,
	}
}

// on returns a sea's forcing as the spell begins and as it ends.
func (s *spell) on(own ocean.Forcing) (from, to ocean.Forcing) {
	from, to = own, own
	if s.present && own.WindSpeed > 0 {
		from.WindSpeed, from.WindDirection = s.before.WindSpeed, s.before.WindDirection
		to.WindSpeed, to.WindDirection = s.now.WindSpeed, s.now.WindDirection
	}
	return from, to
}

// resume has a water's sea carry on from a history.
func (state *waterState) resume(history components.History, weather *spell) {
	from, _ := weather.on(forcingOf(&state.source))
	state.resolved.OwnSea.Start(*opaque.Open(history), from, weather.start)
	state.lived = true
}

// history returns what a copy of a water needs to carry on from here, or zero if it needs nothing.
func (state *waterState) history(water *components.Water, weather *spell) components.History {
	if !state.resolved.Active || water.Sea.Validate() != nil {
		return components.History{}
	}
	from, _ := weather.on(forcingOf(water))
	history := state.resolved.OwnSea.History(from)
	if !state.resolved.Sea.Active() && history.PatternLag.Len() == 0 && water.Sea.WindSpeed == 0 || history == (ocean.History{}) && !state.lived {
		return components.History{}
	}
	return opaque.Seal[components.History](&history)
}

// advance is the last that was made. Waters that were added alike need the work done only once.
type advance struct {
	sea     *ocean.Sea // as it left it; nil at the start of a spell
	before  ocean.Sea
	forcing ocean.Forcing
}

// advanceSea moves a water's current and waves through a spell of weather.
func (s *waterSystem) advanceSea(state *waterState, weather *spell) {
	sea, own := &state.resolved.OwnSea, forcingOf(&state.source)
	s.frame.SeasMoved()
	// A new water has had its weather since the clock began. One that was added between the steps of
	// a tick has met later weather than that tick's.
	if !state.lived && weather.start >= state.started {
		first, _ := weather.on(state.first)
		sea.Start(ocean.History{}, first, weather.start)
		state.started, state.lived = weather.start, s.frame.Time > weather.start
	}
	if last := &s.last; last.sea != nil && last.forcing == own && last.before.Is(sea) {
		sea.Become(last.sea)
		return
	}
	s.last.sea, s.last.forcing = sea, own
	s.last.before.Become(sea)
	from, to := weather.on(own)
	sea.Advance(from, from, weather.start) // the time that it was skipped for, if any
	sea.Advance(from, to, weather.changed)
	sea.Advance(to, to, s.frame.Time)
}
