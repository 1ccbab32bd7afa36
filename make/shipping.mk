# The bundle and the Debian package, and builds for other machines than this one.

MACHINE := $(shell uname -m)
BUNDLE := dist/bridged-*-$(MACHINE).tar.gz
# The glibc that the manual promises, with Debian 12's libraries and with the cross-build's, which are Debian 13's.
GLIBC_FLOOR := 2.35
CROSS_GLIBC_FLOOR := 2.39
DISTROS ?= trixie sid
BARE_RELEASES := bookworm trixie
LABEL_PACKAGES := zint imagemagick libtiff-tools

.PHONY: bundle bundle-arm64 deb test-install test-package test-bundle test-app test-distros test-oldest-swift \
  test-arm64

bundle: build
	@$(NEED) binutils patchelf
	@rm -f $(BUNDLE)
	packaging/bundle.sh $(BRIDGED) dist

bundle-arm64:
	@rm -f dist/bridged-*-aarch64.tar.gz
	@mkdir -p dist
	scripts/with-swift.sh sid --bind dist:/root/dist -- packaging/arm64/bundle.sh /root/dist

deb: build
	@$(NEED) dpkg-dev
	@rm -f dist/bridged_*.deb
	packaging/deb.sh $(BRIDGED) dist

test-install: test-package test-bundle test-pub test-app

test-package: deb
	@$(NEED) git man-db systemd zint
	Tests/System/Install/make.sh
	Tests/System/Install/package.sh dist/bridged_*.deb .build/dependent

test-bundle: bundle
	@$(NEED) $(LABEL_PACKAGES)
	Tests/System/Install/bundle-contents.sh $(BUNDLE) $(GLIBC_FLOOR)
	Tests/System/Install/bare-debian.sh $(BUNDLE) $(BARE_RELEASES)

# As in test-flutter, only a Debian unstable that cannot be installed is skipped.
test-app: pub
	@if Tests/System/Flutter/inside.sh >/dev/null; then \
	  Tests/System/Flutter/inside.sh -- Tests/System/Install/app.sh $(BUNDLE) $(PUB) .build/app; \
	else \
	  echo "SKIPPED test-app: Flutter cannot be installed from Debian unstable, for the reason above." >&2; \
	fi

test-distros: $(addprefix test-distro-,$(DISTROS))

test-distro-%:
	scripts/with-swift.sh $* -- Tests/System/Distros/values.sh

# Debian unstable's own Swift is the oldest that we support.
test-oldest-swift:
	scripts/with-swift.sh sid -- Tests/System/Distros/oldest-swift.sh

test-arm64: bundle-arm64
	@$(NEED) binutils qemu-user $(LABEL_PACKAGES)
	Tests/System/Install/bundle-contents.sh dist/bridged-*-aarch64.tar.gz $(CROSS_GLIBC_FLOOR)
	Tests/System/Distros/arm64-demo.sh dist/bridged-*-aarch64.tar.gz
	scripts/with-swift.sh sid -- Tests/System/Distros/arm64-values.sh
