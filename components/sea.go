package components

import "github.com/squall/squall/internal/check"

// Sea is the waves that wind raises on a water. The zero Sea is flat. Change it at any time: the
// waves follow within a few seconds.
type Sea struct {
	// WindSpeed is in metres a second, up to 50. 5 is a breeze, 10 raises whitecaps, 20 is a gale.
	WindSpeed float64
	// WindDirection is where the wind blows to, in radians from the map's +X towards its other axis.
	WindDirection float64
	// Fetch is the metres of open water upwind. Less makes waves lower and shorter. Zero is endless.
	Fetch float64
	// Depth slows and shortens long waves, in metres. Zero is deep water, whatever the bed.
	Depth float64
	// Seed picks one of the seas that this wind could raise.
	Seed uint64
	// Swell is waves from far off, beside the wind's. Weather leaves it as it is.
	Swell Swell
	// Waves adjusts nature. Zero is NaturalWaves().
	Waves Waves
}

// Swell is long, even waves that no longer have their wind. The zero Swell is none.
type Swell struct {
	// Height is the significant wave height, in metres, up to 20.
	Height float64
	// Period is the seconds from one crest to the next, 2 to 25. Zero is 10.
	Period float64
	// Direction is where it goes to, measured as WindDirection is.
	Direction float64
}

// Waves is an artist's scales on a sea. Start from NaturalWaves: a field left zero is off.
type Waves struct {
	// Height scales the waves and their slopes, 0 to 4.
	Height float64
	// Choppiness draws water towards the crests and sharpens them, 0 to 2.
	Choppiness float64
	// FoamOffset, −1 to 1, makes fewer or more crests break into foam. FoamScale thickens it.
	FoamOffset, FoamScale float64
	// Surf scales the height of the breakers, 0 to 4.
	Surf float64
	// RunUp scales how far they run up the land, 0 to 4. They never pass 5 m.
	RunUp float64
}

// NaturalWaves leaves the sea as physics has it.
func NaturalWaves() Waves { return Waves{Height: 1, Choppiness: 1, FoamScale: 1, Surf: 1, RunUp: 1} }

// Validate names the first bad field.
func (s *Sea) Validate() error {
	f := check.Fields{Of: "Sea"}
	f.Range("WindSpeed", s.WindSpeed, 0, 50)
	f.Range("WindDirection", s.WindDirection, -check.Far, check.Far)
	f.ZeroOrRange("Fetch", s.Fetch, 1, check.Far)
	f.ZeroOrRange("Depth", s.Depth, 0.5, MaxDepth)
	f.Range("Swell.Height", s.Swell.Height, 0, 20)
	f.ZeroOrRange("Swell.Period", s.Swell.Period, 2, 25)
	f.Range("Swell.Direction", s.Swell.Direction, -check.Far, check.Far)
	f.Range("Waves.Height", s.Waves.Height, 0, 4)
	f.Range("Waves.Choppiness", s.Waves.Choppiness, 0, 2)
	f.Range("Waves.FoamOffset", s.Waves.FoamOffset, -1, 1)
	f.Range("Waves.FoamScale", s.Waves.FoamScale, 0, 10)
	f.Range("Waves.Surf", s.Waves.Surf, 0, 4)
	f.Range("Waves.RunUp", s.Waves.RunUp, 0, 4)
	return f.Err
}
