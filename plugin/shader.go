package plugin

import (
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/render/custom"
	"github.com/squall/squall/kage"
)

// Shader is a game's own Kage, which has the last word on the colour of water. Views may share one, but it is not safe
// for concurrent use.
type Shader struct{ linked *custom.Shader }

// NewShader compiles a source of at most 64 KiB that has a function Shade. That returns an sRGB colour, and takes whichever
// terms it names, in any order:
//
//	func Shade(color vec3, depth, time float) vec3
//
// docs/styles.md lists the terms. An error has the compiler's message, with the source's own line. It needs no window.
func NewShader(source []byte) (*Shader, error) {
	linked, err := custom.New(source, kage.Files(), render.Effects())
	if err != nil {
		return nil, err
	}
	return &Shader{linked}, nil
}

// Set fills one of the source's uniforms with its floats, until it is set again. Each begins as zero.
func (s *Shader) Set(name string, values ...float64) error {
	if s.inside() == nil {
		return check.Fault("Shader", "is not set", "make one with NewShader")
	}
	return s.linked.Set(name, values)
}

// inside returns nil for no shader.
func (s *Shader) inside() *custom.Shader {
	if s == nil {
		return nil
	}
	return s.linked
}
