// Package safefile writes files so that a failure on the way loses nothing.
package safefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// newMode is that of a new file, before the umask.
const newMode = 0o644

// errCannotReplace says that a draft cannot take a file's place, though the file may be writable.
var errCannotReplace = errors.New("cannot replace the file")

// Write has the effect of os.WriteFile, but leaves the old contents or the new, whatever happens.
// Where only writing in place has that effect, it writes in place: to a device, to a file with
// several hard links or another owner, and in a folder that is not writable.
func Write(name string, data []byte) error {
	old, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(Target(name), data, nil)
	}
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() || hardLinked(old) {
		return os.WriteFile(name, data, newMode)
	}
	// Renaming would go over a read-only file.
	probe, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := probe.Close(); err != nil {
		return err
	}
	err = replace(Target(name), data, old)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, errCannotReplace) {
		return os.WriteFile(name, data, newMode)
	}
	return err
}

// Target follows symbolic links to the file that a name stands for, which need not exist.
func Target(name string) string {
	const mostLinks = 255
	for range mostLinks {
		next, err := os.Readlink(name)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(name); !filepath.IsAbs(next) {
			next = folder + next // Join would take ".." as text, and the folder may be a link too
		}
		name = next
	}
	return name
}

// Create writes a file that must not exist yet. On an error it leaves none.
func Create(name string, data []byte) error { return create(name, data, nil) }

// create gives the file the owner and the mode of another, if that is not nil.
func create(name string, data []byte, like fs.FileInfo) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newMode)
	if err != nil {
		return err
	}
	if like != nil {
		err = errors.Join(copyOwner(file, like), file.Chmod(like.Mode()))
	}
	if err == nil {
		_, err = file.Write(data)
	}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}

func replace(name string, data []byte, old fs.FileInfo) error {
	folder, _ := filepath.Split(name)
	draft := folder + ".draft-" + rand.Text()
	if err := create(draft, data, old); err != nil {
		var failed *fs.PathError
		if errors.As(err, &failed) {
			return &fs.PathError{Op: failed.Op, Path: name, Err: failed.Err}
		}
		return err
	}
	if err := os.Rename(draft, name); err != nil {
		return errors.Join(errCannotReplace, err, os.Remove(draft))
	}
	return nil
}
