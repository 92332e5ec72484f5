package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
)

// FlightHelp names a Flight's keys.
const FlightHelp = "arrows: fly   Q, E: down, up   right-drag: look"

// Flight is a free camera.
type Flight struct {
	Eye            components.Vec
	Heading, Pitch float64 // a heading of zero looks along −Z
	Speed          float64
}

// Update flies and turns.
func (f *Flight) Update(in Input) {
	f.Heading, f.Pitch = f.Heading+in.Look[0]*0.003, mgl64.Clamp(f.Pitch-in.Look[1]*0.003, -1.55, 1.55)
	right := components.Vec{math.Cos(f.Heading), 0, math.Sin(f.Heading)}
	way := f.ahead().Mul(-in.Move[1]).Add(right.Mul(in.Move[0])).Add(components.Vec{0, in.Rise, 0})
	f.Eye = f.Eye.Add(way.Mul(f.Speed * Tick))
}

func (f *Flight) ahead() components.Vec {
	return components.Vec{math.Sin(f.Heading) * math.Cos(f.Pitch), math.Sin(f.Pitch), -math.Cos(f.Heading) * math.Cos(f.Pitch)}
}

// Camera returns the camera.
func (f *Flight) Camera() components.Camera {
	return components.Camera{Eye: f.Eye, Target: f.Eye.Add(f.ahead())}
}
