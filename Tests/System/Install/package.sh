#!/bin/bash
# Installs the Debian package into a root of its own, and uses it as its users will: away from the
# checkout, with no Swift on the path. Then tries `make install`, and the Swift package by git URL.
#   package.sh PACKAGE.deb WORK
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../../..")
package=$(realpath "$1")
work=$(realpath -m "$2")
# shellcheck source=expect.sh
. "$checkout/Tests/System/Install/expect.sh"

away=$(mktemp -d)
activator=
trap '[ -z "$activator" ] || kill "$activator" 2>/dev/null; rm -rf "$away"' EXIT
root=$away/root
cd "$away"
zint --barcode=QRCODE --data=packaged --scale=3 --quietzones --output=label.png

private_dpkg() {
  PATH=$PATH:/usr/sbin:/sbin dpkg --root="$root" --log=/dev/null --force-not-root --force-depends \
    --force-script-chrootless "$@" >dpkg.log 2>&1 || { cat dpkg.log >&2 && false; }
}
as_user=(env -i "PATH=$root/usr/bin:/usr/bin:/bin" "XDG_RUNTIME_DIR=$away")

check_files() {
  local program=$root/usr/bin/bridged depends library owner
  expect "needs no Swift library" no "$(answer grep -i swift <(readelf --dynamic "$program"))"
  depends=$(dpkg-deb --field "$package" Depends)
  for library in $(objdump -p "$program" | awk '$1 == "NEEDED" {print $2}'); do
    owner=$(dpkg-query --search "*/$(gcc -dumpmachine)/$library" | cut -d: -f1 | head -1)
    expect "depends on $owner for $library" yes "$(answer grep -E "(^| )${owner//+/[+]}( |,|$)" <<<"$depends")"
  done
  expect "man page has no faults" "" "$(man --warnings -l "$root/usr/share/man/man1/bridged.1.gz" 2>&1 >man.txt)"
  expect "man page has the flags" yes "$(answer grep -e '--allow-group GROUP' man.txt)"
  expect "socket is enabled" yes "$(answer test -L "$root/etc/systemd/user/sockets.target.wants/bridged.socket")"
}

# Prints what bash offers for the last of these words.
completions() (
  # shellcheck source=/dev/null
  . "$root/usr/share/bash-completion/completions/bridged"
  COMP_WORDS=(bridged "$@") COMP_CWORD=$#
  _bridged
  echo "${COMPREPLY[*]}"
)

check_completion() {
  expect "completes commands" "serve scan snapshot status" "$(completions s)"
  expect "completes a command's flags" "--allow-group" "$(completions serve --a)"
  expect "completes formats" "qr_code,ean_13 qr_code,ean_8" "$(completions scan --formats qr_code,ean)"
  expect "leaves files to bash" "" "$(completions scan la)"
}

check_activation() {
  local socket=$away/bridged.sock
  "${as_user[@]}" systemd-socket-activate --listen="$socket" bridged serve --camera label.png 2>daemon.log &
  activator=$!
  until grep -q Listening daemon.log; do kill -0 "$activator" && sleep 0.01; done
  expect "no daemon before the first connection" no "$(answer grep -x bridged "/proc/$activator/comm")"
  expect "first connection starts the daemon, which scans" $'QR_CODE\tpackaged' \
    "$("${as_user[@]}" bridged watch --stop-after-first --seconds 60)"
  expect "the same daemon serves on" yes \
    "$(answer grep -E "\"pid\": ?$activator," <("${as_user[@]}" bridged call getStatus))"
  kill "$activator"
  wait "$activator"
  activator=
  expect "daemon leaves the service manager's socket" yes "$(answer test -S "$socket")"
  expect "anything but a listening socket is refused" yes "$(answer grep 'one listening Unix stream socket' \
    <("${as_user[@]}" sh -c 'LISTEN_PID=$$ LISTEN_FDS=1 exec bridged serve' 3</dev/null 2>&1))"
}

# Prints what the package's prerm asks of systemd. It sees a /run of its own, and a stand-in that only prints.
prerm_requests() {
  rm -f requests
  printf '#!/bin/sh\necho "$*" >%s\n' "$away/requests" >deb-systemd-invoke
  chmod +x deb-systemd-invoke
  PATH=$away:$PATH unshare --map-root-user --mount \
    sh -c 'mount -t tmpfs none /run && mkdir -p /run/systemd/system && exec "$@"' sh \
    "$root/var/lib/dpkg/info/bridged.prerm" "$1"
  cat requests 2>/dev/null || echo nothing
}

check_removal() {
  expect "an upgrade stops no unit" nothing "$(prerm_requests upgrade)"
  expect "removal stops the units" "--user stop bridged.socket bridged.service" "$(prerm_requests remove)"
  private_dpkg --purge bridged
  expect "purging leaves nothing" "" "$(find "$root" -name 'bridged*')"
}

check_make_install() {
  local prefix=$away/prefix
  make -C "$checkout" install "PREFIX=$prefix" "DESTDIR=$away/stage" >/dev/null
  expect "make install stays in DESTDIR" no "$(answer test -e "$prefix")"
  mv "$away/stage$prefix" "$prefix"
  expect "make install stays in PREFIX" "" "$(find "$away/stage" -type f)"
  expect "units are sound and name the prefix" "" "$(XDG_RUNTIME_DIR=$away MANPATH=$prefix/share/man \
    systemd-analyze --user verify "$prefix"/share/systemd/user/bridged.{socket,service} 2>&1)"
}

# By version, because that is when SwiftPM is strictest about a dependency's flags.
check_swift_dependency() {
  local origin=$away/bridged.git
  git init --quiet --bare "$origin"
  local git=(git "--git-dir=$origin" "--work-tree=$checkout" -c user.name=test -c user.email=test@localhost)
  "${git[@]}" add --all
  "${git[@]}" commit --quiet --no-gpg-sign --message=snapshot
  "${git[@]}" tag 1.0.0
  rm -rf "$work"
  cp -r "$checkout/Tests/System/Install/dependent" "$work"
  # Optimising takes minutes, and `make test` has built the same code with the manifest's own flags.
  BRIDGED_URL=file://$origin swift build --quiet --disable-dependency-cache --package-path "$work" \
    -Xswiftc -Onone
  expect "a dependent Swift package scans" "QR_CODE packaged" "$("$work/.build/debug/dependent" label.png)"
}

mkdir -p "$root/var/lib/dpkg"
private_dpkg --install "$package"
check_files
check_completion
expect "installed program scans" $'QR_CODE\tpackaged' "$("${as_user[@]}" bridged scan label.png)"
check_activation
check_removal
check_make_install
check_swift_dependency
