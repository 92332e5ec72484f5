package ocean

import (
	"cmp"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
)

// MaxBands is the most bands of a sea.
const MaxBands = 64

// faintest is the height, relative to the whole sea's, under which a long band is left out.
const faintest = 2e-3

// galeChop is the share by which a gale sharpens crests beyond what linear waves would have.
const galeChop = 0.3

// Sea is the waves of one water at one time. Its zero value is flat. Pose sets the exported fields.
type Sea struct {
	// Height is the significant wave height, Period the peak's, and Wind that which would raise them.
	Height, Period, Wind float64
	Choppiness           float64
	// Direction is where the wind that first raised them blew to.
	Direction float64
	// Downwind is where it blows to now. Its length is under 1 as the wind veers.
	Downwind geom.Point
	// Drift is how far a steady current has carried the surface, in metres.
	Drift geom.Point
	Beat  Beat

	bands      []Band
	posed      bool // they are those of this time
	time       float64
	history    History
	texels     []Texel
	lastAsked  Forcing
	lastWanted Energy
}

// State is equal for seas that have the same waves.
type State struct {
	time    float64
	history History
}

// State returns the sea's.
func (s *Sea) State() State { return State{s.time, s.history} }

// Is reports whether the sea is in the state of another.
func (s *Sea) Is(other *Sea) bool { return s.time == other.time && s.history == other.history }

// Become puts the sea in the state of another.
func (s *Sea) Become(other *Sea) { s.time, s.history = other.time, other.history }

// Active reports whether there are waves.
func (s *Sea) Active() bool { return s.Height > 1e-6 }

// Pose sums up the waves as they are at the sea's time.
func (s *Sea) Pose(library *Library) {
	h := &s.history
	s.Height, s.Period, s.Wind = 4*math.Sqrt(h.Eased.variance()), h.Eased.Period, h.Eased.WindSpeed
	s.Choppiness = h.Eased.Choppiness
	s.Direction, s.Drift = h.PatternDirection, h.Stream.Mul(s.time).Add(h.PatternLag)
	s.bands, s.posed = s.bands[:0], !s.Active()
	if s.posed {
		return
	}
	if s.texels == nil {
		s.texels = library.Texels()
	}
	s.Downwind = geom.Heading(h.Fading.WindDirection).Towards(geom.Heading(h.Rising.WindDirection), geom.Smoothstep(0, veering, s.sinceVeer()))
	s.Beat = h.beat(s.time, s.sinceVeer())
}

func (s *Sea) sinceVeer() float64 { return max(s.time-timeOfVeer(veerBefore(s.time)), 0) }

// Bands returns the waves, longest first. They are laid out only for a sea that is seen or felt.
func (s *Sea) Bands() []Band {
	if !s.posed && s.Active() {
		s.posed = true
		s.poseBands(geom.Heading(geom.Smoothstep(0, veering, s.sinceVeer()) * math.Pi / 2))
	}
	return s.bands
}

// shownHeights fades out the cascades that are too low to matter, and counts the rest.
func (s *Sea) shownHeights() (heights [cascades]float64, count int) {
	for cascade, height := range &s.history.Eased.Heights {
		// Short waves are low, but matter for their slope.
		least := faintest * s.Height * min(wavelengths[cascade]/(s.Period*s.Period*4), 1)
		if height > least {
			heights[cascade] = min(height, 2*(height-least))
			count++
		}
	}
	return heights, count
}

// poseBands takes the shares of the fading train and the rising one.
func (s *Sea) poseBands(shares geom.Point) {
	h, foam := &s.history, 0.0
	heights, left := s.shownHeights()
	swell, peaks := s.swellShares(shares), geom.Pt(h.Fading.peakCascade(), h.Rising.peakCascade())
	for cascade := range cascades {
		if swell[cascade] != (geom.Point{}) {
			left++
		}
	}
	for cascade, height := range &heights {
		var room [maxVoices]voice
		if of := swell[cascade]; of != (geom.Point{}) {
			left--
			voices := h.Rising.addSwellVoices(h.Fading.addSwellVoices(room[:0], cascade, of.X), cascade, of.Y)
			foam += s.addBands(voices, cascade, peakLoop, h.Eased.Swell*of.Len(), MaxBands-left)
		}
		if height == 0 {
			continue
		}
		left--
		voices := h.Fading.addWindVoices(room[:0], cascade, shares.X, peaks.X)
		if h.Rising != h.Fading {
			voices = h.Rising.addWindVoices(voices, cascade, shares.Y, peaks.Y)
		}
		foam += s.addBands(voices, cascade, [2]int{broadLoop, peakLoop}[cascade%2], height, MaxBands-left)
	}
	for i := range s.bands {
		s.bands[i].Foam /= math.Sqrt(foam)
	}
}

// swellShares returns each cascade's share of the swell's height, in the fading train and the rising one.
func (s *Sea) swellShares(trains geom.Point) (shares [cascades]geom.Point) {
	if s.history.Eased.Swell == 0 {
		return shares
	}
	fading, byFading := s.history.Fading.swellShares()
	rising, byRising := s.history.Rising.swellShares()
	for i := range 2 {
		shares[fading+i].X, shares[rising+i].Y = trains.X*byFading[i], trains.Y*byRising[i]
	}
	return shares
}

// addBands has some voices play a height between them, without passing a number of bands. It returns their foam's variance.
func (s *Sea) addBands(voices []voice, cascade, loop int, height float64, most int) float64 {
	if len(s.bands)+len(voices) > most { // the shortest waves change over without a blend
		voices = append(voices[:0], slices.MaxFunc(voices, func(a, b voice) int { return cmp.Compare(a.share, b.share) }))
	}
	// Chop comes from the waves that carry the sea's height, since more would fold the surface over. Foam comes from
	// those that can break too.
	h, wavelength, weight := &s.history, wavelengths[cascade], geom.Smoothstep(0.004, 0.02, height/s.Height)
	steepness := 2 * math.Pi * height / wavelength * max(weight, 0.8*geom.Smoothstep(0.8, 2.5, wavelength))
	steepness *= math.Pow(min(height/s.Height+0.01, 0.09), 0.8) // the tall ones break most
	chop := h.Eased.Choppiness * geom.Smoothstep(0.025, 0.07, height/s.Height) * (1 + galeChop*geom.Smoothstep(7, 16, s.Wind))
	whole := loudness(voices, wavelength)
	for i := range voices {
		band, share := voices[i].band(s.texels, cascade, loop, s.time, h.Stream.Mul(s.time)), voices[i].share/whole
		band.Height, band.Chop, band.Foam = height*share, chop, steepness*share
		band.long = geom.Smoothstep(0.7*s.Height, 2*s.Height, wavelength)
		s.bands = append(s.bands, band)
	}
	return steepness * steepness
}
