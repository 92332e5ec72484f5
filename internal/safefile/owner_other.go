//go:build !unix

package safefile

import (
	"io/fs"
	"os"
)

// Here a FileInfo tells of neither links nor owners.

func hardLinked(fs.FileInfo) bool { return false }

func copyOwner(*os.File, fs.FileInfo) error { return nil }
