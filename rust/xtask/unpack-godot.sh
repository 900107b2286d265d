#!/usr/bin/env bash
# Unpacks Godot 4 (editor, export templates, Mesa) from Debian's packages into PREFIX, and writes the
# launcher PREFIX/bin/godot. It installs nothing system-wide and needs no root.
#
#   unpack-godot.sh PREFIX
#
# Stable Debian has no recent Godot, so the packages come from a newer suite, with that suite's libc.
# The binaries are pointed at it with patchelf rather than started through ld.so, because Godot
# re-runs /proc/self/exe (Play, export) and looks for its .pck beside it.
set -euo pipefail

prefix=$(realpath -m "$1")
suite=${GODOT_DEBIAN_SUITE:-forky}
root=$prefix/root
apt=$prefix/apt
libs=$root/usr/lib/$(uname -m)-linux-gnu
packages=(godot godot-template-debug godot-template-release patchelf
          libvulkan1 mesa-vulkan-drivers libgl1 libglx-mesa0 libgl1-mesa-dri)

debian_mirror() {
  local sources
  # shellcheck disable=SC2016 # apt expands this.
  sources=$(apt-get indextargets --no-release-info --format '$(REPO_URI)')
  grep -m1 -E '/debian/?$|/debian\.list/?$' <<<"$sources" || echo https://deb.debian.org/debian
}

unpack_packages() {
  mkdir -p "$apt"/{lists/partial,cache/archives/partial,none} "$root"
  : >"$apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) $suite main" >"$apt/sources.list"
  # The system's settings still apply, but its hooks and pins are not meant for this private archive.
  cat >"$apt/apt.conf" <<SETTINGS
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
APT::Default-Release "";
Dir::Etc::Preferences "$apt/status";
Dir::Etc::PreferencesParts "$apt/none";
Dir::Etc::SourceList "$apt/sources.list";
Dir::Etc::SourceParts "$apt/none";
Dir::State "$apt";
Dir::State::Lists "$apt/lists";
Dir::State::Status "$apt/status";
Dir::Cache "$apt/cache";
Acquire::Languages "none";
APT::Sandbox::User "$(id -un)";
SETTINGS
  apt-get -c "$apt/apt.conf" -qq --error-on=any update
  apt-get -c "$apt/apt.conf" -qq install -y --download-only --no-install-recommends "${packages[@]}"
  for deb in "$apt"/cache/archives/*.deb; do dpkg -x "$deb" "$root"; done
}

# DT_RPATH, unlike DT_RUNPATH, also serves the drivers that the engine loads later.
# libpulse and libLLVM carry a DT_RUNPATH that would override it; without libLLVM, Vulkan fails
# to load and Godot silently falls back to the Compatibility renderer.
relink_binaries() {
  local loaders=("$libs"/ld-linux*.so.*)
  local patchelf=("${loaders[0]}" --library-path "$libs" "$root/usr/bin/patchelf")
  for binary in "$root"/usr/bin/godot{,-template-debug,-template-release}; do
    "${patchelf[@]}" --set-interpreter "${loaders[0]}" --force-rpath --set-rpath "$libs:$libs/pulseaudio" "$binary"
  done
  find "$libs" -type f \( -name 'libpulse*.so*' -o -name 'libLLVM*.so*' \) |
    while read -r library; do "${patchelf[@]}" --remove-rpath "$library"; done
}

write_launcher() {
  mkdir -p "$prefix/bin"
  cat >"$apt/launcher" <<LAUNCHER
#!/bin/sh
export VK_DRIVER_FILES="\${VK_DRIVER_FILES:-$root/usr/share/vulkan/icd.d}"
exec "$root/usr/bin/godot" "\$@"
LAUNCHER
  chmod +x "$apt/launcher"
  mv "$apt/launcher" "$prefix/bin/godot"
}

clean_up() {
  rm -rf "$apt"
  [ -x "$prefix/bin/godot" ] || rm -rf "$root"
}

# Whatever an interrupted run left goes first.
clean_up
trap clean_up EXIT
unpack_packages
relink_binaries
write_launcher
