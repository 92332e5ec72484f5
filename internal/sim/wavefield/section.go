package wavefield

import (
	"cmp"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
)

const (
	// SectionCell is the width of a side-on cell.
	SectionCell = 1.0 / 8
	// stripCells is the cells in a strip.
	stripCells = 64
	// MostStrips is the cap on the disturbed length of a side-on world.
	MostStrips = 512
	// quietHeight is that under which a strip's waves cannot be seen or felt.
	quietHeight = 0.0008
)

// Sounding is what lies under one cell of a side-on surface.
type Sounding struct {
	Wet    bool
	Joined bool // to the cell on its left
	// Flow is the current along X.
	Depth, Viscosity, Flow float64
}

// Surfaces is what a section's waves run on.
type Surfaces interface {
	// Sound fills in a row of cells along a ledge, from the centre of the first.
	Sound(first geom.Point, cells []Sounding)
}

// Stretch is a surface between two walls. The Y of its ledge tells it from those over and under it.
type Stretch struct{ Ledge, From, To float64 }

// Section is the waves of a side-on world. Its zero value is at rest.
type Section struct {
	Sources
	// Anchor is its origin, in metres from the layer's. Sources and queries take the layer's.
	Anchor geom.Point

	clock
	surfaces Surfaces
	strips   []*strip // in order of their places
	byPlace  map[place]*strip
	spare    pool[strip]
	tallest  float64
	run      run
	moving   []strip
	floor    float32 // no strip is known to be quieter, until the next survey
	ranks    []float32
}

// place names a strip.
type place struct{ ledge, index int }

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.ledge, q.ledge), cmp.Compare(p.index, q.index))
}

// ledgeSteps is those that a metre is rounded to in a place. Round heights fall in the middle of one.
const ledgeSteps = 1024

func placeOf(y float64, index int) place {
	return place{geom.Floor(y*ledgeSteps + math.Sqrt2/3), index}
}

// stripOf returns the index of the strip that has a cell.
func stripOf(cell int) int { return cell >> 6 }

// cellsTo returns the cells from the centre of number zero to an X of the layer.
func (s *Section) cellsTo(x float64) float64 { return (x-s.Anchor.X)/SectionCell - 0.5 }

// strip is a row of cells along a ledge, where any of the surface is disturbed.
type strip struct {
	place
	y       float64 // of its ledge, from the anchor
	cells   [stripCells]cell
	sounded bool
	loudest float32
	leaving int // the surveys until it is freed, or zero
	evicted bool
	wanted  int64
}

type cell struct {
	now, before, foam float32
	pressure          float32 // in metres of water, for one step
	wet, joined       bool
	sectionResponse
}

// first returns the centre of its first cell, in the layer.
func (s *Section) first(t *strip) geom.Point {
	return geom.Pt((float64(t.index*stripCells)+0.5)*SectionCell, t.y).Add(s.Anchor)
}

// Tallest returns the metres that the waves stay within.
func (s *Section) Tallest() float64 { return s.tallest }

// Spoil has the surfaces sounded again whose ledges are in a box.
func (s *Section) Spoil(box geom.Box) {
	for _, t := range s.strips {
		first := s.first(t)
		t.sounded = t.sounded && !geom.Around(first, first.Add(geom.Pt(stripCells*SectionCell, 0))).Grow(SectionCell).Touches(box)
	}
}

// Move takes the waves in a box along with their water, to the nearest cell.
func (s *Section) Move(box geom.Box, by geom.Point) {
	s.moving = s.moving[:0]
	s.removeIf(func(t *strip) bool {
		first, moved, left := s.first(t), strip{place: t.place, y: t.y + by.Y, loudest: t.loudest}, false
		for i := range t.cells {
			if c := &t.cells[i]; c.wet && box.Holds(first.Add(geom.Pt(float64(i)*SectionCell, 0))) {
				moved.cells[i], moved.sounded, *c, t.sounded = *c, true, cell{}, false
			} else {
				left = left || c.wet
			}
		}
		if moved.sounded {
			s.moving = append(s.moving, moved)
		}
		return moved.sounded && !left
	})
	for i := range s.moving {
		moved := &s.moving[i]
		for c := range moved.cells {
			if number := moved.index*stripCells + c + int(math.Round(by.X/SectionCell)); moved.cells[c].wet {
				if target := s.stripAt(moved.y, stripOf(number), moved.loudest); target != nil {
					target.cells[number&(stripCells-1)], target.sounded = moved.cells[c], false
				}
			}
		}
	}
}

