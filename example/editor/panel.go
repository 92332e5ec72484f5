package editor

import "image"

type tab int

const (
	itemTab tab = iota
	lookTab
	seaTab
	skyTab
	sunTab
)

func (t tab) String() string { return [...]string{"Item", "Look", "Sea", "Sky", "Sun"}[t] }

// panelWidth is in pixels.
const panelWidth = 256

// panel is the tabs and the fields at the right.
type panel struct {
	tab    tab
	water  int    // that was last chosen
	color  string // the name of the one whose channels are open
	scroll int    // pixels
	box    image.Rectangle
}

func (p *panel) scrollBy(in input) {
	if in.At.In(p.box) {
		p.scroll -= int(in.wheel * 2 * rowHeight)
	}
}

// editedWater returns the one that the Look and Sea tabs are of. There must be one.
func (e *Editor) editedWater() int {
	if e.chosen.kind == water {
		return e.chosen.index
	}
	return min(e.panel.water, len(e.scene.Waters)-1)
}

func (e *Editor) layOutPanel(box image.Rectangle) {
	p := &e.panel
	p.box = box
	e.add(widget{look: plate, box: box})
	r := rows{Editor: e, left: box.Min.X + margin, right: box.Max.X - margin - 2*gap, y: box.Min.Y + 2*gap}
	var tabs []widget
	for t := range sunTab + 1 {
		tabs = append(tabs, widget{label: t.String(), chosen: t == p.tab, press: func() {
			p.tab, p.scroll = t, 0
			e.say(t.String())
		}})
	}
	r.buttons(len(tabs), tabs...)
	window, first := image.Rect(box.Min.X, r.y+margin, box.Max.X, box.Max.Y-gap), len(e.widgets)
	r.y = window.Min.Y
	[...]func(){r.itemFields, r.lookFields, r.seaFields, r.skyFields, r.sunFields}[p.tab]()
	e.scrollRows(first, window, r.y-window.Min.Y)
}

// scrollRows moves the widgets from first on, drops those that leave a window, and adds a bar if any can.
func (e *Editor) scrollRows(first int, window image.Rectangle, height int) {
	p, spare := &e.panel, max(height-window.Dy(), 0)
	p.scroll = min(max(p.scroll, 0), spare)
	kept := e.widgets[:first]
	for _, w := range e.widgets[first:] {
		if w.box = w.box.Sub(image.Pt(0, p.scroll)); w.box.In(window) {
			kept = append(kept, w)
		}
	}
	if e.widgets = kept; spare == 0 || window.Empty() {
		return
	}
	drag := func() { p.scroll = (e.in.At.Y-window.Min.Y)*height/window.Dy() - window.Dy()/2 }
	track := image.Rect(window.Max.X-7, window.Min.Y, window.Max.X-2, window.Max.Y)
	seen := image.Rect(track.Min.X, p.scroll*window.Dy()/height, track.Max.X, (p.scroll+window.Dy())*window.Dy()/height)
	e.add(widget{look: note, box: track, slide: drag})
	e.add(widget{look: thumb, box: seen.Add(image.Pt(0, window.Min.Y)), slide: drag})
}
