#!/bin/sh
# Makes .venv with the pinned dependencies, and installs Redis if none is on PATH.
# With the argument `browser`, it installs only what the tests drive: Chromium, and curl.
set -eu
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}

have() { command -v "$1" >/dev/null 2>&1; }

apt_install() {
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    echo "$1 Installing the system package: ${sudo:+sudo }apt-get install $2"
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$2" >/dev/null
}

if [ "${1:-}" = browser ]; then
    for name in chromium chromium-browser chrome google-chrome google-chrome-stable; do
        if have "$name"; then found=yes; fi
    done
    if [ -z "${found:-}" ] && have apt-get; then
        apt_install "The tests need a browser, and none is on PATH." chromium
    elif [ -z "${found:-}" ]; then
        echo "The tests need a browser. Put chromium or chrome on PATH, then try again." >&2
        exit 1
    fi
    have curl || apt_install "The tests need curl, which is not on PATH." curl
    exit
fi

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Hardtack needs Python 3.11 or later. Name one with: make PYTHON=python3.12" >&2
    exit 1
fi

if ! have redis-server && ! have valkey-server; then
    if have apt-get; then
        apt_install "No Redis is on PATH." redis-server
    elif have brew; then
        echo "No Redis is on PATH. Installing the system package: brew install redis"
        brew install redis
    else
        echo "Install Redis 7.0 or later, or Valkey, with your package manager, then try again." >&2
        exit 1
    fi
fi

# Debian and Ubuntu ship Python without the part that makes environments.
if ! "$python" -c 'import ensurepip' 2>/dev/null && have apt-get; then
    apt_install "This Python cannot make environments." python3-venv
fi

wanted=$(cat deploy/requirements.txt pyproject.toml | cksum)
if [ "$wanted" != "$(cat .venv/installed 2>/dev/null)" ]; then
    echo "Installing Hardtack and its pinned dependencies in .venv"
    [ -x .venv/bin/pip ] || "$python" -m venv .venv
    .venv/bin/pip install --quiet --disable-pip-version-check -r deploy/requirements.txt
    .venv/bin/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation -e .
    echo "$wanted" >.venv/installed
fi