// stripAt returns a strip for waves of a height, or nil if there is none and no room for one.
func (s *Section) stripAt(y float64, index int, height float32) *strip {
	at := placeOf(y, index)
	t := s.byPlace[at]
	if t == nil {
		if len(s.strips) >= MostStrips && !s.makeRoom(height) {
			return nil
		}
		if s.byPlace == nil {
			s.byPlace = map[place]*strip{}
		}
		t = s.spare.take()
		*t = strip{place: at, y: y}
		i, _ := slices.BinarySearchFunc(s.strips, at, func(t *strip, p place) int { return t.compare(p) })
		s.strips, s.byPlace[at] = slices.Insert(s.strips, i, t), t
	}
	if t.wanted, t.evicted = s.step, t.evicted && height <= 2*t.loudest; !t.evicted {
		t.leaving = 0
	}
	t.loudest = max(t.loudest, height)
	return t
}

// makeRoom frees at once the quietest strip that has not just been disturbed, if waves of a height are far louder.
func (s *Section) makeRoom(height float32) bool {
	var quietest *strip
	for i, least := 0, height/3; i < len(s.strips) && least > s.floor; i++ {
		if t := s.strips[i]; t.loudest < least && t.wanted < s.step {
			quietest, least = t, t.loudest
		}
	}
	if quietest == nil {
		s.floor = max(s.floor, height/3) // so that the next of its like does not search
		return false
	}
	s.removeIf(func(t *strip) bool { return t == quietest })
	return true
}

func (s *Section) removeIf(gone func(*strip) bool) {
	s.strips = slices.DeleteFunc(s.strips, func(t *strip) bool {
		if !gone(t) {
			return false
		}
		delete(s.byPlace, t.place)
		s.spare.free(&t)
		return true
	})
}

func (s *Section) sound(t *strip) {
	if t.sounded {
		return
	}
	t.sounded = true
	soundings := s.run.soundings[:]
	clear(soundings)
	s.surfaces.Sound(s.first(t), soundings)
	for i, sounding := range soundings {
		c := &t.cells[i]
		if !sounding.Wet || sounding.Viscosity >= 1 {
			*c = cell{}
			continue
		}
		c.wet, c.joined = true, sounding.Joined
		if i > 0 && sounding == soundings[i-1] {
			c.sectionResponse = t.cells[i-1].sectionResponse
		} else {
			c.sectionResponse = sectionResponseOf(sounding)
		}
	}
}

// Advance takes in the sources, and steps up to a time.
func (s *Section) Advance(time float64, surfaces Surfaces) {
	last, leapt := s.runTo(time)
	if s.surfaces = surfaces; leapt {
		s.removeIf(func(*strip) bool { return true })
	}
	for s.step < last && (len(s.strips) > 0 || !s.empty()) {
		s.takeRings(s.step, s.stampRing)
		s.excite()
		s.stepRuns()
		if s.step++; s.step%surveySteps == 0 {
			s.review()
		}
	}
	s.step = last
	s.takeRings(s.step, s.stampRing)
	if s.endTick(); len(s.strips) == 0 {
		s.tallest = 0
	}
}

// review has quiet strips leave, and loud ones wake their neighbours.
func (s *Section) review() {
	const rim = 12 // cells
	loudness := func(cells []cell) (loudest float32) {
		const perTurn, foamsWorth = 10, quietHeight / faintestFoam
		for i := range cells {
			c := &cells[i]
			swing, foam := (c.now-c.before)*perTurn, c.foam*foamsWorth
			if square := c.now*c.now + swing*swing + foam*foam; square > loudest {
				loudest = square
			}
		}
		return float32(math.Sqrt(float64(loudest)))
	}
	s.tallest, s.floor = 0.97*s.tallest, 0
	for i := 0; i < len(s.strips); i++ {
		t := s.strips[i]
		t.loudest = loudness(t.cells[:])
		s.tallest = max(s.tallest, 1.3*float64(t.loudest))
		if t.evicted {
			continue
		}
		if t.cells[stripCells-1].wet && loudness(t.cells[stripCells-rim:]) > quietHeight {
			s.stripAt(t.y, t.index+1, 0)
		}
		if t.cells[0].joined && loudness(t.cells[:rim]) > quietHeight {
			s.stripAt(t.y, t.index-1, 0)
		}
	}
	s.ranks = s.ranks[:0]
	for _, t := range s.strips {
		switch {
		case t.evicted:
		case t.loudest > quietHeight || s.step-t.wanted < 2*surveySteps:
			t.leaving, s.ranks = 0, append(s.ranks, t.loudest)
		case t.leaving == 0:
			t.leaving = fadeSurveys
		}
		for i := 0; i < stripCells && t.leaving > 0; i++ {
			c := &t.cells[i]
			c.now, c.before, c.foam = c.now*fading, c.before*fading, c.foam*fading
		}
	}
	s.removeIf(func(t *strip) bool {
		gone := t.leaving == 1
		t.leaving = max(t.leaving-1, 0)
		return gone
	})
	floor, excess := quietestOf(s.ranks, MostStrips)
	for _, t := range s.strips {
		if excess > 0 && t.leaving == 0 && t.loudest <= floor {
			t.leaving, t.evicted, excess = fadeSurveys, true, excess-1
		}
	}
}
