package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
)

// owns reports whether a ring began on this opening.
func (o *Opening) owns(ring *Ring) bool {
	return ring.Pool == o.Pool && ring.Centre.Y == o.Ledge && ring.Centre.X >= o.From && ring.Centre.X <= o.To
}

// maxEchoes bounds the mirror images in a slot much narrower than a ripple is wide.
const maxEchoes = 16

// fronts calls visit for each stretch of the opening where a ring or an echo of it is not flat,
// with the X from which that front seems to spread. Walls reflect as mirrors do, so the echoes are
// the ring's images in the two walls, and the images' images.
func (o *Opening) fronts(ring *Ring, visit func(source float64, lit Span)) {
	half, period := 2*RingCutoff*ring.Width, 2*(o.To-o.From)
	for _, side := range [2]float64{-1, 1} {
		near, far := side*max(ring.Radius-half, 0), side*(ring.Radius+half)
		low, high := min(near, far), max(near, far)
		for _, image := range [2]float64{ring.Centre.X, 2*o.From - ring.Centre.X} {
			first, last := math.Ceil((o.From-high-image)/period), math.Floor((o.To-low-image)/period)
			for echo := range int(min(last-first+1, maxEchoes)) {
				source := image + (first+float64(echo))*period
				visit(source, Span{From: source + low, To: source + high})
			}
		}
	}
}

// swell is the gentle waves that keep a side-on surface alive: three deep-water waves of unrelated lengths,
// going both ways. It steps along a row, each sine following from the last by a turn.
type swell struct {
	trains [3]swellTrain
}

type swellTrain struct {
	share, number, rate float64
	phase, turn         geom.Point
}

// start takes the row's first X, and its spacing. That is zero for a single point.
func (s *swell) start(x, spacing, time float64) {
	const pace = 0.45 // of real water, which looks hurried in a game
	for i, wave := range [3]struct{ share, number float64 }{{0.5, 1.31}, {0.32, -2.39}, {0.18, 4.27}} {
		t := &s.trains[i]
		t.share, t.number, t.rate = wave.share, wave.number, pace*math.Sqrt(Gravity*math.Abs(wave.number))
		if t.phase = geom.Heading(geom.Wrap(t.number*x-t.rate*time, 2*math.Pi)); spacing != 0 {
			t.turn = geom.Heading(t.number * spacing)
		}
	}
}

// addNext superposes it at the place in hand, at most height metres in all, and steps on.
func (s *swell) addNext(wave *Wave, height float64) {
	for i := range s.trains {
		t := &s.trains[i]
		cos, sin, a := t.phase.X, t.phase.Y, height*t.share
		wave.Height += a * sin
		wave.Slope.X += a * t.number * cos
		wave.Rise -= a * t.rate * cos
		t.phase.X, t.phase.Y = cos*t.turn.X-sin*t.turn.Y, sin*t.turn.X+cos*t.turn.Y
	}
}

// RaindropRate is how often a drop may land in each cell of the rain's pattern, in a second.
const RaindropRate = 1.7

// addDimples superposes those that rain makes in a side-on surface: at most one in each cell.
func addDimples(wave *Wave, rain, x, time float64) {
	const (
		cell   = 0.6 // metres
		deep   = 0.03
		number = 9 // radians in half a cell
	)
	if rain == 0 {
		return
	}
	key := hash.Key(0).With(geom.Floor(x / cell))
	clock := time*RaindropRate + key.Float(0)
	age, across := clock-math.Floor(clock), 2*geom.Wrap(x/cell, 1)-1
	past := math.Abs(across) - 0.6*age
	landed := geom.Smoothstep(0, 0.05, rain-key.Float(int(clock)+1))
	height := deep * landed * max(1-6*past*past, 0) * (1 - age) * (1 - age)
	wave.Height += height * math.Cos(number*past)
	wave.Foam += 8 * height
}
