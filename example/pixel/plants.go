package pixel

import (
	"image"
	"math"

	"github.com/squall/squall/example/art"
)

// crown returns clumps of leaves, lit from the upper left and outlined.
func crown(radius, seed int) *sheet {
	s, size := newSheet(image.Pt(2*radius+6, 2*radius+4)), float64(radius)
	middle := art.Point{size + 3, size + 2}
	const clumps = 11
	for i := range clumps {
		// A spiral from the rim inwards, so the nearer clumps come last.
		out := 0.62 * size * math.Sqrt(1-float64(i)/clumps)
		centre := middle.Add(art.Heading(2.4*float64(i) + float64(seed)).Mul(out))
		reach := size * (0.4 + 0.08*luck(i, seed))
		s.paint(s.bounds, func(x, y int) ink {
			at := art.Point{float64(x), float64(y)}
			offset, jagged := at.Sub(centre).Mul(1/reach), noise(x+seed*9, y, 1.7, 1.7)-0.5
			light := -0.45*offset[0] - 0.8*offset[1] - 0.55*at.Sub(middle).Dot(art.Point{0.4, 0.9})/size + 0.8*jagged
			switch {
			case offset.Len()+0.3*jagged > 1:
				return none
			case light > 0.42:
				return leafLight
			case light > -0.42:
				return leaf
			}
			return leafShade
		})
	}
	outlined := newSheet(s.bounds.Size())
	outlined.paint(s.bounds, func(x, y int) ink {
		switch {
		case s.at(x, y) != none:
			return s.at(x, y)
		case s.at(x, y-1) != none || s.at(x-1, y) != none:
			return outline
		case s.at(x, y+1) != none || s.at(x+1, y) != none:
			return leafShade
		}
		return none
	})
	return outlined
}

// paintTree stands one on the sheet, and casts its shadow on the ground.
func (s *sheet) paintTree(ground *sheet, foot image.Point, radius int) {
	ground.shade(foot.Add(image.Pt(3, -1)), image.Pt(radius, radius/3+1))
	s.stamp(written(`.#wxx#. .#wxx#. .#wxx#. .#wxx#. .#Wwx#. .#Wwx#. .#Wwx#. .#Wwx#. #Wwwxx# #w#x#x#`), foot)
	s.stamp(crown(radius, foot.X), foot.Sub(image.Pt(0, 4)))
}

func (s *sheet) paintBush(foot image.Point) {
	s.shade(foot.Add(image.Pt(1, -2)), image.Pt(8, 3))
	s.stamp(crown(6, foot.Y), foot)
}
