# Cameras, tested against real drivers and services.

KERNEL_PACKAGES := qemu-system-x86 busybox-static cpio kmod v4l-utils gcc libelf1 zint python3-numpy python3-pil \
  python3-pytest
GSTREAMER_PACKAGES := gstreamer1.0-plugins-base gstreamer1.0-plugins-good
CAMERA_PACKAGES := $(GSTREAMER_PACKAGES) gstreamer1.0-tools gstreamer1.0-libav gstreamer1.0-plugins-ugly \
  gstreamer1.0-pipewire gir1.2-gst-rtsp-server-1.0 pipewire wireplumber libpipewire-0.3-dev xdg-desktop-portal \
  dbus-daemon dbus-bin dbus-session-bus-common bubblewrap procps g++ pkgconf zint python3-gi python3-jeepney \
  python3-pil python3-pytest libgstreamer1.0-dev gstreamer1.0-plugins-bad

.PHONY: test-kernel test-cameras gstreamer-packages

test-kernel: build
	@$(NEED) $(KERNEL_PACKAGES)
	Tests/System/Kernel/run.sh $(BRIDGED) .build/kernel

test-cameras: build
	@$(NEED) $(CAMERA_PACKAGES)
	Tests/System/Cameras/run.sh $(BRIDGED) .build/cameras

bench: gstreamer-packages

gstreamer-packages:
	@$(NEED) $(GSTREAMER_PACKAGES)
