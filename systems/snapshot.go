package systems

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/opaque"
)

// Snapshot is copies of the components that a scene holds, each kind in the order it was added in.
// They share their slices with the world's.
type Snapshot struct {
	// Weather is nil if there is none.
	Weather    *components.Weather
	Waters     []components.Water
	Solids     []components.Solid
	Shelters   []components.Shelter
	Springs    []components.Spring
	Waterfalls []components.Waterfall
	Lamps      []components.Lamp
	Lightning  []components.Lightning
	Storms     []components.Storm
	CloudSeas  []components.CloudSea
}

// Snapshot copies the world's components, good or bad, with the history of each sea and the contents of each flowing water. It leaves out
// strikes that are passing, shelters that ride on bodies, and what is inert.
func (w *World) Snapshot() Snapshot {
	var blank components.Lightning
	blank.FillDefaults()
	w.frame.Settle()
	weather := w.weather.standing()
	s := Snapshot{
		Waters: w.waters.tracker.copies(func(water *components.Water, state *waterState) bool {
			water.History = cmp.Or(water.History, state.history(water, &weather))
			if flowing := state.resolved.Flowing; flowing != nil && flowing.Simulation != nil && water.Flows && water.Contents == (components.Contents{}) {
				water.Contents = opaque.Seal[components.Contents](flowing.Contents())
			}
			return water.Shape != components.Shape{}
		}),
		Solids:     w.solids.solids.copies(func(s *components.Solid, _ *prism) bool { return s.Shape != components.Shape{} }),
		Shelters:   w.solids.shelters.copies(func(s *components.Shelter, _ *prism) bool { return s.Shape != components.Shape{} && s.On == 0 }),
		Springs:    w.flows.springs.copies(func(*components.Spring, *source) bool { return true }),
		Waterfalls: w.falls.placed.copies(func(fall *components.Waterfall, _ *struct{}) bool { return fall.Width != 0 }),
		Lamps:      w.lamps.tracker.copies(func(*components.Lamp, *struct{}) bool { return true }),
		Lightning: w.lightning.tracker.copies(func(l *components.Lightning, state *lightningState) bool {
			untouched := len(l.Shapes) == 0 && l.Color == blank.Color && l.Width == 0 && l.Fractal == blank.Fractal && l.Animation == blank.Animation
			passing := state.thrown && l.RemoveWhenDone && l.Age >= 0 && !l.Animation.Loop
			return !untouched && !passing
		}),
		Storms:    w.clouds.storms.copies(func(s *components.Storm, _ *frame.Cloud) bool { return len(s.RingSpeeds) > 0 }),
		CloudSeas: w.clouds.seas.copies(func(s *components.CloudSea, _ *frame.Cloud) bool { return s.Layer != components.Layer{} }),
	}
	if all := w.weather.tracker.copies(func(*components.Weather, *struct{}) bool { return true }); len(all) > 0 {
		obeyed := slices.IndexFunc(all, func(weather components.Weather) bool { return weather.Validate() == nil })
		s.Weather = &all[max(obeyed, 0)]
	}
	return s
}

func inList(list string, i int, err error) error { return fmt.Errorf("%s[%d]: %w", list, i, err) }

// CheckRoom returns an error if adding some valid components would take the world past a limit, or they do not
// suit its space.
func (w *World) CheckRoom(s Snapshot) error {
	for i := range s.Waters {
		if err := checkFlow(&s.Waters[i], w.frame.Space); err != nil {
			return inList("Waters", i, err)
		}
	}
	for i := range s.Waterfalls {
		if err := checkFall(&s.Waterfalls[i], w.frame.Space); err != nil {
			return inList("Waterfalls", i, err)
		}
	}
	var taken []*budget.Claim
	defer func() {
		for _, claim := range taken {
			w.ledger.Release(claim)
		}
	}()
	return cmp.Or(
		reserveAll(&w.waters.tracker, "Waters", s.Waters, &taken),
		reserveAll(&w.solids.solids, "Solids", s.Solids, &taken),
		reserveAll(&w.solids.shelters, "Shelters", s.Shelters, &taken),
		reserveAll(&w.lightning.tracker, "Lightning", s.Lightning, &taken),
		reserveAll(&w.clouds.storms, "Storms", s.Storms, &taken),
		reserveAll(&w.clouds.seas, "CloudSeas", s.CloudSeas, &taken),
	)
}

func reserveAll[T, S any](r *tracker[T, S], list string, values []T, taken *[]*budget.Claim) error {
	for i, value := range values {
		claim := r.claimOf(value)
		if err := r.world.reserve(&claim); err != nil {
			return fmt.Errorf("%s[%d]: %w", list, i, err)
		}
		*taken = append(*taken, &claim)
	}
	return nil
}

// reserve takes a claim between ticks, when components that the game has removed may still hold theirs.
func (w *World) reserve(claim *budget.Claim) error {
	if w.ledger.Take(claim) == nil {
		return nil
	}
	w.waters.tracker.releaseRemoved()
	w.solids.solids.releaseRemoved()
	w.solids.shelters.releaseRemoved()
	w.lightning.tracker.releaseRemoved()
	w.clouds.storms.releaseRemoved()
	w.clouds.seas.releaseRemoved()
	return w.ledger.Take(claim)
}
