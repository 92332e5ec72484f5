package strictjson

import (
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
func Write[T any](c *Codec, value T) ([]byte, error) {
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
	kind := v.Kind()
	if kind == reflect.Slice && v.Len() > MaxList {
		w.err = fmt.Errorf("a list has %d items, and a file may have %d in one", v.Len(), MaxList)
	}
	switch {
	case kind == reflect.Struct:
		_, whole := w.defaults[v.Type()]
		var names []string
		for _, name := range fieldsOf(v.Type()) {
			field := v.FieldByName(name)
			_, special := w.forms[field.Type()]
			if !field.IsZero() && (field.Kind() != reflect.Slice || field.Len() > 0) || whole && (!special || !w.defaults[v.Type()].FieldByName(name).IsZero()) {
				names = append(names, name)
			}
		}
		w.items("{}", len(names), depth, func(i int) {
			w.text = fmt.Appendf(w.text, "%q: ", names[i])
			w.write(v.FieldByName(names[i]), depth+1)
		})
	case kind == reflect.Slice && v.Type().Elem().Kind() != reflect.Float32 && v.Type().Elem().Kind() != reflect.Float64:
		w.items("[]", v.Len(), depth, func(i int) { w.write(v.Index(i), depth+1) })
	default:
		text, err := json.Marshal(v.Interface())
		if w.text = append(w.text, text...); err != nil {
			w.err = err
		}
	}
}

func (w *writer) items(brackets string, count, depth int, item func(int)) {
	w.text = append(w.text, brackets[0])
	for i := range count {
		if i > 0 {
			w.text = append(w.text, ',')
		}
		w.line(depth + 1)
		item(i)
	}
	if count > 0 {
		w.line(depth)
	}
	w.text = append(w.text, brackets[1])
}
