#!/bin/sh
# Installs Doble Nueve from the folder above this one, if it has changed, and starts it.
# Only installing needs the internet.
source=$(cd "$(dirname "$0")/.." && pwd)
if [ "$(uname)" = Darwin ]; then
  program="$HOME/Library/Application Support/doblenueve-program"
else
  program="${XDG_DATA_HOME:-$HOME/.local/share}/doblenueve-program"
fi

version=$(cd "$source" && find pyproject.toml requirements scoring tournaments templates static \
  -type f ! -name '*.pyc' ! -name '*.mo' -exec cksum {} + | LC_ALL=C sort | cksum | cut -d' ' -f1)
target="$program/$version"

# Every library in the lock has wheels for these. A newer Python may have none.
suitable='import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))'
pinned=3.13

# The arguments are an installer's command.
install_locked() {
  "$@" --quiet --only-binary :all: -r "$source/requirements/lock.txt" &&
    "$@" --quiet --no-deps --no-build-isolation "$source"
}

with_python() {
  python3 -c "$suitable" 2>/dev/null &&
    python3 -m venv --clear "$target" &&
    install_locked "$target/bin/python" -m pip install --disable-pip-version-check
}

# uv brings its own Python where the computer has none that will do.
with_uv() {
  PATH="$program/uv:$PATH"
  if ! command -v uv >/dev/null; then
    script=https://astral.sh/uv/install.sh
    { curl -LsSf $script || wget -qO- $script; } | UV_UNMANAGED_INSTALL="$program/uv" sh
  fi
  rm -rf "$target"
  uv venv --quiet --python $pinned "$target" &&
    install_locked uv pip install --python "$target/bin/python"
}

last=$(cat "$program/installed" 2>/dev/null)
if [ "$last" != "$version" ] || [ ! -x "$target/bin/python" ]; then
  echo "Instalando Doble Nueve; tarda unos minutos. / Installing; this takes a few minutes."
  mkdir -p "$program"
  if with_python || with_uv; then
    echo "$version" >"$program/installed"
    if [ -n "$last" ] && [ "$last" != "$version" ]; then rm -rf "${program:?}/$last"; fi
  elif [ -n "$last" ] && [ -x "$program/$last/bin/python" ]; then
    echo "No se pudo actualizar: se abre la versión anterior. / Not upgraded: opening the last version."
    target="$program/$last"
  else
    echo "No se pudo instalar. Conéctate a internet y repite. / Not installed. Go online and try again."
    read -r _
    exit 1
  fi
fi
exec "$target/bin/doblenueve" "$@"
