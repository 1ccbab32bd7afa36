#!/bin/bash
# Packs the program with its libraries and their licences, to run from any folder. Prints the archive's path.
#   bundle.sh BRIDGED FOLDER [SYSROOT]      SYSROOT has the libraries of a program built for another machine
set -euo pipefail
shopt -s inherit_errexit
checkout=$(realpath "$(dirname "$(realpath "$0")")/..")
bridged=${1:?usage: bundle.sh BRIDGED FOLDER [SYSROOT]} folder=$2 sysroot=${3:-}
umask 022

fail() {
  echo "bundle.sh: $1" >&2
  exit 1
}

command -v dpkg-query >/dev/null || fail "the licences come from Debian's packages, so run this on Debian 12"
case $(LC_ALL=C readelf --file-header "$bridged") in
*X86-64*) machine=x86_64 architecture=amd64 ;;
*AArch64*) machine=aarch64 architecture=arm64 ;;
*) fail "$bridged is for neither x86_64 nor aarch64" ;;
esac
libraries=/usr/lib/$machine-linux-gnu

# Every machine has these. Debian 12's own C++ runtime would also raise the glibc floor to 2.36.
left_out='^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+))\.so'
# These decide what is read, so the bundle's copies are always used. The others go in lib/fallback, which comes
# after the machine's folders: the capture process loads the machine's GStreamer plugins, and an older libwebp or
# libsystemd that is already loaded might lack what they need.
always_used='^lib(ZXing|turbojpeg|yuv)\.so'
machine_folders=$libraries:/usr/lib64:/usr/lib

version=$(sed -n 's/^.*static let version.* = "\(.*\)"$/\1/p' "$checkout/Sources/BridgeProtocol/Greeting.swift")
name=bridged-${version:?}-$machine
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/$name
licences=$root/share/licenses

packages() { dpkg-query --admindir="$sysroot/var/lib/dpkg" "$@"; }

# link_library PATH [OPTION or INPUT of gcc]...
link_library() {
  mkdir -p "$(dirname "$root/$1")"
  "$machine-linux-gnu-gcc" ${sysroot:+"--sysroot=$sysroot"} -shared -fPIC -O2 -s -Wl,-z,defs,-z,relro,-z,now \
    -Wl,-soname,"${1##*/}" -o "$root/$1" "${@:2}"
  chmod 644 "$root/$1"
}

# credit PATH FILE: copies the copyright file of the package that has FILE, and notes where its source is.
credit() {
  local package
  package=$(packages --search "*/$machine-linux-gnu/$2" | sed -n '1s/:.*//p') || fail "no Debian package has $2"
  install -D -m 644 "$sysroot/usr/share/doc/$package/copyright" "$licences/$package/copyright"
  # shellcheck disable=SC2016  # The dollar signs are dpkg-query's own.
  packages --show --showformat "$1\t$package\t"'${source:Package} ${source:Version}\n' \
    "$package:$architecture" >>"$work/contents"
}

# add_library SONAME
add_library() {
  local path=lib/fallback/$1
  [[ ! $1 =~ $always_used ]] || path=lib/$1
  [ ! -e "$root/$path" ] || return 0
  install -D -m 644 "$sysroot$libraries/$1" "$root/$path"
  credit "$path" "$1"
  add_libraries_of "$root/$path"
}

# Debian's libzbar also shows windows and talks to D-Bus, and would bring a dozen libraries for that. This one has
# only the parts that USER calls, so it has a name of its own.
# add_zbar_for USER SONAME
add_zbar_for() {
  local path=lib/libzbar-lines.so calls
  mapfile -t calls < <(readelf --dyn-syms --wide "$1" | sed -n 's/.* UND \(zbar_\w*\).*/-Wl,-u,\1/p')
  link_library "$path" "${calls[@]}" "$sysroot$libraries/libzbar.a"
  credit "$path" libzbar.a
  patchelf --replace-needed "$2" "${path##*/}" "$1"
}

# replace_jbig_for USER SONAME
replace_jbig_for() {
  local path=lib/fallback/libno-jbig.so
  link_library "$path" "$checkout/packaging/no-jbig.c"
  printf '%s\tbridged\t(part of bridged)\n' "$path" >>"$work/contents"
  patchelf --replace-needed "$2" "${path##*/}" "$1"
}

add_libraries_of() {
  local library
  for library in $(patchelf --print-needed "$1"); do
    case $library in
    libzbar.so.*) add_zbar_for "$1" "$library" ;;
    libjbig.so.*) replace_jbig_for "$1" "$library" ;;
    *) [[ $library =~ $left_out ]] || add_library "$library" ;;
    esac
  done
}

# set_search_path PATH_TO_LIB FILE...
set_search_path() {
  patchelf --set-rpath "\$ORIGIN$1:$machine_folders:\$ORIGIN$1/fallback" "${@:2}"
}

add_own_licences() {
  local swift=/usr/share/doc/swiftlang/copyright toolchain
  toolchain=$(swiftc -print-target-info | sed -n 's/^ *"runtimeResourcePath": "\(.*\)\/lib\/swift".*/\1/p')
  [ ! -f "$toolchain/share/swift/LICENSE.txt" ] || swift=$toolchain/share/swift/LICENSE.txt
  install -D -m 644 "$swift" "$licences/swift/LICENSE"
  install -D -m 644 "$sysroot/usr/share/doc/libstb-dev/copyright" "$licences/libstb-dev/copyright"
  install -D -m 644 "$checkout/LICENSE" "$licences/bridged/LICENSE"
}

# Debian's copyright files name the well-known licences without quoting them.
add_common_licences() {
  local licence
  for licence in /usr/share/common-licenses/*; do
    if grep -rqwF "common-licenses/${licence##*/}" "$licences"; then
      install -D -m 644 -t "$work/common-licenses" "$licence"
    fi
  done
  mv "$work/common-licenses" "$licences"
}

write_readme() {
  local floor
  floor=$(find "$root"/{bin,lib} -type f -exec readelf --version-info {} + |
    sed -n 's/.*Name: GLIBC_\([0-9.]*\) .*/\1/p' | sort -V | tail -1)
  sed "s/@VERSION@/$version/; s/@MACHINE@/$machine/; s/@GLIBC@/$floor/" "$checkout/packaging/bundle.txt.in"
  sort "$work/contents" | awk -F'\t' '{ printf "%-34s %-20s %s\n", $1, $2, $3 }'
}

mkdir -p "$root/bin" "$folder"
"$machine-linux-gnu-strip" -o "$root/bin/bridged" "$bridged"
add_libraries_of "$root/bin/bridged"
set_search_path /../lib "$root/bin/bridged"
set_search_path '' "$root"/lib/*.so*
set_search_path /.. "$root"/lib/fallback/*
add_own_licences
add_common_licences
write_readme >"$root/README.txt"

tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --file "$work/archive" -C "$work" "$name"
mv "$work/archive" "$folder/$name.tar.gz"
echo "$folder/$name.tar.gz"
