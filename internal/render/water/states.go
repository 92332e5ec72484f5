package water

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/gpu"
)

// forgetAfter is how many pictures a water stays out of sight for before what is kept for it is freed.
const forgetAfter = 300

// Owner is a water or a layer.
type Owner interface {
	comparable
	Gone() bool
}

// States is what a pass keeps for each water or layer. Its zero value is empty and ready.
type States[O Owner, T any] struct {
	byOwner  map[O]*state[T]
	pictures uint64
}

type state[T any] struct {
	value    T
	lastUsed uint64
}

// Of returns an owner's state, which begins as zero.
func (s *States[O, T]) Of(w O) *T {
	kept := s.byOwner[w]
	if kept == nil {
		if s.byOwner == nil {
			s.byOwner = map[O]*state[T]{}
		}
		kept = &state[T]{}
		s.byOwner[w] = kept
	}
	kept.lastUsed = s.pictures
	return &kept.value
}

// Sweep ends a picture, and frees the states of owners that are gone or long out of sight.
func (s *States[O, T]) Sweep(free func(*T)) {
	for w, kept := range s.byOwner {
		if w.Gone() || s.pictures-kept.lastUsed > forgetAfter {
			free(&kept.value)
			delete(s.byOwner, w)
		}
	}
	s.pictures++
}

// Close frees them all.
func (s *States[O, T]) Close(free func(*T)) {
	for _, kept := range s.byOwner {
		free(&kept.value)
	}
	s.byOwner = nil
}

// Uploads holds images of immutable data, so that waters that share the data share its image. Its
// zero value is empty and ready.
type Uploads[Source comparable] struct {
	bySource map[Source]*upload[Source]
	held     States[*frame.Water, *upload[Source]]
}

type upload[Source comparable] struct {
	image  *ebiten.Image
	source Source
	users  int
}

// Use has a water hold the image of a source in place of what it held, and returns that image.
func (u *Uploads[Source]) Use(w *frame.Water, source Source, send func() *ebiten.Image) *ebiten.Image {
	held := u.held.Of(w)
	if *held != nil && (*held).source == source {
		return (*held).image
	}
	u.drop(held)
	if u.bySource == nil {
		u.bySource = map[Source]*upload[Source]{}
	}
	if u.bySource[source] == nil {
		u.bySource[source] = &upload[Source]{image: send(), source: source}
	}
	*held = u.bySource[source]
	(*held).users++
	return (*held).image
}

// drop lets go of what a water holds, and frees it if no other does.
func (u *Uploads[Source]) drop(held **upload[Source]) {
	last := *held
	if last == nil {
		return
	}
	*held = nil
	last.users--
	if last.users == 0 {
		gpu.Release(&last.image)
		delete(u.bySource, last.source)
	}
}

// Sweep ends a picture, as States.Sweep does.
func (u *Uploads[Source]) Sweep() { u.held.Sweep(u.drop) }

// Close frees every image.
func (u *Uploads[Source]) Close() { u.held.Close(u.drop) }
