package systems

import (
	"cmp"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/store"
)

const (
	// sameInstant is the seconds within which two bolts count as due together.
	sameInstant = 1e-6
	// notDue is negative, as no time since being due is.
	notDue = -1.0
	// surgeTime is the seconds in which a stroke's light falls to a third.
	surgeTime = 0.11
	// leaderGlow is the brightness of a bolt that has not struck yet.
	leaderGlow = 0.22
)

// Thunder is a bolt flashing.
type Thunder struct {
	Lightning store.ID
	Position  components.Vec // the end of its first root, in the game's units
	Again     bool           // it has flashed before
}

// Thunder returns the strokes of the last Update. The next one overwrites the slice.
func (w *World) Thunder() []Thunder { return w.lightning.thunder }

// Flash returns how brightly lightning lights a position, from 0 to 1, for the game's own things.
func (w *World) Flash(at components.Vec) float64 {
	strongest := 0.0
	for i := range w.frame.Flashes {
		strongest = max(strongest, w.frame.Flashes[i].StrengthAt(w.frame.Space.Upright(at)))
	}
	return strongest
}

// SetFlashes turns flashing on, as it starts, or off for players whom it harms. With it off, bolts
// are steady lines with no halo, and light and mirror in nothing.
func (w *World) SetFlashes(on bool) { w.frame.Steady = !on }

// life is a bolt's strokes, by its own age.
type life struct {
	age         float64
	strokes     int
	first, last stroke
	arcing      bool    // it loops, and has had its beat
	due         float64 // the seconds for which it could have had a beat, or notDue
}

// stroke is the age at which a beat fell, and that at the end of the tick, when it first showed.
type stroke struct{ fell, shown float64 }

// grow brings a life to its component's age. A beat could have fallen for the last open seconds.
func (l *life) grow(component *components.Lightning, open float64) {
	animation, age := &component.Animation, component.Age
	if age < l.age {
		*l = life{}
	}
	l.age, l.arcing, l.due = age, l.arcing && animation.Loop, notDue
	switch {
	case l.arcing:
	case animation.Loop || l.strokes == 0 && animation.GrowthSpeed == 0:
		l.due = min(age, open)
	case l.strokes == 0:
		l.due = min(age-1/animation.GrowthSpeed, open)
	case hash.Key(component.Fractal.Seed).With(-1).Float(l.strokes) < animation.Flicker:
		if due := min(age-l.last.fell-beatGap, open); age-due-l.first.fell < animation.Hold {
			l.due = due
		}
	}
}

// stroke lights a bolt on a beat that fell so many seconds ago.
func (s *lightningSystem) stroke(m *lightningMember, ago float64) {
	l := &m.state.life
	if m.component.Animation.Loop {
		l.arcing = true
		return
	}
	l.last = stroke{fell: l.age - ago, shown: l.age}
	if l.strokes++; l.strokes == 1 {
		l.first = l.last
	}
	s.land(m.id, &m.state, max(s.world.frame.Time-ago, 0))
}

// show poses a bolt at its age, adds it to the frame if it shows, and reports whether it is over.
// Between beats its light only falls, but for the leader's, which is thin and faint.
func (s *lightningSystem) show(state *lightningState, component *components.Lightning) bool {
	f, l, shown, animation := &s.world.frame, &state.life, &state.shown, &component.Animation
	if l.age < 0 {
		return false
	}
	shown.Grown, shown.Channel, shown.Branches, shown.Burnt, shown.Shimmer = 1, leaderGlow, leaderGlow, 0, 0
	shown.Flare = 0
	shown.Width, shown.Slender = cmp.Or(component.Width, shown.Length/300), component.Width == 0
	if animation.GrowthSpeed > 0 {
		shown.Grown = min(l.age*animation.GrowthSpeed, 1)
	}
	switch since := l.age - l.first.shown; {
	case l.arcing:
		shown.Channel, shown.Branches = 0.8, 0.8
	case animation.Loop || l.strokes == 0:
		shown.Slender = true
	case since > animation.Hold+animation.Fade:
		return true
	default:
		left := geom.Smoothstep(animation.Fade+1e-9, 0, since-animation.Hold)
		surge := math.Exp(-(l.age-l.last.shown)/surgeTime) * left
		shown.BurnTime = 0.6*(animation.Hold+animation.Fade) + 1e-9
		shown.Burnt = since / shown.BurnTime
		if f.Steady {
			shown.Channel, shown.Branches = leaderGlow*left, leaderGlow*left
			break
		}
		shown.Channel, shown.Branches = 0.6*left*left+1.4*surge, 0.6*left+1.2*math.Exp(-since/surgeTime)
		shown.Flare = 0.75*surge + 0.25*left*left
		shown.Shimmer, shown.ShimmerPhase = 0.12*animation.Flicker, geom.Wrap(47*l.age, 2*math.Pi)
		f.Flashes = append(f.Flashes, flashOf(shown, 0.85*surge+0.15*left*left))
	}
	f.Bolts = append(f.Bolts, shown)
	return false
}

func flashOf(bolt *frame.Lightning, strength float64) frame.Flash {
	root := &bolt.Strands[0]
	return frame.Flash{
		At: bolt.Points[root.First+root.Segments/2].At, Top: bolt.Points[root.First].At,
		Reach: max(2*bolt.Length, 1e-6), Color: bolt.Color, Strength: strength, Landing: bolt.Landing,
	}
}

// land tells of a stroke, and stirs the water at the ends of the roots.
func (s *lightningSystem) land(id store.ID, state *lightningState, time float64) {
	w, told := s.world, false
	for _, shape := range state.shapes {
		if shape.Parent != "" {
			continue
		}
		end, space := shape.Keys[len(shape.Keys)-1], w.frame.Space
		if !told {
			s.thunder, told = append(s.thunder, Thunder{id, end, state.life.strokes > 1}), true
		}
		onMap, up := space.Split(end)
		onGround := space.Axes == components.AxesTopDown && up <= 0 // which reaches water at any Level, as a body's does
		if home := homeOfPoint(&w.frame, onMap, up); home.Water != nil && !onGround && (up-home.Water.Level)/space.UnitsPerMetre > splashReach+home.Water.TallestWave() {
			continue
		}
		if _, wet := w.ripples.moor(end); wet {
			size := geom.Clamp(state.shown.Length/40, 0.5, 6)
			w.ripples.queueSplash(splash{end, 5 * size, time})
			w.ripples.queueRipple(components.Ripple{
				Centre: end, Start: time, Onset: 0.1, Amplitude: 0.13 * size, Frequency: 3.4 / size, Width: 1.3 * size, Speed: 3 * math.Sqrt(size), Lifetime: 4,
			})
		}
	}
}
