package manual

import (
	"archive/zip"
	"bytes"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/squall/squall/internal/testutil/display"
	"github.com/squall/squall/internal/testutil/expect"
)

const module = "github.com/squall/squall"

func run(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func write(t *testing.T, path string, data []byte) {
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	expect.NoError(t, os.WriteFile(path, data, 0o600))
}

// publish copies the checkout into a git repository, and into a module proxy's folder as a zip.
func publish(t *testing.T) (repository, proxy string) {
	repository, proxy = t.TempDir(), t.TempDir()
	root := os.DirFS(filepath.Join("..", ".."))
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	expect.NoError(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			_, unnested := fs.Stat(root, name+"/go.mod") // Go leaves out another module's folder
			if name != "." && (strings.ContainsAny(entry.Name()[:1], "._") || name == "shots" || name == "build" || unnested == nil) {
				return fs.SkipDir
			}
			return err
		}
		data, err := fs.ReadFile(root, name)
		if err != nil || name == ".git" {
			return err
		}
		write(t, filepath.Join(repository, name), data)
		file, err := archive.Create(module + "@v0.1.0/" + name)
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	}))
	expect.NoError(t, archive.Close())
	expect.Under(t, "MiB that every user downloads", float64(packed.Len())/(1<<20), 2.5)
	versions := filepath.Join(proxy, module, "@v")
	goMod, err := fs.ReadFile(root, "go.mod")
	expect.NoError(t, err)
	for name, data := range map[string][]byte{"v0.1.0.zip": packed.Bytes(), "v0.1.0.mod": goMod, "v0.1.0.info": []byte(`{"Version":"v0.1.0"}`), "list": []byte("v0.1.0\n")} {
		write(t, filepath.Join(versions, name), data)
	}
	for _, args := range [][]string{{"init", "-q", "-b", "main"}, {"add", "-A"}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Squall"}} {
		run(t, repository, nil, "git", args...)
	}
	return repository, proxy
}

// The other modules come from the local cache, so this needs no network.
func TestProgramsInstallFromGitAndFromAZip(t *testing.T) {
	screen := display.Open(t, image.Pt(640, 480))
	repository, proxy := publish(t)
	cached := "file://" + filepath.Join(run(t, ".", nil, "go", "env", "GOMODCACHE"), "cache", "download")
	common := []string{"GOFLAGS=-mod=mod -modcacherw -trimpath", "GOSUMDB=off", "GOWORK=off", "CGO_ENABLED=0", "GOMODCACHE=" + t.TempDir()}
	for _, source := range []struct {
		version string
		env     []string
	}{
		{"v0.1.0", []string{"GOPROXY=file://" + proxy + "," + cached, "GONOPROXY=none"}},
		{"main", []string{
			"GOPROXY=" + cached, "GONOPROXY=" + module,
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		}},
	} {
		dir, env := t.TempDir(), slices.Concat(source.env, common)
		write(t, filepath.Join(dir, "main.go"), firstProgram(t, "README.md"))
		write(t, filepath.Join(dir, "server", "main.go"), firstProgram(t, "docs/servers.md"))
		run(t, dir, env, "go", "mod", "init", "game")
		run(t, dir, env, "go", "get", module+"/plugin@"+source.version)
		run(t, dir, env, "go", "build", "-o", "game", ".")
		for linked := range strings.FieldsSeq(run(t, dir, env, "go", "list", "-deps", ".")) {
			for _, unwanted := range []string{"example", "rapid", "x/tools", "x/image/font", "text/v2", "typesetting"} {
				if strings.Contains(linked, unwanted) {
					t.Errorf("a game links %s", linked)
				}
			}
		}
		expect.Equal(t, "a server links the engine", strings.Contains(run(t, dir, env, "go", "list", "-deps", "./server"), "ebiten"), false)
		expect.Equal(t, "the server answers", strings.HasPrefix(run(t, dir, env, "go", "run", "./server"), "the surface is"), true)

		game := screen.Command(filepath.Join(dir, "game"))
		expect.NoError(t, game.Start())
		drawn := func() bool {
			water, sand := screen.At(400, 300), screen.At(20, 240)
			return water.B > water.R && sand.R == 214
		}
		for wait := 0; wait < 1200 && !drawn(); wait++ {
			time.Sleep(50 * time.Millisecond)
		}
		expect.Equal(t, "blue water on sand", drawn(), true)
		expect.NoError(t, game.Process.Kill())
		_ = game.Wait()
	}
}
