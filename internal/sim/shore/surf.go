package shore

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/ocean"
)

// kage/ocean repeats this file's formulas, and a test holds the two together.
const (
	// Waves is how many are on their way in at once.
	Waves = 4
	// breakerIndex is the height, over the depth, at which a wave breaks (McCowan 1894).
	breakerIndex = 0.78
	// BreakerLine is how many wave widths from land that happens.
	BreakerLine = 1.6
	// SectionReach is how many to either side of that a section keeps its place in the peeling.
	SectionReach = 0.7
	// LowestPlunge is the metres of height under which surf has no lip.
	LowestPlunge = 0.25
	// MaxRunUp bounds how far water runs up the land, in metres.
	MaxRunUp = 5
)

// The open sea's waves are gone at the land, and back to ShelteredShare of themselves ShelterRamp
// metres out. They regain the rest from ShelterStart wave widths out to the end of the surf.
const (
	ShelterRamp    = 2
	ShelteredShare = 0.22
	ShelterStart   = 0.5
)

// The metres by which each of Meanders delays the crests.
const (
	LongMeander   = 2.6
	MiddleMeander = 1.3
	ShortMeander  = 0.35
)

// How breakers differ from one another.
const (
	MeanGain   = 0.78                                           // their mean height over the greatest
	SetRate    = 2 * math.Pi * ocean.SetCycles / ocean.SetWaves // radians of the heights' cycle, from one to the next
	PeelAgeing = 0.42                                           // how much earlier one breaks where it peels
	GainAgeing = 0.8                                            // and where it is tall
	FoamGain   = 1.5                                            // how much less foam it has where it is low
)

// The part of a wave after which its bore reaches the land, and that for which it then runs up.
const (
	SwashArrival = 0.22
	SwashRush    = 0.34
)

// Meanders returns the wave vectors, in radians a metre, of the sines that vary the surf along the
// coast. They depend on position alone and not on the nearest shore, so they have no seams.
func Meanders() [4]geom.Point {
	return [4]geom.Point{longWave(), middleWave(), shortWave(), peelWave()}
}

// Each has a function, since the compiler folds that into a formula and would copy an array.
func longWave() geom.Point   { return geom.Pt(0.071, 0.052) }
func middleWave() geom.Point { return geom.Pt(-0.083, 0.121) }
func shortWave() geom.Point  { return geom.Pt(0.29, -0.17) }
func peelWave() geom.Point   { return geom.Pt(0.077, 0.098) }

// Surf is the breakers of one sea at one time. Its zero value has none.
type Surf struct {
	Profile *Profile
	// Height is a breaker's, Width is from one to the next, and RunUp is the most; all in metres.
	Height, Width, RunUp float64
	// Gentle is 1 on a beach, and 0 on a shore so steep that waves have no room to break.
	Gentle float64
	ocean.Beat
}

// BreakingDepth returns the depth at which a sea of a significant height breaks.
func BreakingDepth(seaHeight float64) float64 { return seaHeight / breakerIndex }

// Fit sizes the surf to a sea that breaks so far from land. height and runUp are the artist's scales.
func (s *Surf) Fit(distance, seaHeight, height, runUp float64) {
	s.Gentle = geom.Smoothstep(1, 3, distance/max(seaHeight, 1e-9))
	s.Width = geom.Clamp(distance/BreakerLine, min(2.5+4*seaHeight, 9), Reach/Waves)
	s.Height = min(seaHeight, 0.16*s.Width) * s.Gentle * height
	s.RunUp = min(2.6*math.Sqrt(seaHeight)*s.Gentle*runUp, MaxRunUp)
}

// Foam returns how much of a full breaker's foam the surf has.
func (s *Surf) Foam() float64 { return geom.Smoothstep(0.01, 0.3, s.Height) }

// Raggedness is the part of the peeling that the shortest of Meanders makes. Small surf breaks in shorter sections.
func (s *Surf) Raggedness() float64 { return geom.Lerp(0.55, 0.12, geom.Smoothstep(5, 22, s.Width)) }

// Bluntness is the share by which a breaker's face is less steep than the profile's. That keeps it from being narrower
// than a part of its height, or than a picture can show.
func (s *Surf) Bluntness() float64 {
	const leastFace, mostBluntness = 0.8, 0.75 // metres
	return geom.Clamp(1-hollowFace*s.Width/max(0.45*s.Height, leastFace), 0, mostBluntness)
}

// blunted returns the place in the profile for one across a wave.
func blunted(across, bluntness float64) float64 {
	ahead := max(1-across/CrestPlace, 0)
	return across + bluntness*CrestPlace*ahead*(1-ahead)
}

// Shelter returns the share of the open sea's waves that reach so many metres from land.
func (s *Surf) Shelter(distance float64) float64 {
	open := geom.Smoothstep(ShelterStart*s.Width, Waves*s.Width, distance)
	return geom.Smoothstep(0, ShelterRamp, distance) * geom.Lerp(ShelteredShare, 1, open)
}

