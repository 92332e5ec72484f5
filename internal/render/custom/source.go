package custom

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// entry is the function that a source must have.
const entry = "Shade"

type term struct{ name, kind string }

// terms returns what it may take, in the order that last_word.kage passes them.
func terms() []term {
	return []term{
		{"color", "vec3"}, {"scene", "vec3"}, {"depth", "float"}, {"bank", "float"}, {"height", "float"},
		{"normal", "vec3"}, {"flow", "vec2"}, {"foam", "float"}, {"position", "vec2"}, {"time", "float"},
		{"lines", "vec2"}, {"lightness", "float"}, {"contrast", "float"}, {"tag", "float"},
	}
}

// source is a game's, parsed and checked.
type source struct {
	positions *token.FileSet
	file      *ast.File
	functions map[string]*ast.FuncDecl
	globals   map[string]bool // every name that it declares at the top
	floats    map[string]int  // in each uniform
	taken     []string        // the terms that its entry takes
}

func parse(text []byte) (*source, error) {
	text = bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	if !regexp.MustCompile(`(?m)^\s*package\s`).Match(text) {
		text = append([]byte("package main;"), text...)
	}
	s := &source{positions: token.NewFileSet(), functions: map[string]*ast.FuncDecl{}, globals: map[string]bool{}, floats: map[string]int{}}
	var err error
	if s.file, err = parser.ParseFile(s.positions, "", text, parser.SkipObjectResolution); err != nil {
		if list := (scanner.ErrorList{}); errors.As(err, &list) {
			return nil, fmt.Errorf("line %d: %s", list[0].Pos.Line, list[0].Msg)
		}
		return nil, err
	}
	for _, step := range []func() error{s.index, func() error { return compileAlone(text) }, s.checkEntry, s.checkCalls, s.sizeUniforms} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *source) fault(at ast.Node, problem string) error {
	return fmt.Errorf("line %d: %s", s.positions.Position(at.Pos()).Line, problem)
}

// compileAlone returns the compiler's messages. What it adds comes after the source, which so keeps its lines.
func compileAlone(text []byte) error {
	text = regexp.MustCompile(`(?m)^\s*?//kage:unit.*$`).ReplaceAllFunc(text, func(line []byte) []byte { return bytes.Repeat([]byte("\n"), bytes.Count(line, []byte("\n"))) })
	shader, err := ebiten.NewShader(append(text, "\n//kage:unit pixels\nfunc Fragment() vec4 { return vec4(0) }\n"...))
	if err != nil {
		return errors.New(regexp.MustCompile(`(?m)^(\d+):\d+:`).ReplaceAllString(err.Error(), "line $1:"))
	}
	shader.Deallocate()
	return nil
}

func (s *source) eachSpec(kind token.Token, visit func(*ast.ValueSpec)) {
	for _, declaration := range s.file.Decls {
		if d, is := declaration.(*ast.GenDecl); is && d.Tok == kind {
			for _, spec := range d.Specs {
				visit(spec.(*ast.ValueSpec))
			}
		}
	}
}

func (s *source) index() error {
	for _, kind := range []token.Token{token.VAR, token.CONST} {
		s.eachSpec(kind, func(spec *ast.ValueSpec) {
			for _, name := range spec.Names {
				s.globals[name.Name] = true
			}
		})
	}
	for _, declaration := range s.file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Name.Name == "Fragment" {
				return s.fault(d, "Squall has its own Fragment: write func Shade(color vec3) vec3 in its place")
			}
			s.functions[d.Name.Name], s.globals[d.Name.Name] = d, true
		case *ast.GenDecl:
			if d.Tok == token.TYPE || d.Tok == token.IMPORT {
				return s.fault(d, "there can be no "+d.Tok.String()+" here")
			}
		}
	}
	return nil
}

func (s *source) checkEntry() error {
	shade := s.functions[entry]
	if shade == nil {
		return errors.New("the source has no func Shade: begin with func Shade(color vec3) vec3 { return color }")
	}
	if results := shade.Type.Results; results.NumFields() != 1 || types.ExprString(results.List[0].Type) != "vec3" {
		return s.fault(shade, "Shade must return a vec3")
	}
	for _, field := range shade.Type.Params.List {
		if len(field.Names) == 0 {
			return s.fault(field, "name each of Shade's parameters for the term that it takes")
		}
		for _, name := range field.Names {
			if !slices.Contains(terms(), term{name.Name, types.ExprString(field.Type)}) {
				return s.fault(name, fmt.Sprintf("Shade cannot take %s %s: use any of %s", name.Name, types.ExprString(field.Type), termList()))
			}
			s.taken = append(s.taken, name.Name)
		}
	}
	return nil
}

func termList() string {
	var all []string
	for _, t := range terms() {
		all = append(all, t.name+" "+t.kind)
	}
	return strings.Join(all, ", ")
}

// checkCalls finds what the engine's compiler lets pass, and a driver would not or Squall cannot give.
func (s *source) checkCalls() (err error) {
	const unseen, open, done = 0, 1, 2
	states := map[string]int{}
	var visit func(name string)
	visit = func(name string) {
		states[name] = open
		ast.Inspect(s.functions[name].Body, func(node ast.Node) bool {
			call, is := node.(*ast.CallExpr)
			if !is || err != nil {
				return err == nil
			}
			switch callee := types.ExprString(call.Fun); {
			case states[callee] == open:
				err = s.fault(call, callee+" calls itself, which no GPU can do")
			case s.functions[callee] == nil && strings.HasPrefix(callee, "imageSrc"):
				err = s.fault(call, "the images are Squall's own: take the term scene in place of "+callee)
			case s.functions[callee] != nil && states[callee] == unseen:
				visit(callee)
			}
			return true
		})
		states[name] = done
	}
	visit(entry)
	return err
}

// renamed returns what a name of the game's is called among Squall's. A uniform must stay exported.
func renamed(name string) string {
	if ast.IsExported(name) {
		return "Game_" + name
	}
	return "game_" + name
}

// linkable returns the source as a file for the linker, with the function that last_word.kage calls.
func (s *source) linkable() []byte {
	var text bytes.Buffer
	for _, declaration := range s.file.Decls {
		var rename func(ast.Node) bool
		rename = func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.SelectorExpr: // a swizzle is no name
				ast.Inspect(n.X, rename)
				return false
			case *ast.Ident:
				if n.Name != "_" && (s.globals[n.Name] || n.IsExported()) {
					n.Name = renamed(n.Name)
				}
			}
			return true
		}
		ast.Inspect(declaration, rename)
		_ = printer.Fprint(&text, s.positions, declaration) // a buffer takes anything
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "var Tag float\nfunc gameShade(%s) vec3 {\n\treturn %s(%s)\n}\n", termList(), renamed(entry), strings.Join(s.taken, ", "))
	return text.Bytes()
}
