// Package strictjson maps Go values to JSON that people edit. The standard library does the
// parsing; this adds what its Unmarshal lacks: an error with a line for every misspelt, repeated or
// surplus value, defaults for omitted fields, and short lists on one line.
package strictjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

type reader struct {
	*Codec
	*json.Decoder
	text []byte
}

// Read fills a T from text. Its errors begin with a line and a column.
func Read[T any](c *Codec, text []byte) (value T, err error) {
	var syntax *json.SyntaxError
	if err := json.Unmarshal(text, &json.RawMessage{}); errors.As(err, &syntax) {
		return value, fmt.Errorf("%s: %w", position(text, int(syntax.Offset)-1), err)
	}
	r := reader{c, json.NewDecoder(bytes.NewReader(text)), text}
	err = r.read(reflect.ValueOf(&value).Elem(), "")
	return value, err
}

func position(text []byte, offset int) string {
	before := text[:min(max(offset, 0), len(text))]
	return fmt.Sprintf("%d:%d", bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n'))
}

// next returns where the next token starts.
func (r *reader) next() int {
	return len(r.text) - len(bytes.TrimLeft(r.text[r.InputOffset():], " \t\r\n,:"))
}

func (r *reader) place(offset int, path string) Place {
	return Place{Path: strings.TrimPrefix(path, "."), text: r.text, offset: offset}
}

func (r *reader) fault(offset int, path string, err error) error {
	return r.place(offset, path).Fault(err)
}

func (r *reader) read(into reflect.Value, path string) error {
	start := r.next()
	into = side(into, func() bool { return r.text[start] == '{' })
	if f, special := r.forms[into.Type()]; special {
		written := reflect.New(f.written).Elem()
		if err := r.read(written, path); err != nil {
			return err
		}
		value, err := f.read(written, r.place(start, path))
		if err != nil {
			return r.fault(start, path, err)
		}
		into.Set(value)
		return nil
	}
	wanted, opener := "a number", byte(0)
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return r.read(into.Elem(), path)
	case reflect.Struct:
		wanted, opener = "an object in { }", '{'
	case reflect.Slice, reflect.Array:
		wanted, opener = "a list in [ ]", '['
		if into.Type() == reflect.TypeFor[[]byte]() {
			wanted, opener = "base64 in quotes", 0
		}
	case reflect.String:
		wanted = "text in quotes"
	case reflect.Bool:
		wanted = "true or false"
	case reflect.Int, reflect.Uint64:
		wanted = "a whole number"
	default:
	}
	var err error
	switch first := r.text[start]; {
	case first == 'n' || opener != 0 && first != opener || opener == 0 && r.Decode(into.Addr().Interface()) != nil:
		found, _, _ := bytes.Cut(r.text[start:min(start+24, len(r.text))], []byte("\n"))
		return r.fault(start, path, fmt.Errorf("must be %s, and this begins %s", wanted, bytes.TrimSpace(found)))
	case opener == '{':
		err = r.object(into, path)
	case opener == '[':
		err = r.list(into, path, start)
	}
	if checked, ok := into.Addr().Interface().(interface{ Validate() error }); ok && err == nil {
		if err := checked.Validate(); err != nil {
			return r.fault(start, path, err)
		}
	}
	return err
}

// object and list ignore the errors of tokens, since the syntax has been checked.
func (r *reader) object(into reflect.Value, path string) error {
	if value, has := r.defaults[into.Type()]; has {
		into.Set(value)
	}
	var seen []string
	names := fieldsOf(into.Type())
	for _, _ = r.Token(); r.More(); {
		start := r.next()
		token, _ := r.Token()
		name, _ := token.(string)
		if !slices.Contains(names, name) {
			return r.fault(start, path, fmt.Errorf("has no field %q: use one of %s", name, strings.Join(names, ", ")))
		}
		if slices.Contains(seen, name) {
			return r.fault(start, path, fmt.Errorf("has %q twice: remove one", name))
		}
		seen = append(seen, name)
		if err := r.read(into.FieldByName(name), path+"."+name); err != nil {
			return err
		}
	}
	_, err := r.Token()
	return err
}

func (r *reader) list(into reflect.Value, path string, start int) error {
	items := reflect.MakeSlice(reflect.SliceOf(into.Type().Elem()), 0, 0)
	if into.Type() == reflect.TypeFor[[]float32]() { // rows of a grid are long, and the library is far quicker at them
		var row []*float32
		if r.Decode(&row) != nil || slices.Contains(row, nil) {
			return r.fault(start, path, errors.New("must be a list of numbers"))
		}
		values := make([]float32, len(row))
		for i, value := range row {
			values[i] = *value
		}
		into.Set(reflect.ValueOf(values))
		return nil
	}
	for _, _ = r.Token(); r.More(); {
		if items.Len() == r.limit(into.Type()) {
			return r.fault(start, path, fmt.Errorf("has over %d items", items.Len()))
		}
		items = reflect.Append(items, reflect.Zero(items.Type().Elem()))
		if err := r.read(items.Index(items.Len()-1), fmt.Sprintf("%s[%d]", path, items.Len()-1)); err != nil {
			return err
		}
	}
	switch {
	case into.Kind() == reflect.Slice:
		into.Set(items)
	case items.Len() != into.Len():
		return r.fault(start, path, fmt.Errorf("has %d numbers: give it %d", items.Len(), into.Len()))
	default:
		reflect.Copy(into, items)
	}
	_, err := r.Token()
	return err
}

func fieldsOf(kind reflect.Type) (names []string) {
	for _, field := range reflect.VisibleFields(kind) {
		if field.IsExported() && !field.Anonymous {
			names = append(names, field.Name)
		}
	}
	return names
}
