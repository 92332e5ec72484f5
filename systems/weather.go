package systems

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/store"
)

// weatherSystem moves the conditions on, and holds them for the other systems.
type weatherSystem struct {
	world   *World
	roster  roster[components.Weather, struct{}]
	present bool
	now     components.Conditions
	focus   mgl64.Vec3 // upright metres
	reach   float64
	charge  float64 // the mean bolts' worth of time until the next
	still   [1]float64
}

// Weather returns the weather that is obeyed. Its Get is nil if there is none.
func (w *World) Weather() (handle Handle[components.Weather]) {
	s := &w.weather
	s.roster.gather(func(*member[components.Weather, struct{}]) {})
	for _, m := range s.roster.members {
		if s.roster.passes(m, m.component.Validate()) && handle.id == 0 {
			handle = Handle[components.Weather]{s.roster.store, m.id}
		}
	}
	return handle
}

// AddWeather adds weather, which is obeyed from the next Update unless there is an earlier one.
func (w *World) AddWeather(weather components.Weather) (Handle[components.Weather], error) {
	return add(w.stores.Weather, weather, weather.Validate())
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
	return nil
}

func (s *weatherSystem) init(w *World) {
	s.world, s.charge = w, 0.5
	s.roster.init(w.stores.Weather, w.onError)
}

func (s *weatherSystem) update(dt float64) {
	f, weather := &s.world.frame, s.world.Weather().Get()
	if s.present, s.now = weather != nil, (components.Conditions{}); s.present {
		change(weather, dt)
		s.now, s.focus, s.reach = weather.Now, f.Space.Upright(weather.Focus), weather.Reach
	}
	wind := geom.Heading(s.now.WindDirection).Mul(s.now.WindSpeed)
	f.Rain = frame.Rain{Expected: s.present, Strength: s.now.Rain, Wind: wind, Drift: f.Rain.Drift.Add(wind.Mul(dt))}
	s.dim()
	// Adding a bolt may move other components, so this comes before any system has looked at its own.
	if s.charge -= dt * s.now.Lightning / 60; s.charge <= 0 && s.present {
		s.charge = 0.3 + 0.7*s.world.random.ExpFloat64()
		s.throw()
	}
}

func change(w *components.Weather, dt float64) {
	if w.Remaining == 0 {
		return
	}
	share, now, next := min(dt/w.Remaining, 1), &w.Now, &w.Next
	if w.Remaining = max(w.Remaining-dt, 0); w.Remaining == 0 {
		*now = *next
		return
	}
	now.WindSpeed, now.Cover = geom.Lerp(now.WindSpeed, next.WindSpeed, share), geom.Lerp(now.Cover, next.Cover, share)
	now.WindDirection += share * math.Remainder(next.WindDirection-now.WindDirection, 2*math.Pi)
	// Rain and lightning come late and leave early, when there is cloud for them.
	for _, pair := range [2][2]*float64{{&now.Rain, &next.Rain}, {&now.Lightning, &next.Lightning}} {
		pace := min(2*share, 1)
		if *pair[1] > *pair[0] {
			pace = share * geom.Smoothstep(0.55, 0.8, (now.Cover+1e-9)/(next.Cover+1e-9))
		}
		*pair[0] = geom.Lerp(*pair[0], *pair[1], pace)
	}
}

// dim derives the light under the clouds from that over them.
func (s *weatherSystem) dim() {
	f := &s.world.frame
	if f.Light = f.Sunshine; !s.present {
		return
	}
	light, gloom := &f.Light, geom.Smoothstep(0.3, 1, s.now.Cover)
	overcast := func(c color.RGBA, shade float64) color.RGBA {
		grey := shade * (0.3*float64(c.R) + 0.55*float64(c.G) + 0.15*float64(c.B))
		return pixels.Mix(c, color.RGBA{R: uint8(0.88 * grey), G: uint8(0.97 * grey), B: uint8(min(1.08*grey, 255))}, gloom)
	}
	light.Sun = pixels.Mix(light.Sun, color.RGBA{}, gloom)
	light.Zenith, light.Horizon, light.Ambient = overcast(light.Zenith, 0.6), overcast(light.Horizon, 0.56), overcast(light.Ambient, 0.72)
	if s.now.Rain > 0 {
		light.Visibility = 1 / (1/cmp.Or(light.Visibility, check.Far) + s.now.Rain/(2*max(s.reach, 500)))
	}
}

// deckBase is the height of the weather's clouds, in reaches.
const deckBase = 0.42

func (s *weatherSystem) deck() components.Storm {
	storm := components.Storm{
		Position: s.world.frame.Space.FromUpright(s.focus.Add(mgl64.Vec3{0, 0, deckBase * s.reach})),
		Width:    15 * s.reach, Height: 1.05 * s.reach, RingSpeeds: s.still[:],
		Profile: [8]float64{1, 1, 0.96, 0.9, 0.82, 0.72, 0.55, 0.1}, Cloud: components.Cumulus(),
	}
	storm.Cloud.Coverage, storm.Cloud.BillowSize = 0.1+0.55*math.Sqrt(s.now.Cover)+0.08*s.now.Cover*s.now.Cover, 0.85*s.reach
	storm.Cloud.Color = pixels.Mix(color.RGBA{R: 255, G: 255, B: 255}, color.RGBA{R: 150, G: 162, B: 182}, geom.Smoothstep(0.5, 1, s.now.Cover))
	gloom := geom.Smoothstep(0.3, 0.9, s.now.Cover)
	storm.Cloud.Overhead, storm.Cloud.Shadow = 0.2-0.12*gloom, 0.3
	if s.world.frame.Space.Axes == components.AxesWorld3D { // a 3D game lights its scene by the dimmed light already
		storm.Cloud.Shadow -= 0.24 * gloom
	}
	storm.FillDefaults()
	return storm
}

func (s *weatherSystem) throw() {
	w, space := s.world, s.world.frame.Space
	out := geom.Heading(2 * math.Pi * w.random.Float64()).Mul(s.reach * (0.08 + 0.92*w.random.Float64()))
	to := space.FromUpright(s.focus.Add(mgl64.Vec3{out.X, out.Y}))
	onMap, _ := space.Split(to)
	if under := w.columnAt(onMap, 0); under.water != nil {
		to = space.Join(under.rest, under.water.Level)
	}
	lean := geom.Heading(2 * math.Pi * w.random.Float64()).Mul(0.12 * s.reach)
	from := space.FromUpright(s.focus.Add(mgl64.Vec3{out.X + lean.X, out.Y + lean.Y, (deckBase + 0.3) * s.reach}))
	if _, err := w.Strike(from, to); err != nil {
		w.onError(err)
	}
}
