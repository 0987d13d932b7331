"""The `doblenueve` command, which runs the management commands."""

import io
import locale
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.utils import translation

from tournaments.project import program

# What --help lists. Django's own commands run too.
LISTED = ["serve", "score", "token", "import", "take", "backup", "restore"]


def main() -> None:
    arguments = sys.argv[1:] or ["start"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console with an old code page must not turn a name into a crash.
            stream.reconfigure(errors="replace", line_buffering=True)
    if arguments in (["--version"], ["version"]):
        print(f"doblenueve {program.VERSION}")
        return
    program.prepare()
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"doblenueve: {error}")
    translation.activate(_console_language())
    if arguments in (["-h"], ["--help"], ["help"]):
        print(_usage())
        return
    execute_from_command_line(["doblenueve", *arguments])


def _console_language() -> str:
    named = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    # Windows sets none of those, and calls the locale "Spanish_Cuba".
    name = next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)
    return "es" if name.lower().startswith(("es", "spanish")) else "en"


def _usage() -> str:
    apps = get_commands()
    helps = {name: str(load_command_class(apps[name], name).help) for name in LISTED}
    lines = [f"  {name:<8}{text.partition('. ')[0].rstrip('.')}" for name, text in helps.items()]
    return "\n".join(
        [
            "Doble Nueve: the score book and tournament desk for dominoes.",
            "",
            "usage: doblenueve [COMMAND [OPTIONS]]",
            "",
            *lines,
            "",
            "With no command, it starts and opens the browser.",
            "To look around first:  doblenueve serve --demo",
            "A forgotten password:  doblenueve changepassword USERNAME",
            "Each command has its own --help. doblenueve --version prints the version.",
        ]
    )
