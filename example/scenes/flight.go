package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
)

const flightHelp = "arrows: fly   Q, E: down, up   right-drag: look"

// flight is a free camera.
type flight struct {
	eye            components.Vec
	heading, pitch float64 // a heading of zero looks along −Z
	speed          float64
}

func (f *flight) update(in Input) {
	f.heading, f.pitch = f.heading+in.Look[0]*0.003, mgl64.Clamp(f.pitch-in.Look[1]*0.003, -1.55, 1.55)
	right := components.Vec{math.Cos(f.heading), 0, math.Sin(f.heading)}
	way := f.ahead().Mul(-in.Move[1]).Add(right.Mul(in.Move[0])).Add(components.Vec{0, in.Rise, 0})
	f.eye = f.eye.Add(way.Mul(f.speed * Tick))
}

func (f *flight) ahead() components.Vec {
	return components.Vec{math.Sin(f.heading) * math.Cos(f.pitch), math.Sin(f.pitch), -math.Cos(f.heading) * math.Cos(f.pitch)}
}

func (f *flight) camera() components.Camera {
	return components.Camera{Eye: f.eye, Target: f.eye.Add(f.ahead())}
}
