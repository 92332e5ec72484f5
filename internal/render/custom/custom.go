// Package custom joins a game's own Kage to Squall's. It compiles the source alone first, so that a mistake gets the
// game's own line; then it renames whatever the source declares, so that nothing can clash.
package custom

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/gpu"
)

// MaxSource is the most bytes in a source.
const MaxSource = 1 << 16

// Shader is Squall's shading programs with a game's function in them, and the values of its uniforms.
type Shader struct {
	// Programs compiles each variant when it is first drawn with.
	Programs *gpu.Library
	uniforms []uniform
}

type uniform struct {
	name, linked string
	values       []float64
}

// New checks a source, and links it with Squall's files and effects.
func New(source []byte, files fs.FS, effects []gpu.Effect) (*Shader, error) {
	if len(source) > MaxSource {
		return nil, check.Fault("NewShader", fmt.Sprintf("got %d bytes", len(source)), fmt.Sprintf("give at most %d", MaxSource))
	}
	parsed, err := parse(source)
	if err != nil {
		return nil, errors.New("NewShader: " + err.Error())
	}
	s := &Shader{Programs: gpu.NewLibrary(files, effects)}
	s.Programs.Provide("game/shade", parsed.linkable())
	for _, name := range slices.Sorted(maps.Keys(parsed.floats)) {
		s.uniforms = append(s.uniforms, uniform{name, renamed(name), make([]float64, parsed.floats[name])})
	}
	return s, nil
}

// Set fills a uniform.
func (s *Shader) Set(name string, values []float64) error {
	index := slices.IndexFunc(s.uniforms, func(u uniform) bool { return u.name == name })
	if index < 0 {
		return check.Fault("Shader.Set", fmt.Sprintf("got %q, which the source does not declare", name), "add var "+name+" to it")
	}
	u, f := &s.uniforms[index], check.Fields{Of: "Shader.Set"}
	if len(values) != len(u.values) {
		f.Fail(name, fmt.Sprintf("got %d numbers", len(values)), fmt.Sprintf("give %d", len(u.values)))
	}
	if f.Each(name, values, -1e30, 1e30); f.Err == nil {
		copy(u.values, values)
	}
	return f.Err
}

// Bind sets the game's uniforms, and the tag of the material in hand.
func (s *Shader) Bind(p *gpu.Program, tag float64) {
	p.Set("Tag", tag)
	for i := range s.uniforms {
		p.Set(s.uniforms[i].linked, s.uniforms[i].values...)
	}
}
