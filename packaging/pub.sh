#!/bin/bash
# Writes the three Flutter packages into FOLDER as they are to be published, with the daemon inside `bridged`.
#   pub.sh BUNDLES FOLDER [REPOSITORY]      BUNDLES holds an archive for each processor; REPOSITORY is a web address
set -euo pipefail
checkout=$(realpath "$(dirname "$(realpath "$0")")/..")
bundles=${1:?usage: pub.sh BUNDLES FOLDER [REPOSITORY]} folder=$2 repository=${3:-}
version=$(sed -n 's/^version: *//p' "$checkout/flutter/bridged/pubspec.yaml")

# The tests need the rest of the checkout, and the others are left behind by Flutter's tool.
left_out=(./test ./example/linux .dart_tool build pubspec.lock '.flutter-plugins*' .idea '*.iml' .metadata)

copy_package() {
  local package=$folder/$1
  rm -rf "$package"
  mkdir -p "$package"
  tar --create --dereference "${left_out[@]/#/--exclude=}" -C "$checkout/flutter/$1" . | tar --extract -C "$package"
  cp "$checkout/flutter/bridged/analysis_options.yaml" "$package"
  sed -i -zE "s/(bridged:)\n +path: [^\n]*/\1 ^$version/" "$package"/{pubspec.yaml,README.md}
  sed -i '/^publish_to:/d' "$package/pubspec.yaml"
  # A registry follows the README's relative links from there.
  [ -z "$repository" ] || printf '\nrepository: %s\n' "${repository%.git}/tree/main/flutter/$1" >>"$package/pubspec.yaml"
  echo "$package"
}

archives=("$bundles/bridged-$version"-*.tar.gz)
[ -f "${archives[0]}" ] || { echo "pub.sh: $bundles has no bundle of version $version" >&2 && exit 1; }

for name in bridged camera_bridged mobile_scanner_bridged; do copy_package "$name"; done
install -D -m 644 -t "$folder/bridged/linux/bundle/daemon" "${archives[@]}"
echo "The daemons inside: ${archives[*]##*/}" >&2
[ -n "$repository" ] || echo "The packages name no repository, which pub warns of. Give one as REPOSITORY=https://…" >&2
