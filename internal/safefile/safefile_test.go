//go:build unix

package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/squall/squall/internal/testutil/expect"
)

// state describes all that is in the current folder.
func state(t *testing.T) string {
	var all strings.Builder
	expect.NoError(t, filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		info, noInfo := entry.Info()
		if err := errors.Join(err, noInfo); err != nil {
			return err
		}
		contents, _ := os.ReadFile(name)
		fmt.Fprintf(&all, "%s %v %d %q\n", name, info.Mode(), info.Sys().(*syscall.Stat_t).Uid, contents)
		return nil
	}))
	return all.String()
}

// unprivileged runs work as a user whom permissions bind.
func unprivileged(t *testing.T, work func()) {
	const nobody = 65534
	if os.Geteuid() == 0 {
		expect.NoError(t, os.Chown(".", nobody, nobody))
		expect.NoError(t, syscall.Seteuid(nobody))
		defer func() { expect.NoError(t, syscall.Seteuid(0)) }()
	}
	work()
}

func TestWriteHasTheEffectOfWriteFile(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	old := func(name string, mode fs.FileMode) error {
		return errors.Join(os.WriteFile(name, []byte("old and longer"), 0o600), os.Chmod(name, mode))
	}
	for name, prepare := range map[string]func() error{
		"new":               func() error { return nil },
		"private":           func() error { return old("a", 0o600) },
		"wider than umask":  func() error { return old("a", 0o666) },
		"read-only":         func() error { return old("a", 0o444) },
		"linked":            func() error { return errors.Join(old("b", 0o640), os.Symlink("b", "a")) },
		"linked, read-only": func() error { return errors.Join(old("b", 0o444), os.Symlink("b", "a")) },
		"dangling": func() error {
			return errors.Join(os.MkdirAll("x/y", 0o700), os.Symlink("x/y", "z"), os.Symlink("../c", "x/y/b"), os.Symlink("z/b", "a"))
		},
		"link to itself":   func() error { return os.Symlink("a", "a") },
		"hard link":        func() error { return errors.Join(old("b", 0o600), os.Link("b", "a")) },
		"folder":           func() error { return os.Mkdir("a", 0o700) },
		"device":           func() error { return os.Symlink(os.DevNull, "a") },
		"read-only folder": func() error { return errors.Join(old("a", 0o600), os.Chmod(".", 0o500)) },
	} {
		t.Run(name, func(t *testing.T) {
			outcome := func(write func() error) (described string) {
				t.Chdir(t.TempDir())
				unprivileged(t, func() {
					expect.NoError(t, prepare())
					described = fmt.Sprintln(write()) + state(t)
					expect.NoError(t, os.Chmod(".", 0o700))
				})
				return described
			}
			got := outcome(func() error { return Write("a", []byte("new")) })
			want := outcome(func() error { return os.WriteFile("a", []byte("new"), 0o644) })
			expect.Equal(t, "outcome", strings.Replace(got, "stat a", "open a", 1), want)
		})
	}
}

func TestWriteNeverShowsHalfAFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a")
	expect.NoError(t, Write(name, []byte("old")))
	reader, err := os.Open(name)
	expect.NoError(t, err)
	defer func() { _ = reader.Close() }()
	expect.NoError(t, Write(name, []byte("new")))
	seen := make([]byte, 3)
	_, err = reader.Read(seen)
	expect.NoError(t, err)
	expect.Equal(t, "what an earlier reader sees", string(seen), "old")
}
