package water

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render/viewport"
)

// Sight is the part of a look in which a view could see something that stands on it. Its lengths are metres on the map.
type Sight struct {
	Box geom.Box

	port         *viewport.Viewport
	eye          geom.Point
	level        float64 // over the eye
	reach, slack float64
	perMargin    geom.Point // the clip units by which a metre widens the picture
}

// Sight returns that for things that stay within slack of their place on the level, and in 3D no farther off than reach.
func (d *Draw) Sight(reach, slack float64) Sight {
	port := d.Port
	s := Sight{port: port, eye: geom.Pt(port.Eye.X(), port.Eye.Y()), level: d.Level() - port.Eye.Z(), reach: reach, slack: slack}
	s.perMargin = geom.Pt(math.Hypot(port.Focal, port.Size.X/2), math.Hypot(port.Focal, port.Size.Y/2))
	switch {
	case port.Flat && reach >= 1: // a 2D view's depths are all 1
		const widest = 1000 // only a camera that is squashed nearly flat sees more
		s.Box = port.FromMap().Inverse().Cover(port.Pixels()).Scale(1 / d.Frame.Space.UnitsPerMetre).Grow(slack)
		s.Box = s.Box.Intersect(geom.Around(s.Box.Centre()).Grow(widest / 2))
	case !port.Flat && reach > math.Abs(s.level):
		s.Box = geom.Around(s.eye).Grow(reach)
	default:
		s.Box = geom.Nowhere()
	}
	s.Box = s.Box.Intersect(d.Water.LookBounds.Scale(1 / d.Frame.Space.UnitsPerMetre).Move(d.Layer.Corner))
	return s
}

// Holds reports whether any of a disc may be in sight.
func (s *Sight) Holds(centre geom.Point, radius float64) bool {
	if s.Box.DistanceSquared(centre) > radius*radius {
		return false
	}
	if s.port.Flat {
		return true
	}
	q, size := centre.Sub(s.eye), s.port.Size
	if q.Len() > s.reach+radius {
		return false
	}
	clip, margin := s.port.Project(q.X, q.Y, s.level), radius+s.slack
	across, down := margin*s.perMargin.X, margin*s.perMargin.Y
	return clip.Depth > -margin && clip.X > -across && clip.X < size.X*clip.Depth+across && clip.Y > -down && clip.Y < size.Y*clip.Depth+down
}

// Distance returns that from the eye to a place on the level, or in 2D its depth of 1.
func (s *Sight) Distance(p geom.Point) float64 {
	if s.port.Flat {
		return 1
	}
	q := p.Sub(s.eye)
	return math.Sqrt(q.Dot(q) + s.level*s.level + 0.01)
}

// PicturesPerMetre returns about how large things look at a place, as a share of the picture's height.
func (s *Sight) PicturesPerMetre(p geom.Point) float64 {
	return s.port.Focal / (s.port.Size.Y * s.Distance(p))
}

// Fade falls from 1 to 0 at the end of the reach.
func (s *Sight) Fade(p geom.Point) float64 {
	return geom.Smoothstep(s.reach, 0.75*s.reach, s.Distance(p))
}

// IsOwn reports whether a place, in metres on the map, is open water of the look.
func (d *Draw) IsOwn(p geom.Point) bool {
	onMap := p.Mul(d.Frame.Space.UnitsPerMetre)
	if len(d.Layer.Looks) > 1 {
		if home := d.Layer.HomeAt(onMap); home.Water == nil || home.Water.Look != d.Water {
			return false
		}
	}
	return !d.Frame.Obstructed() || !d.Frame.KeepsWaterOut(onMap, d.Water.Level)
}
