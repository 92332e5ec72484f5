package strictjson

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

type writer struct {
	*Codec
	text []byte
	err  error
}

// Write returns a value as indented text, without the fields that are zero and would be read as zero.
// It looks at each field only in its turn, so the codec's functions may fill in later ones.
func Write[T any](c *Codec, value *T) ([]byte, error) {
	w := writer{Codec: c}
	w.write(reflect.ValueOf(value), 0)
	return append(w.text, '\n'), w.err
}

func (w *writer) line(depth int) {
	w.text = append(append(w.text, '\n'), strings.Repeat("  ", depth)...)
}

func (w *writer) write(v reflect.Value, depth int) {
	if f, special := w.forms[v.Type()]; special {
		v = f.write(v)
	}
	v = reflect.Indirect(v)
	v = reflect.Indirect(side(v, func() bool { return !v.FieldByName("Object").IsNil() }))
	switch {
	case v.Kind() == reflect.Struct:
		w.object(v, depth)
	case v.Kind() == reflect.Slice && !onOneLine(v.Type().Elem().Kind()):
		w.list(v, depth)
	default:
		text, err := json.Marshal(v.Interface())
		w.text, w.err = append(w.text, text...), cmp.Or(w.err, err)
	}
}

func onOneLine(item reflect.Kind) bool {
	return item == reflect.Float32 || item == reflect.Float64 || item == reflect.Uint8
}

func (w *writer) object(v reflect.Value, depth int) {
	defaults, whole := w.defaults[v.Type()]
	w.text = append(w.text, '{')
	count := 0
	for _, name := range fieldsOf(v.Type()) {
		field := v.FieldByName(name)
		_, special := w.forms[field.Type()]
		empty := field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0
		if empty && (!whole || special && defaults.FieldByName(name).IsZero()) {
			continue
		}
		w.item(count, depth)
		w.text = fmt.Appendf(w.text, "%q: ", name)
		w.write(field, depth+1)
		count++
	}
	w.end('}', count, depth)
}

func (w *writer) list(v reflect.Value, depth int) {
	if most := w.limit(v.Type()); v.Len() > most {
		w.err = fmt.Errorf("a list has %d items, and a file may have %d in one", v.Len(), most)
	}
	w.text = append(w.text, '[')
	for i := range v.Len() {
		w.item(i, depth)
		w.write(v.Index(i), depth+1)
	}
	w.end(']', v.Len(), depth)
}

func (w *writer) item(index, depth int) {
	if index > 0 {
		w.text = append(w.text, ',')
	}
	w.line(depth + 1)
}

func (w *writer) end(bracket byte, items, depth int) {
	if items > 0 {
		w.line(depth)
	}
	w.text = append(w.text, bracket)
}
