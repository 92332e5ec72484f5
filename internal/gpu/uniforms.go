package gpu

import (
	"fmt"
	"regexp"
	"slices"
)

// packedName is the array that holds a shader's scalar and vector uniforms.
const packedName = "PackedUniforms"

// Packed is a source whose scalar and vector uniforms are lanes of one array. The engine makes a call
// to the driver for each uniform at every draw, so a name for each meaning would otherwise cost time.
type Packed struct {
	Text    []byte
	offsets map[string]int // of each uniform, in floats
	floats  int
}

// Pack rewrites a source, and keeps the numbers of its lines.
func (s *Source) Pack() Packed {
	declaration := regexp.MustCompile(`(?m)^var (\w+) +(?:float|vec([234]))\b`)
	packed := Packed{offsets: map[string]int{}}
	lanes := map[string][]byte{}
	var used []int // the lanes of each row
	for _, match := range declaration.FindAllSubmatch(s.Text, -1) {
		name, width := string(match[1]), 1
		if len(match[2]) > 0 {
			width = int(match[2][0] - '0')
		}
		row := slices.IndexFunc(used, func(taken int) bool { return taken+width <= 4 })
		if row < 0 {
			row, used = len(used), append(used, 0)
		}
		packed.offsets[name] = 4*row + used[row]
		lanes[name] = fmt.Appendf(nil, "%s[%d].%s", packedName, row, "xyzw"[used[row]:][:width])
		if slices.Contains(s.zeroed, name) { // Kage would refuse to divide by a plain zero
			lanes[name] = fmt.Appendf(nil, "vec4(0).%s", "xyzw"[:width])
		}
		used[row] += width
	}
	packed.floats = 4 * len(used)
	packed.Text = regexp.MustCompile(`\b[A-Z]\w*`).ReplaceAllFunc(declaration.ReplaceAll(s.Text, nil), func(name []byte) []byte {
		if lane, is := lanes[string(name)]; is {
			return lane
		}
		return name
	})
	if len(used) > 0 {
		packed.Text = fmt.Appendf(packed.Text, "var %s [%d]vec4\n", packedName, len(used))
	}
	return packed
}
