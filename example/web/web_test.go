package main

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/squall/squall/example/scenes"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
)

// Each scene's shot comes back to the server, and the page then goes on to the next scene.
const sendShots = `<script>window.saveShot = async (name, bytes) => {
	const next = await (await fetch("shot/" + name, { method: "POST", body: bytes })).text();
	if (next) location.search = next;
}</script>`

func query(scene string) string { return "?scene=" + scene + "&size=256x144&shot=" + scene }

func decode(t *testing.T, data []byte) *image.RGBA {
	picture, err := png.Decode(bytes.NewReader(data))
	expect.NoError(t, err)
	return picture.(*image.RGBA)
}

func TestEverySceneInChromiumMatchesTheDesktop(t *testing.T) {
	dir, names := t.TempDir(), scenes.Names()
	expect.NoError(t, build(dir))
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "index.html"), bytes.Replace(page, []byte("<script"), []byte(sendShots+"<script"), 1), 0o600))
	shots := make([]chan []byte, len(names))
	for i := range shots {
		shots[i] = make(chan []byte, 9)
	}
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(dir)))
	routes.HandleFunc("/shot/{scene}", func(w http.ResponseWriter, r *http.Request) {
		shot, _ := io.ReadAll(r.Body)
		index := slices.Index(names, r.PathValue("scene"))
		if shots[index] <- shot; index+1 < len(names) {
			_, _ = io.WriteString(w, query(names[index+1]))
		}
	})
	server := httptest.NewServer(routes)
	defer server.Close()

	profile, err := os.MkdirTemp("", "chromium") //nolint:usetesting // its children may still be writing there when the test ends
	expect.NoError(t, err)
	defer func() { _ = os.RemoveAll(profile) }()
	args := strings.Fields(`--headless --use-angle=swiftshader --enable-unsafe-swiftshader --enable-logging=stderr --disable-gpu-watchdog --window-size=200,200
		--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	var log bytes.Buffer
	browser := exec.CommandContext(t.Context(), "chromium", append(args, "--user-data-dir="+profile, server.URL+query(names[0]))...)
	browser.Stderr, browser.WaitDelay = &log, 5*time.Second
	expect.NoError(t, browser.Start())
	defer func() {
		_, _ = browser.Process.Signal(os.Interrupt), browser.Wait()
		for line := range strings.Lines(log.String()) {
			// Chromium remarks on every read of pixels, and a shot has to make one.
			if strings.Contains(line, ":CONSOLE") && !strings.Contains(line, "GPU stall due to ReadPixels") {
				t.Error(line)
			}
		}
	}()
	for i, name := range names {
		select {
		case shot := <-shots[i]:
			golden, err := os.ReadFile(filepath.Join("..", "testdata", name+".png"))
			expect.NoError(t, err)
			mean, _ := gputest.Difference(decode(t, shot), decode(t, golden))
			t.Logf("%s differs by %.2f", name, mean)
			expect.Under(t, name+": mean gap to the desktop's picture", mean, 1.5)
		case <-time.After(4 * time.Minute):
			t.Fatalf("%s never sent its picture", name)
		}
	}
}
