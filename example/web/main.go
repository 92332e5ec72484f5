// Command web builds the example for the browser into a folder, and serves that.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed index.html
var page []byte

func main() {
	dir, address := flag.String("dir", "build/web", "the folder to build into"), flag.String("address", "localhost:8080", "where to serve it")
	flag.Parse()
	if err := build(*dir); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Serving %s at http://%s/\n", *dir, *address)
	log.Fatal(http.ListenAndServe(*address, http.FileServer(http.Dir(*dir))))
}

func build(dir string) error {
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(dir, "squall.wasm"), "github.com/squall/squall/example")
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	glue, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	return errors.Join(err, os.WriteFile(filepath.Join(dir, "wasm_exec.js"), glue, 0o644), os.WriteFile(filepath.Join(dir, "index.html"), page, 0o644))
}
