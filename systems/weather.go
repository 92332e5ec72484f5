package systems

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/store"
)

// weatherSystem moves the conditions on, and holds them for the other systems.
type weatherSystem struct {
	spell
	world   *World
	tracker tracker[components.Weather, struct{}]
	focus   mgl64.Vec3 // upright metres
	reach   float64
	still   [1]float64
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
	f, component := &s.world.frame, s.world.Weather().Get()
	var weather, next components.Weather
	if component != nil {
		weather, next = *component, later(*component, dt)
		*component = next
		s.focus, s.reach = f.Space.Upright(weather.Focus), weather.Reach
	}
	s.spell = spell{
		present: component != nil, before: weather.Now, now: next.Now,
		start: start, changed: start + min(dt, weather.Remaining),
	}
	if s.changed == start { // a change too brief for the clock to tell
		s.before = s.now
	}
	wind := geom.Heading(s.now.WindDirection).Mul(s.now.WindSpeed)
	f.Rain = frame.Rain{Expected: s.present, Strength: s.now.Rain, Wind: wind, Drift: f.Rain.Drift.Add(wind.Mul(dt))}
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
	// Rain and lightning come late and leave early, when there is cloud for them.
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
	}
	w.Remaining -= seconds
	return w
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

const (
	// boltChance is the seconds between the instants at which a bolt may begin.
	boltChance = 0.05
	// latestBolt is how many seconds back a long tick looks for them.
	latestBolt = 1
)

// throwBolts takes the weather as the tick began. Whether a bolt begins at an instant, and where,
// follows from the seed and the clock, so a client has the server's bolts.
func (s *weatherSystem) throwBolts(weather components.Weather) {
	end := s.world.frame.Time
	first, last := math.Floor(max(s.start, end-latestBolt)/boltChance)+1, math.Floor(end/boltChance)
	for chance := first; chance <= last; chance++ {
		key, delay := hash.Key(s.world.seed).With(int(chance)), max(chance*boltChance-s.start, 0)
		if key.Float(0) < later(weather, delay).Now.Lightning/60*boltChance {
			s.throw(key, delay)
		}
	}
}

func (s *weatherSystem) throw(key hash.Key, delay float64) {
	w, space := s.world, s.world.frame.Space
	out := geom.Heading(2 * math.Pi * key.Float(1)).Mul(s.reach * (0.08 + 0.92*key.Float(2)))
	to := space.FromUpright(s.focus.Add(mgl64.Vec3{out.X, out.Y}))
	onMap, _ := space.Split(to)
	if under := columnAt(&w.frame, onMap, check.Far, math.Inf(1)); under.water != nil {
		to = space.Join(under.rest, under.water.Level)
	}
	lean := geom.Heading(2 * math.Pi * key.Float(3)).Mul(0.12 * s.reach)
	from := space.FromUpright(s.focus.Add(mgl64.Vec3{out.X + lean.X, out.Y + lean.Y, (deckBase + 0.3) * s.reach}))
	_, err := w.lightning.throw(from, to, uint64(key.With(4)), delay)
	s.noRoom.Passes(err, w.onError)
}
