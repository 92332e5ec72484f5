package ocean

import (
	"math"
	"math/rand/v2"

	"github.com/squall/squall/internal/dice"
	"github.com/squall/squall/internal/geom"
)

// Weather is a valid components.Sea with its defaults filled in.
type Weather struct {
	Wind, Direction, Fetch, Depth float64
	Seed                          uint64
	Height, Choppiness            float64
}

// MaxBands is the most bands of a sea, as sea.kage has it.
const MaxBands = 64

const (
	// response is the seconds in which wave heights go most of the way to a new wind's.
	response = 2.5
	// veering is the seconds in which waves from a new direction replace the old.
	veering = 6
	// faintest is the height, relative to the whole sea's, under which a long band is left out.
	faintest = 2e-3
)

// Sea is the waves of one water at one time. Its zero value is flat.
type Sea struct {
	Bands []Band // longest first
	// Height is the significant wave height, Period the peak's, and Wind that which would raise them.
	Height, Period, Wind float64
	// Direction is where the wind that first raised them blew to.
	Direction float64

	texels         []Texel
	weather        Weather
	wanted, actual [rungs]float64
	choppiness     float64
	// Turning a pattern would sweep it over distant water at absurd speeds. So a train of waves
	// keeps its direction for life, and a new train fades in over it.
	old, current train
	veered       float64 // from 0 to 1
}

type train struct {
	direction, depth float64
	seed             uint64
}

// Active reports whether there are waves.
func (s *Sea) Active() bool { return len(s.Bands) > 0 }

// Advance eases the sea towards the weather over dt seconds, which may be infinite, and poses it
// at a time. drift is how far a current has carried it, in metres.
func (s *Sea) Advance(library *Library, weather Weather, dt, time float64, drift geom.Point) {
	period := s.Period
	if weather != s.weather {
		s.weather, s.wanted = weather, [rungs]float64{}
		if weather.Wind > 0.01 {
			s.wanted = spectrumOf(weather.Wind, weather.Fetch).heights(weather.Depth)
		}
	}
	if weather.Wind > 0.01 {
		period = 2 * math.Pi / spectrumOf(weather.Wind, weather.Fetch).peak
	} else if !s.Active() {
		return
	}
	s.veer(train{weather.Direction, weather.Depth, weather.Seed}, dt)
	ease, variance := 1-math.Exp(-dt/response), 0.0
	for rung := range s.actual {
		s.actual[rung] = geom.Lerp(s.actual[rung], s.wanted[rung]*weather.Height, ease)
		variance += s.actual[rung] * s.actual[rung]
	}
	s.Height, s.Period, s.Wind = 4*math.Sqrt(variance), geom.Lerp(s.Period, period, ease), geom.Lerp(s.Wind, weather.Wind, ease)
	s.choppiness = geom.Lerp(s.choppiness, weather.Choppiness, ease)
	s.Bands = s.Bands[:0]
	if s.Height > 1e-6 {
		s.texels = library.Texels()
		s.pose(time, drift)
	}
}

func (s *Sea) veer(wanted train, dt float64) {
	if !s.Active() {
		s.current, s.veered, s.Direction = wanted, 1, wanted.direction
	}
	if s.veered == 1 && wanted != s.current {
		s.old, s.current, s.veered = s.current, wanted, 0
	}
	s.veered = min(s.veered+dt/veering, 1)
}

func (s *Sea) pose(time float64, drift geom.Point) {
	// Unrelated trains add in power, so sine and cosine keep the height steady.
	shares := geom.Heading(geom.Smoothstep(0, 1, s.veered) * math.Pi / 2)
	foam := 0.0
	for rung, height := range s.actual {
		wavelength := wavelengthOf(float64(rung))
		// Short waves are low, but matter for their slope.
		if height < faintest*s.Height*min(wavelength/(s.Period*s.Period*4), 1) {
			continue
		}
		// Chop comes from the waves that carry the sea's height, and foam from those that can break too.
		weight := geom.Smoothstep(0.004, 0.02, height/s.Height)
		steepness := 2 * math.Pi * height / wavelength * max(weight, 0.8*geom.Smoothstep(0.8, 2.5, wavelength))
		foam += steepness * steepness
		for i, t := range [2]train{s.current, s.old} {
			if share := [2]float64{shares.Y, shares.X}[i]; share > 1e-9 && len(s.Bands) < MaxBands {
				s.Bands = append(s.Bands, t.band(rung, time, drift))
				b := &s.Bands[len(s.Bands)-1]
				b.Height, b.Chop, b.Foam = height*share, s.choppiness*weight, steepness*share
			}
		}
	}
	for i := range s.Bands {
		s.Bands[i].Foam /= math.Sqrt(foam)
	}
}

func (t train) band(rung int, time float64, drift geom.Point) Band {
	var random rand.PCG
	random.Seed(t.seed^math.Float64bits(t.direction)*0x9e3779b97f4a7c15^math.Float64bits(t.depth), uint64(rung+1)*0xd6e8feb86659fd93)
	next := func() float64 { return dice.Unit(random.Uint64()) }
	b := Band{Wavelength: wavelengthOf(float64(rung)), Loop: broadLoop, Heading: geom.Heading(t.direction + 0.4*(next()-0.5))}
	if rung%2 == 1 {
		b.Loop = peakLoop
	}
	b.Offset = geom.Pt(next(), next())
	b.Offset = b.Tiles(drift.Mul(-1))
	b.rate = Frequency(b.Wavelength, t.depth) / (2 * math.Pi) * Frames / Periods
	b.seek(geom.Wrap(b.rate*time+Frames*next(), Frames))
	return b
}
