PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
VERSION ?= 0.1.0+$(shell git rev-parse --short HEAD 2>/dev/null || echo source)
LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
NFPM := github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0
FUZZTIME ?= 1m
# With this tag gocv counts its Mats, so that a test can find a leak.
TAGS := -tags matprofile
# Where the linker can, OpenCV's codecs and cameras are loaded only when a run needs them.
LATE := $(if $(shell [ "$$(uname)" = Linux ] && ld --help 2>/dev/null | grep -e --export-dynamic-symbol-list),-extld=scripts/link -X runner/internal/host/opencv.late=yes)
LINKED = -X main.version=$(VERSION) $(LATE)
# Without a section for each function, one inline function of a newer OpenCV keeps all bindings of its module in the link.
SECTIONS = $(if $(LATE),CGO_CXXFLAGS="$$(go env CGO_CXXFLAGS) -ffunction-sections")
# Many tests wait for a window or a simulated machine, so one package more than there are cores runs at a time.
AT_ONCE = $$(($$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN) + 1))
# `make package ARCH=arm64` is for a Raspberry Pi.
FOREIGN = $(filter-out $(shell dpkg --print-architecture),$(ARCH))

.PHONY: build demo test lint bench figures fuzz race gallery generate submissions install uninstall package setup setup-tests clean

build: setup
	$(SECTIONS) go build -buildvcs=false -ldflags '$(LINKED)' -o bin/runner ./cmd/runner

demo: build
	bin/runner apply recipes/unruly.yaml --rig virtual --overlay bin/demo.png
	@echo "bin/demo.png shows what the camera saw and where the stylus went."

# It ends by listing the tests that were skipped, and why. bin/tests.json holds every result.
# The longest packages start first, so that none is left to run alone at the end.
test: setup-tests
	go tool gotestsum --format pkgname --format-hide-empty-pkg --jsonfile bin/tests.json -- $(TAGS) -vet=off -p $(AT_ONCE) -timeout 20m ./recipes ./internal/device/printer ./...

lint: setup
	go vet $(TAGS) ./...
	$(LINT) run ./...

# One package at a time, so that no measurement disturbs another.
bench: setup-tests
	go test -p 1 -run '^$$' -bench . -benchmem -timeout 60m ./...

figures: setup-tests
	RUNNER_FULL_TRIALS=1 go test -p 1 -count 1 -v -run '^TestFigure' -timeout 0 ./...

race: setup-tests
	go test -race $(TAGS) -vet=off -timeout 0 ./...

# Shrinking each new input would take nearly all the time of the slower targets.
fuzz: setup
	@grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z]*' . | while IFS=' :' read -r file _ target; do \
		go test $(TAGS) -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 0 "$$(dirname "$$file")" || exit; \
	done

gallery: setup
	go run $(TAGS) ./internal/tools/docgen/gallery

generate: setup
	go run $(TAGS) ./internal/tools/docgen/generate

submissions:
	go run ./internal/games/submissions/generate

install: build
	umask 022 && scripts/stage "$(DESTDIR)$(PREFIX)" "$(PREFIX)"

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -rf bin/runner share/runner share/doc/runner lib/systemd/user/runner.service \
		share/man/man1/runner.1 share/man/man1/runner-*.1 share/bash-completion/completions/runner \
		share/zsh/site-functions/_runner share/fish/vendor_completions.d/runner.fish

package: build
	@scripts/setup package $(FOREIGN)
	$(if $(FOREIGN),$(SECTIONS) scripts/cross $(FOREIGN) -buildvcs=false -ldflags '-s $(LINKED)')
	VERSION='$(VERSION)' ARCH='$(ARCH)' scripts/package go run $(NFPM)

setup:
	@scripts/setup build

setup-tests:
	@scripts/setup test

clean:
	rm -rf bin dist
