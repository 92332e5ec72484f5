package editor

import (
	"image/color"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/scene"
)

type handleLook int

const (
	corner    handleLook = iota // a point of a polygon, or an end of a fall
	sizer                       // on the bounds
	insertion                   // halfway along an edge
	lifter                      // changes the height, in 3D
)

// handle is something of the chosen item to drag.
type handle struct {
	look       handleLook
	at, anchor components.Vec // where it is drawn, and the position that it moves
	status     string
	point      *vertex
	// drag works from the item as it was when the handle was made, so that a drag gathers no error.
	drag func(s *scene.Scene, to components.Vec)
}

// handles returns the chosen item's, those that win a tie first.
func (e *Editor) handles() (all []handle) {
	it := e.chosen
	switch {
	case it.kind == nothing:
		return nil
	case it.kind == fall:
		all = e.fallHandles(it)
	case it.kind == lamp:
		all = append(all, e.radiusHandle(it))
	case it.kind.hasShape() && e.figureOf(it).form == polygon:
		all = append(e.pointHandles(it), e.sizeHandles(it, 14)...)
	case it.kind.hasShape() && e.figureOf(it).form == rectangle:
		all = e.sizeHandles(it, 0)
	}
	if extent := e.extentOf(it); e.camera.in3D() && it.kind != spring && len(extent) > 0 {
		lift := e.bodyHandle(it)
		lift.look, lift.at = lifter, e.camera.join(boxAround(extent...).centre(), e.placementOf(it).up+e.heightOf(it))
		lift.at[1] += lifterPixels * e.camera.pixelAt(lift.at)
		all = append(all, lift)
	}
	return all
}

const lifterPixels = 44

func (e *Editor) handleUnderPointer() (found handle, near bool) {
	nearest := 8.0
	for _, h := range e.handles() {
		pixel, visible := e.camera.project(h.at)
		if gap := pixel.Sub(e.in.cursor()).Len(); visible && gap < nearest {
			nearest, found, near = gap, h, true
		}
	}
	return found, near
}

// bodyHandle moves the whole item. A shape's anchor is its corner, which is what should snap.
func (e *Editor) bodyHandle(it item) handle {
	place, start := e.placementOf(it), *it.in(e.scene).position
	anchor := e.camera.join(place.origin, place.up)
	if it.kind.hasShape() {
		anchor = e.camera.join(place.toMap(e.figureOf(it).bounds.low), place.up)
	}
	return handle{at: anchor, anchor: anchor, status: "moved", drag: func(s *scene.Scene, to components.Vec) {
		it.moveTo(s, tidyVec(start.Add(to.Sub(anchor))))
	}}
}

// shapeHandle is one at a point of a shape, whose drag makes another shape.
func (e *Editor) shapeHandle(it item, local components.Point, reshaped func(to components.Point) components.Shape) handle {
	place := e.placementOf(it)
	at := e.camera.join(place.toMap(local), place.up)
	return handle{at: at, anchor: at, drag: func(s *scene.Scene, to components.Vec) {
		onMap, _ := e.camera.split(to)
		it.reshape(s, reshaped(tidyPoint(place.toLocal(onMap))))
	}}
}

// sizeHandles are at the corners and sides of the bounds, drawn so many pixels out.
func (e *Editor) sizeHandles(it item, out float64) (all []handle) {
	f, place := e.figureOf(it), e.placementOf(it)
	pixel := e.camera.pixelAt(e.camera.join(place.toMap(f.bounds.centre()), place.up))
	for _, share := range []components.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}} {
		h := e.shapeHandle(it, f.bounds.at(share), func(to components.Point) components.Shape {
			b := f.bounds
			for axis, side := range share {
				least := min(slack*pixel, f.bounds.size()[axis])
				switch side {
				case 0:
					b.low[axis] = min(to[axis], b.high[axis]-least)
				case 1:
					b.high[axis] = max(to[axis], b.low[axis]+least)
				}
			}
			return f.fitted(b)
		})
		h.look, h.status, h.at = sizer, "resized", e.camera.join(place.toMap(f.bounds.grown(out*pixel).at(share)), place.up)
		all = append(all, h)
	}
	return all
}

