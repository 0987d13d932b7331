"""A club's own words for the game, in Spanish: mano for data, partida for juego.

The catalogs hold each sentence once, in the usual words. A word with a twin of its own gender is
simply exchanged. Where the gender changes, the translator marks all that must agree:

    [El juego|La partida] terminó.          follows "juego"
    [pollona:Una pollona|Un zapato]         follows the word named
    [Puntos] por encuentro                  stays as it is
"""

import gettext
import io
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.apps import apps
from django.utils import translation
from django.utils.translation import trans_real

# Those of the catalogs' words that a club says the other way.
Vocabulary = frozenset[str]

OTHER_WORD = {
    "data": "mano",
    "puntos": "tantos",
    "juego": "partida",
    "tranque": "cierre",
    "pollona": "zapato",
}
OF_PRESETS = {
    "dominican": Vocabulary({"data"}),
    "puerto-rican": Vocabulary({"data"}),
    "venezuelan": Vocabulary({"data", "juego", "pollona"}),
    "spanish": Vocabulary(OTHER_WORD),
}
_EXCHANGED = {
    "data": {"data": "mano", "datas": "manos"},
    "puntos": {"punto": "tanto", "puntos": "tantos"},
    "tranque": {
        "tranque": "cierre",
        "tranques": "cierres",
        "trancar": "cerrar",
        "tranca": "cierra",
        "trancó": "cerró",
    },
}
_MARK = r"\[(?:(?P<word>\w+):)?(?P<usual>[^][|]*)(?:\|(?P<other>[^][|]*))?\]"
_PIECES = re.compile(rf"{_MARK}|%\(\w+\)|<[^>]*>|(?P<bare>\w+)")
_NEEDS_MARK = re.compile(r"[][]|\b(?:juego|pollona)s?\b", re.I)


def vocabulary_of(words: str, preset: str) -> Vocabulary:
    """From the words that a club chose, with spaces between. With none, those of its preset."""
    if not words:
        return OF_PRESETS.get(preset, Vocabulary())
    return Vocabulary(usual for usual, other in OTHER_WORD.items() if other in words.split())


def words_of(vocabulary: Vocabulary) -> dict[str, str]:
    """What is said for each of the usual words."""
    return {usual: other if usual in vocabulary else usual for usual, other in OTHER_WORD.items()}


def reworded(text: str, vocabulary: Vocabulary) -> str:
    """A catalog's sentence in those words, without its marks."""
    twins = {old: new for word in vocabulary for old, new in _EXCHANGED.get(word, {}).items()}

    def piece(found: re.Match[str]) -> str:
        if found["usual"] is not None:
            changes = found["other"] is not None and (found["word"] or "juego") in vocabulary
            return found["other" if changes else "usual"]
        if twin := twins.get((found["bare"] or "").lower()):
            return twin.capitalize() if found["bare"].istitle() else twin
        return found[0]

    return _PIECES.sub(piece, text)


def is_well_marked(text: str) -> bool:
    """Whether each word whose gender may change is inside a mark, and each mark can be read."""
    named = {mark["word"] for mark in re.finditer(_MARK, text)} - {None}
    return named <= OTHER_WORD.keys() and not _NEEDS_MARK.search(re.sub(_MARK, "", text))


def speak(vocabulary: Vocabulary) -> None:
    """From now on, this thread's Spanish has those words. English has one vocabulary."""
    if translation.get_language() == "es":
        translation.activate(_spanish(vocabulary) if vocabulary else "es")


def dialect() -> str:
    """The language and the words now spoken. Text kept for several clubs needs it in its key."""
    return trans_real.catalog().language()


@cache
def _spanish(vocabulary: Vocabulary) -> str:
    """Makes a Spanish with those words, as Django would a region's, and answers its name."""
    name = "-".join(["es-x", *sorted(OTHER_WORD[word] for word in vocabulary)])
    catalog, compiled = Catalog(fuzzy=False), io.BytesIO()
    for message in _changing_messages():
        said = tuple(reworded(text, vocabulary) for text in _forms(message))
        catalog.add(message.id, said if message.pluralizable else said[0], context=message.context)
    write_mo(compiled, catalog)
    spanish = trans_real.translation(name)
    spanish.merge(gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))
    # Pages, dates and addresses need not know of it.
    spanish.to_language = lambda: "es"  # type: ignore[method-assign]
    return name


@cache
def _changing_messages() -> list[Message]:
    # From the sources, since the compiled catalogs have lost their marks.
    folders = (Path(apps.get_app_config(app).path) for app in ("scoring", "tournaments"))
    sources = (folder / "locale/es/LC_MESSAGES/django.po" for folder in folders)
    every_word = Vocabulary(OTHER_WORD)
    return [
        message
        for source in sources
        for message in read_po(io.BytesIO(source.read_bytes()))
        if any(reworded(text, every_word) != text for text in _forms(message))
    ]


def _forms(message: Message) -> Iterable[str]:
    return [message.string] if isinstance(message.string, str) else message.string or []
