package manual

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"image"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/internal/testutil/display"
	"github.com/squall/squall/internal/testutil/expect"
)

// game declares what the pages take for granted, and runs them.
const game = "internal/manual/testdata/game.go"

// importable is the packages that a snippet may name.
var importable = []string{
	"cmp", "errors", "image/color", "math", "os", "slices", "testing/fstest", "github.com/hajimehoshi/ebiten/v2",
	module + "/components", module + "/plugin", module + "/scene", module + "/store", module + "/systems",
}

// foreign is those that are not dependencies. Code that names one is checked for types, and cannot be run.
var foreign = []string{"dmath", "donburi", "ecs", "events", "filter", "tetra3d", "transform"}

func names(code, pkg string) bool {
	code = regexp.MustCompile(`//.*`).ReplaceAllString(code, "")
	return regexp.MustCompile(`\b` + path.Base(strings.TrimSuffix(pkg, "/v2")) + `\.[A-Z]`).MatchString(code)
}

func (b block) isProgram() bool { return strings.HasPrefix(b.text, "package ") }

func (b block) isForeign() bool {
	return slices.ContainsFunc(foreign, func(pkg string) bool { return names(b.text, pkg) })
}

// statements returns a snippet as those of a function. What it declares counts as used, and each err is checked.
func (b block) statements(t *testing.T, page string) string {
	const opening = "package p; func _() {"
	text := regexp.MustCompile(`(?m)^func (\w+)\(`).ReplaceAllString(b.text, "$1 := func(")
	file, err := parser.ParseFile(token.NewFileSet(), "", opening+text+"}", 0)
	if err != nil {
		t.Fatalf("%s:%d: %v", page, b.line, err)
	}
	for _, statement := range slices.Backward(file.Decls[0].(*ast.FuncDecl).Body.List) {
		assignment, is := statement.(*ast.AssignStmt)
		if !is {
			continue
		}
		end := int(assignment.End()-file.FileStart) - len(opening)
		for _, left := range assignment.Lhs {
			switch name := types.ExprString(left); {
			case name == "err":
				text = text[:end] + "; check(err)" + text[end:]
			case name != "_" && assignment.Tok == token.DEFINE:
				text = text[:end] + "; _ = " + name + text[end:]
			}
		}
	}
	return fmt.Sprintf("//line /%s:%d\n%s", page, b.line, text)
}

// source returns a file for the game, with the snippets that a filter keeps. Each page is a function. Each snippet
// sees what those before it have declared, and is followed by a tick.
func source(t *testing.T, keep func(block) bool) (file string, pages []string) {
	var body strings.Builder
	for _, page := range append(taskPages(t), "README.md", "docs/performance.md") {
		kept := slices.DeleteFunc(blocks(t, page, "go"), func(b block) bool { return b.isProgram() || !keep(b) })
		if len(kept) == 0 {
			continue
		}
		pages = append(pages, page)
		fmt.Fprintf(&body, "{%q, func() {\n", page)
		for _, b := range kept {
			fmt.Fprintf(&body, "{\n%sfx.Update(1.0 / 60)\n", b.statements(t, page))
		}
		body.WriteString(strings.Repeat("}", len(kept)) + "}},\n")
	}
	file = "package main\n"
	for _, pkg := range slices.Concat(importable, foreign) {
		if names(body.String(), pkg) {
			file += fmt.Sprintf("import %q\n", pkg)
		}
	}
	file += fmt.Sprintf("var source = []byte(%q)\n", firstBlock(t, "docs/styles.md", "kage"))
	return file + "var pages = []page{\n" + body.String() + "}\n", pages
}

func TestSnippetsRun(t *testing.T) {
	snippets, pages := source(t, func(b block) bool { return !b.isForeign() })
	dir := t.TempDir()
	write(t, filepath.Join(dir, "game.go"), []byte(read(t, game)))
	write(t, filepath.Join(dir, "snippets.go"), []byte(snippets))
	write(t, filepath.Join(dir, "levels", "bay.json"), []byte(firstBlock(t, "docs/scenes.md", "json")))
	run(t, ".", nil, "go", "build", "-o", filepath.Join(dir, "game"), filepath.Join(dir, "game.go"), filepath.Join(dir, "snippets.go"))

	command := display.Open(t, image.Pt(640, 480)).Command(filepath.Join(dir, "game"))
	command.Dir = dir
	// A world logs what goes bad, so anything but the pages' names is a fault.
	output, err := command.CombinedOutput()
	expect.Equal(t, "the output", string(output), strings.Join(pages, "\n")+"\n")
	expect.NoError(t, err)
}

// The checker lets any use of a package pass once its import has failed, and checks all the rest.
func TestCodeForOtherLibrariesUsesSquallRightly(t *testing.T) {
	snippets, _ := source(t, func(block) bool { return true })
	positions, archives := token.NewFileSet(), map[string]string{}
	listing := run(t, ".", nil, "go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "log", "testing/fstest", module+"/plugin", module+"/scene", "github.com/hajimehoshi/ebiten/v2/vector")
	for line := range strings.Lines(listing) {
		pkg, archive, _ := strings.Cut(strings.TrimSpace(line), " ")
		archives[pkg] = archive
	}
	config := types.Config{
		Importer: importer.ForCompiler(positions, "gc", func(pkg string) (io.ReadCloser, error) { return os.Open(archives[pkg]) }),
		Error: func(err error) {
			failed := regexp.MustCompile(`could not import (\S+)`).FindStringSubmatch(err.Error())
			if failed == nil || !slices.Contains(foreign, path.Base(failed[1])) {
				t.Error(err)
			}
		},
	}
	// The Donburi page's snippets go on from its program.
	const donburi = `package main
		import ("donburi"; "ecs")
		var (e *ecs.ECS; Body *donburi.ComponentType; steer, splashOnContact ecs.System)`
	for _, program := range [][]string{{read(t, game), snippets, donburi}, {string(firstProgram(t, "docs/donburi.md"))}} {
		var files []*ast.File
		for _, text := range program {
			// Nothing made from an unknown type would be checked.
			file, err := parser.ParseFile(positions, "", strings.ReplaceAll(text, "[ecs.ECS]", "[struct{}]"), 0)
			expect.NoError(t, err)
			files = append(files, file)
		}
		_, _ = config.Check("main", positions, files, nil) // Error has heard of each fault
	}
}
