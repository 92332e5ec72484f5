// Package render draws a frame with Ebitengine. It changes nothing that a query can tell.
//
// Each pass is a package under this one, and owns its buffers. This package holds their order, and
// hands each what the ones before it have made.
package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/cloud"
	"github.com/squall/squall/internal/render/custom"
	"github.com/squall/squall/internal/render/fall"
	"github.com/squall/squall/internal/render/flat"
	"github.com/squall/squall/internal/render/fog"
	"github.com/squall/squall/internal/render/lamp"
	"github.com/squall/squall/internal/render/lightning"
	"github.com/squall/squall/internal/render/ocean"
	"github.com/squall/squall/internal/render/particle"
	"github.com/squall/squall/internal/render/perspective"
	"github.com/squall/squall/internal/render/ripple"
	"github.com/squall/squall/internal/render/shallows"
	"github.com/squall/squall/internal/render/sky"
	"github.com/squall/squall/internal/render/spray"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/wading"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/render/waves"
	"github.com/squall/squall/systems"
)

// Call is the input of one of a view's Draw methods. It is valid.
type Call struct {
	Target *ebiten.Image
	Frame  *frame.Frame
	viewport.Settings

	// These are the game's own, and any may be nil.
	Reflections, Sky *ebiten.Image
	WaterDepth       *ebiten.Image // gets that of 3D water, in the range of Depth
	Shader           *custom.Shader

	// MirroredHeight is the metres of what stands on a bank that water reflects from the screen.
	MirroredHeight float64

	Shown     water.Term // in place of the water
	ShowSlots bool
}

func (c *Call) sky() sky.Source {
	return sky.Source{Image: c.Sky, Time: c.Frame.Time, Cover: c.Frame.Air.Cover}
}

// View is the passes of one camera.
type View struct {
	cache     *Cache
	port      viewport.Viewport // of the call in hand, kept here so that pointing to it allocates nothing
	hasSky    bool              // it has been drawn since the water was
	rehearsed bool              // the weather's programs have been run

	scratch     *gpu.Scratch
	shading     *water.Shading
	ripples     *ripple.Pass
	waves       *waves.Pass
	shallows    *shallows.Pass
	falls       *fall.Pass
	lamps       *lamp.Pass
	ocean       *ocean.Pass
	flat        *flat.Pass
	perspective *perspective.Pass
	sky         *sky.Pass
	clouds      *cloud.Pass
	lightning   *lightning.Pass
	particles   *particle.Pass
	spray       *spray.Pass
	fog         *fog.Pass
	wading      *wading.Pass
	coarse      viewport.Coarse
	whiteWater  *whiteWater
}

// NewView returns a view with no buffers yet.
func NewView(cache *Cache) *View {
	cache.drawing.Lock()
	defer cache.drawing.Unlock()
	programs, scratch, shading := cache.library(), &gpu.Scratch{}, water.NewShading(&cache.patterns)
	v := &View{
		cache:       cache,
		scratch:     scratch,
		shading:     shading,
		ripples:     ripple.NewPass(programs, scratch),
		waves:       waves.NewPass(programs),
		shallows:    shallows.NewPass(programs),
		falls:       fall.NewPass(programs, scratch, shading),
		lamps:       lamp.NewPass(programs),
		ocean:       ocean.NewPass(programs, &cache.loops),
		flat:        flat.NewPass(programs, scratch, shading),
		perspective: perspective.NewPass(programs, scratch, shading),
		sky:         sky.NewPass(programs, scratch, &cache.patterns),
		clouds:      cloud.NewPass(programs, &cache.noise),
		lightning:   lightning.NewPass(programs, scratch),
		particles:   particle.NewPass(programs),
		spray:       spray.NewPass(programs, &cache.patterns),
		fog:         fog.NewPass(programs, &cache.patterns),
		wading:      wading.NewPass(programs),
	}
	v.whiteWater = newWhiteWater(v.ocean, v.spray)
	return v
}

