package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/store"
)

const (
	// boltChance is the seconds between the instants at which a bolt may begin.
	boltChance = 0.05
	// latestBolt is how many seconds back a long tick looks for them.
	latestBolt = 1
)

// throwBolts takes the weather as the tick began. Whether a bolt begins at an instant, and where,
// follows from the seed and the clock, so a client has the server's bolts.
func (s *weatherSystem) throwBolts(weather components.Weather) {
	end := s.world.frame.Time
	first, last := math.Floor(max(s.start, end-latestBolt)/boltChance)+1, math.Floor(end/boltChance)
	for chance := first; chance <= last; chance++ {
		key, delay := hash.Key(s.world.seed).With(int(chance)), max(chance*boltChance-s.start, 0)
		if key.Float(0) < later(weather, delay).Now.Lightning/60*boltChance {
			s.throw(key, delay)
		}
	}
}

func (s *weatherSystem) throw(key hash.Key, delay float64) {
	w, space := s.world, s.world.frame.Space
	centre, spread := s.target()
	out := geom.Heading(2 * math.Pi * key.Float(1)).Mul(0.08 + 0.92*key.Float(2))
	aim := centre.Add(mgl64.Vec3{out.X * spread.X, out.Y * spread.Y})
	foot := s.groundAt(aim)
	lean := geom.Heading(2 * math.Pi * key.Float(3)).Mul(0.12 * s.reach)
	top := aim.Add(mgl64.Vec3{lean.X, lean.Y, (deckBase + 0.3) * s.reach})
	if space.SideOn() && (s.roams || foot.Z() > aim.Z()) {
		top[2] += foot.Z() - aim.Z()
	}
	bolt, err := w.lightning.throw(space.FromUpright(top), space.FromUpright(foot), uint64(key.With(4)), delay)
	if s.noRoom.Passes(err, w.onError) && s.roams {
		w.lightning.tracker.member(bolt.id).state.shown.Landing = frame.Landing{Foot: foot, Spread: s.reach}
	}
}

// target returns the middle of where bolts land, and the metres that they spread along each axis. With no focus, a 2D
// world's keep to its waters, which is where a small game looks.
func (s *weatherSystem) target() (centre mgl64.Vec3, spread geom.Point) {
	space, waters := s.world.frame.Space, geom.Nowhere()
	if s.roams && space.Axes != components.AxesWorld3D {
		s.world.stores.Water.Each(func(_ store.ID, water *components.Water) {
			if shape, _ := opaque.Open(water.Shape).Region(); shape != nil && water.Validate() == nil {
				origin, _ := space.Split(water.Position)
				waters = waters.Union(shape.Bounds().Move(origin))
			}
		})
	}
	if waters.Empty() || waters.Endless() {
		return s.focus, geom.Square(s.reach)
	}
	middle, half := waters.Centre(), space.Metres(waters.Size()).Mul(0.5)
	if space.SideOn() {
		middle.Y = waters.Min.Y
	}
	return space.Upright(space.Join(middle, 0)), geom.Box{Min: geom.Square(s.reach / 4), Max: geom.Square(s.reach)}.Clamp(half)
}

// groundAt returns the water under a place, or side-on the top of any rock that is there first.
func (s *weatherSystem) groundAt(place mgl64.Vec3) mgl64.Vec3 {
	f := &s.world.frame
	onMap, _ := f.Space.Split(f.Space.FromUpright(place))
	if f.Space.SideOn() {
		if y, _ := f.GroundUnder(onMap, check.Far); !math.IsInf(y, 0) {
			place[2] = -y / f.Space.UnitsPerMetre
		}
	} else if under := columnAt(f, onMap, check.Far, math.Inf(1)); under.water != nil {
		place[2] = under.water.Level / f.Space.UnitsPerMetre
		if f.Space.Axes == components.AxesTopDown { // its water is drawn at no height, and a bolt is lifted by its own
			place[2] = 0
		}
	}
	return place
}
