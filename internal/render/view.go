package render

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/normalmap"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/kage"
)

// Debug is plugin.Debug.
type Debug int

// The debug views, as package plugin documents them.
const (
	DebugOff Debug = iota
	DebugDepth
	DebugNormals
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

// Job is the drawing of one water. Its passes work in the pixels of Area, whose corner is (0, 0).
type Job struct {
	*Settings
	Frame  *frame.Frame
	Water  *frame.Water
	Target *ebiten.Image
	Area   image.Rectangle // of the target; it may overhang
	// ToArea takes the water's own coordinates to pixels, and ToMetres takes pixels back to them,
	// in metres.
	ToArea, ToMetres geom.Affine

	state *waterState
	field *field
}

func (j *Job) toTarget() geom.Affine { return j.ToArea.Then(geom.Moving(pointOf(j.Area.Min))) }

// toWorld takes pixels to metres on the map.
func (j *Job) toWorld() geom.Affine {
	return j.ToMetres.Then(geom.Moving(j.Frame.Space.Metres(j.Water.Origin)))
}

func (j *Job) pixels() geom.Box { return geom.Box{Max: pointOf(j.Area.Size())} }

// View owns the buffers of one camera. Its zero value is ready.
type View struct {
	waters  map[*frame.Water]*waterState
	draws   uint64
	job     Job
	scene   buffer
	ripples ripplePass
	surface table
	row     surfaceRow
	mesh    Mesh
}

// waterState is what a view keeps for one water.
type waterState struct {
	lastDraw uint64
	// The last two zoom levels, so that hovering between them rebuilds nothing.
	fields    [2]field
	normalMap *normalmap.Slopes
	patterns  *ebiten.Image // the atlas with normalMap in it
}

func (s *waterState) close() {
	release(&s.fields[0].image)
	release(&s.fields[1].image)
	release(&s.patterns)
}

// forgetAfter is how many draws a water stays out of sight before its field is freed.
const forgetAfter = 300

// DrawWater draws every water of the frame over what dst already shows.
func (v *View) DrawWater(dst *ebiten.Image, f *frame.Frame, settings *Settings, cache *Cache) {
	v.draws++
	for _, water := range f.Waters {
		v.job = Job{Settings: settings, Frame: f, Water: water, Target: dst}
		if v.begin(&v.job) {
			v.copyScene(&v.job)
			if f.Space.SideOn() {
				v.drawSideOn(&v.job, cache)
			} else {
				v.drawTopDown(&v.job, cache)
			}
		}
	}
	v.job = Job{}
	switch settings.Debug {
	case DebugOff:
		v.drawSprays(dst, f, settings, cache)
	case DebugSlots:
		v.drawSlots(dst, f, settings, cache)
	case DebugDepth, DebugNormals:
	}
	for water, state := range v.waters {
		if !water.Active || v.draws-state.lastDraw > forgetAfter {
			state.close()
			delete(v.waters, water)
		}
	}
}

// A work area passes its water, or the screen, by some pixels, so that filters and the centres of
// big pixels have true values to read there.
const (
	overhang    = 4
	MaxOverhang = 32
)

// begin finds the part of the target that the water covers, and reports whether there is any.
func (v *View) begin(job *Job) bool {
	toTarget := geom.Moving(job.Water.Origin).Then(job.Camera)
	screen := boxOf(job.Target.Bounds())
	reach := job.Water.Basin.Bounds().Grow(job.PixelSize)
	if job.Frame.Space.SideOn() {
		reach.Min.Y -= (mirrorDepth + 2*tallestCrest(job.Water)) * job.Frame.Space.UnitsPerMetre
		reach.Min.X -= job.Frame.Space.UnitsPerMetre // the mirror image sways
		reach.Max.X += job.Frame.Space.UnitsPerMetre
	}
	visible := toTarget.Inverse().Cover(screen).Intersect(reach)
	if visible.Empty() {
		return false
	}
	job.Area = cellsOver(toTarget.Cover(visible).Intersect(screen))
	if job.Area.Empty() {
		return false
	}
	job.Area = job.Area.Inset(-min(overhang+int(job.PixelSize*job.Camera.Stretch()), MaxOverhang))
	job.ToArea = toTarget.Then(geom.Moving(pointOf(job.Area.Min).Mul(-1)))
	job.ToMetres = job.ToArea.Inverse().Then(geom.Scaling(1 / job.Frame.Space.UnitsPerMetre))

	if v.waters == nil {
		v.waters = map[*frame.Water]*waterState{}
	}
	if job.state = v.waters[job.Water]; job.state == nil {
		job.state = &waterState{}
		v.waters[job.Water] = job.state
	}
	job.state.lastDraw = v.draws
	job.field = job.state.fieldFor(job)
	return true
}

// spriteCorner returns where the mirrored sprites lie in the scene's copy: past its shorter side.
func (j *Job) spriteCorner() image.Point {
	if size := j.Area.Size(); size.X < size.Y {
		return image.Pt(size.X, 0)
	}
	return image.Pt(0, j.Area.Dy())
}

// copyScene saves what is under the water, since a shader cannot read its own target.
func (v *View) copyScene(job *Job) {
	size := job.Area.Size()
	if job.Sprites != nil {
		size = size.Add(job.spriteCorner())
	}
	v.scene.fit(size)
	v.copyArea(job, job.Target, image.Point{})
	if job.Sprites != nil {
		v.copyArea(job, job.Sprites, job.spriteCorner())
	}
}

// copyArea copies the work area from an image that is the size of the target.
func (v *View) copyArea(job *Job, from *ebiten.Image, corner image.Point) {
	area := job.Area.Intersect(job.Target.Bounds())
	v.mesh.Reset()
	corners := v.mesh.Quad(boxOf(area.Sub(job.Area.Min).Add(corner)), geom.Scaling(1), tinted(1, 1, 1, 1))
	shift := job.Area.Min.Sub(corner).Add(from.Bounds().Min.Sub(job.Target.Bounds().Min))
	for i := range corners {
		corners[i].SrcX, corners[i].SrcY = corners[i].DstX+float32(shift.X), corners[i].DstY+float32(shift.Y)
	}
	v.scene.DrawTriangles32(v.mesh.vertices, v.mesh.indices, from, &ebiten.DrawTrianglesOptions{Blend: ebiten.BlendCopy})
}

// variant returns the form of a view's program that the settings call for.
func (j *Job) variant(smooth kage.Program) kage.Program {
	switch {
	case j.Debug == DebugDepth || j.Debug == DebugNormals:
		return smooth + (kage.TopDownDebug - kage.TopDown)
	case j.pixelArt():
		return smooth + (kage.TopDownPixelArt - kage.TopDown)
	}
	return smooth
}

// patterns returns the atlas for the job's material.
func (j *Job) patterns(cache *Cache) *ebiten.Image {
	slopes := normalmap.Map(j.Water.Material.NormalMap).Slopes()
	if slopes == nil {
		return cache.patternAtlas()
	}
	if slopes != j.state.normalMap {
		release(&j.state.patterns)
		j.state.normalMap, j.state.patterns = slopes, cache.atlasWith(pattern.PackSlopes(pattern.Normalised(slopes[:])))
	}
	return j.state.patterns
}

// Close frees the view's images. It can be drawn with again.
func (v *View) Close() {
	for _, state := range v.waters {
		state.close()
	}
	for _, b := range []*buffer{&v.scene, &v.surface.buffer, &v.ripples.waves, &v.ripples.coarse, &v.ripples.table.buffer} {
		release(&b.Image)
	}
	*v = View{}
}

// MaxTarget returns the longest side of a target whose buffers the GPU can hold.
func MaxTarget() int { return ebiten.MaxImageSize() - 2*MaxOverhang }
