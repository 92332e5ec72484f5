package components

import "github.com/squall/squall/internal/check"

// MaxRings is the most annuli of a Storm: the longest that its RingSpeeds can be.
const MaxRings = 16

// Storm is a round volume of cloud, whose annuli turn about its centre. Start from FairWeather or
// Supercell, and edit it at any time. Without RingSpeeds it is inert.
type Storm struct {
	// Position is the centre of its base, in the game's units.
	Position Vec
	// Width is from side to side and Height from base to top, in metres. Zero is 4,096 and 512.
	Width, Height float64
	// RingSpeeds is how fast each annulus turns, from the centre outwards, in radians a second. The
	// last one goes on to the rim.
	RingSpeeds []float64
	// RingWidth is each annulus's, in metres. It must be set if there is more than one.
	RingWidth float64
	// Twist is the radians by which an annulus's inner edge is drawn round by its neighbour.
	Twist float64
	// Profile scales the coverage at even heights from base to top, 0 to 1. All zero is all 1.
	Profile [8]float64
	// Outline is how far out the cloud reaches at the same heights, 0 to 1. All zero is all 1.
	Outline [8]float64
	// Rain is how thickly it hangs in shafts from the base to the ground in a 3D view, 0 to 1.
	Rain float64
	// Cloud is the look. Zero is Cumulus().
	Cloud Cloud
}

// FairWeather is a field of puffs with flat bases.
func FairWeather() Storm {
	s := Storm{RingSpeeds: []float64{0}, Profile: [8]float64{1, 1, 0.95, 0.88, 0.78, 0.65, 0.45, 0}, Cloud: Cumulus()}
	s.Cloud.Coverage = 0.44
	s.FillDefaults()
	return s
}

// Supercell is a turning tower between a low shelf and an anvil.
func Supercell() Storm {
	s := Storm{
		Width: 10000, Height: 3000, RingSpeeds: []float64{0.045, 0.035, 0.025, 0.017, 0.011, 0.006}, RingWidth: 900, Twist: 0.2,
		Outline: [8]float64{0.84, 0.9, 0.74, 0.78, 0.68, 0.74, 0.95, 0.9}, Rain: 0.7, Cloud: Cumulus(),
	}
	s.Cloud.Wind, s.Cloud.Shadow = Point{}, 0.55
	s.FillDefaults()
	return s
}

// Validate names the first bad field.
func (s *Storm) Validate() error {
	f := check.Fields{Of: "Storm"}
	f.Position("Position", s.Position[:]...)
	f.ZeroOrRange("Width", s.Width, 0.1, 1e5)
	f.ZeroOrRange("Height", s.Height, 0.1, 2e4)
	f.Range("RingSpeeds's length", float64(len(s.RingSpeeds)), 0, MaxRings)
	f.Each("RingSpeeds", s.RingSpeeds[:min(len(s.RingSpeeds), MaxRings)], -10, 10)
	if s.RingWidth != 0 || len(s.RingSpeeds) > 1 {
		f.Range("RingWidth", s.RingWidth, 0.01, 1e5)
	}
	f.Range("Twist", s.Twist, -7, 7)
	f.Each("Profile", s.Profile[:], 0, 1)
	f.Each("Outline", s.Outline[:], 0, 1)
	f.Range("Rain", s.Rain, 0, 1)
	f.Nested(s.Cloud.Validate())
	return f.Err
}
