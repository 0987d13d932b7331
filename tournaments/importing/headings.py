"""The words of a heading, in Spanish or English."""

import re
from collections.abc import Sequence

from scoring.names import loose


def _of(text: str) -> frozenset[str]:
    return frozenset(text.split())


DATE = _of("fecha date dia day cuando when")
STAMP = _of("timestamp stamp datetime temporal created creado epoch unix utc")
HOUR = _of("hora horario hour time inicio start started comienzo")
DURATION = _of("tiempo duracion duration length minutos minutes elapsed")
TARGET = _of("meta target objetivo goal")
TIMED = _of("timed reloj clock")
RESULT = _of("resultado result marcador final")
POINTS = _of(
    "puntos punto points point pts ptos score scores tantos puntuacion puntaje total pf pc pa"
)
SEAT = _of("asiento seat silla")
PARTNER = _of("companero companera partner")
PERSON = SEAT | PARTNER | _of("jugador jugadora player j p integrante miembro member")
WINNERS = _of(
    "ganador ganadora ganadores ganadoras winner winners winning vencedor vencedora vencedores "
    "gano gana ganaron ganan won"
)
LOSERS = _of(
    "perdedor perdedora perdedores perdedoras loser losers losing vencido vencidos derrotados "
    "perdio pierde perdieron pierden lost"
)
# Besides those, what may head a column that says who won.
VICTORY = _of("victoria triunfo ganado ganada win wins victor victory outcome")
OURS = WINNERS | _of("nosotros nosotras us we local locales home casa")
THEIRS = LOSERS | _of(
    "rival rivales contrario contrarios oponente oponentes opponent opponents "
    "ellos ellas them they visitante visitantes visita visitor visitors "
    "fuera away contra against pc pa"
)
PAIR = _of("pareja parejas pair equipo team lado side dupla jugadores players")
CLUB = _of("club pena")
LICENCE = _of("licencia licencias licence license lic carnet carne ficha federado federativa")
COLOURS = _of(
    "rojo azul verde amarillo blanco negro naranja morado gris dorado "
    "red blue green yellow white black orange purple grey gray gold"
)
NOT_A_NAME = _of("id no num numero number mesa table ronda round telefono phone email correo")
OF_A_SIDE = PERSON | PAIR | OURS | THEIRS | {"nombre", "name", "favor"}
OF_A_SCORE = POINTS | RESULT
# The words of a heading that name no side in particular.
COMMON = (
    OF_A_SIDE | OF_A_SCORE | LICENCE | {"de", "del", "la", "el", "los", "las", "y", "of", "the"}
)


def tokens(header: str) -> list[str]:
    without_asides = re.sub(r"\(.*?\)", lambda m: m[0] if len(m[0]) < 12 else "", header)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_asides)
    return re.findall(r"[a-z]+|[0-9]{1,4}", loose(spaced))


def stem(word: str) -> str:
    """The same for “rojo”, “roja” and “rojos”, and for the two ends of a line of the compass."""
    if word in ("norte", "sur", "north", "south", "ns", "n", "s"):
        return "ns"
    if word in ("este", "oeste", "east", "west", "eo", "ew", "e", "o", "w"):
        return "eo"
    return re.sub(r"(?<=[a-z]{2})[aoe]?s?$", "", word)


SIDE_NAMES = {*map(stem, COLOURS), "ns", "eo"}


def side_order(header: Sequence[str]) -> tuple[bool, list[int]]:
    """Side first, then place in it: “Player 1 of team 2” and “Player 1B” follow “Player 2A”."""
    marks = []
    for index, (before, word) in enumerate(zip(["", *header], header, strict=False)):
        is_letter = word in ("a", "b", "c", "d") and "favor" not in header[index + 1 : index + 2]
        if is_letter or word.isdigit():
            number = "abcd".index(word) + 1 if is_letter else int(word)
            marks.append((not (is_letter or before in PAIR), number))
    marks.sort(key=lambda mark: mark[0])
    return bool(set(header) & THEIRS), [number for _later, number in marks]
