package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// eachCellRound visits the cells within a reach of a point that no wall parts from it, with the metres to each.
func (s *Section) eachCellRound(at geom.Point, reach float64, height float32, visit func(c *cell, offset float64)) {
	var held *strip
	cellAt := func(number int) *cell {
		if held == nil || held.index != stripOf(number) {
			if held = s.stripAt(at.Y-s.Anchor.Y, stripOf(number), height); held == nil {
				return &s.run.dry
			}
			s.sound(held)
		}
		return &held.cells[number&(stripCells-1)]
	}
	// A point beside a wall may be nearest to a cell beyond it.
	middle := s.cellsTo(at.X)
	start := geom.Floor(middle + 0.5)
	if !cellAt(start).wet {
		start += int(math.Copysign(1, middle-float64(start)))
	}
	cells := min(reach/SectionCell, 8*stripCells)
	for number := start; float64(number) <= middle+cells; number++ {
		c := cellAt(number)
		if !c.wet || number > start && !c.joined {
			break
		}
		visit(c, (float64(number)-middle)*SectionCell)
	}
	for number := start - 1; float64(number) >= middle-cells && cellAt(number+1).joined && cellAt(number).wet; number-- {
		visit(cellAt(number), (float64(number)-middle)*SectionCell)
	}
}

// press bears on the surface for one step, with a head of water that falls away over a width. It whitens a share of it.
func (s *Section) press(at geom.Point, width, head, foam float64) {
	width = max(width, 1.2*SectionCell)
	s.tallest = max(s.tallest, min(math.Abs(head), tallestInSection))
	s.eachCellRound(at, 2*width, float32(math.Abs(head)), func(c *cell, offset float64) {
		left := max(1-offset*offset/(4*width*width), 0)
		left *= left
		// However many things press on one place, they sink it no deeper than the heaviest.
		bump := float32(head * left * left)
		if bump*c.pressure <= 0 {
			c.pressure += bump
		} else if bump*bump > c.pressure*c.pressure {
			c.pressure = bump
		}
		c.foam += float32(foam*left) * (1 - c.foam)
	})
}

func (s *Section) excite() {
	sift(&s.Splashes, func(splash *Splash) bool {
		// It opens a cavity, and what it pushes aside stands up round that.
		const width, depth, seconds = 0.25, 0.5, 0.16
		size := splash.size()
		steps, step := math.Ceil(seconds*math.Sqrt(max(size, 0.3))*stepRate), float64(s.step-stepAt(splash.Time))
		if step >= 0 && step < steps {
			head := depth * size * min(math.Sqrt(splash.Strength/0.8), 1) * math.Pi / 2 * math.Sin(math.Pi*(step+0.5)/steps)
			s.press(splash.At, width*size, head, (2*geom.Smoothstep(0.1, 2, splash.Strength)+splash.Churn)/steps)
		}
		return step+1 < steps
	})
	for i := range s.Strokes {
		s.stroke(&s.Strokes[i])
	}
	for i := range s.Shoves {
		shove := &s.Shoves[i]
		if at, moving := shove.at(s.step); moving {
			speed := geom.Clamp(shove.Speed, -4, 4)
			s.press(at, geom.Clamp(0.3*shove.Size, 0.2, 1), -0.1*speed*min(math.Sqrt(shove.Size), 1.5), 0.02*geom.Smoothstep(0.5, 3, math.Abs(speed)))
		}
	}
}

// stroke heaps the water before a hull, and leaves a hollow under it. A slow one paddles too.
func (s *Section) stroke(stroke *Stroke) {
	at, moving := stroke.at(s.step)
	if !moving {
		return
	}
	const paddlingRate = 8 // radians a second
	speed, width := min(stroke.Through.Len(), 8), geom.Clamp(0.8*stroke.Radius, 0.15, 3)
	paddling := 0.9 * math.Sin(geom.Wrap(paddlingRate*timeOf(s.step)+float64(stroke.Serial), 2*math.Pi)) * geom.Smoothstep(3, 1, speed)
	head := 0.21 * min(width, stroke.Radius+0.04) * math.Sqrt(speed) * stroke.Felt * (geom.Smoothstep(0.3, 1.2, speed) + paddling)
	s.press(at, width, head, 0.5*stroke.churn()*speed*timeStep/width)
}

// stampRing has the surface carry on from a ring's two fronts. One that has met a wall comes back from it.
func (s *Section) stampRing(source *Ring) {
	r := source.resolved(2 / SectionCell)
	r.Amplitude = geom.Clamp(r.Amplitude, -tallestInSection/2, tallestInSection/2)
	height, ahead := float32(math.Abs(r.Amplitude)), min(timeOf(s.step)-r.Time, slowMove)
	s.tallest = max(s.tallest, 2*float64(height))
	var left, right float64
	s.eachCellRound(r.Centre, r.reach(), height, func(_ *cell, offset float64) { left, right = min(left, offset), max(right, offset) })
	left, right = left-SectionCell/2, right+SectionCell/2
	period := 2 * (right - left)
	s.eachCellRound(r.Centre, r.reach(), height, func(c *cell, offset float64) {
		const mostEchoes = 4
		for _, image := range [2]float64{offset, 2*left - offset} {
			for _, side := range [2]float64{-1, 1} {
				nearest := math.Round((side*r.Radius - image) / period)
				spread := min(math.Floor(ringWidths*r.Width/period+0.5), mostEchoes)
				for echo := nearest - spread; echo <= nearest+spread; echo++ {
					if distance := side * (image + echo*period); distance > 0 && distance < r.reach() {
						c.now += float32(r.heightAt(distance, ahead))
						c.before += float32(r.heightAt(distance, ahead-timeStep))
					}
				}
			}
		}
	})
}
