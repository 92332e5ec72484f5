package geom_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
)

// tenths are often level with one another, which is where separating axes go wrong.
func tenths(t *rapid.T, name string, least, most int) float64 {
	return float64(rapid.IntRange(least, most).Draw(t, name)) / 10
}

func drawPoint(t *rapid.T, name string, reach int) geom.Point {
	return geom.Pt(tenths(t, name+".x", -reach, reach), tenths(t, name+".y", -reach, reach))
}

// drawMeeting returns a rectangle, and a wall that has the origin on its free side.
func drawMeeting(t *rapid.T) (geom.Rectangle, geom.Wall) {
	r := geom.Rectangle{Half: geom.Pt(tenths(t, "length", 1, 20), tenths(t, "breadth", 1, 20)), Axis: geom.Heading(tenths(t, "heading", 0, 63))}
	middle, along := drawPoint(t, "middle", 30), geom.Heading(tenths(t, "bearing", 0, 63)).Mul(tenths(t, "half", 1, 40))
	wall := geom.Wall{Segment: geom.Segment{A: middle.Sub(along), B: middle.Add(along)}}
	if wall.Out = wall.Normal(); wall.Out.Dot(middle) > 0 {
		wall.Out = wall.Out.Mul(-1)
	}
	return r, wall
}

// cuts clips the wall to the rectangle, grown by a margin, in the rectangle's own axes.
func cuts(r geom.Rectangle, centre geom.Point, wall geom.Wall, margin float64) bool {
	local := geom.Along(r.Axis, centre).Inverse()
	_, inside := geom.Box{Min: r.Half.Mul(-1), Max: r.Half}.Grow(margin).Clip(geom.Segment{A: local.Apply(wall.A), B: local.Apply(wall.B)})
	return inside
}

func TestRectangleReachesAsFarAsItsCorners(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, wall := drawMeeting(t)
		farthest := 0.0
		for _, corner := range (geom.Box{}).Grow(1).Corners() {
			farthest = max(farthest, r.At(corner.X, corner.Y).Dot(wall.Out))
		}
		expect.Near(t, "reach", r.Reach(wall.Out), farthest, 1e-12)
	})
}

func TestOverlapIsAShortWayOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, wall := drawMeeting(t)
		out, depth := r.Overlap(geom.Point{}, &wall)
		if depth <= 0 {
			expect.Equal(t, "a clear one is cut", cuts(r, geom.Point{}, wall, -1e-9), false)
			return
		}
		expect.Equal(t, "it is cut", cuts(r, geom.Point{}, wall, 1e-9), true)
		expect.Equal(t, "it is cut once it is out", cuts(r, out.Mul(depth), wall, -1e-9), false)
		expect.Over(t, "the way out along the wall's normal", out.Dot(wall.Out), -1e-6)
		expect.Equal(t, "it is cut just short of there", cuts(r, out.Mul(0.999*depth), wall, 1e-9), true)
		expect.Equal(t, "it is cut as far straight out", cuts(r, wall.Out.Mul(0.999*depth), wall, 1e-9), true)
	})
}

func TestSweepStopsAtTheFirstTouch(t *testing.T) {
	const slack, steps = 1e-4, 200
	rapid.Check(t, func(t *rapid.T) {
		r, wall := drawMeeting(t)
		move := wall.At(0.5).Add(drawPoint(t, "aim", 30))
		share, normal, meets := r.Sweep(geom.Point{}, move, &wall, slack)
		if cuts(r, geom.Point{}, wall, 2*slack) {
			out, depth := r.Overlap(geom.Point{}, &wall)
			if depth > 2*slack && move.Dot(out) < -1e-6 {
				expect.Equal(t, "one that is in the wall is kept from going deeper", meets && share == 0, true)
			}
			return
		}
		if meets {
			expect.Equal(t, "it touches where it stops", cuts(r, move.Mul(share), wall, 2*slack), true)
			expect.Under(t, "the move along the normal", move.Dot(normal), 0)
		} else {
			share = 1
		}
		for step := range steps + 1 {
			expect.Equal(t, "it is cut on the way", cuts(r, move.Mul(share*float64(step)/steps), wall, -2*slack), false)
		}
	})
}
