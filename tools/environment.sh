# Sourced by the other tools. `use_environment EXTRA` makes .venv if it must, installs the
# project there with that extra, and sets $root and $bin.
root=$(cd "$(dirname "$0")/.." && pwd)
bin=$root/.venv/bin

use_environment() {
    stamp=$root/.venv/installed-${1:-base}
    wanted=$(echo "$root"; cksum <"$root/pyproject.toml")
    if [ -x "$bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Setting up $root/.venv" >&2
    if ! "$bin/python" -m pip --version >/dev/null 2>&1; then
        python=${PYTHON:-python3}
        if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "Inkleaf needs Python 3.11 or later. Set PYTHON to the command for one." >&2
            exit 1
        fi
        "$python" -m venv --clear "$root/.venv" >&2
    fi
    "$bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root${1:+[$1]}" >&2
    echo "$wanted" >"$stamp"
}
