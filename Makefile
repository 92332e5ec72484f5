LINTER := .tools/golangci-lint-v2.15.0
GRAPHICS := libx11-6 libgl1 libgles2 libgl1-mesa-dri
SCENES := voyage pond cavern coast ocean lightning storm cloudsea harbour river mine village surf isometric
# The packages that draw.
DRAWING := ./plugin ./example ./internal/render ./internal/bench

# The tests of installing and of the browser build with these, and would compile everything again.
export GOFLAGS += -trimpath
export CGO_ENABLED := 0

# Vetting is left to lint.
TEST := go test -vet=off

ifeq ($(shell uname),Linux)
XVFB := xvfb-run -a
HEADLESS := $(if $(DISPLAY),,yes)
endif

.PHONY: run web shots test test-gl race race-short lint cross bench golden pictures xvfb

ifdef HEADLESS
run: shots
else
run:
	@scripts/need $(GRAPHICS)
	go run ./example
endif

web:
	go run ./example/web

xvfb:
	@scripts/need $(GRAPHICS) xvfb xauth

shots: xvfb
	@mkdir -p shots
	@for scene in $(SCENES); do \
		$(XVFB) go run ./example -scene $$scene -shot shots/$$scene.png && echo "wrote shots/$$scene.png" || exit; \
	done

# The slowest packages go first, so that the rest run beside them.
test: xvfb
	@scripts/need glslang-tools xdotool git chromium
	$(XVFB) $(TEST) -count=1 -timeout 20m ./plugin ./systems ./example/... ./...
	SteamEnv=1 $(XVFB) $(TEST) -count=1 -short ./plugin ./example ./internal/render -run 'Golden|Rings|Sampled|NoTrace'

# Linux draws with OpenGL ES, and with desktop OpenGL if SteamEnv is set.
test-gl: xvfb
	SteamEnv=1 $(XVFB) $(TEST) -count=1 -timeout 20m -short $(DRAWING)

race: xvfb
	@scripts/need gcc libc6-dev
	CGO_ENABLED=1 $(XVFB) $(TEST) -race -timeout 60m -short ./components ./systems ./store ./scene ./plugin ./example/scenes ./internal/parallel

# Every component, and all the work of a frame that goes to other goroutines.
race-short: xvfb
	@scripts/need gcc libc6-dev
	CGO_ENABLED=1 $(XVFB) $(TEST) -race -count=1 ./plugin ./internal/parallel -run 'OnOneCoreAndOnMany|WarmedWhile|Errand'

$(LINTER):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(subst .tools/golangci-lint-,,$@)
	mv .tools/golangci-lint $@

lint: $(LINTER)
	$(LINTER) run ./...
	go vet ./...

# The example imports the whole library. Nothing is run, so nothing need be optimised.
cross:
	GOOS=windows GOARCH=amd64 go build -gcflags='all=-N -l' -o /dev/null ./example
	GOOS=darwin GOARCH=arm64 go build -gcflags='all=-N -l' -o /dev/null ./example
	GOOS=js GOARCH=wasm go build -o /dev/null ./example

bench: xvfb
	$(if $(HEADLESS),$(XVFB)) go test ./internal/bench -run '^$$' -bench . -args -size $(or $(SIZE),1280x720)

golden: xvfb
	$(XVFB) go test ./plugin ./example -run Golden -update

# ONLY names some, as in: make pictures ONLY="river.jpg mine.jpg"
pictures: xvfb
	@scripts/need imagemagick xdotool
	$(XVFB) scripts/pictures $(ONLY)
