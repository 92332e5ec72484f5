package scenes

import (
	"errors"
	"fmt"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/systems"
)

const (
	riverRate  = 3.2 // cubic metres a second
	riverLogs  = 9
	riverCell  = 0.45 // metres
	damSpan    = 7.0  // metres
	spadeReach = 1.3
	// lakeTicks is how long a log lies in the lake before it is felled again.
	lakeTicks = 420
)

// river is a spring in the hills, a dam, a fall and a lake. One water is all of them.
type river struct {
	stage Stage
	water systems.Handle[components.Water]
	dam   systems.Handle[components.Solid]
	logs  []riverLog
	look  riverLook
}

type riverLog struct {
	body systems.Handle[components.Body]
	idle int // the ticks for which it has hardly moved
}

func newRiver(stage Stage) (Scene, error) {
	r, fx, size, height := &river{stage: stage}, stage.FX, art.ValleySize(), art.ValleyGround()
	area := components.Area{X: -size[0] / 2, Y: -size[1] / 2, Width: size[0], Height: size[1]}
	meltwater := components.Lake()
	meltwater.Absorption, meltwater.ShallowOpacity = [3]float64{2.6, 0.42, 0.36}, 0.14
	meltwater.DeepColor.G, meltwater.DeepColor.B, meltwater.FoamWidth = 104, 128, 0.1
	var err error
	r.water, err = fx.AddWater(components.Water{
		Shape: components.Rect(area.X, area.Y, area.Width, area.Height).WithOpenEdges(), // the lake keeps its level
		Depth: components.DepthFunc(area, riverCell, func(x, y float64) float64 { return -height(art.Point{x, y}) }),
		Flows: true, Material: meltwater,
	})
	if err != nil {
		return nil, err
	}
	_, err = fx.AddSpring(components.Spring{Position: art.Raised(art.RiverAt(-28), 0), Rate: riverRate})
	for _, stone := range art.ValleyStones() {
		var outline []components.Point
		for corner := range 10 {
			outline = append(outline, stone.At.Add(art.Heading(float64(corner)*math.Pi/5).Mul(0.95*stone.Radius)))
		}
		_, failed := fx.AddSolid(components.Solid{Shape: components.Polygon(outline)})
		err = errors.Join(err, failed)
	}
	if err = errors.Join(err, r.buildDam(), r.prime(), r.look.build(height)); err != nil {
		return nil, err
	}
	for i := range riverLogs {
		body, err := fx.AddBody(components.Body{Position: r.upstream(-6 + 2.6*float64(i)), Size: components.Vec{1.6, 0.3, 0.3}, Density: 0.4, Floats: true})
		if err != nil {
			return nil, err
		}
		r.logs = append(r.logs, riverLog{body: body})
	}
	return r, nil
}

func (r *river) buildDam() (err error) {
	r.dam, err = r.stage.FX.AddSolid(components.Solid{
		Shape:    components.Rect(-0.25, -damSpan/2, 0.5, damSpan),
		Position: art.Raised(art.RiverAt(art.DamX), art.DamFoot), Height: art.DamTop - art.DamFoot,
	})
	return err
}

// prime fills the reservoir and the river's bed, so that it is running when the player comes.
func (r *river) prime() (err error) {
	const reservoir, eachMetre, seconds = 6.4, 1.4, 10
	for x := -27.0; x < 16; x++ {
		volume := eachMetre
		if x > -19 && x < art.DamX {
			volume = reservoir
		}
		err = errors.Join(err, r.stage.FX.Pour(art.Raised(art.RiverAt(x), 0), volume))
	}
	r.stage.FX.Update(seconds)
	return err
}

// upstream returns a place just over the river.
func (r *river) upstream(x float64) components.Vec {
	at := art.RiverAt(x)
	return art.Raised(at, r.height(at)+0.7)
}

func (r *river) height(p art.Point) float64 { return -r.water.Get().Depth.At(p) }

func (r *river) Stage() *Stage { return &r.stage }

func (r *river) Help() string {
	held := r.stage.FX.Volume(art.Raised(art.RiverAt(-13), 9))
	return fmt.Sprintf("space: break or mend the dam (%.0f m3)   hold the pointer: dig, or with Q build   arrows: look   M: 3D", held)
}

// Script breaks the dam, digs a second channel to the lake, and then looks at it all in 3D.
func (r *river) Script(tick int) Input {
	in := Input{Jump: tick == 150, Next: tick == 900}
	if along := float64(tick-420) / 300; along >= 0 && along < 1 {
		from, to := art.RiverAt(7).Add(art.Point{0, 2.5}), art.RiverAt(20).Add(art.Point{0, 5})
		at := from.Add(to.Sub(from).Mul(along)).Add(art.Point{0, 3.2 * math.Sin(math.Pi*along)})
		in.Held, in.Cursor = true, r.cursorOver(at)
	}
	return in
}

func (r *river) Update(in Input) (err error) {
	r.look.move(in)
	if in.Jump && r.dam.Get() != nil {
		r.dam.Remove()
	} else if in.Jump {
		err = r.buildDam()
	}
	if at, onLand := r.under(in.Cursor); onLand && in.Held {
		spade := components.Brush{Stroke: components.Lower, Centre: at, Radius: spadeReach, Amount: 3 * Tick}
		if in.Rise < 0 {
			spade.Stroke = components.Raise
		}
		if r.water.Get().Depth, err = r.water.Get().Depth.Painted(spade); err != nil {
			return err
		}
		r.look.dig(at, spadeReach)
	}
	for i := range r.logs {
		r.steer(&r.logs[i], i)
	}
	r.stage.FX.Update(Tick)
	return err
}

// steer swings a log along the current, and starts it again once it has come to rest.
func (r *river) steer(log *riverLog, n int) {
	body := log.body.Get()
	if velocity := flatOf(body.Velocity); velocity.Len() > 0.25 {
		body.Heading += 0.012 * math.Sin(2*(math.Atan2(velocity[1], velocity[0])-body.Heading+0.1*float64(n%5-2))) * min(velocity.Len(), 2)
		log.idle = max(log.idle-2, 0)
	} else if log.idle++; log.idle > lakeTicks+40*n {
		body.Position, body.Velocity, body.Teleported, log.idle = r.upstream(-7), components.Vec{}, true, 0
		if r.dam.Get() == nil {
			body.Position = r.upstream(-25)
		}
	}
}
