// Package gpu is what every pass draws with: programs, meshes and buffers.
package gpu

import (
	"fmt"
	"image"
	"io/fs"
	"maps"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
)

// Effect is what a folder of Kage needs from its package of Go.
type Effect struct {
	Constants Constants
	// Shaders is every variant that the package may load. The tests compile each for every back end.
	Shaders []Key
	// DebugShaders is those that no game needs to warm.
	DebugShaders []Key
}

const clearShader File = "lib/clear"

// Lib returns the effect of kage/lib.
func Lib() Effect {
	return Effect{
		Shaders: []Key{clearShader},
		Constants: Constants{
			"byteZero": ByteZero, "signedSteps": SignedSteps, "pairZero": pairZero, "pairSteps": pairSteps,
			"tableWidth": TableWidth,
		},
	}
}

// Library compiles each program when it is first wanted. It is not safe for concurrent use.
type Library struct {
	files     fs.FS
	provided  map[File][]byte
	constants Constants
	programs  map[Key]*Program
	blank     *ebiten.Image
}

// NewLibrary returns a library of some effects, whose sources are in files.
func NewLibrary(files fs.FS, effects []Effect) *Library {
	l := &Library{files: files, provided: map[File][]byte{}, constants: Constants{}, programs: map[Key]*Program{}}
	for _, effect := range effects {
		maps.Copy(l.constants, effect.Constants)
	}
	return l
}

// Provide gives the library a file that is not among its sources.
func (l *Library) Provide(file File, text []byte) { l.provided[file] = text }

// Load returns a program. It is generic so that the key need not be put on the heap.
func Load[K Key](l *Library, key K) *Program {
	if program := l.programs[key]; program != nil {
		return program
	}
	return l.compile(key)
}

// compile panics at a bad source. The sources are fixed and tested, so no input can cause that.
func (l *Library) compile(key Key) *Program {
	source, err := l.Link(key)
	if err != nil {
		panic(fmt.Sprintf("squall: shader %#v: %v", key, err))
	}
	packed := source.Pack()
	shader, err := ebiten.NewShader(packed.Text)
	if err != nil {
		panic(fmt.Sprintf("squall: shader %#v: %s", key, source.Explain(err)))
	}
	if l.blank == nil {
		l.blank = NewImage(image.Pt(1, 1))
	}
	l.programs[key] = newProgram(shader, source.Images, packed, l.blank)
	return l.programs[key]
}

// Loaded visits the programs that have been compiled.
func (l *Library) Loaded(visit func(Key, *Program) bool) { maps.All(l.programs)(visit) }

// Clear makes part of an image transparent. The engine would need a sub-image for each part.
func (l *Library) Clear(dst *ebiten.Image, area image.Rectangle) {
	Load(l, clearShader).DrawPixels(dst, geom.BoxOf(area), ebiten.BlendClear, image.Point{})
}

// ClearMesh does so under a mesh.
func (l *Library) ClearMesh(dst *ebiten.Image, mesh *Mesh) {
	Load(l, clearShader).Draw(dst, mesh, ebiten.BlendClear)
}

// Close frees the programs. The library can be used again.
func (l *Library) Close() {
	for _, program := range l.programs {
		program.shader.Deallocate()
	}
	clear(l.programs)
	Release(&l.blank)
}