// pointHandles leaves out the points that are out of sight, and the middles of edges too short to have room.
func (e *Editor) pointHandles(it item) (all []handle) {
	const shortest = 24 // pixels
	f, place := e.figureOf(it), e.placementOf(it)
	window := box{high: pointOf(e.size)}
	pixelOf := func(local components.Point) (components.Point, bool) {
		pixel, visible := e.camera.project(e.camera.join(place.toMap(local), place.up))
		return pixel, visible && boxAround(window.low, window.high, pixel) == window
	}
	for l, loop := range f.loops {
		for i, point := range loop {
			pixel, inSight := pixelOf(point)
			if inSight {
				h := e.shapeHandle(it, point, func(to components.Point) components.Shape { return f.spliced(l, i, i+1, to) })
				h.status, h.point = "moved a point", &vertex{l, i}
				all = append(all, h)
			}
			middle := point.Add(loop[(i+1)%len(loop)]).Mul(0.5)
			if halfway, inSight := pixelOf(middle); inSight && halfway.Sub(pixel).Len() >= shortest/2 {
				h := e.shapeHandle(it, middle, func(to components.Point) components.Shape { return f.spliced(l, i+1, i+1, to) })
				h.look, h.status, h.point = insertion, "moved a point", &vertex{l, i + 1}
				all = append(all, h)
			}
		}
	}
	return all
}

func (e *Editor) fallHandles(it item) []handle {
	lip, foot, ends := e.fallFrame(it)
	widen := func(s *scene.Scene, to components.Vec) {
		across := ends[1].Sub(lip).Normalize()
		s.Waterfalls[it.index].Width = tidy(max(2*math.Abs(across.Dot(to.Sub(lip))), 0.1*e.metre()))
	}
	return []handle{
		{at: lip, anchor: lip, status: "moved the lip", drag: func(s *scene.Scene, to components.Vec) { s.Waterfalls[it.index].Lip = tidyVec(to) }},
		{at: foot, anchor: foot, status: "moved the foot", drag: func(s *scene.Scene, to components.Vec) { s.Waterfalls[it.index].Foot = tidyVec(to) }},
		{look: sizer, at: ends[0], anchor: ends[0], status: "set Width", drag: widen},
		{look: sizer, at: ends[1], anchor: ends[1], status: "set Width", drag: widen},
	}
}

func (e *Editor) radiusHandle(it item) handle {
	l := e.scene.Lamps[it.index]
	rim := l.Position.Add(components.Vec{l.Radius * e.metre()})
	return handle{look: sizer, at: rim, anchor: rim, status: "set Radius", drag: func(s *scene.Scene, to components.Vec) {
		s.Lamps[it.index].Radius = max(rounded(to.Sub(l.Position).Len()/e.metre(), 0.01), 0.1)
	}}
}

func handleColor(chosen bool) color.RGBA {
	if chosen {
		return hud.Gold()
	}
	return gray(255)
}

func (h *handle) draw(e *Editor, p *pen, chosen bool) {
	pixel, visible := e.camera.project(h.at)
	switch {
	case !visible:
	case h.look == sizer:
		p.square(pixel, 4, handleColor(chosen))
	case h.look == insertion:
		p.dot(pixel, 2, hud.Gold())
	case h.look == lifter:
		p.line(pixel, pixel.Add(components.Point{0, lifterPixels}), gray(255))
		p.line(pixel, pixel.Add(components.Point{-6, 9}), gray(255))
		p.line(pixel, pixel.Add(components.Point{6, 9}), gray(255))
		p.dot(pixel, 3, gray(255))
	default:
		p.dot(pixel, 4, handleColor(chosen))
	}
}
