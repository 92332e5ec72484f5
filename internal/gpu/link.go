package gpu

import (
	"fmt"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Key names one variant of a shader. It is a File, or a comparable struct whose bool fields are the
// conditions that the source can test.
type Key interface {
	// File returns the file that has the shader's Fragment.
	File() File
}

// File is a path under kage/, without the extension. It is also the key of a shader with no variants.
type File string

// File implements Key.
func (f File) File() File { return f }

// Constants is the numbers that Go and Kage share, by their names in Kage.
type Constants map[string]float64

// Source is a whole shader.
type Source struct {
	Text []byte
	// Images is the name of the image in each of the engine's slots, or "".
	Images [4]string

	zeroed  []string // uniforms
	origins []string // the file and line of each line
}

// Link joins a shader's files, since Kage has no imports. It obeys these lines:
//
//	//#include FILE       that file, unless it is in already
//	//#const NAME...      declares constants, with their values from Go
//	//#image Name         an image of Squall's own, with readName, gatherName and filterName
//	//#game-image Name    likewise, for one that the engine may move about in an atlas
//	//#zero Name...       these scalar and vector uniforms are zero, so the driver drops what they turn off
//	//#if Name, //#if !Name, //#else, //#end    on a field of the key
func (l *Library) Link(key Key) (*Source, error) {
	linking := linker{files: l.files, provided: l.provided, constants: l.constants, conditions: conditionsOf(key), seen: map[string]bool{}}
	linking.emit("header", "//kage:unit pixels")
	linking.emit("header", "package main")
	if err := linking.include(key.File()); err != nil {
		return nil, err
	}
	return &linking.Source, nil
}

func conditionsOf(key Key) map[string]bool {
	conditions := map[string]bool{}
	if value := reflect.ValueOf(key); value.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(value.Type()) {
			if field.Type.Kind() == reflect.Bool {
				conditions[field.Name] = value.FieldByIndex(field.Index).Bool()
			}
		}
	}
	return conditions
}

// Explain rewrites the lines that a compiler's error names as lines of the files.
func (s *Source) Explain(err error) string {
	return regexp.MustCompile(`(?m)^\d+`).ReplaceAllStringFunc(err.Error(), func(number string) string {
		if line, _ := strconv.Atoi(number); line >= 1 && line <= len(s.origins) {
			return s.origins[line-1]
		}
		return number
	})
}

type linker struct {
	Source
	files      fs.FS
	provided   map[File][]byte
	constants  Constants
	conditions map[string]bool
	seen       map[string]bool // the files and the constants that are in
}

func (l *linker) emit(origin, line string) {
	l.Text = append(append(l.Text, line...), '\n')
	l.origins = append(l.origins, origin)
}

// once reports whether this is the first call for a name.
func (l *linker) once(name string) bool {
	first := !l.seen[name]
	l.seen[name] = true
	return first
}

func (l *linker) include(file File) error {
	if !l.once(string(file)) {
		return nil
	}
	return l.expand(file, strings.NewReplacer())
}

func (l *linker) expand(file File, names *strings.Replacer) error {
	text, isProvided := l.provided[file]
	if !isProvided {
		var err error
		if text, err = fs.ReadFile(l.files, string(file)+".kage"); err != nil {
			return err
		}
	}
	var open branches
	for i, line := range strings.Split(names.Replace(string(text)), "\n") {
		origin := string(file) + ".kage:" + strconv.Itoa(i+1)
		if directive, is := strings.CutPrefix(strings.TrimSpace(line), "//#"); is {
			if err := l.obey(strings.Fields(directive), &open, origin); err != nil {
				return fmt.Errorf("%s: %w", origin, err)
			}
		} else if open.taken() {
			l.emit(origin, line)
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("%s.kage: an #if has no #end", file)
	}
	return nil
}

// branches is whether each #if that is open holds.
type branches []bool

func (b branches) taken() bool { return !slices.Contains(b, false) }

func (l *linker) obey(words []string, open *branches, origin string) error {
	last := len(*open) - 1
	switch {
	case slices.Equal(words, []string{"else"}) && last >= 0:
		(*open)[last] = !(*open)[last]
	case slices.Equal(words, []string{"end"}) && last >= 0:
		*open = (*open)[:last]
	case len(words) == 2 && words[0] == "if":
		name, negated := strings.CutPrefix(words[1], "!")
		holds, known := l.conditions[name]
		if !known {
			return fmt.Errorf("the key has no bool field %s", name)
		}
		*open = append(*open, holds != negated)
	case !open.taken():
	case len(words) == 2 && words[0] == "include":
		return l.include(File(words[1]))
	case len(words) == 2 && words[0] == "image":
		return l.declareImage(words[1], true)
	case len(words) == 2 && words[0] == "game-image":
		return l.declareImage(words[1], false)
	case len(words) > 1 && words[0] == "zero":
		l.zeroed = append(l.zeroed, words[1:]...)
	case len(words) > 1 && words[0] == "const":
		return l.declareConstants(words[1:], origin)
	default:
		return fmt.Errorf("#%s makes no sense here", strings.Join(words, " "))
	}
	return nil
}

func (l *linker) declareImage(name string, own bool) error {
	slots := []int{0, 1, 2, 3}
	if !own { // the engine takes every position from the origin of slot 0, so that one must stay at zero
		slots = []int{3, 2, 1}
	}
	for _, slot := range slots {
		if l.Images[slot] != "" {
			continue
		}
		l.Images[slot] = name
		return l.expand("lib/image", strings.NewReplacer("IMAGE", name, "TEXEL", texelOf(slot, own)))
	}
	return fmt.Errorf("there is no slot for %s beside %q", name, l.Images)
}

// texelOf returns the expression that reads a slot at the position at.
func texelOf(slot int, own bool) string {
	switch {
	case slot == 0:
		return "imageSrc0UnsafeAt(at)"
	case own: // both origins are zero, and undoing the engine's sum lets the driver's compiler drop it
		return fmt.Sprintf("imageSrc%[1]dUnsafeAtFromSrc0Pos(at - imageSrc%[1]dOrigin() + imageSrc0Origin())", slot)
	}
	return fmt.Sprintf("imageSrc%dUnsafeAtFromSrc0Pos(at)", slot)
}

func (l *linker) declareConstants(names []string, origin string) error {
	for _, name := range names {
		value, known := l.constants[name]
		if !known {
			return fmt.Errorf("no effect has a constant %s", name)
		}
		if l.once(name) {
			// An exponent makes it a float, so dividing by it never rounds.
			l.emit(origin, "const "+name+" = "+strconv.FormatFloat(value, 'e', -1, 64))
		}
	}
	return nil
}
