# Each target installs the Debian packages that it lacks.

NEED := scripts/need-packages.sh
BUILD_PACKAGES := g++ libv4l-dev libyuv-dev libturbojpeg0-dev libpng-dev libwebp-dev libtiff-dev libgif-dev \
  libstb-dev libzbar-dev libzxing-dev libseccomp-dev
RECORDING_PACKAGES := gstreamer1.0-plugins-base gstreamer1.0-plugins-good gstreamer1.0-plugins-ugly \
  gstreamer1.0-libav ffmpeg pulseaudio pulseaudio-utils
TEST_PACKAGES := zint imagemagick libpoppler-glib8 libheif-examples libavif-bin qpdf \
  gstreamer1.0-plugins-bad $(RECORDING_PACKAGES)
LINT_PACKAGES := clang-format shellcheck python3-venv

PREFIX ?= /usr/local
BRIDGED := .build/release/bridged
VENV := .build/lint-venv

# Only on request, so that a newer compiler's new warning does not stop a user's build.
ifdef WARNINGS_AS_ERRORS
SWIFT_FLAGS += -Xswiftc -warnings-as-errors -Xcc -Wall -Xcc -Wextra -Xcc -Werror
endif

# With the Swift runtime inside, the program runs on machines that have no toolchain.
RELEASE = swift build -c release --static-swift-stdlib $(SWIFT_FLAGS)

.PHONY: build install demo test test-asan test-tsan fuzz soak lint bench ablate clean \
  swift build-packages print-build-packages test-packages
# The targets share one build folder and one package database.
.NOTPARALLEL:

build: build-packages
	$(RELEASE) --product bridged

# Under sudo, swift is often not on the path: then it installs what `make build` has left.
install: $(if $(shell command -v swift),build,$(if $(wildcard $(BRIDGED)),,swift))
	packaging/install.sh $(BRIDGED) "$(PREFIX)" "$(DESTDIR)"

demo: build
	@scripts/demo.sh $(BRIDGED) .build/demo.png

test: test-packages
	swift test $(SWIFT_FLAGS)

test-asan: test-packages
	scripts/sanitize.sh address .build/asan $(SWIFT_FLAGS)

# A scanner has one thread, and its own tests would take longer than all the rest.
test-tsan: test-packages
	scripts/sanitize.sh thread .build/tsan --skip BarcodeScannerTests $(SWIFT_FLAGS)

# Optimised, but with the standard library's checks on unsafe buffers left in. swiftc heeds only
# its last -sanitize when it decides on coverage, so that one names both.
fuzz: DURATION ?= 60
fuzz: build-packages
	swift build -c release --product bridged-fuzz --scratch-path .build/fuzz --sanitize=fuzzer \
	  --sanitize=address -Xswiftc -sanitize=address,fuzzer -Xswiftc -DLIBFUZZER \
	  -Xswiftc -assert-config -Xswiftc Debug $(SWIFT_FLAGS)
	Tests/Fuzz/run.sh .build/fuzz/release/bridged-fuzz .build/fuzz $(DURATION) $(TARGET)

soak: DURATION ?= 1200
soak: SEED ?= 1
soak: build
	@$(NEED) zint
	$(RELEASE) --product bridged-soak
	.build/release/bridged-soak --seconds $(DURATION) --seed $(SEED)

# A miss in one part does not stop the others, and all are named again at the end.
bench: SHELL := bash
bench: build
	@$(NEED) python3-venv zint libzbar0 gstreamer1.0-tools $(RECORDING_PACKAGES)
	$(RELEASE) --product bridged-bench
	@mkdir -p .build/bench
	@set -o pipefail; \
	  { status=0; \
	    Benchmarks/Scanner/run.sh $(BRIDGED) .build/bench || status=$$?; \
	    .build/release/bridged-bench $(BRIDGED) || status=$$?; \
	    $(MAKE) --no-print-directory bench-items || status=$$?; \
	    exit $$status; } | tee .build/bench/log && echo "Every goal is met." \
	  || { printf '\nMissed:\n'; grep MISSED .build/bench/log; exit 1; }

ablate: SEED ?= 1
ablate: SETS ?= envelope scenes kinds misreads shopfloor
ablate: build-packages
	@$(NEED) python3-venv zint
	$(RELEASE) --product bridged-ablate
	SEED=$(SEED) Benchmarks/Scanner/render.sh .build/bench $(SETS)
	.build/release/bridged-ablate $(SETS:%=.build/bench/seed-$(SEED)/%) $(subst :, ,$(PHOTOS))

lint: swift $(VENV)/installed
	@$(NEED) $(LINT_PACKAGES)
	@scripts/lint.sh $(VENV)

clean:
	rm -rf .build

swift:
	@scripts/need-swift.sh

build-packages: swift
	@$(NEED) $(BUILD_PACKAGES)

print-build-packages:
	@echo $(BUILD_PACKAGES)

test-packages: build-packages
	@$(NEED) $(TEST_PACKAGES)

$(VENV)/installed: scripts/lint-requirements.txt
	@$(NEED) $(LINT_PACKAGES)
	python3 -m venv --clear $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

include make/*.mk
