package systems

import (
	"cmp"
	"fmt"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/wavefield"
)

const (
	// usualDischarge is the square metres a second of a waterfall that gives no rate.
	usualDischarge = 0.3
	// plungeRate is how often a metre of a fall's foot stirs the water, in a second, and mostPlunges how often all do.
	plungeRate, mostPlunges = 3, 90
	// raceSpeed is that of flowing water under a fall which has a bore and foam of its own, and would hide any rings.
	raceSpeed = 0.4
	// hardestPush is the most that a fall speeds a body up by, in metres a second squared.
	hardestPush = 3 * frame.Gravity
	// leastSlant is the sine of the smallest angle between a fall's lip and its way.
	leastSlant = 0.01
)

// fallSystem lists the falls of a tick: those that the game has placed, and those of flowing water.
type fallSystem struct {
	world    *World
	placed   tracker[components.Waterfall, struct{}]
	tree     geom.Tree
	indexed  bool
	throttle throttle
}

func (s *fallSystem) init(w *World) {
	s.world = w
	s.placed.init(w, w.stores.Waterfall, nil)
}

// AddWaterfall adds one that pours between still waters, as of the next Update.
func (w *World) AddWaterfall(fall components.Waterfall) (Handle[components.Waterfall], error) {
	if fall.Width == 0 {
		return Handle[components.Waterfall]{}, check.Fault("Waterfall.Width", "is not set", "give the length of its lip")
	}
	return w.falls.placed.add(fall, checkFall(&fall, w.frame.Space))
}

// checkFall finds what keeps a waterfall from falling in a space.
func checkFall(fall *components.Waterfall, space frame.Space) error {
	if err := fall.Validate(); err != nil || fall.Width == 0 {
		return err
	}
	placed := placeFall(fall, space)
	if height := placed.Height(space); !(height > 1e-3 && height <= components.MaxDepth) {
		return check.Fault("Waterfall.Foot", fmt.Sprintf("is %.4g m under its Lip", height), fmt.Sprintf("put it lower, by up to %d m", components.MaxDepth))
	}
	if !space.SideOn() && placed.Lip == placed.Foot {
		return check.Fault("Waterfall.Foot", "is straight under its Lip, so it faces no way", "put it a little out from the cliff")
	}
	if way := placed.Foot.Sub(placed.Lip); !space.SideOn() && math.Abs(placed.Across.Cross(way)) < leastSlant*placed.Across.Len()*way.Len() {
		return check.Fault("Waterfall.Edge", "runs from the Lip to the Foot, so the sheet has no breadth", "turn it along the cliff, or leave it zero")
	}
	return nil
}

func placeFall(fall *components.Waterfall, space frame.Space) (placed frame.Fall) {
	lip, top := space.Split(fall.Lip.Mul(1 / space.UnitsPerMetre))
	foot, bottom := space.Split(fall.Foot.Mul(1 / space.UnitsPerMetre))
	width, across := fall.Width/space.UnitsPerMetre, geom.Pt(1, 0)
	switch {
	case space.SideOn():
	case fall.Edge == components.Point{}:
		across = geom.Segment{A: lip, B: foot}.Normal()
	default:
		length := fall.Edge.Len()
		across = geom.Pt(fall.Edge[0]/length, fall.Edge[1]/length)
	}
	placed.Flat = space.Axes == components.AxesTopDown && top == bottom
	placed.Fall = flow.Fall{
		Lip: lip, Foot: foot, Top: top, Bottom: bottom, Across: across.Mul(width / 2), Rate: cmp.Or(fall.Rate, usualDischarge*width), Lands: true,
	}
	return placed
}

func (s *fallSystem) update(dt float64) {
	f := &s.world.frame
	clear(f.Falls)
	f.Falls = f.Falls[:0]
	s.placed.gather(func(*member[components.Waterfall, struct{}]) {})
	for _, m := range s.placed.members {
		if s.placed.passes(m, checkFall(m.component, f.Space)) && m.component.Width > 0 {
			fall := placeFall(m.component, f.Space)
			fall.Water = cmp.Or(s.waterAt(fall.Lip, fall.Top), s.waterAt(fall.Foot, fall.Bottom))
			f.Falls = append(f.Falls, fall)
		}
	}
	for _, layer := range f.Layers {
		if !layer.Flows() {
			continue
		}
		water := layer.Waters[0]
		for _, fall := range layer.Flowing.Falls() {
			datum := water.Datum / f.Space.UnitsPerMetre
			fall.Lip, fall.Foot, fall.Top, fall.Bottom = fall.Lip.Add(layer.Corner), fall.Foot.Add(layer.Corner), fall.Top+datum, fall.Bottom+datum
			f.Falls = append(f.Falls, frame.Fall{Fall: fall, Water: water})
		}
	}
	s.indexed = false
	for i := 0; i < len(f.Falls) && dt > 0; i++ {
		s.plunge(&f.Falls[i], hash.Key(s.world.seed).With(int(f.Tick)).With(i), dt)
	}
}

// index puts this tick's falls in the tree, when a body first asks.
func (s *fallSystem) index() {
	if s.indexed {
		return
	}
	falls := s.world.frame.Falls
	s.indexed = true
	s.tree.Build(len(falls), func(i int) geom.Box {
		fall := &falls[i]
		return geom.Around(fall.Lip.Add(fall.Across), fall.Lip.Sub(fall.Across), fall.Foot.Add(fall.Across), fall.Foot.Sub(fall.Across))
	})
}

// waterAt returns the water at one end of a fall, in metres, or nil.
func (s *fallSystem) waterAt(p geom.Point, up float64) *frame.Water {
	f := &s.world.frame
	metre := f.Space.UnitsPerMetre
	if f.Space.SideOn() {
		home, _ := f.HomeUnder(p.Mul(metre), splashReach*metre)
		return home.Water
	}
	return homeOfPoint(f, p.Mul(metre), up*metre).Water
}

