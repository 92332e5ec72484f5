// Package particle draws spray, crowns, bubbles, rain and snow. None has a state of its own:
// each follows from a seed and the time.
package particle

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

type key struct{ Occluded bool }

func (key) File() gpu.File { return "particle/particle" }

// Effect returns that of kage/particle.
func Effect() gpu.Effect {
	return gpu.Effect{
		Shaders: []gpu.Key{crownKey{}, crownKey{PixelArt: true}, bubbleShader, curtainShader, key{}, key{Occluded: true}},
		Constants: gpu.Constants{
			"gravity": frame.Gravity, "crownRadius": crownRadius, "dropRise": dropRise, "dropSpread": dropSpread,
			"plungeTime": frame.PlungeTime, "plumeSwell": frame.PlumeSwell,
			"splashShape": splashShape, "flakeShape": flakeShape,
			"slowestRise": frame.SlowestRise, "fastestRise": frame.FastestRise,
		},
	}
}

// Pass draws particles. It has no buffers.
type Pass struct {
	programs *gpu.Library
	mesh     gpu.Mesh
	crowd    crowd
}

// NewPass returns a pass.
func NewPass(programs *gpu.Library) *Pass { return &Pass{programs: programs} }

// Rehearse runs the program for a viewport's drops.
func (p *Pass) Rehearse(port *viewport.Viewport) {
	if port.Flat {
		gpu.Load(p.programs, curtainShader).Rehearse()
	} else {
		gpu.Load(p.programs, key{Occluded: true}).Rehearse()
	}
}

// drop is one in flight, in upright metres from the eye, and seconds.
type drop struct {
	place, velocity mgl64.Vec3
	radius, opacity float64
	shutter         float64 // half the seconds of flight that it is smeared over
}

func (p *Pass) add(port *viewport.Viewport, grid *viewport.Grid, d *drop, tint [3]float64) {
	later := d.place.Add(d.velocity.Mul(d.shutter))
	centre, end := port.Project(d.place[0], d.place[1], d.place[2]), port.Project(later[0], later[1], later[2])
	if min(centre.Depth, end.Depth) < 4*viewport.NearPlane {
		return
	}
	pixel := centre.Pixel()
	onTarget := pixel.Add(geom.PointOf(port.Origin()))
	if grid.Crisp {
		if d.opacity > 0.3 { // it cannot fade
			p.addCell(port, grid, centre, tint)
		}
		return
	}

	// Drops stretch along their path, and those finer than a pixel fade instead of flickering.
	const blur = 0.7 // pixels
	size := d.radius * port.Focal / centre.Depth
	smear := end.Pixel().Sub(pixel).Add(geom.Pt(0, 1e-9))
	along := smear.Mul(1 / smear.Len())
	reach := geom.Pt(size+blur+smear.Len(), size+blur)

	like := gpu.Tinted(tint, d.opacity*min(2*size, 1))
	like.SrcX, like.SrcY = float32(pixel.X), float32(pixel.Y)
	like.Custom0, like.Custom1 = float32(along.X/reach.X), float32(along.Y/reach.X)
	like.Custom2, like.Custom3 = float32(reach.Y), float32(centre.Depth)
	p.mesh.AroundDisc(geom.ScaleAxes(reach.Add(geom.Square(gpu.CornerSlack))).Then(geom.Along(along, onTarget)), like)
}

// addCell fills the big pixel that a drop is in.
func (p *Pass) addCell(port *viewport.Viewport, grid *viewport.Grid, at viewport.Clip, tint [3]float64) {
	corner, like := grid.FromPixels.Apply(at.Pixel()).Floor(), gpu.Tinted(tint, 1)
	like.Custom3 = float32(at.Depth)
	toTarget := grid.FromPixels.Inverse().Then(geom.Translate(geom.PointOf(port.Origin())))
	p.mesh.Quad(geom.Box{Min: corner, Max: corner.Add(geom.Square(1))}, toTarget, like)
}

// drawDrops draws those that have been added, hidden in a 3D view by what is in front of them.
func (p *Pass) drawDrops(port *viewport.Viewport, occluders viewport.Occluders) {
	if p.mesh.Empty() {
		return
	}
	program := gpu.Load(p.programs, key{Occluded: !port.Flat})
	if !port.Flat {
		occluders.Bind(program)
	}
	program.Draw(port.Target, &p.mesh, ebiten.BlendSourceOver)
}
