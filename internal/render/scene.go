package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// sceneLayout is where a 2D water's layers lie in the one image that they share: the copy of the
// scene, then past its shorter side the mirrored sprites, and then the two layers of the surface.
type sceneLayout struct {
	// sceneShrink and spriteShrink are the pixels along a texel of each copy.
	sceneShrink, spriteShrink int
	sprites                   image.Rectangle
	surface                   [2]image.Point
	size                      image.Point
}

// layScene takes the finest layout that the GPU has room for. The scene's own detail does not depend
// on what else there is, so that it holds still as bolts come and go.
func (j *Job) layScene() sceneLayout {
	shrinks := [][2]int{{1, 1}, {1, 2}, {1, 4}, {2, 6}}
	if !fits(j.layOut(1, 4, true, true).size) {
		shrinks = shrinks[3:]
	}
	for ; ; shrinks = shrinks[1:] {
		if layout := j.layOut(shrinks[0][0], shrinks[0][1], j.hasSprites(), j.lively()); fits(layout.size) || len(shrinks) == 1 {
			return layout
		}
	}
}

func (j *Job) layOut(sceneShrink, spriteShrink int, sprites, surface bool) sceneLayout {
	l, area := sceneLayout{sceneShrink: sceneShrink, spriteShrink: spriteShrink}, j.Area.Size()
	used := image.Rectangle{Max: shrunk(area, sceneShrink)}
	next := func() image.Point {
		if area.X < area.Y {
			return image.Pt(used.Max.X, 0)
		}
		return image.Pt(0, used.Max.Y)
	}
	if sprites {
		l.sprites = image.Rectangle{Max: shrunk(area, spriteShrink)}.Add(next())
		used = used.Union(l.sprites)
	}
	if size := j.surfaceSize(); surface {
		l.surface = [2]image.Point{next(), next().Add(image.Pt(size.X, 0))}
		if area.X < area.Y {
			l.surface[1] = next().Add(image.Pt(0, size.Y))
		}
		used = used.Union(image.Rectangle{Max: l.surface[1].Add(size)})
	}
	l.size = used.Max
	return l
}

// shrunk returns the texels that cover so many pixels.
func shrunk(size image.Point, by int) image.Point { return size.Add(image.Pt(by-1, by-1)).Div(by) }

func (j *Job) hasSprites() bool {
	return j.Sprites != nil || j.mirrorsBolts() && !j.Frame.Space.SideOn()
}

// copyScene saves what is under the water, since a shader cannot read its own target.
func (v *View) copyScene(job *Job) {
	l := &job.layout
	v.scene.fit(l.size)
	v.copyArea(job, job.Target, image.Point{}, l.sceneShrink)
	mirrored, shrink := image.Rectangle{Max: shrunk(job.Area.Size(), l.sceneShrink)}, l.sceneShrink
	if job.hasSprites() {
		if mirrored, shrink = l.sprites, l.spriteShrink; job.Sprites != nil {
			v.copyArea(job, job.Sprites, mirrored.Min, shrink)
		} else {
			v.clear(v.scene.Image, mirrored, job.Cache)
		}
	}
	toArea := geom.Translate(pointOf(job.Target.Bounds().Min.Sub(job.Area.Min)))
	v.drawMirroredBolts(job, v.scene.Image, mirrored, toArea.Then(geom.Scale(1/float64(shrink))).Then(geom.Translate(pointOf(mirrored.Min))))
}

// copyArea copies the work area from an image that is the size of the target.
func (v *View) copyArea(job *Job, from *ebiten.Image, corner image.Point, shrink int) {
	pixels := job.Area.Intersect(job.Target.Bounds()).Sub(job.Area.Min)
	texels := image.Rectangle{Min: pixels.Min.Div(shrink), Max: shrunk(pixels.Max, shrink)}.Add(corner)
	source := pixels.Add(job.Area.Min).Add(from.Bounds().Min.Sub(job.Target.Bounds().Min))
	options := ebiten.DrawTrianglesOptions{Blend: ebiten.BlendCopy, DisableMipmaps: true}
	if shrink > 1 {
		options.Filter = ebiten.FilterLinear
	}
	v.mesh.Reset()
	v.mesh.Quad(boxOf(texels), geom.Scale(1), ebiten.Vertex{})
	stretch := geom.Affine{
		X: geom.Pt(float64(source.Dx())/float64(texels.Dx()), 0), Y: geom.Pt(0, float64(source.Dy())/float64(texels.Dy())),
		Origin: pointOf(source.Min),
	}
	copyImage(v.scene.Image, from, &v.mesh, geom.Translate(pointOf(texels.Min).Mul(-1)).Then(stretch), options)
}

func copyImage(dst, src *ebiten.Image, m *Mesh, toSource geom.Affine, options ebiten.DrawTrianglesOptions) {
	for i := range m.vertices {
		corner := &m.vertices[i]
		at := toSource.Apply(geom.Pt(float64(corner.DstX), float64(corner.DstY)))
		corner.SrcX, corner.SrcY, corner.ColorR, corner.ColorG, corner.ColorB, corner.ColorA = float32(at.X), float32(at.Y), 1, 1, 1, 1
	}
	dst.DrawTriangles32(m.vertices, m.indices, src, &options)
}

// enlarge draws the shrunk buffer over some pixels of the picture.
func (v *View) enlarge(pass *Pass, pixels geom.Box, shrink float64, filter ebiten.Filter, blend ebiten.Blend) {
	p, texels := pass.Cache.program(kage.Enlarge), pointOf(shrunk(pass.Target.Bounds().Size(), int(shrink)))
	p.Set("Enlarge", texels.X-1, texels.Y-1, 1/shrink, flag(filter == ebiten.FilterLinear))
	p.Draw(pass.Target, v.over(pixels, pass.toTarget()), blend, [4]*ebiten.Image{v.shrunk.Image})
}