// Close frees the view's buffers. It can be drawn with again.
func (v *View) Close() {
	v.scratch.Close()
	v.shading.Close()
	v.ripples.Close()
	v.waves.Close()
	v.shallows.Close()
	v.ocean.Close()
	v.flat.Close()
	v.perspective.Close()
	v.clouds.Close()
	v.lightning.Close()
	v.coarse.Close()
	*v = *NewView(v.cache)
}

func (v *View) begin(call *Call) *viewport.Viewport {
	v.cache.drawing.Lock()
	call.Frame.Settle()
	v.port = viewport.New(call.Target, call.Frame, call.Settings)
	return &v.port
}

// end lets go of the game's images.
func (v *View) end() {
	v.port, v.shading.Game = viewport.Viewport{}, nil
	v.cache.drawing.Unlock()
}

// DrawSky fills the target with the sky, and the clouds that are behind the scene.
func (v *View) DrawSky(call Call) {
	port := v.begin(&call)
	defer v.end()
	v.hasSky = true
	v.sky.Draw(port, call.sky())
	if len(call.Frame.Clouds) == 0 {
		return
	}
	v.clouds.DrawBehind(&cloud.Input{Port: v.coarse.Begin(v.cache.library(), port, call.Frame), Frame: call.Frame})
	v.coarse.End(v.cache.library(), v.scratch)
}

// DrawWater draws every water over what the target already shows.
func (v *View) DrawWater(call Call) {
	port, f := v.begin(&call), call.Frame
	defer v.end()
	v.shading.Shown, v.shading.Game = call.Shown, call.Shader
	if port.Flat {
		v.drawFlatWaters(port, &call)
	} else {
		v.drawWatersIn3D(port, &call)
	}
	switch {
	case call.ShowSlots && port.Flat:
		v.ripples.DrawSlots(port, f)
	case !call.ShowSlots && call.Shown == water.NoTerm:
		v.falls.Draw(port, f)
		v.particles.DrawSprays(port, f, v.perspective.Occluders(port, f))
	}
	v.hasSky = false
	v.shading.Sweep()
	v.shallows.Sweep()
	v.ocean.Sweep()
	v.flat.Sweep()
	v.perspective.Sweep()
}

func (v *View) drawFlatWaters(port *viewport.Viewport, call *Call) {
	f, clouds := call.Frame, cloud.Input{Port: port, Frame: call.Frame}
	mirrored := flat.Mirrored{
		Sprites: call.Reflections, Extras: lightning.Mirrored(f) || call.MirroredHeight > 0,
		Clouds: (!f.Space.SideOn() || v.hasSky) && v.clouds.Overhead(&clouds), // side-on, storms are a part of the sky
	}
	if call.Shown == water.NoTerm && !call.ShowSlots {
		v.particles.DrawCrowns(port, f)
	}
	for _, layer := range f.Layers {
		area, visible := flat.Place(port, f, layer)
		if !visible {
			continue
		}
		shore := v.flat.Shore(&area)
		v.flat.ChooseSampling(&area, shore)
		scene := v.flat.CopyScene(&area, mirrored)
		scene.Lamps = v.lamps.Draw(port, f, area.Level(), scene.Lamps.Layer, area.FirstPixel())
		v.clouds.DrawMirrored(&clouds, scene.Clouds, area.FirstPixel())
		v.lightning.DrawMirrored(port, f, area.Level(), scene.Mirror, area.Pixels.Min)
		if f.Space.SideOn() {
			scene.Bubbly = v.particles.DrawBubbles(&area.Draw, scene.Bubbles)
			v.flat.ShadeSideOn(&area, shore, &scene)
			continue
		}
		surface := v.flat.Surface(&area)
		surface.HasRings = v.ripples.DrawFlat(&area.Draw, surface.Rings)
		surface.Field = v.waves.DrawFlat(&area.Draw, surface.Field.Layer, call.Shown == water.Height)
		if layer.Flows() {
			v.shallows.DrawFlat(&area.Draw, &surface.Shallows)
		}
		v.flat.MirrorBanks(&area, call.MirroredHeight, shore, &scene, &surface)
		for regimes := v.flat.Regimes(&area, shore, &scene, &surface); regimes.Next(&area); {
			if surface.HasSeaSurface = area.HasSeaSurface(); surface.HasSeaSurface {
				v.ocean.DrawFlat(&area.Draw, surface.Sea, surface.Flow, regimes.Pixels)
			}
			v.flat.ShadeTopDown(&area, &regimes, shore, &scene, &surface)
		}
		v.flat.FinishTopDown(&area, shore, &scene, &surface)
		if call.Shown == water.NoTerm && !call.ShowSlots {
			v.drawFlatSpray(&area.Draw)
		}
	}
}

