package pixel

import (
	"image"
	"math"
)

func wet(x, y int) bool { return InPond(x, y) || InStream(x, y) }

func (s *sheet) paintGround() {
	s.paint(s.bounds, func(x, y int) ink {
		if top, foot := cliffAt(x); y >= top && y < foot {
			if x >= FallX-FallWidth/2 && x < FallX+FallWidth/2 {
				return waterTile(y, 2*x)
			}
			return cliffInk(x, y-top, foot-y)
		}
		switch {
		case wet(x, y):
			return waterTile(x, y)
		case wet(x, y+1):
			return woodShade
		case wet(x, y+2) || wet(x, y+3):
			return earth
		case wet(x, y+4) || wet(x, y-1) || wet(x-1, y) || wet(x+1, y):
			return grassShade
		}
		return groundInk(x, y)
	})
	tufts := [...]*sheet{written(`h.h .h.`), written(`h...h .h.h. .hhh.`), written(`G.G .G.`), written(`.O. OyO .O. .h.`), written(`.o. oYo .o. .h.`)}
	for i := range 330 {
		at, tuft := image.Pt(int(Width*luck(i, 1)), int(Height*luck(i, 2))), tufts[int(math.Pow(luck(i, 3), 2.4)*float64(len(tufts)))]
		if s.isLawn(at.X-3, at.Y-4) && s.isLawn(at.X+3, at.Y-4) && s.isLawn(at.X-3, at.Y+1) && s.isLawn(at.X+3, at.Y+1) {
			s.stamp(tuft, at)
		}
	}
}

func (s *sheet) isLawn(x, y int) bool { return s.at(x, y) == grass || s.at(x, y) == grassLight }

// waterTile is the game's own water, which only the overlay style shows.
func waterTile(x, y int) ink {
	along := (x + y/8*7) % 16
	if along < 6 && y%8 == 3-min(along, 5-along)/2 {
		return waterLight
	}
	return water
}

// groundInk is the lawn, and the lane that runs past the doors and up between the houses.
func groundInk(x, y int) ink {
	ragged := 2.5 * noise(x, y, 3, 2)
	along := math.Abs(float64(y)-87-2*math.Sin(float64(x)/23)) + math.Max(float64(132-x), 0)/2
	up := math.Abs(float64(x)-213-4*math.Sin(float64(y)/17)) - 2 + math.Max(float64(y-88), 0)
	_, foot := cliffAt(x)
	switch lane := math.Min(along, up) + ragged; {
	case lane < 5 && luck(x/2, y) > 0.05:
		return pathLight
	case lane < 6.2:
		return path
	case y >= foot && y < foot+2+int(ragged):
		return grassShade
	case noise(x, y, 26, 13)+0.16*noise(x, y, 2, 3) > 0.74:
		return grassLight
	}
	return grass
}

// cliffInk is courses of rounded blocks under a fringe of grass, lit from the upper left.
func cliffInk(x, down, toFoot int) ink {
	fringe := int(4 * noise(x, 0, 2.3, 1) * luck(x/2, 5))
	switch {
	case down < fringe:
		return grass
	case down == fringe:
		return leafShade
	case down == fringe+1 || toFoot == 1:
		return stoneDark
	}
	column := (x + int(3*noise(0, down, 1, 6))) / 9
	across, rise := (x+int(3*noise(0, down, 1, 6)))%9, down+int(9*luck(column, 4))
	inBlock := rise % 9
	tones := [...]ink{stoneLight, stone, stoneShade, stoneDark}
	tone := 1
	switch {
	case across == 8 || inBlock == 8 || (across == 0 || across == 7) && inBlock%7 == 0:
		return stoneDark
	case inBlock < 2 && across < 6:
		tone = 0
	case across > 5 || inBlock > 5:
		tone = 2
	}
	if toFoot < 7 || luck(column, rise/9) < 0.3 {
		tone++
	}
	return tones[tone]
}
