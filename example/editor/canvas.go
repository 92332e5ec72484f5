package editor

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/plugin"
)

// markRadius is that of a spring's or a lamp's mark, in pixels.
const markRadius = 7

func rgb(r, g, b uint8) color.RGBA { return color.RGBA{R: r, G: g, B: b, A: 255} }

// drawGround stands in for what a game draws under its water.
func (e *Editor) drawGround(p *pen) {
	sand, tiles := rgb(214, 190, 140), rgb(56, 132, 200)
	switch eye, metre := e.camera.sight.Eye, e.metre(); {
	case e.camera.sideOn():
		e.view.DrawSky(p.screen)
	case e.camera.in3D():
		e.view.DrawSky(p.screen)
		if eye.Y() > 0 {
			p.convex(p.placed(placement{}, boxAround(components.Point{eye.X(), eye.Z()}).grown(1000*metre).corners()...), sand)
		}
	default:
		p.screen.Fill(sand)
	}
	e.drawGrid(p)
	for i, w := range e.scene.Waters {
		if it := (item{water, i}); w.Material.Style == components.StyleOverlay {
			p.fill(e.figureOf(it), e.placementOf(it), tiles)
		}
	}
}

// drawGrid has lines of the cells, or of a power of two of them where those would crowd.
func (e *Editor) drawGrid(p *pen) {
	middle := pointOf(e.size).Mul(0.5)
	centre, hit := e.camera.pick(middle, 0)
	if !hit {
		return
	}
	pixel := e.camera.pixelAt(e.camera.join(centre, 0))
	step := e.cell * math.Exp2(max(math.Ceil(math.Log2(14*pixel/e.cell)), 0))
	centre = roundedPoint(centre, step)
	lines := math.Ceil(max(middle[0], middle[1])*pixel/step) + 1
	for i := -lines; i <= lines; i++ {
		for _, half := range [2][2]components.Point{{{i, 0}, {0, lines}}, {{0, i}, {lines, 0}}} {
			ends := p.placed(placement{origin: centre}, half[0].Sub(half[1]).Mul(step), half[0].Add(half[1]).Mul(step))
			if from, to, visible := p.ends(ends[0], ends[1]); visible {
				p.stroke(from, to, 1, faded(gray(0), 0.07))
			}
		}
	}
}

// drawSolids stands in for the game's rock and roofs, of which Squall draws nothing.
func (e *Editor) drawSolids(p *pen) {
	for _, it := range itemsOf(e.scene) {
		if it.kind != solid && it.kind != shelter {
			continue
		}
		top, side, edge := faded(rgb(112, 104, 98), 0.92), faded(rgb(70, 64, 62), 0.6), rgb(44, 40, 38)
		if it.kind == shelter {
			top, side, edge = faded(rgb(200, 96, 64), 0.3), faded(rgb(200, 96, 64), 0.12), rgb(200, 96, 64)
		}
		f, place, height := e.figureOf(it), e.placementOf(it), e.heightOf(it)
		if rise := (components.Vec{0, height, 0}); height > 0 {
			for _, edge := range f.edges {
				foot := p.placed(place, edge[:]...)
				p.convex([]components.Vec{foot[0], foot[1], foot[1].Add(rise), foot[0].Add(rise)}, side)
			}
		}
		place.up += height
		p.fill(f, place, top)
		p.outline(f.edges, place, edge)
	}
}

func (e *Editor) drawWeather(screen *ebiten.Image) {
	// Only the weather is given it: with a depth, water over nothing would be bottomless.
	e.view.Depth = e.camera.emptyDepth(e.size)
	e.view.DrawWeather(screen)
	e.view.Depth = plugin.Depth{}
}

// drawMarks shows what has no shape, and outlines what is chosen.
func (e *Editor) drawMarks(p *pen) {
	for _, it := range itemsOf(e.scene) {
		switch ink := handleColor(it == e.chosen); {
		case it.kind == fall:
			lip, foot, ends := e.fallFrame(it)
			p.segment(ends[0], ends[1], ink)
			p.segment(lip, foot, faded(ink, 0.6))
		case !it.kind.hasShape():
			e.drawMark(p, it, ink)
		case it == e.chosen:
			f, place := e.figureOf(it), e.placementOf(it)
			if f.form == mask {
				p.outline(outlined(rectangle, f.bounds.corners()).edges, place, faded(ink, 0.4))
			}
			p.outline(f.edges, place, ink)
			if height := e.heightOf(it); height > 0 {
				place.up += height
				p.outline(f.edges, place, faded(ink, 0.6))
			}
		}
	}
}

func (e *Editor) drawMark(p *pen, it item, ink color.RGBA) {
	at := *it.in(e.scene).position
	pixel, visible := e.camera.project(at)
	if !visible {
		return
	}
	if it.kind == lamp {
		l := e.scene.Lamps[it.index]
		if it == e.chosen {
			p.outline(outlined(polygon, box{}.grown(l.Radius*e.metre()).oval()).edges, e.placementOf(it), faded(hud.Gold(), 0.7))
		}
		for i := range 8 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 4)
			ray := components.Point{cos, sin}
			p.line(pixel.Add(ray.Mul(markRadius+1)), pixel.Add(ray.Mul(markRadius+5)), ink)
		}
		p.dot(pixel, markRadius-2, faded(l.Color, 1))
		return
	}
	fill := rgb(24, 110, 200)
	if !e.flowsAt(at) && !e.lags() {
		fill = rgb(200, 50, 40)
	}
	p.dot(pixel, markRadius+1, ink)
	p.blot(pixel, markRadius-1, fill)
	p.stroke(pixel.Sub(components.Point{4, 0}), pixel.Add(components.Point{4, 0}), 2, color.White)
	if e.scene.Springs[it.index].Rate >= 0 {
		p.stroke(pixel.Sub(components.Point{0, 4}), pixel.Add(components.Point{0, 4}), 2, color.White)
	}
}
