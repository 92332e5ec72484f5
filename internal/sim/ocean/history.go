package ocean

import (
	"math"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
)

// Forcing is what drives a sea at one instant: a valid components.Sea, and a steady current.
type Forcing struct {
	Course
	SwellHeight, Height, Choppiness float64
}

// Course is the part of the forcing that decides which waves there are, and not only how high.
type Course struct {
	WindSpeed, WindDirection, Fetch, Depth float64
	Seed                                   uint64
	Stream                                 geom.Point
	SwellPeriod, SwellDirection            float64 // zero without a swell
}

// towards returns the forcing a share of the way through a steady change of wind.
func (f Forcing) towards(next Forcing, share float64) Forcing {
	if share < 1 {
		next.WindSpeed = geom.Lerp(f.WindSpeed, next.WindSpeed, share)
		next.WindDirection = geom.Turn(f.WindDirection, next.WindDirection, share)
	}
	return next
}

// History is all that a sea keeps of its past. What moves the waves dies away once the forcing
// holds, and the sea is then a function of the forcing and the clock alone. Scene files hold these
// fields by name.
type History struct {
	Eased Energy
	// Fading gives way to Rising in the course of each period of veering.
	Fading, Rising Train
	Surf           Rhythm
	// Stream is the velocity that carries the waves. Each Lag is from where it would have carried
	// them had it always been so, in metres.
	Stream geom.Point
	// The material's pattern cannot fade, so it keeps its lag and the direction of the first wind.
	PatternLag       geom.Point
	PatternDirection float64
}

// Energy is the part of a sea that follows the forcing gradually.
type Energy struct {
	Heights                       [cascades]float64 // standard deviations, in metres
	Swell                         float64           // likewise
	Period, WindSpeed, Choppiness float64
}

// Train is the waves of one course.
type Train struct {
	Course
	Lag geom.Point
}

const (
	// response is the seconds in which wave heights go most of the way to a new wind's.
	response = 2.5
	// veering is the seconds in which one train replaces another. They change over at fixed times
	// on the clock, so that the tick rate plays no part.
	veering = 4
	// firstVeer keeps those times off the ticks of any usual rate, where rounding would pick the side.
	firstVeer = -math.Sqrt2
	// longestStep is the seconds of a changing wind over which wave heights count as linear.
	longestStep = 0.25
	// longestMemory is the most seconds of one long tick that are worked through.
	longestMemory = 600
	// settledGap is how near the eased energy comes to the wind's before it is taken to be there.
	settledGap = 1e-7
)

func veerBefore(time float64) int { return geom.Floor((time - firstVeer) / veering) }

func timeOfVeer(veer int) float64 { return firstVeer + float64(veer)*veering }

// carrying rounds a current to millimetres a second. It is multiplied by the clock, which would
// otherwise magnify its last bits into metres.
func carrying(stream geom.Point) geom.Point {
	return geom.Pt(math.Round(stream.X*1000)/1000, math.Round(stream.Y*1000)/1000)
}

func (e *Energy) variance() float64 {
	variance := e.Swell * e.Swell
	for _, height := range &e.Heights {
		variance += height * height
	}
	return variance
}

func energyOf(f Forcing) Energy {
	e := Energy{WindSpeed: f.WindSpeed, Choppiness: f.Choppiness}
	if f.WindSpeed > 0.01 {
		waves := spectrumOf(f.WindSpeed, f.Fetch)
		e.Heights, e.Period = waves.heights(f.Depth), 2*math.Pi/waves.peak
		for cascade := range e.Heights {
			e.Heights[cascade] *= f.Height
		}
	}
	if e.Swell = f.SwellHeight / 4 * f.Height; e.Swell > 0 { // the higher waves set the pace of the surf
		e.Period = geom.Lerp(e.Period, f.SwellPeriod, e.Swell*e.Swell/e.variance())
	}
	return e
}

// wanted returns the energy that a forcing would settle on. The last answer is kept, since it is dear.
func (s *Sea) wanted(f Forcing) *Energy {
	f.WindDirection, f.SwellDirection, f.Seed, f.Stream = 0, 0, 0, geom.Point{}
	if f != s.lastAsked {
		s.lastAsked, s.lastWanted = f, energyOf(f)
	}
	return &s.lastWanted
}

// settled returns the history of a sea that has always had one forcing.
func (s *Sea) settled(f Forcing) History {
	energy, train := s.wanted(f), Train{Course: f.Course}
	return History{
		Eased: *energy, Fading: train, Rising: train, Surf: Rhythm{Rate: steadyRate(energy.Period)},
		Stream: carrying(f.Stream), PatternDirection: f.WindDirection,
	}
}

// Start sets the sea going at a time, from a history. The zero History is that of a sea that has
// always had this forcing.
func (s *Sea) Start(history History, f Forcing, time float64) {
	if history == (History{}) {
		history = s.settled(f)
	}
	s.history, s.time = history, time
}

// History returns what Start needs to carry on from here under a forcing.
func (s *Sea) History(f Forcing) History {
	if s.history == s.settled(f) {
		return History{}
	}
	return s.history
}

// forget settles the waves on a forcing, and leaves the pattern where it is.
func (s *Sea) forget(f Forcing) {
	past := s.history
	s.history = s.settled(f)
	s.history.PatternLag, s.history.PatternDirection = past.PatternLag, past.PatternDirection
}

