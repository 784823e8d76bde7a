# Shared by play and test: system packages, then a virtual environment with the game in it.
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

find_python() {
    for python in "${PYTHON:-python3}" python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null
        then
            echo "$python"
            return
        fi
    done
    echo "BlockFall needs Python 3.11, 3.12 or 3.13. Set PYTHON if it has another name." >&2
    return 1
}

# Installs the project with the given extras, unless it is there and up to date.
install_project() {
    local extras=$1 stamp python
    stamp="$(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum) $root"
    [ "$(cat "$venv/installed$extras" 2>/dev/null)" != "$stamp" ] || return 0
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
        "$python" -m venv --clear "$venv"
    fi
    echo "Installing BlockFall into $venv" >&2
    "$venv/bin/python" -m pip install -q -c "$root/requirements.lock" -e "$root$extras" >&2
    echo "$stamp" >"$venv/installed$extras"
}
