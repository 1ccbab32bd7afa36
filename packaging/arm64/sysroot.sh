#!/bin/bash
# Unpacks what a build for arm64 needs into /arm64, and only the C and C++ runtimes into /arm64-bare. The libraries
# are Debian 13's, so that the program runs there. Run it through `with-swift.sh sid`.
set -euo pipefail
[ "$PWD" = /root/bridged ] || { echo "sysroot.sh: run it through with-swift.sh" >&2 && exit 1; }

read -r -a libraries <<<"$(make --silent print-build-packages | sed 's/g++/libstdc++-14-dev/')"
# shellcheck disable=SC2016  # The dollar signs are dpkg-query's and apt's own.
swift_version=$(dpkg-query --show --showformat '${source:Upstream-Version}' swiftlang) \
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
recipe="$swift_version ${libraries[*]}"
if grep -sqxF "$recipe" /arm64/recipe; then exit 0; fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# arm_apt RELEASE ARGUMENT...: apt on an arm64 machine that has nothing installed. Packages go to $work/debs.
arm_apt() (
  local state=$work/$1
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
    -o "Dir::Cache::Archives=$work/debs" -o APT::Sandbox::User=root
    -o APT::Architecture=arm64 -o APT::Architectures=arm64)
  mkdir -p "$work/debs/partial"
  cd "$work/debs"
  if [ ! -d "$state" ]; then
    mkdir -p "$state/lists/partial"
    touch "$state/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" >"$state/sources.list"
    "${apt[@]}" update
  fi
  "${apt[@]}" "${@:2}"
)

# The runtime must be of the compiler's own version. The driver looks for it in the SDK's usr/lib.
add_swift_runtime() {
  local package
  arm_apt sid download swiftlang libswiftlang
  for package in "$work"/debs/*.deb; do
    if [[ $(dpkg-deb --field "$package" Version) != "$swift_version"-* ]]; then
      echo "Debian's Swift for arm64 is not $swift_version. Delete the swift-sid folder and try again." >&2
      exit 1
    fi
    dpkg-deb --fsys-tarfile "$package" | tar --extract -C /arm64 --transform 's,libexec/swift/,,S' \
      --wildcards './usr/libexec/swift/lib/swift*'
  done
  ln -sfn /usr/libexec/swift/lib/clang /arm64/usr/lib/clang
}

echo "Fetching libraries and Swift's runtime for arm64" >&2
rm -rf /arm64 /arm64-bare
arm_apt trixie install --download-only libstdc++6
packaging/unpack-debs.sh "$work/debs" /arm64-bare
arm_apt trixie install --download-only "${libraries[@]}"
packaging/unpack-debs.sh "$work/debs" /arm64
add_swift_runtime
echo "$recipe" >/arm64/recipe
