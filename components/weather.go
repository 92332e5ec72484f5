package components

import (
	"github.com/squall/squall/internal/check"
)

// Conditions is the weather at one time. The zero value is a dead calm under a clear sky.
type Conditions struct {
	// WindSpeed is in metres a second, up to 50. It replaces that of every cloud, and of every
	// water that has a wind of its own; ponds without one stay still.
	WindSpeed float64
	// WindDirection is where the wind blows to, in radians from the map's +X towards its other axis.
	WindDirection float64
	// Cover is how much of the sky is cloud, 0 to 1. It dims the sun, the sky and the glints.
	Cover float64
	// Rain is how hard it falls, 0 to 1.
	Rain float64
	// Lightning is the mean number of bolts in a minute, up to 600.
	Lightning float64
	// Snow is how hard it falls, 0 to 1.
	Snow float64
	// Fog is how thick it is, 0 to 1.
	Fog float64
}

// Calm is a light air under a nearly clear sky.
func Calm() Conditions { return Conditions{WindSpeed: 3, Cover: 0.05} }

// Fair is a breeze with puffs of cloud.
func Fair() Conditions { return Conditions{WindSpeed: 7, Cover: 0.3} }

// Overcast is a fresh wind under grey cloud.
func Overcast() Conditions { return Conditions{WindSpeed: 10, Cover: 0.7} }

// Downpour is a strong wind and heavy rain.
func Downpour() Conditions { return Conditions{WindSpeed: 14, Cover: 0.9, Rain: 0.6, Lightning: 3} }

// Tempest is a gale under black cloud, with a bolt every few seconds.
func Tempest() Conditions { return Conditions{WindSpeed: 21, Cover: 1, Rain: 1, Lightning: 30} }

// Snowfall is steady snow in a light wind.
func Snowfall() Conditions { return Conditions{WindSpeed: 3, Cover: 0.7, Snow: 0.6, Fog: 0.1} }

// Blizzard is thick snow, driven by a gale.
func Blizzard() Conditions { return Conditions{WindSpeed: 18, Cover: 0.9, Snow: 1, Fog: 0.45} }

// Mist is drifting fog in still air.
func Mist() Conditions { return Conditions{WindSpeed: 1.5, Cover: 0.45, Fog: 0.6} }

func (c *Conditions) check(f *check.Fields) {
	f.Range("WindSpeed", c.WindSpeed, 0, 50)
	f.Range("WindDirection", c.WindDirection, -check.Far, check.Far)
	f.Range("Cover", c.Cover, 0, 1)
	f.Range("Rain", c.Rain, 0, 1)
	f.Range("Lightning", c.Lightning, 0, 600)
	f.Range("Snow", c.Snow, 0, 1)
	f.Range("Fog", c.Fog, 0, 1)
}

// Weather drives the sea, the sky, rain, snow, fog and lightning together. Edit it at any time, or call SetWeather.
type Weather struct {
	// Now is the present conditions. Update moves them while Remaining is over zero.
	Now Conditions
	// Next is what they will be after Remaining seconds.
	Next      Conditions
	Remaining float64
	// Focus is the point on the ground that its bolts land round, in the game's units. Set it, and move
	// it with the player, if it matters where they land. Zero has them land near the waters, and a view that is
	// elsewhere draws each in sight.
	Focus Vec
	// Reach is how far from there bolts land, in metres, and sets the scale of its clouds.
	// Zero is 1,200 in World3D and 16 in 2D.
	Reach float64
}

// Validate names the first bad field.
func (w *Weather) Validate() error {
	f := check.Fields{Of: "Weather.Now"}
	w.Now.check(&f)
	f.Of = "Weather.Next"
	w.Next.check(&f)
	f.Of = "Weather"
	f.Range("Remaining", w.Remaining, 0, MaxTime)
	f.Position("Focus", w.Focus[:]...)
	f.ZeroOrRange("Reach", w.Reach, 1, 5000)
	return f.Err
}
