#!/bin/sh
# A file manager gives a script no window, and the server needs one that can be closed.
script="$(dirname "$0")/doblenueve.sh"
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  command -v gnome-terminal >/dev/null && exec gnome-terminal -- sh "$script" "$@"
  for terminal in konsole x-terminal-emulator xterm; do
    command -v $terminal >/dev/null && exec $terminal -e sh "$script" "$@"
  done
fi
exec sh "$script" "$@"