// plunge now and then stirs the water at some point of a fall's foot, and side-on drives air under it.
func (s *fallSystem) plunge(fall *frame.Fall, key hash.Key, dt float64) {
	f := &s.world.frame
	space, width := f.Space, 2*fall.Across.Len()
	if !fall.Lands || key.Float(0) > plungeRate*(1+width)*dt || !s.throttle.admits(f.Time, mostPlunges, key.Float(1)) {
		return
	}
	onMap := fall.Foot.Add(fall.Across.Mul(1.8*key.Float(2) - 0.9))
	home, wet := s.world.ripples.moor(space.Join(onMap, fall.Bottom).Mul(space.UnitsPerMetre))
	if !wet {
		return
	}
	water := s.world.waters.active(home.water)
	current := water.Current.At(home.local.Mul(space.UnitsPerMetre))
	if water.Shallows() != nil && current.Len() > raceSpeed {
		return
	}
	strength := min(0.9*math.Sqrt(min(fall.Rate, fall.Discharge())*fall.Height(space)), 2.5) * (0.6 + 0.6*key.Float(3)) * water.Fluidity()
	churn := 1.3 * math.Sqrt(strength)
	at, sources := home.inLayer(space, water), water.Layer.Sources()
	if space.SideOn() {
		// One splash follows another in the same place, so each is a small part of the whole.
		at.X = home.opening.Inside(at.X)
		addFallPlume(f, water, home.local, strength, key)
		strength *= min(0.02+0.015*(home.opening.To-home.opening.From), 0.08)
	}
	sources.Splashes = append(sources.Splashes, wavefield.Splash{At: at, Current: current, Time: f.Time - dt*key.Float(4), Strength: strength, Churn: churn})
}

func addFallPlume(f *frame.Frame, water *frame.Water, at geom.Point, strength float64, key hash.Key) {
	if surface, wet, found := water.SurfaceAt(at); found && strength > leastSpray {
		splash := frame.Spray{Centre: at, Start: f.Time, Size: math.Cbrt(strength), Seed: uint64(key)}
		addPlume(f, water, plumeUnder(&splash, surface.RoomAround(wet, plumeReach)))
	}
}

// strike parts the falls that a body stands in, and returns the newtons with which they push it down.
func (s *fallSystem) strike(h *hull) (newtons float64) {
	// plungeDepth is the metres under its foot that a fall still pushes at.
	const plungeDepth = 0.4
	f := &s.world.frame
	space, perUnit := f.Space, 1/f.Space.UnitsPerMetre
	centre, reach := space.Metres(h.onMap), h.Half.Len()*perUnit
	s.index()
	s.tree.Each(geom.Around(centre).Grow(reach+plungeDepth), func(i int) bool {
		fall := &f.Falls[i]
		half, height := fall.Across.Len(), fall.Height(space)
		along := fall.Across.Mul(1 / half)
		out := geom.Pt(along.Y, -along.X)
		// It lands on the body's top.
		fallen, tall := fall.Top-(h.up+h.halfHeight)*perUnit, 2*h.halfHeight*perUnit
		switch {
		case space.SideOn():
			fallen = centre.Y - h.halfHeight*perUnit - fall.Lip.Y
		case fall.Flat || h.wades:
			way := fall.Foot.Sub(fall.Lip).Dot(out)
			share := min(centre.Sub(fall.Lip).Dot(out)/way-0.5*reach/math.Abs(way), 1)
			fallen, tall = height*share*math.Abs(share), reach
		}
		if fallen+tall/2 < fall.Head || fallen > height+plungeDepth || height <= 0 {
			return true
		}
		share := math.Sqrt(geom.Clamp(fallen/height, 0, 1))
		middle, _ := fall.At(space, share)
		across, radius := centre.Sub(middle).Dot(along), h.Reach(along)*perUnit
		if fall.Flat { // its sheet may slant from its lip
			way := fall.Foot.Sub(fall.Lip)
			across = way.Cross(centre.Sub(fall.Lip)) / way.Cross(along)
		}
		struck := min(across+radius, half) - max(across-radius, -half)
		if struck <= 0 || !space.SideOn() && !fall.Flat && math.Abs(centre.Sub(middle).Dot(out)) > h.Reach(out)*perUnit+0.15 {
			return true
		}
		if least := &fall.Partings[0]; radius > min(least.Radius, fall.Partings[1].Radius) {
			if fall.Partings[1].Radius < least.Radius {
				least = &fall.Partings[1]
			}
			*least = frame.Parting{Across: across, Share: share, Radius: radius}
		}
		newtons += waterDensity * fall.Discharge() * struck * math.Sqrt(2*frame.Gravity*geom.Clamp(fallen, 0.05, height+0.05))
		return true
	})
	return newtons
}

// pushDown adds the falls' force to a body's, and moves it if it floats.
func (s *fallSystem) pushDown(body *components.Body, h *hull, dt float64) {
	space := s.world.frame.Space
	newtons := s.strike(h)
	if newtons == 0 {
		return
	}
	mass := waterDensity * bulkOf(space, body, h.Axis).volume * densityOf(body)
	down := space.Join(geom.Point{}, -min(newtons/mass, hardestPush))
	body.Force, body.Acceleration = body.Force.Add(down.Mul(mass)), body.Acceleration.Add(down.Mul(space.UnitsPerMetre))
	if body.Floats {
		body.Velocity = limited(body.Velocity.Add(down.Mul(space.UnitsPerMetre * min(dt, 0.1))))
	}
}
