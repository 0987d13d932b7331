#!/bin/sh
# A file manager gives a script no window, and the server needs one that can be closed.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  command -v gnome-terminal >/dev/null && exec gnome-terminal -- sh "$0" "$@"
  for terminal in konsole x-terminal-emulator xterm; do
    command -v $terminal >/dev/null && exec $terminal -e sh "$0" "$@"
  done
fi
here=$(dirname "$0")
# Out of a ZIP, only the file that was clicked is taken.
if [ ! -f "$here/../requirements/lock.txt" ]; then
  echo "Primero descomprime el ZIP entero. Luego abre este archivo en la carpeta nueva."
  echo "Unpack the ZIP first, all of it. Then open this file in the new folder."
  read -r _
  exit 1
fi
exec sh "$here/doblenueve.sh" "$@"