// lateness returns the metres by which crests are late at a point.
func lateness(p geom.Point) float64 {
	return LongMeander*sine(longWave().Dot(p)) + MiddleMeander*sine(middleWave().Dot(p)) + ShortMeander*sine(shortWave().Dot(p))
}

// latenessSlope is its gradient.
func latenessSlope(p geom.Point) geom.Point {
	slope := func(k geom.Point, metres float64) geom.Point { return k.Mul(metres * sine(k.Dot(p)+math.Pi/2)) }
	return slope(longWave(), LongMeander).Add(slope(middleWave(), MiddleMeander)).Add(slope(shortWave(), ShortMeander))
}

// gain varies height from wave to wave, and along each.
func (s *Surf) gain(wave float64, p geom.Point) float64 {
	return MeanGain + (1-MeanGain)*sine(middleWave().Dot(p)+s.SetPhase+wave*SetRate)
}

// waveAt follows the article. The coordinate that moves ashore with the waves gives the place
// across a wave by its fraction; distance less that fraction is alike all across one wave, and is
// its age. Each wave is older in some sections than in others, so its break peels along it.
func (s *Surf) waveAt(p geom.Point, distance float64, toLand geom.Point, clock float64) (across, life, gain float64) {
	out := max(distance, 0) / s.Width
	travelling := out + clock + lateness(p)/s.Width
	wave := math.Floor(travelling)
	// A section is told by where it crosses the line of the break, or it could grow younger on its way in.
	crossing := p.Add(toLand.Mul(s.Width * geom.Clamp(out-BreakerLine, -SectionReach, SectionReach)))
	across, gain = travelling-wave, s.gain(wave, crossing)
	life = (Waves - 1 - (out - across)) / Waves
	peel := geom.Lerp(sine(peelWave().Dot(crossing)-s.SetPhase-wave*SetRate), sine(shortWave().Dot(crossing)), s.Raggedness())
	return across, life + life*(1-life)*(PeelAgeing*peel+GainAgeing*(gain-MeanGain)), gain
}

func (s *Surf) offsets(p geom.Point, distance float64, toLand geom.Point, clock float64) (forward, up, foam float64) {
	across, life, gain := s.waveAt(p, distance, toLand, clock)
	forward, up, foam = s.Profile.At(blunted(across, s.Bluntness()), life)
	return forward * s.Width * gain, up * s.Height * gain, foam * min(1+FoamGain*(gain-MeanGain-0.1), 1)
}

// Breaker is the surf at one point, in metres and seconds.
type Breaker struct {
	Height, Rise float64
	Slope, Flow  geom.Point
	Foam         float64
}

// At returns the surf at a point, given its distance from land and the direction to land.
func (s *Surf) At(p geom.Point, distance float64, toLand geom.Point) Breaker {
	if s.Height == 0 || distance > Waves*s.Width {
		return Breaker{}
	}
	// Differences span two texels, so that they are continuous. Each offset sample corrects the
	// distance by the direction to land, in place of looking it up again.
	const step = 1.0 / ProfileCols
	beside := func(offset geom.Point) float64 {
		_, ahead, _ := s.offsets(p.Add(offset), distance-offset.Dot(toLand), toLand, s.Clock)
		_, behind, _ := s.offsets(p.Sub(offset), distance+offset.Dot(toLand), toLand, s.Clock)
		return (ahead - behind) / (2 * step * s.Width)
	}
	forward, up, foam := s.offsets(p, distance, toLand, s.Clock)
	_, later, _ := s.offsets(p, distance, toLand, s.Clock+step)
	_, earlier, _ := s.offsets(p, distance, toLand, s.Clock-step)
	return Breaker{
		Height: up, Rise: (later - earlier) / (2 * step * s.Period), Foam: foam,
		Slope: geom.Pt(beside(geom.Pt(step*s.Width, 0)), beside(geom.Pt(0, step*s.Width))),
		// Water under a crest goes with it, and the rest draws back.
		Flow: toLand.Mul((forward/MaxLean*0.5 - 0.4*max(-up, 0)/s.Height*s.Width) / s.Period * min(s.Height/(0.1*s.Width), 1)),
	}
}

// Swash returns how many metres up the land the water has run, near a point. It rushes up as a
// bore arrives and draws back slowly.
func (s *Surf) Swash(p geom.Point) float64 {
	if s.RunUp == 0 {
		return 0
	}
	travelling := s.Clock + lateness(p)/s.Width - SwashArrival
	t := travelling - math.Floor(travelling)
	up := min(t/SwashRush, 1)
	return s.RunUp * s.gain(math.Floor(travelling), p) * up * (2 - up) * geom.Smoothstep(1, SwashRush, t)
}

// sine is math.Sin to within 4e-6, at a quarter of the cost. Each reading of the surf takes six.
func sine(radians float64) float64 {
	turns := radians * (1 / (2 * math.Pi))
	turns -= math.Floor(turns + 0.5)
	x := 2 * math.Pi * math.Copysign(0.25-math.Abs(0.25-math.Abs(turns)), turns)
	square := x * x
	return x * (1 - square*(1.0/6-square*(1.0/120-square*(1.0/5040-square*(1.0/362880)))))
}
