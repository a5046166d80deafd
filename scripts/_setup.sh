# shellcheck shell=bash
# Idempotent install functions, sourced by the other scripts.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH="$root/.venv/bin:$root/.tools/bin:$PATH"

has_command() { command -v "$1" >/dev/null; }

install_uv() {
  uv --version >/dev/null 2>&1 && return
  echo "Installing uv into .tools" >&2
  local PATH=${PATH#"$root/.venv/bin:"} # The Python in .venv has no pip.
  if python3 -m pip --version >/dev/null 2>&1; then
    PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --disable-pip-version-check \
      --upgrade --target "$root/.tools" uv
  else
    curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$root/.tools/bin" sh
  fi
  hash -r
}

# Install the package in .venv. Arguments go to `uv pip install`, such as `--constraints requirements.txt`.
install_python_packages() (
  cd "$root"
  install_uv
  if [ ! -x .venv/bin/python ] || [ .python-version -nt .venv/pyvenv.cfg ]; then
    echo "Installing Fifteen Two into .venv" >&2
    uv venv --quiet --clear .venv
  fi
  uv pip install --quiet --python .venv --editable . "$@"
)

install_system_packages() {
  echo "Installing $*" >&2
  if has_command apt-get; then
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    [ "$EUID" = 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "$@" >/dev/null
  elif has_command brew; then
    brew install "$@"
  else
    echo "Please install $* with this system's package manager, and run this again." >&2
    return 1
  fi
}

# Install the Python and npm packages for the linters and tests. The package itself does not need Node.js.
install_dev_dependencies() {
  has_command npm || { echo "Please install Node.js 26 or later, and run this again." >&2; return 1; }
  install_python_packages --requirements requirements.txt &
  local install_pid=$!
  if [ ! "$root/node_modules/.package-lock.json" -nt "$root/package-lock.json" ]; then
    (cd "$root" && npm ci --engine-strict --no-audit --no-fund --loglevel=error >&2)
  fi
  wait "$install_pid"
}
