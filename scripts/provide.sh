#!/bin/sh
# Installs a program unless it is on PATH. Where it has no means to, it says so and lets `make` go on.
#
#   provide.sh PROGRAM conda PACKAGE FOLDER
#   provide.sh PROGRAM apt "PACKAGE..."
set -eu
program=$1 manager=$2 packages=$3

command -v "$program" >/dev/null && exit 0

if [ "$manager" = conda ]; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) || {
        echo "$program is missing: put it on PATH, or install micromamba and make will fetch it." >&2
        exit 0
    }
    echo "Installing $packages from conda-forge into $4" >&2
    "$conda" create --yes --quiet --prefix "$4" --override-channels --channel conda-forge "$packages"
    exit 0
fi

# Only where nobody would be asked for a password.
as_root=""
[ "$(id -u)" = 0 ] || as_root="sudo -n"
if command -v apt-get >/dev/null && $as_root true 2>/dev/null; then
    echo "Installing $packages" >&2
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $packages >/dev/null
else
    echo "$program is missing: install it and put it on PATH." >&2
fi
