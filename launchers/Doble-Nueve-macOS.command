#!/bin/sh
here=$(dirname "$0")
# Out of a ZIP, only the file that was clicked is taken.
if [ ! -f "$here/../requirements/lock.txt" ]; then
  echo "Primero descomprime el ZIP entero. Luego abre este archivo en la carpeta nueva."
  echo "Unpack the ZIP first, all of it. Then open this file in the new folder."
  read -r _
  exit 1
fi
exec sh "$here/doblenueve.sh" "$@"
