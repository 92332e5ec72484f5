//go:build !js

package main

import "os"

func saveShot(name string, picture []byte) error { return os.WriteFile(name, picture, 0o644) }
