package gputest

import (
	"io/fs"

	"github.com/squall/squall/kage"
)

// Overlay returns Squall's shader sources, with some files added or put in place of its own.
func Overlay(files fs.FS) fs.FS { return overlay{files} }

type overlay struct{ top fs.FS }

func (o overlay) Open(name string) (fs.File, error) {
	if file, err := o.top.Open(name); err == nil {
		return file, nil
	}
	return kage.Files().Open(name)
}
