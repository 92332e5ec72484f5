package strictjson

import (
	"cmp"
	"fmt"
	"reflect"
)

// MaxList is the most items in a list, unless their type has a Limit of its own.
const MaxList = 1 << 16

// Codec says how particular types are written. Its zero value has no special ones.
type Codec struct {
	forms    map[reflect.Type]form
	defaults map[reflect.Type]reflect.Value
	limits   map[reflect.Type]int
}

type form struct {
	written reflect.Type
	read    func(reflect.Value, Place) (reflect.Value, error)
	write   func(reflect.Value) reflect.Value
}

func put[T, V any](table *map[reflect.Type]V, value V) {
	if *table == nil {
		*table = map[reflect.Type]V{}
	}
	(*table)[reflect.TypeFor[T]()] = value
}

// WriteAs has a T written as a W. A codec that only writes needs no read.
func WriteAs[T, W any](c *Codec, read func(W) (T, error), write func(T) W) {
	put[T](&c.forms, form{
		written: reflect.TypeFor[W](),
		read: func(v reflect.Value, _ Place) (reflect.Value, error) {
			value, err := read(v.Interface().(W))
			return reflect.ValueOf(value), err
		},
		write: func(v reflect.Value) reflect.Value { return reflect.ValueOf(write(v.Interface().(T))) },
	})
}

// ReadLater leaves each T zero, and hands the W that stands in its place to note.
func ReadLater[T, W any](c *Codec, note func(W, Place) error) {
	put[T](&c.forms, form{
		written: reflect.TypeFor[W](),
		read: func(v reflect.Value, place Place) (reflect.Value, error) {
			return reflect.Zero(reflect.TypeFor[T]()), note(v.Interface().(W), place)
		},
	})
}

// Default gives the fields that a T's object leaves out. Such a T is written with every field.
func Default[T any](c *Codec, value T) { put[T](&c.defaults, reflect.ValueOf(value)) }

// Limit sets the most items in a list of T.
func Limit[T any](c *Codec, most int) { put[T](&c.limits, most) }

func (c *Codec) limit(list reflect.Type) int { return cmp.Or(c.limits[list.Elem()], MaxList) }

// Either is written as its Object, or as its List if that is nil.
type Either[List, Object any] struct {
	List   List
	Object *Object
}

func (Either[List, Object]) either() {}

// side returns the field of an Either that is asked for, and any other value as it is.
func side(v reflect.Value, object func() bool) reflect.Value {
	switch {
	case !v.Type().Implements(reflect.TypeFor[interface{ either() }]()):
		return v
	case object():
		return v.FieldByName("Object")
	}
	return v.FieldByName("List")
}

// Place is where a value is in a text.
type Place struct {
	Path   string // such as "Waters[0].Shape"
	text   []byte
	offset int
}

// Fault returns an error that begins with the place's line, column and path.
func (p Place) Fault(err error) error {
	return fmt.Errorf("%s: %s: %w", position(p.text, p.offset), cmp.Or(p.Path, "the file"), err)
}
