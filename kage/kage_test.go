package kage_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/squall/squall/internal/expect"
	"github.com/squall/squall/kage"
)

func run(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).Output()
	if err != nil {
		t.Fatalf("%s: %v (make test installs what is missing)\n%s", name, err, output)
	}
	return output
}

// Fault 14: a shader fails on one back end.
func TestEveryProgramPassesOnEveryBackEnd(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, text []byte) string {
		expect.NoError(t, os.WriteFile(filepath.Join(dir, name), text, 0o600))
		return filepath.Join(dir, name)
	}
	var manifest struct{ ShaderFiles []string }
	for id := range kage.Programs {
		manifest.ShaderFiles = append(manifest.ShaderFiles, write(fmt.Sprintf("%02d.kage", int(id)), id.Source()))
	}
	listing, err := json.Marshal(manifest)
	expect.NoError(t, err)
	type stages struct{ Vertex, Fragment, Pixel string }
	var shaders []struct{ GLSL, GLSLES, HLSL stages }
	expect.NoError(t, json.Unmarshal(run(t, "go", "tool", "shadercollector", "-target", "glsl,hlsl", "-manifest", write("manifest.json", listing)), &shaders))
	expect.Equal(t, "shaders", len(shaders), int(kage.Programs))
	for _, shader := range shaders {
		for _, glsl := range []stages{shader.GLSL, shader.GLSLES} {
			run(t, "glslangValidator", "-l", write("s.vert", []byte(glsl.Vertex)), write("s.frag", []byte(glsl.Fragment)))
		}
		run(t, "glslangValidator", "-D", "-V", "-S", "frag", "-e", "PSMain", "-o", filepath.Join(dir, "s.spv"), write("s.hlsl", []byte(shader.HLSL.Pixel)))
	}
}