func (v *View) drawWatersIn3D(port *viewport.Viewport, call *Call) {
	f, depthOutput := call.Frame, port.Depth
	depthOutput.Image = call.WaterDepth
	clouds := cloud.Input{Port: port, Frame: f}
	var surface perspective.Surface
	for _, layer := range v.perspective.Begin(port, f, depthOutput) {
		looks := v.perspective.Place(port, f, layer)
		if len(looks) == 0 {
			continue
		}
		if surface.SkyMap.Image == nil { // all waters share the first one's sky
			surface = v.perspective.Surface(port, f)
			v.sky.DrawMap(port, call.sky(), surface.SkyMap)
			v.clouds.DrawOnSkyMap(&clouds, looks[0].Level(), surface.SkyMap)
		}
		mirror := v.perspective.DrawMirror(looks, &surface, call.Reflections, lightning.Mirrored(f))
		v.lightning.DrawMirrored(port, f, looks[0].Level(), mirror, image.Point{})
		surface.Lamps = v.lamps.Draw(port, f, looks[0].Level(), v.perspective.CopyScene(looks), geom.Point{})
		for i := range looks {
			w := &looks[i]
			v.perspective.DrawGround(w, &surface)
			if layer.Flows() {
				v.shallows.DrawPolar(&w.Draw, &w.Grid, &surface.Shallows)
			}
			rings := v.ripples.DrawPolar(&w.Draw, &w.Grid)
			sea := v.ocean.Prepare(&w.Draw, w.ShortestWave(), geom.Plane())
			v.whiteWater.begin(w, call.Shown == water.NoTerm)
			v.waves.Gather(&w.Draw, &w.Grid, w.PictureLayer(&surface))
			surface.FieldRange = v.waves.DrawPolar(&w.Draw, &w.Grid, surface.Field)
			v.perspective.DrawSurface(w, &surface, &sea, rings)
			surface.Picture = v.waves.DrawPicture(&w.Draw, w.PictureLayer(&surface))
			v.waves.DrawFoam(&w.Grid, surface.Masks)
			v.clouds.DrawShadows(&clouds, w.Level(), &w.Grid, surface.Masks)
			if w.Over {
				v.shadeOver(w, &surface, mirror)
			}
			if w.Under {
				v.perspective.ShadeUnder(w, &surface, mirror)
			}
		}
	}
}

// DrawWading draws a sprite that is in water, and reports whether it is.
func (v *View) DrawWading(call Call, world *systems.World, sprite *wading.Sprite) bool {
	port := v.begin(&call)
	defer v.end()
	return v.wading.Draw(port, call.Frame, world, sprite)
}

// DrawWeather draws what is in the air over what the target already shows.
func (v *View) DrawWeather(call Call) {
	port, f := v.begin(&call), call.Frame
	defer v.end()
	if f.Air.Unsettled {
		v.readyForStorm(port)
	}
	if v.perspective.Submerged(port) {
		return
	}
	occluders := v.perspective.Occluders(port, f)
	if f.HasWeather() {
		port = v.coarse.Begin(v.cache.library(), port, f)
		defer v.coarse.End(v.cache.library(), v.scratch)
	}
	v.clouds.DrawInFront(&cloud.Input{Port: port, Frame: f, Occluders: occluders})
	v.fog.Draw(port, f, occluders)
	v.lightning.Draw(port, f, occluders)
	v.particles.DrawRain(port, f, occluders)
}

// readyForStorm keeps the first bolt and the first drop from stalling on their buffers and programs.
func (v *View) readyForStorm(port *viewport.Viewport) {
	v.lightning.Reserve(port)
	if !v.rehearsed {
		v.rehearsed = true
		v.lightning.Rehearse()
		v.particles.Rehearse(port)
	}
}
