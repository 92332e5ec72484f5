package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/kage"
)

// Job is the drawing of one water. Its passes work in the pixels of Area, whose corner is (0, 0).
type Job struct {
	*Pass
	Water *frame.Water
	Area  image.Rectangle // of the target; it may overhang
	// ToArea takes the water's own coordinates to pixels, and ToMetres takes pixels back to them,
	// in metres.
	ToArea, ToMetres geom.Affine

	// reach is the part of the water's coordinates that it may draw on. Under a turned camera the
	// work area's own box in those coordinates would stick out of the area.
	reach  geom.Box
	state  *waterState
	shared *sharedImages
	layout sceneLayout
	field  *field
	// finest is the metres across the smallest pixel. In a 3D view a job's pixels are metres from the eye.
	finest float64
}

func (j *Job) toTarget() geom.Affine { return j.ToArea.Then(geom.Translate(pointOf(j.Area.Min))) }

// toWorld takes pixels to metres on the map.
func (j *Job) toWorld() geom.Affine {
	return j.ToMetres.Then(geom.Translate(j.Frame.Space.Metres(j.Water.Origin)))
}

func (j *Job) pixels() geom.Box { return geom.Box{Max: pointOf(j.Area.Size())} }

// A work area passes its water, or the screen, by some pixels, so that filters and the centres of
// big pixels have true values to read there. It does so by less where the GPU has no room.
const (
	overhang    = 4
	maxOverhang = 32
)

// place finds the part of the target that the water covers, and reports whether there is any.
func (j *Job) place() bool {
	toTarget := geom.Translate(j.Water.Origin).Then(j.Camera)
	screen := boxOf(j.Target.Bounds())
	reach := j.Water.Basin.Bounds().Grow(j.PixelSize + j.Water.Surf.RunUp*j.Frame.Space.UnitsPerMetre)
	if j.Frame.Space.SideOn() {
		reach.Min.Y -= (mirrorDepth + 2*tallestCrest(j.Water)) * j.Frame.Space.UnitsPerMetre
		reach.Min.X -= j.Frame.Space.UnitsPerMetre // the mirror image sways
		reach.Max.X += j.Frame.Space.UnitsPerMetre
	}
	visible := toTarget.Inverse().Cover(screen).Intersect(reach)
	if visible.Empty() {
		return false
	}
	j.Area = cellsOver(toTarget.Cover(visible).Intersect(screen)).Intersect(j.Target.Bounds())
	if j.Area.Empty() {
		return false
	}
	past := min(overhang+int(j.PixelSize*j.Camera.Stretch()), maxOverhang)
	margin := image.Pt(min(past, (ebiten.MaxImageSize()-j.Area.Dx())/2), min(past, (ebiten.MaxImageSize()-j.Area.Dy())/2))
	j.Area = image.Rectangle{Min: j.Area.Min.Sub(margin), Max: j.Area.Max.Add(margin)}
	edge := geom.Pt(1/toTarget.X.Len(), 1/toTarget.Y.Len()) // a pixel, for the bank's anti-aliasing
	j.reach = geom.Box{Min: visible.Min.Sub(edge), Max: visible.Max.Add(edge)}
	j.ToArea = toTarget.Then(geom.Translate(pointOf(j.Area.Min).Mul(-1)))
	j.ToMetres = j.ToArea.Inverse().Then(geom.Scale(1 / j.Frame.Space.UnitsPerMetre))
	j.finest = j.ToMetres.Stretch()
	return true
}

// variant returns the form of a view's program that the settings call for.
func (j *Job) variant(smooth kage.Program) kage.Program {
	switch {
	case j.Debug.replacesWater():
		return smooth + (kage.TopDownDebug - kage.TopDown)
	case j.pixelArt():
		return smooth + (kage.TopDownPixelArt - kage.TopDown)
	}
	return smooth
}

// patterns returns the atlas for the job's material.
func (j *Job) patterns() *ebiten.Image {
	slopes := opaque.Open(j.Water.Material.NormalMap).Slopes()
	if slopes == nil {
		return j.Cache.patternAtlas()
	}
	return j.shared.patterns.use(&j.state.patterns, slopes, func() *ebiten.Image {
		return j.Cache.atlasWith(pattern.PackSlopes(pattern.Normalised(slopes[:])))
	})
}
