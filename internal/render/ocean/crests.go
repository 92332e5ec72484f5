package ocean

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/isoline"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
	sim "github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/shore"
)

const (
	// crestCell is the least metres between the lines on which crests are found.
	crestCell = 1
	// A breaker's lip and spray fade away as its height shrinks from the one of these shares of the picture's to the other.
	wholeShare, leastShare = 1.0 / 40, 1.0 / 65
	// fromAbove is how large a breaker counts as there, where its height hardly shows.
	fromAbove = 0.5
)

// Station is a place on a breaker's crest, in metres on the map.
type Station struct {
	isoline.Crossing
	shore.Crest
	Offshore float64
	ToLand   geom.Point
	// Sea is the height of the open sea's waves under it.
	Sea float64
	// Shown is under 1 where it is small, far, or meets the waves of another shore.
	Shown float64
	// Spacing is about the metres to the next, and Share how much it counts among them.
	Spacing, Share float64
}

// Span is a piece of a crest. Crests.End gives its other station.
type Span struct {
	Station
	end isoline.Crossing
}

// Crests finds the breakers that a view can see, once they have begun to pitch.
type Crests struct {
	// Spans is their pieces.
	Spans []Span
	// Possible says that there would be some in a high enough sea.
	Possible bool

	draw        water.Draw
	sight       water.Sight
	level       int        // of the coast's tiles, from above
	bands, peak []sim.Band // that matter under it near the eye, and anywhere
	tracer      isoline.Tracer
}

// Crests returns a look's, until the next call.
func (p *Pass) Crests(d *water.Draw) *Crests {
	c, surf := &p.crests, &d.Water.Surf
	c.Spans, c.draw = c.Spans[:0], *d
	c.Possible = d.Layer.Coast != nil && d.Port.Quality != viewport.Low && d.Water.Material.Style == components.StyleNatural
	if !c.Possible || surf.Height <= shore.LowestPlunge {
		return c
	}
	c.sight = d.Sight(min(d.Port.Focal*c.apparentHeight()/(leastShare*d.Port.Size.Y), nestedTiles/2*tileSide(2)), 2.5*surf.Height+0.5*d.Water.Sea.Height)
	c.level = flatLevel(c.sight.Box)
	c.bands, c.peak = sim.Tallest(d.Water.Sea.Bands(), 0.12), sim.Tallest(d.Water.Sea.Bands(), 0.5)
	const slack = 0.03 // of its life, by which the two ends of a span differ
	for _, span := range c.tracer.Trace(c, c.sight.Box, crestCell) {
		if station := c.stationAt(span.From); station.Shown > 0 && station.Life > shore.Pitching-slack && station.Life < shore.Spent {
			c.Spans = append(c.Spans, Span{c.floated(station), span.To})
		}
	}
	return c
}

func (c *Crests) apparentHeight() float64 {
	if c.draw.Port.Flat {
		return fromAbove * c.draw.Water.Surf.Height
	}
	return c.draw.Water.Surf.Height
}

// coastAt reads the tiles that the GPU does.
func (c *Crests) coastAt(p geom.Point) (float64, geom.Point) {
	d, level := &c.draw, c.level
	if !d.Port.Flat {
		level = 0
		if max(math.Abs(p.X-d.Port.Eye.X()), math.Abs(p.Y-d.Port.Eye.Y())) > nestedTiles/2*tileSide(0) {
			level = 2
		}
	}
	return d.Layer.Coast.AtLevel(p.Sub(d.Layer.Corner), d.Water.Tide, level)
}

// At is the field whose isolines they are.
func (c *Crests) At(p geom.Point) float64 {
	distance, _ := c.coastAt(p)
	return c.draw.Water.Surf.CrestCount(p, distance)
}

// Wanted reports whether one may cross a disc in sight.
func (c *Crests) Wanted(centre geom.Point, radius float64) bool {
	const farthestPitch = 2.7 // wave widths from land
	if !c.sight.Holds(centre, radius) {
		return false
	}
	if radius > tileSide(0) { // its centre may be far outside the picture, where no tile is measured
		return true
	}
	surf := &c.draw.Water.Surf
	distance, _ := c.coastAt(centre)
	if distance < -radius || distance > farthestPitch*surf.Width+radius {
		return false
	}
	count := surf.CrestCount(centre, distance)
	return math.Abs(count-math.Round(count))*surf.Width < shore.CrestSteepest*radius
}

// Spacing grows with the breakers and with distance.
func (c *Crests) Spacing(centre geom.Point, radius float64) float64 {
	const rowsApart = 1.0 / 8 // of the picture
	surf, port := &c.draw.Water.Surf, c.draw.Port
	distance := c.sight.Distance(centre) - gpu.If(!port.Flat, radius)
	return max(min(max(1.5*surf.Height, distance*rowsApart*port.Size.Y/port.Focal), 0.9*surf.Width), crestCell)
}

// End returns the station at which a span ends.
func (c *Crests) End(span *Span) Station { return c.floated(c.stationAt(span.end)) }

// stationAt returns the breaker at a crossing, but for its Sea.
func (c *Crests) stationAt(crossing isoline.Crossing) Station {
	w := c.draw.Water
	distance, toLand := c.coastAt(crossing.At)
	s := Station{Crossing: crossing, Crest: w.Surf.CrestAt(crossing.At, distance, toLand), Offshore: distance, ToLand: toLand}
	// The tracer's cells cut corners. The wave says by how much, so that cells of two sizes agree where they meet.
	if square := crossing.Along.Dot(s.Ahead); math.Abs(square) > 0.1 {
		late := s.Since / w.Surf.Period * s.Width
		s.At = s.At.Add(crossing.Along.Mul(late * square / max(square*square, 0.25)))
	}
	s.Shown = geom.Smoothstep(shore.LowestPlunge, 2*shore.LowestPlunge, w.Surf.Height) * geom.Smoothstep(0.55, 0.9, toLand.Len()) * geom.Smoothstep(0, 2, distance)
	s.Shown *= geom.Smoothstep(leastShare, wholeShare, c.apparentHeight()*c.sight.PicturesPerMetre(crossing.At)) * c.sight.Fade(crossing.At)
	s.Spacing = c.Spacing(crossing.At, 0)
	s.Share = crossing.Share(s.Spacing, crestCell)
	if s.Shown > 0 && !c.draw.IsOwn(crossing.At) {
		s.Shown = 0
	}
	return s
}

func (c *Crests) floated(s Station) Station {
	surf := &c.draw.Water.Surf
	if c.draw.Port.Flat { // heights hardly show
		return s
	}
	s.Sea = sim.RoughAt(c.peak, s.At).Height
	if near := geom.Smoothstep(0.05, 0.1, surf.Height*c.sight.PicturesPerMetre(s.At)); near > 0 {
		s.Sea = geom.Lerp(s.Sea, sim.RoughAt(c.bands, s.At).Height, near)
	}
	s.Sea *= surf.Shelter(s.Offshore)
	return s
}
