package scenes

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/systems"
)

// harbour is calm water among solids: quays, a pier's posts and a dock gate. It is one world, which
// one view draws from above or in 3D.
type harbour struct {
	stage    Stage
	look     harbourLook
	gate     gate
	crowd    crowd
	moorings []art.Mooring
	moored   []systems.Handle[components.Body]
	launch   systems.Handle[components.Body]
	route    []art.Point // that the script steers along, for ever
	leg      int
}

const (
	launchCruise = 3.3 // metres a second
	launchPush   = 3.2 // metres a second squared
)

func newHarbour(stage Stage) (Scene, error) {
	h := &harbour{stage: stage, moorings: art.Moorings(), route: harbourRoute(), crowd: crowd{clearance: art.Clearance()}}
	light := components.Daylight()
	light.SunElevation, light.SunAzimuth = 0.85, -2.2
	err := errors.Join(stage.FX.SetLight(light), h.look.build(light), h.addWater(), h.addSolids(), h.gate.add(stage.FX), h.addBoats())
	if err != nil {
		return nil, err
	}
	return h, nil
}

// harbourRoute comes in through the gap, goes round the basin, and turns outside.
func harbourRoute() []art.Point {
	return []art.Point{{0, 4}, {-4, -1}, {-2, -6}, {5, -6.5}, {10, -4}, {10, 1.5}, {2, 3.5}, {0, 9}, {-0.5, 15}, {-4, 20}, {0, 24}, {4, 20}, {0, 14}}
}

func (h *harbour) addWater() error {
	material := components.Tropical()
	material.Absorption = [3]float64{0.85, 0.24, 0.2}
	material.DeepColor.G, material.DeepColor.B = 92, 122
	material.Detail, material.FoamWidth, material.Foam = 0.06, 0.45, 0.45
	_, err := h.stage.FX.AddWater(components.Water{
		Shape: components.Everywhere(),
		Depth: components.DepthFunc(components.Area{X: -64, Y: -16, Width: 112, Height: 56}, 0.5,
			func(x, z float64) float64 { return -art.HarbourBed(art.Point{x, z}) }),
		Material: material,
	})
	return err
}

func (h *harbour) addSolids() error {
	var solids []components.Solid
	for _, quay := range art.Quays() {
		solids = append(solids, components.Solid{Shape: components.Polygon(quay.Outline())})
	}
	post := components.Rect(-art.PostWidth/2, -art.PostWidth/2, art.PostWidth, art.PostWidth)
	for _, at := range art.PierPosts() {
		solids = append(solids, components.Solid{Shape: post, Position: art.Raised(at, 0)})
	}
	for _, s := range solids {
		if _, err := h.stage.FX.AddSolid(s); err != nil {
			return err
		}
	}
	corner, size := art.PierDeck()
	_, err := h.stage.FX.AddShelter(components.Shelter{Shape: components.Rect(corner[0], corner[1], size[0], size[1]), Position: components.Vec{0, art.QuayTop, 0}})
	return err
}

func (h *harbour) addBoats() (err error) {
	for _, m := range h.moorings {
		body, err := h.stage.FX.AddBody(components.Body{Position: art.Raised(m.At, 0), Size: m.Size, Heading: m.Heading, Floats: true})
		if err != nil {
			return err
		}
		h.moored = append(h.moored, body)
	}
	h.launch, err = h.stage.FX.AddBody(components.Body{
		Position: components.Vec{0, 0, 12.5}, Velocity: components.Vec{0, 0, -launchCruise},
		Size: art.LaunchSize(), Heading: -math.Pi / 2, Floats: true,
	})
	return err
}

func (h *harbour) Stage() *Stage { return &h.stage }

func (h *harbour) Help() string {
	return "arrows: steer   click: splash, or work the gate   Space: swimmers   M: from above or 3D   right-drag: look"
}

// Script changes something every 10 s: from above, 3D, 3D with swimmers, from above with them, and again.
func (h *harbour) Script(tick int) Input {
	const act, splashes = 600, 150 // ticks
	launch := h.launch.Get()
	way := h.route[h.leg].Sub(flatOf(launch.Position))
	turn := math.Remainder(math.Atan2(way[1], way[0])-launch.Heading, 2*math.Pi)
	throttle := 0.5 + launchCruise - flatOf(launch.Velocity).Len()
	targets := [...]art.Point{{11.5, -6}, {-14.5, -4}, {12, 4.5}, {4, -9.5}, {-10, 6.5}, {-9.5, 13.5}}
	return Input{
		Move:   components.Point{mgl64.Clamp(3*turn, -1, 1), -mgl64.Clamp(throttle, 0, 1)},
		Click:  tick%splashes == 40,
		Cursor: h.cursorOver(targets[tick/splashes%len(targets)]),
		Next:   tick%(2*act) == act,
		Jump:   tick%(2*act) == 0 && tick > 0,
	}
}

func (h *harbour) Update(in Input) error {
	fx := h.stage.FX
	if in.Click {
		h.click(in.Cursor)
	}
	if in.Jump {
		if err := h.crowd.toggle(fx); err != nil {
			return err
		}
	}
	launch := h.launch.Get()
	velocity := steer(&launch.Heading, flatOf(launch.Velocity), in.Move, launchPush)
	launch.Velocity = art.Raised(velocity, launch.Velocity.Y())
	at := flatOf(launch.Position)
	if h.route[h.leg].Sub(at).Len() < 3 {
		h.leg = (h.leg + 1) % len(h.route)
	}
	h.holdMoorings(at)
	h.gate.update()
	h.crowd.update(at, fx.Time())
	fx.Update(Tick)
	h.moveCamera(in)
	return nil
}

func (h *harbour) click(cursor components.Point) {
	at, found := h.under(cursor)
	switch {
	case !found:
	case h.gate.near(at):
		h.gate.reverse()
	default:
		h.stage.FX.Splash(art.Raised(at, 0), 3)
	}
}

// holdMoorings draws each boat and buoy back to its place, and lets the launch shove it aside.
func (h *harbour) holdMoorings(launch art.Point) {
	for i, m := range h.moorings {
		body := h.moored[i].Get()
		pull := m.At.Sub(flatOf(body.Position)).Mul(1.5)
		if gap := flatOf(body.Position).Sub(launch); gap.Len() < 1.3+m.Size.Z()/2 {
			pull = pull.Add(gap.Mul(10))
		}
		body.Velocity = body.Velocity.Add(art.Raised(pull.Mul(Tick), 0))
		body.Heading = m.Heading + 0.025*math.Sin(0.4*h.stage.FX.Time()+2*float64(i))
	}
}
