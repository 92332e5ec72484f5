package ocean

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
)

// Turning a band would sweep it over distant water at absurd speeds, and changing its pace would
// shift it by the whole of the clock. So a cascade plays only fixed headings and paces, each with waves
// of its own, and near the border between two it plays both. A small change of wind or depth is then
// a small change of the sea, however far out and however late.
const (
	headings       = 16
	pacesPerOctave = 16
	// border is the share of the way from one heading or pace to the next over which they blend.
	border = 0.12
	// goldenShare staggers the cascades' headings, so that few are on a border at once.
	goldenShare = math.Phi - 1
)

// mode is one of the ways in which a cascade can be played.
type mode struct {
	seed          uint64
	heading, pace int
}

// voice is a mode with its share of a cascade's height.
type voice struct {
	mode
	lag   geom.Point
	share float64
}

// maxVoices is two headings at two paces, in each of two trains.
const maxVoices = 8

// step returns the whole number that plays at x, and its share and the next one's.
func step(x float64) (int, [2]float64) {
	x += (1 - border) / 2
	first := math.Floor(x)
	if past := x - first - (1 - border); past > 0 {
		shares := geom.Heading(past / border * math.Pi / 2)
		return int(first), [2]float64{shares.X, shares.Y}
	}
	return int(first), [2]float64{1, 0}
}

// stagger returns the share of a heading by which a cascade's are turned.
func stagger(seed uint64, cascade int) float64 {
	return geom.Wrap(hash.Key(seed).Float(-1)+float64(cascade)*goldenShare, 1)
}

// addWindVoices appends a train's voices for a cascade, merged with any that are there already.
// peak is its peakCascade.
func (t *Train) addWindVoices(voices []voice, cascade int, share, peak float64) []voice {
	// Short waves run off to either side of the wind (Ewans 1998), and so cross in peaks.
	const widestSplit = 0.8 // radians
	split := widestSplit * geom.Smoothstep(5, 13, float64(cascade)-peak) * [4]float64{1, -0.75, 0.45, -1}[cascade/2%4]
	return t.addVoices(voices, cascade, share, t.WindDirection+split, t.Seed)
}

// peakCascade returns where among them its wind's tallest waves are.
func (t *Train) peakCascade() float64 {
	omega := spectrumOf(max(t.WindSpeed, 0.1), t.Fetch).peak
	return 4 * math.Log2(longest*omega*omega/(2*math.Pi*gravity))
}

// addSwellVoices does so for its swell, whose share is of the whole swell's height.
func (t *Train) addSwellVoices(voices []voice, cascade int, share float64) []voice {
	return t.addVoices(voices, cascade, share, t.SwellDirection, ^t.Seed)
}

// swellShares returns the first of the two cascades round the swell's period, and their shares of its height.
func (t *Train) swellShares() (int, [2]float64) {
	if t.SwellPeriod == 0 {
		return 0, [2]float64{}
	}
	omega := 2 * math.Pi / t.SwellPeriod
	first := 0
	for Frequency(wavelengths[first+1], t.Depth) < omega {
		first++
	}
	low, high := Frequency(wavelengths[first], t.Depth), Frequency(wavelengths[first+1], t.Depth)
	past := geom.Clamp((omega-low)/(high-low), 0, 1)
	return first, [2]float64{math.Sqrt(1 - past), math.Sqrt(past)}
}

func (t *Train) addVoices(voices []voice, cascade int, share, direction float64, seed uint64) []voice {
	slowing := 0.0
	if t.Depth > 0 {
		slowing = math.Log2(Frequency(wavelengths[cascade], 0) / Frequency(wavelengths[cascade], t.Depth))
	}
	heading, byHeading := step(geom.Wrap(direction/(2*math.Pi), 1)*headings + stagger(seed, cascade))
	pace, byPace := step(slowing * pacesPerOctave)
	for i := range 4 {
		if own := share * byHeading[i%2] * byPace[i/2]; own > 0 {
			voices = merge(voices, voice{mode{seed, (heading + i%2) % headings, pace + i/2}, t.Lag, own})
		}
	}
	return voices
}

func merge(voices []voice, next voice) []voice {
	for i := range voices {
		if voices[i].mode == next.mode && voices[i].lag == next.lag {
			voices[i].share += next.share
			return voices
		}
	}
	return append(voices, next)
}

// loudness returns the standard deviation of the voices' sum. Different modes add in power, and one
// mode adds to itself in height for as long as the lags are well within a wavelength.
func loudness(voices []voice, wavelength float64) float64 {
	power := 0.0
	for i, a := range voices {
		power += a.share * a.share
		for _, b := range voices[:i] {
			if a.mode == b.mode {
				radians := 2 * math.Pi * a.lag.Sub(b.lag).Len() / wavelength
				power += 2 * a.share * b.share * math.Exp(-radians*radians/4)
			}
		}
	}
	return math.Sqrt(power)
}

// band poses a voice at a time, once the current has carried the water so many metres.
func (v *voice) band(texels []Texel, cascade, loop int, time float64, drift geom.Point) Band {
	wavelength := wavelengths[cascade]
	key := hash.Key(v.seed).With(cascade).With(v.heading).With(v.pace)
	b := Band{
		Wavelength: wavelength, Loop: loop, Offset: geom.Pt(key.Float(0), key.Float(1)),
		Heading: geom.Heading((float64(v.heading) - stagger(v.seed, cascade)) * 2 * math.Pi / headings),
	}
	b.rate = Frequency(wavelength, 0) * math.Exp2(-float64(v.pace)/pacesPerOctave) / (2 * math.Pi) * Frames / Periods
	b.seek(texels, geom.Wrap(b.rate*time+Frames*key.Float(2), Frames))
	b.Offset = b.Tiles(drift.Add(v.lag).Mul(-1))
	return b
}
