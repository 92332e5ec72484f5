package flow

import (
	"errors"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// Gravity is the Earth's, which water keeps to, in metres a second squared.
	Gravity = 9.81
	// StepRate is the steps in a second.
	StepRate = 60
	// TimeStep is the seconds in one.
	TimeStep = 1.0 / StepRate
	// LongestTick is the seconds of a long tick that are simulated.
	LongestTick = 10
)

// ErrDamaged is that of a state which no simulation could have left.
var ErrDamaged = errors.New("is damaged: restore it from a saved file, or remove it to start the water afresh")

// Simulation is water that finds its own way. Positions are metres from its origin, and volumes are cubic metres.
// A section is one metre thick.
type Simulation interface {
	// Follow takes in the setting as it is now. Until the first step, it lays the starting state afresh.
	Follow(Setting)
	// Reaches reports whether water could be at a point.
	Reaches(p geom.Point) bool
	// Add pours a volume in round a point, or takes out as much of a negative one as is there. The rate at which it
	// comes, in a second, sets how widely it is spread.
	Add(p geom.Point, volume, rate float64)
	Step()

	// Bounds holds all the water, and the ground that it has wetted.
	Bounds() geom.Box
	// Moving returns the number of cells that the last step took time over.
	Moving() int
	VelocityAt(p geom.Point) geom.Point
	VolumeIn(box geom.Box) float64
	// PoolVolume returns that of the connected water at a point.
	PoolVolume(p geom.Point) float64
	// Falls returns the places where it drops, until the next step.
	Falls() []Fall
}

// Contents is where a simulation has got to. The zero Contents is its starting state.
type Contents struct {
	State State
	Clock Clock
}

// State is a simulation's water at one step. It is immutable.
type State interface{ Bytes() []byte }

// Setting is what a simulation runs in, in the game's units from its origin.
type Setting struct {
	// Shape and Level, in metres over the datum, are the starting state.
	Shape region.Region
	Level float64
	Depth basin.Depth
	// Solids and Roofs are on the map, where the origin is at Origin and the datum at Datum.
	Solids, Roofs *union.Set
	Origin        geom.Point
	Datum         float64
	PerMetre      float64

	Viscosity float64
	Rain      float64 // metres a second
}

// OnMap takes a point in metres.
func (s *Setting) OnMap(p geom.Point) geom.Point { return p.Mul(s.PerMetre).Add(s.Origin) }

// BoxOnMap takes a box in metres.
func (s *Setting) BoxOnMap(box geom.Box) geom.Box {
	return geom.Box{Min: s.OnMap(box.Min), Max: s.OnMap(box.Max)}
}

// BoxInMetres undoes it.
func (s *Setting) BoxInMetres(box geom.Box) geom.Box {
	return box.Move(s.Origin.Mul(-1)).Scale(1 / s.PerMetre)
}

// Holds reports whether the shape holds a point in metres.
func (s *Setting) Holds(p geom.Point) bool { return s.Shape.Holds(p.Mul(s.PerMetre)) }

// Blocks reports whether a solid fills a cell, whose centre and size are in metres. One too thin to hold a centre
// fills the nearer of the two cells that it parts, so no wall leaks.
func (s *Setting) Blocks(scratch *union.Scratch, solid int, centre, size geom.Point) bool {
	area := s.Solids.All().Only(solid)
	centre, size = s.OnMap(centre), size.Mul(s.PerMetre)
	if area.MemberHolds(solid, centre) {
		return true
	}
	widest := max(size.X, size.Y)
	if s.isCoarseGrid(solid, widest) {
		return false
	}
	if _, near := area.Nearest(scratch, centre, 0.51*widest); !near {
		return false
	}
	for _, link := range [4]geom.Point{{X: size.X}, {X: -size.X}, {Y: size.Y}, {Y: -size.Y}} {
		half := 0.501 * link.Len()
		if !area.MemberHolds(solid, centre.Add(link)) && area.Cast(scratch, centre, link.Mul(1/link.Len()), half) < half {
			return true
		}
	}
	return false
}

// isCoarseGrid reports whether a solid is upright squares of at least a side, in the map's units. It then has no thin wall.
func (s *Setting) isCoarseGrid(solid int, side float64) bool {
	member := s.Solids.Member(solid)
	grid, is := member.Shape.(*region.Cells)
	return is && grid.Set() == nil && member.Heading == 0 && grid.Size() > 0.999*side
}

// BlocksAlike reports true only if Blocks agrees for all the square cells whose centres are within some metres of a place.
func (s *Setting) BlocksAlike(scratch *union.Scratch, solid int, place geom.Point, reach, cell float64) bool {
	if s.isCoarseGrid(solid, cell*s.PerMetre) { // asking each cell is quicker
		return false
	}
	_, near := s.Solids.All().Only(solid).Nearest(scratch, s.OnMap(place), (reach+cell)*s.PerMetre)
	return !near
}

// Footprint returns the box that a shape was laid out in, which is its whole grid if it has one, and whether its
// edges are open.
func Footprint(shape region.Region) (box geom.Box, open bool) {
	switch grid := shape.(type) {
	case *region.Cells:
		cols, rows := grid.Dimensions()
		return geom.Box{Max: geom.Pt(float64(cols), float64(rows)).Mul(grid.Size())}, !grid.Closed()
	case *region.Contour:
		return grid.Area, !grid.Closed()
	}
	return shape.Bounds(), false
}

// Clock deals a game's time out in steps. Its zero value owes nothing.
type Clock struct {
	// Owed is the share of a step that has passed since the last.
	Owed float64
}

// Advance returns how many steps are due after some more seconds.
func (c *Clock) Advance(dt float64) int {
	const rounding = 1e-3 // by which a sum of ticks may fall short of a step
	c.Owed += min(dt, LongestTick) * StepRate
	steps := math.Floor(c.Owed + rounding)
	c.Owed -= steps
	return int(steps)
}

// Fall is a sheet of falling water, in metres. Side-on, the map is the section and heights are unused.
type Fall struct {
	// Lip is the middle of the edge that it leaves, and Foot that of where it lands.
	Lip, Foot   geom.Point
	Top, Bottom float64
	// Across is from the middle of the lip to one of its ends.
	Across geom.Point
	// Rate is in cubic metres a second.
	Rate float64
	// Head is the metres that it has already fallen at its lip. It is over zero once its source has stopped.
	Head float64
	// Brink is, side-on, the way along X that it has curled over an edge at one end of its lip: 1, −1 or zero.
	Brink float64
	// Lands is false while its front is still in the air.
	Lands bool
}
