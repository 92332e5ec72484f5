package geom

// Affine maps (x, y) to X·x + Y·y + Origin. Its columns are points, which is how shaders take it.
type Affine struct{ X, Y, Origin Point }

// Identity returns the map that changes nothing.
func Identity() Affine { return Scale(1) }

// ScaleAxes returns the map that multiplies each axis by its own factor.
func ScaleAxes(by Point) Affine { return Affine{X: Pt(by.X, 0), Y: Pt(0, by.Y)} }

// Along returns the map that takes +X to a unit vector, and the origin to a point.
func Along(direction, origin Point) Affine {
	return Affine{direction, Pt(-direction.Y, direction.X), origin}
}

// Scale returns the map that multiplies by s.
func Scale(s float64) Affine { return Affine{X: Pt(s, 0), Y: Pt(0, s)} }

// Rotate returns the map that rotates by an angle in radians from +X towards +Y.
func Rotate(angle float64) Affine { return Along(Heading(angle), Point{}) }

// Translate returns the map that adds by.
func Translate(by Point) Affine { return Affine{Pt(1, 0), Pt(0, 1), by} }

// Apply maps a position.
func (a Affine) Apply(p Point) Point { return a.Direction(p).Add(a.Origin) }

// Direction maps a difference of positions.
func (a Affine) Direction(p Point) Point { return a.X.Mul(p.X).Add(a.Y.Mul(p.Y)) }

// Then returns the map that applies a and then b.
func (a Affine) Then(b Affine) Affine {
	return Affine{b.Direction(a.X), b.Direction(a.Y), b.Apply(a.Origin)}
}

// Inverse returns the map that undoes a, which must not be singular.
func (a Affine) Inverse() Affine {
	scale := 1 / a.X.Cross(a.Y)
	inverse := Affine{X: Pt(a.Y.Y, -a.X.Y).Mul(scale), Y: Pt(-a.Y.X, a.X.X).Mul(scale)}
	inverse.Origin = inverse.Direction(a.Origin).Mul(-1)
	return inverse
}

// Stretch returns the longer of the images of the two unit axes.
func (a Affine) Stretch() float64 { return max(a.X.Len(), a.Y.Len()) }

// Cover returns the smallest box that holds the image of a finite box.
func (a Affine) Cover(b Box) Box {
	return Around(a.Apply(b.Min), a.Apply(b.Max), a.Apply(Pt(b.Min.X, b.Max.Y)), a.Apply(Pt(b.Max.X, b.Min.Y)))
}
