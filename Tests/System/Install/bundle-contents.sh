#!/bin/bash
# Checks what the bundle holds, and what it asks of a machine, without running it.
#   bundle-contents.sh BUNDLE.tar.gz GLIBC_FLOOR
set -euo pipefail
export LC_ALL=C
# shellcheck source=expect.sh
. "$(dirname "$0")/expect.sh"
reviewed=$(realpath "$(dirname "$0")/licences.txt")
name=$(basename "$1" .tar.gz) floor=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tar -xzf "$1" -C "$work"
expect "the archive is one folder of its own name" "$name" "$(ls -A "$work")"
cd "$work/$name"
mapfile -t libraries < <(find lib -type f)
binaries=(bin/bridged "${libraries[@]}")

# The newest version of a family of symbols that any binary needs.
newest() {
  readelf --version-info "${binaries[@]}" | sed -n "s/.*Name: $1_\([0-9.]*\) .*/\1/p" | sort -V | tail -1
}
later_of() { printf '%s\n' "$@" | sort -V | tail -1; }

check_needs() {
  local glibc needed
  glibc=$(newest GLIBC)
  expect "glibc $floor is enough" "$floor" "$(later_of "$floor" "${glibc:?}")"
  expect_within "the README gives the floor" "glibc $glibc or later" "$(<README.txt)"
  # A machine with that glibc has the C++ runtime of GCC 12 (Ubuntu 22.04) or GCC 14 (Ubuntu 24.04).
  local -A cxx_floor=([2.35]=3.4.30 [2.39]=3.4.33)
  expect "the C++ runtime of that age is enough" "${cxx_floor[$floor]}" \
    "$(later_of "${cxx_floor[$floor]}" "$(newest GLIBCXX)")"

  needed=$(readelf --dynamic "${binaries[@]}" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | sort -u)
  expect "only the C and C++ runtimes are left to the machine" "libc.so.6 libgcc_s.so.1 libm.so.6 libstdc++.so.6" \
    "$(grep -vxFf <(basename -a "${libraries[@]}") <<<"$needed" | grep -v ^ld-linux | xargs)"
  expect "no search path names the build machine's toolchain" "" \
    "$(readelf --dynamic "${binaries[@]}" | grep 'PATH)' | grep -i swift)"
}

check_licences() {
  local library package licence lacking=
  for library in "${libraries[@]}"; do
    package=$(awk -v file="$library" '$1 == file { print $2 }' README.txt)
    [ "$package" = bridged ] || [ -s "share/licenses/$package/copyright" ] || lacking+=" $library"
  done
  for licence in bridged/LICENSE swift/LICENSE libstb-dev/copyright common-licenses/{Apache-2.0,LGPL-2.1}; do
    [ -s "share/licenses/$licence" ] || lacking+=" $licence"
  done
  expect "everything has its licence" "" "$lacking"
  expect_within "the README credits the IJG in its words" \
    "This software is based in part on the work of the Independent JPEG Group." "$(<README.txt)"
}

# The bundle goes into other people's apps.
check_no_gpl() {
  local allowed
  allowed=$(grep -vw GPL "$reviewed" | awk '!/^#/ { print $1 }')
  expect "every library is known not to be under the GPL" "" \
    "$(basename -a "${libraries[@]}" | sed 's/\.so.*//' | grep -vxF "$allowed")"
  expect "bridged is the only program" bin/bridged "$(find . -type f -perm /111 -printf '%P\n')"
}

check_needs
check_licences
check_no_gpl
expect "anyone can read it all" "" "$(find . ! -perm -o=r)"
