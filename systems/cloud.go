package systems

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
)

// cloudSystem turns storms, carries billows, and keeps the frame's clouds true to the components.
type cloudSystem struct {
	frame   *frame.Frame
	weather *weatherSystem
	deck    frame.Cloud // the weather's own
	storms  tracker[components.Storm, frame.Cloud]
	seas    tracker[components.CloudSea, frame.Cloud]
}

// AddStorm adds a volume of cloud, which shows from the next Update.
func (w *World) AddStorm(storm components.Storm) (Handle[components.Storm], error) {
	if len(storm.RingSpeeds) == 0 {
		return Handle[components.Storm]{}, check.Fault("Storm.RingSpeeds", "is empty", "start from FairWeather or Supercell, or give it one speed of 0")
	}
	return w.clouds.storms.add(storm, storm.Validate())
}

// AddCloudSea adds a layer of cloud, which shows from the next Update.
func (w *World) AddCloudSea(sea components.CloudSea) (Handle[components.CloudSea], error) {
	if sea.Layer == (components.Layer{}) {
		return Handle[components.CloudSea]{}, check.Fault("CloudSea.Layer", "is not set", "use LayerFunc or LayerMaps")
	}
	return w.clouds.seas.add(sea, sea.Validate())
}

func (s *cloudSystem) init(w *World) {
	s.frame, s.weather = &w.frame, &w.weather
	s.storms.init(w, w.stores.Storm, func(components.Storm) budget.Claim {
		return budget.Claim{Of: "Storm", Own: budget.Cost{Clouds: 1}}
	})
	s.seas.init(w, w.stores.CloudSea, func(sea components.CloudSea) budget.Claim {
		claim := budget.Claim{Of: "CloudSea", Own: budget.Cost{Clouds: 1}}
		claim.Share("Layer", opaque.Open(sea.Layer).Costs())
		return claim
	})
}

func (s *cloudSystem) update(dt float64) {
	clear(s.frame.Clouds)
	s.frame.Clouds = s.frame.Clouds[:0]
	s.poseDeck(dt)
	s.storms.gather(func(m *member[components.Storm, frame.Cloud]) { m.state.Active = false })
	for _, m := range s.storms.members {
		if s.storms.shows(m, m.component, m.component.Validate(), len(m.component.RingSpeeds) == 0) {
			s.poseStorm(&m.state, m.component, dt)
		} else {
			m.state.Active = false
		}
	}
	s.seas.gather(func(m *member[components.CloudSea, frame.Cloud]) { m.state.Active = false })
	for _, m := range s.seas.members {
		if s.seas.shows(m, m.component, m.component.Validate(), m.component.Layer == components.Layer{}) {
			s.poseSea(&m.state, m.component, dt)
		} else {
			m.state.Active = false
		}
	}
}

// show fills in a cloud's look, and returns the seconds to move it on by.
func (s *cloudSystem) show(c *frame.Cloud, look components.Cloud, width, dt float64) float64 {
	if !c.Active { // a new cloud has been drifting since the clock began
		c.Active, c.Opacity, c.Drift, c.Angles, dt = true, 1, mgl64.Vec3{}, c.Angles[:0], s.frame.Time
	}
	look.BillowSize = cmp.Or(look.BillowSize, width/9)
	look.Density = cmp.Or(look.Density, 30/look.BillowSize)
	if presence := s.weather.look.presence; presence > 0 {
		// The small clouds of a 2D game would race past at the wind's true speed.
		wind := s.frame.Air.Wind.Mul(min(look.BillowSize/100, 1))
		look.Wind = look.Wind.Mul(1 - presence).Add(components.Point{wind.X, wind.Y})
	}
	// Billows also well up, so that a cloud changes as it goes.
	c.Look, c.Drift = look, c.Drift.Add(look.Wind.Vec3(0.004*look.BillowSize*look.Billow).Mul(dt/look.BillowSize))
	s.frame.Clouds = append(s.frame.Clouds, c)
	return dt
}

func (s *cloudSystem) poseDeck(dt float64) {
	if s.weather.look.presence == 0 {
		s.deck.Active = false
		return
	}
	storm, before, known := s.weather.deck(), s.deck.Base, s.deck.Active
	s.poseStorm(&s.deck, &storm, dt)
	s.deck.DeckReach, s.deck.Roams = s.weather.reach, s.weather.roams
	s.deck.Opacity = s.weather.look.presence * geom.Smoothstep(0, 0.03, s.weather.look.shown.Cover)
	// Its box follows the focus, and its billows stay where they are.
	if known {
		s.deck.Drift = s.deck.Drift.Sub(s.deck.Base.Sub(before).Mul(1 / s.deck.Look.BillowSize))
	}
}

func (s *cloudSystem) poseStorm(c *frame.Cloud, storm *components.Storm, dt float64) {
	dt = s.show(c, storm.Cloud, storm.Width, dt)
	c.Base, c.Size = s.frame.Space.Upright(storm.Position), mgl64.Vec3{storm.Width, storm.Width, storm.Height}
	c.Rain = storm.Rain
	c.AnnulusWidth, c.Twist, c.Profile, c.Outline = cmp.Or(storm.RingWidth, storm.Width), storm.Twist, storm.Profile, storm.Outline
	// Each annulus turns as a whole, so nothing winds up however long it runs.
	for annulus, speed := range storm.RingSpeeds {
		if annulus == len(c.Angles) {
			c.Angles = append(c.Angles, 0)
		}
		c.Angles[annulus] = geom.Wrap(c.Angles[annulus]+speed*dt, 2*math.Pi)
	}
	c.Angles = c.Angles[:len(storm.RingSpeeds)]
}

func (s *cloudSystem) poseSea(c *frame.Cloud, sea *components.CloudSea, dt float64) {
	c.Layer, _ = opaque.Open(sea.Layer).Layer()
	size, middle := s.frame.Space.Metres(c.Layer.Area.Size()), s.frame.Space.Metres(c.Layer.Area.Min.Towards(c.Layer.Area.Max, 0.5))
	s.show(c, sea.Cloud, max(size.X, size.Y), dt)
	// The box grows in steps, so that a brush seldom moves the grid under the whole cloud.
	step := c.Look.BillowSize / 8
	c.Floor = math.Floor(c.Layer.Low/step-0.5) * step
	c.Base = s.frame.Space.Upright(sea.Position).Add(mgl64.Vec3{middle.X, middle.Y, c.Floor})
	c.Size = mgl64.Vec3{size.X, size.Y, math.Ceil((c.Layer.High+c.Bulge()-c.Floor)/step) * step}
}
