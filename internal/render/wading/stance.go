package wading

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

// stance is how a sprite stands in water. Its places are those of wading.kage.
type stance struct {
	water    store.ID
	onMap    geom.Point  // metres
	toPixels geom.Affine // from places
	box      geom.Box    // the sprite's
	line     [4]float64
	squash   float64
	mirror   float64 // how far under the line its reflection has water to lie on
}

// vertex returns what each corner of a sprite's quad holds. facing is −1 if it is flipped, and otherwise 1.
func (s *stance) vertex(corner image.Point, phase, facing float64) ebiten.Vertex {
	return ebiten.Vertex{
		SrcX: float32(corner.X), SrcY: float32(corner.Y),
		ColorR: float32(s.line[0]), ColorG: float32(s.line[1]), ColorB: float32(s.line[2]), ColorA: float32(s.line[3]),
		Custom0: float32(s.toPixels.Origin.X), Custom1: float32(s.toPixels.Origin.Y), Custom2: float32(phase), Custom3: float32(facing * max(s.mirror, 1e-3)),
	}
}

// stand takes the map from the sprite's pixels to the viewport's, and reports whether it is in water at all.
func stand(port *viewport.Viewport, f *frame.Frame, world *systems.World, sprite *Sprite, toPixels geom.Affine) (s stance, wet bool) {
	s.toPixels = geom.Identity()
	if port.Flat && port.Space.SideOn() { // the camera may roll
		s.toPixels = geom.Scale(1 / port.MapToTarget.Stretch()).Then(port.MapToTarget)
	}
	s.toPixels.Origin = geom.Point{}
	s.box = toPixels.Then(s.toPixels.Inverse()).Cover(geom.Box{Max: geom.PointOf(sprite.Image.Bounds().Size())})
	foot := geom.Pt(s.box.Centre().X, s.box.Max.Y-sprite.Margin*toPixels.Stretch())
	s.toPixels.Origin, s.box = s.toPixels.Apply(foot), s.box.Move(foot.Mul(-1))
	if port.Flat && port.Space.SideOn() {
		return s, s.standInSection(port, world)
	}
	return s, s.standOnMap(port, f, world, sprite.Sink)
}

// sample returns the water that shows at a place.
func (s *stance) sample(port *viewport.Viewport, world *systems.World, place geom.Point) (systems.Sample, bool) {
	ray, space := port.Ray(s.toPixels.Apply(place)), port.Space
	if !port.Flat {
		return world.Raycast(port.Camera.Eye, space.FromUpright(ray))
	}
	return world.Sample(space.FromUpright(port.Eye.Add(ray)))
}

// showsWater reports whether a place of a map shows any, where the surface is at a height in metres. Unlike sample it sums no waves.
func (s *stance) showsWater(port *viewport.Viewport, f *frame.Frame, place geom.Point, height float64) (wet bool) {
	ray, metre := port.Ray(s.toPixels.Apply(place)), port.Space.UnitsPerMetre
	if !port.Flat {
		depth := (height - port.Eye.Z()) / ray.Z()
		if !(depth > 0 && depth < geom.Horizon) {
			return false
		}
		ray = ray.Mul(depth)
	}
	onMap := geom.Pt(port.Eye.X()+ray.X(), port.Eye.Y()+ray.Y()).Mul(metre)
	f.EachLayerNear(geom.Box{Min: onMap, Max: onMap}, func(layer *frame.Layer) { wet = wet || layer.HomeAt(onMap).Water != nil })
	return wet && !f.KeepsWaterOut(onMap, height*metre)
}

func (s *stance) across(i int) float64 {
	return geom.Lerp(s.box.Min.X, s.box.Max.X, float64(i)/float64(len(s.line)-1))
}

// standInSection follows the surface across the sprite. Where that is over land, it carries on level.
func (s *stance) standInSection(port *viewport.Viewport, world *systems.World) bool {
	toPlaces := port.FromMap().Then(s.toPixels.Inverse())
	var found [4]bool
	// Its feet may be in the bed.
	for _, y := range [2]float64{0.08 * s.box.Min.Y, 0.5 * s.box.Min.Y} {
		for i := range s.line {
			if found[i] {
				continue
			}
			if sample, wet := s.sample(port, world, geom.Pt(s.across(i), y)); wet {
				s.water, found[i] = sample.Water, true
				s.line[i] = max(toPlaces.Apply(geom.Pt(sample.Surface[0], sample.Surface[1])).Y, -1e6)
			}
		}
	}
	for i := range s.line {
		for gap := 1; !found[i] && gap < len(s.line); gap++ {
			for _, other := range [2]int{max(i-gap, 0), min(i+gap, len(s.line)-1)} {
				if found[other] {
					s.line[i], found[i] = s.line[other], true
				}
			}
		}
	}
	return found[1] && s.water != 0
}

// standOnMap sinks the sprite as deep as the water at its feet, and lets the waves lap at it.
func (s *stance) standOnMap(port *viewport.Viewport, f *frame.Frame, world *systems.World, sink float64) bool {
	const flattest, roundest = 0.15, 0.42
	sample, wet := s.sample(port, world, geom.Point{})
	if !wet {
		return false
	}
	at := port.Space.Upright(sample.Surface)
	toFoot, metre := at.Sub(port.Eye), port.Focal // in pixels
	s.water, s.onMap, s.squash = sample.Water, geom.Pt(at.X(), at.Y()), roundest
	if !port.Flat {
		metre /= port.Project(toFoot.Elem()).Depth
		s.squash = geom.Clamp(math.Abs(toFoot.Z())/toFoot.Len(), flattest, roundest)
	}
	sunk := min(sample.Depth*metre, -sink*s.box.Min.Y)
	if sunk < 0.5 {
		return false
	}
	normal := port.Space.Upright(sample.Normal).Normalize()
	tilt := geom.Pt(normal.X(), normal.Y()).Dot(geom.Pt(port.Ray(geom.Pt(1, 0)).Sub(port.Ray(geom.Point{})).Normalize().Vec2().Elem()))
	for i := range s.line {
		s.line[i] = geom.Clamp(-sunk-gpu.If(port.Flat, sample.Height*metre)+tilt*s.across(i), 0.9*s.box.Min.Y, 0)
	}
	// Its reflection ends at the near bank.
	s.mirror = -sunk - s.box.Min.Y
	for step := s.mirror / 2; step > 1 && s.mirror > sunk; step /= 2 {
		if !s.showsWater(port, f, geom.Pt(0, s.mirror-sunk), at.Z()) {
			s.mirror -= step
		} else if s.mirror += step; s.mirror > -sunk-s.box.Min.Y {
			s.mirror -= step
			break
		}
	}
	return true
}
