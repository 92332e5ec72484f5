package components

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pixels"
)

// TimeOfDay is the light of a clear day at an hour from 0 to 24. The sun rises towards +X at 6,
// stands high up the map at 12, and sets towards −X at 18.
func TimeOfDay(hour float64) Light {
	turn := geom.Heading((geom.Wrap(hour, 24) - 12) * math.Pi / 12)
	const latitude = 0.6
	light := Daylight()
	light.SunElevation = math.Asin(turn.X * math.Cos(latitude))
	light.SunAzimuth = math.Atan2(-turn.Y, turn.X*math.Sin(latitude))
	// From the day downwards: each takes over as the sun sinks from one elevation to the other.
	for _, stage := range [...]struct {
		from, to                      float64
		sun, zenith, horizon, ambient uint32
	}{
		{0.6, 0.22, 0xffe6bc, 0x5086d0, 0xd8e0e6, 0xf0ece6},
		{0.22, 0.05, 0xffa858, 0x3a5c9c, 0xe6b496, 0xb4a4a8},
		{0.05, -0.06, 0xf06838, 0x202e5c, 0x96687a, 0x646484},
		{-0.06, -0.3, 0x000000, 0x060a1a, 0x141e38, 0x283250},
	} {
		share := geom.Clamp((light.SunElevation-stage.from)/(stage.to-stage.from), 0, 1)
		light.Sun, light.Zenith = pixels.Mix(light.Sun, rgb(stage.sun), share), pixels.Mix(light.Zenith, rgb(stage.zenith), share)
		light.Horizon, light.Ambient = pixels.Mix(light.Horizon, rgb(stage.horizon), share), pixels.Mix(light.Ambient, rgb(stage.ambient), share)
	}
	return light
}
