#!/bin/bash
# Runs each WORK/share/NAME.job in its own guest, all at once. A guest boots WORK/linux, with no network.
#   boot.sh WORK
# It reads this machine's /usr, reads WORK/share as /share and writes WORK/out as /out.
# It is emulated, since CI machines seldom offer KVM.
set -euo pipefail
cd "$1"
PATH=$PATH:/usr/sbin
limit_seconds=900
version=$(ls linux/lib/modules)

root=$PWD/initrd
rm -rf "$root"
mkdir -p "$root"/{boot,dev,proc,sys,tmp,usr,etc/alternatives,share,out,linux/lib/modules}
for folder in bin sbin lib lib64; do ln -s "usr/$folder" "$root/$folder"; done
cp "$(command -v busybox)" "$root/boot/"
cp /etc/ld.so.cache "$root/etc/"
# Swift's runtime may be installed anywhere.
ldd share/bridged | awk '$2 == "=>" && $3 !~ "^/(usr|lib|lib64)/" {print $3}' |
  xargs --no-run-if-empty cp --parents --target-directory "$root"
modprobe -d linux -S "$version" -a --show-depends virtio_pci 9pnet_virtio 9p |
  awk '$1 == "insmod" && !seen[$2]++ {print $2}' |
  while read -r module; do
    cp "$module" "$root/boot/"
    basename "$module"
  done >"$root/boot/modules"

cat >"$root/init" <<'INIT'
#!/boot/busybox sh
B=/boot/busybox
$B mount -t proc proc /proc
$B mount -t sysfs sys /sys
$B mount -t devtmpfs dev /dev
$B ln -s /proc/self/fd /dev/fd
for module in $($B cat /boot/modules); do $B insmod /boot/$module; done
options=trans=virtio,version=9p2000.L,msize=512000
for pair in usr:/usr alternatives:/etc/alternatives share:/share modules:/linux/lib/modules; do
  $B mount -t 9p -o $options,ro,cache=loose ${pair%%:*} ${pair#*:}
done
$B mount -t 9p -o $options out /out
# This machine's GStreamer plugins are hidden: reading them all would take the guest minutes.
export GST_PLUGIN_SYSTEM_PATH=/nowhere
PATH=/share:/usr/sbin:/usr/bin HOME=/tmp /bin/bash /share/$JOB.job </dev/null 2>&1
$B sync
$B poweroff -f
INIT
chmod +x "$root/init"
(cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) >initrd.cpio

readable() { echo "local,path=$2,mount_tag=$1,security_model=none,readonly=on,multidevs=remap"; }
# The kernel hands JOB to init as an environment variable.
boot() {
  timeout --foreground "$limit_seconds" qemu-system-x86_64 -accel tcg -cpu max -m 1024 \
    -nodefaults -nic none -display none -serial stdio -no-reboot \
    -kernel "linux/boot/vmlinuz-$version" -initrd initrd.cpio \
    -append "console=ttyS0 quiet loglevel=3 panic=-1 mitigations=off cryptomgr.notests JOB=$1" \
    -virtfs "$(readable usr /usr)" -virtfs "$(readable alternatives /etc/alternatives)" \
    -virtfs "$(readable share share)" -virtfs "$(readable modules linux/lib/modules)" \
    -virtfs local,path=out,mount_tag=out,security_model=none </dev/null | sed -u 's/\r//'
}

guests=()
for job in share/*.job; do
  boot "$(basename "$job" .job)" &
  guests+=($!)
done
status=0
for guest in "${guests[@]}"; do wait "$guest" || status=$?; done
exit "$status"
