# The two halves of what .ci/run prepares side by side. The test targets need neither: each prepares what it lacks.

.PHONY: ci-builds ci-downloads

ci-builds: build test-packages
	swift build --build-tests $(SWIFT_FLAGS)

# A step that fails here is tried again by the target that needs it, which says why, or skips its tests.
ci-downloads:
	-@$(NEED) $(CAMERA_PACKAGES) $(KERNEL_PACKAGES)
	-@$(MAKE) --no-print-directory .build/python-venv/installed
	-Tests/System/Flutter/inside.sh
	-Tests/System/Cameras/debian.sh
	-for release in $(BARE_RELEASES); do scripts/debian-root.sh bare $$release; done
	-for release in $(BARE_RELEASES); do \
	  scripts/debian-root.sh documents $$release --install 'libpoppler-glib8 libheif1'; done
	-Tests/System/Kernel/fetch-kernel.sh .build/kernel/linux
