package frame

import (
	"cmp"
	"math"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/shore"
)

// regime is all that decides how a water's surface moves.
type regime struct {
	sea        *ocean.Sea
	foreshore  *shore.Foreshore
	waves      components.Waves
	current    flow.Current
	flowOrigin geom.Point
	tide       float64
	swell      float64
}

// look is all that decides how a water is shaded.
type look struct {
	regime      *Water
	level, tide float64
	material    components.Material
}

func (w *Water) look() look { return look{w.Regime, w.Level, w.Tide, w.Material} }

func (w *Water) regime(sideOn bool) regime {
	r := regime{sea: w.Sea, current: w.Current}
	if w.Sea.Active() {
		r.foreshore, r.waves, r.tide = w.foreshore, w.Waves, w.Tide
	}
	if w.Current.Field() != nil {
		r.flowOrigin = w.Origin
	}
	if sideOn {
		r.swell = w.Material.Swell
	}
	return r
}

// classify finds the waters' regimes and looks, and brings the basin up to date.
func (l *Layer) classify(regimes *firsts[regime], looks *firsts[look]) {
	sideOn := l.frame.Space.SideOn()
	clear(l.Looks)
	l.Looks, l.members, l.regimes = l.Looks[:0], l.members[:0], 0
	for _, w := range l.Waters {
		if w.Regime = regimes.of(w.regime(sideOn), w); w.Regime == w {
			l.regimes, w.oldestLook = l.regimes+1, math.MaxInt
		}
		if w.Look = looks.of(w.look(), w); w.Look == w {
			l.Looks, w.LookBounds, w.LookID = append(l.Looks, w), geom.Nowhere(), 0
		}
	}
	regimes.forget()
	looks.forget()
	l.nameLooks()
	for _, w := range l.Waters {
		origin := w.Origin.Sub(l.Origin)
		w.Look.LookBounds, w.lastLookID = w.Look.LookBounds.Union(w.Shape.Bounds().Move(origin)), w.Look.LookID
		l.members = append(l.members, basin.Member{
			Serial: w.Serial, Shape: w.Shape, Depth: w.Depth, Origin: origin,
			Look: w.Look.LookID, Sharp: w.Sharp, Flooded: (w.Tide > 0 || l.Flows()) && w.Depth.Bed() != nil,
		})
	}
	l.Basin.Update(l.members)
	l.openings.forget()
	l.openings.era++
	if l.regrouped {
		l.renamePools()
	}
}

// nameLooks gives each look the ID that one of its waters had, so that it outlasts its first water, and
// with it what has been drawn. It puts them in order of age, with those of a regime together.
func (l *Layer) nameLooks() {
	if l.lookByID == nil {
		l.lookByID = map[int]*Water{}
	}
	clear(l.lookByID)
	for _, w := range l.Waters {
		if w.Look.LookID == 0 && w.lastLookID != 0 && l.lookByID[w.lastLookID] == nil {
			w.Look.LookID, l.lookByID[w.lastLookID] = w.lastLookID, w.Look
		}
	}
	for _, w := range l.Looks {
		if w.LookID == 0 {
			l.frame.settled.lookIDs++
			w.LookID = l.frame.settled.lookIDs
			l.lookByID[w.LookID] = w
		}
		w.Regime.oldestLook = min(w.Regime.oldestLook, w.LookID)
	}
	slices.SortFunc(l.Looks, func(a, b *Water) int { return cmp.Or(a.Regime.oldestLook-b.Regime.oldestLook, a.LookID-b.LookID) })
	for i, w := range l.Looks {
		w.LookIndex = i
	}
}

// Look returns the water that one of the basin's looks stands for, or nil.
func (l *Layer) Look(id int) *Water { return l.lookByID[id] }
