"""Compiling the translations with Babel, so that nobody needs gettext.

The build hook loads this file by itself: it may import nothing of the project's.
"""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# The usual words inside a mark, as scoring/wording/vocabulary.py explains them.
USUAL_WORDS = re.compile(r"\[(?:\w+:)?([^][|]*)[^][]*\]")


def catalogs_in(apps: Iterable[Path]) -> list[Path]:
    return [path for app in apps for path in sorted(app.glob("locale/*/LC_MESSAGES/*.po"))]


def compile_catalog(source: Path, target: Path) -> None:
    draft = target.with_name(f"{os.getpid()}.{target.name}")
    # Babel prints its warnings, and a script may be reading our output.
    with source.open("rb") as po, draft.open("wb") as mo, redirect_stdout(sys.stderr):
        catalog = read_po(po)
        for message in catalog:
            if isinstance(message.string, str):
                message.string = USUAL_WORDS.sub(r"\1", message.string)
            else:
                message.string = [USUAL_WORDS.sub(r"\1", form) for form in message.string or ()]
        write_mo(mo, catalog)
    draft.replace(target)


def compile_stale(apps: Iterable[Path]) -> None:
    for source in catalogs_in(apps):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            compile_catalog(source, target)
