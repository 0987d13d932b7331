"""Finding the source's messages and checking their translations, with Babel alone."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from scoring.wording.vocabulary import is_well_marked

# A message that both use goes in the catalog of the first.
APPS = ("scoring", "tournaments")
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}
# No dates and no line numbers: a catalog changes only when its words do.
HEADER = r"""msgid ""
msgstr ""
"Language: es\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

"""
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+0-9.]*[a-z]|\{\w*\}")


def catalog_path(root: Path, app: str) -> Path:
    return root / app / "locale" / "es" / "LC_MESSAGES" / "django.po"


def updated_catalogs(root: Path) -> dict[str, Catalog]:
    """For each app, the messages now in the source, with what Spanish there is for them."""
    known = {_key(message): message for app in APPS for message in _stored(root, app) if message.id}
    # From the header, because Babel would give Spanish a third plural, for millions.
    catalogs = {app: read_po(io.StringIO(HEADER)) for app in APPS}
    placed: dict[tuple[str | None, str], str] = {}
    for app in APPS:
        for message in _messages_of(root, app):
            if placed.setdefault(_key(message), app) != app:
                continue
            string: str | tuple[str, ...] = ("", "") if message.pluralizable else ""
            flags = []
            if (old := known.get(_key(message))) and old.pluralizable == message.pluralizable:
                string = _forms(old.string) if old.pluralizable else str(old.string)
                flags = ["fuzzy"] if old.fuzzy else []
            catalogs[app].add(message.id, string, flags=flags, context=message.context)
    return catalogs


def as_text(catalog: Catalog) -> str:
    body = io.BytesIO()
    write_po(body, catalog, width=100, omit_header=True, no_location=True, sort_output=True)
    return HEADER + body.getvalue().decode().rstrip() + "\n"


def faults(catalog: Catalog) -> Iterator[str]:
    for message in catalog:
        if not message.id:
            continue
        english, spanish = _forms(message.id), _forms(message.string)
        if not all(spanish):
            yield f"missing: {english[0]}"
        elif message.fuzzy:
            yield f"fuzzy: {english[0]}"
        elif message.check(catalog) or not _same_placeholders(english, spanish):
            yield f"placeholders differ: {english[0]}"
        elif not all(map(is_well_marked, spanish)):
            yield f"needs a mark, as in [el juego|la partida]: {english[0]}"


def _same_placeholders(english: tuple[str, ...], spanish: tuple[str, ...]) -> bool:
    """Babel lets a translation drop a placeholder. Only a singular may, to say "una mesa"."""
    wanted = [set(PLACEHOLDER.findall(text)) for text in english]
    given = [set(PLACEHOLDER.findall(text)) for text in spanish]
    return given[-1] == wanted[-1] and given[0] <= wanted[0] | wanted[-1]


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _key(message: Message) -> tuple[str | None, str]:
    return message.context, _forms(message.id)[0]


def _stored(root: Path, app: str) -> Catalog:
    path = catalog_path(root, app)
    return read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog()


def _messages_of(root: Path, app: str) -> Iterator[Message]:
    code = [path for path in (root / app).rglob("*.py") if path.parent.name != "migrations"]
    templates = [
        path
        for path in (root / "templates").rglob("[!.]*.*")
        if (path.relative_to(root).parts[1] == "tournaments") == (app == "tournaments")
    ]
    for path in sorted(code) + sorted(templates):
        source = path.read_text(encoding="utf-8")
        if path.suffix != ".py":
            # Django turns a template into something like Python, but for its indentation.
            source = "\n".join(line.lstrip() for line in templatize(source).splitlines())
        for _line, text, _comments, context in extract(
            "python", io.BytesIO(source.encode()), keywords=KEYWORDS
        ):
            yield Message(text, context=context)
