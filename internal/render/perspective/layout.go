package perspective

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/lamp"
	"github.com/squall/squall/internal/render/shallows"
	"github.com/squall/squall/internal/render/sky"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/waves"
)

// The points of the grid along a texel of the chop, and of the masks.
const (
	chopStride = 4
	maskStride = 2
)

// Surface is the layers of the surface buffer, as surface.kage describes them. Each has room for any grid
// of one viewport, so none moves as the camera does.
type Surface struct {
	SkyMap, Mirror, Masks gpu.Layer
	roughSky              gpu.Layer
	shape, horizon, bed   gpu.Layer
	cover                 gpu.Layer // empty unless some water needs it
	// Field is the wave field for the look in hand, which lies under the ground until the shape is summed.
	// Whoever fills it sets FieldRange to the metres at its full scale.
	Field      gpu.Layer
	FieldRange float64
	// Shallows is flowing water's, beside that.
	Shallows shallows.Picture
	// Picture is what has been drawn of that field on a look's PictureLayer.
	Picture waves.Picture
	picture gpu.Layer
	// Lamps lies beside the copy of the scene.
	Lamps lamp.Picture
}

// Surface lays out the surface buffer.
func (p *Pass) Surface(port *viewport.Viewport, f *frame.Frame) Surface {
	// Waves blur the mirror image anyway. The grid's layers can take five eighths of the buffer's height.
	mirrorStride := max(viewport.Pick(port.Quality, 8, 4, 2), geom.Shrink(port.Bounds().Size(), ebiten.MaxImageSize()/3).Y)
	skyMap := image.Rect(0, 0, sky.MapSize, sky.MapSize)
	roughSky := skyMap.Add(image.Pt(sky.MapSize, 0))
	mirror := geom.RectAt(image.Pt(roughSky.Max.X, 0), port.Bounds().Size().Div(mirrorStride).Add(image.Pt(2, 2)))

	rows := maxRows(port) + 2
	shape := geom.RectAt(image.Pt(0, max(skyMap.Max.Y, mirror.Max.Y)), image.Pt(2*rows, rows))
	horizon := shape.Add(image.Pt(0, rows))
	masks := geom.RectAt(image.Pt(0, horizon.Max.Y), shape.Size().Div(maskStride).Add(image.Pt(2, 2)))
	bed := masks.Add(image.Pt(masks.Dx(), 0))

	var cover, picture image.Rectangle
	pictureStride := viewport.Pick(port.Quality, 4, 2, 2)
	for slices.ContainsFunc(f.Layers, func(l *frame.Layer) bool { return l.Field.Stirred() }) {
		picture = geom.RectAt(image.Pt(shape.Max.X, shape.Min.Y), port.Bounds().Size().Div(pictureStride).Add(image.Pt(3, 3)))
		if gpu.Fits(picture.Max) && picture.Max.Y <= masks.Min.Y {
			break
		}
		pictureStride++
	}
	if slices.ContainsFunc(f.Layers, func(l *frame.Layer) bool { return needsCover(f, l) }) {
		cover = bed.Add(image.Pt(bed.Dx(), 0))
	}

	p.surface.Fit(mirror.Union(bed).Union(cover).Union(picture).Max)
	layer := func(texels image.Rectangle, stride int) gpu.Layer {
		return gpu.Layer{Image: p.surface.Image, Texels: texels, Stride: stride}
	}
	return Surface{
		SkyMap: layer(skyMap, 1), roughSky: layer(roughSky, 1), Mirror: layer(mirror, mirrorStride),
		shape: layer(shape, 1), horizon: layer(horizon, 1), Masks: layer(masks, maskStride), bed: layer(bed, maskStride), cover: layer(cover, maskStride),
		picture: layer(picture, pictureStride),
	}
}

func needsCover(f *frame.Frame, l *frame.Layer) bool { return f.Obstructed() || len(l.Looks) > 1 }

// bind sets the uniforms of surface.kage.
func (s *Surface) bind(p *gpu.Program) {
	p.SetImage("Surface", s.shape.Image)
	p.SetTexel("ShapeCorner", s.shape.Texels.Min)
	p.SetTexel("HorizonCorner", s.horizon.Texels.Min)
	p.SetTexel("MasksCorner", s.Masks.Texels.Min)
	p.SetTexel("BedCorner", s.bed.Texels.Min)
	p.SetTexel("CoverCorner", s.cover.Texels.Min)
}
