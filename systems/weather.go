package systems

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/store"
)

// weatherSystem moves the conditions on, and holds them for the other systems.
type weatherSystem struct {
	spell
	world   *World
	tracker tracker[components.Weather, struct{}]
	focus   mgl64.Vec3 // upright metres
	reach   float64
	roams   bool // it has no focus
	look    weatherLook
	noRoom  check.Once // for a bolt
}

// spell is the weather over one tick. The wind moves steadily from before, at the time start, to
// now, at the time changed, and then holds.
type spell struct {
	present        bool
	before, now    components.Conditions
	start, changed float64
}

// standing returns the weather as it is between ticks.
func (s *weatherSystem) standing() spell {
	standing := spell{start: s.world.frame.Time, changed: s.world.frame.Time}
	if weather := s.world.Weather().Get(); weather != nil {
		standing.present, standing.before, standing.now = true, weather.Now, weather.Now
	}
	return standing
}

// Weather returns the weather that is obeyed. Its Get is nil if there is none.
func (w *World) Weather() (handle Handle[components.Weather]) {
	s := &w.weather
	s.tracker.gather(func(*member[components.Weather, struct{}]) {})
	for _, m := range s.tracker.members {
		if s.tracker.passes(m, m.component.Validate()) && handle.id == 0 {
			handle = Handle[components.Weather]{s.tracker.store, m.id}
		}
	}
	return handle
}

// AddWeather adds weather, which is obeyed from the next Update unless there is an earlier one.
func (w *World) AddWeather(weather components.Weather) (Handle[components.Weather], error) {
	handle, err := w.weather.tracker.add(weather, weather.Validate())
	w.waters.meetWeather(w.weather.standing())
	return handle, err
}

// OverrideWeather adds weather that is obeyed in place of any other, until it is removed.
func (w *World) OverrideWeather(weather components.Weather) (Handle[components.Weather], error) {
	r := &w.weather.tracker
	handle, err := r.add(weather, weather.Validate())
	if last := len(r.members) - 1; err == nil {
		r.members = slices.Insert(r.members[:last], 0, r.members[last])
		w.waters.meetWeather(w.weather.standing())
	}
	return handle, err
}

// SetWeather moves to new conditions over some seconds, and adds the component if there is none.
func (w *World) SetWeather(next components.Conditions, seconds float64) error {
	current, weather := w.Weather().Get(), components.Weather{}
	if current != nil {
		weather = *current
	} else {
		w.stores.Water.Each(func(_ store.ID, water *components.Water) {
			if sea := &water.Sea; sea.WindSpeed > weather.Now.WindSpeed && sea.Validate() == nil {
				weather.Now.WindSpeed, weather.Now.WindDirection = sea.WindSpeed, sea.WindDirection
			}
		})
	}
	weather.Next, weather.Remaining = next, seconds
	if err := weather.Validate(); err != nil {
		return err
	}
	if seconds == 0 {
		weather.Now = next
	}
	if current != nil {
		*current = weather
	} else {
		w.stores.Weather.Add(weather)
	}
	w.waters.meetWeather(w.weather.standing())
	return nil
}

func (s *weatherSystem) init(w *World) {
	s.world = w
	s.tracker.init(w, w.stores.Weather, nil)
}

func (s *weatherSystem) update(start, dt float64) {
	f, handle := &s.world.frame, s.world.Weather()
	component := handle.Get()
	var weather, next components.Weather
	if component != nil {
		weather, next = *component, later(*component, dt)
		*component = next
		s.focus, s.reach, s.roams = f.Space.Upright(weather.Focus), weather.Reach, weather.Focus == components.Vec{}
	}
	s.spell = spell{
		present: component != nil, before: weather.Now, now: next.Now,
		start: start, changed: start + min(dt, weather.Remaining),
	}
	if s.changed == start { // a change too brief for the clock to tell
		s.before = s.now
	}
	s.look.follow(&s.tracker, handle.id, s.now, dt)
	shown := &s.look.shown
	wind := geom.Heading(shown.WindDirection).Mul(shown.WindSpeed)
	f.Air = frame.Air{
		Unsettled: s.look.presence > 0, Cover: shown.Cover, Rain: shown.Rain, Snow: shown.Snow, Fog: shown.Fog,
		Wind: wind, Drift: f.Air.Drift.Add(wind.Mul(dt)), Ground: s.focus.Z(),
	}
	s.dim()
	// Adding a bolt may move other components, so none is in hand by now.
	s.throwBolts(weather)
}

// gathered is the share of its final cover that the sky needs before rain and lightning begin.
const gathered = 2.0 / 3

// later returns the weather after some seconds. Any number of shorter steps come to the same.
func later(w components.Weather, seconds float64) components.Weather {
	if w.Remaining == 0 {
		return w
	}
	if seconds >= w.Remaining {
		w.Now, w.Remaining = w.Next, 0
		return w
	}
	share, wait, now, next := seconds/w.Remaining, 0.0, &w.Now, &w.Next
	if now.Cover < gathered*next.Cover {
		wait = (gathered*next.Cover - now.Cover) / (next.Cover - now.Cover)
	}
	// Rain, snow and lightning come late and leave early, when there is cloud for them.
	follow := func(now, next float64) float64 {
		if next > now {
			return geom.Lerp(now, next, max(share-wait, 0)/(1-wait))
		}
		return geom.Lerp(now, next, share*(2-share))
	}
	w.Now = components.Conditions{
		WindSpeed:     geom.Lerp(now.WindSpeed, next.WindSpeed, share),
		WindDirection: geom.Turn(now.WindDirection, next.WindDirection, share),
		Cover:         geom.Lerp(now.Cover, next.Cover, share),
		Rain:          follow(now.Rain, next.Rain),
		Lightning:     follow(now.Lightning, next.Lightning),
		Snow:          follow(now.Snow, next.Snow),
		Fog:           geom.Lerp(now.Fog, next.Fog, share),
	}
	w.Remaining -= seconds
	return w
}
