package render

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/normalmap"
	"github.com/squall/squall/internal/sim/shore"
)

// MaxPalette is the most colours in a palette, as finish_palette.kage has it.
const MaxPalette = 64

// Quality is plugin.Quality.
type Quality int

// The qualities, as package plugin documents them.
const (
	QualityDefault Quality = iota
	QualityLow
	QualityHigh
)

// pick returns the one of three values that goes with a quality.
func pick[T int | float64](q Quality, low, usual, high T) T { return [...]T{usual, low, high}[q] }

// Settings is a valid plugin.View.
type Settings struct {
	Camera      geom.Affine       // from the map to the target
	Perspective components.Camera // zero in a 2D view
	Sprites     *ebiten.Image
	Sky         *ebiten.Image
	Depth       Depth
	WaterDepth  *ebiten.Image
	Quality     Quality
	PixelSize   float64
	Shades      int
	Palette     color.Palette
	Debug       Debug
}

func (s *Settings) pixelArt() bool { return s.PixelSize > 0 || s.Shades > 0 || len(s.Palette) > 0 }

func (s *Settings) in3D() bool { return s.Perspective != components.Camera{} }

// Pass is one call of a view's Draw methods.
type Pass struct {
	*Settings
	Frame  *frame.Frame
	Target *ebiten.Image
	Cache  *Cache

	lens    lens
	flashes flashes
}

// View owns the buffers of one camera. Its zero value is ready.
type View struct {
	waters             map[*frame.Water]*waterState
	shared             sharedImages
	draws              uint64
	pass               Pass
	job                Job
	scene, tiles, long buffer
	ripples            ripplePass
	surface            table
	row                surfaceRow
	mesh, bolts        Mesh
	openMesh           Mesh // of water far from any bank, which has a cheaper program
	lightning          lightningPass
	perspective
	clouds
}

// waterState is what a view keeps for one water.
type waterState struct {
	lastDraw uint64
	labels   labels
	// The last two zoom levels, so that hovering between them rebuilds nothing.
	fields   [2]field
	reliefs  [reliefLevels]field
	patterns *upload[*normalmap.Slopes] // the atlas with its normal map in it
	coast    *upload[*shore.Coast]
	flow     *upload[flowSource]
}

type sharedImages struct {
	patterns uploads[*normalmap.Slopes]
	coasts   uploads[*shore.Coast]
	flows    uploads[flowSource]
}

func (v *View) forget(s *waterState) {
	v.shared.patterns.drop(&s.patterns)
	v.shared.coasts.drop(&s.coast)
	v.shared.flows.drop(&s.flow)
	release(&s.fields[0].image, &s.fields[1].image)
	for i := range s.reliefs {
		release(&s.reliefs[i].image)
	}
}

// forgetAfter is how many draws a water stays out of sight before its field is freed.
const forgetAfter = 300

// start keeps the pass in the view, so that pointing to it allocates nothing. end lets go of its
// images and its cache.
func (v *View) start(pass Pass) *Pass {
	pass.Cache.drawing.Lock()
	v.pass = pass
	v.pass.lens = lensOf(&v.pass)
	v.pass.flashes = flashesOf(&v.pass)
	return &v.pass
}

func (v *View) end() {
	v.pass.Cache.drawing.Unlock()
	v.pass, v.job = Pass{}, Job{}
}

// DrawWater draws every water of the frame over what the target already shows.
func (v *View) DrawWater(call Pass) {
	pass := v.start(call)
	defer v.end()
	v.draws++
	draw := (*View).drawFlatWaters
	if pass.in3D() {
		draw = (*View).drawWatersIn3D
	}
	draw(v, pass)
	switch {
	case pass.Debug == DebugOff:
		v.drawSprays(pass)
	case pass.Debug == DebugSlots && !pass.in3D():
		v.drawSlots(pass)
	}
	for water, state := range v.waters {
		if !water.Active || v.draws-state.lastDraw > forgetAfter {
			v.forget(state)
			delete(v.waters, water)
		}
	}
}

func (v *View) drawFlatWaters(pass *Pass) {
	for _, water := range pass.Frame.Waters {
		job := &v.job
		if *job = (Job{Pass: pass, Water: water}); !job.place() {
			continue
		}
		job.layout = job.layScene()
		v.begin(job)
		job.field = job.state.fieldFor(job)
		v.copyScene(job)
		if pass.Frame.Space.SideOn() {
			v.drawSideOn(job)
		} else {
			v.drawTopDown(job)
		}
	}
}

func (v *View) begin(job *Job) {
	if v.waters == nil {
		v.waters = map[*frame.Water]*waterState{}
	}
	if job.state = v.waters[job.Water]; job.state == nil {
		job.state = &waterState{}
		v.waters[job.Water] = job.state
	}
	job.state.lastDraw, job.shared = v.draws, &v.shared
	job.state.labels.follow(job.Water.Basin)
}

// Close frees the view's images. It can be drawn with again.
func (v *View) Close() {
	for _, state := range v.waters {
		v.forget(state)
	}
	release(&v.scene.Image, &v.tiles.Image, &v.long.Image, &v.surface.Image)
	release(&v.ripples.waves.Image, &v.ripples.coarse.Image, &v.ripples.wide.Image, &v.ripples.table.Image)
	release(&v.layers.Image, &v.ground.Image, &v.spare.Image, &v.shrunk.Image, &v.waterDepth.Image)
	release(&v.lightning.layer.Image, &v.lightning.glow[0].Image, &v.lightning.glow[1].Image)
	release(&v.cloudSpare.Image, &v.marched.Image)
	v.forgetVolumes(true)
	*v = View{}
}
