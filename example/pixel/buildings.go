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

// paintJetty paints its planks, and the roof on posts at its end.
func (s *sheet) paintJetty() {
	deck := Jetty()
	s.fill(deck.Inset(-1), outline)
	s.paint(deck, func(x, y int) ink {
		switch down := y - deck.Min.Y; {
		case down%4 == 3 || y >= deck.Max.Y-2 || down%4 == 1 && (x == deck.Min.X+1 || x == deck.Max.X-2):
			return woodShade
		case y > deck.Max.Y-26 && y < deck.Max.Y-12 || luck(x/5, y) < 0.2:
			return wood
		}
		return woodLight
	})
	for _, x := range [2]int{deck.Min.X - 2, deck.Max.X - 1} {
		s.fill(image.Rect(x-1, deck.Max.Y-28, x+4, deck.Max.Y+4), outline)
		s.fill(image.Rect(x, deck.Max.Y-28, x+3, deck.Max.Y+3), wood)
		s.fill(image.Rect(x, deck.Max.Y-22, x+1, deck.Max.Y+2), woodLight)
	}
	s.stamp(lantern(), image.Pt(deck.Min.X+10, deck.Max.Y-15))
	s.paintRoof(image.Rect(deck.Min.X-9, deck.Max.Y-39, deck.Max.X+9, deck.Max.Y-25), [3]ink{tileLight, tile, tileShade})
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
