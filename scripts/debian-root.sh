#!/bin/bash
# Runs a command in a folder that holds a Debian release, and first makes the folder if need be. With no
# command, it prints the folder's path. Needs root.
#   debian-root.sh NAME RELEASE [OPTION]... [-- COMMAND...]
#     --install 'PACKAGE...'      packages that the folder must have
#     --backports 'PACKAGE...'    the same, from RELEASE-backports
#     --bind PATH[:INSIDE]        shows a file or folder of this machine inside, by default at the same path
# The folder is NAME-RELEASE in $BRIDGED_CACHE (/var/cache/bridged), and may be deleted between runs. The command
# starts with an empty environment, in the present folder if that is bound and otherwise in /root.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
here=$(dirname "$(realpath "$0")")

fail() {
  echo "debian-root.sh: $1" >&2
  exit 1
}

(($# >= 2)) || fail "usage: debian-root.sh NAME RELEASE [--install|--backports|--bind VALUE]... [-- COMMAND...]"
name=$1 release=$2
shift 2
[[ $name$release =~ ^[a-z0-9][a-z0-9.-]*$ ]] || fail "'$name' and '$release' must be plain lower-case words"
packages=() backports=() binds=() start=/root
while (($#)) && [ "$1" != -- ]; do
  (($# >= 2)) || fail "$1 needs a value"
  read -r -d '' -a words <<<"$2" || true
  case $1 in
  --install) packages+=("${words[@]}") ;;
  --backports) backports+=("${words[@]}") ;;
  --bind)
    outside=$(realpath -e "${2%%:*}")
    inside=$outside
    [[ $2 != *:* ]] || inside=${2#*:}
    binds+=("$outside" "$inside")
    present=$(pwd -P)/
    [[ $present != "$outside"/* ]] || start=$inside${present#"$outside"}
    ;;
  *) fail "unknown option $1" ;;
  esac
  shift 2
done
(($# == 0)) || shift
((EUID == 0)) || fail "only root can make and enter a Debian folder"

cache=${BRIDGED_CACHE:-/var/cache/bridged}
base=$cache/base-$release
root=$cache/$name-$release

# The Debian mirror that this machine uses, or else Debian's own.
mirror() {
  local used
  # shellcheck disable=SC2016  # The dollar sign is apt's own.
  used=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 2>/dev/null | grep -m1 '^http') || true
  echo "${used:-http://deb.debian.org/debian}"
}

# logged LOG COMMAND...: shows the command's output only if it fails.
logged() {
  "${@:2}" >"$1" 2>&1 </dev/null || { tail -n 30 "$1" >&2 && fail "that failed; the whole log is $1"; }
}

# Runs in a mount namespace of its own, so that nothing stays mounted however the command ends.
# mount_and_run ROOT START [OUTSIDE INSIDE]... -- COMMAND...
mount_and_run() {
  set -eu
  local root=$1 start=$2
  shift 2
  mount --bind "$root" "$root"
  mount -t proc proc "$root/proc"
  mount --rbind /sys "$root/sys"
  mount --rbind /dev "$root/dev"
  while [ "$1" != -- ]; do
    if [ -d "$1" ]; then
      mkdir -p "$root$2"
    elif [ ! -e "$root$2" ]; then
      install -D /dev/null "$root$2"
    fi
    mount --bind "$1" "$root$2"
    shift 2
  done
  shift
  exec chroot "$root" env -i -C "$start" HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 \
    ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} "$@"
}
enter=(unshare --mount bash -c "$(declare -f mount_and_run); mount_and_run \"\$@\"" - "$root")

# A folder gets its name only once it is whole, so an interrupted run leaves nothing that passes for one.
make_base() (
  flock 8
  [ ! -d "$base" ] || return 0
  "$here/need-packages.sh" debootstrap debian-archive-keyring
  echo "Making a Debian $release folder in $cache" >&2
  rm -rf --one-file-system "$base.partial"
  logged "$base.log" unshare --mount debootstrap --variant=minbase "$release" "$base.partial" "$(mirror)"
  rm -f "$base.partial"/var/cache/apt/archives/*.deb
  mv "$base.partial" "$base"
) 8>"$base.bootstrap.lock"

make_root() {
  [ -d "$root" ] || make_base
  # The folder named "base" is there by now.
  [ ! -d "$root" ] || return 0
  rm -rf --one-file-system "$root.partial"
  cp -a --reflink=auto "$base" "$root.partial"
  mv "$root.partial" "$root"
}

# apt inside must reach the mirror as apt outside does, and must start no service.
configure_apt() {
  cp --remove-destination -L /etc/resolv.conf /etc/hosts "$root/etc"
  {
    apt-config dump Acquire::http Acquire::Check-Date Acquire::Check-Valid-Until 2>/dev/null || true
    echo 'Acquire::Languages "none"; Acquire::Retries "3"; APT::Install-Recommends "false";'
    echo 'DPkg::Options { "--force-unsafe-io"; };'
  } >"$root/etc/apt/apt.conf.d/90bridged"
  install /dev/stdin "$root/usr/sbin/policy-rc.d" <<<$'#!/bin/sh\nexit 101'
}

# install_from SUITE PACKAGE...: a package is recorded only after apt has finished with it.
install_from() {
  local suite=$1 record=$root/var/lib/bridged-$1 missing
  shift
  (($#)) || return 0
  touch "$record"
  mapfile -t missing < <(printf '%s\n' "$@" | grep -vxFf "$record")
  ((${#missing[@]})) || return 0

  echo "Installing in $root: ${missing[*]}" >&2
  configure_apt
  [ "$suite" = "$release" ] || echo "deb $(mirror) $suite main" >"$root/etc/apt/sources.list.d/$suite.list"
  # The first two steps mend what an interrupted run has left.
  # shellcheck disable=SC2016  # The shell inside expands it.
  logged "$root.log" "${enter[@]}" / -- DEBIAN_FRONTEND=noninteractive sh -ec '
    dpkg --configure --pending || true
    apt-get update
    apt-get install -y --fix-broken
    apt-get install -y --target-release "$@"
    apt-get clean' - "$suite" "${missing[@]}"
  printf '%s\n' "${missing[@]}" >>"$record"
}

mkdir -p "$cache"
{
  flock 9
  make_root
  install_from "$release" "${packages[@]}"
  install_from "$release-backports" "${backports[@]}"
} 9>"$root.lock"

if (($#)); then exec "${enter[@]}" "$start" "${binds[@]}" -- "$@"; fi
echo "$root"
