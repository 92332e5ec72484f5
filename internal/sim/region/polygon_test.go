package region

import (
	"testing"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
)

// A rectangle takes a short cut, which must not move a point on its edge to the other side.
func TestARectangleHoldsWhatItsOutlineDoes(t *testing.T) {
	rectangle := NewRectangle(geom.Pt(-1, 2), geom.Pt(3, 2))
	outline := NewPolygon(rectangle.Loops())
	for y := 1.0; y <= 5; y += 0.5 {
		for x := -2.0; x <= 3; x += 0.5 {
			expect.Equal(t, "pool", rectangle.PoolAt(geom.Pt(x, y)), outline.PoolAt(geom.Pt(x, y)))
		}
	}
}
