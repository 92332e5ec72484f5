package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/dice"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/store"
)

const (
	// beatGap is the least time between flashes, in seconds. It keeps them to three in any second.
	beatGap = 0.35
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
	return w.frame.Flash.StrengthAt(w.frame.Flash.At.Sub(w.frame.Space.Upright(at)).Len())
}

// SetFlashes turns flashing on, as it starts, or off for players whom it harms. With it off, bolts
// are steady lines with no halo, and light and mirror in nothing.
func (w *World) SetFlashes(on bool) { w.frame.Steady = !on }

// beat is when the picture last flashed. Every bolt waits for the same beat, however many there are.
type beat struct {
	time  float64
	begun bool
}

func (b *beat) grants(now float64) bool {
	if b.begun && now != b.time && now-b.time < beatGap {
		return false
	}
	b.time, b.begun = now, true
	return true
}

// life is a bolt's strokes, by its own age.
type life struct {
	age, first, last float64
	strokes          int
}

// advance poses a bolt at its age, adds it to the frame if it shows, and reports whether it is over.
func (s *lightningSystem) advance(id store.ID, state *lightningState, component *components.Lightning) bool {
	f, l, shown, age := &s.world.frame, &state.life, &state.shown, component.Age
	animation, luck := component.Animation, dice.Dice(state.fractal.Seed).With(-1)
	if age < l.age {
		*l = life{}
	}
	if l.age = age; age < 0 {
		return false
	}
	shown.Grown, shown.Channel, shown.Branches, shown.Burnt = 1, leaderGlow, leaderGlow, 0
	if animation.GrowthSpeed > 0 {
		shown.Grown = min(age*animation.GrowthSpeed, 1)
	}
	again := age-l.first < animation.Hold && age-l.last >= beatGap && luck.Roll(l.strokes) < animation.Flicker
	if !animation.Loop && shown.Grown == 1 && (l.strokes == 0 || again) && s.beat.grants(f.Time) {
		if l.last, l.strokes = age, l.strokes+1; l.strokes == 1 {
			l.first = age
		}
		s.land(id, state)
	}
	switch {
	case animation.Loop:
		shown.Channel, shown.Branches = 0.8, 0.8
	case l.strokes > 0:
		since := age - l.first
		if since > animation.Hold+animation.Fade {
			return true
		}
		left := geom.Smoothstep(animation.Fade+1e-9, 0, since-animation.Hold)
		surge := math.Exp(-(age-l.last)/surgeTime) * left
		shown.BurnTime = 0.6*(animation.Hold+animation.Fade) + 1e-9
		shown.Channel, shown.Branches, shown.Burnt = 0.6*left*left+1.4*surge, 0.6*left+1.2*math.Exp(-since/surgeTime), since/shown.BurnTime
		shown.Channel *= 1 + 0.12*animation.Flicker*math.Sin(47*age)*math.Sin(29*age)
		if f.Steady {
			shown.Channel, shown.Branches = leaderGlow*left, leaderGlow*left
		} else {
			addFlash(&f.Flash, shown, 0.85*surge+0.15*left*left)
		}
	}
	f.Bolts = append(f.Bolts, shown)
	return false
}

func addFlash(flash *frame.Flash, bolt *frame.Lightning, strength float64) {
	if root := &bolt.Strands[0]; strength*bolt.Length > flash.Strength*flash.Reach/2 {
		*flash = frame.Flash{
			At: bolt.Points[root.First+root.Segments/2].At, Top: bolt.Points[root.First].At, Reach: 2 * bolt.Length, Color: bolt.Color, Strength: strength,
		}
	}
}

// land tells of a stroke, and stirs the water at the ends of the roots.
func (s *lightningSystem) land(id store.ID, state *lightningState) {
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
		if home := w.frame.HomeAt(onMap); home.Water != nil && (up-home.Water.Level)/space.UnitsPerMetre > splashReach+home.Water.TallestWave() {
			continue
		}
		if _, wet := w.ripples.moor(end); wet {
			size := geom.Clamp(state.shown.Length/40, 0.5, 6)
			w.ripples.splash(splash{end, 5 * size, w.frame.Time})
			w.ripples.add(w.ripples.target, components.Ripple{
				Centre: end, Start: w.frame.Time, Onset: 0.1, Amplitude: 0.13 * size, Frequency: 3.4 / size, Width: 1.3 * size, Speed: 3 * math.Sqrt(size), Lifetime: 4,
			})
		}
	}
}
