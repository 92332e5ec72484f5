package shore

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// CrestSteepest bounds the slope of CrestCount, in waves for each wave's width.
const CrestSteepest = 1.55

// CrestCount is a whole number on each crest, and rises by one from each to the next out to sea.
func (s *Surf) CrestCount(p geom.Point, distance float64) float64 {
	return (distance+lateness(p))/s.Width + s.Clock - CrestPlace
}

// Crest is the top of a breaker at one place along it, in metres.
type Crest struct {
	Life float64
	// Top is its height over the level, and Tall that over the trough.
	Top, Tall float64
	// Ahead is the way that it goes. Width is that of its wave there, and Face that of the wave's face.
	Ahead       geom.Point
	Width, Face float64
	// Since is the seconds since it passed the place, which are negative as it nears.
	Since float64
}

// CrestAt returns that of the wave that a point is in.
func (s *Surf) CrestAt(p geom.Point, distance float64, toLand geom.Point) Crest {
	across, life, gain := s.waveAt(p, distance, toLand, s.Clock)
	ahead := toLand.Sub(latenessSlope(p))
	width := s.Width / max(ahead.Len(), 0.45)
	_, up, _ := s.Profile.At(CrestPlace, life)
	top := up * s.Height * gain
	return Crest{
		Life: life, Top: top, Tall: top / (1 - troughShare), Since: (across - CrestPlace) * s.Period,
		Ahead: ahead.Mul(1 / max(ahead.Len(), 1e-9)), Width: width, Face: width * hollowFace / (1 - s.Bluntness()),
	}
}

// Pitch goes from 0 as the lip leaves the crest to 1 as it lands, and on.
func (c Crest) Pitch() float64 { return (c.Life - Pitching) / (Landing - Pitching) }

// Throw returns the metres ahead of the crest at which the lip lands.
func (c Crest) Throw() float64 { return 0.45*c.Tall + 1.6*c.Face }

// LipAt returns a point of the lip's section, as metres ahead of the crest and over the level, and the normal there.
// share goes from 0 at its root to 1 at its tip, along its top or its underside. The water falls from the crest on
// an arc that lengthens as it pitches.
func (c Crest) LipAt(share float64, underside bool) (at, normal geom.Point) {
	const wholeArc, rootThickness, landingDrop = 1.72, 0.24, 0.8 // radians, and shares of its height
	pitch := geom.Clamp(c.Pitch(), 0, 1)
	angle := share * wholeArc * pitch
	turn := geom.Pt(sine(angle+math.Pi/2), sine(angle))
	radii := geom.Pt(c.Throw()*geom.Lerp(0.6, 1, pitch), landingDrop*c.Tall)
	at = geom.Pt(radii.X*turn.Y, c.Top-radii.Y*(1-turn.X)+0.12*c.Tall*pitch*turn.X*turn.Y)
	normal = geom.Pt(radii.Y*turn.Y, radii.X*turn.X)
	normal = normal.Mul(1 / max(normal.Len(), 1e-9))
	if !underside {
		return at, normal
	}
	thickness := rootThickness * c.Tall * math.Sqrt(pitch) * (1 - share)
	return at.Sub(normal.Mul(thickness)), normal.Mul(-1)
}
