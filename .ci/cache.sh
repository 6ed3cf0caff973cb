# shellcheck shell=bash
# What the checks on other systems download, kept between runs. They run as root on Debian.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/proxima-companion
mkdir -p "$cache"

# needs COMMAND PACKAGE...
needs() {
    command -v "$1" >/dev/null && return
    (
        flock 9 # the lanes of .ci/run would trip over apt's own locks
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${@:2}" >/dev/null
    ) 9>"$cache/apt.lock"
}

# debian_root NAME MMDEBSTRAP_ARGUMENT...: a Debian of its own, in $cache/NAME.
debian_root() {
    [[ ! -d $cache/$1 ]] || return 0
    needs mmdebstrap debian-archive-keyring mmdebstrap
    rm -rf --one-file-system "${cache:?}/$1.new"
    mmdebstrap --quiet "${@:2}" "$cache/$1.new"
    mv "$cache/$1.new" "$cache/$1"
}

# conda_prefix NAME MICROMAMBA_ARGUMENT...: packages from conda-forge, in $cache/NAME.
conda_prefix() {
    [[ ! -d $cache/$1 ]] || return 0
    command -v micromamba >/dev/null || { echo "This check needs micromamba." >&2 && return 1; }
    micromamba create --quiet --yes --prefix "$cache/$1" --channel conda-forge "${@:2}" >&2
}

# sealed SCRIPT ARGUMENT...: bash, with mounts and processes of its own, and no network but a loopback.
sealed() {
    needs ip iproute2
    unshare --mount --net --pid --ipc --fork --kill-child --mount-proc \
        bash -euc "ip link set lo up; $1" sealed "${@:2}"
}

# requirements CHECKOUT OTHER...: the product's and those others, as pip reads them from a file.
requirements() {
    .venv/bin/python -c '
import sys, tomllib
with open(f"{sys.argv[1]}/pyproject.toml", "rb") as file:
    print(*tomllib.load(file)["project"]["dependencies"], sep="\n")' "$1"
    printf '%s\n' "${@:2}"
}

# copy_checkout FOLDER: the files that git knows or would add, as they are now.
copy_checkout() {
    mkdir -p "$1"
    git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -cT - | tar -xC "$1"
}

# python_of VERSION: its path, if need be after fetching it.
python_of() {
    local candidate
    for candidate in "python$1" "${PYENV_ROOT:-$HOME/.pyenv}/versions/$1"*/bin/python; do
        "$candidate" -c 'import sys; print(sys.executable)' 2>/dev/null && return
    done
    conda_prefix "python$1" "python=$1"
    echo "$cache/python$1/bin/python"
}
