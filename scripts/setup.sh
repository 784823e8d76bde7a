# shellcheck shell=bash disable=SC2034
# Shared by the scripts: system packages, then a virtual environment with the game in it.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
graphics_packages=(libgl1 libgl1-mesa-dri libglx-mesa0 libegl1 fontconfig libopenal1)

# Prints the Debian packages among the arguments that are not installed.
missing_packages() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            printf '%s ' "$package"
    done
}

# Installs as root, or through sudo once the user agrees. Otherwise says what to run.
need_packages() {
    local missing answer="" sudo=""
    missing=$(missing_packages "$@")
    [ -n "$missing" ] || return 0
    echo "These Debian packages are missing: $missing" >&2
    if [ "$(id -u)" -ne 0 ]; then
        sudo=sudo
        if command -v sudo >/dev/null && [ -t 0 ]; then
            read -r -p "Install them with sudo? [y/N] " answer
        elif [ -n "${CI:-}" ] && sudo -n true 2>/dev/null; then
            answer=y
        fi
        if [[ $answer != [yY]* ]]; then
            echo "To install them: sudo apt-get install $missing" >&2
            return 0
        fi
    fi
    $sudo apt-get update -qq >&2 || true
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing >/dev/null ||
        echo "They could not be installed. Try: sudo apt-get install $missing" >&2
}

fitting_pythons=">=3.11,<3.14"

find_python() {
    for python in "${PYTHON:-python3}" python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null
        then
            echo "$python"
            return
        fi
    done
    return 1
}

# Prints where a venv keeps its programs, which is another folder on Windows.
programs_of() {
    if [ -d "$1/Scripts" ]; then echo "$1/Scripts"; else echo "$1/bin"; fi
}

make_venv_with() {
    "$1" -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    "$1" -m venv --clear "$2"
}

# Prints the path of uv. If there is none, a Python of any version can install it.
find_uv() {
    local own=$root/build/uv
    command -v uv && return
    for python in "${PYTHON:-python3}" python3 python; do
        "$python" -c 'import venv' 2>/dev/null || continue
        make_venv_with "$python" "$own" >&2 || continue
        "$(programs_of "$own")/python" -m pip install -q uv >&2 || continue
        echo "$(programs_of "$own")/uv"
        return
    done
    return 1
}

make_venv() {
    local python uv
    if python=$(find_python); then
        make_venv_with "$python" "$venv"
    elif uv=$(find_uv); then
        echo "There is no Python 3.11 to 3.13 on the path, so uv will find or fetch one." >&2
        "$uv" venv --quiet --clear --seed --no-project --python "$fitting_pythons" "$venv"
    else
        echo "BlockFall needs Python 3.11 to 3.13, or uv to fetch it: https://docs.astral.sh/uv/" >&2
        echo "Set PYTHON if yours has another name." >&2
        return 1
    fi
}

# Installs the project with the given extras, unless it is there and up to date. Sets $programs.
install_project() {
    local extras=$1 stamp
    stamp="$(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum) $root"
    programs=$(programs_of "$venv")
    [ "$(cat "$venv/installed$extras" 2>/dev/null)" != "$stamp" ] || return 0
    "$programs/python" -m pip --version >/dev/null 2>&1 || make_venv
    programs=$(programs_of "$venv")
    echo "Installing BlockFall into $venv" >&2
    (
        cd "$root"
        "$programs/python" -m pip install -q -c requirements.lock -e ".$extras" >&2
        # pip compiles only what it copies, and the first start would wait for the rest.
        "$programs/python" -m compileall -q game editor >&2 || true
    )
    echo "$stamp" >"$venv/installed$extras"
}
