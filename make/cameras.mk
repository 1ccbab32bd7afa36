# Cameras, tested against real drivers.

KERNEL_PACKAGES := qemu-system-x86 busybox-static cpio kmod v4l-utils gcc libelf1 zint python3-numpy python3-pil

.PHONY: test-kernel

test-kernel: build
	@$(NEED) $(KERNEL_PACKAGES)
	Tests/Kernel/run.sh $(BRIDGED) .build/kernel
