package pixel

import "image"

func (s *sheet) paintHouse(h *house) {
	walls := h.walls
	s.shade(image.Pt(walls.Max.X-6, walls.Max.Y-8), image.Pt(15, 10))
	s.fill(walls.Inset(-1), outline)
	s.paint(walls, func(x, y int) ink {
		across, down, up := x-walls.Min.X, y-walls.Min.Y, walls.Max.Y-1-y
		switch post := across*len(h.front)%(walls.Dx()-2) < 2*len(h.front); {
		case up < 5 && ((across+up/3*3)%6 == 0 || up == 2):
			return stoneShade
		case up < 5:
			return stone
		case (post || up == 5) && down < 6:
			return woodShade
		case post || up == 5:
			return wood
		case down < 6:
			return plasterDim
		}
		return plaster
	})
	for i, part := range h.front {
		if part == 'd' {
			s.stamp(door(), image.Pt(h.bay(i), walls.Max.Y+2))
		} else {
			s.stamp(window(), image.Pt(h.bay(i), walls.Max.Y-6))
		}
	}
	s.paintRoof(image.Rect(walls.Min.X-5, walls.Min.Y-27, walls.Max.X+5, walls.Min.Y+3), h.roof)
	s.stamp(chimney(), image.Pt(walls.Max.X-13, walls.Min.Y-17))
}

// paintRoof lays rows of scalloped tiles on a hipped roof.
func (s *sheet) paintRoof(box image.Rectangle, inks [3]ink) {
	s.paint(box, func(x, y int) ink {
		down, up := y-box.Min.Y, box.Max.Y-1-y
		inset := min(x-box.Min.X, box.Max.X-1-x) - up/3
		row, across := up/4, (x+up/4*3)%6
		switch {
		case inset < 0:
			return none
		case inset == 0 || down == 0 || up == 0:
			return outline
		case down < 3 || inset == 1 && x < box.Min.X+box.Dx()/2:
			return inks[0]
		case down == 3 || inset == 1 || up%4 == 1 && (across == 0 || across == 5 || row == 0) || up%4 == 0 && across > 0 && across < 5:
			return inks[2]
		case up%4 != 1 && across > 0 && across < 4 && luck((x+row*3)/6, row) > 0.62:
			return inks[0]
		}
		return inks[1]
	})
}

// paintJetty paints its planks and piles, and the roof on posts that stands over its middle.
func (s *sheet) paintJetty() {
	deck := Jetty()
	for _, x := range [2]int{deck.Min.X + 2, deck.Max.X - 3} {
		s.stamp(written(`#wx# #wx# #xx# .##.`), image.Pt(x, deck.Max.Y+5))
	}
	s.paint(deck.Inset(-1), func(x, y int) ink {
		plank := (y - deck.Min.Y) / 4
		// No two planks end alike.
		inside := min(x-deck.Min.X+int(2*luck(plank, 8)), deck.Max.X-1-x+int(2*luck(plank, 9))) - 1
		switch {
		case inside < -1:
			return none
		case inside < 0 || y < deck.Min.Y || y == deck.Max.Y:
			return outline
		case (y-deck.Min.Y)%4 == 3 || y >= deck.Max.Y-2:
			return woodShade
		case y < shelterFoot-8 || luck(x/5, y) < 0.15:
			return wood
		}
		return woodLight
	})
	for _, x := range [2]int{deck.Min.X - 5, deck.Max.X + 5} {
		s.fill(image.Rect(x-2, shelterFoot-24, x+2, shelterFoot), outline)
		s.fill(image.Rect(x-1, shelterFoot-24, x+1, shelterFoot-1), wood)
		s.fill(image.Rect(x-1, shelterFoot-17, x, shelterFoot-1), woodLight)
	}
	s.stamp(lantern(), image.Pt(deck.Max.X+11, shelterFoot-11))
	s.paintRoof(image.Rect(deck.Min.X-13, shelterFoot-34, deck.Max.X+13, shelterFoot-20), [3]ink{tileLight, tile, tileShade})
}

// paintAllotment paints rows of cabbages in a box.
func (s *sheet) paintAllotment(box image.Rectangle) {
	s.paint(box, func(x, y int) ink {
		switch edge := min(x-box.Min.X, box.Max.X-1-x, y-box.Min.Y); {
		case float64(edge) < 2*luck(x/2, y/2):
			return none
		case (y-box.Min.Y)%7 > 4:
			return woodShade
		}
		return earth
	})
	for i := range 12 {
		if luck(i, 6) < 0.85 {
			s.stamp(written(`.kLLk. kLlLlk kllklk .kkkk.`), box.Min.Add(image.Pt(6+i%6*8+i/6*2, 6+i/6*7)))
		}
	}
}

func (s *sheet) paintLampPost(foot image.Point) {
	s.shade(foot.Add(image.Pt(2, 0)), image.Pt(5, 2))
	s.stamp(written(`.#t#. .#t#. .#t#. .#t#. .#t#. .#t#. .#t#. .#t#. .#t#. .#t#. #stu# #stu# #####`), foot)
	s.stamp(lantern(), foot.Sub(image.Pt(0, 13)))
}

func (s *sheet) paintFence(from image.Point, posts int) {
	for i := range posts {
		s.stamp(written(`.##..... #Ww#.... #Ww##### #WwWWWWW #Wwxxxxx #Ww#.... #Ww##### #Wwwwwww #wx#.... hhhh....`), from.Add(image.Pt(8*i, 0)))
	}
	s.stamp(written(`.##. #Ww# #Ww# #Ww# #Ww# #Ww# #Ww# #Ww# #wx# hhhh`), from.Add(image.Pt(8*posts-2, 0)))
}
