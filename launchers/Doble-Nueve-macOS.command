#!/bin/sh
exec sh "$(dirname "$0")/doblenueve.sh" "$@"
