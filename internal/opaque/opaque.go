// Package opaque lets a public type hold an internal one that Squall's other packages can reach and
// games cannot. The public type embeds a Box under an unexported name, and so gains two methods that
// only this package can call.
package opaque

// Box holds a T.
type Box[T any] struct{ value T }

func (b Box[T]) open() T { return b.value }

func (b *Box[T]) inside() *T { return &b.value }

// Open returns what a public value holds.
func Open[T any, Public interface{ open() T }](public Public) T { return public.open() }

// Inside points to what a public value holds.
func Inside[T any, Pointer interface{ inside() *T }](public Pointer) *T { return public.inside() }

// Seal returns a public value that holds an internal one.
func Seal[Public, T any, Pointer interface {
	*Public
	inside() *T
}](value T) (public Public) {
	*Pointer(&public).inside() = value
	return public
}
