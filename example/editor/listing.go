package editor

import (
	"fmt"
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

func (e *Editor) printCommand() command {
	return command{name: "Print", tip: "write the Go to the terminal, to copy it from there", key: ebiten.KeyC, chord: true, do: e.printGo}
}

// printGo stands in for a clipboard, which the engine lacks.
func (e *Editor) printGo() {
	if len(e.scene.Waters) == 0 {
		e.warn("there is no water, and so no material to print")
		return
	}
	_, err := fmt.Fprintln(e.out, goFor(e.scene.Waters[e.editedWater()].Material))
	e.say("printed the Go: copy it from the terminal")
	e.report(err)
}

// layOutGo shows the Go for the material of the Look tab, in a corner of the canvas.
func (e *Editor) layOutGo() {
	if e.panel.tab != lookTab || len(e.scene.Waters) == 0 {
		return
	}
	source := strings.ReplaceAll(goFor(e.scene.Waters[e.editedWater()].Material), "\t", "    ")
	lines := strings.Split(strings.TrimSpace(source), "\n")
	if most := max(e.canvas.Dy()/2/lineHeight, 2); len(lines) > most {
		lines = append(lines[:most-1], fmt.Sprintf("// and %d more lines: Print has them all", len(lines)-most+1))
	}
	source = strings.Join(lines, "\n")
	const printWidth = 48
	size := image.Pt(min(e.mono.Measure(source, 1).X, e.canvas.Dx()-printWidth-6*margin), max(len(lines)*lineHeight, rowHeight))
	text := image.Rect(0, -size.Y, size.X, 0).Add(image.Pt(2*margin, e.canvas.Max.Y-2*margin))
	printer := e.printCommand().widget()
	printer.box = image.Rect(0, -rowHeight, printWidth, 0).Add(text.Max).Add(image.Pt(2*margin, 0))
	e.add(widget{look: plate, box: text.Union(printer.box).Inset(-margin)})
	e.add(widget{look: code, label: source, box: text})
	e.add(printer)
}
