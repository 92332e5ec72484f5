package systems

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/store"
)

// weatherFade is the seconds for which weather lingers once it is removed.
const weatherFade = 4

// weatherLook is the conditions as they show: those that are obeyed, and what lingers of any that were removed.
type weatherLook struct {
	shown    components.Conditions
	presence float64 // from 1 with weather to 0 without

	obeyed          store.ID
	newest          uint64 // the serial of the last weather that has been seen
	removed         components.Conditions
	removedPresence float64
	lingering       float64 // seconds
	still           [1]float64
}

// follow takes the weather that is obeyed in a tick. One that has just been added shows at once.
func (l *weatherLook) follow(all *tracker[components.Weather, struct{}], obeyed store.ID, now components.Conditions, dt float64) {
	switch {
	case obeyed == l.obeyed:
	case obeyed != 0 && all.byID[obeyed].serial > l.newest:
		l.lingering = 0
	case l.obeyed != 0:
		l.removed, l.removedPresence, l.lingering = l.shown, l.presence, weatherFade
	}
	l.obeyed, l.newest, l.lingering = obeyed, all.serials, max(l.lingering-dt, 0)
	if l.shown, l.presence = now, 1; obeyed == 0 {
		l.presence = 0
	}
	if l.lingering == 0 {
		return
	}
	share, old := geom.Smoothstep(0, weatherFade, l.lingering), &l.removed
	if obeyed == 0 { // the wind drops without veering
		now.WindDirection = old.WindDirection
	}
	l.presence = geom.Lerp(l.presence, l.removedPresence, share)
	l.shown = components.Conditions{
		WindSpeed: geom.Lerp(now.WindSpeed, old.WindSpeed, share), WindDirection: geom.Turn(now.WindDirection, old.WindDirection, share),
		Cover: geom.Lerp(now.Cover, old.Cover, share), Fog: geom.Lerp(now.Fog, old.Fog, share),
		Rain: geom.Lerp(now.Rain, old.Rain, share*share), Snow: geom.Lerp(now.Snow, old.Snow, share*share),
	}
}

// dim derives the light under the clouds from that over them.
func (s *weatherSystem) dim() {
	f, now := &s.world.frame, &s.look.shown
	if f.Light = f.Sunshine; s.look.presence == 0 {
		return
	}
	light, gloom := &f.Light, geom.Smoothstep(0.3, 1, now.Cover)
	overcast := func(c color.RGBA, shade float64) color.RGBA {
		grey := shade * (0.3*float64(c.R) + 0.55*float64(c.G) + 0.15*float64(c.B))
		return pixels.Mix(c, color.RGBA{R: uint8(0.9 * grey), G: uint8(0.99 * grey), B: uint8(min(1.05*grey, 255))}, gloom)
	}
	light.Sun = pixels.Mix(light.Sun, color.RGBA{}, gloom)
	light.Zenith, light.Horizon, light.Ambient = overcast(light.Zenith, 0.72), overcast(light.Horizon, 0.64), overcast(light.Ambient, 0.72)
	if falling := now.Rain + 2*now.Snow; falling > 0 {
		light.Visibility = 1 / (1/cmp.Or(light.Visibility, check.Far) + falling*(0.4+falling)/max(s.reach, 500))
	}
}

// deckBase is the height of the weather's clouds, in reaches.
const deckBase = 0.42

func (s *weatherSystem) deck() components.Storm {
	now := &s.look.shown
	storm := components.Storm{
		Position: s.world.frame.Space.FromUpright(s.focus.Add(mgl64.Vec3{0, 0, deckBase * s.reach})),
		Width:    15 * s.reach, Height: 1.05 * s.reach, RingSpeeds: s.look.still[:],
		Profile: [8]float64{1, 1, 0.96, 0.9, 0.82, 0.72, 0.55, 0.1}, Cloud: components.Cumulus(),
	}
	storm.Rain = min(now.Rain+0.6*now.Snow, 1)
	storm.Cloud.Coverage, storm.Cloud.BillowSize = 0.1+0.55*math.Sqrt(now.Cover)+0.105*now.Cover*now.Cover*now.Cover, 0.85*s.reach
	storm.Cloud.Color = pixels.Mix(color.RGBA{R: 255, G: 255, B: 255}, color.RGBA{R: 160, G: 172, B: 182}, geom.Smoothstep(0.5, 1, now.Cover))
	gloom := geom.Smoothstep(0.3, 0.9, now.Cover)
	storm.Cloud.Overhead, storm.Cloud.Shadow = 0.2-0.12*gloom, 0.3
	if s.world.frame.Space.Axes == components.AxesWorld3D { // a 3D game lights its scene by the dimmed light already
		storm.Cloud.Shadow -= 0.24 * gloom
	}
	storm.FillDefaults()
	return storm
}
