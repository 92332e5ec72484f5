// Package kage holds Squall's shader sources, in a folder to an effect. They are in the open to be
// read. They are not an API, and may change in any version. docs/architecture.md explains them.
package kage

import (
	"embed"
	"io/fs"
)

//go:embed */*.kage
var files embed.FS

// Files returns the sources.
func Files() fs.FS { return files }
