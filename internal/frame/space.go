package frame

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
)

// Space converts between the game's vectors and points of the map with a height over it.
// Side-on, the map is the section itself, and nothing has height.
type Space components.Space

// SideOn reports whether the map is a vertical section.
func (s Space) SideOn() bool { return s.Axes == components.AxesSideOn }

// Split returns where v is on the map and how far above it.
func (s Space) Split(v components.Vec) (onMap geom.Point, up float64) {
	switch s.Axes {
	case components.AxesWorld3D:
		return geom.Pt(v[0], v[2]), v[1]
	case components.AxesSideOn:
		return geom.Pt(v[0], v[1]), 0
	default:
		return geom.Pt(v[0], v[1]), v[2]
	}
}

// Join undoes Split. Side-on, it takes up as a height over onMap.
func (s Space) Join(onMap geom.Point, up float64) components.Vec {
	switch s.Axes {
	case components.AxesWorld3D:
		return components.Vec{onMap.X, up, onMap.Y}
	case components.AxesSideOn:
		return components.Vec{onMap.X, onMap.Y - up, 0}
	default:
		return components.Vec{onMap.X, onMap.Y, up}
	}
}

// Metres converts a point from the game's units.
func (s Space) Metres(p geom.Point) geom.Point { return p.Mul(1 / s.UnitsPerMetre) }

// Upright converts a vector to metres along the ground's two axes and up, whatever the space.
// Side-on, the ground's second axis comes out of the screen.
func (s Space) Upright(v components.Vec) mgl64.Vec3 {
	switch s.Axes {
	case components.AxesWorld3D:
		v = mgl64.Vec3{v[0], v[2], v[1]}
	case components.AxesSideOn:
		v = mgl64.Vec3{v[0], v[2], -v[1]}
	case components.AxesTopDown:
	}
	return v.Mul(1 / s.UnitsPerMetre)
}

// FromUpright undoes Upright.
func (s Space) FromUpright(v mgl64.Vec3) components.Vec {
	if s.SideOn() {
		return components.Vec{v[0], -v[2], v[1]}.Mul(s.UnitsPerMetre)
	}
	return s.Join(geom.Pt(v[0], v[1]), v[2]).Mul(s.UnitsPerMetre)
}
