package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/shore"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// narrowestOpening is the metres under which a lower ledge is taken for a slope.
	narrowestOpening = 0.1
	// leastEarshot is the metres past a query that an opening is followed for, at least.
	leastEarshot = 16
	// mostOpenings bounds those that a layer keeps.
	mostOpenings = 1 << 16
)

// openings keeps those that have been found since the last change, in a list for each window.
type openings struct {
	first   map[window]int32 // counted from one
	known   []knownOpening
	cuts    union.Cuts
	near    []Opening // the memory of NearestOpening
	era     uint64
	earshot float64 // that they were found with
}

// window is the part of a ledge that is searched, in the layer's coordinates. So the cost of finding an
// opening does not follow the width of the map.
type window struct {
	Ledge
	Span
}

type knownOpening struct {
	Opening
	beaches [2]Beach
	sounded bool // those have been
	next    int32
}

func (o *openings) forget() {
	clear(o.first)
	o.known = o.known[:0]
}

// OpeningsEra differs after any change to the waters that could move their openings. Solids keep a log of their own.
func (l *Layer) OpeningsEra() uint64 {
	l.earshot()
	return l.openings.era
}

// earshot returns the farthest, in the game's units, that a wall or a beach can be and still shape the waves.
func (l *Layer) earshot() float64 {
	metres := float64(leastEarshot)
	for metres < l.Rings.farthest {
		metres *= 2
	}
	if l.tallestSea > 0 {
		metres = max(metres, shore.Reach)
	}
	if o := &l.openings; o.earshot != metres {
		o.forget()
		o.earshot, o.era = metres, o.era+1
	}
	return metres * l.Basin.PerMetre()
}

// windowRound returns one that reaches an earshot past a stretch of a ledge. Nearby stretches share it.
func (l *Layer) windowRound(ledge Ledge, stretch Span) window {
	earshot := l.earshot()
	return window{ledge, Span{(math.Floor(stretch.From/earshot) - 1) * earshot, (math.Floor(stretch.To/earshot) + 2) * earshot}}
}

// find returns the known opening that reaches a margin past x on each side, or nil. Both are in metres.
func (o *openings) find(in window, x, margin float64) *knownOpening {
	for at := o.first[in]; at != 0; at = o.known[at-1].next {
		if known := &o.known[at-1]; x-margin >= known.From && x+margin <= known.To {
			return known
		}
	}
	return nil
}

func (o *openings) add(in window, opening Opening) *knownOpening {
	if o.first == nil {
		o.first = map[window]int32{}
	}
	if len(o.known) == mostOpenings {
		o.forget()
	}
	opening.index = len(o.known)
	o.known = append(o.known, knownOpening{Opening: opening, next: o.first[in]})
	o.first[in] = int32(len(o.known))
	return &o.known[opening.index]
}

// openingAt returns the opening that a ledge has at x, or nil. The next call may move it.
func (l *Layer) openingAt(ledge Ledge, x float64) *knownOpening {
	return l.openingIn(l.windowRound(ledge, Span{x, x}), x)
}

func (l *Layer) openingIn(in window, x float64) *knownOpening {
	o, perUnit := &l.openings, 1/l.Basin.PerMetre()
	// Ends are known only to within a gap, so near one the answer is found afresh, as it would be at first.
	if known := o.find(in, x*perUnit, 2*basin.Gap); known != nil {
		return known
	}
	extent := l.Basin.ExtentOf(in.Pool)
	line := l.waterlineAt(in.Ledge, &extent, x)
	if !line.open {
		return nil
	}
	span := Span{l.endOf(in.Ledge, line, x, in.From) * perUnit, l.endOf(in.Ledge, line, x, in.To) * perUnit}
	if !in.Top && span.To-span.From < narrowestOpening || span.From >= span.To {
		return nil
	}
	if known := o.find(in, geom.Lerp(span.From, span.To, 0.5), 0); known != nil && known.Span == span {
		return known
	}
	return o.add(in, Opening{Span: span, Level: line.level * perUnit, Ledge: in.Y * perUnit, Pool: in.Pool})
}

// knownAs returns the record of an opening that has been found since the last change, or nil.
func (l *Layer) knownAs(o *Opening) *knownOpening {
	if known := l.openings.known; o.index < len(known) && known[o.index].Opening == *o {
		return &known[o.index]
	}
	return nil
}
