package render

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/flow"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/normalmap"
	"github.com/squall/squall/internal/shore"
)

// Debug is plugin.Debug.
type Debug int

// The debug views, as package plugin documents them.
const (
	DebugOff Debug = iota
	DebugDepth
	DebugNormals
	DebugHeight
	DebugSlots
)

// MaxPalette is the most colours in a palette, as finish_palette.kage has it.
const MaxPalette = 64

// Settings is a valid plugin.View.
type Settings struct {
	Camera    geom.Affine // from the map to the target
	Sprites   *ebiten.Image
	PixelSize float64
	Shades    int
	Palette   color.Palette
	Debug     Debug
}

func (s *Settings) pixelArt() bool { return s.PixelSize > 0 || s.Shades > 0 || len(s.Palette) > 0 }

// View owns the buffers of one camera. Its zero value is ready.
type View struct {
	waters             map[*frame.Water]*waterState
	draws              uint64
	job                Job
	scene, tiles, long buffer
	ripples            ripplePass
	surface            table
	row                surfaceRow
	mesh               Mesh
}

// waterState is what a view keeps for one water.
type waterState struct {
	lastDraw uint64
	// The last two zoom levels, so that hovering between them rebuilds nothing.
	fields     [2]field
	normalMap  *normalmap.Slopes
	patterns   *ebiten.Image // the atlas with normalMap in it
	coast      *shore.Coast
	coastImage *ebiten.Image
	flow       *flow.Field
	flowImage  *ebiten.Image
}

func (s *waterState) close() {
	release(&s.fields[0].image)
	release(&s.fields[1].image)
	release(&s.patterns)
	release(&s.coastImage)
	release(&s.flowImage)
}

// forgetAfter is how many draws a water stays out of sight before its field is freed.
const forgetAfter = 300

// DrawWater draws every water of the frame over what dst already shows. It skips any that
// is too large for the GPU, and returns an error for it.
func (v *View) DrawWater(dst *ebiten.Image, f *frame.Frame, settings *Settings, cache *Cache) (err error) {
	v.draws++
	for _, water := range f.Waters {
		v.job = Job{Settings: settings, Frame: f, Water: water, Target: dst}
		if !v.job.place() {
			continue
		}
		if size, most := v.job.sceneSize(), ebiten.MaxImageSize(); max(size.X, size.Y)+maxOverhang > most {
			err = fmt.Errorf("View.DrawWater needs a buffer of %v, and the GPU allows %d a side: draw to smaller sub-images", size, most)
			continue
		}
		v.begin(&v.job)
		v.copyScene(&v.job)
		if f.Space.SideOn() {
			v.drawSideOn(&v.job, cache)
		} else {
			v.drawTopDown(&v.job, cache)
		}
	}
	v.job = Job{}
	switch settings.Debug {
	case DebugOff:
		v.drawSprays(dst, f, settings, cache)
	case DebugSlots:
		v.drawSlots(dst, f, settings, cache)
	case DebugDepth, DebugNormals, DebugHeight:
	}
	for water, state := range v.waters {
		if !water.Active || v.draws-state.lastDraw > forgetAfter {
			state.close()
			delete(v.waters, water)
		}
	}
	return err
}

func (v *View) begin(job *Job) {
	if v.waters == nil {
		v.waters = map[*frame.Water]*waterState{}
	}
	if job.state = v.waters[job.Water]; job.state == nil {
		job.state = &waterState{}
		v.waters[job.Water] = job.state
	}
	job.state.lastDraw = v.draws
	job.field = job.state.fieldFor(job)
}

// Close frees the view's images. It can be drawn with again.
func (v *View) Close() {
	for _, state := range v.waters {
		state.close()
	}
	for _, b := range []*buffer{&v.scene, &v.tiles, &v.long, &v.surface.buffer, &v.ripples.waves, &v.ripples.coarse, &v.ripples.table.buffer} {
		release(&b.Image)
	}
	*v = View{}
}
