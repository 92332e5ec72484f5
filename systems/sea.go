package systems

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/ocean"
	"github.com/squall/squall/internal/shore"
)

// advanceSea moves a water's current, waves and surf on by dt seconds.
func (s *waterSystem) advanceSea(state *waterState, dt float64) {
	water, sea, easing := &state.resolved, state.source.Sea, dt
	if now := &s.weather.now; s.weather.present && sea.WindSpeed > 0 {
		sea.WindSpeed, sea.WindDirection = now.WindSpeed, now.WindDirection
	}
	if !state.started { // a new water has had its weather since the clock began
		state.started, dt, easing = true, s.frame.Time, math.Inf(1)
	}
	water.Drift = water.Drift.Add(water.Current.Steady().Mul(dt))
	water.Sea.Advance(s.frame.Library, ocean.Weather{
		Wind: sea.WindSpeed, Direction: sea.WindDirection, Fetch: sea.Fetch, Depth: sea.Depth, Seed: sea.Seed,
		Height: water.Waves.Height, Choppiness: water.Waves.Choppiness,
	}, easing, s.frame.Time, water.Drift)
	if !water.Sea.Active() {
		water.Surf.Height, water.Surf.RunUp = 0, 0
		return
	}
	if state.surveyed != water.Basin {
		state.surveyed = water.Basin
		s.survey(water)
	}
	var beach shore.Beach
	switch {
	case water.Coast != nil:
		beach = water.Coast
	case len(water.Beaches) > 0:
		beach = &water.Beaches[0]
	default:
		water.Surf.Height, water.Surf.RunUp = 0, 0
		return
	}
	if s.profile == nil {
		s.profile = shore.NewProfile()
	}
	water.Surf.Profile = s.profile
	water.Surf.Advance(beach, water.Sea.Height, water.Sea.Period, water.Waves.Surf, water.Waves.RunUp, dt)
}

// steepestBeach is the slope past which the end of a side-on opening is a wall.
const steepestBeach = 0.4

func (s *waterSystem) survey(water *frame.Water) {
	space := s.frame.Space
	if !space.SideOn() {
		water.Coast = shore.Survey(water.Basin, space.UnitsPerMetre)
		return
	}
	water.Beaches = water.Beaches[:0]
	for _, part := range water.Basin.Parts() {
		for _, span := range part.Top {
			opening := space.OpeningOf(&part, span)
			out := min((opening.To-opening.From)/3, 8)
			for i, end := range [2]float64{opening.From, opening.To} {
				if math.IsInf(end, 0) {
					continue
				}
				toLand := float64(2*i - 1)
				bed := bedUnder(water, water.Origin.Add(geom.Pt((end-toLand*out)*space.UnitsPerMetre, part.Brim)), space.UnitsPerMetre)
				if slope := ((bed-water.Origin.Y)/space.UnitsPerMetre - opening.Level) / out; slope < steepestBeach {
					water.Beaches = append(water.Beaches, frame.Beach{X: end, Level: opening.Level, ToLand: toLand, Slope: max(slope, 1e-3)})
				}
			}
		}
	}
}
