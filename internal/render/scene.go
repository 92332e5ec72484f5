package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
)

func (j *Job) hasSprites() bool {
	return j.Sprites != nil || j.mirrorsBolts() && !j.Frame.Space.SideOn()
}

// spriteCorner returns where the mirrored sprites lie in the scene's copy: past its shorter side.
func (j *Job) spriteCorner() image.Point {
	if size := j.Area.Size(); size.X < size.Y {
		return image.Pt(size.X, 0)
	}
	return image.Pt(0, j.Area.Dy())
}

// sceneSize returns the room that the scene's copy needs, with the layers that share its image.
func (j *Job) sceneSize() image.Point {
	used := image.Rectangle{Max: j.Area.Size()}
	if j.hasSprites() {
		used.Max = used.Max.Add(j.spriteCorner())
	}
	if j.lively() {
		used = used.Union(image.Rectangle{Max: j.surfaceCorner(1).Add(j.surfaceSize())})
	}
	return used.Max
}

// copyScene saves what is under the water, since a shader cannot read its own target.
func (v *View) copyScene(job *Job) {
	v.scene.fit(job.sceneSize())
	v.copyArea(job, job.Target, image.Point{})
	mirrored := image.Rectangle{Max: job.Area.Size()}
	if job.hasSprites() {
		if mirrored = mirrored.Add(job.spriteCorner()); job.Sprites != nil {
			v.copyArea(job, job.Sprites, mirrored.Min)
		} else {
			v.clear(v.scene.Image, mirrored, job.Cache)
		}
	}
	v.drawMirroredBolts(job, v.scene.Image, mirrored, geom.Moving(pointOf(job.Target.Bounds().Min.Sub(job.Area.Min).Add(mirrored.Min))))
}

// copyArea copies the work area from an image that is the size of the target.
func (v *View) copyArea(job *Job, from *ebiten.Image, corner image.Point) {
	area := job.Area.Intersect(job.Target.Bounds())
	v.mesh.Reset()
	v.mesh.Quad(boxOf(area.Sub(job.Area.Min).Add(corner)), geom.Scaling(1), ebiten.Vertex{})
	shift := job.Area.Min.Sub(corner).Add(from.Bounds().Min.Sub(job.Target.Bounds().Min))
	copyImage(v.scene.Image, from, &v.mesh, geom.Moving(pointOf(shift)), ebiten.DrawTrianglesOptions{Blend: ebiten.BlendCopy})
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
func (v *View) enlarge(pass *Pass, pixels geom.Box, shrink float64, options ebiten.DrawTrianglesOptions) {
	if pixels.Empty() {
		return
	}
	// It is drawn a little large, so that the filter stays inside it at the edges.
	size := pass.lens.size
	inset := geom.Affine{X: geom.Pt(1/shrink-1/size.X, 0), Y: geom.Pt(0, 1/shrink-1/size.Y), Origin: square(0.5)}
	options.DisableMipmaps = true
	copyImage(pass.Target, v.shrunk.Image, v.over(pixels, pass.toTarget()), pass.toTarget().Inverse().Then(inset), options)
}