// Advance moves the sea on to a time, while the wind changes steadily from one forcing to another.
// Cutting the time into ticks in another way gives the same sea.
func (s *Sea) Advance(from, to Forcing, end float64) {
	start := s.time
	if end <= start {
		return
	}
	at := func(time float64) Forcing { return from.towards(to, (time-start)/(end-start)) }
	s.history.carry(carrying(from.Stream), start)
	if s.history.Eased.Swell == 0 { // one that has yet to rise takes its course at once
		for _, train := range [2]*Train{&s.history.Fading, &s.history.Rising} {
			train.SwellPeriod, train.SwellDirection = from.SwellPeriod, from.SwellDirection
		}
	}
	if s.history.Eased.variance() == 0 { // flat water takes a new course at once
		eased := s.history.Eased
		s.forget(from)
		s.history.Eased, s.history.PatternDirection = eased, from.WindDirection
	}
	if end-start > longestMemory {
		s.time = end - longestMemory
		s.forget(at(s.time))
	}
	for veer := veerBefore(s.time) + 1; veer <= veerBefore(end); veer++ {
		s.ease(at, min(timeOfVeer(veer), end))
		s.veer(at(s.time), timeOfVeer(veer))
	}
	s.ease(at, end)
}

// carry changes the current, and keeps everything where it is at that time.
func (h *History) carry(stream geom.Point, time float64) {
	jump := h.Stream.Sub(stream).Mul(time)
	h.Stream = stream
	h.Fading.Lag, h.Rising.Lag, h.PatternLag = h.Fading.Lag.Add(jump), h.Rising.Lag.Add(jump), h.PatternLag.Add(jump)
}

func (s *Sea) ease(forcingAt func(time float64) Forcing, end float64) {
	for s.time < end {
		next := min(s.time+longestStep, end)
		from := *s.wanted(forcingAt(s.time))
		if to := s.wanted(forcingAt(next)); from != *to || from != s.history.Eased {
			s.history.Eased.follow(&from, to, next-s.time)
		}
		s.time = next
	}
}

// follow is the exact response of a first-order lag to a goal that moves in a straight line.
func (e *Energy) follow(from, to *Energy, dt float64) {
	closed := -math.Expm1(-dt / response)
	trailing := closed * response / dt
	follow := func(value *float64, from, to float64) {
		gap := (*value-from)*(1-closed) - (to-from)*trailing
		if from == to && math.Abs(gap) < settledGap {
			gap = 0
		}
		*value = max(to+gap, 0)
	}
	for cascade := range e.Heights {
		follow(&e.Heights[cascade], from.Heights[cascade], to.Heights[cascade])
	}
	follow(&e.Swell, from.Swell, to.Swell)
	follow(&e.Period, from.Period, to.Period)
	follow(&e.WindSpeed, from.WindSpeed, to.WindSpeed)
	follow(&e.Choppiness, from.Choppiness, to.Choppiness)
}

// veer starts the next train. Whatever has held since the last one is brought back into step with the clock.
func (s *Sea) veer(f Forcing, time float64) {
	h := &s.history
	h.Surf = h.Surf.after(veering, h.windHolds())
	h.Fading, h.Rising.Course = h.Rising, f.Course
	if f.SwellPeriod == 0 && h.Eased.Swell > 0 { // one that is dying away keeps its course
		h.Rising.SwellPeriod, h.Rising.SwellDirection = h.Fading.SwellPeriod, h.Fading.SwellDirection
	}
	if h.Rising.Stream == h.Fading.Stream {
		h.Rising.Lag = geom.Point{}
	}
	rate := surfRate(h.Eased.Period)
	if h.windHolds() {
		rate = steadyRate(s.wanted(f).Period)
	}
	h.Surf.retune(rate, time)
}

func (h *History) windHolds() bool {
	return h.Fading.WindSpeed == h.Rising.WindSpeed && h.Fading.Fetch == h.Rising.Fetch
}

// Validate names the first field that no sea could have left.
func (h *History) Validate() error {
	if *h == (History{}) {
		return nil
	}
	f := check.Fields{Of: "History"}
	f.Each("Eased.Heights", h.Eased.Heights[:], 0, 1000)
	f.Range("Eased.Swell", h.Eased.Swell, 0, 1000)
	f.Range("Eased.Period", h.Eased.Period, 0, 100)
	f.Range("Eased.WindSpeed", h.Eased.WindSpeed, 0, 51)
	f.Range("Eased.Choppiness", h.Eased.Choppiness, 0, 2.1)
	f.Range("Surf.Rate", h.Surf.Rate, 0.05, 1)
	f.Range("Surf.Lag", h.Surf.Lag, -1, 1)
	f.Range("Surf.SetLag", h.Surf.SetLag, -1, 1)
	f.Each("Stream", []float64{h.Stream.X, h.Stream.Y}, -100, 100)
	f.Position("PatternLag", h.PatternLag.X, h.PatternLag.Y)
	f.Position("PatternDirection", h.PatternDirection)
	for i, train := range [2]*Train{&h.Fading, &h.Rising} {
		name := [2]string{"Fading", "Rising"}[i]
		f.ZeroOrRange(name+".Depth", train.Depth, 0.5, check.Far)
		f.Position(name+".WindDirection", train.WindDirection)
		f.ZeroOrRange(name+".SwellPeriod", train.SwellPeriod, 2, 25)
		f.Position(name+".SwellDirection", train.SwellDirection)
		f.Position(name+".Lag", train.Lag.X, train.Lag.Y)
	}
	return f.Err
}
