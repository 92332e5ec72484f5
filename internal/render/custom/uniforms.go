package custom

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
)

// MaxRows is the most vectors that a source's uniforms may take. WebGL2 has 224, and Squall's own need most of those.
const MaxRows = 32

// sizeUniforms counts the floats in each.
func (s *source) sizeUniforms() (err error) {
	literals, rows := map[string]string{}, 0
	s.eachSpec(token.CONST, func(spec *ast.ValueSpec) {
		for i, value := range spec.Values {
			literals[spec.Names[i].Name] = types.ExprString(value)
		}
	})
	s.eachSpec(token.VAR, func(spec *ast.ValueSpec) {
		kind, count := spec.Type, 1
		if array, is := kind.(*ast.ArrayType); is {
			length := types.ExprString(array.Len)
			if literal, named := literals[length]; named {
				length = literal
			}
			count, _ = strconv.Atoi(length)
			kind = array.Elt
		}
		size := map[string][2]int{
			"float": {1, 1}, "vec2": {2, 1}, "vec3": {3, 1}, "vec4": {4, 1}, "mat2": {2, 2}, "mat3": {3, 3}, "mat4": {4, 4},
		}[types.ExprString(kind)]
		for _, name := range spec.Names {
			s.floats[name.Name], rows = count*size[0]*size[1], rows+count*size[1]
		}
		switch {
		case err != nil:
		case count*size[0] <= 0:
			err = s.fault(spec, "a uniform must be a float, a vec or a mat, or an array of those whose length is a plain number")
		case rows > MaxRows:
			err = s.fault(spec, fmt.Sprintf("the uniforms take over %d vectors", MaxRows))
		}
	})
	return err
}
