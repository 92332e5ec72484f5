package viewport

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

// Widening returns how many times too wide a view is for weather of a reach, or 1 if it is not.
func (v *Viewport) Widening(reach float64) float64 {
	const reachesAcross = 1.7 // its clouds repeat after twice that
	if !v.Flat {
		return 1
	}
	screen := v.Screen()
	return max(max(screen.Ray(geom.Pt(screen.Size.X, 0)).Len(), screen.Ray(geom.Pt(0, screen.Size.Y)).Len())/(reachesAcross*reach), 1)
}

// Relocation is how a view moves and enlarges a bolt, to have it in sight.
type Relocation struct {
	from, to mgl64.Vec3
	Scale    float64
}

// Apply takes a point of the bolt.
func (r *Relocation) Apply(at *mgl64.Vec3) (x, y, z float64) {
	return r.to[0] + r.Scale*(at[0]-r.from[0]), r.to[1] + r.Scale*(at[1]-r.from[1]), r.to[2] + r.Scale*(at[2]-r.from[2])
}

// Relocate leaves alone a bolt that has a place of its own. One that roams repeats once to a screen, so it holds still
// in the world as the camera moves.
func (v *Viewport) Relocate(f *frame.Frame, l *frame.Landing) Relocation {
	if l.Spread == 0 {
		return Relocation{Scale: 1}
	}
	v = v.Screen()
	r := Relocation{from: l.Foot, to: l.Foot.Add(l.Near(v.Eye)), Scale: v.Widening(l.Spread)}
	if !v.Flat {
		return r
	}
	pixel := v.Project(l.Foot.Sub(v.Eye).Elem()).Pixel()
	if r.to = l.Foot; v.Pixels().Holds(pixel) {
		return r
	}
	wrapped := geom.Pt(geom.Wrap(pixel.X, v.Size.X), geom.Wrap(pixel.Y, v.Size.Y))
	if r.to = l.Foot.Add(v.Ray(wrapped.Sub(pixel))); v.Space.SideOn() {
		inSight, metre := v.FromMap().Inverse().Cover(v.Pixels()), v.Space.UnitsPerMetre
		ground, _ := f.GroundUnder(geom.Pt(r.to.X()*metre, inSight.Min.Y), inSight.Size().Y)
		r.to[2] = -geom.Clamp(ground, inSight.Min.Y-inSight.Size().Y, inSight.Max.Y) / metre
	}
	return r
}
