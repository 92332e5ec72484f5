package editor

import (
	"fmt"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

// kind is one of a scene's lists. They are in the order of drawing, so the last is the first to be picked.
type kind int

const (
	nothing kind = iota
	water
	solid
	shelter
	fall
	spring
	lamp
)

func (k kind) String() string {
	return [...]string{"nothing", "water", "solid", "shelter", "fall", "spring", "lamp"}[k]
}

func (k kind) count(s *scene.Scene) int {
	return [...]int{0, len(s.Waters), len(s.Solids), len(s.Shelters), len(s.Waterfalls), len(s.Springs), len(s.Lamps)}[k]
}

func (k kind) last(s *scene.Scene) item { return item{k, k.count(s) - 1} }

func (k kind) hasShape() bool { return k == water || k == solid || k == shelter }

// item is one component of a scene. The zero item is none.
type item struct {
	kind  kind
	index int
}

func (it item) String() string { return fmt.Sprint(it.kind, " ", it.index+1) }

// itemsOf lists them from the bottom to the top.
func itemsOf(s *scene.Scene) (items []item) {
	for k := water; k <= lamp; k++ {
		for i := range k.count(s) {
			items = append(items, item{k, i})
		}
	}
	return items
}

// parts points to what kinds have in common. One that a kind lacks is nil.
type parts struct {
	position        *components.Vec // of a fall, its lip
	shape           *components.Shape
	heading, height *float64
}

func (it item) in(s *scene.Scene) parts {
	switch it.kind {
	case water:
		return parts{position: &s.Waters[it.index].Position, shape: &s.Waters[it.index].Shape}
	case solid:
		c := &s.Solids[it.index]
		return parts{&c.Position, &c.Shape, &c.Heading, &c.Height}
	case shelter:
		c := &s.Shelters[it.index]
		return parts{&c.Position, &c.Shape, &c.Heading, &c.Height}
	case fall:
		return parts{position: &s.Waterfalls[it.index].Lip}
	case spring:
		return parts{position: &s.Springs[it.index].Position}
	case lamp:
		return parts{position: &s.Lamps[it.index].Position}
	}
	return parts{}
}

func (it item) moveTo(s *scene.Scene, to components.Vec) {
	position := it.in(s).position
	if it.kind == fall {
		foot := &s.Waterfalls[it.index].Foot
		*foot = tidyVec(foot.Add(to.Sub(*position)))
	}
	*position = to
}

func (it item) reshape(s *scene.Scene, shape components.Shape) {
	*it.in(s).shape = shape
	it.startAfresh(s)
}

// startAfresh drops a captured water's contents, which would hide an edit to how it starts.
func (it item) startAfresh(s *scene.Scene) {
	if it.kind == water {
		s.Waters[it.index].Contents = components.Contents{}
	}
}

// repeat has the list hold the item so many times: none to remove it, or two to copy it.
func (it item) repeat(s *scene.Scene, times int) {
	switch it.kind {
	case water:
		repeatAt(&s.Waters, it.index, times)
	case solid:
		repeatAt(&s.Solids, it.index, times)
	case shelter:
		repeatAt(&s.Shelters, it.index, times)
	case fall:
		repeatAt(&s.Waterfalls, it.index, times)
	case spring:
		repeatAt(&s.Springs, it.index, times)
	case lamp:
		repeatAt(&s.Lamps, it.index, times)
	}
}

func repeatAt[T any](list *[]T, index, times int) {
	*list = slices.Replace(*list, index, index+1, slices.Repeat((*list)[index:index+1], times)...)
}

// placementOf has the height at which the item's outline lies: for a water, its surface.
func (e *Editor) placementOf(it item) (p placement) {
	own := it.in(e.scene)
	p.origin, p.up = e.camera.split(*own.position)
	if own.heading != nil {
		p.heading = *own.heading
	}
	if it.kind == water {
		p.up += e.scene.Waters[it.index].Level * e.metre()
	}
	return p
}

// heightOf is how tall the item is drawn.
func (e *Editor) heightOf(it item) float64 {
	const endless = 1.5 // metres
	switch height := it.in(e.scene).height; {
	case height == nil || !e.camera.in3D():
		return 0
	case *height == 0:
		return endless * e.metre()
	default:
		return *height
	}
}

func (e *Editor) figureOf(it item) *figure { return e.survey.figure(e.scene, *it.in(e.scene).shape) }

// holds reports whether an item's shape has a point of the map in it.
func (e *Editor) holds(it item, onMap components.Point) bool {
	f, local := e.figureOf(it), e.placementOf(it).toLocal(onMap)
	if f.form == endless {
		return !e.camera.sideOn() || local[1] >= 0
	}
	if f.open && (!e.camera.sideOn() || local[1] >= f.bounds.low[1]) { // its outermost cells carry on
		const inside = 1e-6
		share := f.bounds.share(local)
		local = f.bounds.at(components.Point{min(max(share[0], inside), 1-inside), min(max(share[1], inside), 1-inside)})
	}
	return f.holds(local)
}

// shows reports whether an item is drawn at a pixel.
func (e *Editor) shows(it item, pixel components.Point) bool {
	if it.kind == fall {
		lip, foot, ends := e.fallFrame(it)
		return e.nearSegment(pixel, lip, foot) || e.nearSegment(pixel, ends[0], ends[1])
	}
	if at := *it.in(e.scene).position; !it.kind.hasShape() {
		return e.nearSegment(pixel, at, at)
	}
	const cuts = 4 // through a prism, in place of its sides
	for i := range cuts + 1 {
		onMap, hit := e.camera.pick(pixel, e.placementOf(it).up+e.heightOf(it)*float64(i)/cuts)
		if hit && e.holds(it, onMap) {
			return true
		}
	}
	return false
}

func (e *Editor) nearSegment(pixel components.Point, a, b components.Vec) bool {
	from, seesFrom := e.camera.project(a)
	to, seesTo := e.camera.project(b)
	return seesFrom && seesTo && distanceToSegment(pixel, from, to) <= markRadius+2
}

// topmost returns the last item that passes a test, or none.
func (e *Editor) topmost(passes func(item) bool) item {
	for _, it := range slices.Backward(itemsOf(e.scene)) {
		if passes(it) {
			return it
		}
	}
	return item{}
}

// extentOf returns points of the map that span an item. An endless one has none.
func (e *Editor) extentOf(it item) (points []components.Point) {
	place := e.placementOf(it)
	if it.kind == fall {
		foot, _ := e.camera.split(e.scene.Waterfalls[it.index].Foot)
		return []components.Point{place.origin, foot}
	}
	if !it.kind.hasShape() {
		return []components.Point{place.origin}
	}
	if f := e.figureOf(it); f.form != endless {
		for _, corner := range f.bounds.corners() {
			points = append(points, place.toMap(corner))
		}
	}
	return points
}

// frameScene has the camera look at the chosen item, or else at all of them.
func (e *Editor) frameScene() {
	e.framed = true
	var points []components.Point
	items, up := itemsOf(e.scene), 0.0
	if e.chosen.kind != nothing {
		items = []item{e.chosen}
	}
	for _, it := range items {
		points, up = append(points, e.extentOf(it)...), up+e.placementOf(it).up/float64(len(items))
	}
	switch {
	case len(points) > 0:
		e.camera.frame(boxAround(points...).grown(e.metre()), up, e.canvas)
	case !e.camera.in3D():
		e.camera.corner, e.camera.zoom = pointOf(e.canvas.Min).Mul(-1), 1
	case len(e.scene.Waters)+len(e.scene.Lightning)+len(e.scene.Storms)+len(e.scene.CloudSeas) == 0:
		e.camera.frame(box{}, 0, e.canvas)
	default: // seas and skies are seen best towards the horizon
		e.camera = newCamera(e.scene.Space)
	}
}
