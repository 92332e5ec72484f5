package render

import "github.com/hajimehoshi/ebiten/v2"

// uploads holds a view's images of immutable data, so that waters that share the data share its image.
type uploads[Source comparable] map[Source]*upload[Source]

type upload[Source comparable] struct {
	image  *ebiten.Image
	source Source
	users  int
}

// use has one user hold the image of a source in place of what it held, and returns that image.
func (u *uploads[Source]) use(held **upload[Source], source Source, send func() *ebiten.Image) *ebiten.Image {
	if *held != nil && (*held).source == source {
		return (*held).image
	}
	u.drop(held)
	if *u == nil {
		*u = uploads[Source]{}
	}
	if (*u)[source] == nil {
		(*u)[source] = &upload[Source]{image: send(), source: source}
	}
	*held = (*u)[source]
	(*held).users++
	return (*held).image
}

// drop lets go of what a user holds, and frees it if no other does.
func (u *uploads[Source]) drop(held **upload[Source]) {
	if *held == nil {
		return
	}
	if (*held).users--; (*held).users == 0 {
		release(&(*held).image)
		delete(*u, (*held).source)
	}
	*held = nil
}
