package main

import "syscall/js"

// saveShot hands the picture to the page, since a browser has no files.
func saveShot(name string, picture []byte) error {
	bytes := js.Global().Get("Uint8Array").New(len(picture))
	js.CopyBytesToJS(bytes, picture)
	js.Global().Call("saveShot", name, bytes)
	return nil
}
