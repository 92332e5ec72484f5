package components

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/squall/squall/internal/check"
)

// Camera is a perspective camera in a right-handed World3D.
type Camera struct {
	// Eye is where it stands and Target is what it looks at, in the game's units.
	Eye, Target Vec
	// Up is the direction that is up in the picture, roughly. Zero is +Y, or −Z when looking straight down.
	Up Vec
	// FieldOfView is the angle from the top of the picture to its bottom, in radians. Zero is 0.9.
	FieldOfView float64
}

// Validate names the first bad field.
func (c *Camera) Validate() error {
	f := check.Fields{Of: "Camera"}
	f.Position("Eye", c.Eye[:]...)
	f.Position("Target", c.Target[:]...)
	f.Position("Up", c.Up[:]...)
	f.ZeroOrRange("FieldOfView", c.FieldOfView, 0.01, 2.8)
	if c.Target.Sub(c.Eye).Len() < 1e-9 {
		f.Fail("Target", fmt.Sprintf("is %v, the same as Eye", c.Target), "move it ahead of the eye")
	}
	return f.Err
}

// Mirrored returns the camera that sees what water at this level reflects. Draw the things over
// that level with it, as with any camera, and give the picture to the view as its Reflections.
func (c Camera) Mirrored(level float64) Camera {
	up := c.Projection(image.Rectangle{}).Up
	c.Eye[1], c.Target[1], c.Up = 2*level-c.Eye[1], 2*level-c.Target[1], Vec{-up[0], up[1], -up[2]}
	return c
}

// Projection is a camera fitted to a target. Pixels are in the target's own coordinates, and depth
// is the distance along Forward, in the game's units.
type Projection struct {
	Eye                Vec
	Right, Up, Forward Vec     // of unit length
	Centre             Point   // the pixel that Forward goes through
	Focal              float64 // the pixels that one unit covers at a depth of one
}

// Projection fits the camera to a target's bounds.
func (c Camera) Projection(bounds image.Rectangle) Projection {
	forward := c.Target.Sub(c.Eye).Normalize()
	right := forward.Cross(cmp.Or(c.Up, Vec{0, 1, 0}))
	for _, up := range [2]Vec{{0, 0, forward[1]}, {0, 1, 0}} {
		if right.Len() < 1e-9 {
			right = forward.Cross(up)
		}
	}
	right = right.Normalize()
	return Projection{
		Eye: c.Eye, Right: right, Up: right.Cross(forward), Forward: forward,
		Centre: Point{float64(bounds.Min.X+bounds.Max.X) / 2, float64(bounds.Min.Y+bounds.Max.Y) / 2},
		Focal:  float64(bounds.Dy()) / 2 / math.Tan(cmp.Or(c.FieldOfView, 0.9)/2),
	}
}

// ToScreen returns where a position shows. If depth is not positive, it is behind the camera.
func (p *Projection) ToScreen(position Vec) (pixel Point, depth float64) {
	from := position.Sub(p.Eye)
	depth = from.Dot(p.Forward)
	return p.Centre.Add(Point{from.Dot(p.Right), -from.Dot(p.Up)}.Mul(p.Focal / depth)), depth
}

// ToWorld undoes ToScreen.
func (p *Projection) ToWorld(pixel Point, depth float64) Vec {
	return p.Eye.Add(p.Ray(pixel).Mul(depth))
}

// Ray returns the direction from the eye through a pixel, as long as it takes to gain a depth of one.
func (p *Projection) Ray(pixel Point) Vec {
	off := pixel.Sub(p.Centre).Mul(1 / p.Focal)
	return p.Forward.Add(p.Right.Mul(off[0])).Sub(p.Up.Mul(off[1]))
}
